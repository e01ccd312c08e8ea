"""Names that differ only by signs or vowel marks, and packs that 0.1.0 stored."""

import pytest

from engines.arena import ENGINE
from engines.arena.decks import read_list
from engines.arena.moves import Move, Verb
from engines.arena.pack import BadPack, as_stored, as_uploaded, read_pack, read_stored
from engines.arena.reasons import PackFault
from engines.errors import AmbiguousMove, IllegalSetup
from tests.engines.arena import field

SHOT = "attack = { range = 12, dice = 1, damage = 5, target = 4 }"
PAIRS = [
    ("Laser", "Laser+"),
    ("Laser+", "Laser++"),
    ("Laser-", "Laser+"),
    ("तीर", "तार"),
    ("ปืน", "ปูน"),
    ("Mk 1-1", "Mk 11"),
    ("Mk 1.5", "Mk 15"),
    ("Gun²", "Gun2"),
    ("Bolt 🔥", "Bolt ❄"),
    ("Mk.", "Mk"),
    ("Crew 👩\u200d🔧", "Crew 👩\u200d🚀"),
    ("Railgun", "Railgun+"),
]


def pack_text(*names, kind=f'type = "primary", {SHOT}'):
    cards = "".join(f"{{ name = '{name}', {kind} }}, " for name in names)
    return field.PACK.replace("[\n", f"[\n{cards}", 1)


def offered(battle, verb):
    parts = ENGINE.offer(battle.state, 0, (verb,)).parts
    return [ENGINE.assemble(battle.state, 0, (verb, part)) for part in parts]


@pytest.mark.parametrize("names", PAIRS, ids=" and ".join)
def test_lookalikes_are_different_cards_to_list_type_and_pick(names, monkeypatch):
    text = as_stored(pack_text(*names))
    pack = read_stored(text)
    assert set(names) <= set(pack.names.values())
    monkeypatch.setattr(field, "PACK", text)
    battle = field.duel(*names)
    assert {move.card for move in offered(battle, "attack")} == set(names)
    for name in names:
        listed = f'{name}, 2x {name.upper()}\n"{name}",1\n- **{name}**'
        assert read_list(listed, pack) == (name,) * 5
        assert read_list(f"{name}\n2x {name.upper()}", pack) == (name,) * 3
        for typed in (f"attack {name} p2", f"Fire {name.lower()} at P2", f"shoot {name}"):
            assert battle.parse(typed) == Move(Verb.ATTACK, name, unit=1)


@pytest.mark.parametrize("names", PAIRS[:4], ids=" and ".join)
def test_lookalikes_that_take_no_target_are_picked_apart(names, monkeypatch):
    text = pack_text(*names, kind='type = "gear", effects = [{ do = "overshield" }]')
    monkeypatch.setattr(field, "PACK", as_stored(text))
    battle = field.duel().give(0, *names)
    assert offered(battle, "play") == [Move(Verb.PLAY, name) for name in names]


def test_a_name_that_could_be_either_card_is_not_guessed(monkeypatch):
    text = as_stored(pack_text("Laser-", "Laser+"))
    with pytest.raises(IllegalSetup) as caught:
        read_list("laser", read_stored(text))
    assert caught.value.facts["suggestions"][:2] == ("Laser-", "Laser+")
    monkeypatch.setattr(field, "PACK", text)
    with pytest.raises(AmbiguousMove):
        field.duel("Laser-", "Laser+").parse("attack laser")


def test_a_link_and_a_starter_deck_name_the_card_that_they_spell():
    text = pack_text("Laser", "Laser+").replace('link = "Patch"', 'link = "laser+"')
    for name in ("Laser", "Laser+"):
        text += f'\n[[deck]]\nname = "Team {name}"\ncards = "Mech, 11 {name}"'
    pack = read_pack(text)
    assert pack.cards["Linker"].link == "Laser+"
    assert read_list("team laser+", pack) == ("Mech", *["Laser+"] * 11)
    assert read_list("team laser", pack) == ("Mech", *["Laser"] * 11)


def test_a_pack_stored_by_the_first_release_keeps_its_meaning():
    text = pack_text("Railgun+")
    text += '\n[[deck]]\nname = "Ours"\ncards = "Mech, 11 Railgun\\nSideboard:\\n1 Gun"'
    old, new = read_stored(text), read_stored(as_stored(text))
    assert "Railgun" not in old.cards
    assert old.names["railgun"] == "Railgun+"
    assert old.decks["Ours"] == ("Mech", *["Railgun+"] * 11, "Gun")
    assert new.names["railgun"] == "Railgun"
    assert new.decks["Ours"] == ("Mech", *["Railgun"] * 11)
    assert as_uploaded(as_stored(text)) == text


@pytest.mark.parametrize(
    "number",
    [
        "0x" + "f" * 4000,
        "0o" + "7" * 6000,
        "0b" + "1" * 20000,
        "9" * 5000,
        "-" + "9_9" * 3000,
        "1e999",
        "nan",
        "[0x" + "f" * 4000 + "]",
        "{a = " + "9" * 5000 + "}",
    ],
    ids=lambda number: number[:6],
)
def test_a_huge_number_is_refused_by_card_and_field(number):
    fields = ["type", "health", "text", "link", "unique", "effects", "attack.dice", "passive.armor"]
    for name in fields:
        kind = "" if name == "type" else 'type = "crux"'
        whole = "attack.range = 1\nattack.damage = 1\nattack.target = 1" * (name == "attack.dice")
        with pytest.raises(BadPack) as caught:
            read_pack(f'[[card]]\nname = "Dud"\n{kind}\n{whole}\n{name} = {number}')
        assert (caught.value.reason, caught.value.card) == (PackFault.BAD_VALUE, "Dud")
        assert caught.value.field == name
    for text, name in [
        (f"card = {number}", "card"),
        (f"name = {number}\n{field.PACK}", "name"),
        (f'{field.PACK}\n[[deck]]\nname = "Ours"\ncards = {number}', "cards"),
    ]:
        with pytest.raises(BadPack) as caught:
            read_pack(text)
        assert caught.value.field == name
