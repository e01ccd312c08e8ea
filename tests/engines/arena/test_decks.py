"""Sections 1.4, 4.6 and 6.5: Croupier's set, the limits on a deck, and pasted lists."""

from collections import Counter

import pytest

from engines.arena import ENGINE
from engines.arena.cards import Aim, CardType, DamageType, DeviceKind, Do, Rarity, Side, Template
from engines.arena.decks import check_deck, deck_points, read_list, sideboard_of, starter_decks
from engines.arena.options import ArenaOptions
from engines.arena.pack import house_pack, read_pack
from engines.arena.reasons import DeckFault
from engines.chance import QuickChance
from engines.contract import Setup
from engines.errors import IllegalSetup

HOUSE = house_pack()
SMALLEST = ("Vanguard", "Orbital Drop Pod", *["Autocannon"] * 10)


def refusal(call, *arguments):
    with pytest.raises(IllegalSetup) as caught:
        call(*arguments)
    return caught.value.reason, caught.value.facts


def test_the_set_covers_every_type_rarity_and_keyword():
    cards = HOUSE.cards.values()
    attacks = [card.attack for card in cards if card.attack]
    effects = [e for card in cards for e in card.effects] + [e for a in attacks for e in a.on_hit]
    assert len(cards) >= 48
    for field, words in (("type", CardType), ("rarity", Rarity), ("side", Side)):
        assert {getattr(card, field) for card in cards} == set(words)
    assert {card.aim for card in cards} >= {Aim.SELF, Aim.ENEMY, Aim.NODE}
    assert {card.deploys.kind for card in cards if card.deploys} == set(DeviceKind)
    assert {attack.damage_type for attack in attacks} == set(DamageType)
    assert {attack.template for attack in attacks} == {None, *Template}
    assert {effect.do for effect in effects} == set(Do)
    assert all(any(getattr(a, trait) for a in attacks) for trait in ("melee", "close_range"))
    assert all(any(getattr(card, word) for card in cards) for word in ("unique", "link"))
    assert len({card.passive for card in cards if card.type is CardType.CRUX}) >= 4


def test_each_rarity_has_its_points():
    points = {card.rarity: card.points for card in HOUSE.cards.values()}
    assert points == {"standard": 1, "optimized": 2, "apex": 3, "omnis": 2}


@pytest.mark.parametrize("points", range(12, 26))
def test_the_four_starter_decks_are_cut_down_to_any_limit(points):
    decks = starter_decks(HOUSE, points)
    assert len({deck[0] for deck in decks}) == 4
    for deck in decks:
        check_deck(deck, HOUSE, points)
    if points >= 24:
        assert list(map(Counter, decks)) == list(map(Counter, HOUSE.decks.values()))


def test_the_crux_and_the_deployment_card_count_but_are_never_drawn():
    assert deck_points(SMALLEST, HOUSE) == 12
    setups = [Setup(deck=SMALLEST), Setup()]
    state, _ = ENGINE.start(ArenaOptions(points=12), setups, QuickChance(0))
    assert state.hands[0].deck == ("Autocannon",) * 10
    assert state.hands[1].deck


@pytest.mark.parametrize(
    ("deck", "fault", "facts"),
    [
        (SMALLEST[:-1], DeckFault.TOO_FEW_CARDS, {"count": 11, "limit": 12}),
        ((*SMALLEST, *["Autocannon"] * 13), DeckFault.TOO_MANY_POINTS, {"points": 25, "limit": 24}),
        (SMALLEST * 9, DeckFault.TOO_MANY_CARDS, {"count": 108, "limit": 99}),
        (SMALLEST[1:], DeckFault.NO_CRUX, {}),
        ((*SMALLEST, "Wraith"), DeckFault.SEVERAL_CRUXES, {"cards": ("Vanguard", "Wraith")}),
        (
            (*SMALLEST, "Supply Cache"),
            DeckFault.SEVERAL_DEPLOYMENTS,
            {"cards": ("Orbital Drop Pod", "Supply Cache")},
        ),
        ((*SMALLEST, "Sunlance", "Sunlance"), DeckFault.UNIQUE, {"card": "Sunlance", "count": 2}),
        (
            (*SMALLEST, "Railgnu"),
            DeckFault.UNKNOWN_CARD,
            {"name": "Railgnu", "suggestions": ("Railgun",)},
        ),
    ],
)
def test_a_deck_is_told_which_limit_it_breaks(deck, fault, facts):
    assert refusal(ENGINE.check_setup, ArenaOptions(), Setup(deck=deck), None) == (fault, facts)


@pytest.mark.parametrize(
    "text",
    [
        "2x Railgun, Auto-Turret",
        "2 railgun\r\nAUTO TURRET\r\n",
        "Railgun x2; autoturret",
        "railgun (2),, 1 × Auto-Turret.",
        "2xrailguns\n\nauto‑turret",
        "Railgun: 2\nAuto-Turret: 1",
        "\ufeffMy deck:\n- Railgun\n- Railgun\n• Auto-Turret",
        "1. Railgun\n2. Railgun\n3) Auto-Turret",
        "```\n# weapons\n2\tRailgun\n// gear\n**Auto-Turret**\n```",
        '# fast, cheap\nRailgun\t2\n"Auto-Turret"',
        "Weapons: 2x Railgun\nGear: Auto-Turret",
        "Railgun, Railgun and Auto-Turret",
        "2x Railgun 1x Auto-Turret",
        "Card name,Count\nRailgun,2\nAuto-Turret,1",
        "2,Railgun\n1,Auto-Turret",
    ],
)
def test_a_list_is_read_as_people_type_it(text):
    assert read_list(text, HOUSE) == ("Railgun", "Railgun", "Auto-Turret")


def test_a_starter_deck_is_read_by_its_name():
    assert read_list(" night HUNT\n", HOUSE) == HOUSE.decks["Night Hunt"]


def test_a_number_in_a_name_is_not_a_count():
    pack = read_pack('[[card]]\nname = "88 Mk 2"\ntype = "platform"\nmovement = 3')
    assert read_list("88 mk 2, 2x 88 Mk 2, 88 Mk 2 x3", pack) == ("88 Mk 2",) * 6


@pytest.mark.parametrize(
    ("text", "fault", "name"),
    [
        ("Vanguard, 2x Rail Gnu", DeckFault.UNKNOWN_CARD, "Rail Gnu"),
        ("Railgun, 2, Flamer", DeckFault.UNKNOWN_CARD, "2"),
        ("Railgun and Ralgun", DeckFault.UNKNOWN_CARD, "Ralgun"),
        ("9999x Railgun", DeckFault.TOO_MANY_CARDS, None),
        ("Railgun " * 1000, DeckFault.LIST_TOO_LONG, None),
    ],
)
def test_a_bad_list_is_refused(text, fault, name):
    reason, facts = refusal(read_list, text, HOUSE)
    assert (reason, facts.get("name")) == (fault, name)


@pytest.mark.parametrize(
    ("layout", "left_out"),
    [
        ("Deck\n{}", ""),
        ("Main deck (12)\n{}\nTotal: 12 cards", ""),
        ("**Decklist:**\nCrux (1)\n{}", ""),
        ("Deck\n{}\n\nSideboard\n1 Railgun", "1 Railgun"),
        ("{}\nSideboard:\n1 Railgun\nGear:\n2 Flamer", "1 Railgun\n2 Flamer"),
        ("{}\n// Sideboard (1)\n1 Railgun", "1 Railgun"),
        ("{}\nSIDEBOARD: 1 Railgun", "1 Railgun"),
        ("SB: 1 Railgun\n{}", "1 Railgun"),
        ("[Maybeboard]\n1 Not A Card\n[Main]\n{}", "1 Not A Card"),
        ("# sideboard plans are secret\n{}", ""),
    ],
)
def test_a_deck_sites_headings_are_read_and_its_sideboard_left_out(layout, left_out):
    text = layout.format("1 Vanguard\n1 Orbital Drop Pod\n10 Autocannon")
    assert (read_list(text, HOUSE), sideboard_of(text, HOUSE)) == (SMALLEST, left_out)


@pytest.mark.parametrize("gap", [" ", ", "])
def test_a_list_that_has_lost_its_line_ends_is_read_alike(gap):
    lines = ["Deck", "1 Vanguard", "1 Orbital Drop Pod", "10 Autocannon", "Sideboard", "1 Railgun"]
    assert read_list(gap.join(lines), HOUSE) == SMALLEST
    assert sideboard_of(gap.join(lines), HOUSE) == "1 Railgun"


def test_a_card_is_never_taken_for_a_heading():
    names = ("Deck", "Sideboard", "Oak Sideboard", "Main 2")
    card = '[[card]]\nname = "{}"\ntype = "platform"\nmovement = 3\n'
    pack = read_pack("".join(map(card.format, names)))
    assert read_list("\n".join(names), pack) == read_list("\n, ".join(names), pack) == names
