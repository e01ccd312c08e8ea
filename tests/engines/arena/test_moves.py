"""Moves as they are typed and as they are offered, and whole random games."""

from itertools import product

import pytest

from engines.arena import ENGINE
from engines.arena.cards import Slot
from engines.arena.destinations import Purpose
from engines.arena.events import Cover
from engines.arena.maps import ramp, structure, wall
from engines.arena.moves import Move, Verb
from engines.arena.options import LAST_ROUND, ArenaOptions
from engines.arena.pack import pack_of, squeeze
from engines.arena.sight import sight_between
from engines.arena.suggestions import suggestions
from engines.arena.tactics import TACTICS
from engines.arena.terrain import Facing, in_rear_arc, touching
from engines.chance import QuickChance
from engines.contract import Setup
from engines.errors import AmbiguousMove, UnreadableMove
from tests.engines.arena.field import PACK, Field, duel
from tests.kits.arena import conserved


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Move to (12, 14)", "move 12,14"),
        ("go 12 14 facing North-East", "move 12,14 face ne"),
        ("move x=12 y=14", "move 12,14"),
        ("12,14", "move 12,14"),
        ("fire shotg at P2", "attack Shotgun p2"),
        ("attack p2 with my gun", "attack Gun p2"),
        ("shoot gun at player 2", "attack Gun p2"),
        ("shoot Mech with gun", "attack Gun p2"),
        ("equip sidearm right", "equip Sidearm right-auxiliary"),
        ("use PATCH", "play Patch"),
        ("end turn", "end"),
        ("done", "end"),
        ("pass", "pass"),
        ("end facing south", "end face s"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, meant):
    field = duel("Gun", "Shotgun").give(0, "Sidearm", "Patch")
    assert ENGINE.notation(field.parse(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["move -3,4", "move 3.5,4", "move 3.5", "move 3", "move 1,2,3", "end p2", "3"]
)
def test_a_doubtful_move_is_not_guessed_at(typed):
    with pytest.raises(UnreadableMove):
        duel().parse(typed)


def test_a_choice_of_weapon_or_target_is_left_to_the_player():
    field = Field((10, 10), (18, 10), (18, 18)).arm(0, "Gun", "Pair")
    for typed, meanings in [
        ("attack p3", ("attack Gun p3", "attack Pair p3")),
        ("attack pair", ("attack Pair p2", "attack Pair p3")),
        ("attack mech with pair", ("attack Pair p2", "attack Pair p3")),
    ]:
        with pytest.raises(AmbiguousMove) as caught:
            field.parse(typed)
        assert caught.value.meanings == meanings


def test_an_ordinary_turn_is_four_picks_and_weapon_and_target_are_one():
    field, picks = duel("Gun", "Pair").set(1, reacted=2), []
    for verb, dice in (("move", ()), ("attack", (1, 1, 1))):
        assert verb in ENGINE.offer(field.state, 0, ()).parts
        parts = (verb,)
        while offer := ENGINE.offer(field.state, 0, parts):
            parts += offer.parts[:1]
        field.do(ENGINE.notation(ENGINE.assemble(field.state, 0, parts)), *dice)
        picks += parts
    assert (len(picks), picks[3], field.seat) == (4, "gun@p2", 1)


def test_destinations_serve_their_purposes():
    pieces = [wall(9, 12, 14, 13), structure(2, 2, 7, 8, 4), ramp(7, 3, 10, 7, 4, Facing.W)]
    field = duel("Gun", "Jets", gap=1, pieces=pieces, nodes=[(3, 12), (30, 30)])
    places = suggestions(field.battle, 0, field.state.hands[0])
    found = {(use.purpose, use.subject): use for place in places for use in (place, *place.also)}
    assert touching(found[Purpose.NODE, 0].point, (3, 12))
    assert not found[Purpose.NODE, 1].arrives
    assert in_rear_arc((13, 10), Facing.W, found[Purpose.BEHIND, 1].point)
    assert sight_between(field.battle, (13, 10), found[Purpose.COVER, 1].point).cover is Cover.FULL
    assert (Purpose.HIGH_GROUND, None) in found
    offered = ENGINE.offer(field.state, 0, ("move",)).parts
    assert offered == tuple(f"{x},{y}" for (x, y), *_ in places)


def play_out(state, chance, players=(ENGINE.random_move,) * 6):
    while waiting := ENGINE.waiting(state):
        ENGINE.apply(state, waiting[0], players[waiting[0]](state, waiting[0], chance), chance)
        conserved(state)
    assert state.battle.ending
    assert state.battle.round <= LAST_ROUND


@pytest.mark.parametrize(
    ("mode", "players"), list(product(["survival", "hill", "flag"], [2, 3, 4]))
)
def test_a_random_game_ends_in_every_mode(mode, players):
    chance = QuickChance(f"{mode}{players}")
    options = ArenaOptions(mode=mode, teams=players == 4, map="random")
    play_out(ENGINE.start(options, [Setup()] * players, chance)[0], chance)


@pytest.mark.parametrize("seed", range(3))
def test_random_and_scripted_players_finish_a_game_with_any_cards(seed):
    chance, cards = QuickChance(seed), pack_of(Field().battle).cards.values()
    pool = [c.name for c in cards if c.type not in ("crux", "deployment") and not c.unique]
    decks = [("Mech", "Crate", *(chance.pick(pool) for _ in range(20))) for _ in range(3)]
    options = ArenaOptions(points=99, map="citadel")
    state, _ = ENGINE.start(options, [Setup(deck=deck) for deck in decks], chance, PACK)
    play_out(state, chance, (ENGINE.random_move, TACTICS.beginner, TACTICS.policy))


def test_a_moves_notation_is_read_back_whatever_its_card_is_called():
    guns = ["Laser", "Laser Left", "Laser P2", "Mk -1"]
    shot = "attack = { range = 12, dice = 1, damage = 5, target = 4, template = 'circle' }"
    extra = "".join(f'{{ name = "{name}", type = "primary", {shot} }},' for name in guns)
    field = duel()
    field.battle.pack = squeeze(PACK.replace("[", "[" + extra, 1))
    field.give(0, *guns)
    for gun in guns:
        for move in (
            Move(Verb.EQUIP, gun, slot=Slot.LEFT_PRIMARY),
            Move(Verb.DISCARD, gun),
            Move(Verb.ATTACK, gun, unit=1),
            Move(Verb.ATTACK, gun, point=(18, 11), facing=Facing.NE),
        ):
            assert field.parse(ENGINE.notation(move)) == move
