"""Three invented shops and thirty model-written requests, made without sight of the agent."""
