"""A bot's process, and what it has printed."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from demo.wire.launcher import CLOCK_FILE, SET_CLOCK

_ROOT = Path(__file__).resolve().parents[2]


class BotProcess:
    def __init__(self, process: asyncio.subprocess.Process, log: Path) -> None:
        self._process = process
        self._log = log
        self.pid = process.pid

    @classmethod
    async def spawn(cls, arguments: list[str], settings: dict[str, str], log: Path) -> "BotProcess":
        """Run the launcher beside its log, away from any `.env` or settings of the caller's."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CROUPIER_")}
        path = os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")]))
        with log.open("wb") as output:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-u", "-m", "demo.wire.launcher", *arguments),
                env={**inherited, "PYTHONPATH": path, **settings},
                cwd=log.parent,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        return cls(process, log)

    @property
    def log(self) -> str:
        """Its standard output and standard error, together."""
        return self._log.read_text(errors="replace")

    @property
    def running(self) -> bool:
        return self._process.returncode is None

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    def set_clock(self, ahead: float) -> None:
        """Make its clock jump, to this many seconds ahead of the machine's."""
        draft = self._log.with_name(f"{CLOCK_FILE}.new")
        draft.write_text(repr(ahead))
        draft.replace(self._log.with_name(CLOCK_FILE))
        os.killpg(self.pid, SET_CLOCK)

    async def exited(self, seconds: float = 60) -> int:
        """Wait for its exit code."""
        return await asyncio.wait_for(self._process.wait(), seconds)

    async def stop(self) -> int:
        self.signal(signal.SIGTERM)
        return await self.exited()

    async def kill(self) -> None:
        """`kill -9`, for it and for the workers that it started."""
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        await self.exited()
