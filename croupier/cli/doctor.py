"""`croupier doctor`'s checks. Each says what it found, and how to mend what is wrong."""

import asyncio
import errno
import os
import shlex
import shutil
import socket
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import discord
from discord import app_commands

from cogs import command_sync, discord_patches
from cogs.client import Croupier
from cogs.drawing import lettering, noto
from cogs.language.text import counted, listed
from cogs.request_errors import UNREACHABLE, describe
from cogs.table.opening import invite_link
from engines.registry import catalogue, game_names
from referee.timing import DAY
from storage import backups, inspection, metadata
from storage.database import FILE_NAME
from storage.errors import UnusableData
from storage.lock import LOCK, in_use
from storage.migrate import format_of, migrations, refuse_old_sqlite

OK, NOTE, FAULT = "ok", "note", "FAULT"
PORTAL = "https://discord.com/developers/applications"
BAD_TOKEN = (
    "DISCORD_TOKEN: Discord does not accept this token. "
    f"Get a new one at {PORTAL}: your application, Bot, Reset Token."
)
LEAST_ROOM = 50 * 2**20
PATIENCE = 20.0
_READ_WRITE = os.R_OK | os.W_OK


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: str
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<5}  {self.subject:<11}  {self.text}"


def examine(
    folder: Path, address: str, port: int | None, token: str, *, published: bool
) -> Iterator[Finding]:
    yield Finding(OK, "Settings", "All are valid.")
    if not published:
        text = "Discord's terms ask for a policy and a contact. Set CROUPIER_PRIVACY_URL"
        yield Finding(NOTE, "Privacy", f"{text} and CROUPIER_CONTACT (see docs/privacy.md).")
    yield from check_data(folder)
    yield check_fonts()
    if port:
        yield check_port(address, port, folder)
    if not token:
        text = f"DISCORD_TOKEN is not set, so Discord was not tried. Get one at {PORTAL}."
        yield Finding(NOTE, "Token", text)
    elif not could_be_token(token):
        yield Finding(FAULT, "Token", BAD_TOKEN)
    else:
        yield from asyncio.run(check_connection(token, _refused_sync(folder / FILE_NAME)))


def wrong_settings(problems: list[str]) -> Iterator[Finding]:
    for problem in problems:
        yield Finding(FAULT, "Settings", problem)
    yield check_fonts()
    yield Finding(NOTE, "The rest", "Mend the settings and run this again.")


def could_be_token(token: str) -> bool:
    """Whether it can even be put in a request."""
    return token.isascii() and token.isprintable() and " " not in token


def check_data(folder: Path) -> Iterator[Finding]:
    """Nothing is left behind, not even the folder."""
    folder, database = folder.absolute(), folder / FILE_NAME
    try:
        nearest = next(place for place in (folder, *folder.parents) if place.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"trial")
    except OSError as error:
        mend = "Give it to the user who runs the bot, or set CROUPIER_DATA to another folder."
        yield Finding(FAULT, "Data folder", f"{folder} cannot be written: {error.strerror}. {mend}")
        return
    size = database.stat().st_size if database.exists() else 0
    free = shutil.disk_usage(nearest).free
    room = f"{free >> 20:,} MB free"
    if free < LEAST_ROOM + 2 * size:
        text = f"{folder} has {room}, too little for play and the next backup. Free some space."
        yield Finding(FAULT, "Data folder", text)
    elif nearest != folder:
        yield Finding(OK, "Data folder", f"{folder} will be made at the first start ({room}).")
    elif folder.stat().st_mode & 0o044:
        quoted = shlex.quote(str(folder))
        text = f"Other users can read {folder}, and so every hand. Run: chmod 700 {quoted}"
        yield Finding(NOTE, "Data folder", text)
    else:
        yield Finding(OK, "Data folder", f"{folder} ({room}).")
    needed = (folder / LOCK, folder / backups.FOLDER, *folder.glob(f"{FILE_NAME}-*"), database)
    if barred := [path for path in needed if path.exists() and not os.access(path, _READ_WRITE)]:
        for path in barred:
            text = f"{path} cannot be written. Give it to the user who runs the bot."
            yield Finding(FAULT, "Database" if path == database else "Data folder", text)
        return
    yield _check_database(database)
    if latest := backups.latest_daily(database):
        if (days := int((time.time() - latest.stat().st_mtime) // DAY)) < 2:
            yield Finding(OK, "Backups", f"The latest is {latest}.")
        else:
            text = f"{latest} is the latest, and {days} days old. If the bot ran, see its log."
            yield Finding(NOTE, "Backups", text)
    elif size:
        text = "None yet. The bot makes one each day, once it has run for ten minutes."
        yield Finding(NOTE, "Backups", text)


def _check_database(path: Path) -> Finding:
    try:
        refuse_old_sqlite()
        if not (path.exists() and path.stat().st_size):
            backups.refuse_fresh_start(path)
            return Finding(OK, "Database", "None yet. The bot makes it at its first start.")
    except UnusableData as error:
        return Finding(FAULT, "Database", str(error))
    try:
        backups.check(path)
        with backups.reading(path) as db:
            found, tables = format_of(db), inspection.workload(db, time.time()).open_tables
    except UnusableData as error:
        return Finding(FAULT, "Database", f"{error} {backups.way_back(path)}")
    text = f"Sound, in format {found}, with {counted(tables, 'open table')}."
    if found < max(migrations()):
        text += " The next start backs it up and upgrades it."
    if in_use(path.parent):
        text += " The bot is running."
    return Finding(OK, "Database", text)


def check_fonts() -> Finding:
    try:
        for bold in (False, True):
            for sample in ("Croupier ♠", "山 ሰ ب"):
                lettering.typeset(sample, lettering.SMALLEST, bold)
    except (OSError, ImportError) as error:
        text = f"A font cannot be loaded ({error}). Install Croupier and Pillow again."
        return Finding(FAULT, "Fonts", text)
    if not noto.can_shape():
        text = (
            "Pillow has no Raqm layout, so names in Arabic, Hebrew, Thai and the Indic scripts "
            "are shown as Player 2. Install FriBiDi (on Debian: apt-get install libfribidi0)."
        )
        return Finding(NOTE, "Fonts", text)
    return Finding(OK, "Fonts", "DejaVu and Noto load, and Arabic is joined.")


def check_games(make_bot: Callable[[], Croupier]) -> Iterator[Finding]:
    """Loads them as a start does, which is what finds a clash."""
    # On a thread of its own, since the caller may be running an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, make_bot().load_cogs()).result()
    for game, why in catalogue().faults:
        yield Finding(FAULT, "Games", f"{game} is left out: {why}. Mend or uninstall its package.")
    if game_names():
        yield Finding(OK, "Games", f"{listed(game_names())} will run.")


def cannot_listen(address: str, port: int, error: OSError) -> str:
    # Its own text repeats the address.
    reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error
    return (
        f"Cannot listen on {address} port {port} ({reason}). "
        "Change CROUPIER_METRICS_PORT or CROUPIER_METRICS_ADDRESS."
    )


def check_port(address: str, port: int, folder: Path) -> Finding:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        socket.create_server((address, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE and in_use(folder):
            return Finding(OK, "Port", f"{port} is taken, as it would be by the running bot.")
        return Finding(FAULT, "Port", cannot_listen(address, port, error))
    return Finding(OK, "Port", f"{address} port {port} is free.")


async def check_connection(token: str, refused_sync: str = "") -> list[Finding]:
    """Only reads. It starts no session, so a running bot is not disturbed."""
    findings: list[Finding] = []
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            async with asyncio.timeout(PATIENCE):
                await client.login(token)
                findings.append(Finding(OK, "Token", f"It belongs to {client.user}."))
                findings += _check_application(client)
                findings.append(await _check_gateway(client))
                findings.append(await _check_commands(client, refused_sync))
                findings.append(await _check_servers(client))
    except discord.LoginFailure:
        findings.append(Finding(FAULT, "Token", BAD_TOKEN))
    except (*UNREACHABLE, discord.GatewayNotFound) as error:
        text = (
            f"Discord cannot be reached ({describe(error)}). Let this machine reach discord.com "
            "and *.discord.gg on port 443, and see https://discordstatus.com."
        )
        findings.append(Finding(FAULT, "Connection", text))
    return findings


def _check_application(client: discord.Client) -> Iterator[Finding]:
    assert client.application is not None
    if client.application.interactions_endpoint_url:
        text = "Presses go to a web address, not to the bot. Clear Interactions Endpoint URL"
        yield Finding(FAULT, "Application", f"{text} at {PORTAL}, under General Information.")
    if client.application.bot_require_code_grant:
        text = "The invite link cannot work. Turn off Requires OAuth2 Code Grant"
        yield Finding(FAULT, "Application", f"{text} at {PORTAL}, under Bot.")


async def _check_gateway(client: discord.Client) -> Finding:
    shards, logins = await discord_patches.try_gateway(client)
    left = f"{logins.remaining} of today's {logins.total} logins are left"
    if logins.remaining < shards:
        text = f"{left}. Find what keeps restarting the bot, and wait before you start it."
        return Finding(FAULT, "Connection", text)
    return Finding(OK, "Connection", f"The gateway answers, and {left}.")


def _refused_sync(database: Path) -> str:
    """What the bot noted. Whatever is wrong with the database is another check's to say."""
    with suppress(UnusableData, OSError):
        if database.exists():
            with backups.reading(database) as db:
                return metadata.get(db, command_sync.REFUSED) or ""
    return ""


async def _check_commands(client: discord.Client, refused: str) -> Finding:
    if refused:
        text = f"Discord refused the last sync ({refused}). Mend that, and restart the bot."
        return Finding(FAULT, "Commands", text)
    registered = {each.name for each in await app_commands.CommandTree(client).fetch_commands()}
    if missing := [f"/{name}" for name in ("help", *game_names()) if name not in registered]:
        return Finding(NOTE, "Commands", f"The next start registers {listed(missing)}.")
    return Finding(OK, "Commands", f"Discord has {len(registered)} of them.")


async def _check_servers(client: discord.Client) -> Finding:
    link = invite_link(client.application_id or 0)
    if [server async for server in client.fetch_guilds(limit=1, with_counts=False)]:
        return Finding(OK, "Servers", f"The bot is in a server. To add it to another: {link}")
    return Finding(NOTE, "Servers", f"The bot is in no server yet. Invite it: {link}")
