"""Edits inside each format. They take bytes or text, and leave all else in it as it was."""
