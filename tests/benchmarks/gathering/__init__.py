"""Facts gathered from documents 20 times the context budget."""
