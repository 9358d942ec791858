"""Held-out shops and requests, written by a model that had not seen the Web job's code.

Reading them while working on that code spoils them as a measure of it.
"""
