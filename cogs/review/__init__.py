"""The review of a finished game: its chart, and decisions to try again."""
