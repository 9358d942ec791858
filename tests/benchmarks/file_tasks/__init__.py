"""Requests over a folder, each with a result that code checks. All of it is model-written."""
