"""Writing to people, and reading what they type."""
