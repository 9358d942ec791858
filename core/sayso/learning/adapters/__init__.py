"""Adapters once they are trained: their files, their trial, and which one is in use."""
