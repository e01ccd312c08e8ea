"""Settings as hosts write them."""

import re
import socket
from pathlib import Path

import pytest

import bot

ROOT = Path(__file__).parents[2]


def test_with_no_token_it_says_how_to_get_one_and_makes_nothing(croupier, tmp_path):
    (tmp_path / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    result = croupier()
    assert result.exit_code == 1
    assert "Reset Token" in result.output and "scripts/run demo" in result.output
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CROUPIER_THINKING", "lots"),
        ("CROUPIER_THINKING", "0,5"),
        ("CROUPIER_THINKING", "nan"),
        ("CROUPIER_REQUESTS_PER_SECOND", "0"),
        ("CROUPIER_METRICS_PORT", "70000"),
        ("CROUPIER_METRICS_ADDRESS", "my server"),
        ("CROUPIER_DATA", "~no-such-user/data"),
        ("CROUPIER_DAT", "/srv/croupier"),
        ("DISCORD_TOKEN", "pasted with words"),
        ("DISCORD_TOKEN", "tokén"),
    ],
)
def test_a_wrong_setting_gives_one_line_that_names_it(croupier, name, value):
    result = croupier(**{name: value})
    [line] = result.output.splitlines()
    assert result.exit_code == 1 and name in line
    assert name != "DISCORD_TOKEN" or value not in line


def test_a_data_folder_or_port_that_cannot_be_had_gives_one_line(croupier, tmp_path):
    (tmp_path / "file").touch()
    [line] = croupier(DISCORD_TOKEN="a.b.c", CROUPIER_DATA="file/data").output.splitlines()
    assert "CROUPIER_DATA" in line
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        [line] = croupier(DISCORD_TOKEN="a.b.c", CROUPIER_METRICS_PORT=port).output.splitlines()
    assert "CROUPIER_METRICS_PORT" in line


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.b.c",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b.c\r\n",
        b"export DISCORD_TOKEN = 'a.b.c'  # mine\n",
        b"discord_token=Bot a.b.c \n",
        "DISCORD_TOKEN=“a.b.c”".encode(),
        b"DISCORD_TOKEN=\nOTHER_PROGRAM=1\nDISCORD_TOKEN=a.b.c\n",
    ],
)
def test_the_token_is_read_as_people_save_it(croupier, saved):
    Path(".env").write_bytes(saved)
    assert bot.command_line.read_settings().token == "a.b.c"


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        (b"# Mine\n\nDISCORD_TOKEN: a.b.c\n", "line 3"),
        (b"a.b.c\n", "NAME=value"),
        (b'DISCORD_TOKEN="a.b.c\n', "quotes"),
        (b"DISCORD_TOKN=a.b.c\n", "Did you mean DISCORD_TOKEN?"),
        (b"CROUPIER_FOLDER=/srv\n", "CROUPIER_FOLDER is not a setting"),
        (b"CROUPIER_DATA=a\nCROUPIER_DATA=b\n", "set twice"),
        (b"DISCORD_TOKEN=a.b.c\nDISCORD_TOKEN=\n", "set twice"),
        (b"CROUPIER_CONTACT=Ask in #bot-help\n", "CROUPIER_CONTACT would be cut short"),
        (b"CROUPIER_CONTACT= #bot-help\n", "quotes"),
        (b"CROUPIER_CONTACT=Ask in room # 5\n", "quotes"),
        (b"CROUPIER_DATA=/srv/Games #2\n", "quotes"),
        (b'CROUPIER_DATA="C:\\bots\\new"\n', "backslash"),
        ("CROUPIER_DATA=“games”".encode(), "curly quotes"),
        (b"CROUPIER_DATA=$HOME/games\n", "Write the path out"),
        (b"CROUPIER_DATA=${NO_SUCH_PLACE}/games\n", "not set"),
        (b'CROUPIER_CONTACT="Ann\nDISCORD_TOKEN=a.b.c"\n', "Close its quotes"),
        ("DISCORD_TOKEN=a.b.c".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_slip_in_the_file_is_named_and_the_token_is_not(croupier, saved, complaint):
    Path(".env").write_bytes(saved)
    [line] = croupier().output.splitlines()
    assert complaint in line and "a.b.c" not in line


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"Ask in #bot-help" #shown', "Ask in #bot-help"),
        ("#bot-help", "#bot-help"),
        ("ann@example.org  # shown by /privacy", "ann@example.org"),
        ("${OWNER}", "Ann"),
    ],
)
def test_text_is_kept_whole_and_comments_are_left_out(croupier, written, meant):
    Path(".env").write_text(f"OWNER=Ann\nCROUPIER_CONTACT={written}\nCROUPIER_THINKING=2 #slow\n")
    settings = bot.command_line.read_settings()
    assert (settings.contact, settings.thinking) == (meant, 2)


def test_a_tilde_means_home_and_other_programs_variables_are_left_alone(croupier, monkeypatch):
    monkeypatch.setenv("CROUPIER_PORT", "tcp://10.0.0.1:80")
    Path(".env").write_text("CROUPIER_DATA=~/games")
    assert bot.command_line.read_settings().data == Path.home() / "games"


@pytest.mark.parametrize("page", [".env.example", "docs/hosting.md"])
def test_every_setting_is_documented(page):
    named = re.findall(r"DISCORD_TOKEN|CROUPIER_[A-Z_]+", (ROOT / page).read_text())
    assert set(named) == set(bot.setting_names())
