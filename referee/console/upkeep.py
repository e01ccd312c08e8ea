"""`croupier backup`, `restore` and `debug`. The context's `obj` reads the settings."""

import asyncio
import json
import os
import platform
import sqlite3
import time
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer

from engines import codec
from referee import records, restoring
from referee.console import FAILED, fail
from referee.console.forget import erase
from referee.sitting import Sitting
from storage import backups, history, inspection, tables
from storage.database import FILE_NAME
from storage.errors import UnusableData
from storage.lock import LOCK, sole_use_of
from storage.migrate import format_of

SECRETS = (
    "Warning: it holds the game's secrets (every hand, and every deal and roll to come) and its "
    "players' names and ids. Show it to nobody who is playing, and post it nowhere public."
)
DELETIONS_KEPT = (
    "People whose data was deleted since that backup, and stays deleted: {}. Anyone who had not "
    "yet started a game may be missed: delete them again with croupier forget USER_ID."
)
DELETIONS_UNKNOWN = (
    "There was no readable database here to tell who has had their data deleted since that backup. "
    "Anyone who has is back: delete them again with croupier forget USER_ID."
)


@contextmanager
def _database(context: typer.Context) -> Iterator[Path]:
    try:
        yield context.obj().data / FILE_NAME
    except UnusableData as error:
        fail(str(error), FAILED)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}.", FAILED)


def _at_home(file: Path) -> Path:
    """A shell leaves `~` alone within quotes and after `--out=`."""
    return Path(os.path.expanduser(file))  # noqa: PTH111


def backup(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the copy.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy the database to a file, and check the copy. Safe while games are being played."""
    file = _at_home(file)
    with _database(context) as database:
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
    file, now = _at_home(file), datetime.fromtimestamp(time.time(), UTC)
    deleted: set[int] | None = None

    def make_ready(draft: Path) -> None:
        nonlocal deleted
        restoring.catch_up(draft, now.timestamp())
        if deleted := _deleted_since(draft, database):
            asyncio.run(erase(draft, sorted(deleted)))

    with _database(context) as database:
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
    out = _at_home(out) if out else Path(f"table-{table}.json")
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
