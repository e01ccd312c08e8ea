"""The rules of each game, with no I/O, clock or wording."""

from croupier import legacy

legacy.install()
