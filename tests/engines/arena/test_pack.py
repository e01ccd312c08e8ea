"""Uploaded packs: what is read, and how a bad one is refused."""

import pytest

from engines.arena import ENGINE
from engines.arena.options import ArenaOptions
from engines.arena.pack import LARGEST_PACK, BadPack, house_pack, pack_of, read_pack
from engines.arena.reasons import DeckFault, PackFault
from engines.chance import QuickChance
from engines.codec import dump_state, load_state
from engines.contract import Setup
from engines.errors import IllegalSetup

LANCE = """name = "Our box"
[[card]]
name = "Épée"
type = "primary"
attack = { range = 9, dice = 2, damage = 7, target = 4 }
"""
SHOT = "range = 9, dice = 2, damage = 7, target = 4"


def refusal(upload):
    with pytest.raises(BadPack) as caught:
        read_pack(upload)
    return caught.value


def test_an_upload_joins_the_set_and_replaces_cards_of_the_same_name():
    pack = read_pack(LANCE + LANCE.partition("\n")[2].replace("Épée", "RAIL GUN"))
    assert (pack.name, pack.uploaded) == ("Our box", {"Épée", "RAIL GUN"})
    assert len(pack.cards) == len(house_pack().cards) + 1
    assert "RAIL GUN" in pack.decks["Line Breaker"]
    assert house_pack().cards["Railgun"].attack.range != 9


@pytest.mark.parametrize(
    "upload",
    [
        LANCE.encode("utf-8-sig"),
        LANCE.encode("utf-16"),
        LANCE.replace("\n", "\r\n").encode(),
        LANCE.replace("\n", "\r"),
        LANCE.replace("primary", " Primary"),
        LANCE.replace("Épée", " E\u0301pe\u0301e "),
    ],
)
def test_a_pack_is_read_however_it_was_saved(upload):
    assert read_pack(upload).cards == read_pack(LANCE).cards


@pytest.mark.parametrize(
    ("body", "field", "fault"),
    [
        ("", "type", PackFault.MISSING),
        ('type = "gun"', "type", PackFault.BAD_VALUE),
        ('type = "primary"', "attack", PackFault.MISSING),
        ('type = "primary"\nattack = { range = 9 }', "attack.dice", PackFault.MISSING),
        ('type = "crux"\nhealth = "100"', "health", PackFault.BAD_VALUE),
        ('type = "crux"\nhealth = -1', "health", PackFault.BAD_VALUE),
        ('type = "crux"\nhealth = true', "health", PackFault.BAD_VALUE),
        ('type = "crux"\nhealth = 100', "movement", PackFault.MISSING),
        ('type = "module"\npassive = { armour = 2 }', "passive.armour", PackFault.UNKNOWN_FIELD),
        ('type = "module"\nhealth = 5', "health", PackFault.NOT_FOR_TYPE),
        ('type = "module"', "passive", PackFault.DOES_NOTHING),
        ('type = "module"\nlink = "Nothing"', "link", PackFault.UNKNOWN_LINK),
        ('type = "module"\nlink = "Wraith"', "link", PackFault.UNKNOWN_LINK),
        ('type = "spark"', "effects", PackFault.DOES_NOTHING),
        ('type = "spark"\neffects = [{ do = "win" }]', "effects.do", PackFault.BAD_VALUE),
        ('type = "spark"\neffects = [{ do = "push" }]', "effects.push", PackFault.CONFLICT),
        ('type = "spark"\neffects = [{ do = "modify" }]', "passive", PackFault.MISSING),
        (
            'type = "spark"\neffects = [{ do = "gain_ap", amount = 9 }]',
            "effects.amount",
            PackFault.BAD_VALUE,
        ),
        (
            'type = "hack"\naim = "enemy"\neffects = [{ do = "burn", turns = 0 }]',
            "effects.turns",
            PackFault.BAD_VALUE,
        ),
        ('type = "hack"\nreach = 9\neffects = [{ do = "damage" }]', "aim", PackFault.MISSING),
        (
            'type = "hack"\naim = "enemy"\neffects = [{ do = "grapple", amount = 2 }]',
            "effects.amount",
            PackFault.CONFLICT,
        ),
        (
            f'type = "spark"\nattack = {{ {SHOT}, repeat = true }}',
            "attack.repeat",
            PackFault.NOT_FOR_TYPE,
        ),
        (
            f'type = "gear"\ndeploys = {{ kind = "turret", radius = 9 }}\nattack = {{ {SHOT} }}',
            "deploys.radius",
            PackFault.CONFLICT,
        ),
        ('type = "gear"\ndeploys = { kind = "turret" }', "attack", PackFault.MISSING),
        (
            f'type = "primary"\nattack = {{ {SHOT}, splash = 2 }}',
            "attack.splash",
            PackFault.CONFLICT,
        ),
        (
            f'type = "primary"\nattack = {{ {SHOT}, melee = true, template = "cone" }}',
            "attack.template",
            PackFault.CONFLICT,
        ),
    ],
)
def test_a_bad_card_is_refused_with_its_name_the_field_and_the_reason(body, field, fault):
    error = refusal(f'{LANCE}[[card]]\nname = "Dud"\n{body}')
    assert (error.card, error.field, error.reason) == ("Dud", field, fault)


def test_a_misspelt_field_is_given_its_spelling():
    assert refusal(LANCE.replace("damage", "damge")).facts["suggestions"][0] == "damage"
    assert refusal(LANCE.replace("[[card]]", "[[cards]]")).facts["suggestions"] == ("card",)


@pytest.mark.parametrize(
    "name", ["", "x" * 29, "A, B", "!!!", "# One", "All", "Jab p2", "a\\u202eb"]
)
def test_a_name_must_be_one_that_can_be_shown_and_typed(name):
    assert refusal(LANCE.replace("Épée", name)).reason is PackFault.BAD_NAME


def test_a_card_with_no_name_is_counted_and_two_of_a_name_are_refused():
    assert refusal(LANCE + '[[card]]\ntype = "spark"').card == "#2"
    assert refusal(LANCE + '[[card]]\nname = "ÉPÉE"').reason is PackFault.DUPLICATE


@pytest.mark.parametrize(
    ("upload", "fault"),
    [
        (b"", PackFault.NO_CARDS),
        (b"\x89PNG\r\n", PackFault.NOT_TEXT),
        ("[card]\nname = 'One'", PackFault.BAD_VALUE),
        # Refused for its size alone, although it is neither text nor TOML.
        (b"\x89" * (LARGEST_PACK + 1), PackFault.TOO_LARGE),
        ("é" * (LARGEST_PACK // 2 + 1), PackFault.TOO_LARGE),
        ("a = " + "[" * 5000, PackFault.TOO_DEEP),
        ("a." * 9000 + "a = 1", PackFault.TOO_DEEP),
        ("[[card]]\n" * 301, PackFault.TOO_MANY),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_file_that_is_no_pack_is_refused(upload, fault):
    assert refusal(upload).reason is fault


def test_broken_toml_is_refused_with_its_line():
    assert "line 4" in refusal(LANCE.replace('"primary"', "primary")).facts["detail"]


def test_a_packs_own_decks_replace_the_starters_and_must_be_legal():
    deck = LANCE + 'rarity = "apex"\n[[deck]]\nname = "Ours"\ncards = ["Wraith", "%dx épée"]'
    assert read_pack(deck % 11).decks == {"Ours": ("Wraith", *["Épée"] * 11)}
    error = refusal(deck % 3)
    assert (error.card, error.field, error.reason) == ("Ours", "cards", PackFault.BAD_DECK)
    assert error.facts["error"].reason is DeckFault.TOO_FEW_CARDS
    with pytest.raises(IllegalSetup) as caught:
        ENGINE.check_setup(ArenaOptions(), Setup(), deck % 11)
    assert caught.value.facts == {"points": 34, "limit": 24}


def test_a_game_carries_the_pack_that_it_started_with():
    state, _ = ENGINE.start(ArenaOptions(), [Setup()] * 2, QuickChance(0), LANCE)
    loaded = load_state(ENGINE, dump_state(ENGINE, state))
    assert pack_of(loaded.battle).cards["Épée"].attack.damage == 7
