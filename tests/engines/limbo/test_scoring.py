import pytest
from pydantic import ValidationError

from engines.levels import Level
from engines.limbo import ENGINE
from engines.limbo.chaos import chaos
from engines.limbo.options import LimboOptions
from engines.limbo.scoring import Match
from engines.limbo.tactics import TACTICS
from tests.engines.limbo.arranged import arrange, cards, play


@pytest.mark.parametrize(
    ("corner", "left"),
    [
        ("JH JD QH KH", 2),
        ("JH JS", 2),
        ("QC KC AC joker", 1),
        ("JS QS KS AS", 1),
        ("joker joker joker", 1),
        ("joker joker", 0),
        ("AS joker", 2),
        ("JH QH joker", 3),
        ("JH QD KH", 3),
        ("KH AH JH", 3),
        ("JD JC", 2),
        ("JH JD QH KH AH", 0),
        ("JH QH KH QS KS AS", 0),
        ("", 0),
    ],
)
def test_the_chaos_cancels_pairs_and_then_straights(corner, left):
    assert len(chaos(cards(corner)).left) == left


def match(*history, players=4, **options):
    return Match(LimboOptions(**options), players, history)


def test_solo_goes_to_the_fewest_foes_and_ignores_the_shadow():
    result = match((2, 4, 2, 0), players=3, shadow=True).result()
    assert (result.scores, result.places, result.winners) == ((2, 4, 2), (1, 3, 1), (0, 2))


@pytest.mark.parametrize(
    ("history", "options", "places", "winners"),
    [
        ([(2, 4, 2, 0)], {}, (1, 3, 1), ()),
        ([(2, 4, 3, 2)], {}, (1, 3, 2), (0,)),
        ([(3, 1, 3, 2)], {}, (2, 1, 2), (1,)),
        ([(1, 2, 3, 0), (0, 2, 2, 1), (1, 2, 3, 0)], {"match": "wins"}, (1, 2, 2), ()),
        ([(1, 2, 0, 3)], {"match": "lives", "target": 3}, (2, 3, 1), (2,)),
        ([(1, 2, 3, 0)], {"match": "lives", "target": 3}, (1, 2, 3), ()),
    ],
)
def test_a_rival_shadow_can_win_share_or_end_a_match(history, options, places, winners):
    rivals = {"players": 3, "shadow": True, "rival": True, **options}
    assert not match(*history[:-1], **rivals).is_over()
    assert match(*history, **rivals).is_over()
    result = match(*history, **rivals).result()
    assert (result.places, result.winners) == (places, winners)


@pytest.mark.parametrize("options", [{}, {"shadow": True, "mode": "battle"}])
def test_only_a_shadow_in_solo_can_be_a_rival(options):
    with pytest.raises(ValidationError, match="rival only in solo"):
        LimboOptions(rival=True, **options)


def test_a_computer_counts_a_rival_shadows_lead_against_itself():
    def worth(shadows_foes, rival):
        corners = ["JH", "QS", "KD", shadows_foes]
        state = arrange("2H", "3H", "4H", foes="AH AC", corners=corners, shadow=True, rival=rival)
        return TACTICS.worths(state, Level.NORMAL)[0]

    assert worth("", rival=True) < worth("JS KC QD", rival=True)
    assert worth("", rival=False) == worth("JS KC QD", rival=False)


def test_battle_adds_up_partners_and_the_shadow_stands_by():
    result = match((0, 2, 5, 2, 9), mode="battle", shadow=True).result()
    assert (result.winners, result.teams) == ((1, 3), (0, 1, 0, 1))
    assert match((1, 2, 3, 2), mode="battle").result().winners == (0, 1, 2, 3)


def test_partners_foes_do_not_cancel_across_corners():
    state = arrange("2H", "3H", "4H", "5H", foes="QH", corners=["", "AS", "QD", ""], mode="battle")
    play(state, "2H", "3H", "4H", "5H")
    assert ENGINE.result(state).winners == (1, 3)


@pytest.mark.parametrize(("cycle", "winners"), [("2H 3H 4H", (0, 1, 2)), ("3H 2H 4H", ())])
def test_team_solitaire_is_won_only_by_clearing_every_corner(cycle, winners):
    corners = ["JH QH AH AD", "JD QD KD joker joker", "JC JS QC QS KC KS AC AS"]
    state = arrange(*cycle.split(), foes="KH", corners=corners, mode="solitaire")
    play(state, *cycle.split())
    assert ENGINE.waiting(state) == ()
    assert (ENGINE.result(state).winners, ENGINE.result(state).teams) == (winners, (0, 0, 0))


def test_the_shadows_foes_lose_a_team_solitaire():
    assert match((0, 0, 0, 2), players=3, mode="solitaire", shadow=True).result().winners == ()


def test_shared_rounds_count_for_each_winner_and_can_share_the_match():
    shared = (1, 1, 3, 4)
    assert not match(shared, match="wins").is_over()
    assert not match(shared, shared, match="wins", target=3).is_over()
    ended = match(shared, (5, 5, 0, 5), shared, match="wins")
    assert ended.is_over()
    assert (ended.result().scores, ended.result().winners) == ((2, 2, 1, 0), (0, 1))


def test_the_team_races_the_foes_for_round_wins():
    won, lost = (0, 0, 0, 0), (0, 2, 0, 0)
    race = {"mode": "solitaire", "match": "wins"}
    assert not match(won, lost, **race).is_over()
    assert match(won, lost, lost, **race).is_over()
    assert match(won, lost, lost, **race).result().winners == ()
    assert match(won, lost, won, **race).result().winners == (0, 1, 2, 3)


def test_lives_end_with_the_round_that_leaves_anyone_none():
    first = (9, 1, 2, 3)
    assert not match(first, match="lives").is_over()
    assert match(first, (1, 0, 0, 0), match="lives").is_over()
    result = match(first, (3, 2, 1, 4), match="lives").result()
    assert (result.scores, result.winners) == ((-2, 7, 7, 3), (1, 2))


def test_partners_share_a_pool_of_twice_the_lives():
    pooled = {"mode": "battle", "match": "lives", "target": 3}
    assert not match((5, 1, 0, 1), **pooled).is_over()
    ended = match((5, 1, 0, 1), (0, 1, 1, 1), **pooled)
    assert ended.is_over()
    assert (ended.result().scores, ended.result().winners) == ((0, 2, 0, 2), (1, 3))


@pytest.mark.parametrize(
    ("mode", "over"), [("solo", False), ("battle", False), ("solitaire", True)]
)
def test_the_shadow_has_lives_only_in_team_solitaire(mode, over):
    assert match((0, 0, 0, 0, 9), mode=mode, shadow=True, match="lives", target=2).is_over() == over


def test_team_solitaire_by_lives_scores_the_rounds_before_the_last():
    rounds = [(4, 4, 4, 4)] * 3
    assert not match(*rounds[:2], mode="solitaire", match="lives").is_over()
    result = match(*rounds, mode="solitaire", match="lives").result()
    assert (result.scores, result.winners) == ((2, 2, 2, 2), ())


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"mode": "solitaire", "jokers": 1}, "0 or 2 jokers"),
        ({"mode": "solitaire", "jokers": 3}, "0 or 2 jokers"),
        ({"hard": True}, "belongs to team solitaire"),
        ({"mode": "battle", "hard": True}, "belongs to team solitaire"),
        ({"target": 3}, "single round has no target"),
        ({"match": "wins", "target": 4}, "2 or 3"),
        ({"match": "lives", "target": 0}, "greater than or equal to 1"),
        ({"jokers": 4}, "less than or equal to 3"),
    ],
)
def test_an_impossible_mix_is_refused_with_its_reason(options, reason):
    with pytest.raises(ValidationError, match=reason):
        LimboOptions(**options)


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({}, (3, 4, 5)),
        ({"mode": "solitaire"}, (3, 4, 5)),
        ({"mode": "solitaire", "hard": True}, (3, 4)),
        ({"shadow": True}, (3, 4)),
        ({"mode": "battle", "shadow": True}, (4,)),
    ],
)
def test_the_options_decide_how_many_can_play(options, counts):
    assert ENGINE.player_counts(LimboOptions(**options)) == counts
