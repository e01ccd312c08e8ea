"""`croupier` itself, and the commands that need the whole bot. Those load discord.py late."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Generic, Protocol, Self, TypeVar

import typer

from cogs.language.translation import language_for
from cogs.registry import game_for
from croupier import __version__
from croupier.cli.backups import backup, restore
from croupier.cli.debug import debug
from croupier.cli.exits import FAILED, fail
from croupier.cli.forget import forget
from croupier.cli.review import review
from croupier.cli.simulate import simulate
from croupier.cli.verify import verify
from engines.registry import catalogue, game_names
from referee.runtime.logs import start_logging
from storage.errors import StorageError, UnusableData
from storage.lock import sole_use_of

if TYPE_CHECKING:
    from cogs.client import Croupier

NO_TOKEN = """\
Croupier needs a Discord bot token. To get one:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token. No privileged intent is needed.
  3. Put the line DISCORD_TOKEN=the-token in a file called .env here, or in the environment.
  4. Run this again. It logs the link that invites the bot to your server.

To try it first, with no Discord account: scripts/run demo (or croupier demo)"""


class HostSettings(Protocol):
    """What the commands need of the settings in bot.py."""

    @property
    def token(self) -> str: ...

    data: Path
    privacy_url: Any
    contact: str | None
    metrics_address: Any
    metrics_port: int | None

    def model_copy(self, *, update: dict[str, Any]) -> Self: ...


SettingsT = TypeVar("SettingsT", bound=HostSettings)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"croupier {__version__}")
        raise typer.Exit


def _quieten_discord() -> None:
    from cogs import discord_patches

    logging.getLogger("discord").setLevel(logging.WARNING)
    discord_patches.silence_voice_warnings()


def _fault_in(commands: Sequence[Callable[..., None]], taken: set[str]) -> str | None:
    """Typer reads every command whichever is run, so a bad one would stop them all."""
    for command in commands:
        if command.__name__ in taken:
            return f"there is already a command croupier {command.__name__}"
        trial = typer.Typer(add_completion=False)
        trial.command()(command)
        try:
            typer.main.get_command(trial)
        except Exception as error:
            return f"its command {command.__name__} cannot be read ({error})"
    return None


@dataclass(frozen=True)
class CommandLine(Generic[SettingsT]):
    # Gives the settings, or a line for each thing that is wrong with them.
    examine_settings: Callable[[], SettingsT | list[str]]
    build_bot: Callable[[SettingsT], "Croupier"]
    serve: Callable[[SettingsT, str], Coroutine[Any, Any, None]]

    @cached_property
    def app(self) -> typer.Typer:
        app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
        app.callback(invoke_without_command=True)(self.run)
        commands: list[Callable[..., None]] = [self.doctor, self.demo, backup, restore]
        commands += [forget, debug, simulate, verify, review]
        for game in game_names():
            more = game_for(game).commands
            if fault := _fault_in(more, taken={each.__name__ for each in commands}):
                catalogue().leave_out(game, fault)
            else:
                commands += more
        for command in commands:
            app.command()(command)
        return app

    def read_settings(self) -> SettingsT:
        settings = self.examine_settings()
        return fail("\n".join(settings), FAILED) if isinstance(settings, list) else settings

    def run(
        self,
        context: typer.Context,
        version: Annotated[
            bool,
            typer.Option("--version", callback=_show_version, help="Print the version and exit."),
        ] = False,
    ) -> None:
        """Tabletop games on Discord. With no command, run the bot with DISCORD_TOKEN."""
        context.obj = self.read_settings
        if not context.invoked_subcommand:
            self._connect(self.read_settings())

    def _connect(self, settings: SettingsT) -> None:
        import discord

        from cogs.hosting import memory
        from croupier.cli.doctor import BAD_TOKEN, could_be_token

        if not (token := settings.token):
            fail(NO_TOKEN, FAILED)
        if not could_be_token(token):
            fail(BAD_TOKEN, FAILED)
        _quieten_discord()
        start_logging(token)
        memory.use_one_heap()
        try:
            with sole_use_of(settings.data):
                asyncio.run(self.serve(settings, token))
        except discord.LoginFailure:
            fail(BAD_TOKEN, FAILED)
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection: {error}"
            fail(BAD_TOKEN if error.code == 4004 else closed, FAILED)
        except UnusableData as error:
            fail(str(error), FAILED)
        except StorageError as error:
            fail(f"The database in {settings.data} cannot be used: {error}.", FAILED)

    def doctor(self) -> None:
        """Check the settings, games, data, fonts and connection, and say how to mend them."""
        from croupier.cli import doctor as checks

        _quieten_discord()
        settings = self.examine_settings()
        if isinstance(settings, list):
            findings = checks.wrong_settings(settings)
        else:
            place = str(settings.metrics_address), settings.metrics_port
            published = bool(settings.privacy_url and settings.contact)
            findings = chain(
                checks.check_games(lambda: self.build_bot(settings)),
                checks.examine(settings.data, *place, settings.token, published=published),
            )
        faults = 0
        for finding in findings:
            typer.echo(finding)
            faults += finding.verdict == checks.FAULT
        raise typer.Exit(FAILED if faults else 0)

    def demo(
        self,
        game: Annotated[str | None, typer.Argument(help="Open a table of this game.")] = None,
        browser: Annotated[bool, typer.Option(help="Open the pages in a browser.")] = True,
    ) -> None:
        """Play in a browser against computers, on a simulated Discord. No account is needed."""
        if game is not None and game not in game_names():
            fail(f"There is no game {game!r}. The games are {', '.join(game_names())}.")
        try:
            from demo.serve import serve
        except ModuleNotFoundError as error:
            fail(f'The demo needs {error.name}. In the checkout, run: pip install ".[demo]"')
        _quieten_discord()
        settings = self.read_settings()
        # Nobody shares this Discord, so there is no one for a quick player to slow down.
        alone = {"presses_per_second": 1000}
        serve(
            lambda data: self.build_bot(settings.model_copy(update={"data": data, **alone})),
            game,
            browser,
            lambda locale, english: language_for(locale).catalogue.gettext(english),
        )
