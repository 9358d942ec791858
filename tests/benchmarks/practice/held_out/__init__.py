"""Frozen. Never read, run one by one or tuned on: these tasks are only reported in totals."""
