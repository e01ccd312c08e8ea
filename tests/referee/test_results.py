"""Each row of the table of effects in docs/organisers.md, and working figures out again."""

from contextlib import closing
from random import Random

import pytest
from openskill.models import BradleyTerryFull

import storage.ratings
import storage.standings
from engines.result import Result, firsts
from referee.competitions import placings, ratings, results, standings
from storage import leagues, players, tables
from storage.database import connect
from storage.leagues import League
from storage.migrate import migrate
from storage.models import Cause, Parting, Phase, Seat, Stay, Table, Terms
from storage.ratings import Ladder
from storage.results import GameKind, Played

LADDER = Ladder(1, "libtis")


def table_of(*people, number=1):
    """A finished table. None is a computer."""
    table = Table(number, LADDER.game, 1, number, "", None, Terms(), "", 0, Phase.FINISHED)
    table.seats = [Seat(f"P{who}", who) for who in people]
    table.stays = [Stay(who, f"P{who}", n) for n, who in enumerate(people) if who]
    return table


def leave(table, seat, at, parting=Parting.RESIGNED, heir=None):
    stay = [each for each in table.stays if each.seat == seat][-1]
    stay.parting, stay.left_at = parting, at
    table.seats[seat] = Seat("", heir)
    if heir:
        table.stays.append(Stay(heir, f"P{heir}", seat, from_move=at))


def close(table, cause=Cause.AGREED):
    table.phase, table.closed = Phase.CLOSED, cause


def judged(table, places, sides=None):
    sides = sides or list(range(len(table.seats)))
    result = places and Result((0,) * len(places), (), places, firsts(places))
    if verdict := placings.judge(table, result, sides):
        kind, placed = verdict
        for placing in placed:
            placing.player_id = placing.user_id
        span = table.id, table.id
        return Played(0, table.id, *LADDER, kind, sides.count(0), *span, placings=placed)
    return None


def changes(table, places, sides=None):
    """How each rated newcomer's rating moves."""
    played = judged(table, places, sides)
    before = {placing.player_id: ratings.NEWCOMER for placing in played.placings}
    return {who: ratings.shown(s.mu) - 1000 for who, s in ratings.after(played, before).items()}


def by_openskill(*ranks, size=1):
    model = BradleyTerryFull(sigma=4, beta=4)
    rated = model.rate([[model.rating() for _ in range(size)] for _ in ranks], ranks=list(ranks))
    return [round(40 * team[0].mu) - 1000 for team in rated]


def test_computers_are_skipped():
    won, lost = by_openskill(1, 2)
    assert changes(table_of(1, None, 2, None), (4, 1, 2, 3)) == {1: lost, 2: won}


def test_hints_cooperation_and_beating_computers_are_unrated():
    hinted = table_of(1, 2)
    hinted.terms.hints = True
    for table, places, sides, kind in [
        (hinted, (1, 2), None, GameKind.HINTED),
        (table_of(1, 2, 3), (1, 1, 1), [0, 0, 0], GameKind.COOPERATIVE),
        (table_of(1, None), (1, 2), None, GameKind.AGAINST_COMPUTERS),
        (table_of(1, None, 2, None), (1, 3, 1, 3), [0, 1, 0, 1], GameKind.AGAINST_COMPUTERS),
    ]:
        assert judged(table, places, sides).kind is kind
        assert changes(table, places, sides) == {}


def test_a_team_is_one_side_and_its_computer_a_newcomer():
    won, lost = by_openskill(1, 2, size=2)
    moved = changes(table_of(1, 2, None, 3), (1, 3, 1, 3), [0, 1, 0, 1])
    assert moved == {1: won, 2: lost, 3: lost}


@pytest.mark.parametrize("parting", Parting)
def test_a_leaver_is_last_though_the_seat_wins_and_the_substitute_is_unrated(parting):
    table = table_of(1, 2, 3)
    leave(table, 0, 5, parting, heir=4)
    assert changes(table, (1, 2, 3)) == dict(zip((2, 3, 1), by_openskill(1, 2, 3), strict=True))


def test_each_leaver_is_rated_as_last_of_all_and_going_quiet_is_leaving():
    table = table_of(1, 2, 3)
    leave(table, 1, 9)
    table.seats[0].kept, table.seats[0].acted_at = True, 4
    won, _, lost = by_openskill(1, 2, 3)
    assert changes(table, (1, 2, 3)) == {3: won, 2: lost, 1: lost}
    assert [each.place for each in judged(table, (1, 2, 3)).placings] == [3, 2, 1]


def test_someone_who_comes_back_gets_the_seats_place():
    table = table_of(1, 2)
    leave(table, 0, 5, heir=1)
    assert changes(table, (1, 2)) == dict(zip((1, 2), by_openskill(1, 2), strict=True))


def test_leaving_a_team_that_wins_is_a_loss_for_the_leaver_alone():
    table = table_of(1, 2, 3, 4)
    leave(table, 0, 5)
    won, lost = by_openskill(1, 2, size=2)
    assert changes(table, (1, 3, 1, 3), [0, 1, 0, 1]) == {1: lost, 2: lost, 3: won, 4: lost}


def test_closing_a_game_does_not_protect_its_leaver():
    table = table_of(1, 2, 3)
    leave(table, 0, 5)
    close(table)
    won, _ = by_openskill(1, 2)
    assert changes(table, None) == {1: by_openskill(1, 1, 3)[2], 2: won, 3: won}


def test_when_everyone_leaves_everyone_loses():
    table = table_of(1, 2)
    leave(table, 0, 5)
    leave(table, 1, 6)
    close(table, Cause.DESERTED)
    _, lost = by_openskill(1, 2)
    assert changes(table, None) == {1: lost, 2: lost}


def test_other_closed_games_have_no_result():
    table = table_of(1, 2)
    close(table)
    assert judged(table, None) is None
    leave(table, 0, 5)
    close(table, Cause.MODERATOR)
    assert judged(table, None) is None


class Club:
    """A server with one league, and numbered games that are the same in every club."""

    def __init__(self, db):
        self.db = db
        migrate(db)
        self.league = League(0, 1, 1, "All", [], 0, 10_000, [7, 4, 2, 1])
        leagues.add(db, self.league)

    def play(self, numbers):
        for number in numbers:
            rng = Random(number)
            # The first game has a player who is in no other.
            table = table_of(*rng.sample(range(1, 7), 2), 7 + (number > 1), number=number)
            played = judged(table, rng.choice([(1, 2, 3), (3, 1, 2), (1, 1, 3), (2, 2, 1)]))
            for each in played.placings:
                each.player_id = players.enrol(self.db, 1, each.user_id, each.name)
            tables.save(self.db, table)
            results.keep(self.db, played)

    def catch_up(self):
        while storage.ratings.being_reworked(self.db, 1):
            ratings.rework_some(self.db, LADDER)
        while storage.standings.being_recounted(self.db, 1):
            standings.recount_some(self.db, self.league.id)

    @property
    def figures(self):
        ladder = {
            r.name: (r.mu, r.games) for r in storage.ratings.ladder_rows(self.db, LADDER, 0, 99)
        }
        table = standings.read(self.db, self.league)
        return ladder, {each.name: (each.points, each.games, each.wins) for each in table}


@pytest.fixture
def clubs():
    with closing(connect(":memory:")) as one, closing(connect(":memory:")) as other:
        yield Club(one), Club(other)


def test_voids_amid_new_games_and_a_recount_leave_no_trace(clubs, monkeypatch):
    monkeypatch.setattr(standings, "RESULTS_AT_ONCE", 30)
    club, untouched = clubs
    club.play(range(1, 131))
    standings.begin_recount(club.db, club.league)
    # Behind and ahead of both the rework and the recount, with games ending in between.
    for voided, later in ((20, 131), (120, 132), (1, 133), (132, 134)):
        results.strike(club.db, voided)
        club.play([later])
    assert storage.ratings.being_reworked(club.db, 1)
    club.catch_up()
    untouched.play(number for number in range(1, 135) if number not in (1, 20, 120, 132))
    assert club.figures == untouched.figures


def test_deleting_a_person_changes_nobody_elses_figures_even_after_a_void(clubs):
    for club in clubs:
        club.play(range(1, 21))
    results.anonymise(clubs[0].db, 3)
    for club in clubs:
        results.strike(club.db, 2)
    for without, whole in zip(*(club.figures for club in clubs), strict=True):
        del whole["P3"]
        assert without == whole
    assert results.data_of(clubs[0].db, 3) == []


@pytest.mark.parametrize(
    ("place", "sharing", "points"), [(1, 2, "5.5"), (1, 3, "4.33"), (4, 2, "0.5"), (5, 1, "0")]
)
def test_those_who_are_level_split_their_places_points(place, sharing, points):
    league = League(0, 1, 1, "", [], 0, 1, [7, 4, 2, 1])
    assert standings.figure(standings.worth(league, place, sharing)) == points
