"""Teach me: a guided first game, played in private with no table."""
