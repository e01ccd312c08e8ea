"""The properties of ratings, seating and league limits that docs/organisers.md promises."""

from collections import Counter
from contextlib import closing
from itertools import combinations, permutations
from random import Random

import pytest

import storage.ratings
from engines.result import places_by
from referee.competitions import ratings, results, rounds, seating, standings
from storage import leagues
from storage.database import connect
from storage.models import Terms
from storage.players import Player
from storage.ratings import Skill
from tests.referee.test_results import Club, changes, close, judged, leave, table_of


def random_games(leaving):
    """Results of two to six people, alone or in teams, with many ties."""
    for seed in range(400):
        rng = Random(seed)
        seats, teams = rng.choice([(2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (4, 2), (6, 2), (6, 3)])
        table, sides = table_of(*range(1, seats + 1)), [seat % teams for seat in range(seats)]
        scores = [rng.randint(0, 3) for _ in range(teams)]
        places = places_by([scores[side] for side in sides])
        for seat in rng.sample(range(seats), rng.randint(leaving, seats if leaving else 0)):
            leave(table, seat, rng.randint(1, 4))
        if leaving and rng.random() < 0.4:
            close(table)
            places = None
        yield rng, judged(table, places, sides)


def any_skill(rng):
    return Skill(rng.uniform(5, 45), rng.uniform(0.5, ratings.NEWCOMER.sigma), 9)


def test_three_who_share_a_win_gain_more_than_fourth_place():
    gains = changes(table_of(1, 2, 3, 4, 5), (1, 1, 1, 4, 5))
    assert gains[1] == gains[2] == gains[3] > 0 > gains[4] > gains[5]


@pytest.mark.parametrize("leaving", [0, 1])
def test_among_equals_a_better_place_never_gains_less_and_level_places_the_same(leaving):
    for rng, played in random_games(leaving):
        skill = any_skill(rng)
        after = ratings.after(played, {each.player_id: skill for each in played.placings})
        for one, other in permutations([each for each in played.placings if each.rated], 2):
            if one.place <= other.place:
                assert after[one.player_id].mu >= after[other.player_id].mu - 1e-9


def test_two_equals_keep_their_order_whoever_else_is_at_the_table():
    for rng, played in random_games(leaving=0):
        before = {each.player_id: any_skill(rng) for each in played.placings}
        one, other = sorted(rng.sample(played.placings, 2), key=lambda each: each.place)
        for each in played.placings:
            if each.side in (one.side, other.side):
                before[each.player_id] = before[one.player_id]
        after = ratings.after(played, before)
        lead = after[one.player_id].mu - after[other.player_id].mu
        assert lead > 0 if one.place < other.place else lead == pytest.approx(0)


def test_leaving_never_gains():
    for rng, played in random_games(leaving=1):
        before = {each.player_id: any_skill(rng) for each in played.placings}
        after = ratings.after(played, before)
        left = [each.player_id for each in played.placings if each.part == "left"]
        assert left and all(after[each].mu < before[each].mu for each in left)


def test_working_every_rating_out_again_carries_on_where_it_stopped():
    with closing(connect(":memory:")) as db:
        club = Club(db)
        club.play(range(1, 51))
        right = club.figures
        db.execute("UPDATE placings SET mu = 50, sigma = 8")
        db.execute("UPDATE ratings SET mu = 50")
        ratings.adopt_model(db)
        (ladder,) = storage.ratings.being_reworked(db, 9)
        ratings.rework_some(db, ladder)
        # As at a second start.
        ratings.adopt_model(db)
        assert storage.ratings.rework_from(club.db, ladder) == ratings.GAMES_AT_ONCE + 1
        club.catch_up()
        assert club.figures == right


def season(people, counts, size, length):
    """The tables so far, after each round."""
    entrants, earlier = [Player(n, n, "") for n in range(people)], []
    asked = rounds.Request("limbo", counts, size, Terms(), None, 1, at_once=True)
    for number in range(length):
        earlier += rounds.draw(1, entrants, earlier, asked, Random(number))[0]
        yield [fixture.player_ids for fixture in earlier]


def spread(people, turns):
    had = Counter(turns)
    return max(had.values()) - min(had[each] for each in range(people))


@pytest.mark.parametrize(("people", "size"), [(11, 4), (7, 4), (13, 4), (14, 5), (7, 2), (9, 2)])
def test_the_small_table_and_the_first_seat_go_round(people, size):
    for tables in season(people, (2, 3, 4, 5), size, 8):
        largest = max(map(len, tables))
        small = [each for table in tables if len(table) < largest for each in table]
        assert spread(people, small) <= 1
        assert spread(people, [table[0] for table in tables]) <= 2


def test_at_one_table_everyone_sits_first_once():
    *_, tables = season(5, (3, 4, 5), 5, 5)
    assert sorted(table[0] for table in tables) == [0, 1, 2, 3, 4]


def test_a_latecomer_is_not_owed_the_small_tables_that_they_missed():
    *_, tables = season(7, (3, 4), 4, 7)
    earlier = [tables[n : n + 2] for n in range(0, 14, 2)]
    favours = seating.favours(earlier)
    assert {favours[each] for each in range(7)} == {favours["latecomer"]}


def test_byes_go_round():
    byes = []
    for _ in range(7):
        byes += seating.next_in_turn(range(7), byes, 2)
        assert spread(7, byes) <= 1
    assert byes[:4] == [0, 1, 2, 3]


@pytest.mark.parametrize("limit", [1, 3])
def test_a_limited_league_follows_its_rule_through_voids_and_a_recount(limit, monkeypatch):
    monkeypatch.setattr(standings, "JUDGED_AT_ONCE", 10)
    with closing(connect(":memory:")) as db:
        club = Club(db)
        club.league.same_opponents = limit
        leagues.save(db, club.league)

        def by_the_rule():
            met, games = Counter(), Counter()
            for played in storage.results.onward(db, 1, None, 0, 999):
                if not played.void:
                    pairs = [*combinations(sorted(each.name for each in played.placings), 2)]
                    games.update({name for pair in pairs if met[pair] < limit for name in pair})
                    met.update(pairs)
            return games

        def games_counted():
            return {name: games for name, (_, games, _) in club.figures[1].items()}

        club.play(range(1, 41))
        for voided in (None, 1, 3, 40, 7):
            if voided:
                results.strike(db, voided)
            assert games_counted() == by_the_rule()
        standings.begin_recount(db, club.league)
        # Behind and ahead of the recount, with games ending in between.
        for voided, later in ((2, 41), (12, 42), (9, 43)):
            results.strike(db, voided)
            club.play([later])
        club.catch_up()
        assert games_counted() == by_the_rule()
