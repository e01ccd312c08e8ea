"""What the picture lights, prices and groups."""

import pytest

from cogs.drawing.palette import SEAT_MARKS
from cogs.drawing.png import encode
from cogs.language.text import Names
from cogs.libertas import grid, racks, words
from cogs.libertas.presenter import LibertasPresenter
from cogs.presenter import LARGEST_PICTURE
from engines.chance import QuickChance
from engines.libertas import ENGINE
from engines.libertas.board import CELL_NAMES
from engines.libertas.cards import CODES
from tests.cogs.libertas.test_words import NAMES, presenter
from tests.engines.libertas.positions import occupying, play, position, rack


def marked(state, *chosen, seat=0):
    """The cells that are lit, and the figures on cells."""
    view = ENGINE.view(state, seat)
    lit = grid.lit_cells(view, chosen, None if seat is None else ENGINE.offer(state, seat, chosen))
    tags = grid.tags(view, chosen, lit)
    return {CELL_NAMES[cell] for cell in lit}, {CELL_NAMES[cell]: tags[cell] for cell in tags}


def test_a_take_shows_its_buttons_figure_and_a_spectator_only_the_freeing():
    state = position(". B1 / . R1", "R5", ("R2 R3", "", ""))
    assert marked(state) == ({"T2"}, {"T2": 1560})
    assert marked(state, seat=None) == ({"T2"}, {"T2": 1440})


@pytest.mark.parametrize("chosen", [(), ("R1",), ("R1", "row1"), ("R1", "row1", "S1")])
def test_prices_stay_on_the_board_at_every_step_of_a_placement(chosen):
    state = occupying(". B1 B2 B3 B4 B5 B6 / Y1 Y2", "R5", ("R1 R2", "", ""))
    assert marked(state, *chosen)[1] == {"S1": -500, "U2": -100}


def test_the_price_is_that_of_the_card_in_hand():
    board = ". B1 B2 B3 B4 B5 B6 / Y1 Y2 / / O"
    assert marked(occupying(board, "R5", ("L", "R1", "")), "L") == ({"S1", "U2"}, {})
    assert marked(occupying(board, "R5", ("G1", "R1", "")), "O@S4") == (
        {"S4", "S1", "U2"},
        {"S1": -1000, "U2": -200},
    )


def test_a_rack_is_grouped_at_its_best_split():
    groups = racks.groups(rack("R5 B5 G5 Y1 Y2 Y3 B9 L L L"))
    assert [(" ".join(CODES[card] for card in cards), points) for cards, points in groups] == [
        ("R5 B5 G5 L", 1300),
        ("Y1 Y2 Y3 L", 700),
        ("L", 500),
        ("B9", 0),
    ]


def test_the_latest_take_is_marked_in_the_cell_that_it_left():
    state = position("R1 R2 R3", "R5")
    shown, events = presenter(state), play(state, "R1")
    view = ENGINE.view(state, None)
    unmarked = shown.picture(view)
    shown.recent = events
    assert shown.picture(view).tobytes() != unmarked.tobytes()


def test_no_flag_shares_a_sign_with_a_seat():
    assert set(words.COLOUR_EMOJI).isdisjoint(SEAT_MARKS)


@pytest.mark.parametrize("seed", range(3))
def test_a_full_board_with_every_flag_lit_is_small_enough(seed):
    state, _ = ENGINE.start(ENGINE.options_type(), [None] * 4, QuickChance(seed))
    shown = LibertasPresenter(state.options, Names([name * 10 for name in (*NAMES, "Di")]))
    assert len(encode(shown.picture(ENGINE.view(state, state.turn)))) <= LARGEST_PICTURE
