"""`croupier backup` and `restore`. The context's `obj` reads the settings."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.exits import fail
from croupier.cli.forget import erase
from croupier.cli.paths import database_path, expanded
from referee.admin import restoring
from storage import backups
from storage.errors import UnusableData
from storage.lock import LOCK, sole_use_of

DELETIONS_KEPT = (
    "People whose data was deleted since that backup, and stays deleted: {}. Anyone who had not "
    "yet started a game may be missed: delete them again with croupier forget USER_ID."
)
DELETIONS_UNKNOWN = (
    "There was no readable database here to tell who has had their data deleted since that backup. "
    "Anyone who has is back: delete them again with croupier forget USER_ID."
)


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to a file, and check the copy. Safe while games are being played."""
    file = expanded(file)
    with database_path(context) as database:
        # Through a link, and not over it.
        target = Path(os.path.realpath(file))
        _refuse_unfit(file, target, database)
        if file.exists() and not force:
            fail(f"{file} already exists. Name another file, or pass --force to replace it.")
        backups.copy(database, target)
    typer.echo(f"Wrote {file}. It holds every game's secrets, so keep it private.")


def _refuse_unfit(file: Path, target: Path, database: Path) -> None:
    """What even --force must not replace."""
    if str(target) in (f"{database.resolve()}{suffix}" for suffix in ("", *backups.SIDECARS)):
        fail(f"{file} is the database itself. Name another file.")
    if file.is_dir() or target == database.parent.resolve() / backups.FOLDER:
        fail(f"{file} is a folder. Name a file, such as {file / 'croupier-backup.db'}.")
    if target == database.parent.resolve() / LOCK:
        fail(f"{file} is the bot's lock. Name another file.")
    if file.exists() and not file.is_file():
        fail(f"{file} is a device or a pipe. Name a file, and send that on.")
    if (log := Path(f"{target}-wal")).exists() and log.stat().st_size:
        fail(f"{file} is a database that is in use, as {log.name} shows. Name another file.")


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
) -> None:
    """Put a backup in the database's place, keeping what it replaces. Stop the bot first."""
    file, now = expanded(file), datetime.fromtimestamp(time.time(), UTC)
    deleted: set[int] | None = None

    def make_ready(draft: Path) -> None:
        nonlocal deleted
        restoring.catch_up(draft, now.timestamp())
        if deleted := _deleted_since(draft, database):
            asyncio.run(erase(draft, sorted(deleted)))

    with database_path(context) as database:
        if file.exists() and database.exists() and file.samefile(database):
            fail(f"{file} is the database itself. Name a backup, such as one in {backups.FOLDER}/.")
        backups.check(file)
        with sole_use_of(database.parent, "Stop it before you restore a backup."):
            replaced = backups.restore(file, database, now, make_ready)
    typer.echo(
        f"Restored {file} as {database.absolute()}. "
        "When the bot starts, every open table gets a new board."
    )
    typer.echo(DELETIONS_UNKNOWN if deleted is None else DELETIONS_KEPT.format(len(deleted)))
    if replaced:
        typer.echo(f"What it replaced is kept for {backups.KEPT_DAYS} days as {replaced}")


def _deleted_since(draft: Path, database: Path) -> set[int] | None:
    """None if the database cannot tell, which is often why it is being replaced."""
    with (
        suppress(UnusableData),
        closing(sqlite3.connect(draft)) as backup,
        backups.reading(database) as replaced,
    ):
        replaced.execute("BEGIN")
        return restoring.deleted_since(backup, replaced)
    return None
