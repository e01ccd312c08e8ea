"""The rules in docs/organisers.md, with no Discord."""

from dataclasses import replace
from functools import partial

import pytest

from engines.registry import engine_for
from referee.competitions import league_rules, rounds
from referee.refusals import Why
from referee.timing import DAY
from storage import leagues, moderation_log
from storage.models import Terms
from tests.referee.asking import ANN, BOB, CHANNEL, DEE, ELSEWHERE, SERVER, refused

LIMBO = rounds.Request("limbo", (3, 4, 5), 4, Terms(), None, CHANNEL, at_once=True)


async def season(referee, name="Spring", days=30, **terms):
    blank = league_rules.blank(SERVER, CHANNEL, referee.now())
    amend = partial(replace, name=name, ends_at=referee.now() + days * DAY, **terms)
    return await referee.leagues.settle(DEE, blank, amend)


async def sign_up(referee, league, *people):
    for person in people:
        await referee.leagues.sign_up(SERVER, league.id, person, f"Person {person}")


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"name": "SPRING"}, Why.LEAGUE_NAME_TAKEN),
        ({"days": 0}, Why.SEASON_BACKWARDS),
        ({"days": 3 * 366 + 1}, Why.SEASON_TOO_LONG),
        ({"points": [7, 6, 5, 4, 3, 2, 1]}, Why.TOO_MANY_PLACES),
        ({"points": [0]}, Why.POINTS_OUT_OF_RANGE),
        ({"points": [1001]}, Why.POINTS_OUT_OF_RANGE),
        ({"points": [3, 5]}, Why.POINTS_OUT_OF_ORDER),
    ],
)
async def test_impossible_terms_store_nothing(referee, terms, why):
    spring = await season(referee)
    with refused(why):
        await season(referee, **{"name": "Summer"} | terms)
    assert await referee.leagues.of_server(SERVER) == [spring]


async def test_a_server_keeps_fifty_leagues(referee):
    kept = [await season(referee, f"Season {number}") for number in range(50)]
    with refused(Why.TOO_MANY_LEAGUES):
        await season(referee)
    await referee.leagues.disband(DEE, kept[0])
    assert (await season(referee)).name == "Spring"


async def test_signing_up_and_withdrawing(referee, time):
    league = await season(referee)
    await sign_up(referee, league, ANN)
    with refused(Why.ALREADY_SIGNED_UP):
        await sign_up(referee, league, ANN)
    with refused(Why.NOT_SIGNED_UP):
        await referee.leagues.withdraw(league, BOB)
    with refused(Why.NO_SUCH_LEAGUE):
        await referee.leagues.sign_up(ELSEWHERE, league.id, BOB, "Bob")
    await referee.leagues.withdraw(league, ANN)
    time.now += 30 * DAY
    with refused(Why.SEASON_OVER):
        await sign_up(referee, league, BOB)
    assert await referee.reader.read(leagues.signed_up, league.id) == []


async def test_a_league_holds_120(referee):
    league = await season(referee)
    await sign_up(referee, league, *range(1, 121))
    with refused(Why.LEAGUE_FULL):
        await sign_up(referee, league, 121)
    assert len(await referee.reader.read(leagues.signed_up, league.id)) == 120


async def test_a_round_seats_everyone_once_and_waits_for_the_last(referee):
    league = await season(referee)
    await sign_up(referee, league, 1)
    with refused(Why.TOO_FEW_SIGNED_UP):
        await referee.leagues.draw_round(DEE, league, LIMBO)
    await sign_up(referee, league, *range(2, 8))

    fixtures, repeats = await referee.leagues.draw_round(DEE, league, LIMBO)
    assert ([len(each.player_ids) for each in fixtures], repeats) == ([4, 3], 0)
    assert len({player for each in fixtures for player in each.player_ids}) == 7
    with refused(Why.ROUND_UNFINISHED):
        await referee.leagues.draw_round(DEE, league, LIMBO)
    second, _ = await referee.leagues.draw_round(DEE, league, LIMBO, overlap=True)
    assert {each.round for each in second} == {2}

    logged = await referee.reader.read(moderation_log.latest, SERVER, 0, 10)
    assert [each.action for each in logged] == ["drew_round", "drew_round", "started_league"]
    assert {each.moderator_id for each in logged} == {DEE}


async def test_a_round_is_of_the_leagues_games_and_within_its_season(referee, time):
    one = await season(referee, games=["limbo"])
    two = await season(referee, "Summer", games=["limbo", "libtis"])
    assert rounds.game_of_round(one, "", time.now) == "limbo"
    assert rounds.game_of_round(two, "libtis", time.now) == "libtis"
    for league, game, days, why in (
        (one, "libtis", 0, Why.GAME_NOT_IN_LEAGUE),
        (two, "", 0, Why.GAME_NOT_IN_LEAGUE),
        (one, "", -1, Why.ROUND_BEFORE_SEASON),
        (one, "", 30, Why.ROUND_AFTER_SEASON),
    ):
        with refused(why):
            rounds.game_of_round(league, game, time.now + days * DAY)


def test_a_round_needs_places_and_a_size_that_the_game_allows():
    limbo = engine_for("limbo")
    assert rounds.table_sizes(limbo, limbo.options_type(), 5) == (3, 4, 5)
    with refused(Why.TABLE_SIZE):
        rounds.table_sizes(limbo, limbo.options_type(), 2)
    with refused(Why.COOPERATIVE_ROUND):
        rounds.table_sizes(limbo, limbo.options_type(mode="solitaire"))
