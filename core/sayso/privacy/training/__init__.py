"""Rebuilds the weights in assets/shield. Needs Faker, and the public data folder."""
