"""The points that arrows reach, against trying every point of the map."""

from itertools import product

import pytest

from engines.arena import ENGINE, danger, placing
from engines.arena.legality import allowed
from engines.arena.maps import designed_map, difficult, low_wall, ramp, structure, wall
from engines.arena.terrain import EDGES, Facing
from referee.refusals import RefereeRefusal
from referee.tables.moves import step_after
from tests.engines.arena.field import Field, duel

CLUTTER = [wall(12, 6, 13, 9), low_wall(7, 12, 11, 13), difficult(6, 6, 9, 9)]
CLUTTER += [structure(14, 14, 20, 20, 4), ramp(11, 15, 14, 19, 4, Facing.E)]


def cluttered():
    field = Field((10, 10), (16, 11), (30, 30), pieces=CLUTTER, nodes=[(4, 4), (12, 20), (33, 3)])
    return field.arm(0, "Bomb", "Spray").give(0, "Mine", "Jam")


def landing():
    field = Field(players=2)
    field.battle.map, field.battle.wakes = designed_map("foundry", 2), (0,) * 8
    return field


@pytest.mark.parametrize(
    ("setting", "typed"),
    [
        (landing, "deploy 1,1"),
        (cluttered, "move 10,11"),
        (cluttered, "attack bomb 16,11"),
        (cluttered, "attack spray 16,11"),
        (cluttered, "play mine 10,10"),
        (cluttered, "play jam 4,4"),
    ],
)
def test_arrows_lead_from_a_legal_point_to_all_the_others_and_no_more(setting, typed):
    field = setting()
    battle, hand, move = field.battle, field.state.hands[0], field.parse(typed)
    reach = range(2, 19) if move.verb == "move" else range(37)
    every = (move._replace(point=point) for point in product(reach, reach))
    legal = {each.point for each in every if allowed(battle, 0, hand, each)}
    assert placing.places(battle, 0, hand, move) == legal

    found, waiting = {move.point}, [move.point]
    while waiting:
        at = waiting.pop()
        for point in {placing.nudged(legal, at, way) for way in EDGES} - found - {None}:
            found.add(point)
            waiting.append(point)
    assert found == legal
    for point in sorted(legal)[::20]:
        parts = placing.parts_for(battle, move._replace(point=point))
        assert step_after(ENGINE, field.state, 0, parts) is None
        assert ENGINE.assemble(field.state, 0, parts) == move._replace(point=point)


def test_an_arrow_steps_over_a_gap_and_a_long_one_stops_at_the_last_point():
    row = {(1, 1), (2, 1), (6, 1), (7, 1), (9, 4)}
    assert placing.nudged(row, (2, 1), Facing.E) == (6, 1)
    assert placing.nudged(row, (6, 1), Facing.E, 3) == (7, 1)
    assert placing.nudged(row, (7, 1), Facing.E) == (9, 4)
    assert placing.nudged(row, (7, 1), Facing.N) is None


@pytest.mark.parametrize(
    "run",
    ["move 10,17", "move 010,11", "move bomb@10,11", "move p2", "attack 16,11", "attack bomb@p9",
     "play mine@10,10~n", "play bomb@16,11", "end 10,11", "deploy 3,3", "move 10,11~ns"],
)  # fmt: skip
def test_a_run_that_is_no_legal_move_is_refused(run):
    with pytest.raises(RefereeRefusal):
        step_after(ENGINE, cluttered().state, 0, tuple(run.split()))


def threats_at(field, typed):
    after = danger.standing_at(field.battle, 0, field.state.hands[0], field.parse(typed))
    return danger.threats(after, 0, moving=True)


def test_a_threat_is_a_whole_turns_attacks_or_one_after_a_move():
    # A die is worth (5 + 5 + 8) / 6, so Gun's three make 9 and Pair's two make 6.
    field = duel().arm(1, "Gun", "Pair")
    assert threats_at(field, "move 10,9") == [(1, ("Gun", "Pair"), pytest.approx(15), False)]
    # Blades reach 2 inches, so this one must first close in.
    charge = (1, ("Sword",), pytest.approx(9), True)
    assert threats_at(duel().arm(1, "Sword"), "move 11,10") == [charge]
    assert threats_at(duel(gap=20).arm(1, "Sword").give(1, "Gun"), "move 10,9") == []


def test_a_turret_is_a_threat_only_to_the_nearest_of_its_enemies():
    field = Field((10, 10), (20, 10), (20, 20)).do("end").give(1, "Turret")
    field.do("play turret 20,13").do("end", 1, 1, 1).do("end")
    assert threats_at(field, "move 10,11") == []
    (turret,) = threats_at(field, "move 15,12")
    assert turret.weapons == ("Turret",)
