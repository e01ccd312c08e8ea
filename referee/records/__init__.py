"""Finished games: their records, replays, and simulated games."""
