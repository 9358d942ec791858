"""Practice on scratch copies and demo sites. docs/practice.md has the method."""
