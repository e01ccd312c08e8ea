"""Each game's deal, worked out from the recipe in docs/records.md and nothing else."""

import hashlib
import itertools
import re
from pathlib import Path

import pytest

from engines.chance import KeyedChance
from engines.contract import Setup
from engines.libertalia.state import COLOURS
from engines.libertas.board import CELL_NAMES
from engines.libertas.cards import CODES
from engines.limbo.cards import JOKERS, code
from engines.registry import engine_for

DOCS = Path(__file__).parents[2] / "docs"
SECRET = "5e" * 32


class Reader:
    """Someone with the page, the secret and a hash function."""

    def __init__(self, game):
        page = (DOCS / "records.md").read_text("utf-8")
        self.recipe = re.search(rf"(?m)^- \*\*{game}\.\*\* (.*)", page)[1]
        self.draws = itertools.count()

    def listed(self, after, until=r"\."):
        return re.split("[,;] ", re.search(f"{after} (.*?){until}", self.recipe)[1])

    def below(self, bound):
        block, word = divmod(next(self.draws), 8)
        key = hashlib.sha256(f"chance:{SECRET}".encode()).digest()
        digest = hashlib.blake2b(block.to_bytes(8, "little"), key=key).digest()
        return int.from_bytes(digest[8 * word : 8 * word + 8], "little") % bound

    def shuffled(self, items):
        items = list(items)
        for i in range(len(items) - 1, 0, -1):
            other = self.below(i + 1)
            items[i], items[other] = items[other], items[i]
        return items

    def pull(self, items, count):
        return [items.pop(self.below(len(items))) for _ in range(count)]


def dealt(game, players, **options):
    engine = engine_for(game)
    return engine.start(engine.options_type(**options), [Setup()] * players, KeyedChance(SECRET))[0]


@pytest.mark.parametrize(("players", "variant"), [(3, "standard"), (5, "advanced")])
def test_libtis(players, variant):
    reader, state = Reader("Libtis"), dealt("libtis", players, variant=variant)
    assert state.starter == reader.below(players)
    cards = [f"Ace of {suit}" for suit in reader.listed("Aces of", ";")]
    cards += reader.listed("Knots;", "; and") + reader.listed("five players") * (players > 3)
    deck = reader.shuffled(cards)
    for seat, hand in enumerate(state.hands):
        assert {card.title for card in hand} == set(deck[seat::players])
    bonuses = reader.listed("shuffle:", ", and")
    if variant == "advanced":
        assert state.set_aside.title == reader.shuffled(bonuses + reader.listed("in `advanced`"))[0]
    else:
        assert [bonus.title for bonus in state.bonuses] == reader.shuffled(bonuses)[:players]


@pytest.mark.parametrize(("shadow", "hand_size"), [(False, 4), (True, 3)])
def test_limbo(shadow, hand_size):
    reader, state = Reader("Limbo"), dealt("limbo", 4, shadow=shadow)
    assert shadow or state.opener == reader.below(4)
    suits = reader.listed("each rank", ",")[0].translate(str.maketrans("♥♦♣♠", "HDCS")).split()
    foes = reader.shuffled([rank + suit for rank in "JQKA" for suit in suits] + ["joker"] * 2)
    assert ["joker" if foe in JOKERS else code(foe) for foe in state.foes] == foes
    deck = reader.shuffled(f"{rank}{suit}" for rank in range(2, 11) for suit in suits)
    for hand in state.hands:
        assert set(map(code, hand)) == {deck.pop() for _ in range(hand_size)}
    assert [code(card) for card in state.deck + state.cycle] == deck


@pytest.mark.parametrize("players", [2, 6])
def test_libertalia(players):
    reader, state = Reader("Libertalia"), dealt("libertalia", players)
    colours = reader.pull(reader.listed("pulls from:"), players)
    assert [COLOURS[pirate.colour] for pirate in state.pirates] == colours
    assert state.pirates[0].hand == sorted(reader.pull([*range(1, 31)], 9))
    heaps = map(str.split, reader.listed("a player from:"))
    bag = [kind.rstrip("s") for count, kind in heaps for _ in range(int(count))]
    for day in state.spoils:
        assert sorted(tile.word.rstrip("s") for tile in day) == sorted(reader.pull(bag, players))


@pytest.mark.parametrize(
    ("players", "others", "highest", "columns"), [(2, "L", 6, "STUVW"), (3, "LLLOO", 11, "STUVWXZ")]
)
def test_libertas(players, others, highest, columns):
    reader, state = Reader("Libertas"), dealt("libertas", players)
    flags = [f"{colour}{number + 1}" for colour in "RBGY" for number in range(highest)]
    cells = [f"{column}{row + 1}" for row in range(len(columns)) for column in columns]
    board = dict(zip(CELL_NAMES, state.board.cards, strict=True))
    assert [CODES[board[cell]] for cell in cells] == reader.shuffled([*others, *flags])
    assert state.first == reader.below(players)


def test_arena():
    reader, state = Reader("Arena"), dealt("arena", 6)
    page = (DOCS / "games/arena-cards.md").read_text("utf-8")
    starters = reader.shuffled(re.findall(r"(?m)^\| [\w ]+ \| \d+ \| (.*,.*,.*) \|$", page))
    for seat, hand in enumerate(state.hands):
        entries = re.findall(r"(?:(\d)x )?(\w[^,]*)", starters[seat % len(starters)])
        crux, deployment, *pile = [name for count, name in entries for _ in range(int(count or 1))]
        assert (state.battle.cruxes[seat].card, hand.deployment) == (crux, deployment)
        assert list(hand.deck) == reader.shuffled(sorted(pile))
