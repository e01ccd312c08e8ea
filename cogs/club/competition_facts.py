"""A competition that runs itself, read once and put into words and pictures."""

from dataclasses import dataclass
from sqlite3 import Connection

from cogs.club import competition_pictures as pictures
from cogs.club.competition_pictures import Fate, Round, Row, Seat
from cogs.club.namesakes import Roster
from cogs.club.podiums import Podium
from cogs.drawing.png import encode
from cogs.language.text import escape, listed, ordinal, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.registry import title_of
from cogs.table import words
from referee.competitions import entrants, knockout, programmes, rulings, standings
from storage import leagues, listings, players
from storage.leagues import Ending, Fixture, Format, League, Programme, Ruling
from storage.standings import Standing

_BYES_A_LINE = 6
_RULINGS = {
    Ruling.WALKOVER: N_("walkover"),
    Ruling.DECIDED: N_("decided by an organiser"),
    Ruling.LAPSED: N_("twice without a result"),
    Ruling.REPLAYED: N_("played again"),
}


@dataclass(slots=True)
class Competition:
    league: League
    programme: Programme
    fixtures: list[Fixture]
    # Plain, by player.
    names: dict[int, str]
    still_in: list[int]
    reserves: list[int]
    table: list[Standing]
    # By table: the threads of those that are open, and the games that are void.
    threads: dict[int, int]
    void: set[int | None]
    stranded: bool
    podium: Podium

    @classmethod
    def read(cls, db: Connection, league: League) -> "Competition":
        programme, fixtures = entrants.programme_of(league), leagues.fixtures(db, league.id)
        table = [] if programme.knockout else standings.read(db, league)
        known = {*programme.seeds, *programme.barred, *entrants.signed_up(db, league)}
        people = [players.get(db, each) for each in known | {row.player_id for row in table}]
        roster = Roster.read(db, league.guild_id, people)
        playing = (each.table_id for each in fixtures if not each.ruling)
        opened = (listings.salvage(db, each) for each in playing if each)
        return cls(
            league,
            programme,
            fixtures,
            {each.id: roster.plain(each) for each in people},
            entrants.still_in(db, league),
            entrants.reserves(db, league),
            table,
            {t.id: t.channel_id for t in opened if t and t.open and not t.channel_gone},
            {each.table_id for each in fixtures if rulings.is_void(db, each)},
            programmes.is_stranded(db, league),
            Podium.read(db, league),
        )

    @property
    def title(self) -> str:
        return escape(self.league.name)

    def name(self, player_id: int) -> str:
        return escape(self.names[player_id])

    def of_round(self, number: int) -> list[Fixture]:
        return [each for each in self.fixtures if each.round == number]

    def round_name(self, number: int) -> str:
        return pictures.round_name(number, self.programme.rounds * self.programme.knockout)

    # Words

    def terms(self) -> str:
        programme = self.programme
        facts = {"game": title_of(programme.game), "size": programme.size}
        pace = _("The pace is {pace}. After {length}, stand-ins finish a round's games.").format(
            pace=words.pace_name(programme.terms.pace), length=words.length(programme.round_length)
        )
        if programme.knockout:
            shape = ngettext(
                "A knockout of {game} at tables of up to {size}, whose winners go on.",
                "A knockout of {game} at tables of up to {size}, whose best {count} go on.",
                programme.places,
            ).format(count=programme.places, **facts)
            seeding = _("Seeding is by rating.") if programme.by_rating else _("Seeding is by lot.")
            ties = _("A tie goes to the higher seed, and whoever leaves a game is out.")
            return f"{sentences(shape, seeding, ties)}\n{pace}"
        shape = ngettext(
            "A league of {count} round of {game}.",
            "A league of {count} rounds of {game}.",
            programme.rounds,
        ).format(count=programme.rounds, **facts)
        seating = _("You meet those whom you have met least.")
        if programme.format is Format.SWISS:
            seating = _("You meet those who are near you in the standings.")
        points = _("Places earn {points} points.").format(
            points=listed(map(str, self.league.points))
        )
        return f"{sentences(shape, seating, points)}\n{pace}"

    def status(self) -> str:
        programme = self.programme
        if programme.ending:
            return sentences(self.verdict(), self._doubt())
        if programme.paused:
            return "⏸️ " + _("An organiser has paused it. Games under way go on.")
        if self.stranded:
            return words.unavailable(programme.game)
        if not programme.seeds:
            return _("Sign-up closes {time} ({when}), and round 1 then starts by itself.").format(
                time=words.moment(self.league.starts_at, "f"),
                when=words.moment(self.league.starts_at),
            )
        if programme.clock is None:
            return _("The next round is being drawn.")
        return _("Round {number} of {rounds} ends by {time}.").format(
            number=programme.round,
            rounds=programme.rounds,
            time=words.moment(programme.clock.deadline, "f"),
        )

    def _doubt(self) -> str:
        final = self.of_round(self.programme.round) if self.programme.knockout else self.fixtures
        if not any(each.table_id in self.void for each in final):
            return ""
        return _("A game has since been voided, which an organiser can decide or have replayed.")

    def verdict(self) -> str:
        if self.programme.ending is Ending.TOO_FEW:
            return _("It is called off, as fewer than {count} people signed up.").format(
                count=programmes.fewest_entrants(self.programme)
            )
        return self.podium.verdict()

    def standings_lines(self) -> list[str]:
        return [
            _("{rank} · {player} · **{points}** · won {wins} of {games}").format(
                rank=ordinal(each.rank),
                player=self.name(each.player_id),
                points=words.league_points(each.points),
                wins=each.wins,
                games=each.games,
            )
            for each in self.table
        ]

    def round_lines(self, number: int) -> list[str]:
        fixtures = self.of_round(number)
        byes = [self._seeded(each) for fixture in fixtures for each in fixture.byes]
        lines = [
            ngettext("Bye: {players}", "Byes: {players}", len(some)).format(players=listed(some))
            for some in (
                byes[first : first + _BYES_A_LINE] for first in range(0, len(byes), _BYES_A_LINE)
            )
        ]
        return [self._table_line(each) for each in fixtures] + lines

    def _seeded(self, player_id: int) -> str:
        if self.programme.knockout and player_id in self.programme.seeds:
            return f"{self.name(player_id)} ({self.programme.seeds.index(player_id) + 1})"
        return self.name(player_id)

    def _table_line(self, fixture: Fixture) -> str:
        """A settled table is in order of finish, with a tick for each who goes on."""
        thread = self.threads.get(fixture.table_id or 0)
        where = f"<#{thread}>" if thread else _("Table {number}").format(number=fixture.number)
        note = _(_RULINGS[fixture.ruling]) if fixture.ruling in _RULINGS else ""
        if fixture.in_doubt_until or fixture.table_id in self.void:
            note = _("no result")
        going_on = fixture.through if fixture.ruling is not Ruling.REPLAYED else []
        people = ", ".join(
            f"✓ **{self._seeded(each)}**" if each in going_on else self._seeded(each)
            for each in _in_order(fixture)
        )
        return " · ".join(filter(None, (where, note, people)))

    # Pictures

    def picture(self) -> bytes | None:
        """The bracket or the standings, once there is something in them."""
        heading = self.league.name, title_of(self.programme.game)
        if self.programme.knockout:
            return encode(pictures.bracket(*heading, self._bracket())) if self.fixtures else None
        return encode(pictures.standings(*heading, self._rows())) if self.table else None

    def _rows(self) -> list[Row]:
        return [
            Row(e.rank, self.names[e.player_id], words.league_points(e.points), e.wins, e.games)
            for e in self.table
        ]

    def _bracket(self) -> list[Round]:
        programme, found, people = self.programme, [], 0
        for number in range(1, programme.round + 1):
            byes = [self.names[each] for f in self.of_round(number) for each in f.byes]
            standing = [f for f in self.of_round(number) if f.ruling is not Ruling.REPLAYED]
            found.append(Round([self._seats(each) for each in standing], byes))
            people = len(byes) + sum(each.places for each in standing)
        while people > 1 and not programme.ending:
            shape = knockout.shape(people, programme.counts, programme.size, programme.places)
            found.append(Round([[Seat()] * size for size in shape.tables]))
            people += shape.places * len(shape.tables) - sum(shape.tables)
        return found

    def _seats(self, fixture: Fixture) -> list[Seat]:
        beaten = Fate.OUT if fixture.ruling else Fate.PLAYING
        return [
            Seat(self.names[each], Fate.THROUGH if each in fixture.through else beaten)
            for each in _in_order(fixture)
        ]


def _in_order(fixture: Fixture) -> list[int]:
    return list(dict.fromkeys([*fixture.ranking, *fixture.player_ids]))
