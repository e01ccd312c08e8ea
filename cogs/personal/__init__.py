"""The commands that are about a person and not a table. They work in DMs too."""
