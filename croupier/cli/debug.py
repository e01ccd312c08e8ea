"""`croupier debug`: all that is needed to reproduce one table's fault."""

import json
import os
import platform
import sqlite3
import time
import traceback
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer

from croupier.cli.exits import fail
from croupier.cli.paths import database_path, expanded
from engines import codec
from referee.records import game_record
from referee.tables.session import Session
from storage import backups, history, inspection, tables
from storage.migrate import format_of

SECRETS = (
    "Warning: it holds the game's secrets (every hand, and every deal and roll to come) and its "
    "players' names and ids. Show it to nobody who is playing, and post it nowhere public."
)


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
    with database_path(context) as database, backups.reading(database) as db:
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
    out = expanded(out) if out else Path(f"table-{table}.json")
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
    """The arguments of `game_record.replay`, and what comes of it, with any error in full."""
    found: dict[str, Any] = {}
    try:
        table = tables.get(db, table_id)
        assert table is not None
        if table.started_at is None:
            return {"verdict": "Its game has not started."}
        session = Session(table, *tables.vault(db, table_id), time.time())
        arguments: dict[str, Any] = {
            "game": table.game,
            "options": table.terms.options,
            "setups": session.vault.setups,
            "pack": tables.pack(db, table_id),
            "secret": session.vault.secret,
            "moves_with_movers": [(move, seat) for seat, move in history.moves(db, table_id)],
            "rules_version": table.rules_version,
        }
        found["replay"] = dict(arguments)
        arguments["setups"] = session.setups
        *_, last = game_record.replay(**arguments)
        same = codec.dump_state(session.engine, last.state) == session.snapshot
        found["verdict"] = (
            f"Its moves replay to {'its' if same else 'a state unlike its'} snapshot."
        )
    except Exception:
        found["verdict"] = f"{traceback.format_exc()}Its moves do not replay; the file says why."
    return found
