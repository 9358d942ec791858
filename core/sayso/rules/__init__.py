"""What the user forbids: rules read from their words and documents, and checks of each step."""
