"""Sections 3, 5.2 to 5.4 and 6: attacks, reactions and keywords."""

from itertools import product

import pytest

from engines.arena import ENGINE
from engines.arena.aiming import long_range
from engines.arena.events import Attacked, Cause, Cover, Damaged, Shelter, Shoved, Struck, TurnLost
from engines.arena.maps import crater, low_wall, ramp, structure, wall
from engines.arena.reasons import Reason
from engines.arena.state import Condition, Phase
from engines.arena.terrain import Facing, in_rear_arc
from tests.engines.arena.field import Field, duel


@pytest.mark.parametrize(("distance", "needed"), [(12, 4), (17.9, 4), (18, 5), (24, 6)])
def test_example_long_range(distance, needed):
    assert 4 + long_range(distance, 12) == needed


@pytest.mark.parametrize(("gap", "needed"), [(17, 4), (18, 5), (23, 5)])
def test_range_is_measured_between_base_edges(gap, needed):
    odds = duel("Gun", gap=gap).odds()
    assert (odds.distance, odds.needed) == (gap, needed)


def test_example_a_six_hits_any_target_number():
    field = duel("Pair").arm(1, "Fog")
    assert field.odds().needed == 8
    (struck,) = field.do("attack", 5, 6).told(Struck)
    assert (struck.hits, struck.criticals, struck.damages) == (1, 1, (0, 8))


def test_example_a_one_always_misses():
    field = duel("Pair", "Oracle")
    assert field.odds().needed == 1
    assert field.do("attack", 1, 2).told(Struck)[0].damages == (0, 5)


def test_example_damage_with_a_critical():
    field = duel("Gun").do("attack", 6, 4, 2)
    assert field.told(Attacked)[0].dice == (6, 4, 2)
    assert field.told(Struck)[0].damages == (8, 5, 0)
    assert field.vitals(1) == (37, 100)


def test_example_cover_then_armor_then_shields():
    field = duel("Gun", pieces=[crater(18, 10, 2)]).arm(1, "Plate").set(1, shields=3)
    (hit,) = field.do("attack", 6, 4, 2).told(Damaged)
    assert (hit.rolled, hit.after_cover, hit.armor, hit.after_armor) == (13, 7, 2, 5)
    assert (hit.shields_lost, hit.health_lost) == (3, 2)
    assert field.vitals(1) == (0, 98)


def test_example_a_fall_of_eight_inches():
    field = duel("Ram", pieces=[structure(5, 5, 20, 15, 8)]).arm(1, "Slab").set(1, shields=15)
    _, fall = field.do("attack", 4).told(Damaged)
    assert (fall.cause, fall.rolled, fall.armor) == (Cause.FALL, 20, 0)
    assert (field.cruxes[1].at, field.vitals(1)) == ((22, 10), (0, 95))


def test_damage_after_armor_is_never_negative():
    field = duel("Gun", pieces=[crater(18, 10, 2)]).arm(1, "Slab")
    assert field.do("attack", 4, 1, 1).vitals(1) == (50, 100)


def test_every_modifier_is_shown():
    field = duel("Gun", "Scope", gap=18, pieces=[structure(6, 6, 11, 14, 4)]).arm(1, "Cloak")
    odds = field.odds()
    assert (odds.base, odds.long_range, odds.evasion, odds.elevation, odds.targeting) == (
        4, 1, 1, -1, -1,
    )  # fmt: skip
    assert odds.needed == 4


def test_elevation_needs_four_whole_inches():
    slope = [structure(2, 6, 9, 14, 4), ramp(9, 8, 13, 12, 4, Facing.W)]
    assert duel("Gun", pieces=slope).odds().elevation == 0


@pytest.mark.parametrize("facing", [Facing.W, Facing.E])
def test_expected_damage_is_the_mean_of_every_roll(facing):
    field = duel("Pair", pieces=[crater(18, 10, 2)]).arm(1, "Plate").set(1, facing=facing)
    hit = 8 if facing is Facing.E else 5
    totals = [sum(pair) for pair in product([0, 0, 0, hit, hit, 8], repeat=2)]
    mean = sum(max(0, -(-total // 2) - 2) for total in totals) / 36
    assert field.preview("attack").expected == pytest.approx([mean])


def test_full_cover_stops_direct_fire_and_says_what_is_in_the_way():
    screen = wall(14, 5, 15, 15)
    field = duel("Gun", "Lob", pieces=[screen])
    assert field.refused("attack gun", Reason.NO_SIGHT) == {"piece": screen}
    assert field.odds("attack lob").cover is Cover.PARTIAL


@pytest.mark.parametrize(
    ("piece", "shelter"),
    [
        (wall(15, 10, 16, 15), Shelter.TERRAIN),
        (low_wall(15, 5, 16, 15), Shelter.LOW_WALL),
        (crater(18, 10, 2), Shelter.CRATER),
        (crater(10, 10, 2), None),
        (wall(15, 11, 16, 15), None),
    ],
)
def test_partial_cover_leaves_the_target_number_alone(piece, shelter):
    odds = duel("Gun", pieces=[piece]).odds()
    assert (odds.shelter, odds.needed) == (shelter, 4)
    assert odds.cover is (Cover.PARTIAL if shelter else Cover.NONE)


def test_a_crux_in_between_gives_cover_unless_the_shot_passes_over_it():
    assert Field((10, 10), (30, 10), (14, 10)).arm(0, "Gun").odds("attack p2").shelter == "crux"
    tower = Field((10, 10), (30, 10), (14, 10), pieces=[structure(6, 6, 11, 14, 8)])
    assert tower.arm(0, "Gun").odds("attack p2").cover is Cover.NONE


def test_a_tower_sees_over_what_hides_a_target_from_the_ground():
    block = structure(14, 5, 16, 15, 4)
    duel("Gun", gap=14, pieces=[block]).refused("attack", Reason.NO_SIGHT)
    assert duel("Gun", gap=14, pieces=[block, structure(6, 6, 11, 14, 8)]).odds().cover == "none"


def test_a_weapon_fires_once_a_turn_unless_it_repeats_or_has_a_twin():
    duel("Gun").do("attack", 1, 1, 1).do("pass").refused("attack", Reason.ALREADY_FIRED)
    for weapons in (["Chain"], ["Gun", "Gun"]):
        field = duel(*weapons).do("attack", 4, 1, 1).do("pass").do("attack", 4, 1, 1)
        assert field.vitals(1) == (40, 100)


@pytest.mark.parametrize(
    ("weapon", "module", "lost"),
    [("Zapper", "Mesh", 3), ("Gun", "Mesh", 5), ("Zapper", "Rubber", 0), ("Gun", "Rubber", 5)],
)
def test_damage_types_meet_their_own_armor_and_immunity(weapon, module, lost):
    assert duel(weapon).arm(1, module).do("attack", 4, 1, 1).vitals(1) == (50 - lost, 100)


@pytest.mark.parametrize(("weapon", "limit"), [("Sword", 2), ("Shotgun", 6)])
def test_melee_and_close_range_have_a_limit(weapon, limit):
    assert duel(weapon, gap=limit).odds().needed == 4
    assert duel(weapon, gap=limit + 1).refused("attack", Reason.OUT_OF_RANGE)["over"] == 1


def test_melee_needs_the_same_level():
    duel("Sword", gap=0, pieces=[structure(5, 5, 11, 15, 4)]).refused("attack", Reason.OTHER_LEVEL)


def test_the_rear_arc_is_a_quarter_circle():
    behind = [p for p in product((-3, 0, 3), repeat=2) if in_rear_arc((0, 0), Facing.N, p)]
    assert behind == [(-3, 3), (0, 3), (3, 3)]
    assert not in_rear_arc((0, 0), Facing.N, (4, 3))
    assert in_rear_arc((0, 0), Facing.NE, (-3, 0))


def test_every_hit_from_the_rear_is_critical():
    field = duel("Gun").set(1, facing=Facing.E).do("attack", 6, 4, 3)
    assert field.told(Struck)[0].damages == (8, 8, 0)


def test_a_rear_strike_needs_no_roll_once_in_an_engagement():
    field = duel("Sword", gap=1).set(1, facing=Facing.E).do("attack")
    assert field.vitals(1) == (26, 100)
    field.each("pass", "end", "end face e").do("attack", 4, 1, 1)
    assert field.vitals(1) == (18, 100)
    field.each("pass", "end", "end face e")
    assert not field.odds().automatic
    assert field.each("end", "end face e").odds().automatic


def test_the_circle_rolls_once_against_each_base_centre_under_it():
    field = Field((5, 10), (20, 10), (20, 13), (23, 12), teams=True).arm(0, "Bomb").arm(1, "Cloak")
    field.do("attack p2", 5, 4, 1)
    assert [(s.odds.unit, s.damages) for s in field.told(Struck)] == [
        (1, (5, 0, 0)),
        (2, (2, 2, 0)),
    ]
    assert field.asked == (Phase.REACT, 1)
    assert field.do("pass").asked == (Phase.REACT, 2)
    field.do("react", 4).arm(2, "Gun").refused("attack gun p1", Reason.FRIENDLY_TARGET)


def test_the_inner_ring_alone_and_a_circle_on_oneself():
    field = duel("Dart", "Bomb", gap=1)
    assert [odds.unit for odds in field.preview("attack dart 14,11").odds] == [1]
    field.refused("attack dart 15,10", Reason.NOBODY_UNDER)
    assert field.do("attack bomb", 4, 1, 1).vitals(0) == (48, 100)
    assert field.do("pass").asked == (Phase.ACT, 0)


@pytest.mark.parametrize(
    ("point", "under"), [((19, 10), True), ((20, 10), False), ((18, 6), False), ((17, 7), True)]
)
def test_the_cone_is_eight_inches_long_and_sixty_degrees_wide(point, under):
    field = Field((10, 10), (14, 11), point).arm(0, "Spray")
    assert (2 in [odds.unit for odds in field.preview("attack 30,10").odds]) == under


def test_a_close_range_cone_stops_at_six_inches_however_it_is_aimed():
    assert duel("Puff", gap=6).odds("attack 30,10").unit == 1
    duel("Puff", gap=7).refused("attack 30,10", Reason.NOBODY_UNDER)


@pytest.mark.parametrize(
    ("pieces", "end", "lost"),
    [
        ([], (22, 10), 0),
        ([wall(21, 5, 22, 15)], (20, 10), 10),
        ([structure(21, 5, 28, 15, 4)], (20, 10), 10),
        ([wall(23, 5, 24, 15)], (22, 10), 0),
        ([structure(5, 5, 20, 15, 4)], (22, 10), 10),
        ([structure(5, 5, 22, 15, 4)], (21, 10), 0),
        ([structure(5, 5, 19, 15, 4), ramp(19, 8, 22, 12, 4, Facing.W)], (22, 10), 0),
    ],
)
def test_pushes_falls_and_collisions(pieces, end, lost):
    field = duel("Ram", pieces=pieces).arm(1, "Slab").do("attack", 4)
    assert (field.cruxes[1].at, field.vitals(1)) == (end, (50 - lost, 100))


def test_the_edge_and_other_cruxes_stop_a_push_without_damage():
    assert duel("Ram", gap=21).do("attack", 6).cruxes[1].at == (35, 10)
    field = Field((10, 10), (14, 10), (18, 10)).arm(0, "Ram").do("attack p2", 4)
    assert (field.cruxes[1].at, field.vitals(1)) == ((16, 10), (45, 100))


def test_a_pull_stops_at_the_attacker_and_a_miss_moves_nothing():
    assert duel("Hook", gap=4).do("attack", 4).cruxes[1].at == (12, 10)
    assert not duel("Hook").do("attack", 3).told(Shoved)


def test_grappled_cannot_move_until_it_breaks_free():
    field = duel("Net").do("attack", 4).do("react", 4)
    field.refused("evade 20,10", Reason.HINDERED)
    field.do("break", 3).do("end").refused("move 20,10", Reason.HINDERED)
    assert field.do("break", 4).do("move 20,10").seat == 0
    field.refused("break", Reason.NOT_GRAPPLED)


def test_stunned_neither_reacts_nor_acts_for_its_own_turn():
    field = duel("Taser").do("attack", 4)
    assert field.asked == (Phase.ACT, 0)
    assert field.do("end").told(TurnLost) == [TurnLost(1)]
    assert (field.asked, field.battle.round) == ((Phase.ACT, 0), 3)
    assert not field.cruxes[1].has(Condition.STUNNED)


def test_a_stun_from_return_fire_ends_the_attackers_turn():
    field = duel("Gun").arm(1, "Taser").do("attack", 1, 1, 1).do("react", 4).do("attack", 4)
    assert field.asked == (Phase.ACT, 1)


@pytest.mark.parametrize(("roll", "points"), [(1, 0), (3, 0), (4, 1), (5, 1), (6, 2)])
def test_the_reaction_roll(roll, points):
    field = duel("Gun").do("attack", 1, 1, 1).do("react", roll)
    assert field.battle.decision[:3] == ((Phase.SPEND, 1, points) if points else (Phase.ACT, 0, 1))


def test_one_reaction_roll_a_round_which_may_be_saved():
    field = duel("Chain").do("attack", 1, 1, 1).do("pass").do("attack", 1, 1, 1).do("react", 1)
    assert field.do("end").do("attack", 1, 1, 1).asked == (Phase.REACT, 1)
    assert field.do("react", 1).do("attack", 1, 1, 1).asked == (Phase.ACT, 1)


def test_return_fire_provokes_the_attacker_and_uses_no_weapon_twice():
    field = duel("Chain").arm(1, "Chain").do("attack", 1, 1, 1).do("react", 6).do("fire", 4, 4, 1)
    assert (field.vitals(0), field.asked) == ((40, 100), (Phase.REACT, 0))
    field.do("react", 4).do("fire", 4, 1, 1).refused("fire", Reason.ALREADY_FIRED)
    field.refused("evade 25,10", Reason.TOO_FAR)
    assert field.do("evade 24,10").battle.decision[:3] == (Phase.ACT, 0, 1)


def test_return_fire_in_ones_own_turn_counts_as_the_weapons_shot_for_that_turn():
    field = duel("Gun", "Pair").arm(1, "Gun").do("attack gun", 1, 1, 1)
    field.do("react", 4).do("fire", 1, 1, 1).do("react", 4)
    field.refused("fire gun", Reason.ALREADY_FIRED)
    assert field.do("fire pair", 1, 1).asked == (Phase.ACT, 0)
    field.refused("attack pair", Reason.ALREADY_FIRED)


def test_a_burn_from_return_fire_lasts_as_long_as_any_other():
    field = duel("Gun", "Slab").arm(1, "Torch").set(0, reacted=2).do("attack", 1, 1, 1)
    field.do("react", 4).do("fire", 4)
    assert [field.each("end", "end").vitals(0)[0] for _ in range(3)] == [46, 42, 42]


def test_return_fire_is_only_at_the_attacker():
    field = Field((10, 10), (18, 10), (18, 18)).arm(0, "Gun").arm(1, "Gun")
    field.do("attack p2", 1, 1, 1).do("react", 4).refused("attack p3", Reason.NOT_THE_ATTACKER)


def test_a_destroyed_crux_does_not_react():
    field = Field((10, 10), (18, 10), (18, 18)).arm(0, "Gun").set(1, health=5, shields=0)
    assert field.do("attack p2", 4, 1, 1).asked == (Phase.ACT, 0)
    field.arm(0, "Pair").refused("attack pair p2", Reason.NO_SUCH_TARGET)


@pytest.mark.parametrize(
    ("order", "verbs"),
    [
        ("fire", ["react", "attack", "attack"]),
        ("both", ["react", "attack", "move"]),
        ("evade", ["react", "move", "move"]),
        ("pass", ["pass"]),
    ],
)
def test_a_standing_order_reacts(order, verbs):
    field = duel("Gun").arm(1, "Gun", "Sidearm").set(0, reacted=2).do("attack", 1, 1, 1)
    made = []
    while field.seat == 1:
        move = ENGINE.obey(field.state, 1, (order,))
        made.append(move.verb)
        field.do(ENGINE.notation(move), *{"react": [6], "attack": [1, 1, 1]}.get(move.verb, []))
    assert made == verbs
    assert ENGINE.obey(field.do("end").state, 1, (order,)) is None


def test_an_order_to_evade_finds_cover():
    field = duel("Gun", pieces=[wall(16, 12, 17, 18)]).do("attack", 1, 1, 1).do("react", 4)
    field.do(ENGINE.notation(ENGINE.obey(field.state, 1, ("evade",)))).each("end", "end")
    field.refused("attack", Reason.NO_SIGHT)
