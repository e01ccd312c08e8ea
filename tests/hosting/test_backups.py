"""Backups, restores and upgrades."""

import asyncio
import multiprocessing
import os
import sqlite3
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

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


@pytest.fixture
def restore(croupier, world, monkeypatch):
    """Stop the bot, restore a file at the world's time, and start the bot."""

    async def run(file):
        await world.stop()
        await world.advance(minutes=1)
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", world.now.timestamp)
            result = croupier("restore", file)
        assert result.exit_code == 0, result.output
        await world.launch()
        await world.advance(seconds=30)
        return result

    return run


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
    ],
)
def test_a_backup_destroys_nothing(croupier, database, words, reason):
    Path("precious.txt").write_text("mine")
    before = contents(database)
    result = croupier("backup", *words)
    assert result.exit_code and reason in result.output
    assert Path("precious.txt").read_text() == "mine" and contents(database) == before


async def test_after_a_restore_boards_catch_up_and_future_buttons_do_nothing(
    world, croupier, restore
):
    people = ann, bob, _ = world.people("Ann", "Bob", "Cy")
    table = await world.start("libtis", *people)
    lobby = await world.open("limbo", ann, where=world.new_channel("lobby"))
    await table.play(moves=4)
    [awaited] = table.waiting
    hand = (await table.hand(awaited)).options
    moves = query(world.data / "croupier.db", "SELECT * FROM moves")
    picture = table.board.picture
    assert croupier("backup", "copy.db").exit_code == 0

    future = []
    for _ in range(5):
        await table.next_move()
        future += [(person, table.turn(person)) for person in table.waiting]
    await lobby.join(bob)
    await lobby.start()
    unborn = await world.open("libertas", bob, where=world.new_channel("unborn"))
    dms = len(awaited.dms.messages)
    result = await restore("copy.db")

    assert table.board.picture == picture
    assert "restored from a backup" in table.place.text
    assert "Join" in lobby.board.labels and "Bob" not in lobby.board.text
    assert len(awaited.dms.messages) == dms + 1 and awaited.dm.options == hand
    for person, turn in future:
        reply = await table.step(person, turn)
        assert reply.private and not reply.updated
    assert (await ann.press("Join", on=unborn.board)).private
    assert query(world.data / "croupier.db", "SELECT * FROM moves") == moves
    replaced = result.output.split()[-1]
    assert (
        len(query(replaced, f"SELECT * FROM moves WHERE table_id = {table.id}")) == len(moves) + 5
    )
    assert await table.play(moves=4) == 4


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
    assert Path(result.output.split()[-1]).read_bytes() == b"ruined" * 1000
    assert croupier("restore", "copy.db", CROUPIER_DATA="new/machine").exit_code == 0
    assert contents("new/machine/croupier.db") == contents(database)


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
