"""Whether tables keep moving among people who forget, travel, vanish and stall on purpose.

Run as `python -m benchmarks.stalls`. docs/performance.md has the method. People act only on what
Discord shows them; the stored table is read to measure.
"""

import asyncio
import random
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from statistics import median
from typing import Annotated
from unittest.mock import patch

import typer

import bot
from benchmarks.habits import Player, cast
from demo.platform import Request
from demo.tables import Table, owed_moves
from demo.world import LocalWorld
from engines.registry import engine_for
from storage import models

GAMES = {"libtis": (3, 3), "limbo": (2, 3), "libertas": (2, 3), "libertalia": (2, 3)}
TABLES_TO_A_SERVER = 10
LONGEST_WAIT_DAYS, LAST_DAY = 4, 200


@dataclass
class Outcome:
    game: str
    ending: str = "unfinished"
    legal: bool = False
    started: bool = False
    warned: bool = False
    days: float = 0.0
    # Hours for which the table waited on one person while another wanted to go on.
    longest_wait: int = 0
    people: int = 0
    messages: Counter[str] = field(default_factory=Counter)
    most_notices: int = 0
    most_reminders: int = 0


class Watched:
    """One table, its people, and what is measured of it."""

    def __init__(self, world: LocalWorld, game: str, table: Table, players: list[Player]) -> None:
        self.world, self.table, self.players = world, table, players
        self.outcome = Outcome(game, people=len(players))
        self._waits: Counter[tuple[int, int]] = Counter()
        self._told: Counter[tuple[str, int, int]] = Counter()
        self._warned: set[int] = set()

    @property
    def stored(self) -> models.Table:
        table: models.Table = self.world.bot.referee.reader.table(int(self.table.id))
        return table

    def hear(self, player: Player, request: Request) -> None:
        message, stored = request.message, self.stored
        assert message is not None
        kind = "silent" if message.silent else "other"
        if stored.phase is models.Phase.LOBBY and "expires" in message.text:
            self._warned.add(player.person.id)
        elif owed_moves(message):
            kind = "turn"
        elif "⏰" in message.content or "👋" in message.content:
            kind = "reminder" if "⏰" in message.content else "nudge"
        self.outcome.messages[kind] += 1
        if (seat := stored.seat_of(player.person.id)) is not None:
            self._told[kind, seat, stored.seats[seat].decision] += 1

    def measure(self, hour: int) -> bool:
        """Once an hour. Says whether the table is still open."""
        stored, outcome = self.stored, self.outcome
        engine = engine_for(stored.game)
        options = engine.options_type.model_validate(stored.terms.options)
        outcome.legal |= len(stored.seats) in engine.player_counts(options)
        keen = {each.person.id for each in self.players if each.wants_to_go_on(hour)}
        keen &= {seat.user_id for seat in stored.seats}
        for number, seat in enumerate(stored.seats):
            # By the moves that stand, so that an undo, a pause or a fresh clock ends no wait.
            if seat.waiting and keen - {seat.user_id}:
                self._waits[number, seat.moves] += 1
        outcome.longest_wait = max(self._waits.values(), default=0)
        outcome.started = stored.started_at is not None
        outcome.warned = {seat.user_id for seat in stored.seats} <= self._warned
        if stored.open:
            return True
        outcome.ending = stored.closed or stored.phase
        outcome.days = ((stored.ended_at or 0) - (stored.started_at or 0)) / 86400
        most: dict[str, int] = defaultdict(int)
        for (kind, *_), times in self._told.items():
            most[kind] = max(most[kind], times)
        outcome.most_notices, outcome.most_reminders = most["turn"], most["reminder"]
        return False


async def _open(world: LocalWorld, number: int) -> Watched:
    chance = random.Random(number)
    game = list(GAMES)[number % len(GAMES)]
    # One lobby in twenty finds nobody.
    size = chance.randint(*GAMES[game]) if chance.random() > 0.05 else 1
    players = cast(world.people(*(f"P{number}-{seat}" for seat in range(size))), chance)
    for player in players:
        await player.settle_in()
    where = world.new_channel(f"table-{number}")
    table = await world.open(game, players[0].person, where=where, pace="daily")
    table.random.seed(number)
    return Watched(world, game, table, players)


async def _play(numbers: range, folder: Path) -> list[Outcome]:
    unhurried = {"thinking": 0.0, "requests_per_second": 1e9, "presses_per_second": 1e9}
    settings = bot.Settings(**{"data": folder, "_env_file": None, **unhurried})  # type: ignore[arg-type]
    secrets = (sha256(f"{numbers.start} {n}".encode()).hexdigest() for n in count())
    async with LocalWorld(lambda: bot.build_bot(settings, new_secret=secrets.__next__)) as world:
        everything = running = [await _open(world, number) for number in numbers]
        by_dms = {
            f"/channels/{p.person.dms.id}/messages": (w, p) for w in running for p in w.players
        }

        def hear(request: Request) -> None:
            if request.method == "POST" and request.message and request.path in by_dms:
                watched, player = by_dms[request.path]
                watched.hear(player, request)

        world.platform.watchers.append(hear)
        for hour in range(LAST_DAY * 24):
            began = world.now
            running = [watched for watched in running if watched.measure(hour)]
            if not running:
                break
            for watched in running:
                for player in watched.players:
                    await player.live(hour, watched.table)
            await world.advance(max(0, 3600 - (world.now - began).total_seconds()))
        return [watched.outcome for watched in everything]


def play(numbers: range) -> list[Outcome]:
    # Nobody here looks at a picture, and drawing the boards would be most of the work.
    with tempfile.TemporaryDirectory() as folder, patch("cogs.table.pages.board.illustrate"):
        return asyncio.run(_play(numbers, Path(folder)))


def report(outcomes: list[Outcome]) -> bool:
    """Print the figures, and say whether every target was met."""
    begun = [each for each in outcomes if each.started]
    legal = [each for each in outcomes if each.legal]
    print(f"{len(outcomes)} tables, {len(legal)} of a legal size, {len(begun)} started")
    print("Endings:", dict(Counter(str(each.ending) for each in outcomes)))
    for game in GAMES:
        if played := [each for each in begun if each.game == game and each.ending == "finished"]:
            days, people = [each.days for each in played], sum(each.people for each in played)
            messages = sum((each.messages for each in played), Counter[str]())
            each_gets = ", ".join(f"{n / people:.1f} {kind}" for kind, n in messages.most_common())
            print(
                f"{game}: {len(played)} played out, in a median of {median(days):.0f} days", end=""
            )
            print(f" (at most {max(days):.0f}). DMs to a player: {each_gets}")
    silent = sum(not (each.started or each.warned) for each in legal)
    longest = max(each.longest_wait for each in outcomes) / 24
    notices = max(each.most_notices for each in outcomes)
    reminders = max(each.most_reminders for each in outcomes)
    unfinished = sum(each.ending == "unfinished" for each in outcomes)
    targets = {
        f"Legal lobbies that neither started nor warned everyone: {silent}": not silent,
        f"Longest wait on one person: {longest:.2f} days": longest <= LONGEST_WAIT_DAYS,
        f"Most notices of one decision: {notices}": notices <= 1,
        f"Most reminders of one decision: {reminders}": reminders <= 1,
        f"Tables still open after {LAST_DAY} days: {unfinished}": not unfinished,
    }
    for figure, met in targets.items():
        print(f"{figure} ({'met' if met else 'MISSED'})")
    return all(targets.values())


def main(
    tables: Annotated[int, typer.Option(min=1)] = 200,
    jobs: Annotated[int, typer.Option(min=1, help="Processes to play in.")] = 1,
) -> None:
    """Play the tables, and fail if one stalled or its players were pestered."""
    firsts = range(0, tables, TABLES_TO_A_SERVER)
    servers = [range(first, min(tables, first + TABLES_TO_A_SERVER)) for first in firsts]
    outcomes: list[Outcome] = []
    with ProcessPoolExecutor(jobs) as pool:
        for some in pool.map(play, servers):
            outcomes += some
            longest = max(each.longest_wait for each in some)
            typer.echo(f"{len(outcomes)} played; these waited {longest} hours at most", err=True)
    raise typer.Exit(0 if report(outcomes) else 1)


if __name__ == "__main__":
    typer.run(main)
