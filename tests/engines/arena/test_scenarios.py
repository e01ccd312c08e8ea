"""Scenarios in play, and the files that say them."""

import pytest

from engines.arena import ENGINE, objectives
from engines.arena.events import Claimed, CoreDropped, Opened, Scored
from engines.arena.fields import BadScenario
from engines.arena.options import ArenaOptions
from engines.arena.pack import BadPack, squeeze
from engines.arena.pilot import choose
from engines.arena.profile import profile
from engines.arena.reasons import PackFault, Reason
from engines.arena.reasons import ScenarioFault as Fault
from engines.arena.scenario_file import house_text, read_scenario, with_scenarios
from engines.arena.state import Ending
from engines.chance import QuickChance
from engines.contract import Setup
from engines.errors import IllegalSetup
from tests.engines.arena.field import Field
from tests.engines.arena.test_pilot import fly

NAME = 'name = "Test"\n'
ZONE = "[[zone]]\nat = [10, 10]\n"
MAP = "[map]\nnodes = [[8, 8]]\n"


def playing(text, *points, **options):
    field = Field(*points, **options)
    field.battle.scenario = squeeze(NAME + text)
    objectives.lay_out(field.battle)
    return field


def started(text, players=2, seed=0, **options):
    options = ArenaOptions(scenario=read_scenario(text).name.upper(), **options)
    pack = with_scenarios(None, [text])
    return ENGINE.start(options, [Setup()] * players, QuickChance(seed), pack)[0]


def piece(kind, start, end, more=""):
    return f'[[terrain]]\nkind = "{kind}"\nfrom = {start}\nto = {end}\n{more}\n'


def test_the_round_is_finished_and_then_points_come_before_health():
    text = "[win]\npoints = 2\n" + ZONE
    field = playing(text, (10, 9), (10, 12)).set(0, health=50).each("end", "end", "end")
    assert not field.battle.ending
    assert (field.do("end").battle.ending, field.result.winners) == (Ending.HILL, (1,))
    field = playing(text, (10, 9), (10, 12)).set(0, health=50, victory_points=1).each("end", "end")
    assert field.result.winners == (0,)


def test_zones_add_up_and_one_may_need_to_be_held_alone():
    alone = "[[zone]]\nat = [12, 10]\npoints = 4\ncontested = false\n"
    field = playing("[win]\npoints = 20\n" + ZONE + "shields = 7\n" + alone, (11, 10), (15, 10))
    field.set(0, shields=0).do("end")
    assert (field.cruxes[0].victory_points, field.vitals(0)) == (1, (7, 100))
    field.each("move 16,10", "end", "end")
    assert field.told(Scored) == [Scored(0, 6, 20, 5, ("the zone",))]


def test_a_switch_scores_for_its_holder_anywhere_until_it_is_taken_or_they_fall():
    text = "[win]\npoints = 9\n[[switch]]\nat = [10, 10]\npoints = 2"
    field = playing(text, (8, 10), (12, 10), (20, 10)).arm(2, "Gun")
    field.do("claim the switch").refused("interact", Reason.NO_CORE)
    field.each("move 3,10", "interact")
    assert field.told(Claimed) == [Claimed(1, "the switch", (10, 10), 0)]
    field.do("end").set(1, health=5, shields=0).do("attack p2", 4, 1, 1).each("end", "end")
    assert [crux.victory_points for crux in field.cruxes] == [2, 2, 0]
    assert field.battle.claims == (None,)


def test_a_crux_carries_one_item_which_scores_and_goes_back():
    text = "[win]\npoints = 3\n[[item]]\nat = [[10, 10], [6, 10]]\nto = [8, 15]\npoints = 2"
    field = playing(text, (8, 10), (30, 30))
    field.do("interact").refused("interact", Reason.NO_CORE)
    field.do("move 8,13")
    assert field.cruxes[0].victory_points == 2
    assert [cargo.at for cargo in objectives.items(field.battle)] == [(10, 10), (6, 10)]


@pytest.mark.parametrize(("rolls", "dropped"), [((4, 1, 1), False), ((4, 4, 1), True)])
def test_a_carrier_is_slowed_and_lets_go_at_a_heavy_blow(rolls, dropped):
    text = '[[item]]\nat = [[3, 3], [10, 10]]\nmovement = 4\ndrop_damage = 10\nname = "Box"'
    field = playing(text, (12, 10), (5, 10)).arm(1, "Gun").do("take box")
    assert field.refused("move 17,10", Reason.TOO_FAR)["movement"] == 4
    field.do("end").do("attack p1", *rolls)
    assert field.told(CoreDropped) == [CoreDropped(0, (12, 10), "Box")] * dropped
    assert profile(field.battle, 0).movement == (6 if dropped else 4)


@pytest.mark.parametrize(("rolls", "heavy"), [((4, 4, 1), True), ((1, 1, 1), False)])
def test_a_heavy_blow_scores_from_a_zone_and_frees_the_nearest_switch(rolls, heavy):
    text = "[win]\npoints = 9\n[[zone]]\nat = [5, 10]\nbonus_damage = 10\n"
    text += "[[switch]]\nat = [[30, 30], [14, 10]]\ndrop_damage = 10"
    field = playing(text, (5, 10), (12, 10)).arm(0, "Gun")
    field.battle.claims = (1, 1)
    field.do("attack p2", *rolls)
    assert field.cruxes[0].victory_points == heavy
    assert field.battle.claims == ((1, None) if heavy else (1, 1))


def test_nothing_counts_before_the_opening_round():
    text = "[win]\npoints = 5\nopens = 3\n[[switch]]\nat = [10, 10]\n" + ZONE
    field = playing(text, (12, 10), (30, 30))
    assert field.refused("interact", Reason.LOCKED) == {"round": 3}
    assert field.each("end", "end").told(Opened)
    assert not field.cruxes[0].victory_points
    assert field.each("interact", "end").cruxes[0].victory_points == 2


def test_a_surprise_favours_no_turn_of_its_round():
    field = playing("[win]\nopens = 3\nsurprise = true\n[[item]]\nat = [9, 9]", *SPREAD)
    end, firsts = field.each("end", "end", "end").parse("end"), []
    for seed in range(400):
        state, chance = field.state.copy(), QuickChance(seed)
        while state.battle.locked:
            ENGINE.apply(state, state.battle.active, end, chance)
        assert state.battle.round == 3
        firsts.append(state.battle.active)
    assert all(70 <= firsts.count(seat) <= 130 for seat in range(4))


SPREAD = [(3, 3), (30, 30), (3, 30), (30, 3)]


def test_version_1_keeps_its_hill_and_its_flag():
    def old(mode, *points):
        field = Field(*points, mode=mode)
        field.battle.rules_version = 1
        objectives.lay_out(field.battle)
        return field

    assert not old("hill", (18, 15), (18, 21)).do("end").cruxes[0].victory_points
    assert old("hill", (18, 15), (18, 22)).each(*["end"] * 9).result.scores == (5, 0)
    assert old("flag", (16, 18), (30, 5)).each("interact", "move 10,18").battle.carrier == 0


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("[win]\npoints = 4\n[[zone]]\nat = [28, 6]\nradius = 1\npoints = 2", Ending.HILL),
        ("[win]\npoints = 9\n[[switch]]\nat = [[9, 4], [20, 9], [25, 25]]", Ending.HILL),
        ("[[item]]\nat = [20, 30]\nto = [22, 4]", Ending.FLAG),
        ("[win]\npoints = 2\n[[item]]\nat = [12, 9]\nto = 'own edge'\npoints = 1", Ending.HILL),
    ],
)
def test_a_computer_pursues_what_a_file_says(text, ending):
    field = playing(text, (5, 18), (34, 34))
    fly(field, turns=8)
    assert (field.battle.ending, field.result.winners) == (ending, (0,))


def test_points_are_scaled_to_the_map_and_moved_off_its_walls():
    battle = started(NAME + "[[item]]\nat = [[18, 18], [18, 9]]", players=5).battle
    middle, moved = (cargo.at for cargo in objectives.items(battle))
    # The large Foundry has a wall from 23,10 to 25,14.
    assert (middle, moved in [(22, 12), (26, 12)]) == ((24, 24), True)


def test_a_bare_map_is_played_in_the_tables_mode():
    battle = started(NAME + "[map]\nsize = 48\nnodes = '8,8'", mode="hill").battle
    assert (battle.map.size, battle.map.nodes) == (48, ((8, 8),))
    assert [zone.at for zone in objectives.zones(battle)] == [(24, 24)]


def test_six_play_the_sample_to_its_end_though_they_share_edges():
    state, chance = started(house_text("salvage"), players=6, rounds=5), QuickChance(1)
    while waiting := ENGINE.waiting(state):
        ENGINE.apply(state, waiting[0], choose(ENGINE.view(state, waiting[0])), chance)
    assert len({crux.edge for crux in state.battle.cruxes}) == 4
    assert any(ENGINE.result(state).scores)


def test_a_table_cannot_start_on_a_scenario_that_it_lacks():
    with pytest.raises(IllegalSetup) as caught:
        ENGINE.check_setup(ArenaOptions(scenario="x"), Setup(), with_scenarios(None, [NAME + MAP]))
    assert caught.value.facts == {"name": "x", "known": ("Test",)}


def test_a_file_is_read_as_people_write_it():
    plain = read_scenario(NAME + MAP + piece("low wall", [2, 3], [5, 4]))
    typed = (
        '\ufeffName = " Test "\r\n[Map]\r\nSize = "36"\r\nNodes = "(8, 8)"\r\n'
        '[terrain]\r\nKind = "Low-Wall"\r\nFrom = ["5", 3.0]\r\nTo = "2,4"'
    )
    assert read_scenario(typed).map == plain.map


RING = [([9, 9], [14, 10]), ([9, 13], [14, 14]), ([9, 9], [10, 14]), ([13, 9], [14, 14])]
# With the line at fault, of which the name is the first.
BAD = [
    ("", Fault.NO_GOAL, None),
    ("[[card]]", Fault.CARD_PACK, None),
    (ZONE, Fault.MISSING, None),
    ("[win]\npoints = 3\n[[item]]\nat = [9, 9]", Fault.NOTHING_SCORES, 3),
    (ZONE + ZONE + "radios = 3", Fault.UNKNOWN_FIELD, 6),
    ("[[zones]]\nat = [9, 9]", Fault.UNKNOWN_FIELD, 2),
    (ZONE + "At = [1, 1]", Fault.TWICE, 3),
    ("zone = 3", Fault.NOT_A_TABLE, 2),
    ("about = 3\n" + MAP, Fault.NOT_TEXT, 2),
    (ZONE + "name = 'a, b'", Fault.BAD_NAME, 4),
    (ZONE + "radius = 2.5", Fault.NOT_A_NUMBER, 4),
    (ZONE + "radius = true", Fault.NOT_A_NUMBER, 4),
    (ZONE + "radius = 0x" + "f" * 9000, Fault.NOT_A_NUMBER, 4),
    (ZONE + "contested = 'maybe'", Fault.NOT_A_CHOICE, 4),
    ("[[zone]]\nat = [[3, 3], [36, 3]]", Fault.NOT_A_POINT, 3),
    ("[[item]]\nat = [9, 9]\nto = 'home'", Fault.NO_DESTINATION, 4),
    (ZONE * 9, Fault.TOO_MANY_OBJECTIVES, 19),
    ("[[switch]]\nat = [[9, 9], [10, 9]]", Fault.CROWDED, 3),
    ("[map]\nsize = 36", Fault.MISSING, 2),
    (MAP + "gates = [[3, 3]]", Fault.LONE_GATE, 4),
    (MAP + "mirrored = true\ngates = [[3, 3], [3, 9]]", Fault.TOO_MANY, 5),
    (MAP + piece("wall", [7, 7], [9, 9]), Fault.BLOCKED, 3),
    (MAP + piece("wall", [3, 3], [3, 6]), Fault.TOO_THIN, 7),
    (MAP + piece("wall", [3, 3], [4, 6], "height = 4"), Fault.NOT_FOR_KIND, 8),
    (MAP + piece("wall", [3, 3], [5, 6]) + piece("difficult", [4, 4], [6, 6]), Fault.OVERLAP, 9),
    (MAP + piece("ramp", [3, 3], [7, 6], "rises = 'east'"), Fault.RAMP_TO_NOWHERE, 8),
    (MAP + piece("wall", [0, 0], [30, 1]), Fault.EDGE_BLOCKED, None),
    (MAP + piece("structure", [20, 20], [26, 26]), Fault.CUT_OFF, None),
    (MAP + "".join(piece("wall", *corners) for corners in RING), Fault.CUT_OFF, None),
]


@pytest.mark.parametrize(("text", "fault", "line"), BAD, ids=range(len(BAD)))
def test_a_bad_file_is_refused_with_its_line(text, fault, line):
    with pytest.raises(BadScenario) as caught:
        read_scenario(NAME + text)
    assert (caught.value.reason, caught.value.line) == (fault, line)


@pytest.mark.parametrize(
    ("text", "fault"),
    [("#" * 16385, PackFault.TOO_LARGE), ("a = " + "[" * 99, PackFault.TOO_DEEP)],
    ids=["large", "deep"],
)
def test_a_file_past_a_limit_is_not_parsed(text, fault):
    with pytest.raises(BadPack) as caught:
        read_scenario(text)
    assert caught.value.reason is fault
