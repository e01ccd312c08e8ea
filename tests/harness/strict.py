"""A world that keeps a transcript, and fails on anything that Discord or a host would mind."""

import logging
import textwrap
import traceback
from contextlib import contextmanager

from demo.places import Place
from demo.platform import Request
from demo.simulator import ANSWER_SECONDS
from demo.world import LocalWorld
from tests.harness import openapi

# Refusals that only a bug in the bot can earn, even if it catches them: a malformed, empty or
# oversize message, and a second answer.
_BUG_CODES = {50035, 50006, 40005, 40060}
_NOT_SIMULATED = 501


class StrictWorld(LocalWorld):
    def __init__(self, make_bot):
        super().__init__(make_bot)
        self.log = []
        self.faults = []
        self._tracebacks = _Tracebacks()
        self.platform.watchers.append(self._inspect)

    async def __aenter__(self):
        logging.getLogger().addHandler(self._tracebacks)
        return await super().__aenter__()

    async def __aexit__(self, kind, *_):
        try:
            await self.stop()
        finally:
            logging.getLogger().removeHandler(self._tracebacks)
        if kind is None:
            self.check()

    async def act(self, deed, interact):
        def logged():
            self.log.append(deed)
            return interact()

        reply = await super().act(deed, logged)
        if not reply.answered:
            self.faults.append(f"No answer when {deed}")
        elif reply.record.loading:
            self.faults.append(f"Left thinking for ever when {deed}")
        elif reply.seconds > ANSWER_SECONDS:
            self.faults.append(f"The answer took {reply.seconds:.1f} s when {deed}")
        self.check()
        return reply

    def check(self):
        """Fail now for whatever has gone wrong so far."""
        faults, self.faults = self.faults + self._take_tracebacks(), []
        if faults:
            raise AssertionError("\n\n".join(faults))

    @contextmanager
    def expecting_tracebacks(self):
        """Yields a list, which afterwards holds the tracebacks logged inside, as text."""
        self.check()
        caught = []
        self.check = lambda: None
        try:
            yield caught
        finally:
            del self.check
            caught += self._take_tracebacks()

    def fail(self, method, path, *, status=500, code=0, times=1):
        """Refuse matching requests: `fail("POST", "/channels/*/messages", times=None)`."""
        self.platform.simulator.inject_error(method, path, status=status, code=code, times=times)

    def mend(self):
        self.backend.faults.clear()

    @property
    def requests(self):
        return [entry for entry in self.log if isinstance(entry, Request)]

    def transcript(self, last=None):
        return "\n".join(map(self._describe, self.log[-last:] if last else self.log))

    def _inspect(self, request):
        self.log.append(request)
        problems = openapi.violations(request)
        if (error := request.error) and (
            error.code in _BUG_CODES or error.status == _NOT_SIMULATED
        ):
            problems.append(str(error))
        self.faults += [f"{request.method} {request.path}: {problem}" for problem in problems]

    def _take_tracebacks(self):
        simulator = self.platform.simulator
        errors = self._tracebacks.errors
        for error in simulator.errors_since(self._tracebacks.cursor):
            errors.setdefault(error, "Raised in the bot")
        self._tracebacks.cursor = simulator.error_cursor
        texts = [f"{why}\n{''.join(traceback.format_exception(e))}" for e, why in errors.items()]
        errors.clear()
        return texts

    def _describe(self, entry):
        if isinstance(entry, str):
            return f"\n>>> {entry}"
        message = entry.message
        if message is None or message.channel_id not in self.backend.channels:
            return f"--- {entry.method} {entry.path} {entry.error or ''}"
        verb = "edits" if message.edited else "posts"
        manner = " privately" * message.private + " silently" * message.silent
        place = Place(self.platform, message.channel_id).name
        shown = textwrap.indent(str(message), "    ")
        return f"--- {entry.at:%d %b %X} the bot {verb}{manner} in {place}\n{shown}"


class _Tracebacks(logging.Handler):
    def __init__(self):
        super().__init__()
        self.errors = {}
        self.cursor = 0

    def emit(self, record):
        if record.exc_info and record.exc_info[1]:
            self.errors[record.exc_info[1]] = record.getMessage()
