"""The models that the shield stands on. Light to import."""

DETECTORS = ("dslim/bert-base-NER",)
"""Hub names, best first. The shipped tagger reads the hidden states of the last."""
