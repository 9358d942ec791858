"""The loop that turns a request into steps, pauses and a reply."""
