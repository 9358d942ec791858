"""Frozen tasks on folders and sites, by which practice is measured. All are model-written."""
