"""Clients for remote models. They take only what has passed the gate."""
