"""Trains a LoRA adapter on examples. It needs neither the store, the shield nor Qt."""
