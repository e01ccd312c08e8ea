import os
import shutil
import socket
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from cogs.drawing import lettering
from storage.migrate import migrate


def faults(result):
    found = [line for line in result.output.splitlines() if line.startswith("FAULT")]
    assert result.exit_code == bool(found)
    return found


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir(mode=0o700)
    with closing(sqlite3.connect(tmp_path / "data" / "croupier.db")) as db:
        migrate(db)
    return tmp_path / "data" / "croupier.db"


async def test_a_new_host_is_told_that_all_is_well_and_nothing_changes(doctor, wire, tmp_path):
    requests = []
    wire.platform.watchers.append(requests.append)
    result = await doctor()
    assert not faults(result)
    for subject in ("Settings", "Data folder", "Database", "Fonts", "Token", "Connection"):
        assert f"ok     {subject}" in result.output
    assert "oauth2/authorize" in result.output and wire.site.token not in result.output
    assert wire.gateway.logins == 0 and {request.method for request in requests} == {"GET"}
    assert list(tmp_path.iterdir()) == []


async def test_a_wrong_token_is_told_from_an_outage(doctor, wire):
    [fault] = faults(await doctor(DISCORD_TOKEN="not.the.token"))
    assert "Reset Token" in fault and "not.the.token" not in fault
    with wire.outage():
        [fault] = faults(await doctor())
    assert "cannot be reached" in fault and "443" in fault


async def test_it_finds_portal_settings_that_would_silence_the_bot(doctor, wire):
    answer = wire.platform.request
    wrong = {"interactions_endpoint_url": "https://example.invalid", "bot_require_code_grant": True}

    def misconfigured(method, path, *rest):
        if path.endswith(("/guilds", "/commands")):
            return []
        return answer(method, path, *rest) | wrong

    wire.platform.request = misconfigured
    result = await doctor()
    endpoint, grant = faults(result)
    assert "Interactions Endpoint URL" in endpoint and "Code Grant" in grant
    assert "in no server yet" in result.output


def test_it_lists_every_wrong_setting(croupier):
    result = croupier("doctor", CROUPIER_THINKING="11", CROUPIER_METRICS_PORT="web")
    thinking, port = faults(result)
    assert "CROUPIER_THINKING" in thinking and "CROUPIER_METRICS_PORT" in port


def test_it_finds_a_folder_that_is_unusable_full_or_open_to_all(croupier, database, monkeypatch):
    [fault] = faults(croupier("doctor", CROUPIER_DATA=str(database)))
    assert "CROUPIER_DATA" in fault
    database.parent.chmod(0o755)
    assert "chmod 700" in croupier("doctor").output
    nearly_full = shutil.disk_usage(database)._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    [fault] = faults(croupier("doctor"))
    assert "1 MB free" in fault


def test_it_points_from_a_damaged_database_to_the_latest_backup(croupier, database):
    Path("data/backups").mkdir()
    for day in ("2026-01-02", "2026-01-01"):
        shutil.copy(database, f"data/backups/{day}-daily.db")
    with database.open("r+b") as opened:
        opened.seek(2 * 4096)
        opened.write(b"\xff" * 4096)
    [fault] = faults(croupier("doctor"))
    assert fault.endswith("croupier restore data/backups/2026-01-02-daily.db")


def test_it_finds_backups_that_are_old_or_cannot_be_made(croupier, database, monkeypatch):
    Path("data/backups").mkdir()
    backup = shutil.copy(database, "data/backups/2026-01-01-daily.db")
    os.utime(backup, (0, time.time() - 3.5 * 86400))
    assert "3 days old" in croupier("doctor").output
    monkeypatch.setattr(os, "access", lambda path, mode: path.name != "backups")
    [fault] = faults(croupier("doctor"))
    assert "backups cannot be written" in fault


def test_it_finds_missing_fonts_and_a_taken_port(croupier, monkeypatch, tmp_path):
    monkeypatch.setattr(lettering, "_FONTS", tmp_path)
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    lettering._font.cache_clear()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = croupier("doctor", CROUPIER_METRICS_PORT=str(taken.getsockname()[1]))
    fonts, port = faults(result)
    assert "Install Croupier" in fonts and "CROUPIER_METRICS_PORT" in port


async def test_it_finds_commands_that_are_not_registered_or_were_refused(doctor, database):
    assert "The next start registers /help, /libtis" in (await doctor()).output
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("INSERT INTO marks VALUES ('commands refused', 'too many commands')")
    [fault] = faults(await doctor())
    assert "refused the last sync (too many commands)" in fault
