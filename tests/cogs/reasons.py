"""Holds each reason that a game gives against what its engine then does."""

import re
from collections import Counter
from types import SimpleNamespace

from cogs.language.text import Names
from cogs.registry import presenter_for
from croupier.testing.leaks import NAMES
from tests.games import sample


def number(text):
    return int(text.replace("−", "-").replace("±", ""))


def seats(text):
    return [seat for seat, name in enumerate(NAMES) if name in text]


def audit(game, claims, count, rare=()):
    """`claims` gives each pattern its check. Every sentence must match one, and each be met."""
    met = Counter()
    for step in sample(game, count):
        engine, seat = step.match.engine, step.seat
        shown = presenter_for(game)(step.match.options, Names(NAMES[: step.match.players]))
        after = engine.copy(step.state)
        events = engine.apply(after, seat, step.move, step.chance())
        case = SimpleNamespace(
            engine=engine, before=step.state, after=after, seat=seat, move=step.move, events=events
        )
        reasons = shown.reasons(engine.view(step.state, seat), step.move)
        assert reasons, step
        for reason in reasons:
            found = [(claim, m) for claim in claims if (m := re.fullmatch(claim, reason))]
            assert found, f"nothing checks {reason!r}"
            claim, match = found[0]
            assert claims[claim](case, *match.groups()), (reason, step)
            met[claim] += 1
    assert not (unmet := set(claims) - set(met) - set(rare)), unmet
