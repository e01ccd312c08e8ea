"""The players place the terrain [1.2]."""

from itertools import combinations
from math import dist

import pytest

from engines.arena import ENGINE
from engines.arena import groundwork_moves as moves
from engines.arena.events import Placed
from engines.arena.ground import Gait, ground_of
from engines.arena.groundwork import site_of
from engines.arena.maps import landmarks
from engines.arena.objectives import spots
from engines.arena.options import ArenaOptions
from engines.arena.placing import nudged
from engines.arena.reasons import Misplaced, Reason
from engines.arena.scenery import Scenery
from engines.arena.state import Phase
from engines.arena.terrain import EDGES, Facing, Piece, Terrain
from engines.chance import QuickChance
from engines.contract import Setup
from engines.errors import AmbiguousMove, UnreadableMove
from tests.engines.arena.field import Field

NODES = ("node 7,7", "node 14,7", "node 21,7", "node 28,7")


def site(**options):
    return Field(place_terrain=True, **options)


def test_each_player_builds_in_one_turn_and_then_they_deploy():
    field = site().each("place wall-ns 18,18", *NODES[:3])
    assert field.refused("end", Misplaced.NODES_OWED) == {"count": 1}
    field.refused("deploy 2,2", Reason.WRONG_PHASE)
    assert field.each(NODES[3]).asked == (Phase.PLACE, 0)
    field.refused("node 7,28", Misplaced.NONE_LEFT)
    assert field.each("gate 3,10", "end").asked == (Phase.PLACE, 1)
    assert field.do("scatter").asked == (Phase.DEPLOY, 0)

    arena = field.battle.map
    assert (len(arena.nodes), field.battle.round) == (8, 1)
    assert arena.pieces[0] == Piece(Terrain.WALL, 17, 16, 19, 20, 8)
    assert arena.gates[:2] == ((3, 10), (33, 26))
    field.refused("place crater 9,9", Reason.WRONG_PHASE)
    field.refused("scatter", Reason.WRONG_PHASE)


def test_the_turn_ends_with_the_last_thing_that_can_be_placed():
    field = site(repair_stations=False, shield_generators=False, jump_gates=False)
    field.refused("repair 2,2", Misplaced.TURNED_OFF)
    field.each(*(f"crater {x},20" for x in range(4, 24, 4)))
    field.refused("crater 30,30", Misplaced.NONE_LEFT)
    assert field.each(*NODES).asked == (Phase.PLACE, 1)


@pytest.mark.parametrize(
    ("before", "refused", "reason", "allowed"),
    [
        ((), "node 6,18", Misplaced.NODE_NEAR_EDGE, "node 7,18"),
        ((), "node 18,30", Misplaced.NODE_NEAR_EDGE, "node 18,29"),
        (["node 10,10"], "node 16,10", Misplaced.NEAR_NODE, "node 16,11"),
        ((), "wall-ew 4,9", Misplaced.NEAR_EDGE, "wall-ew 5,9"),
        ((), "structure-s 9,27", Misplaced.NEAR_EDGE, "structure-s 9,26"),
        ((), "crater 1,9", Misplaced.OVER_THE_EDGE, "crater 2,9"),
        ((), "crater 9,36", Reason.OFF_THE_MAP, "crater 9,34"),
        (["crater 9,9"], "crater 12,9", Misplaced.OVERLAPS, "crater 13,9"),
        (["wall-ew 9,9"], "wall-ew 15,9", Misplaced.NEAR_OBSTACLE, "wall-ew 16,9"),
        (["wall-ew 9,9"], "node 11,9", Misplaced.OVERLAPS, "node 12,9"),
        (["node 11,9"], "wall-ew 9,9", Misplaced.COVERS_LANDMARK, "wall-ew 8,9"),
        (["node 9,9"], "repair 9,12", Misplaced.NEAR_LANDMARK, "repair 9,13"),
        (["wall-ew 9,9"], "gate 27,27", Misplaced.TWIN_BLOCKED, "gate 27,29"),
        ((), "wall-ew 18,15", Misplaced.NEAR_OBJECTIVE, "wall-ew 18,14"),
        ((), "gate 18,15", Misplaced.NEAR_OBJECTIVE, "gate 18,14"),
    ],
)
def test_each_distance_is_kept_to_the_inch(before, refused, reason, allowed):
    field = site(mode="hill").each(*before)
    field.refused(refused, reason)
    assert field.do(allowed).told(Placed)


def test_room_is_kept_for_a_later_players_nodes():
    """These four would leave only a narrow cross, which cannot hold twelve more."""
    wasteful = ("node 11,11", "node 25,11", "node 11,25", "node 25,25")
    assert len(site().each(*wasteful).battle.map.nodes) == 4
    field = site(players=4)
    legal = 0
    while ENGINE.accepts(field.state, 0, tuple(wasteful[legal].split())):
        field.do(wasteful[legal])
        legal += 1
    field.refused(wasteful[legal], Misplaced.NO_ROOM_LEFT)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Place a wall north-south at (12, 20)", "wall-ns"),
        ("low wall east–west 12 20", "low-wall-ew"),
        ("put vertical low wall on 12,20", "low-wall-ns"),
        ("difficult ground 12,20", "difficult"),
        ("structure with ramp west 12,20", "structure-w"),
        ("Loadout Node 12,20", "node"),
        ("shield generator at 12, 20", "generator"),
        ("Repair Station 12,20", "repair"),
        ("jump gates 12,20", "gate"),
    ],
)
def test_a_placement_is_read_as_people_type_it(text, meant):
    assert ENGINE.notation(site().parse(text)) == f"place {meant} 12,20"


def test_a_placement_that_is_unclear_is_not_guessed():
    field = site()
    with pytest.raises(AmbiguousMove) as caught:
        field.parse("wall 12,20")
    assert caught.value.meanings == ("place wall-ew 12,20", "place wall-ns 12,20")
    for text in ("node -9,9", "node 9.5,9", "node 9", "place tree 9,9", "node crater 9,9"):
        with pytest.raises(UnreadableMove):
            field.parse(text)
    assert field.refused("place node", Reason.INCOMPLETE)["missing"] == "point"


def built(players, mode, seed):
    """By players who leave nothing to `scatter`, or on every third seed by those who may."""
    chance = QuickChance(seed)
    options = ArenaOptions(place_terrain=True, mode=mode)
    state, _ = ENGINE.start(options, [Setup()] * players, chance)
    while state.battle.decision.phase is Phase.PLACE:
        seat = state.battle.active
        move = ENGINE.random_move(state, seat, chance)
        if move.verb != "scatter" or seed % 3 == 0:
            ENGINE.apply(state, seat, move, chance)
    return state


def assert_playable(state):
    battle, arena, ground = state.battle, state.battle.map, ground_of(state.battle.map)
    assert len(arena.nodes) == 4 * len(battle.cruxes)
    assert all(dist(*pair) > 6 for pair in combinations(arena.nodes, 2))
    assert all(arena.inches_from(edge, node) > 6 for node in arena.nodes for edge in EDGES)
    rim = ground.inside & ~ground.box(3, 3, arena.size - 3, arena.size - 3)
    assert not rim & ~ground.floor, "every edge is free from end to end"
    assert all(ground.has(ground.floor, spot) for spot in spots(battle))
    walked = sum(front for _, front in ground.waves(ground.set_of([(1, 1)]), Gait()))
    assert walked == ground.standable
    assert all(ground.has(walked, at) for at in landmarks(arena))


@pytest.mark.parametrize(
    ("players", "mode"), [(2, "survival"), (3, "relay"), (4, "flag"), (5, "survival"), (6, "hill")]
)
def test_whatever_is_placed_the_game_can_be_played(players, mode):
    assert_playable(built(players, mode, seed=players))


@pytest.mark.parametrize("scenery", [Scenery.NODE, Scenery.STRUCTURE_E])
def test_arrows_lead_to_every_legal_point(scenery):
    field = site(players=4).each("wall-ns 18,12", "node 7,7", "node 29,29")
    legal = moves.places(site_of(field.battle), scenery)
    reached = set(edge := list(moves.suggested(site_of(field.battle), scenery)[:1]))
    while edge:
        at = edge.pop()
        found = {nudged(legal, at, Facing(way)) for way in "nesw"} - {None} - reached
        reached |= found
        edge += found
    assert reached == legal
    everywhere = ((x, y) for x in range(1, 36) for y in range(1, 36))
    accepted = {
        p for p in everywhere if ENGINE.accepts(field.state, 0, moves.parts_for(scenery, p))
    }
    assert accepted == legal
