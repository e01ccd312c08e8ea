"""Ranking the day's booty."""

from benchmarks.waits import count_waits
from engines.libertalia import ENGINE
from tests.engines.libertalia.scene import TOPMAN, TREASURER, Scene


def obeyed(scene, *order):
    move = ENGINE.obey(scene.state, scene.state.waiting[0], order)
    return move and ENGINE.notation(move)


def test_an_order_lasts_from_sunrise_until_its_owner_has_booty():
    scene = Scene(3, today="chest jewel relic")
    scope = ENGINE.order_scope(scene.state, 0)
    assert scope is not None
    assert obeyed(scene, "best") is None
    scene.board(1, TOPMAN, 5)
    assert [ENGINE.order_scope(scene.state, seat) for seat in range(3)] == [scope, scope, None]
    scene.answer("treasurer", "chest")
    assert [ENGINE.order_scope(scene.state, seat) for seat in range(3)] == [None, scope, None]
    scene.answer("jewel").next_day(today="map goods")
    assert ENGINE.order_scope(scene.state, 0) not in (None, scope)


def test_tiles_of_one_kind_need_no_order():
    assert ENGINE.order_scope(Scene(today="map map").state, 0) is None


def test_one_press_can_finish_an_order_and_the_last_kind_needs_none():
    state = Scene(4, today="relic map map jewel").state
    assert ENGINE.order_offer(state, 0, ()).parts == ("best", "jewel", "map", "relic")
    assert ENGINE.order_offer(state, 0, ("best",)) is None
    assert ENGINE.order_offer(state, 0, ("map",)).parts == ("best", "jewel", "relic")
    assert ENGINE.order_offer(state, 0, ("map", "relic")) is None


def test_the_best_tile_left_is_taken():
    scene = Scene(4, today="chest map goods relic").board(TREASURER, 16, 2, 2)
    assert obeyed(scene, "map", "relic", "best") == "take map"
    scene.answer("map")
    assert obeyed(scene, "map", "relic", "best") == "take relic"
    assert obeyed(scene, "map", "best") == "take chest"


def test_by_value_a_map_that_completes_a_set_beats_a_chest():
    for held, best in (("map", "take chest"), ("map map", "take map")):
        scene = Scene(today="chest map", booty=[held]).board(TREASURER, TOPMAN)
        assert obeyed(scene, "best") == best


def test_an_order_serves_both_of_the_cooks_tiles_but_never_aims_a_saber():
    scene = Scene(3, today="saber jewel relic", dens=[[], [2, 3]]).board(18, TOPMAN, TOPMAN)
    scope = ENGINE.order_scope(scene.state, 0)
    scene.answer(obeyed(scene, "saber", "best"))
    assert obeyed(scene, "saber", "best") is None
    scene.answer("monkey")
    assert ENGINE.order_scope(scene.state, 0) == scope
    assert obeyed(scene, "saber", "best") == "take jewel"


def test_orders_halve_the_waits_of_four_players():
    without, with_orders = (count_waits(4, 20, ordering) for ordering in (0, 4))
    assert without["sunrise"] == with_orders["sunrise"] == 18 * 20
    assert with_orders["booty"] == 0
    assert 2 * with_orders.total() <= without.total()
