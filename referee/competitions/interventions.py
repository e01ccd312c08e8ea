"""What an organiser can do to a competition that runs itself. Each act is logged."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from referee import timing
from referee.competitions import bulletins, entrants, programmes, rulings
from referee.competitions.bulletins import News
from referee.competitions.entrants import programme_of
from referee.competitions.league_rules import LONGEST_SEASON, existing
from referee.refusals import RefereeRefusal, Why
from storage import leagues, moderation_log, players
from storage.leagues import Fixture, League, Ruling
from storage.moderation_log import Action, ModerationEntry


def open_to_ruling(db: Connection, league: League) -> list[Fixture]:
    """Tables with no result. A knockout's earlier rounds stand: those who are out stay out."""
    programme = programme_of(league)
    fixtures = leagues.fixtures(db, league.id, programme.round if programme.knockout else 1)
    return [each for each in fixtures if each.in_doubt_until or rulings.is_void(db, each)]


def table_to_rule_on(db: Connection, league: League, which: tuple[int, int]) -> Fixture:
    """`which` is its round and its number."""
    for fixture in open_to_ruling(db, league):
        if (fixture.round, fixture.number) == which:
            if fixture.ruling:
                rulings.start_over(league, fixture)
            return fixture
    raise RefereeRefusal(Why.NOT_IN_DOUBT)


@dataclass(frozen=True, slots=True)
class Intervention:
    guild_id: int
    league_id: int
    user_id: int
    now: float

    def pause(self, db: Connection, paused: bool, outages: Sequence[timing.Span]) -> None:
        league = self._running(db)
        programme = programme_of(league)
        if programme.paused == paused:
            raise RefereeRefusal(Why.ALREADY_SO)
        programmes.wind(programme, self.now, outages, held=programme.paused)
        programme.paused = paused
        bulletins.announce(db, league, News.PAUSED if paused else News.RESUMED, self.now)
        self._store(db, league, Action.PAUSED_LEAGUE if paused else Action.RESUMED_LEAGUE)

    def choose_table(self, db: Connection, user_ids: list[int]) -> None:
        league = self._running(db)
        programme = programme_of(league)
        if 0 < programme.rounds <= programme.round:
            raise RefereeRefusal(Why.NO_NEXT_ROUND)
        group = [self._player(db, each) for each in dict.fromkeys(user_ids)]
        if not 2 <= len(group) <= programme.size:
            raise RefereeRefusal(Why.CHOSEN_TABLE_SIZE, size=programme.size)
        if not set(group) <= set(entrants.still_in(db, league)):
            raise RefereeRefusal(Why.NOT_IN_THE_FIELD)
        programme.chosen = [*(each for each in programme.chosen if not {*each} & {*group}), group]
        self._store(db, league, Action.CHOSE_TABLE)

    def table_of(self, db: Connection, player_id: int) -> Fixture | None:
        """The one that the entrant has still to finish."""
        fixtures = reversed(leagues.fixtures(db, self.league_id))
        return next((f for f in fixtures if not f.ruling and player_id in f.player_ids), None)

    def replace(self, db: Connection, old: int, new: int) -> None:
        """A reserve takes an entrant's seed, and their place at a table that is not yet settled."""
        league = self._running(db)
        programme = programme_of(league)
        if old not in entrants.unbeaten(db, league):
            raise RefereeRefusal(Why.NOT_IN_THE_FIELD)
        if new not in entrants.reserves(db, league):
            raise RefereeRefusal(Why.NOT_A_RESERVE)
        fixture = self.table_of(db, old)
        if fixture and fixture.pending:
            raise RefereeRefusal(Why.BEING_SEATED)
        if leagues.withdraw(db, league.id, old):
            bulletins.tell(db, league, [old], News.WITHDRAWN, self.now)
        held = [fixture.player_ids, fixture.ranking] if fixture else []
        for people in (programme.seeds, *programme.chosen, *held):
            people[:] = [new if each == old else each for each in people]
        if fixture:
            leagues.save_fixture(db, fixture)
        programme.barred.append(old)
        if programme.knockout:
            earlier = {each: new for each, then in programme.successors.items() if then == old}
            programme.successors |= earlier | {old: new}
        programme.decks.pop(old, None)
        bulletins.tell(db, league, [new], News.CALLED_UP, self.now)
        people_named = [players.get(db, each).user_id for each in (old, new)]
        self._store(db, league, Action.REPLACED_ENTRANT, None, *people_named)

    def decide(self, db: Connection, which: tuple[int, int], going_on: list[int]) -> None:
        """In a league it names the winner, or nobody if nobody is to score."""
        league, fixture = self._reopened(db, which)
        left = rulings.contenders(db, league, fixture)
        places = min(fixture.places or bool(going_on), len(left))
        if len(set(going_on) & set(left)) != places or len(going_on) != places:
            raise RefereeRefusal(Why.DECISION_SIZE, places=int(places))
        if going_on and not fixture.places:
            for each in left:
                place, sharing = (1, 1) if each in going_on else (2, len(left) - 1)
                leagues.award(db, league.id, each, place, sharing)
                fixture.awarded[each] = place, sharing
        rulings.settle(db, league, fixture, Ruling.DECIDED, going_on, self.now)
        self._store(db, league, Action.DECIDED, fixture.table_id)

    def replay(self, db: Connection, which: tuple[int, int]) -> None:
        league, fixture = self._reopened(db, which)
        left = rulings.contenders(db, league, fixture)
        if not rulings.worth_playing(fixture, left):
            raise RefereeRefusal(Why.TOO_FEW_TO_REPLAY)
        rulings.replay(db, league, fixture, left, self.now)
        self._store(db, league, Action.REPLAYED, fixture.table_id)

    def _reopened(self, db: Connection, which: tuple[int, int]) -> tuple[League, Fixture]:
        """A competition that had ended will end again, with a new podium."""
        league = existing(db, self.guild_id, self.league_id)
        programme, fixture = programme_of(league), table_to_rule_on(db, league, which)
        if programme.ending:
            programme.ending, programme.podium = None, []
            league.ends_at = league.starts_at + LONGEST_SEASON
        return league, fixture

    def _running(self, db: Connection) -> League:
        league = existing(db, self.guild_id, self.league_id)
        if programme_of(league).ending:
            raise RefereeRefusal(Why.COMPETITION_OVER)
        return league

    def _player(self, db: Connection, user_id: int) -> int:
        player = players.find(db, self.guild_id, user_id)
        if player is None:
            raise RefereeRefusal(Why.NOT_IN_THE_FIELD)
        return player.id

    def _store(self, db: Connection, league: League, action: Action, *about: int | None) -> None:
        """`about` is the table, the player and the newcomer."""
        leagues.save(db, league)
        leagues.hasten(db, league.id)
        table_id, player_id, newcomer_id = (*about, None, None, None)[:3]
        who = self.user_id, table_id, player_id, newcomer_id
        moderation_log.add(db, ModerationEntry(self.guild_id, self.now, action, *who, league.name))
