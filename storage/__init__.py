"""SQLite: numbered migrations and every query."""

from croupier import legacy

legacy.install()
