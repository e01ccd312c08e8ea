"""Which games count for whom, in a league that limits them. See docs/organisers.md."""

from itertools import combinations
from sqlite3 import Connection

from storage import leagues, listings, standings
from storage.leagues import League
from storage.results import Part, Played

USUAL_LIMIT = 3
# A seat that people left before making so many moves was given up at the start.
OPENING_MOVES = 3


class Limits:
    """A league's limits as the database stands. It remembers, so keep it for one transaction."""

    def __init__(self, db: Connection, league: League, without: int | None = None) -> None:
        """The result `without` is taken to be void."""
        self._db, self._league, self._without = db, league, without
        self._meetings: dict[tuple[int, int], list[int]] = {}
        self._given_up: dict[int, bool] = {}

    def counted(self, played: Played) -> set[int]:
        """The players for whom one of the league's results counts."""
        if played.void:
            return set()
        limit = self._league.same_opponents
        # Nobody chooses their opponents in a round.
        if limit is None or leagues.league_of_table(self._db, played.table_id):
            return {each.player_id for each in played.placings if each.part is not Part.SUBSTITUTE}
        pairs = (pair for pair in _opposed(played) if played.id in self._first(pair)[:limit])
        return {player_id for pair in pairs for player_id in pair}

    def next_in_line(self, played: Played) -> set[int]:
        """The results that may come to count if this one is voided."""
        limit = self._league.same_opponents
        if limit is None:
            return set()
        return {later for pair in _opposed(played) for later in self._first(pair)[limit:]}

    def _first(self, pair: tuple[int, int]) -> list[int]:
        """The results that count between two people, and the one after those."""
        if pair not in self._meetings:
            found = self._meetings[pair] = []
            for result_id, table_id in standings.meetings(self._db, self._league, *pair):
                if result_id != self._without and not self._was_given_up(result_id, table_id):
                    found.append(result_id)
                if len(found) > (self._league.same_opponents or 0):
                    break
        return self._meetings[pair]

    def _was_given_up(self, result_id: int, table_id: int) -> bool:
        """Whether all sides but one were left at the start."""
        if result_id not in self._given_up:
            seats = standings.starters(self._db, result_id)
            table = any(left for *_, left in seats) and listings.salvage(self._db, table_id)
            stays = table.stays if table else []
            playing = {
                side
                for seat, side, left in seats
                if not (left and stays)
                or sum(stay.moves for stay in stays if stay.seat == seat) >= OPENING_MOVES
            }
            self._given_up[result_id] = len(playing) < 2
        return self._given_up[result_id]


def _opposed(played: Played) -> list[tuple[int, int]]:
    sides = {e.player_id: e.side for e in played.placings if e.part is not Part.SUBSTITUTE}
    pairs = combinations(sorted(sides), 2)
    return [(one, other) for one, other in pairs if sides[one] != sides[other]]
