"""A task as a conversation, and the composer under it."""
