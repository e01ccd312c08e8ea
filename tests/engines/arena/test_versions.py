"""Each ruling that rules version 2 changed, beside what version 1 still does."""

import pytest

from engines.arena import ENGINE
from engines.arena.events import Cover, Drew, Shelter, TurnEnded
from engines.arena.maps import low_wall, structure
from engines.arena.moves import Move, Verb
from engines.arena.options import ArenaOptions
from engines.arena.pack import house_pack, pack_of
from engines.arena.reasons import Reason
from engines.arena.sight import sight_between
from engines.arena.state import Phase
from engines.arena.terrain import Facing
from engines.chance import QuickChance
from engines.contract import Setup
from tests.engines.arena.field import Field, duel

MISS = (1, 1, 1)


def either(old, new):
    return pytest.mark.parametrize(("rules", "expected"), [(1, old), (2, new)])


@either((1, 2), (0, 2))
def test_turning_is_free_and_leaves_the_turn_open(rules, expected):
    field = duel(rules=rules).do("face ne")
    assert field.cruxes[0].facing is Facing.NE
    assert (field.seat, field.battle.decision.points) == expected


def test_a_chosen_facing_outlasts_moves_but_not_an_attack():
    assert duel().each("face n", "move 10,12", "move 10,10").cruxes[0].facing is Facing.N
    assert duel("Gun").do("face n").do("attack", *MISS).cruxes[0].facing is Facing.E
    told = duel("Gun").do("attack face n", *MISS).each("pass", "end")
    assert told.cruxes[0].facing is Facing.N


@either(Facing.W, Facing.E)
def test_an_attacker_faces_its_target_and_not_a_nearer_enemy(rules, expected):
    field = Field((10, 10), (22, 10), (6, 10), rules=rules).arm(0, "Gun").do("attack p2", *MISS)
    assert field.cruxes[0].facing is expected
    assert field.each("pass", "move 11,10", "end").cruxes[0].facing is expected


@either(Facing.E, Facing.W)
def test_so_does_one_that_returns_fire(rules, expected):
    field = Field((10, 10), (22, 10), (26, 10), rules=rules).arm(0, "Gun").arm(1, "Gun")
    field.do("attack p2", *MISS).do("react", 4).do("attack", *MISS)
    assert field.cruxes[1].facing is expected


@either(Facing.E, Facing.W)
def test_and_it_does_not_turn_its_back_by_evading_afterwards(rules, expected):
    field = Field((10, 10), (22, 10), (27, 10), rules=rules).arm(0, "Gun").arm(1, "Gun")
    field.do("attack p2", *MISS).do("react", 6).do("attack", *MISS).each("pass", "move 23,10")
    assert field.cruxes[1].facing is expected


@pytest.mark.parametrize(
    "pieces", [[low_wall(11, 5, 12, 15)], [structure(6, 6, 11, 14, 8), low_wall(20, 5, 21, 15)]]
)
@either(Shelter.LOW_WALL, None)
def test_a_target_in_plain_view_has_no_cover(rules, expected, pieces):
    assert duel("Gun", gap=23, pieces=pieces, rules=rules).odds().shelter is expected


@either(Cover.NONE, Cover.PARTIAL)
def test_smoke_hides_a_target_from_a_turret_on_its_own_point(rules, expected):
    field = duel(rules=rules).give(0, "Smoke").do("play smoke 18,10")
    assert sight_between(field.battle, (18, 10), (18, 10)).cover is expected


@pytest.mark.parametrize("mine", ["15,13", "19,10"])
@either(50, 25)
def test_a_mine_goes_off_beside_a_path(rules, expected, mine):
    field = duel(rules=rules).give(0, "Mine").each(f"play mine {mine}", "end", "move 18,16")
    assert (field.cruxes[1].at, field.cruxes[1].shields) == ((18, 16), expected)


def test_but_not_beyond_its_reach_or_on_another_level():
    far = duel().give(0, "Mine").each("play mine 14,13", "end", "move 18,16")
    above = duel(pieces=[structure(17, 8, 22, 18, 4)]).give(0, "Mine")
    above.each("play mine 15,13", "end", "move 18,16")
    assert far.vitals(1) == above.vitals(1) == (50, 100)


@either(50, 25)
def test_a_push_past_a_mine_sets_it_off(rules, expected):
    field = duel("Ram", rules=rules).give(0, "Mine").do("play mine 18,13").do("attack", 4)
    assert field.cruxes[1].shields == expected - 5


def test_a_crux_that_touches_a_node_may_use_it_for_free():
    field = duel(nodes=[(10, 12)])
    assert field.do("use the node").told(Drew) == [Drew(0, 2, False)]
    assert (field.battle.decision.points, field.battle.wakes) == (2, (4,))
    field.refused("draw", Reason.NO_NODE_TOUCHED)
    duel(nodes=[(10, 13)]).refused("draw", Reason.NO_NODE_TOUCHED)
    old = duel(nodes=[(10, 12)], rules=1)
    old.refused("draw", Reason.NODES_NEED_A_MOVE)
    assert Move(Verb.DRAW) not in ENGINE.moves(old.state, 0)


@either(True, False)
def test_only_an_engagements_first_attack_is_a_rear_strike(rules, expected):
    field = duel("Gun", "Sword", gap=1, rules=rules).do("attack gun", *MISS).do("pass")
    odds = field.set(1, facing=Facing.E).odds("attack sword")
    assert (odds.rear, odds.automatic) == (True, expected)


@either(((Phase.ACT, 0), 3), ((Phase.ACT, 1), 2))
def test_whoever_delayed_then_takes_their_turn(rules, expected):
    field = Field(rules=rules).each("deploy 6,18", "delay", "end", "deploy 30,18")
    assert (field.asked, field.battle.round) == expected


@either(0, 1)
def test_a_turn_with_nothing_left_ends_by_itself(rules, expected):
    field = duel(rules=rules).each("move 10,12", "move 10,14")
    assert field.seat == len(field.told(TurnEnded)) == expected


@pytest.mark.parametrize("card", ["Patch", "Surge", "Gun"])
def test_but_never_with_a_hidden_card_in_hand_whether_or_not_it_could_be_used(card):
    assert duel().give(0, card).each("move 10,12", "move 10,14").seat == 0


@pytest.mark.parametrize(("second", "waiting"), [("Gun", 1), ("Surge", 0)])
def test_cards_that_everyone_knows_hold_it_open_only_if_they_can_be_used(second, waiting):
    field = duel("Gun", "Pair").give(0, "Patch", second).set(0, stowed=("Patch", second))
    assert field.each("move 10,12", "move 10,14").seat == waiting


def test_it_stays_open_to_turn_from_an_enemy_behind():
    field = Field((10, 10), (14, 10), (2, 10)).each("move 10,11", "move 10,10")
    assert field.do("face n").asked == (Phase.ACT, 0)
    assert field.do("end").cruxes[0].facing is Facing.N


def test_a_game_keeps_the_standard_cards_of_its_version():
    old, new = (pack_of(Field(rules=rules).battle).cards for rules in (1, 2))
    assert (old["Sunlance"].link, new["Sunlance"].link) == ("Overcharge", "Artillery Strike")


def test_every_deck_that_was_legal_still_is():
    for name, was in house_pack(1).cards.items():
        card = house_pack().cards[name]
        assert card.type is was.type and card.points <= was.points and card.unique <= was.unique


@pytest.mark.parametrize("name", ["Hotwire", "Special Delivery"])
def test_a_pack_opens_though_todays_decks_or_links_need_a_card_that_it_replaced(name):
    text = f'[[card]]\nname = "{name}"\ntype = "crux"\nhealth = 50\nmovement = 5\n'
    if name == "Special Delivery":
        text += '[[deck]]\nname = "Ours"\ncards = ["Special Delivery", "11x Autocannon"]'
    state, _ = ENGINE.start(ArenaOptions(), [Setup()] * 2, QuickChance(0), text)
    assert pack_of(state.battle).cards[name].health == 50


def test_every_card_is_in_a_starter_deck_beside_what_its_link_frees():
    pack = house_pack()
    assert {name for deck in pack.decks.values() for name in deck} == set(pack.cards)
    for deck in pack.decks.values():
        for link in filter(None, (pack.cards[name].link for name in deck)):
            assert link in deck and pack.cards[link].ap
