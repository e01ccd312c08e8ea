"""The rules of each game, with no I/O, clock or wording."""
