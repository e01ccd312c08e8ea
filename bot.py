"""Croupier's settings and wiring. discord.py is imported late, as most commands do without it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from functools import partial
from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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

from croupier import legacy
from croupier.cli import environment
from croupier.cli.app import CommandLine
from croupier.cli.exits import FAILED, fail
from referee.computers.pool import ComputerPool
from referee.referee import Referee, new_secret
from storage.database import Database

if TYPE_CHECKING:
    from cogs.client import Croupier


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


def build_bot(settings: Settings, new_secret: Callable[[], str] = new_secret) -> "Croupier":
    import discord

    from cogs.client import Croupier
    from cogs.club.privacy import Host

    referee = Referee(
        Database(settings.data),
        ComputerPool(settings.thinking),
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


async def serve(settings: Settings, token: str) -> None:
    from cogs.hosting import memory, running
    from croupier.cli.doctor import cannot_listen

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
                fail(cannot_listen(*place, error), FAILED)
        stack.callback(asyncio.create_task(running.back_up_daily(database.path, stop)).cancel)
        stack.callback(asyncio.create_task(memory.keep_trimming()).cancel)
        await running.stay_connected(make_bot, token, stop)


command_line = CommandLine(examine_settings, build_bot, serve)
app = command_line.app
__getattr__ = partial(legacy.look_up, "bot")


def main() -> None:
    app(prog_name="croupier")


if __name__ == "__main__":
    main()
