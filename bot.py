"""Croupier's settings, wiring and command line."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated

import discord
import typer
from pydantic import (
    AfterValidator,
    Field,
    HttpUrl,
    IPvAnyAddress,
    SecretStr,
    UrlConstraints,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from cogs import registry
from cogs.client import Croupier
from cogs.club.privacy import Host
from cogs.hosting import doctor as checks
from cogs.hosting import environment, memory, running
from referee.console import FAILED, fail
from referee.console.forget import forget
from referee.console.simulate import simulate
from referee.console.upkeep import backup, debug, restore
from referee.console.verify import verify
from referee.logs import start_logging
from referee.referee import Referee, new_secret
from referee.thinkers import Thinkers
from storage.database import Database
from storage.errors import StorageError, UnusableData
from storage.lock import sole_use_of

NO_TOKEN = """\
Croupier needs a Discord bot token. To get one:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token. No privileged intent is needed.
  3. Put the line DISCORD_TOKEN=the-token in a file called .env here, or in the environment.
  4. Run this again. It logs the link that invites the bot to your server.

To try it first, with no Discord account: scripts/run demo (or croupier demo)"""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=environment.PREFIX,
        env_file=environment.FILE,
        env_file_encoding=environment.ENCODING,
        env_ignore_empty=True,
        extra="ignore",
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    data: Annotated[Path, AfterValidator(environment.at_home)] = Path("data")
    thinking: float = Field(1.0, ge=0, le=10)
    requests_per_second: float = Field(47, gt=0, allow_inf_nan=False)
    presses_per_second: float = Field(2, ge=0.1, allow_inf_nan=False)
    privacy_url: Annotated[HttpUrl, UrlConstraints(max_length=512)] | None = None
    contact: str | None = Field(None, max_length=500)
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_address: IPvAnyAddress = IPv4Address("127.0.0.1")

    @property
    def token(self) -> str:
        """Without what is often pasted around it. Docker's --env-file keeps quotes, for one."""
        pasted = self.discord_token.get_secret_value() if self.discord_token else ""
        return pasted.strip().strip("'\"“”‘’`").removeprefix("Bot ").strip()


def build_bot(settings: Settings, new_secret: Callable[[], str] = new_secret) -> Croupier:
    referee = Referee(
        Database(settings.data),
        Thinkers(settings.thinking),
        lambda: discord.utils.utcnow().timestamp(),
        new_secret,
        lambda: time.monotonic(),
    )
    return Croupier(
        referee,
        requests_per_second=settings.requests_per_second,
        presses_per_second=settings.presses_per_second,
        host=Host(str(settings.privacy_url or ""), settings.contact or ""),
    )


def setting_names() -> list[str]:
    fields = Settings.model_fields.items()
    return [str(field.validation_alias or f"CROUPIER_{name}").upper() for name, field in fields]


def examine_settings() -> Settings | list[str]:
    """The settings, or a line for each thing that is wrong with them."""
    if slips := list(environment.slips(setting_names())):
        return slips
    try:
        return Settings()
    except ValidationError as error:
        return [
            f"CROUPIER_{str(wrong['loc'][0]).upper()}={wrong['input']!r:.60}: {wrong['msg']}."
            for wrong in error.errors()
        ]


def read_settings() -> Settings:
    settings = examine_settings()
    return settings if isinstance(settings, Settings) else fail("\n".join(settings), FAILED)


async def serve(settings: Settings, token: str) -> None:
    stop = running.told_to_stop()
    # A database that cannot be used is reported even while Discord is away.
    with closing(Database(settings.data)) as database:
        await database.open()
    async with AsyncExitStack() as stack:
        make_bot: Callable[[], Croupier] = partial(build_bot, settings)
        if settings.metrics_port:
            # Imported late, so that a bot with no port loads no web server.
            from cogs.hosting.monitor import Monitor

            monitor, place = Monitor(), (str(settings.metrics_address), settings.metrics_port)
            make_bot = lambda: monitor.watch(build_bot(settings))  # noqa: E731
            try:
                await stack.enter_async_context(monitor.serving(*place))
            except OSError as error:
                fail(checks.cannot_listen(*place, error), FAILED)
        stack.callback(asyncio.create_task(running.back_up_daily(database.path, stop)).cancel)
        await running.stay_connected(make_bot, token, stop)


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    """Tabletop games on Discord. With no command, connect with DISCORD_TOKEN and run the bot."""
    context.obj = read_settings
    logging.getLogger("discord").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if context.invoked_subcommand:
        return
    settings = read_settings()
    if not (token := settings.token):
        fail(NO_TOKEN, FAILED)
    if not checks.could_be_token(token):
        fail(checks.BAD_TOKEN, FAILED)
    start_logging(token)
    memory.use_one_heap()
    try:
        with sole_use_of(settings.data):
            asyncio.run(serve(settings, token))
    except discord.LoginFailure:
        fail(checks.BAD_TOKEN, FAILED)
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection: {error}"
        fail(checks.BAD_TOKEN if error.code == 4004 else closed, FAILED)
    except UnusableData as error:
        fail(str(error), FAILED)
    except StorageError as error:
        fail(f"The database in {settings.data} cannot be used: {error}.", FAILED)


@app.command()
def doctor() -> None:
    """Check the settings, data folder, database, fonts and connection, and say how to mend them."""
    settings = examine_settings()
    if isinstance(settings, Settings):
        place = str(settings.metrics_address), settings.metrics_port
        published = bool(settings.privacy_url and settings.contact)
        findings = checks.examine(settings.data, *place, settings.token, published=published)
    else:
        findings = checks.wrong_settings(settings)
    faults = 0
    for finding in findings:
        typer.echo(finding)
        faults += finding.verdict == checks.FAULT
    raise typer.Exit(FAILED if faults else 0)


@app.command()
def demo(
    game: Annotated[str | None, typer.Argument(help="Open a table of this game.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the pages in a browser.")] = True,
) -> None:
    """Play in a browser against computers, on a simulated Discord. No account is needed."""
    if game is not None and game not in registry.GAMES:
        fail(f"There is no game {game!r}. The games are {', '.join(registry.GAMES)}.")
    try:
        from demo.serve import serve as serve_demo
    except ModuleNotFoundError as error:
        fail(f'The demo needs {error.name}. In the checkout, run: pip install ".[demo]"')
    settings = read_settings()
    # Nobody shares this Discord, so there is no one for a quick player to slow down.
    alone = {"presses_per_second": 1000}
    serve_demo(
        lambda data: build_bot(settings.model_copy(update={"data": data, **alone})), game, browser
    )


COMMANDS: list[Callable[..., None]] = [
    backup,
    restore,
    forget,
    debug,
    simulate,
    verify,
    *registry.console_commands(),
]
for command in COMMANDS:
    app.command()(command)


def main() -> None:
    app(prog_name="croupier")


if __name__ == "__main__":
    main()
