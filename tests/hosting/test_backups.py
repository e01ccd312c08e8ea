"""Backups, restores and upgrades."""

import asyncio
import gzip
import multiprocessing
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from cogs.hosting import running
from storage import backups, migrate
from storage.database import Database, connect
from storage.errors import UnusableData

LATEST = max(migrate.migrations())
NEW_YEAR = date(2026, 1, 1)


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), migrate.format_of(db)]


async def start_and_stop(folder):
    with closing(Database(folder)) as database:
        await database.open()
    return database.path


@pytest.fixture
async def database(tmp_path):
    path = await start_and_stop(tmp_path / "data")
    query(path, "INSERT INTO marks VALUES ('era', 'old')")
    return path


def test_a_backup_holds_what_was_committed_and_waits_for_no_writer(croupier, database):
    with closing(connect(database)) as bot:
        bot.execute("UPDATE marks SET value = 'committed'")
        bot.execute("BEGIN IMMEDIATE")
        bot.execute("UPDATE marks SET value = 'half done'")
        assert croupier("backup", "copy.db").exit_code == 0
        bot.commit()
    assert [path.name for path in Path().glob("copy*")] == ["copy.db"]
    assert query("copy.db", "SELECT value FROM marks") == [("committed",)]
    assert Path("copy.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["precious.txt"], "--force"),
        (["data"], "is a folder"),
        (["data/../data/croupier.db", "--force"], "the database itself"),
        (["nowhere/copy.db"], "No such file or directory"),
        (["data/croupier.lock", "--force"], "the bot's lock"),
        (["data/backups"], "is a folder"),
        (["pipe", "--force"], "a pipe"),
        (["busy.db", "--force"], "in use"),
        (["n" * 300], "too long"),
    ],
)
def test_a_backup_destroys_nothing(croupier, database, words, reason):
    for name in ("precious.txt", "busy.db", "busy.db-wal"):
        Path(name).write_text("mine")
    os.mkfifo("pipe")
    before = contents(database)
    result = croupier("backup", *words)
    assert result.exit_code and reason in result.output
    assert Path("precious.txt").read_text() == "mine" and contents(database) == before


def test_a_path_may_have_a_tilde_spaces_or_a_link(croupier, database, tmp_path):
    home = {"HOME": str(tmp_path / "my home")}
    Path("my home").mkdir()
    Path("latest.db").symlink_to("my home/100% mine?.db")
    assert croupier("backup", "latest.db").exit_code == 0 and Path("latest.db").is_symlink()
    assert croupier("backup", "~/100% mine?.db", "--force", **home).exit_code == 0
    assert f"as {database}." in croupier("restore", "~/100% mine?.db", **home).output


@pytest.mark.parametrize(
    ("file", "reason"),
    [("data", "is a folder"), ("data/croupier.db", "itself"), ("copy.db.gz", "Unpack it")],
)
def test_what_is_no_backup_is_named_for_what_it_is(croupier, database, file, reason):
    before = database.read_bytes()
    Path("copy.db.gz").write_bytes(gzip.compress(before))
    result = croupier("restore", file)
    assert result.exit_code and reason in result.output and database.read_bytes() == before


def test_a_backup_is_read_where_nothing_can_be_written(croupier, database, monkeypatch):
    Path("disc").mkdir()
    shutil.copy(database, "disc/copy.db")
    # Permissions would not stop root.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    assert croupier("restore", "disc/copy.db").exit_code == 0
    assert list(Path("disc").iterdir()) == [Path("disc/copy.db")]


def test_a_restore_by_root_leaves_every_file_to_the_bots_user(croupier, database, monkeypatch):
    croupier("backup", "copy.db")
    if os.geteuid() == 0:
        os.chown(database, 10001, 10001)
    owner, given = database.stat().st_uid, {}
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "chown", lambda path, user, *_, **__: given.update({path: user}))
    assert croupier("restore", "copy.db").exit_code == 0
    assert given == dict.fromkeys(Path("data").rglob("*"), owner)


def test_a_restore_that_is_killed_changes_nothing(croupier, database):
    croupier("backup", "copy.db")
    query(database, "UPDATE marks SET value = 'new'")
    before = contents(database)
    arguments = Path("copy.db"), database, datetime.now(UTC), lambda draft: os._exit(9)
    process = multiprocessing.get_context("fork").Process(target=backups.restore, args=arguments)
    process.start()
    process.join()
    assert process.exitcode == 9 and contents(database) == before
    assert list(database.parent.glob("*.unfinished"))
    backups.daily(database, NEW_YEAR)
    assert not list(database.parent.glob("*.unfinished"))


def cut_short(path):
    os.truncate(path, path.stat().st_size // 2)


def overwritten(path):
    with path.open("r+b") as opened:
        opened.seek(-4096, os.SEEK_END)
        opened.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (Path.unlink, "no database at"),
        (lambda path: path.write_text("Dear diary, " * 20), "not a database"),
        (lambda path: path.write_bytes(b""), "not a Croupier database"),
        (lambda path: query(path, f"PRAGMA user_version = {LATEST + 1}"), "newer Croupier"),
        (lambda path: query(path, "INSERT INTO moves VALUES (1, 1, 1, '')"), "belongs to nothing"),
        (cut_short, "malformed"),
        (overwritten, "copy.db"),
    ],
)
def test_a_bad_file_is_not_restored(croupier, database, spoil, reason):
    croupier("backup", "copy.db")
    spoil(Path("copy.db"))
    before = database.read_bytes()
    result = croupier("restore", "copy.db")
    assert result.exit_code == 1 and reason in result.output
    assert database.read_bytes() == before


def test_a_restore_replaces_a_ruined_database_and_keeps_the_ruin(croupier, database):
    croupier("backup", "copy.db")
    database.write_bytes(b"ruined" * 1000)
    result = croupier("restore", "copy.db")
    assert ("era", "old") in query(database, "SELECT * FROM marks")
    assert "delete them again" in result.output
    assert Path(result.output.split()[-1]).read_bytes() == b"ruined" * 1000
    assert croupier("restore", "copy.db", CROUPIER_DATA="new/machine").exit_code == 0
    # Each restore takes its next ids from the clock.
    here, there = (
        [line for line in contents(path) if "sqlite_sequence" not in str(line)]
        for path in (database, "new/machine/croupier.db")
    )
    assert here == there


def test_deleted_data_leaves_the_backups_in_a_week(database):
    folder = database.parent / "backups"
    backups.daily(database, NEW_YEAR)
    for name in ("format-1.db", "replaced-120000.db", "daily.db.x.unfinished", "mine.db"):
        (folder / f"{NEW_YEAR}-{name}").touch()
    query(database, "DELETE FROM marks")
    lingering = []
    for day in range(1, 9):
        assert backups.daily(database, NEW_YEAR + timedelta(day))
        assert not backups.daily(database, NEW_YEAR + timedelta(day))
        lingering.append(sum(b"eraold" in path.read_bytes() for path in folder.iterdir()))
    assert lingering == [1] * 6 + [0] * 2
    days = [f"2026-01-0{day}-daily.db" for day in range(3, 10)]
    assert sorted(path.name for path in folder.iterdir()) == ["2026-01-01-mine.db", *days]


def test_a_damaged_database_pushes_out_no_good_backup(database):
    good = backups.daily(database, NEW_YEAR)
    cut_short(database)
    with pytest.raises(UnusableData):
        backups.daily(database, NEW_YEAR + timedelta(30))
    assert list(good.parent.iterdir()) == [good]


def test_on_a_full_disk_expired_backups_make_room_but_the_last_stays(database, monkeypatch):
    def usage(folder):
        room = (fits - len(list(folder.iterdir()))) * database.stat().st_size
        return SimpleNamespace(free=backups.SPARE_ROOM + room)

    made = [backups.daily(database, NEW_YEAR + timedelta(day)) for day in range(3)]
    monkeypatch.setattr(shutil, "disk_usage", usage)
    fits = 3
    with pytest.raises(UnusableData, match="needs 1 MB more"):
        backups.daily(database, NEW_YEAR + timedelta(6))
    made.append(backups.daily(database, NEW_YEAR + timedelta(7)))
    assert sorted(made[0].parent.iterdir()) == made[1:]
    fits = 1
    with pytest.raises(UnusableData, match="MB more"):
        backups.daily(database, NEW_YEAR + timedelta(30))
    assert list(made[0].parent.iterdir()) == made[3:]


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
async def test_a_lost_database_is_not_replaced_in_silence(croupier, database, lose):
    backup = backups.daily(database, NEW_YEAR)
    lose(database)
    assert "missing or empty" in croupier("doctor").output
    with pytest.raises(UnusableData, match=f"croupier restore {backup}"):
        await start_and_stop(database.parent)
    assert croupier("restore", backup).exit_code == 0
    assert ("era", "old") in query(await start_and_stop(database.parent), "SELECT * FROM marks")


@pytest.mark.parametrize("version", [0, LATEST, LATEST + 1])
async def test_another_programs_database_is_refused_untouched(tmp_path, version):
    path = tmp_path / "croupier.db"
    query(path, "CREATE TABLE notes (text)")
    query(path, f"PRAGMA user_version = {version}")
    before = path.read_bytes()
    with pytest.raises(UnusableData, match="not a Croupier database"):
        await start_and_stop(tmp_path)
    assert path.read_bytes() == before


async def test_an_sqlite_on_which_no_game_could_end_is_refused(croupier, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "3.35 or newer" in croupier("doctor").output
    with pytest.raises(UnusableData, match="too old"):
        await start_and_stop(tmp_path)


async def test_the_bot_backs_up_by_itself_and_outlasts_a_failure(database, monkeypatch, caplog):
    async def logged(words):
        while words not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.005)

    caplog.set_level("INFO")
    monkeypatch.setattr(running, "BACKUP_LOOK", 0.005)
    obstacle = database.parent / "backups"
    obstacle.touch()
    stop = asyncio.Event()
    async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
        tasks.create_task(running.back_up_daily(database, stop))
        await logged("backup failed")
        obstacle.unlink()
        await logged("Backed up")
        stop.set()
    assert contents(backups.latest_daily(database)) == contents(database)


async def test_a_backup_gives_way_to_players_and_slows_nothing_else():
    usual = os.nice(0)
    lower = min(19, usual + 10) if sys.platform == "linux" else usual
    assert await running.in_the_background(lambda: os.nice(0)) == lower
    assert os.nice(0) == await asyncio.to_thread(os.nice, 0) == usual


def test_a_newer_database_is_refused_untouched(croupier, database):
    query(database, f"PRAGMA user_version = {LATEST + 1}")
    before = database.read_bytes()
    result = croupier(DISCORD_TOKEN="a.b.c")
    [line] = result.output.splitlines()
    assert result.exit_code == 1 and "newer Croupier" in line
    assert "newer Croupier" in croupier("doctor").output
    assert database.read_bytes() == before


@pytest.fixture
def next_release(monkeypatch):
    def install(script):
        scripts = migrate.migrations() | {LATEST + 1: f"UPDATE marks SET value = 'new'; {script}"}
        for module in (migrate, backups):
            monkeypatch.setattr(module, "migrations", lambda: scripts)

    return install


async def test_an_upgrade_is_preceded_by_a_backup(database, next_release):
    before = contents(database)
    next_release("")
    obstacle = database.parent / "backups"
    obstacle.touch()
    with pytest.raises(UnusableData, match="not upgraded"):
        await start_and_stop(database.parent)
    assert contents(database) == before

    obstacle.unlink()
    for _ in range(2):
        await start_and_stop(database.parent)
    [(_, kept)] = backups.kept(database)
    assert contents(kept) == before
    assert query(database, "SELECT value FROM marks") == [("new",)]


async def test_an_upgrade_that_fails_leaves_the_old_database_whole(database, next_release):
    before = contents(database)
    next_release("DROP TABLE posts; SELECT * FROM nowhere;")
    with pytest.raises(UnusableData, match="nowhere"):
        await start_and_stop(database.parent)
    assert contents(database) == before


def test_an_upgrade_that_is_killed_leaves_the_old_database_whole(database, next_release):
    def upgrade():
        db = connect(database)
        # So small a cache that the half-made changes have reached the disk.
        db.execute("PRAGMA cache_size = 1")
        db.create_function("die", 0, lambda: os._exit(9))
        migrate.migrate(db)

    before = contents(database)
    next_release("DROP TABLE posts; CREATE TABLE big AS SELECT zeroblob(999999); SELECT die();")
    process = multiprocessing.get_context("fork").Process(target=upgrade)
    process.start()
    process.join()
    assert process.exitcode == 9 and Path(f"{database}-wal").stat().st_size
    assert contents(database) == before
