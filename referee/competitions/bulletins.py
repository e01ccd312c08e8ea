"""What a league or knockout has to tell, as jobs in the outbox. They hold ids, and never a name."""

from enum import StrEnum
from sqlite3 import Connection

from referee.timing import DAY
from storage import appearances, leagues, outbox, players, standings
from storage.leagues import League
from storage.outbox import Job, JobKind, key_of

# Stands for a person, so that the channel's news has a lane that no thread can hold up.
CHANNEL = 0
NEWS_LIFE = 90 * DAY
# So that news of a game's end comes before news of what it meant.
AFTER_THE_GAME = 0.5


class News(StrEnum):
    # For the channel
    RESULTS = "results"
    IN_DOUBT = "in_doubt"
    PAUSED = "paused"
    RESUMED = "resumed"
    # For one person
    BYE = "bye"
    SITS_OUT = "sits_out"
    GOES_ON = "goes_on"
    OUT = "out"
    DROPPED = "dropped"
    WITHDRAWN = "withdrawn"
    CALLED_UP = "called_up"
    # For both
    END = "end"


def announce(db: Connection, league: League, news: News, now: float, **facts: object) -> bool:
    """All hang on the first table, and so arrive in order. False if there is none yet."""
    table_id = next(filter(None, (each.table_id for each in leagues.fixtures(db, league.id))), None)
    if table_id is None and (games := standings.onward(db, league, 0, 1)):
        table_id = games[0].table_id
    if table_id:
        _enqueue(db, JobKind.BULLETIN, table_id, CHANNEL, now, league, news, facts)
    return bool(table_id)


def tell(
    db: Connection, league: League, player_ids: list[int], news: News, now: float, **facts: object
) -> None:
    """Each hangs on its person's latest table, or else on the competition's."""
    opened = [each for each in leagues.fixtures(db, league.id) if each.table_id]
    for player_id in player_ids:
        own = [each for each in opened if player_id in each.player_ids] or opened
        user_id = players.get(db, player_id).user_id
        if own and user_id and (table_id := own[-1].table_id):
            # So that the job is deleted with their data.
            appearances.add(db, table_id, user_id)
            _enqueue(db, JobKind.PROGRESS, table_id, user_id, now, league, news, facts)


def _enqueue(
    db: Connection,
    kind: JobKind,
    table_id: int,
    to: int,
    now: float,
    league: League,
    news: News,
    facts: dict[str, object],
) -> None:
    key = key_of(kind, to, ":".join(map(str, (news, *facts.values(), now))))
    facts = {"league": league.id, "news": news, **facts}
    span = now + AFTER_THE_GAME, now + NEWS_LIFE
    outbox.enqueue(db, Job(table_id, key, kind, to, *span, facts, outbox.ROUTINE))
