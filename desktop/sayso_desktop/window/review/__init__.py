"""What the user looks over before approving: a diff, moves, or the text that would leave."""
