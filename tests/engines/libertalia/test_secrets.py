"""What the others may not learn, and what a careful player still knows."""

import pytest

from engines.chance import QuickChance
from engines.libertalia import ENGINE
from engines.libertalia.booty import OFFICER
from engines.libertalia.events import Drew
from engines.libertalia.state import Ask
from tests.engines.libertalia.scene import TOPMAN, TREASURER, Scene, tiles


def outside(scene):
    """All that seat 1 and a spectator have."""
    return [
        (scene.view(viewer), [event for event in scene.events if event.seen_by(viewer)])
        for viewer in (1, None)
    ]


def spied(drawn, held="", **given):
    """The second sunrise, after seat 0's Spy has drawn these tiles."""
    scene = Scene(today="", booty=["officer " * len(drawn.split()) + held], **given)
    bag = scene.state.bag
    for tile in tiles(drawn):
        bag.remove(tile)
    scene.state.bag = tiles(drawn)
    scene.day(17, TOPMAN)
    scene.state.bag += bag
    return scene


def guesses(scene, pick_out):
    chance = QuickChance(1)
    return {pick_out(ENGINE.imagine(scene.view(1), chance).pirates[0]) for _ in range(120)}


def test_a_chosen_card_is_secret_until_the_reveal():
    one, other = Scene(), Scene()
    one.move(0, "brute")
    other.move(0, "cook")
    other.move(0, "parrot")
    assert outside(one) == outside(other)
    assert one.view(None).pirates[0].has_chosen


def test_what_the_spy_draws_is_secret_and_cannot_be_undone():
    one = spied("chest")
    assert outside(one) == outside(spied("relic"))
    assert one.seen(Drew)[0].reveals_to(0)


def test_what_the_preacher_keeps_is_secret_but_is_one_of_the_tiles_taken():
    one, other = (
        Scene(booty=["chest map relic"]).board(6, TOPMAN).answer(kept) for kept in ("chest", "map")
    )
    assert outside(one) == outside(other)
    assert guesses(one, lambda pirate: pirate.booty.tiles[0].word) == {"chest", "map", "relic"}


def test_whom_the_surgeon_takes_back_is_secret_until_it_is_played():
    one, other = (
        Scene(discards=[[2, 7]]).day(22, TOPMAN, then=[name]) for name in ("monkey", "barkeep")
    )
    assert outside(one) == outside(other)
    assert guesses(one, lambda pirate: tuple(pirate.discards)) == {(2,), (7,)}
    one.next_day(2, TREASURER)
    assert guesses(one, lambda pirate: tuple(pirate.discards)) == {(7,)}


def test_the_surgeons_secret_outlives_the_campaign():
    scenes = [Scene(day=6, discards=[[2, 7]]) for _ in range(2)]
    for scene, name in zip(scenes, ("monkey", "barkeep"), strict=True):
        scene.state.undealt = tuple(range(23, 29))
        scene.pirates[0].hand = [22]
        scene.day(22, TOPMAN, then=[name])
    assert outside(scenes[0]) == outside(scenes[1])
    assert guesses(scenes[0], lambda pirate: pirate.hand[0]) == {2, 7}


@pytest.mark.parametrize(
    ("rank", "held", "few", "many", "ask"),
    [
        (6, "goods", "goods", "chest", Ask.KEEP),
        (21, "goods goods", "chest", "goods", Ask.SELL),
        (8, "", "chest", "map", Ask.TRADE),
    ],
)
def test_a_single_answer_is_still_asked_for_if_unseen_tiles_make_it_so(rank, held, few, many, ask):
    one, several = (
        spied(drawn, held, powers="printed").next_day(rank, TREASURER, today="")
        for drawn in (few, many)
    )
    assert (len(one.options_now), len(several.options_now)) == (1, 2)
    assert (one.asked, one.forced) == ((ask, 0), None)
    assert outside(one) == outside(several)


def test_a_waitress_with_no_map_looks_like_one_that_declines():
    one, other = (
        spied(drawn, powers="printed").next_day(8, TREASURER, today="", then=["pass"])
        for drawn in ("chest", "map")
    )
    assert outside(one) == outside(other)


def test_a_single_answer_that_everyone_can_see_is_forced():
    scene = Scene(booty=["goods goods"]).board(6, TOPMAN)
    assert ENGINE.notation(scene.forced) == "keep goods"


@pytest.mark.parametrize(("rank", "ruled_out"), [(2, "relic"), (8, "map"), (20, "saber")])
def test_a_power_that_finds_nothing_rules_a_kind_out_and_stops_an_undo(rank, ruled_out):
    scene = spied("chest")
    scene.events.clear()
    scene.next_day(rank, TREASURER, today="")
    kinds = guesses(scene, lambda pirate: pirate.booty.tiles[0].word)
    assert len(kinds) == 6
    assert ruled_out not in kinds
    assert any(event.reveals_to(1) and not event.reveals_to(0) for event in scene.events)


def test_a_merchant_with_no_sale_rules_out_pairs():
    scene = spied("chest", "goods relic").next_day(21, TREASURER, today="")
    assert guesses(scene, lambda pirate: len(set(pirate.booty.tiles))) == {3}


def test_a_second_spy_swaps_an_officer_that_the_first_drew():
    scene = spied("officer")
    scene.pirates[0].den.remove(17)
    scene.pirates[0].hand.append(17)
    scene.state.bag = tiles("jewel")
    scene.next_day(17, TREASURER, today="")
    assert (scene.booty[0], scene.state.bag) == ("jewel", [OFFICER])
