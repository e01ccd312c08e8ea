"""Runs tables, knowing nothing of Discord."""

from croupier import legacy

legacy.install()
