"""A competition that runs itself, from sign-up to podium. Each step is one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from sqlite3 import Connection

import storage.ratings
import storage.standings
from engines.contract import Setup
from engines.registry import engine_for, is_available
from referee import timing
from referee.competitions import bulletins, entrants, knockout, rounds, rulings, standings
from referee.competitions.bulletins import News
from referee.competitions.draws import Draw, Lineup
from referee.competitions.entrants import programme_of
from referee.competitions.league_rules import existing
from referee.competitions.ratings import NEWCOMER
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby
from referee.tables.session import Session
from referee.timing import DAY, HOUR, MINUTE
from storage import decks, leagues, memberships, players
from storage.leagues import Ending, Fixture, Format, League, Programme
from storage.models import Clock, Pace, Profile, Stake

MOST_ROUNDS = 20
SHORTEST_ROUND, LONGEST_ROUND = 10 * MINUTE, 60 * DAY
# A game with no clock would let one person hold a table up until the deadline.
USUAL_ROUND = {Pace.LIVE: 3 * HOUR, Pace.DAILY: 14 * DAY, Pace.RELAXED: 42 * DAY}


@dataclass(slots=True)
class Step:
    """What is left to do outside the transaction."""

    again_at: float | None = None
    lineup: Lineup | None = None
    overdue: list[Fixture] = field(default_factory=list)


def plan(
    kind: Format,
    asked: rounds.Request,
    secret: str,
    *,
    round_length: float | None = None,
    count: int = 0,
    places: int | None = None,
    by_rating: bool = False,
) -> Programme:
    """`count` is a league's number of rounds."""
    engine = engine_for(asked.game)
    options = engine.options_type.model_validate(asked.terms.options)
    lobby.check_deal(engine, options, asked.pack)
    pace = asked.terms.pace if asked.terms.pace in USUAL_ROUND else Pace.RELAXED
    length = USUAL_ROUND[pace] if round_length is None else round_length
    if not SHORTEST_ROUND <= length <= LONGEST_ROUND:
        raise RefereeRefusal(Why.ROUND_LENGTH)
    size = min((each for each in asked.counts if each > 1), key=lambda n: abs(n - asked.size))
    terms = replace(asked.terms, pace=pace)
    programme = Programme(kind, asked.game, terms, asked.counts, size, length, count, secret=secret)
    if programme.knockout:
        programme.places, programme.by_rating = places or min(2, size // 2), by_rating
        if engine.sides(options):
            raise RefereeRefusal(Why.TEAM_KNOCKOUT)
        if 2 * programme.places > size:
            raise RefereeRefusal(Why.TOO_MANY_GO_ON)
    return programme


def fewest_entrants(programme: Programme) -> int:
    return knockout.FEWEST_ENTRANTS if programme.knockout else rounds.FEWEST_PEOPLE


def bring_deck(db: Connection, league: League, user_id: int, deck: tuple[str, ...]) -> None:
    """It is played at every table of theirs that has yet to open."""
    league = existing(db, league.guild_id, league.id)
    programme, player = programme_of(league), players.find(db, league.guild_id, user_id)
    if programme.ending:
        raise RefereeRefusal(Why.COMPETITION_OVER)
    if player is None or player.id not in entrants.signed_up(db, league):
        raise RefereeRefusal(Why.NOT_SIGNED_UP)
    engine = engine_for(programme.game)
    options = engine.options_type.model_validate(programme.terms.options)
    pack = decks.server_pack(db, league.guild_id, programme.game)
    engine.check_setup(options, Setup(deck=deck), pack)
    programme.decks[player.id] = deck
    leagues.save(db, league)


def is_stranded(db: Connection, league: League) -> bool:
    """Nothing can be played until its game, or the bot, is back."""
    if league.programme is None:
        return False
    removed = memberships.removed_at(db, league.guild_id) is not None
    return removed or not is_available(league.programme.game)


def step(db: Connection, league_id: int, now: float, outages: Sequence[timing.Span]) -> Step:
    """Do whatever has fallen due. It does no harm to ask too often."""
    kept = leagues.upkeep(db, league_id)
    if kept is None or programme_of(kept.league).ending:
        return Step()
    league, programme = kept.league, programme_of(kept.league)
    held = programme.paused or is_stranded(db, league)
    # Otherwise a table that Discord kept waiting could open with its time already gone.
    wind(programme, now, outages, held=held or bool(leagues.pending(db, league_id)))
    if held:
        due = Step(None if programme.paused else now + HOUR)
    elif not programme.seeds and now < league.starts_at:
        due = Step(league.starts_at)
    else:
        due = _go_on(db, league, now)
    leagues.save(db, league)
    return due


def wind(programme: Programme, now: float, outages: Sequence[timing.Span], *, held: bool) -> None:
    """Bring the round's clock up to now. An outage counts against nobody."""
    if clock := programme.clock:
        if not held:
            timing.wind_on(clock, now, outages)
        clock.since = now
        # A hair's difference would have the post edited for nothing.
        if clock.left and abs(now + clock.left - clock.deadline) > 1:
            clock.deadline = now + clock.left


def _go_on(db: Connection, league: League, now: float) -> Step:
    programme = programme_of(league)
    if not programme.seeds:
        programme.seeds = _seeded(db, league)
        if len(programme.seeds) < fewest_entrants(programme):
            return _end(db, league, now, Ending.TOO_FEW)
    for fixture in leagues.fixtures(db, league.id):
        rulings.review(db, league, fixture, now)
    fixtures = leagues.fixtures(db, league.id)
    if unsettled := [each for each in fixtures if not each.ruling]:
        assert programme.clock
        left = programme.clock.left
        doubts = [each.in_doubt_until for each in unsettled if each.in_doubt_until]
        late = [each for each in unsettled if not (left or each.pending or each.in_doubt_until)]
        # Looking in once a day notices a game or a server that has gone.
        return Step(min([now + min(left or HOUR, DAY), *doubts]), overdue=late)
    if storage.standings.recount_from(db, league.id) is not None:
        return Step(now + MINUTE)
    if programme.reported < programme.round:
        programme.reported, programme.clock = programme.round, None
        bulletins.announce(db, league, News.RESULTS, now, round=programme.round)
    lineup = _lineup(db, league)
    if len(lineup.people) < rounds.FEWEST_PEOPLE or 0 < programme.rounds <= programme.round:
        programme.podium = _podium(db, league, lineup)
        return _end(db, league, now, Ending.WON if programme.podium else Ending.NO_WINNER)
    return Step(now, lineup)


def _seeded(db: Connection, league: League) -> list[int]:
    """By lot, which also parts those who are level on rating."""
    programme, seeds = programme_of(league), entrants.signed_up(db, league)
    Random(programme.secret).shuffle(seeds)
    if programme.by_rating:
        skill = partial(storage.ratings.skill_before, db, game=programme.game)
        seeds.sort(key=lambda each: -(skill(each) or NEWCOMER).mu)
    return seeds


def _lineup(db: Connection, league: League) -> Lineup:
    programme, people = programme_of(league), entrants.still_in(db, league)
    if programme.format is Format.SWISS:
        ranks = {each.player_id: each.rank for each in standings.read(db, league)}
        people.sort(key=lambda each: ranks.get(each, len(ranks) + 1))
    earlier = leagues.fixtures(db, league.id)
    return Lineup(programme, programme.round + 1, people, programme.chosen, earlier)


def begin_round(db: Connection, league_id: int, lineup: Lineup, drawn: Draw, now: float) -> None:
    """Nothing is stored if the draw has been overtaken, as by a withdrawal."""
    kept = leagues.upkeep(db, league_id)
    if kept is None or programme_of(kept.league).paused or _lineup(db, kept.league) != lineup:
        return
    league, programme = kept.league, programme_of(kept.league)
    if programme.knockout:
        programme.barred += set(entrants.unbeaten(db, league)) - set(lineup.people)
    for number, people in enumerate(drawn.tables, 1):
        fixture = rulings.new_fixture(db, league, lineup.round, number, people)
        fixture.places, fixture.byes = drawn.places, drawn.byes if number == 1 else []
        leagues.save_fixture(db, fixture)
    programme.round, programme.rounds, programme.chosen = lineup.round, drawn.rounds, []
    programme.clock = Clock(programme.round_length, now, now + programme.round_length)
    # The post shows the draw, so it comes down to where it will be seen.
    league.edition += 1
    leagues.save(db, league)


def decks_for(db: Connection, league: League, fixture: Fixture) -> dict[int, tuple[str, ...]]:
    brought = programme_of(league).decks
    own = [each for each in fixture.player_ids if each in brought]
    return {players.get(db, each).user_id or 0: brought[each] for each in own}


def seat(
    session: Session,
    league: League,
    fixture: Fixture,
    people: list[tuple[Profile, str]],
    brought: dict[int, tuple[str, ...]],
) -> None:
    """Furnish a programme's table, and with a round's first tell its byes."""
    table = session.table
    table.stake = Stake(fixture.round, programme_of(league).rounds, fixture.places)
    rounds.seat(session, fixture, people, brought)
    table.channel_gone = table.channel_id == nowhere(fixture)
    if fixture.byes:
        session.writes.append(partial(_tell_byes, league=league, fixture=fixture, now=session.now))


def _tell_byes(db: Connection, league: League, fixture: Fixture, now: float) -> None:
    news = News.BYE if programme_of(league).knockout else News.SITS_OUT
    present = entrants.signed_up(db, league)
    byes = [each for each in fixture.byes if each in present]
    bulletins.tell(db, league, byes, news, now, round=fixture.round)


def nowhere(fixture: Fixture) -> int:
    """Stands for the thread of a table that can have none, and is played by DM.

    No two open tables may share a channel, and Discord has no id below zero.
    """
    return -(fixture.league_id * 10**6 + fixture.round * 10**3 + fixture.number)


def _podium(db: Connection, league: League, lineup: Lineup) -> list[tuple[int, int]]:
    programme = programme_of(league)
    if not programme.knockout:
        return standings.podium(db, league)
    # The last one standing may have had no final to play.
    final = lineup.earlier[-1].ranking if 0 < programme.rounds == programme.round else []
    winners = lineup.people or (lineup.earlier[-1].through if final else [])
    order = winners + [each for each in final if each not in winners]
    return list(enumerate(order[: standings.PODIUM], 1)) if winners else []


def _end(db: Connection, league: League, now: float, ending: Ending) -> Step:
    programme = programme_of(league)
    # The decks stay, since a void game may yet be replayed.
    programme.ending, programme.clock = ending, None
    league.ends_at = max(now, league.starts_at + 1)
    present = entrants.signed_up(db, league)
    bulletins.tell(db, league, [each for each in programme.seeds if each in present], News.END, now)
    if not bulletins.announce(db, league, News.END, now):
        league.edition += 1
    return Step()
