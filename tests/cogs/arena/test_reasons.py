"""What a hint says of a move is what the board bears out."""

import pytest

from engines.arena.maps import wall
from engines.arena.terrain import Facing
from tests.cogs.arena.test_words import shown, view
from tests.engines.arena.field import Field, duel

NEAR_A_NODE = "A node is one move away."


def reasons(field, move):
    return shown(field).reasons(view(field), field.parse(move))


@pytest.mark.parametrize(
    ("point", "near"),
    # With a Movement of 6, a base touches a node whose centre is up to 8 inches away.
    [("18,6", False), ("6,6", True), ("7,4", True), ("7,3", False), ("1,12", False)],
)
def test_a_landing_is_one_move_from_a_node_only_if_a_move_can_touch_one(point, near):
    field = Field(nodes=[(7, 12)], pieces=[wall(3, 8, 4, 18)])
    assert (NEAR_A_NODE in reasons(field, f"deploy {point}")) is near


def test_a_sleeping_node_is_no_reason_to_land_anywhere():
    field = Field(nodes=[(7, 12)]).each("deploy 7,6", "delay", "move 7,10", "end")
    assert NEAR_A_NODE not in reasons(field, "deploy 4,14")


@pytest.mark.parametrize(
    ("facing", "move", "damage"),
    # Each of three dice is worth (5 + 5 + 8) / 6, or from behind (8 + 8 + 8) / 6.
    [(Facing.W, "face e", 9), (Facing.E, "face w", 12), (Facing.W, "end", 9)],
)
def test_the_danger_is_that_of_the_facing_that_the_move_leaves(facing, move, damage):
    field = duel().arm(1, "Gun").set(0, facing=facing)
    assert reasons(field, move)[-1] == f"There you could take about **{damage}** from Bob."


def test_a_place_is_explained_by_its_node_its_shot_and_its_danger():
    field = duel("Pair", nodes=[(10, 14)]).arm(1, "Gun")
    assert reasons(field, "move 10,12") == [
        "You touch a node there, and draw cards.",
        "You could then hit Bob for about **6** with **Pair**.",
        "There you could take about **9** from Bob.",
    ]


def test_a_shot_is_explained_for_each_unit_under_it():
    field = duel("Bomb", gap=0)
    assert reasons(field, "attack bomb 11,10") == [
        "It hits Ann, on your own side, for about **9**.",
        "It hits Bob for about **9**, each die needing 4+.",
    ]


@pytest.mark.parametrize(
    ("locked", "said"),
    [(False, "You hold the hill there."), (True, "You wait there for the hill to open.")],
)
def test_the_hill_is_held_only_once_it_is_open(locked, said):
    field = Field((14, 18), (34, 34), mode="hill")
    field.battle.locked = locked
    assert said in reasons(field, "move 18,18")
