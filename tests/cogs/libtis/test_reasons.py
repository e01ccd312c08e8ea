from engines.libtis.cards import CHIP_POINTS, LOCATIONS, Bonus, Suit
from engines.libtis.scoring import awards
from tests.cogs.reasons import audit, number, seats

CHIPS = dict(zip(("Moon", "Sun", "Wave", "Leaf", "Wyrm", "Knot"), Suit, strict=True))


def cubes(state, place):
    return tuple(row[place] for row in state.cubes)


def chips(state, place):
    return dict(awards(place, cubes(state, place)))


def gain(c, seat, places=LOCATIONS):
    def points(state):
        return sum(CHIP_POINTS.get(chips(state, place).get(seat), 0) for place in places)

    return points(c.after) - points(c.before)


def wins(c, chip, place, lesser=None):
    had, has = (chips(state, c.move.location).get(c.seat) for state in (c.before, c.after))
    return place == c.move.location.title and (had, has) == (CHIPS.get(lesser), CHIPS[chip])


def takes(c, chip, place, players, own=None):
    had, has = (chips(state, c.move.location) for state in (c.before, c.after))
    lost = all(had[rival] is CHIPS[chip] is not has.get(rival) for rival in seats(players))
    won = CHIPS[own] if own else had.get(c.seat)
    return lost and place == c.move.location.title and has.get(c.seat) is won


def lead(c):
    there = list(cubes(c.after, c.move.location))
    return there.pop(c.seat) - max(there)


def level(c, players):
    there = cubes(c.after, c.move.location)
    return {n for n, count in enumerate(there) if count == there[c.seat]} == {
        c.seat,
        *seats(players),
    }


def totals(c, text):
    told = dict(each.split() for each in text.split(", "))
    told = {(seats(who) or [c.seat])[0]: number(points) for who, points in told.items()}
    return all(told.get(seat, 0) == gain(c, seat) for seat in range(len(c.after.cubes)))


def counts(c):
    wanted = {Bonus.END: Suit.LEAVES, Bonus.CALAMITY: Suit.WYRMS, Bonus.WINDFALL: Suit.KNOTS}
    return chips(c.after, c.move.location)[c.seat] is wanted[c.after.bonuses[c.seat]]


def test_every_reason_is_borne_out():
    claims = {
        r"It takes the (\w+) at the (\w+) from (.+), but not for you\.": takes,
        r"It takes the (\w+) at the (\w+) from (.+), and wins you the (\w+)\.": takes,
        r"It wins you the (\w+) at the (\w+)\.": wins,
        r"It wins you the (\w+) at the (\w+), in place of the (\w+)\.": wins,
        r"It draws level with (.+) at the \w+, and a tie drops a place\.": level,
        r"It puts you (\d+) cubes? ahead at the \w+\.": lambda c, n: lead(c) == int(n),
        r"It leaves you (\d+) cubes? behind the lead .+": lambda c, n: lead(c) == -int(n),
        r"Leaving the (\w+) costs you (\d+|no) points?\.": lambda c, place, n: (
            place == c.move.source.title
            and gain(c, c.seat, [c.move.source]) == -int(n.replace("no", "0"))
        ),
        r"If the round ended now: (.+)\.": totals,
        r"The chip counts toward your bonus card\.": counts,
        r"It pays (?:up to )?(\d+) points .+": lambda c, n: (
            int(n) == (9 if c.after.bonuses[c.seat] is Bonus.BETRAYAL else 12)
        ),
    }
    audit("libtis", claims, 400)
