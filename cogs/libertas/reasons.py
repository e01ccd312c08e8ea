"""What a move scores, what it builds toward, and what it leaves to the next player.

Only the board and the seat's own rack are used: the other racks may be face down.
"""

from collections.abc import Iterator

from cogs.language.text import Names
from cogs.language.translation import _, ngettext
from cogs.libertas import prompts, words
from engines.libertas import liberation, occupation
from engines.libertas.board import CELL_NAMES, Board, Cell
from engines.libertas.cards import LIBERTAS, OCUPANTE, Card, bits, colour_of, number_of
from engines.libertas.moves import Move, Place, Shift, Take
from engines.libertas.state import Phase
from engines.libertas.view import View


def reasons(view: View, move: Move, names: Names) -> Iterator[str]:
    if isinstance(move, Take):
        yield from _scored(view, move)
    elif view.phase is Phase.LIBERATION:
        yield _("It scores nothing.")
    else:
        yield _cost(view, move)
    if prompts.ends_phase(view, move):
        more_to_come = view.phase is Phase.LIBERATION and view.options.occupation
        yield _("It ends the liberation.") if more_to_come else _("It ends the game.")
    elif view.phase is Phase.LIBERATION:
        yield from _left(view, move, names)


def _scored(view: View, take: Take) -> Iterator[str]:
    cell = liberation.cell_of(view.board, take)
    bonus, gain = prompts.gains(view, cell)
    if bonus:
        yield _("It frees {shapes}, for {points}.").format(
            shapes=words.shapes(*liberation.freed(view.board, cell)[:2]),
            points=words.signed(view.options, bonus),
        )
    if gain:
        yield _("It adds {points} to your rack.").format(points=words.figure(view.options, gain))
    elif take.card != LIBERTAS and (promise := _promise(view, take.card)):
        yield promise
    elif not bonus:
        yield _("It scores nothing yet.")


def _promise(view: View, flag: Card) -> str:
    """What the flag may become, with those that still lie on the board."""
    held = [card for card in bits(prompts.own_rack(view)) if card < LIBERTAS]
    lying = [card for card in bits(view.board.flags) if card != flag]
    number = number_of(flag)
    alike, left = ([number_of(card) for card in cards].count(number) for cards in (held, lying))
    if alike == 1 and left:
        return ngettext(
            "It is your second {number}, and the board has {count} more for three of a kind.",
            "It is your second {number}, and the board has {count} more for three of a kind.",
            left,
        ).format(number=number, count=left)
    suited, more = (sum(colour_of(c) == colour_of(flag) for c in cards) for cards in (held, lying))
    if suited == 1 and more:
        return _("It is your second flag of its colour, and a third makes a series.")
    if not alike and left >= 2:
        return ngettext(
            "It starts a set: {count} more flag numbered {number} is on the board.",
            "It starts a set: {count} more flags numbered {number} are on the board.",
            left,
        ).format(count=left, number=number)
    return ""


def _best_bonus(board: Board, cell: Cell, source: Cell | None = None) -> tuple[int, Cell]:
    """For the next player, once the card at a cell is taken or an Ocupante has come to it."""
    board = board.copy()
    if source is None:
        board.lift(cell)
    else:
        board.shift(source, cell)
    takes = liberation.cells_to_take(board)
    return max(((liberation.freed(board, each)[2], each) for each in takes), default=(0, cell))


def _left(view: View, move: Move, names: Names) -> Iterator[str]:
    board, player = view.board, names[(view.turn + 1) % len(view.racks)]
    own = liberation.cell_of(board, move) if isinstance(move, Take) else move.cell
    bonus, cell = _best_bonus(board, own, move.source if isinstance(move, Shift) else None)
    if not bonus:
        yield _("It leaves {player} no square or line to free.").format(player=player)
        return
    yield _("It lets {player} score {points} by freeing {cell}.").format(
        player=player, points=words.signed(view.options, bonus), cell=CELL_NAMES[cell]
    )
    if all(_best_bonus(board, each)[0] >= bonus for each in liberation.cells_to_take(board)):
        yield _("No take leaves less.")


def _cost(view: View, move: Place | Shift) -> str:
    card, source = (OCUPANTE, move.source) if isinstance(move, Shift) else (move.card, None)
    squares, lines, penalty = occupation.occupied(view.board, card, move.cell, source)
    if not (shapes := words.shapes(squares, lines)):
        return _("It fills no square or line, so it costs nothing.")
    if not penalty:
        return _("It fills {shapes}, but a Libertas card costs nothing.").format(shapes=shapes)
    return _("It fills {shapes}, which costs {points}.").format(
        shapes=shapes, points=words.figure(view.options, penalty)
    )
