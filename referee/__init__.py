"""Runs tables, knowing nothing of Discord."""
