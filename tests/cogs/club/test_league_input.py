from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cogs.club import league_input
from cogs.club.league_input import Typed
from cogs.club.spreadsheets import as_text
from cogs.language.errors import WordedRefusal
from cogs.table.refusals import by_referee
from engines.registry import engine_for
from referee.competitions import league_rules, rounds
from referee.refusals import RefereeRefusal
from storage.leagues import League

ZONE = ZoneInfo("Europe/Berlin")
# A Wednesday.
NOW = datetime(2026, 1, 14, 12, tzinfo=ZONE)


@contextmanager
def in_words():
    try:
        yield
    except RefereeRefusal as refusal:
        raise WordedRefusal(by_referee(refusal)) from None


def season(starts, ends):
    blank = League(0, 1, 1, "", [], NOW.timestamp(), NOW.timestamp(), [1])
    league = league_input.amended(blank, Typed("A", ends, starts, None, None, None), NOW)
    with in_words():
        league_rules.check_terms(league)
    times = (datetime.fromtimestamp(time, ZONE) for time in (league.starts_at, league.ends_at))
    return " to ".join(f"{time:%Y-%m-%d %H:%M}" for time in times)


@pytest.mark.parametrize(
    ("starts", "ends", "meant"),
    [
        (None, "31 March", "2026-01-14 12:00 to 2026-03-31 23:59"),
        ("1 Feb", "2 weeks", "2026-02-01 00:00 to 2026-02-15 00:00"),
        ("1 December", "Feb 28", "2025-12-01 00:00 to 2026-02-28 23:59"),
        ("1 Jan", "in 3 days", "2026-01-01 00:00 to 2026-01-17 12:00"),
        ("Monday", "Friday", "2026-01-19 00:00 to 2026-01-23 23:59"),
        ("last Monday", "tomorrow", "2026-01-12 00:00 to 2026-01-15 23:59"),
        ("2 weeks ago", "now", "2025-12-31 12:00 to 2026-01-14 12:00"),
        ("yesterday", "2026-06-30", "2026-01-13 00:00 to 2026-06-30 23:59"),
        ("2025-03-01", "2025-06-30", "2025-03-01 00:00 to 2025-06-30 23:59"),
        ("1 November", "30 November", "2025-11-01 00:00 to 2025-11-30 23:59"),
        ("1 December", "yesterday", "2025-12-01 00:00 to 2026-01-13 23:59"),
        ("1 December", "last Friday", "2025-12-01 00:00 to 2026-01-09 23:59"),
        ("1 December", "2 days ago", "2025-12-01 00:00 to 2026-01-12 12:00"),
        ("1 September", "31 August", "2025-09-01 00:00 to 2026-08-31 23:59"),
        ("1 June", "1 March", "2026-06-01 00:00 to 2027-03-01 23:59"),
        (None, "10 Feb 14:00 -05:00", "2026-01-14 12:00 to 2026-02-10 20:00"),
        ("1 March", "1 month", "2026-03-01 00:00 to 2026-04-01 00:00"),
        ("31 Jan 2028", "a month", "2028-01-31 00:00 to 2028-02-29 00:00"),
        ("1 March 2027", "1 year", "2027-03-01 00:00 to 2028-03-01 00:00"),
        ("2 months ago", "next month", "2025-11-14 12:00 to 2026-02-28 23:59"),
        ("February 2026", "March 2026", "2026-02-01 00:00 to 2026-03-31 23:59"),
        ("December", "February", "2025-12-01 00:00 to 2026-02-28 23:59"),
        ("2026", "2026", "2026-01-01 00:00 to 2026-12-31 23:59"),
        ("Mon 1 Dec", "the 31st", "2025-12-01 00:00 to 2026-01-31 23:59"),
        ("Friday 10.10", "1 Feb", "2026-01-16 10:10 to 2026-02-01 23:59"),
        ("1 Feb", "the 31st", "2026-02-01 00:00 to 2026-03-31 23:59"),
        ("1 Jan", "3 days from now", "2026-01-01 00:00 to 2026-01-17 12:00"),
        # The clocks go forward on 29 March.
        ("23 March", "1 week", "2026-03-23 00:00 to 2026-03-30 00:00"),
        ("28 March noon", "24 hours", "2026-03-28 12:00 to 2026-03-29 13:00"),
    ],
)
def test_dates(starts, ends, meant):
    assert season(starts, ends) == meant


@pytest.mark.parametrize(
    ("starts", "ends", "cause"),
    [
        (None, "2025-01-01", "before it starts"),
        (None, "2099-01-01", "at most three years"),
        ("999999 months", "1 June", "at most three years"),
        ("999999 months ago", "1 June", "at most three years"),
        (None, "3/4", "Spell the month"),
        ("whenever", "1 June", "can't read"),
    ],
)
def test_impossible_dates(starts, ends, cause):
    with pytest.raises(WordedRefusal, match=cause):
        season(starts, ends)


@pytest.mark.parametrize(
    "typed",
    [
        "5,3,1",
        "5 3 1",
        "5-3-1",
        "5 / 3 / 1",
        "1st: 5, 2nd: 3, 3rd: 1",
        "5, 3 and 1 points.",
        "[5, 3, 1]",
    ],
)
def test_points(typed):
    assert league_input.read_points(typed) == [5, 3, 1]


@pytest.mark.parametrize(
    "typed", ["lots", "3, 1, -1", "3, 1.5", "1, 3, 5", "0", "7 6 5 4 3 2 1", "2000", "2nd 5, 1st 3"]
)
def test_impossible_points(typed):
    with pytest.raises(WordedRefusal), in_words():
        league_rules.check_points(league_input.read_points(typed))


def test_games():
    assert league_input.read_games("LIMBO & Libertas Arena") == ["limbo", "arena"]
    assert league_input.read_games("/libertas, libertalia") == ["libertalia", "libertas"]
    assert league_input.read_games("All games") == []
    with pytest.raises(WordedRefusal, match="no game “chess”"):
        league_input.read_games("limbo, chess")


def test_a_rounds_options():
    limbo = engine_for("limbo")
    options = league_input.read_options(limbo, "Mode: Battle, jokers = 0")
    assert (options.mode, options.jokers) == ("battle", 0)
    for typed, cause in {
        "mode=solitaire": "cooperative",
        "battle": "name=value",
        "colour=red": "no option",
        "jokers=9": "jokers",
    }.items():
        with pytest.raises(WordedRefusal, match=cause), in_words():
            rounds.table_sizes(limbo, league_input.read_options(limbo, typed))


def test_no_name_is_read_as_a_formula_a_number_or_a_date():
    for name in ("=1+1", "+Ann", "-Ann", "@SUM(A1)", "＝A1", '"=A1', "007", "1/2", "1e5", "TRUE"):
        assert as_text(name) == f"'{name}"
    for name in ("March 3", "SEPT2", "1-dec", "5 May 99", "5 pm", "#N/A", "#REF!"):
        assert as_text(name) == f"'{name}"
    assert as_text("a;=A1") == "a;'=A1"
    for name in ("Ann", "Zoë", "Mary-Jo", "2Pac", "e", "Eve 2", "e5", "🙂", "May", "Mark 2"):
        assert as_text(name) == name
