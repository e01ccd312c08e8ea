"""Everything that knows Discord."""

from croupier import legacy

legacy.install()
