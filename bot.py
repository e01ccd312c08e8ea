"""Croupier's settings, wiring and command line."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NoReturn

import discord
import typer
from pydantic import Field, HttpUrl, SecretStr, UrlConstraints, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from cogs import registry
from cogs.client import Croupier
from cogs.club.privacy import Host
from cogs.table.call import UNREACHABLE, describe
from referee.console.simulate import simulate
from referee.console.verify import verify
from referee.referee import Referee, new_secret
from referee.thinkers import Thinkers
from storage.database import Database
from storage.errors import StorageError, UnusableData
from storage.lock import sole_use_of

log = logging.getLogger("croupier")

NO_TOKEN = """\
Croupier needs a Discord bot token. To get one:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token. No privileged intent is needed.
  3. Put the line DISCORD_TOKEN=the-token in a file called .env here, or in the environment.
  4. Run this again. It logs the link that invites the bot to your server.

To try it first, with no Discord account: scripts/run demo (or croupier demo)"""
BAD_TOKEN = "DISCORD_TOKEN: Discord does not accept this token. Reset it on the bot's page."


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CROUPIER_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    data: Path = Path("data")
    thinking: float = Field(1.0, ge=0, le=10)
    requests_per_second: float = Field(45, gt=0, allow_inf_nan=False)
    presses_per_second: float = Field(2, ge=0.1, allow_inf_nan=False)
    privacy_url: Annotated[HttpUrl, UrlConstraints(max_length=512)] | None = None
    contact: str | None = Field(None, max_length=500)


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


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise typer.Exit(1)


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        fail(f"CROUPIER_{str(problem['loc'][0]).upper()}={problem['input']!r}: {problem['msg']}.")
    except (OSError, UnicodeError) as error:
        fail(f"The file .env cannot be read as UTF-8 text: {error}.")


async def serve(settings: Settings, token: str) -> None:
    """Stay connected until told to stop. Discord being away at the start is not the end."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    stopping = asyncio.create_task(stop.wait())
    wait = 2.0
    while not stop.is_set():
        async with build_bot(settings) as bot:
            running = asyncio.create_task(bot.start(token))
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            await bot.close()
        if stop.is_set():
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
            break
        try:
            await running
        except (*UNREACHABLE, discord.GatewayNotFound) as error:
            log.warning("Discord cannot be reached (%s); next try in %d s", describe(error), wait)
        await asyncio.wait([stopping], timeout=wait)
        wait = min(2 * wait, 300)


app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    """Tabletop games on Discord. With no command, connect with DISCORD_TOKEN and run the bot."""
    if context.invoked_subcommand:
        return
    settings = read_settings()
    if settings.discord_token is None:
        fail(NO_TOKEN)
    token = settings.discord_token.get_secret_value().strip().removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()):
        fail(BAD_TOKEN)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        with sole_use_of(settings.data):
            asyncio.run(serve(settings, token))
    except discord.LoginFailure:
        fail(BAD_TOKEN)
    except discord.ConnectionClosed as error:
        fail(BAD_TOKEN if error.code == 4004 else f"Discord closed the connection: {error}")
    except UnusableData as error:
        fail(str(error))
    except StorageError as error:
        fail(f"The database in {settings.data} cannot be used: {error}.")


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
    serve_demo(lambda data: build_bot(settings.model_copy(update={"data": data})), game, browser)


COMMANDS: list[Callable[..., None]] = [simulate, verify, *registry.console_commands()]
for command in COMMANDS:
    app.command()(command)


def main() -> None:
    app(prog_name="croupier")


if __name__ == "__main__":
    main()
