"""What Sayso learns about its user, short of training a model."""
