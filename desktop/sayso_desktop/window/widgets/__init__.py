"""The small parts that every screen is made of. None of them takes text for markup."""
