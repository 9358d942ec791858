"""When Sayso pauses, what it asks, and how fast it learns. See docs/memory.md."""
