"""Starts the bot again and again, without paying for Python's imports each time.

One process imports the bot, and fills its caches of fonts and validators. Each bot is a fork of
it, which runs the real entry point from its first line, and spends its short life on play.
"""

import os
import resource
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import bot
from benchmarks.chaos import plants
from cogs.language.text import Names
from cogs.registry import presenter_for
from demo.wire.launcher import SET_CLOCK
from demo.wire.world import WireWorld
from engines import codec
from engines.chance import QuickChance
from engines.contract import Setup
from engines.registry import engine_for, game_names

# Holds the running bot's id, and is empty while there is none.
_PID_FILE = "pid"
_ANOTHER = signal.SIGUSR1
PATIENCE = 180.0


def main() -> None:
    _warm_up()
    plants.rig_engines(Path(plants.BROKEN_ENGINE).read_text)
    if name := os.environ["PLANT"]:
        plants.PLANTS[name].plant(setattr)
    signal.pthread_sigmask(signal.SIG_BLOCK, [_ANOTHER])
    while True:
        _publish("")
        signal.sigwait([_ANOTHER])
        if (pid := os.fork()) == 0:
            signal.raise_signal(SET_CLOCK)
            sys.exit(bot.main())
        _publish(str(pid))
        os.waitpid(pid, 0)


def _warm_up() -> None:
    for game in game_names():
        engine = engine_for(game)
        options = engine.options_type()
        seats = engine.player_counts(options)[0]
        state, _ = engine.start(options, [Setup()] * seats, QuickChance(0), None)
        codec.dump_state(engine, state)
        for kind in engine.event_types:
            # A validator is built when it is first asked, whatever it then makes of the text.
            with suppress(ValueError):
                codec.load_event(engine, kind.__name__, "")
        presenter_for(game)(options, Names(["Player"] * seats)).picture(engine.view(state, 0))


def _publish(pid: str) -> None:
    draft = Path(f"{_PID_FILE}.new")
    draft.write_text(pid)
    draft.replace(_PID_FILE)


class Nursery:
    def __init__(self, world: WireWorld) -> None:
        self._world = world
        self._pid_file = world.folder / _PID_FILE
        self.kills = 0
        self._skew = 0.0

    async def open(self, plant: str) -> None:
        self._world.folder.mkdir(parents=True, exist_ok=True)
        self.break_engine("")
        self.process = await self._world.spawn(
            main=f"{__name__}:main", PLANT=plant, CROUPIER_PRESSES_PER_SECOND="1000"
        )
        await self._expect(self._pid_file.exists, "load")

    @property
    def pid(self) -> int:
        return int(self._pid_file.read_text() or 0)

    async def start(self) -> None:
        self.set_clock()
        self.process.signal(_ANOTHER)
        await self._expect(lambda: self.pid, "start")

    async def connected(self) -> None:
        await self._expect(lambda: self._world.gateway.connected, "connect")

    async def kill(self) -> None:
        await self._end(signal.SIGKILL)
        self.kills += 1

    async def stop(self) -> None:
        await self._end(signal.SIGTERM)

    def set_clock(self, skew: float | None = None) -> None:
        """Set the bot's clock to Discord's, or so many seconds off it."""
        self._skew = self._skew if skew is None else skew
        self.process.set_clock(self._world.site.ahead.total_seconds() + self._skew)

    def break_engine(self, game: str) -> None:
        (self._world.folder / plants.BROKEN_ENGINE).write_text(game)

    @contextmanager
    def full_disk(self) -> Iterator[None]:
        """The system refuses the bot every write to a file, its log included."""
        pid = self.pid
        usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    async def _end(self, how: int) -> None:
        if not (pid := self.pid):
            raise RuntimeError(f"The bot ended by itself:\n{self.process.log[-3000:]}")
        os.kill(pid, how)
        await self._expect(lambda: not self.pid, "end")
        self._world.gateway.drop(resumable=False)

    async def _expect(self, holds: Callable[[], object], verb: str) -> None:
        if not await self._world.until(lambda: holds() or not self.process.running, PATIENCE):
            raise RuntimeError(f"The bot did not {verb}:\n{self.process.log[-3000:]}")
        if not self.process.running:
            raise RuntimeError(f"The bot could not {verb}:\n{self.process.log[-3000:]}")
