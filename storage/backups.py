"""Whole copies of the database: made while games go on, checked, kept for a week and put back."""

import os
import shlex
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from storage.errors import StorageError, UnusableData
from storage.lock import LOCK
from storage.migrate import format_of, is_blank, is_ours, migrations, refuse_newer

FOLDER = "backups"
# Also how long deleted personal data can linger, which the privacy policy states.
KEPT_DAYS = 7
DAILY = "daily"
SIDECARS = ("-wal", "-shm", "-journal")
# What a daily backup leaves free, for the moves that are made meanwhile.
SPARE_ROOM = 20 * 2**20
_UNFINISHED = ".unfinished"
_PACKED = (".gz", ".tgz", ".zip", ".tar", ".xz", ".bz2", ".zst")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A Croupier database that cannot be changed, whether or not a bot is using it."""
    try:
        if path.is_dir():
            raise UnusableData(f"{path} is a folder, not a database. Name a .db file.")
        if not path.is_file():
            raise UnusableData(f"There is no database at {path.absolute()}.")
        # SQLite would not say why it cannot open a file.
        if not os.access(path, os.R_OK):
            raise UnusableData(f"{path} cannot be read: this user has no permission.")
        real = path.resolve()
        address = f"{real.as_uri()}?mode=ro"
        # On a read-only disk SQLite cannot make the files that it shares a database by.
        if not os.access(real.parent, os.W_OK) and not _has_journal(real):
            address += "&immutable=1"
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as db:
            if not is_ours(db):
                raise UnusableData(f"{path} is not a Croupier database.")
            refuse_newer(db)
            yield db
    except (OSError, sqlite3.Error) as error:
        hint = " Unpack it first." if path.suffix in _PACKED else ""
        raise UnusableData(f"{path} cannot be read: {_reason(error)}.{hint}") from error


def _has_journal(path: Path) -> bool:
    return any(Path(f"{path}{suffix}").exists() for suffix in SIDECARS)


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")


def check(path: Path) -> None:
    """Raise `UnusableData` unless this is a sound database that this release can use."""
    with reading(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise UnusableData(f"{path} is damaged: {verdict.splitlines()[-1]}.")
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            raise UnusableData(f"{path} is damaged: a row of {orphan[0]} belongs to nothing.")


@contextmanager
def _becoming(target: Path) -> Iterator[Path]:
    """A private file, which takes the target's name only once it is whole and on the disk."""
    handle, name = tempfile.mkstemp(_UNFINISHED, f"{target.name}.", target.parent)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
        # Windows cannot open a folder.
        with suppress(OSError):
            handle = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)
    finally:
        for suffix in ("", *SIDECARS):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)


def copy(source: Path, target: Path, give_up: Callable[[], bool] = bool) -> None:
    """Write the database as it stood at one moment. No writer has to wait for this."""
    with reading(source) as db:
        db.set_progress_handler(give_up, 10_000)
        try:
            with _becoming(target) as draft:
                db.execute("VACUUM INTO ?", (str(draft.absolute()),))
                check(draft)
        except (OSError, sqlite3.Error, UnusableData) as error:
            reason = _reason(error)
            where = target.parent if target.suffix == _UNFINISHED else target
            raise UnusableData(f"{source} could not be copied to {where}: {reason}.") from error


def _own(database: Path, day: date, kind: str) -> Path:
    folder = database.parent / FOLDER
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise UnusableData(f"The folder {folder} cannot be made: {error.strerror}.") from error
    return folder / f"{day}-{kind}.db"


def kept(database: Path) -> list[tuple[date, Path]]:
    """The bot's own copies, oldest first. Any other file in their folder is the host's."""
    found = []
    for kind in (f"{DAILY}.db*", "format-*.db*", "replaced-*.db*"):
        for path in (database.parent / FOLDER).glob(f"????-??-??-{kind}"):
            with suppress(ValueError):
                found.append((date.fromisoformat(path.name[:10]), path))
    return sorted(found)


def latest_daily(database: Path) -> Path | None:
    return max((path for _, path in kept(database) if path.stem.endswith(DAILY)), default=None)


def way_back(database: Path) -> str:
    backup = shlex.quote(str(latest_daily(database) or "FILE"))
    return f"To go back to a backup, stop the bot and run: croupier restore {backup}"


def refuse_fresh_start(database: Path) -> None:
    """A new database in place of one that was lost would push out every backup of that."""
    if latest_daily(database):
        raise UnusableData(
            f"{database} is missing or empty, but there are backups of it. To start with no games, "
            f"move {database.parent / FOLDER} away. {way_back(database)}"
        )


def daily(database: Path, today: date, give_up: Callable[[], bool] = bool) -> Path | None:
    """Make today's backup unless it is there. Old copies go only while the database is sound."""
    target = _own(database, today, DAILY)
    if target.exists():
        return None
    # What a crash has left of an earlier backup or restore.
    for path in [
        *(path for _, path in kept(database)),
        *database.parent.glob(f"{database.name}.*"),
    ]:
        if _UNFINISHED in path.name:
            path.unlink()
    if _room_lacking(database, target.parent):
        # Or the copies that fill the disk would wait for ever for one that cannot be made.
        if stale := _expired(database, today) - {latest_daily(database)}:
            check(database)
            for path in stale:
                path.unlink()
        if lacking := _room_lacking(database, target.parent):
            raise UnusableData(f"The disk of {target.parent} needs {(lacking >> 20) + 1} MB more.")
    copy(database, target, give_up)
    for path in _expired(database, today):
        path.unlink()
    return target


def _expired(database: Path, today: date) -> set[Path]:
    # A copy dated far ahead was made by a wrong clock, and would otherwise stay for ever.
    return {path for day, path in kept(database) if abs(today - day) >= timedelta(KEPT_DAYS)}


def _room_lacking(database: Path, folder: Path) -> int:
    """A copy that ran out of room would take the room for moves with it, at every try."""
    return max(0, database.stat().st_size + SPARE_ROOM - shutil.disk_usage(folder).free)


def before_upgrade(database: Path, connection: sqlite3.Connection) -> None:
    """Keep the old format, which is the only way back to the old release.

    What is not the bot's own database is refused, since it would be upgraded from nothing.
    """
    if is_blank(connection):
        refuse_fresh_start(database)
    elif not is_ours(connection):
        raise UnusableData(
            f"{database} is not a Croupier database. Move it away, or set CROUPIER_DATA to "
            "another folder."
        )
    found = format_of(connection)
    if not 0 < found < max(migrations()):
        return
    try:
        copy(database, _own(database, datetime.now(UTC).date(), f"format-{found}"))
    except UnusableData as error:
        refusal = f"The database was not upgraded, as no backup could be made. {error}"
        raise UnusableData(refusal) from error


def restore(
    backup: Path, database: Path, now: datetime, make_ready: Callable[[Path], None]
) -> Path | None:
    """Put a backup in the database's place, and say where the one that it replaced is kept.

    The caller must have the folder to itself. Until the last step the old database stays whole.
    """
    try:
        with _keeping_owner(database), _becoming(database) as draft:
            copy(backup, draft)
            make_ready(draft)
            # Only the one file is put in place, so nothing may be left in a write-ahead log.
            with closing(sqlite3.connect(draft)) as db:
                db.execute("PRAGMA journal_mode = DELETE")
            replaced = _set_aside(database, now) if database.exists() else None
            for suffix in SIDECARS:
                Path(f"{database}{suffix}").unlink(missing_ok=True)
    except (OSError, sqlite3.Error, StorageError) as error:
        raise UnusableData(f"{backup} could not be restored: {_reason(error)}.") from error
    return replaced


@contextmanager
def _keeping_owner(database: Path) -> Iterator[None]:
    """After `sudo croupier restore`, the bot's own user must still be able to open its files."""
    folder = database.parent
    owner = (database if database.exists() else folder).stat()
    try:
        yield
    finally:
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            copies = [path for _, path in kept(database)]
            for path in (database, folder / LOCK, folder / FOLDER, *copies):
                with suppress(OSError):
                    os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _set_aside(database: Path, now: datetime) -> Path:
    """Copy it byte for byte: it may be too damaged, or too new, to be copied any other way."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    target = _own(database, now.date(), f"replaced-{now:%H%M%S%f}")
    for suffix in ("", "-wal"):
        if Path(f"{database}{suffix}").exists():
            with _becoming(Path(f"{target}{suffix}")) as draft:
                shutil.copyfile(f"{database}{suffix}", draft)
    return target
