"""`croupier backup`, `restore` and `debug`. The context's `obj` reads the settings."""

import json
import os
import platform
import sqlite3
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer

from engines import codec
from referee import records, restoring
from referee.console import FAILED, fail
from referee.sitting import Sitting
from storage import backups, history, inspection, tables
from storage.database import FILE_NAME
from storage.errors import UnusableData
from storage.lock import sole_use_of
from storage.migrate import format_of

SECRETS = (
    "Warning: it holds the game's secrets (every hand, and every deal and roll to come) and its "
    "players' names and ids. Show it to nobody who is playing, and post it nowhere public."
)


@contextmanager
def _database(context: typer.Context) -> Iterator[Path]:
    try:
        yield context.obj().data / FILE_NAME
    except UnusableData as error:
        fail(str(error), FAILED)


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to a file, and check the copy. Safe while games are being played."""
    with _database(context) as database:
        if str(file.resolve()).removesuffix("-wal").removesuffix("-shm") == str(database.resolve()):
            fail(f"{file} is the database itself. Name another file.")
        if file.is_dir():
            fail(f"{file} is a folder. Name a file, such as {file / 'croupier-backup.db'}.")
        if file.exists() and not force:
            fail(f"{file} already exists. Name another file, or pass --force to replace it.")
        backups.copy(database, file)
    typer.echo(f"Wrote {file}. It holds every game's secrets, so keep it private.")


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
) -> None:
    """Put a backup in the database's place, keeping what it replaces. Stop the bot first."""
    with _database(context) as database:
        backups.check(file)
        with sole_use_of(database.parent, "Stop it before you restore a backup."):
            now = datetime.fromtimestamp(time.time(), UTC)
            replaced = backups.restore(
                file, database, now, lambda draft: restoring.catch_up(draft, now.timestamp())
            )
    typer.echo(f"Restored {file}. When the bot starts, every open table gets a new board.")
    if replaced:
        typer.echo(f"What it replaced is kept for {backups.KEPT_DAYS} days as {replaced}")


def debug(
    context: typer.Context,
    table: Annotated[
        int, typer.Argument(metavar="TABLE", min=0, max=2**63 - 1, help="Its number in the log.")
    ],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, table-TABLE.json.")
    ] = None,
) -> None:
    """Write what is needed to reproduce a table's fault. The file holds the game's secrets."""
    with _database(context) as database, backups.reading(database) as db:
        db.execute("BEGIN")
        rows = inspection.rows_of(db, table)
        if not rows["tables"]:
            fail(f"There is no table {table} in {database}. The log gives each table's number.")
        report = {
            "warning": SECRETS,
            "versions": _versions() | {"format": format_of(db)},
            **_replayed(db, table),
            "rows": rows,
        }
    out = out or Path(f"table-{table}.json")
    try:
        with open(out, "x", encoding="utf-8", opener=_privately) as written:
            json.dump(report, written, indent=1, default=repr)
    except OSError as error:
        fail(f"Cannot write {out}: {error.strerror}. Name another file with --out.")
    typer.echo(f"Wrote {out}. {report['verdict'].splitlines()[-1]}")
    typer.echo(SECRETS, err=True)


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _versions() -> dict[str, object]:
    found: dict[str, object] = {"python": platform.python_version()}
    found["sqlite"] = sqlite3.sqlite_version
    for package in ("croupier", "discord.py", "pydantic"):
        with suppress(metadata.PackageNotFoundError):
            found[package] = metadata.version(package)
    return found


def _replayed(db: sqlite3.Connection, table_id: int) -> dict[str, Any]:
    """The arguments of `records.replay`, and what comes of it, with any error in full."""
    found: dict[str, Any] = {}
    try:
        table = tables.get(db, table_id)
        assert table is not None
        if table.started_at is None:
            return {"verdict": "Its game has not started."}
        sitting = Sitting(table, *tables.vault(db, table_id), time.time())
        arguments: dict[str, Any] = {
            "game": table.game,
            "options": table.terms.options,
            "setups": sitting.vault.setups,
            "pack": tables.pack(db, table_id),
            "secret": sitting.vault.secret,
            "moves_with_movers": [(move, seat) for seat, move in history.moves(db, table_id)],
        }
        found["replay"] = dict(arguments)
        arguments["setups"] = sitting.setups
        *_, last = records.replay(**arguments)
        same = codec.dump_state(sitting.engine, last.state) == sitting.snapshot
        found["verdict"] = (
            f"Its moves replay to {'its' if same else 'a state unlike its'} snapshot."
        )
    except Exception:
        found["verdict"] = f"{traceback.format_exc()}Its moves do not replay; the file says why."
    return found
