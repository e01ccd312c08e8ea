"""The suite that runs the real bot. SimCord and discord.py are loaded only when it runs."""

import asyncio
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from croupier.testing.kit import Kit, Suite
from croupier.testing.leaks import forbid

if TYPE_CHECKING:
    from demo.world import LocalWorld


class BotSuite(Suite):
    """It needs the game installed, and `croupier[demo]`."""

    def _open_world(self, data: Path) -> "LocalWorld":
        from croupier.testing.visits import seeded_world

        return seeded_world(data)


class DiscordSuite(BotSuite):
    """No message depends on a secret. It needs the game installed, and `croupier[demo]`."""

    @pytest.mark.parametrize("spectating", [False, True], ids=["player", "spectator"])
    def test_other_secrets_send_the_viewer_the_same(
        self, kit: Kit, spectating: bool, tmp_path: Path, caplog: pytest.LogCaptureFixture
    ) -> None:
        from croupier.testing.visits import leaks

        found = asyncio.run(leaks(tmp_path, kit, spectating, self._open_world))
        if any(record.exc_info for record in caplog.records):
            raise AssertionError(f"The bot logged a traceback:\n{caplog.text}")
        forbid({where: _first_difference(*sent) for where, sent in found.items()})


def _first_difference(one: list[object] | None, other: list[object] | None) -> str:
    pairs = zip_longest(one or (), other or ())
    ours, theirs = next((pair for pair in pairs if pair[0] != pair[1]), (one, other))
    return f"as sent\n  one:   {ours}\n  other: {theirs}"
