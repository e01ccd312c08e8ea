"""Sections 1, 2, 4 and 5.1: deploying, the phases of a turn, moving, and cards."""

from math import pi

import pytest

from engines.arena import ENGINE
from engines.arena.events import (
    CardsSeen,
    Cover,
    Deployed,
    Destroyed,
    DeviceRemoved,
    Drew,
    FailureRolled,
    Moved,
    TurnEnded,
)
from engines.arena.maps import difficult, low_wall, ramp, structure, wall
from engines.arena.options import ArenaOptions
from engines.arena.reasons import Reason
from engines.arena.state import Condition, Phase, Status
from engines.arena.terrain import Facing, Terrain
from engines.contract import Setup
from tests.engines.arena.field import DECK, Dice, Field, duel


def test_the_highest_d20_goes_first_and_ties_roll_again():
    state, events = ENGINE.start(ArenaOptions(), [Setup()] * 4, Dice(9, 15, 9, 3, 2, 2, 1, 20))
    assert state.battle.order == (1, 2, 0, 3)
    assert events[0].rolls == ((9, 2, 1), (15,), (9, 2, 20), (3,))
    assert len({crux.card for crux in state.battle.cruxes}) == 4


def test_a_crux_deploys_bare_within_six_inches_of_an_edge():
    field = Field()
    assert field.refused("deploy 7,18", Reason.OUTSIDE_ZONE)["zone"] == 6
    field.refused("deploy 0,18", Reason.OFF_THE_MAP)
    field.refused("move 6,18", Reason.WRONG_PHASE)
    field.do("deploy 6,18").refused("deploy 5,19", Reason.OCCUPIED)
    crux = field.cruxes[0]
    assert (crux.edge, crux.held, crux.pile, any(crux.equipped)) == (Facing.W, 0, 11, False)
    assert (field.do("deploy 18,30").asked, field.battle.round) == ((Phase.ACT, 0), 2)


def test_deployment_may_be_delayed_once_and_then_takes_the_turn():
    field = Field().each("deploy 6,18", "delay")
    assert field.do("end").asked == (Phase.DEPLOY, 1)
    field.refused("delay", Reason.CANNOT_DELAY)
    assert (field.do("deploy 30,18").asked, field.battle.round) == ((Phase.ACT, 1), 2)
    assert field.battle.decision.points == 2


def test_a_deployment_card_is_secret_until_it_is_played():
    field = Field(deck=(*DECK, "Pod"))
    assert "Pod" not in repr(ENGINE.view(field.state, 1).battle.cruxes)
    assert field.do("deploy 10,18").told(Deployed)[0].card == "Pod"
    assert (field.vitals(0), field.cruxes[0].pile) == ((60, 100), 11)
    assert field.do("deploy 26,18").arm(0, "Gun").odds().armor == 1


def test_cards_drawn_on_deploying_may_be_equipped_at_once():
    field = Field(deck=(*DECK, "Crate")).do("deploy 6,18")
    assert field.asked == (Phase.LOOT, 0)
    assert field.do("equip all").asked == (Phase.DEPLOY, 1)
    assert field.cruxes[0].equipped[:2] == ("Gun", "Gun")


def test_two_action_points_and_a_turn_may_end_with_some_left():
    field = duel().give(0, "Patch").each("move 10,16", "move 10,22")
    assert field.refused("move 10,23", Reason.NO_POINTS) == {"needed": 1, "left": 0}
    assert len(field.do("end").told(TurnEnded)) == 1
    assert field.do("end").asked == (Phase.ACT, 0)


def test_distance_is_true_inches_and_a_refusal_says_by_how_much():
    facts = duel().refused("move 16,18", Reason.TOO_FAR)
    assert facts == {"cost": 10, "movement": 6, "over": 4, "around": None}
    assert duel().do("move 13,14").told(Moved)[0].cost == 5


def test_a_base_goes_round_walls_and_other_bases():
    field = duel(pieces=[wall(11, 11, 16, 16), low_wall(5, 5, 9, 6)]).set(0, at=(10, 13))
    assert field.refused("move 11,12", Reason.ON_TERRAIN)["terrain"] is Terrain.WALL
    field.refused("move 7,6", Reason.ON_TERRAIN)
    assert field.refused("move 14,10", Reason.TOO_FAR)["around"] is Terrain.WALL
    assert field.do("move 13,10").told(Moved)[0].cost == pytest.approx(4 + pi / 2, rel=0.03)
    assert duel(gap=1).refused("move 16,10", Reason.TOO_FAR)["around"] == 1


def test_a_place_that_is_walled_off_has_no_path():
    duel(pieces=[wall(0, 14, 36, 15)]).refused("move 10,16", Reason.NO_PATH)


@pytest.mark.parametrize(("kit", "cost"), [(["Gun"], 6), ([], 4), (["Gun", "Jets"], 4)])
def test_difficult_terrain_doubles_the_inches_in_it_unless_bare_or_hovering(kit, cost):
    field = duel(*kit, pieces=[difficult(0, 12, 36, 20)])
    assert field.do("move 10,14").told(Moved)[0].cost == cost


def test_a_platform_replaces_movement():
    field = duel("Jets")
    assert field.refused("move 10,19", Reason.TOO_FAR)["movement"] == 8


def test_a_structure_is_reached_by_its_ramp_or_by_climbing():
    tower = [structure(6, 11, 14, 17, 4), ramp(14, 12, 18, 16, 4, Facing.W)]
    duel(pieces=tower).refused("move 10,13", Reason.TOO_FAR)
    duel("Claws", pieces=tower).refused("move 10,11", Reason.ON_TERRAIN)
    assert duel("Claws", pieces=tower).do("move 10,13").told(Moved)[0].cost == 3
    assert duel(pieces=tower).set(0, at=(19, 14)).do("move 13,14").told(Moved)[0].cost == 6


def test_facing_is_free_and_defaults_to_the_nearest_enemy():
    field = duel().do("move 14,14")
    assert field.cruxes[0].facing is Facing.NE
    assert field.do("move 14,15 face s").do("end").cruxes[0].facing is Facing.S
    assert field.do("end face nw").cruxes[1].facing is Facing.NW
    assert field.do("end").cruxes[0].facing is Facing.NE


def test_a_gate_teleports_once_unless_its_twin_is_occupied():
    gates = {"gates": ((10, 14), (30, 30))}
    assert duel(fixtures=gates).do("move 10,13").cruxes[0].at == (30, 30)
    assert duel(fixtures=gates).set(1, at=(29, 30)).do("move 10,14").cruxes[0].at == (10, 14)


def test_a_node_draws_two_for_free_and_sleeps_through_the_next_round():
    field = duel(nodes=[(10, 15)]).give(0, deck=["Gun", "Plate", "Jets", "Mesh", "Net"])
    assert not field.do("move 10,12").told(Drew)
    assert field.do("move 10,13").told(CardsSeen) == [CardsSeen(0, ("Gun", "Plate"))]
    assert not field.each("end", "move 13,12", "move 12,15").told(Drew)
    assert not field.do("move 9,14").told(Drew)
    assert field.each("end", "end", "move 8,15").told(Drew)


def test_a_push_or_another_level_does_not_activate_a_node():
    assert not duel("Ram", nodes=[(23, 10)]).do("attack", 4).told(Drew)
    roof = duel(nodes=[(10, 14)], pieces=[structure(6, 13, 14, 18, 4)])
    assert not roof.do("move 10,12").told(Drew)


def test_an_evasive_maneuver_activates_a_node_and_the_wait_hides_the_cards():
    for deck in (["Gun", "Plate"], ["Patch", "Patch"]):
        field = duel("Gun", nodes=[(22, 10)]).give(1, deck=deck)
        assert field.do("attack", 1, 1, 1).do("react", 4).do("evade 21,10").asked == (Phase.LOOT, 1)
        assert ENGINE.forced(field.state, 1) is None
        assert field.do("keep").asked == (Phase.ACT, 0)


def test_overflow_must_be_equipped_or_discarded_at_once():
    field = duel(nodes=[(10, 15)]).give(0, *["Patch"] * 4).do("move 10,13")
    assert field.refused("end", Reason.OVER_THE_LIMIT) == {"held": 6, "limit": 4}
    field.do("equip gun").refused("pass", Reason.OVER_THE_LIMIT)
    assert field.do("discard patch").battle.decision[:3] == (Phase.ACT, 0, 1)


def test_an_empty_deck_is_refilled_from_the_discards():
    field = duel(nodes=[(10, 15)]).give(0, deck=["Gun"]).set(0, discards=("Net",))
    assert field.do("move 10,13").state.hands[0].inventory == ("Gun", "Net")
    assert duel(nodes=[(10, 15)]).give(0, deck=[]).do("move 10,13").told(Drew)[0].count == 0


def test_hardpoints_have_kinds_and_sides():
    field = duel().give(0, "Lefty", "Sidearm", "Patch", "Gun")
    field.refused("equip lefty right", Reason.WRONG_SLOT)
    field.refused("equip sidearm left primary", Reason.WRONG_SLOT)
    field.refused("equip patch", Reason.NOT_A_COMPONENT)
    field.refused("play gun", Reason.NOT_A_UTILITY)
    field.refused("equip plate", Reason.NOT_HELD)
    field.refused("attack gun", Reason.NOT_EQUIPPED)
    assert field.do("equip all").cruxes[0].equipped == ("Lefty", "Gun", "Sidearm", None, None, None)
    assert field.battle.decision.points == 2


def test_a_swap_costs_a_point_and_the_old_component_is_kept():
    field = duel("Plate").give(0, "Scope", "Jets")
    field.refused("equip scope", Reason.SLOT_TAKEN)
    field.refused("swap jets", Reason.SLOT_EMPTY)
    assert field.do("swap scope").state.hands[0].inventory == ("Jets", "Plate")
    assert field.battle.decision.points == 1
    assert "Plate" in ENGINE.imagine(ENGINE.view(field.state, 1), Dice()).hands[0].inventory


def test_a_link_makes_its_card_free_only_at_once():
    def linked():
        return duel().give(0, "Linker", "Patch", "Patch").set(0, health=30).do("equip linker")

    assert linked().do("play patch").battle.decision.points == 2
    assert linked().each("play patch", "play patch").battle.decision.points == 1
    assert linked().each("move 10,11", "play patch").battle.decision.points == 0


@pytest.mark.parametrize(("stations", "gains"), [("standard", (5, 10)), ("strong", (10, 20))])
def test_stations_act_at_the_start_of_the_turn(stations, gains):
    near = {"repair_stations": ((18, 11),), "shield_generators": ((23, 10),)}
    field = duel(fixtures=near, stations=stations).set(1, health=50, shields=0)
    assert field.do("end").vitals(1) == (gains[0], 50 + gains[1])
    assert field.set(1, health=99, shields=49).each("end", "end").vitals(1) == (50, 100)
    far = {"repair_stations": ((18, 12),), "shield_generators": ((24, 10),)}
    assert duel(fixtures=far).set(1, health=50, shields=0).do("end").vitals(1) == (0, 50)


def test_repair_comes_before_burning_and_both_before_the_failure_roll():
    station = {"repair_stations": ((18, 10),)}
    assert not duel(fixtures=station).set(1, health=11).do("end").told(FailureRolled)
    field = duel("Torch", fixtures=station).set(1, health=19, shields=0).do("attack", 4).do("pass")
    assert field.do("end", 10).vitals(1) == (0, 20)


def test_burning_lasts_its_turns_and_passes_armor():
    field = duel("Torch").arm(1, "Slab").do("attack", 4).do("pass")
    assert [field.each("end", "end").vitals(1)[0] for _ in range(3)] == [46, 42, 42]


def test_cards_recharge_at_the_start_and_repair_at_the_end():
    field = duel().arm(1, "Medic").set(1, health=50, shields=0)
    assert field.do("end").vitals(1) == (3, 50)
    assert field.do("end").vitals(1) == (3, 54)


def critical(roll):
    return duel("Gun").arm(1, "Gun", "Slab").set(1, health=20).do("end", roll)


def test_stabilized_rolls_no_more_until_it_loses_health():
    field = critical(20).do("end").do("attack", 6, 1, 1).do("pass").each("end", "end")
    field.set(1, shields=0).do("attack", 6, 1, 1).do("pass")
    assert field.do("end", 19).told(FailureRolled)


@pytest.mark.parametrize("roll", [6, 19])
def test_unstable_costs_nothing_and_rolls_again(roll):
    field = critical(roll)
    assert field.battle.decision.points == 2
    assert field.do("end").do("end", 6).told(FailureRolled)


def test_paralysis_weapon_jam_power_drain_and_internal_damage():
    critical(5).refused("move 20,10", Reason.HINDERED)
    critical(4).refused("attack", Reason.HINDERED)
    assert critical(4).do("move 20,10").do("end").cruxes[1].statuses == ()
    assert critical(3).battle.decision.points == 1
    assert critical(2).vitals(1) == (50, 15)


def test_a_meltdown_is_ordinary_damage_within_six_inches_that_ignores_cover():
    field = Field((10, 10), (18, 10), (27, 10), (18, 14), pieces=[wall(14, 5, 15, 15)])
    field.arm(0, "Plate").set(1, health=20, last_hurt_by=0).set(3, health=10, shields=0)
    assert field.do("end", 1).told(Destroyed) == [
        Destroyed(1, None, (18, 10)),
        Destroyed(3, 1, (18, 14)),
    ]
    assert (field.vitals(0), field.vitals(2), field.seat) == ((2, 100), (50, 100), 2)
    assert [crux.kills for crux in field.cruxes] == [0, 1, 0, 0]


def test_sparks_resolve_and_are_discarded():
    field = duel("Gun").give(0, "Surge", "Boost", "Strike").each("play surge", "play boost")
    assert (field.battle.decision.points, field.cruxes[0].discards) == (3, ("Surge", "Boost"))
    assert field.odds().damage == 7
    assert field.do("play strike", 4, 1, 1).vitals(1) == (45, 100)
    assert field.each("pass", "move 10,19", "end", "end").odds().damage == 5


def test_consumable_gear_never_heals_past_the_start():
    field = duel().give(0, "Patch").set(0, health=90)
    field.refused("play patch p2", Reason.NOT_AIMED)
    assert field.do("play patch").vitals(0) == (50, 100)


def test_hacks_need_reach_but_no_sight():
    duel(gap=13).give(0, "Freeze").refused("play freeze", Reason.OUT_OF_RANGE)
    field = duel(pieces=[wall(14, 5, 15, 15)]).give(0, "Freeze", "Leech")
    assert field.each("play freeze", "play leech").asked == (Phase.ACT, 0)
    assert field.vitals(1) == (0, 100)


def test_hacks_lock_and_wake_nodes():
    field = duel(nodes=[(10, 15)]).give(0, "Jam", "Rouse")
    field.refused("play jam 10,14", Reason.NO_NODE)
    assert field.do("play jam 10,15").battle.wakes == (5,)
    assert field.do("play rouse 10,15").battle.awake(0)


def test_a_purge_ends_a_grapple():
    field = duel("Net").give(1, "Purge").do("attack", 4).each("pass", "end", "play purge")
    assert field.do("move 20,10").cruxes[1].at == (20, 10)


def test_a_mine_waits_for_an_enemy():
    field = duel().give(0, "Mine").each("play mine 12,14", "move 11,13", "move 16,14")
    assert field.battle.devices
    assert field.do("move 15,14").told(DeviceRemoved)[0].fate == "triggered"
    assert (field.vitals(0), field.vitals(1)) == ((50, 100), (25, 100))


def test_a_turret_fires_in_its_owners_end_phase_until_it_expires():
    field = duel().give(0, "Turret").do("play turret 12,12").do("end", 4, 1, 1)
    assert (field.vitals(1), field.asked) == ((45, 100), (Phase.ACT, 1))
    assert field.do("end").do("end", 4, 1, 1).told(DeviceRemoved)[0].fate == "expired"


def test_a_turret_can_be_shot():
    field = (
        duel().arm(1, "Gun", "Pair").give(0, "Turret").do("play turret 12,12").do("end", 1, 1, 1)
    )
    assert field.do("attack gun d1", 4, 1, 1).battle.devices[0].health == 5
    assert field.do("attack pair d1", 4, 1).told(DeviceRemoved)[0].fate == "destroyed"


def test_standing_on_a_turret_stops_neither_from_shooting():
    field = duel().arm(1, "Gun").give(0, "Turret").do("play turret 18,10").do("end", 4, 1, 1)
    assert field.vitals(1) == (45, 100)
    assert field.do("attack d1", 4, 1, 1).battle.devices[0].health == 5


def test_smoke_is_partial_cover():
    field = duel().arm(1, "Gun").give(0, "Smoke").each("play smoke 10,12", "end")
    assert field.odds().cover is Cover.PARTIAL


def test_free_cards_cannot_make_a_turn_endless():
    field = duel().give(0, "Fetch", deck=["Fetch"]).each(*["play fetch"] * 12)
    field.refused("play fetch", Reason.TOO_MANY_PLAYS)


def test_the_view_keeps_the_last_turns_moves_and_shots():
    field = duel("Gun").do("move 10,12").do("attack", 1, 1, 1).each("pass", "end")
    marks = ENGINE.view(field.state, None).battle.marks
    assert [(mark.kind, mark.points) for mark in marks] == [
        ("move", ((10, 10), (10, 12))),
        ("shot", ((10, 12), (18, 10))),
    ]
    assert not field.each("end", "end").battle.marks


def test_a_crux_has_at_most_twelve_devices_in_the_arena():
    field = duel().give(0, *["Mine"] * 13)
    for _ in range(6):
        field.each("play mine 5,5", "play mine 5,5", "end", "end")
    assert field.refused("play mine 5,5", Reason.TOO_MANY_DEVICES) == {"limit": 12}


def test_a_crux_stunned_as_it_draws_may_only_discard():
    field = duel(nodes=[(10, 15)]).give(0, "Linker", "Patch", "Patch", "Patch")
    field.set(1, at=(30, 30)).do("move 10,13").set(0, statuses=(Status(Condition.STUNNED, 1),))
    field.refused("equip linker", Reason.HINDERED)
    assert field.each("discard patch", "discard patch").asked == (Phase.ACT, 1)
