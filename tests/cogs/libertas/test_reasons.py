import re
from types import SimpleNamespace

from engines.libertas.board import CELL_NAMES
from engines.libertas.cards import LIBERTAS, bits, colour_of, number_of
from engines.libertas.moves import Take
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase
from tests.cogs.reasons import audit, seats


def shown(c, points):
    return c.before.options.shown(points)


def bonus(c):
    return shown(c, c.after.bonuses[c.seat] - c.before.bonuses[c.seat])


def penalty(c):
    return shown(c, c.after.penalties[c.seat] - c.before.penalties[c.seat])


def rack_gain(c):
    return shown(c, rack_points(c.after.racks[c.seat]) - rack_points(c.before.racks[c.seat]))


def shapes(c, text):
    told = [re.search(rf"(\d+) {shape}", text) for shape in ("square", "line")]
    return [int(each[1]) if each else 0 for each in told] == [
        c.events[0].squares,
        c.events[0].lines,
    ]


def replies(c):
    """The bonus for each cell that the next player can take."""
    found = {}
    for move in c.engine.moves(c.after, c.after.turn):
        if isinstance(move, Take):
            took = c.engine.apply(c.engine.copy(c.after), c.after.turn, move, None)[0]
            found[CELL_NAMES[took.cell]] = shown(c, took.bonus)
    return found


def lets(c, player, points, cell):
    found = replies(c)
    return seats(player) == [c.after.turn] and found[cell] == int(points) == max(found.values())


def least(c):
    def left_by(move):
        after = c.engine.copy(c.before)
        c.engine.apply(after, c.seat, move, None)
        return max(replies(SimpleNamespace(**vars(c) | {"after": after})).values())

    takes = [move for move in c.engine.moves(c.before, c.seat) if isinstance(move, Take)]
    return min(map(left_by, takes)) >= left_by(c.move)


def alike(c, trait):
    """In the seat's rack and on the board, after the move."""
    piles = c.after.racks[c.seat] % (1 << LIBERTAS), c.after.board.flags
    return [sum(trait(card) == trait(c.move.card) for card in bits(pile)) for pile in piles]


def test_every_reason_is_borne_out():
    claims = {
        r"It frees (.+), for \+(\d+)\.": lambda c, text, n: shapes(c, text) and bonus(c) == int(n),
        r"It adds (\d+) to your rack\.": lambda c, n: rack_gain(c) == int(n),
        r"It scores nothing(?: yet)?\.": lambda c: bonus(c) == rack_gain(c) == 0,
        r"It is your second (\d+), and the board has (\d+) more .+": lambda c, number, n: (
            number_of(c.move.card) == int(number) and alike(c, number_of) == [2, int(n)]
        ),
        r"It is your second flag of its colour, .+": lambda c: alike(c, colour_of)[0] == 2,
        r"It starts a set: (\d+) more .+": lambda c, n: alike(c, number_of) == [1, int(n)],
        r"It leaves (\w+) no square or line to free\.": lambda c, player: (
            seats(player) == [c.after.turn] and not any(replies(c).values())
        ),
        r"It lets (\w+) score \+(\d+) by freeing (\w+)\.": lets,
        r"No take leaves less\.": least,
        r"It ends the game\.": lambda c: c.after.phase is Phase.OVER,
        r"It ends the liberation\.": lambda c: c.after.phase is Phase.OCCUPATION,
        r"It fills no square or line, .+": lambda c: shapes(c, "") and not penalty(c),
        r"It fills (.+), but a Libertas card .+": lambda c, text: (
            shapes(c, text) and not penalty(c)
        ),
        r"It fills (.+), which costs (\d+)\.": lambda c, text, n: (
            shapes(c, text) and penalty(c) == int(n)
        ),
    }
    audit("libertas", claims, 400)
