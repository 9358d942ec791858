"""Shops and requests for the Web job, written by a model that had not seen the agent."""
