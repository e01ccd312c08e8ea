"""What the arena says and draws, in positions whose answers come from the rules."""

import pytest

from cogs.arena import card_text, refusals
from cogs.arena.presenter import ArenaPresenter
from cogs.language.text import Names
from cogs.language.translation import in_language
from engines.arena import ENGINE
from engines.arena.maps import crater, difficult, structure, wall
from engines.arena.pack import house_pack, pack_of
from engines.arena.reasons import DeckFault, PackFault, Reason
from engines.arena.terrain import Facing
from engines.errors import IllegalMove
from tests.engines.arena.field import Field, duel


def shown(field):
    return ArenaPresenter(
        field.battle.options, Names(["Ann", "Bob", "Cy", "Dee"][: len(field.cruxes)])
    )


def view(field):
    return ENGINE.view(field.state, field.seat)


def prompt(field, *chosen):
    return shown(field).prompt(view(field), chosen, ENGINE.offer(field.state, field.seat, chosen))


def told(field):
    return [line for event in field.events if (line := shown(field).tell(event))]


def test_the_menu_shows_each_modifier_the_cover_and_the_expected_damage():
    pieces = [structure(6, 6, 12, 14, 4)]
    field = duel("Gun", "Scope", gap=18, pieces=pieces).arm(1, "Cloak")
    (choice,) = prompt(field, "attack").choices
    assert choice.label == "Gun → Bob"
    # Each of three dice is worth (5 + 5 + 8) / 6.
    assert choice.detail == (
        "About 9 damage · 3 dice need 4+ (base 4, +1 range, +1 evasion, −1 height, −1 targeting)"
        " · no cover"
    )
    assert choice.emoji == "🟦"
    assert shown(field).confirmation(view(field), ("attack", choice.part)) is None


@pytest.mark.parametrize(
    ("own", "theirs", "words"),
    [
        ("Plate", "Fog", "need 6 (base 4, +4 evasion; a 6 always hits)"),
        ("Oracle", "Plate", "need 2+ (base 4, −3 targeting; a 1 always misses)"),
    ],
)
def test_a_number_off_the_die_is_shown_as_the_roll_that_hits(own, theirs, words):
    assert words in prompt(duel("Gun", own).arm(1, theirs), "attack").choices[0].detail


def test_a_template_is_confirmed_with_all_who_are_under_it_and_friends_first():
    field = Field((10, 10), (20, 10), (22, 11), (30, 30), teams=True).arm(0, "Bomb")
    _, friend, foe = shown(field).confirmation(view(field), ("attack", "bomb@p2")).splitlines()
    assert friend.startswith("⚠️ **Cy** (friendly fire)")
    assert "2 a hit" in friend
    assert foe.startswith("🎯 **Bob**")
    assert "5 a hit" in foe


def test_the_dice_and_each_step_of_the_damage_are_told():
    field = duel("Gun", pieces=[crater(18, 10, 2)]).arm(1, "Plate").set(1, shields=3)
    assert told(field.do("attack", 6, 4, 2)) == [
        "🎯 Ann attacks Bob with **Gun**: 🎲 **6 4 2**",
        "↳ Against Bob, needing 4+, in the cover of a crater: **2 hits**, 1 critical, for 8 + 5.",
        "💥 Bob: 13 rolled → 7 after cover → 5 after Armor 2 → Shields −3 (0 left), "
        "**Health −2** (98 left).",
    ]


def test_a_rear_strike_is_previewed_and_told_without_dice():
    field = duel("Sword", gap=1).set(1, facing=Facing.E)
    assert "About 24 damage · Rear Strike" in prompt(field, "attack").choices[0].detail
    assert "**3 hits**, 3 critical from behind, for 8 + 8 + 8." in told(field.do("attack"))[1]


@pytest.mark.parametrize(
    ("pieces", "move", "words"),
    [
        ([], "move 10,19", "**3″ too far**: the way costs 9″, and your Movement is 6″"),
        ([difficult(5, 5, 15, 20)], "move 10,14", "**2″ too far**: the way through difficult"),
        ([wall(5, 12, 15, 13)], "move 10,15", "the way round a wall"),
        ([wall(5, 12, 15, 13)], "move 10,12", "10,12 is blocked by a wall"),
        ([wall(14, 5, 15, 15)], "attack gun", "**blocked by a wall at 14,5 to 15,15**"),
        ([], "attack shotgun", "**2″ too far** for **Shotgun**: it is 8″ away"),
        ([], "move 19,10", "would overlap Bob's"),
        ([], "move 40,10", "from 1 to 35"),
        ([], "attack gun p6", "There is no P6"),
    ],
)
def test_a_refusal_says_by_how_much_or_what_is_in_the_way(pieces, move, words):
    field = duel("Gun", "Shotgun", gap=8, pieces=pieces)
    with pytest.raises(IllegalMove) as refused:
        field.do(move)
    assert words in shown(field).refusal(refused.value)


def test_every_reason_has_words():
    assert {*refusals.MOVES, *refusals.DECKS, *refusals.PACKS} == {*Reason, *DeckFault, *PackFault}


def test_ending_a_turn_is_questioned_only_with_a_shot_to_spare():
    field = duel("Gun")
    assert "2 AP left and could attack" in shown(field).confirmation(view(field), ("end",))
    assert shown(field).confirmation(view(duel()), ("end",)) is None


def test_destinations_are_offered_by_purpose():
    field = duel("Gun", gap=1, pieces=[wall(8, 13, 12, 14)], nodes=[(10, 4)]).set(
        1, facing=Facing.N
    )
    choices = prompt(field, "move").choices
    labels = "\n".join(choice.label for choice in choices)
    for purpose in ("Node at 10,4: draw 2 cards", "Behind Bob", "cover from Bob"):
        assert purpose in labels
    assert [choice.label[0] for choice in choices] == list("ABCDEFGH"[: len(choices)])


def test_the_text_board_and_the_hand_are_enough_to_play_by():
    pieces, gates = [structure(6, 6, 12, 14, 4), wall(20, 20, 22, 25)], ((2, 2), (34, 34))
    field = duel("Gun", pieces=pieces, nodes=[(5, 30), (30, 5)], fixtures={"gates": gates})
    field.battle.wakes = (0, 4)
    field.give(0, "Turret").do("play turret 9,9")
    sections = [*shown(field).board_text(view(field)), *shown(field).hand(view(field))]
    text = "\n".join(section.text for section in sections)
    for fact in (
        "P1 **Ann**, Mech, at 10,10, 4 up, facing east. Health 100, Shields 50. Has Gun",
        "D1: P1's turret at 9,9, Health 10, 2 turns left",
        "Nodes awake: 5,30\nNodes asleep until round 4: 30,5",
        "Jump Gates: 2,2 with 34,34",
        "Walls: 20,20 to 22,25",
        "Structures, 4 high: 6,6 to 12,14",
        "P2 Bob: 6″ east, clear shot",
        "Croupier's own set",
    ):
        assert fact in text


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("Ram", "1 die at 4+, 5 damage a hit, range 12″, a hit pushes 4″."),
        ("Linker", "3 dice at 4+, 5 damage a hit, range 12″. Link: Patch."),
        ("Shotgun", "3 dice at 4+, 5 damage a hit, range 6″ at most."),
        ("Sword", "3 dice at 4+, 5 damage a hit, melee (2″)."),
        ("Boost", "+2 damage a hit, +3 Movement for 1 turn."),
        ("Freeze", "On an enemy within 12″: stuns for 1 turn."),
        (
            "Mine",
            "Places a mine within 12″, which deals 25 damage when an enemy within 3″ sets it off.",
        ),
    ],
)
def test_a_card_is_worded_from_its_fields(card, words):
    assert card_text.does(pack_of(Field().battle).cards[card]) == words


def test_the_reference_has_every_card_and_starter_deck_and_says_whose_they_are():
    assert {*house_pack().cards, *house_pack().decks} <= {t.name for t in ArenaPresenter.topics}
    assert "Croupier's own set" in ArenaPresenter.credit


def test_a_hand_too_wordy_for_its_room_still_names_every_card():
    field = duel("Torch", "Bomb", "Flamer", "Harpoon").give(0, *["Turret", "Mine"] * 10)
    text = "\n".join(section.text for section in shown(field).hand(view(field)))
    assert text.count("**Turret**") == text.count("**Mine**") == 10
    assert "Places" not in text
    assert "P2 Bob: 6″ east" in text


@pytest.mark.parametrize(("roll", "words"), [(5, "paralysed"), (4, "jammed")])
def test_a_failure_explains_the_button_that_it_takes_away(roll, words):
    assert words in prompt(duel().arm(1, "Gun").set(1, health=20).do("end", roll)).question


def test_a_reaction_says_why_it_offers_no_shot_or_no_move():
    unarmed = duel("Gun").do("attack", 1, 1, 1).do("react", 4)
    assert "No weapon of yours can fire at Ann" in prompt(unarmed).question
    netted = duel("Net").arm(1, "Gun").do("attack", 4)
    assert "Bob is **grappled**, and cannot move until they break free." in told(netted)
    assert "grappled, so you cannot move" in prompt(netted.do("react", 4)).question


def test_a_device_in_the_menu_is_named_by_its_kind():
    field = duel().arm(1, "Gun").give(0, "Turret").do("play turret 12,12").do("end", 1, 1, 1)
    assert "Gun → turret D1" in [choice.label for choice in prompt(field, "attack").choices]


def test_a_bonus_to_movement_is_shown_once():
    field = duel().give(0, "Boost").do("play boost")
    assert "Movement 9″ · +2 damage a hit · **Boost**" in shown(field).hand(view(field))[0].text


def test_the_hill_is_named_in_the_readers_language_when_it_restores_shields():
    field = Field((18, 18), (30, 30), mode="hill").unlock().set(0, shields=0).do("end")
    with in_language("fr"):
        assert "Ann gagne 15 Boucliers avec la colline." in told(field)
