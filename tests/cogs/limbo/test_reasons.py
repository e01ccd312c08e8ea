from itertools import permutations

from cogs.limbo.words import full
from engines.limbo.cards import TACTICAL
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible, taker
from engines.limbo.events import CycleEnded
from engines.limbo.moves import Move
from tests.cogs.reasons import audit, seats


def lured(c):
    return next(event.outcome.taker for event in c.events if isinstance(event, CycleEnded))


def foes(c, corner):
    held = c.before.corners[corner]
    return len(chaos(held).left), len(chaos((*held, c.before.foes[-1])).left)


def share(c, move):
    """Over every way to finish the cycle, or None where those are too many to try."""
    state = c.before
    seen = {*state.hands[c.seat], *state.markers[c.seat], *state.cycle, *state.discards}
    cycle = [*state.cycle, *([] if move.random else [move.card])]
    if (lacking := len(state.corners) - len(cycle)) > 2:
        return None
    endings = list(permutations(set(TACTICAL) - seen, lacking))
    takers = [taker([*cycle, *rest], state.leader, len(state.corners)) for rest in endings]
    return takers.count(c.seat) / len(endings)


def odds(c, percent="0"):
    found = share(c, c.move)
    return found is None or (
        abs(100 * found - int(percent)) <= 1 and (percent == "0") == (not found)
    )


def extreme(c, way):
    shares = [share(c, Move(card)) for card in c.before.hands[c.seat]]
    return None in shares or share(c, c.move) == (min if way == "less" else max)(shares)


def hides(c, verb, name):
    (card,) = (card for card in c.before.cycle if full(card) == name)
    seen = is_visible(card, c.before.cycle), is_visible(card, [*c.before.cycle, c.move.card])
    return seen == ((True, False) if verb == "hides" else (False, True))


def goes(c, who, before, after):
    corner = {"You": c.seat, "The Shadow": len(c.before.hands)}.get(who)
    corner = seats(who)[0] if corner is None else corner
    return lured(c) == corner and foes(c, corner) == (int(before), int(after))


def if_taken(c, way, count):
    before, after = foes(c, c.seat)
    return after == int(count) and (after < before) == (way == "drop you")


def test_every_reason_is_borne_out():
    claims = {
        r"If the unseen cards fall at random, you take the foe (\d+)% of the time\.": odds,
        r"You cannot take the foe\.": odds,
        r"No card in your hand is (less|more) likely to take it\.": extreme,
        r"Taking it would (drop you|put you up) to (\d+) foes?\.": if_taken,
        r"It (hides|reveals) the (.+)\.": hides,
        r"(.+) takes? the foe, and go(?:es)? from (\d+) to (\d+) foes?\.": goes,
        r"It is a draw, and you lead the replay\.": lambda c: (
            lured(c) is None and c.after.leader == c.seat
        ),
        r"You are a card short until the reshuffle\.": lambda c: (
            c.move.card in c.after.markers[c.seat] or not c.after.discards
        ),
    }
    audit("limbo", claims, 150, rare=[r"It is a draw, and you lead the replay\."])
