"""Sayso: a desktop assistant for people whose work is private.

Programs use `sayso.app.Sayso`, the types in `sayso.events` and the errors in `sayso.errors`.
Every other module is internal.
"""
