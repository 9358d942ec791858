"""MCP servers: how one is described, reached and heard. Only `connection` imports the SDK."""
