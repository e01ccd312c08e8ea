from collections import Counter
from random import Random

import pytest

from benchmarks.brute_force import awkward_racks, brute_force, worth
from engines.libertas.cards import CODES, LIBERTAS, cards_in, rack_of
from engines.libertas.scoring import best_split, rack_points
from tests.engines.libertas.positions import rack

DECK = [*range(44), *[LIBERTAS] * 4]


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        # The worked examples
        ("R4 R5 R6", 120),
        ("R1 R5 R9", 60),
        ("R4 R5 R6 L", 700),
        ("R5 B5 G5 L", 1300),
        ("R5 B5 G5 Y5", 960),
        ("R2 B3 G4 Y5 R6 B7 G8", 200),
        ("R1 R2 R3 R4 R5 R6 R7 R8", 3920),
        # The table of series
        ("", 0),
        ("R1 R2", 0),
        ("B1 B3 B5 B7", 120),
        ("B1 B3 B5 B7 B9", 240),
        ("B1 B3 B5 B7 B9 B11", 480),
        ("B1 B2 B4 B5 B7 B8 B10", 960),
        ("B1 B2 B4 B5 B7 B8 B10 B11", 1960),
        ("B1 B2 B3 B5 B6 B7 B9 B10 B11", 2960),
        ("Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10 Y11", 9920),
        ("B1 B3 B5 L", 600),
        ("B1 B3 B5 B7 L", 700),
        ("B1 B3 B5 B7 B9 L", 900),
        ("B1 B3 B5 B7 B9 B11 L", 1300),
        ("G1 G2 G3 G4 G5 G6 L", 2100),
        ("R5 B5 G5", 480),
        # Numbers do not wrap round, nor run on into the next colour.
        ("R10 R11 R1", 60),
        ("R10 R11 B1", 0),
        # A Libertas card fills no gap, makes no combination, and joins only one.
        ("L L", 1000),
        ("R4 R5 L", 500),
        ("R4 R5 R7 L", 600),
        ("R5 B5 L", 500),
        ("R4 R5 R6 L L", 1200),
        ("R5 B5 G5 R7 B7 G7 L", 1780),
        ("R5 B5 G5 Y5 L", 1460),
        ("G1 G2 G3 G4 G5 G6 G7 L", 2420),
        ("R2 B3 G4 Y5 R6 B7 G8 L", 700),
        # A flag may be better left over, and a colour may give two series.
        ("R1 R2 R3 R4 R5 R6 R7 R9", 1960),
        ("R1 R2 R3 R4 R5 R6 R7 R8 R10", 3920),
        ("R1 R2 R3 R4 R5 R6 R7 R9 R10 R11", 3960),
        ("R1 R2 R3 R4 R5 R6 R8 L", 2100),
        # Taking the biggest combination first would give less.
        ("R5 B5 G5 Y5 R1 R2 R3 R4 R6", 960 + 480),
        ("R1 R2 R4 R5 R7 R8 R10 B1 G1 B2 G2", 480 + 480 + 240),
        # Two straights beat the four series that their flags would make.
        ("R1 R3 R5 R7 B2 B4 B6 B8 G3 G5 G7 Y2 Y4 Y6", 400),
    ],
)
def test_a_rack_is_worth(cards, points):
    assert rack_points(rack(cards)) == points


def test_all_48_cards_are_four_whole_runs_and_four_libertas_cards():
    assert rack_points(rack_of(DECK)) == 4 * 2 * (960 + 4 * 1000) + 4 * 500


def assert_sound(held):
    """The split uses each card once, in real combinations, and adds up."""
    split = best_split(held)
    used = Counter(split.left_over)
    for made in split.combinations:
        used.update(made.cards)
        flags = [(CODES[card][0], int(CODES[card][1:])) for card in made.cards if card != LIBERTAS]
        assert made.cards.count(LIBERTAS) <= 1
        assert made.points == worth(flags, LIBERTAS in made.cards)
    assert used[LIBERTAS] <= split.libertas
    used[LIBERTAS] = split.libertas
    assert used == Counter(cards_in(held))
    assert split.points == sum(made.points for made in split.combinations) + 500 * split.libertas
    return split


def test_thousands_of_small_racks_agree_with_brute_force():
    kinds = Counter()
    for held, cards in awkward_racks(Random(1), 2000, most_flags=12):
        split = assert_sound(held)
        assert split.points == rack_points(held) == brute_force(*cards), cards
        kinds.update(made.kind for made in split.combinations)
    assert len(kinds) == 5
    assert min(kinds.values()) > 100


def test_a_large_rack_is_worth_the_same_mirrored_and_recoloured():
    """The search meets the numbers and colours in another order, so it prunes other branches."""
    random = Random(2)
    for _ in range(120):
        cards, colours = random.sample(DECK, random.randint(18, 47)), random.sample(range(4), 4)
        twin = [c if c == LIBERTAS else 11 * colours[c // 11] + 10 - c % 11 for c in cards]
        points = assert_sound(rack_of(cards)).points
        assert points == rack_points(rack_of(twin))
        assert points >= rack_points(rack_of(cards[1:]))
