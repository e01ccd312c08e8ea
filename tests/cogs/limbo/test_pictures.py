from itertools import combinations

import pytest
from PIL import ImageChops

from cogs.drawing.palette import SEATS
from cogs.drawing.png import encode
from cogs.language.text import Names
from cogs.limbo import pieces
from cogs.limbo.presenter import LimboPresenter
from cogs.presenter import LARGEST_PICTURE
from engines.limbo import ENGINE
from engines.limbo.cards import foe_deck
from tests.engines.limbo.arranged import arrange, cards, play

NAMES = ["Bartholomew the Bold", "山田太郎", "Di", "Ada", "Eve"]


def picture(state, seat=None):
    shown = LimboPresenter(state.options, Names(NAMES[: len(state.hands)]))
    offer = None if seat is None else ENGINE.offer(state, seat, ())
    return shown.picture(ENGINE.view(state, seat), (), offer)


def unlikeness(one, other):
    """The share of pixels that plainly differ."""
    levels = ImageChops.difference(one.convert("L"), other.convert("L")).histogram()
    return sum(levels[48:]) / sum(levels)


def test_each_kind_of_foe_has_its_own_face():
    faces = [pieces.foe(foe, 47).crop((0, 0, 47, 47)) for foe in cards("JS QS KS AS joker")]
    assert all(unlikeness(*pair) > 0.25 for pair in combinations(faces, 2))


def test_a_club_and_a_spade_differ_at_the_size_that_a_phone_shows():
    suits = [pieces.drawing(suit, 8, pieces.DARK).getchannel("A") for suit in ("clubs", "spades")]
    assert unlikeness(*suits) > 0.3


def test_hidden_cards_are_dimmed():
    def brightness_of_first_card(second):
        state = arrange("5H", second, "8C")
        play(state, "5H", second)
        return picture(state).convert("L").crop((100, 290, 175, 380)).getextrema()[1]

    assert brightness_of_first_card("5C") < 170 < brightness_of_first_card("6C")


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("crowded", [False, True])
def test_the_fullest_table_is_within_the_limits(players, crowded):
    hands = ["2H 6D 10C", "3H 7D 10S", "4H 8D 9C", "5H 9D 8C", "6H 2S 7C"][:players]
    state = arrange(*hands, foes="AS AC", jokers=3, match="lives")
    firsts = [hand.split()[0] for hand in hands]
    play(state, *firsts, *(hand.split()[1] for hand in hands[1:]))
    foes = [foe for foe in foe_deck(3) if foe not in state.foes]
    state.corners = [tuple(foes[corner::players]) for corner in range(players)]
    if crowded:
        state.corners = [cards("JH QD KH AD JC QS KC AS joker"), *state.corners[1:]]
    drawn = picture(state, state.turn)
    assert drawn.height <= 1000 and len(encode(drawn)) <= LARGEST_PICTURE


def test_the_last_picture_puts_the_fewest_foes_first():
    state = arrange("2H", "3H", "4H", foes="KH", corners=["JH", "", "QS"])
    play(state, "2H", "3H", "4H")
    drawn = picture(state)
    tokens = [drawn.getpixel((42, 272 + 112 * row)) for row in range(3)]
    assert tokens == [SEATS[1], SEATS[2], SEATS[0]]
