"""Everything that a player sees."""

from croupier import legacy

legacy.install()
