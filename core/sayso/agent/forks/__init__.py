"""Where the agent has a choice of moves, and how it makes one."""
