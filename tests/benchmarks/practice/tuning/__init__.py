"""The tasks that may be looked at and tuned on."""
