"""One table: its lobby, moves, seats, votes and undo, and what each viewer may see of it."""
