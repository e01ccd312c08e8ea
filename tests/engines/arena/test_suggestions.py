"""Suggestions tell the truth, and overlook nothing."""

from random import Random

import pytest

from benchmarks import arena_brute_force as brute
from engines.arena import ENGINE
from engines.arena.destinations import Purpose
from engines.arena.ground import ground_of
from engines.arena.options import ArenaOptions
from engines.arena.pack import squeeze
from engines.arena.state import Decision, Phase
from engines.arena.suggestions import suggestions
from engines.arena.terrain import FACINGS
from engines.chance import QuickChance
from engines.contract import Setup
from tests.engines.arena.field import PACK, Field, duel


def first_release(name="foundry", players=2):
    """Its maps and cards never change."""
    deck = ("Vanguard", *["Autocannon"] * 3, *["Repair Pack"] * 8)
    engine, options = ENGINE.under_rules(1), ArenaOptions(map=name, points=99)
    return engine.start(options, [Setup(deck=deck)] * players, QuickChance(0))[0]


def stand(state, *points):
    for crux, point in zip(state.battle.cruxes, points, strict=True):
        crux.at = point
    state.battle.active, state.battle.decisions = 0, (Decision(Phase.ACT, 0, 2),)


def uses(state, seat=0):
    found = suggestions(state.battle, seat, state.hands[seat])
    return [use for place in found for use in (place, *place.also)]


def test_a_node_that_only_an_exact_path_reaches_is_offered_as_reached():
    state = first_release()
    stand(state, (14, 22), (15, 24))
    (node,) = [use for use in uses(state) if use.goal == (7, 22)]
    assert (node.point, node.arrives) == ((8, 21), True)


@pytest.mark.parametrize(("name", "players"), [("foundry", 2), ("citadel", 4), ("craters", 2)])
def test_a_deployment_one_move_from_a_node_is_so(name, players):
    state = first_release(name, players)
    seat = state.battle.decision.seat
    landings = [use for use in uses(state, seat) if use.purpose is Purpose.NODE]
    assert len({use.point for use in landings if use.arrives}) >= 4, "every edge has one"
    for use in landings:
        state.battle.cruxes[seat].at = use.point
        state.battle.decisions = (Decision(Phase.ACT, seat, 2),)
        ends = (point for point, _ in brute.ends(state.battle, seat, state.hands[seat]))
        assert any(brute.touches(state.battle, end, use.goal) for end in ends) == use.arrives


@pytest.mark.parametrize("name", ["foundry", "citadel", "craters"])
def test_every_purpose_that_a_legal_point_serves_is_offered_and_none_falsely(name):
    state, rng = first_release(name), Random(name)
    battle, ground = state.battle, ground_of(state.battle.map)
    battle.cruxes[0].equipped = ("Autocannon", *battle.cruxes[0].equipped[1:])
    for _ in range(8):
        at = rng.choice(ground.points(ground.standable))
        near = ground.standable & ground.disc(at, 14) & ~ground.crowded([at])
        stand(state, at, rng.choice(ground.points(near)))
        battle.cruxes[1].facing = rng.choice(FACINGS)
        assert not list(brute.faults(battle, 0, state.hands[0])), battle.standing()


def test_no_suggested_way_passes_a_mine():
    field = Field((10, 10), (22, 10), nodes=[(18, 10)]).arm(0, "Jets").do("end").give(1, "Mine")
    field.do("play mine 14,10").do("end")
    for use in uses(field.state):
        trial = field.state.copy()
        ENGINE.apply(trial, 0, field.parse(f"move {use.point[0]},{use.point[1]}"), QuickChance(0))
        assert trial.battle.devices


def test_a_crux_with_nowhere_worth_going_can_still_move():
    field = duel().set(1, at=None)
    assert "move" in ENGINE.offer(field.state, 0, ()).parts
    assert [use.purpose for use in uses(field.state)] == [Purpose.NEARBY]


def test_a_template_that_reaches_an_enemy_only_with_its_rim_is_offered():
    field = duel(gap=8)
    attack = "range = 6, dice = 3, damage = 5, target = 4, template = 'circle', close_range = true"
    grenade = f'{{ name = "Grenade", type = "primary", attack = {{ {attack} }} }},'
    field.battle.pack = squeeze(PACK.replace("[", "[" + grenade, 1))
    field.arm(0, "Grenade")
    # It may be aimed only within 6 inches, and the enemy is 8 away.
    assert "attack" in ENGINE.offer(field.state, 0, ()).parts
    (part,) = ENGINE.offer(field.state, 0, ("attack",)).parts
    move = ENGINE.assemble(field.state, 0, ("attack", part))
    assert field.odds(ENGINE.notation(move)).unit == 1


def test_whoever_deploys_late_is_not_sent_to_a_node_that_now_sleeps():
    field = Field(nodes=[(7, 12), (28, 28)]).each("deploy 7,6", "delay", "move 7,10", "end")
    assert {use.goal for use in uses(field.state, 1) if use.purpose is Purpose.NODE} == {(28, 28)}
