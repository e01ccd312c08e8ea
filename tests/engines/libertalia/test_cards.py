"""Every card, worked out from its rule. Everyone starts with 10 doubloons unless told."""

import pytest

from engines.libertalia.booty import OFFICER, SABER
from engines.libertalia.cards import NAMES
from engines.libertalia.events import Took
from engines.libertalia.state import Ask
from tests.engines.libertalia.scene import FIRST_OFFICER, TOPMAN, TREASURER, Scene, last_day


def test_the_crew_in_order_of_rank():
    assert ", ".join(NAMES[rank] for rank in range(1, 31)) == (
        "Parrot, Monkey, Beggar, Recruiter, Cabin Boy, Preacher, Barkeep, Waitress, Carpenter, "
        "French Officer, Voodoo Witch, Freed Slave, Mutineer, Brute, Gunner, Topman, Spanish Spy, "
        "Cook, Bosun, Armorer, Merchant, Surgeon, Treasurer, Gambler, Governor's Daughter, "
        "Quartermaster, Granny Wata, First Officer, Captain, Spanish Governor"
    )


def test_parrot_replaced_by_a_higher_card_picks_first_and_acts():
    scene = Scene().board(1, TOPMAN)
    assert scene.asked == (Ask.REPLACE, 0)
    scene.answer("captain")
    assert scene.ship == [(1, 16), (0, 29)]
    assert (scene.discards, scene.purses, scene.asked) == ([[1], []], [13, 10], (Ask.TAKE, 0))


def test_parrot_replaced_by_a_lower_card_acts_before_the_others():
    # The Beggar takes 3 first, which leaves the French Officer under 9.
    scene = Scene().board(1, 10).answer("beggar")
    assert (scene.ship, scene.purses) == ([(0, 3), (1, 10)], [13, 12])


def test_several_parrots_go_from_the_lowest_influence_and_see_each_replacement():
    scene = Scene(3)
    for pirate, colour in zip(scene.pirates, (5, 0, 2), strict=True):
        pirate.colour = colour
    scene.board(1, 1, 1)
    assert scene.asked == (Ask.REPLACE, 1)
    scene.answer("beggar")
    assert scene.asked == (Ask.REPLACE, 2)
    assert (3, 3, 1) in scene.view(2).ship
    scene.answer("topman")
    assert (scene.asked, scene.purses) == ((Ask.REPLACE, 0), [10, 10, 10])
    assert scene.answer("treasurer").purses == [7, 13, 10]


def test_a_parrots_replacement_meets_an_equal_rank_by_its_own_influence():
    # Yellow's Parrot has influence 1, but its Barkeep has 6 against red's 1.
    assert Scene().board(1, 7).answer("barkeep").ship == [(1, 7), (0, 7)]


def test_monkey_passes_every_relic_to_the_next_seat_round_the_table():
    scene = Scene(3, booty=["", "", "relic relic chest"]).board(TOPMAN, TOPMAN, 2)
    assert scene.booty == ["relic relic", "", "chest"]


def test_monkeys_pass_relics_on_in_ship_order():
    scene = Scene(3, booty=["relic", "relic"]).board(2, 2, TOPMAN)
    assert scene.booty == ["", "", "relic relic"]


def test_monkey_loads_the_captain_with_relics_at_six_each():
    scene = Scene(day=6, today="", booty=["relic relic"]).day(2, 29)
    assert scene.fortunes == [10, 10 + 3 - 6 - 6]


def test_beggar_is_paid_by_the_highest_on_the_ship():
    assert Scene(3).board(3, TOPMAN, TREASURER).purses == [13, 10, 7]


def test_beggar_gets_only_what_a_poor_player_has():
    assert Scene(purses=[10, 2]).board(3, TOPMAN).purses == [12, 0]


def test_beggar_is_paid_by_a_higher_beggar_who_gets_nothing():
    assert Scene().board(3, 3).purses == [13, 7]


def test_beggar_is_paid_before_the_brute_strikes():
    assert Scene(3).board(3, 14, TREASURER).purses == [13, 10, 7]


def test_recruiter_must_take_a_character_of_its_owners_choice():
    scene = Scene(dens=[[7, 23], [9]]).board(4, TOPMAN)
    assert scene.options_now == ["recruit 7 Barkeep", "recruit 23 Treasurer"]
    scene.answer("barkeep").finish()
    assert (scene.dens[0], scene.purses[0]) == ([4, 23], 10)
    assert 7 in scene.pirates[0].hand


def test_recruiter_with_an_empty_den_asks_nothing():
    assert Scene().board(4, TOPMAN).asked == (Ask.TAKE, 1)


def test_a_card_taken_back_is_played_again_and_acts_again():
    scene = Scene().day(29, TOPMAN)
    scene.next_day(4, TREASURER).finish()
    scene.next_day(29, FIRST_OFFICER).finish()
    assert (scene.purses[0], scene.dens[0]) == (16, [4, 29])


def test_cabin_boy_takes_nothing_and_the_tile_stays_on_its_day():
    scene = Scene(today="chest jewel").day(5, 4, then=["jewel"])
    assert (scene.booty, scene.dens) == (["", "jewel"], [[5], [4]])
    assert [tile.word for tile in scene.state.spoils[0]] == ["chest"]
    assert scene.next_day(TOPMAN, TOPMAN).options_now == ["take goods"]


def test_preacher_keeps_the_chosen_tile_and_bags_the_rest():
    scene = Scene(booty=["chest relic relic"]).board(6, TOPMAN)
    bag = len(scene.state.bag)
    assert scene.options_now == ["keep chest", "keep relic"]
    assert scene.answer("chest").booty[0] == "chest"
    assert len(scene.state.bag) == bag + 2


def test_preacher_with_one_tile_asks_nothing_and_pays_five_at_the_end():
    assert Scene(booty=["relic"]).board(6, TOPMAN).asked == (Ask.TAKE, 1)
    assert last_day(dens=[[6]]) == [15, 10]


def test_barkeep_pays_on_the_night_it_is_played_and_every_night_after():
    scene = Scene().day(7, TOPMAN)
    assert scene.purses == [11, 10]
    assert scene.next_day(TOPMAN, TREASURER).finish().purses == [12, 10]


def test_waitress_must_sell_one_map_a_night():
    scene = Scene(booty=["map map map"]).day(8, 8)
    assert (scene.purses, scene.booty) == ([13, 10], ["map map goods", "goods"])


@pytest.mark.parametrize(("answer", "purse", "left"), [("map", 13, "map"), ("pass", 10, "map map")])
def test_printed_waitress_may_decline(answer, purse, left):
    scene = Scene(today="", booty=["map map"], powers="printed").board(8, 8)
    assert (scene.asked, scene.forced) == ((Ask.TRADE, 0), None)
    scene.answer(answer)
    assert (scene.purses[0], scene.booty[0], scene.state.day) == (purse, left, 2)


@pytest.mark.parametrize(("before", "after"), [(10, 5), (11, 6), (1, 1), (0, 0)])
def test_carpenter_loses_half_rounded_down(before, after):
    assert Scene(purses=[before]).board(9, TOPMAN).purses[0] == after


def test_carpenter_pays_ten_at_the_end():
    assert last_day(dens=[[9]]) == [20, 10]


def test_french_officer_pays_below_nine():
    assert Scene(purses=[8, 9]).board(10, 10).purses == [13, 9]


def test_voodoo_witch_counts_only_her_owners_discards():
    assert Scene(discards=[[2, 3], [4]]).board(11, TOPMAN).purses == [14, 10]


def test_voodoo_witch_counts_the_parrot_she_replaces():
    assert Scene().board(1, TOPMAN).answer("11").purses == [12, 10]


@pytest.mark.parametrize(("powers", "purse"), [("standard", 14), ("printed", 12)])
def test_freed_slave_is_paid_for_higher_ranks(powers, purse):
    assert Scene(dens=[[9, 16, 23]], powers=powers).day(12, TOPMAN).purses[0] == purse


def test_mutineer_discards_the_lowest_other_character_even_a_higher_one():
    scene = Scene(dens=[[16, 23]]).day(13, TOPMAN)
    assert (scene.dens[0], scene.discards[0], scene.purses[0]) == ([13, 23], [16], 12)


def test_mutineer_alone_pays_nothing():
    scene = Scene().day(13, TOPMAN)
    assert (scene.dens[0], scene.purses[0]) == ([13], 10)


def test_mutineers_lower_victim_loses_its_night_action_and_a_higher_one_has_had_it():
    # The Barkeep never pays. The Bosun is paid 2 for the Mutineer before it goes.
    scene = Scene(dens=[[7], [19]]).day(13, 13)
    assert (scene.purses, scene.discards) == ([12, 14], [[7], [19]])


def test_brutes_victim_takes_no_action_and_no_booty():
    scene = Scene().day(14, 29)
    assert (scene.purses, scene.booty, scene.discards) == ([10, 10], ["goods", ""], [[], [29]])


def test_brute_discards_itself_when_highest():
    scene = Scene().day(14, 9)
    assert (scene.discards, scene.booty) == ([[14], []], ["", "goods"])


@pytest.mark.parametrize(
    ("ranks", "left"),
    [
        ((14, 14), [(0, 14)]),
        ((14, 14, 14), [(0, 14)]),
        ((14, 14, 16, 23), [(0, 14), (1, 14)]),
        ((14, 14, 23), [(0, 14)]),
    ],
)
def test_several_brutes_strike_from_the_lowest_up(ranks, left):
    # At rank 14 yellow has influence 6 and red 1, so these colours put seat 0 lowest.
    scene = Scene(len(ranks))
    for seat, pirate in enumerate(scene.pirates):
        pirate.colour = seat + 1
    assert scene.board(*ranks).ship == left


def test_gunner_pays_three_and_aims_at_any_den_but_not_the_ship():
    scene = Scene(4, dens=[[7], [], [9]]).board(15, TOPMAN, TOPMAN, TOPMAN)
    assert scene.options_now == ["shoot p1 7 Barkeep", "shoot p3 9 Carpenter"]
    scene.answer("p3 9")
    assert (scene.purses[0], scene.discards) == (7, [[], [], [9], []])


def test_gunner_pays_with_no_target():
    scene = Scene().board(15, TOPMAN)
    assert (scene.purses[0], scene.asked) == (7, (Ask.TAKE, 1))


def test_gunner_fires_with_too_little_and_at_its_own_den_if_it_must():
    scene = Scene(purses=[1], dens=[[7]]).day(15, TOPMAN)
    assert (scene.purses[0], scene.discards[0]) == (0, [7])


def test_topman_pays_the_smallest_den_and_a_tie():
    assert last_day(3, dens=[[16], [16], [16, 2]]) == [15, 15, 10]
    assert last_day(dens=[[16], []]) == [10, 10]


def test_spanish_spy_draws_before_its_own_officers_go_back_and_the_draws_do_nothing():
    scene = Scene(booty=["officer officer chest", "officer"], dens=[[], [7]])
    scene.state.bag = [SABER, OFFICER]
    scene.day(17, TOPMAN)
    assert scene.booty == ["chest goods saber officer", "goods officer"]
    assert (scene.state.bag, scene.dens) == ([OFFICER, OFFICER], [[17], [7, 16]])


def test_cook_takes_two_and_the_lowest_goes_without():
    scene = Scene(today="chest jewel").day(18, TOPMAN, then=["jewel"])
    assert (scene.booty, scene.dens) == (["chest jewel", ""], [[18], [16]])


def test_cook_takes_its_second_tile_after_an_officer_and_is_then_discarded():
    scene = Scene(3, today="officer chest goods").board(18, TOPMAN, TOPMAN).answer("officer")
    assert scene.asked == (Ask.TAKE, 0)
    scene.answer("chest")
    assert (scene.booty[0], scene.dens[0], scene.discards[0]) == ("chest officer", [], [18])


@pytest.mark.parametrize("takes", [("chest", "officer"), ("officer", "officer")])
def test_cook_is_discarded_once_by_an_officer_taken_second(takes):
    scene = Scene(today=" ".join(takes)).day(18, TOPMAN, then=takes)
    assert (scene.booty[0], scene.dens[0], scene.discards[0]) == (" ".join(takes), [], [18])


def test_cook_still_uses_a_saber_that_it_takes_after_an_officer():
    scene = Scene(today="officer saber", dens=[[], [9]]).day(18, TOPMAN, then=["officer"])
    assert scene.discards == [[18], [9]]


def test_cook_uses_a_saber_before_its_second_tile():
    scene = Scene(today="saber saber", dens=[[], [2, 9]]).board(18, TOPMAN).answer("saber")
    assert scene.asked == (Ask.STRIKE, 0)
    assert scene.answer("carpenter").asked == (Ask.TAKE, 0)
    assert scene.finish().discards == [[], [2, 9]]


def test_cook_takes_one_if_one_is_left():
    scene = Scene().day(18, TREASURER)
    assert [took.seat for took in scene.seen(Took)] == [1, 0]


def test_bosun_is_paid_for_lower_ranks_every_night():
    scene = Scene(dens=[[2, 9, 23]]).day(19, TOPMAN)
    assert scene.purses[0] == 14
    assert scene.next_day(TOPMAN, TREASURER).finish().purses[0] == 20


def test_printed_bosun_is_paid_once_by_day():
    scene = Scene(dens=[[2, 9, 23]], powers="printed").board(19, TOPMAN)
    assert scene.purses[0] == 14
    assert scene.finish().next_day(TOPMAN, TREASURER).finish().purses[0] == 14


def test_armorer_is_paid_for_sabers_including_todays():
    scene = Scene(today="saber goods", booty=["saber"]).day(20, TOPMAN, then=["saber"])
    assert scene.purses == [12, 10]


@pytest.mark.parametrize(
    ("sale", "purse", "left"),
    [("2 relic", 13, "chest chest relic"), ("3 relic", 15, "chest chest")],
)
def test_merchant_makes_one_sale_of_its_owners_choice(sale, purse, left):
    scene = Scene(booty=["relic relic relic chest chest"]).board(21, TOPMAN)
    assert scene.options_now == ["sell 2 chest", "sell 2 relic", "sell 3 relic"]
    scene.answer(sale)
    assert (scene.purses[0], scene.booty[0], scene.asked) == (purse, left, (Ask.TAKE, 0))


def test_merchant_must_sell_at_a_loss_and_sells_nothing_without_a_pair():
    scene = Scene(today="", booty=["chest chest", "chest jewel"]).day(21, 21)
    assert (scene.purses, scene.booty) == ([13, 10], ["", "chest jewel"])


@pytest.mark.parametrize("kind", ["saber", "officer", "map"])
def test_merchant_sells_worthless_tiles_too_and_they_go_back_to_the_bag(kind):
    scene = Scene(today="", booty=[f"{kind} {kind}"])
    bag = sorted(scene.state.bag + scene.pirates[0].booty.tiles)
    assert (scene.day(21, TOPMAN).purses[0], sorted(scene.state.bag)) == (13, bag)


def test_surgeon_takes_back_one_of_its_owners_discards():
    scene = Scene(discards=[[1, 14], [7]]).board(22, TOPMAN)
    assert scene.options_now == ["revive 1 Parrot", "revive 14 Brute"]
    assert scene.answer("brute").discards == [[1], [7]]
    assert 14 in scene.pirates[0].hand


def test_surgeon_and_voodoo_witch_find_nobody_from_an_earlier_campaign():
    scene = Scene(day=6, discards=[[2, 3], [2, 3]])
    scene.state.undealt = tuple(range(23, 29))
    scene.pirates[0].hand, scene.pirates[1].hand = [5, 22], [5, 11]
    scene.day(5, 5).board(22, 11)
    assert (scene.asked, scene.purses) == ((Ask.TAKE, 0), [10, 10])


def test_treasurer_counts_goods_jewels_and_chests():
    assert last_day(dens=[[23]], booty=["goods jewel chest map saber"])[0] == 10 + 9 + 3


def test_gambler_pays_for_each_tile_and_wins_eight_at_the_end():
    scene = Scene(booty=["saber officer map", "map map"], purses=[10, 1]).board(24, 24)
    assert scene.purses == [7, 0]
    assert last_day(dens=[[24]]) == [18, 10]


def test_governors_daughter_pays_alone_and_costs_with_a_rival_in_a_den():
    assert last_day(dens=[[25]], discards=[[], [25]]) == [16, 10]
    assert last_day(3, dens=[[25], [25]]) == [7, 7, 10]


def test_quartermaster_is_paid_for_each_tile_and_costs_eight_at_the_end():
    assert Scene(booty=["saber officer relic"]).board(26, TOPMAN).purses[0] == 13
    assert last_day(dens=[[26]]) == [2, 10]


def test_granny_wata_alone_in_the_dens_pays_two():
    assert Scene(discards=[[], [27]]).day(27, TOPMAN).purses == [12, 10]


def test_two_granny_watas_go_before_any_den_acts():
    # Were she still there, the Freed Slave would be paid for her.
    scene = Scene(3, dens=[[12], [], [27]]).day(2, 27, 2)
    assert (scene.discards, scene.purses) == ([[], [27], [27]], [10, 10, 10])
    scene = Scene(dens=[[12, 27]]).day(2, 27)
    assert (scene.discards, scene.purses) == ([[27], [27]], [10, 10])


def test_first_officer_counts_itself():
    # With the Monkey and the last day's Cabin Boy, three.
    assert last_day(dens=[[2, 28]]) == [13, 10]


def test_captain_gains_three_and_doubles_the_cost_of_relics():
    assert Scene().board(29, TOPMAN).purses == [13, 10]
    assert last_day(dens=[[29]], booty=["relic", "relic"]) == [4, 7]


def test_spanish_governor_empties_its_own_den_and_then_moves_in():
    scene = Scene(dens=[[7, 9], [9]]).day(30, TOPMAN)
    assert (scene.dens, scene.discards) == ([[30], [9, 16]], [[7, 9], []])
