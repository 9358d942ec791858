"""Feedback becomes rows, and rows become an adapter. Only the trainer's modules load torch."""
