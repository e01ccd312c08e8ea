from datetime import datetime, timedelta
from string import ascii_lowercase
from zoneinfo import ZoneInfo

import pytest

from cogs.language import dates, zones
from cogs.language.errors import WordedRefusal

BERLIN = ZoneInfo("Europe/Berlin")
# A Friday.
NOW = datetime(2026, 12, 25, 14, 0, tzinfo=BERLIN)
HOUR, DAY = 3600, 86400


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("3 days", 3 * DAY),
        ("3d", 3 * DAY),
        (" For A Week. ", 7 * DAY),
        ("two weeks", 14 * DAY),
        ("1w2d", 9 * DAY),
        ("1 week and 2 days", 9 * DAY),
        ("36h", 36 * HOUR),
        ("1,5 days", 36 * HOUR),
        ("half an hour", HOUR / 2),
        ("a couple of days", 2 * DAY),
        ("a fortnight", 14 * DAY),
        ("3\u00a0days", 3 * DAY),
        ("90 min", 1.5 * HOUR),
        ("2h30", 2.5 * HOUR),
        ("a week and a half", 10.5 * DAY),
        ("two and a half days", 2.5 * DAY),
        ("about twenty more days", 20 * DAY),
        ("in 2 weeks' time", 14 * DAY),
        ("-3 days", None),
        ("5 March", None),
        ("3 dec", None),
        ("", None),
    ],
)
def test_lengths(typed, seconds):
    assert dates.length_in(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tomorrow", "2026-12-26 00:00"),
        ("tomorrow evening", "2026-12-26 20:00"),
        ("today", "2026-12-25 00:00"),
        ("until Monday", "2026-12-28 00:00"),
        ("next tues 9am", "2026-12-29 09:00"),
        ("friday 9am", "2027-01-01 09:00"),
        ("next Friday", "2027-01-01 00:00"),
        ("Monday next week", "2026-12-28 00:00"),
        ("next week on Sunday", "2027-01-03 00:00"),
        ("a week on Monday", "2027-01-04 00:00"),
        ("the day after tomorrow", "2026-12-27 00:00"),
        ("this weekend", "2026-12-26 00:00"),
        ("end of the month", "2026-12-31 00:00"),
        ("tomorrow at 5", "2026-12-26 17:00"),
        ("tonight at 11", "2026-12-25 23:00"),
        ("monday evening at 7", "2026-12-28 19:00"),
        ("tmrw at 9 in the morning", "2026-12-26 09:00"),
        ("tomorrow 9.30", "2026-12-26 09:30"),
        ("monday 10.10", "2026-12-28 10:10"),
        ("monday 28.12", "2026-12-28 00:00"),
        ("2027-01-05T10:00+09:00", "2027-01-05 02:00"),
        ("9am", "2026-12-26 09:00"),
        ("18:30", "2026-12-25 18:30"),
        ("Jan 5", "2027-01-05 00:00"),
        ("5th of January", "2027-01-05 00:00"),
        ("the 3rd", "2027-01-03 00:00"),
        ("2027-01-05", "2027-01-05 00:00"),
        ("2026-11-05", "2026-11-05 00:00"),
        ("5.1.", "2027-01-05 00:00"),
        ("5.1.2027", "2027-01-05 00:00"),
        ("31/12", "2026-12-31 00:00"),
        ("12/31/26", "2026-12-31 00:00"),
        ("<t:1798761600:f>", "2027-01-01 01:00"),
    ],
)
def test_dates(typed, meant):
    assert dates.read_date(typed, NOW) == datetime.fromisoformat(meant).replace(tzinfo=BERLIN)


def test_a_weekday_must_fit_its_date():
    with pytest.raises(WordedRefusal, match="5 January 2027 is a Tuesday"):
        dates.read_date("Sat 5 Jan", NOW)


def test_a_day_can_mean_its_end():
    assert f"{dates.read_date('Monday', NOW, end_of_day=True):%d %H:%M}" == "28 23:59"
    assert f"{dates.read_date('Monday 8:00', NOW, end_of_day=True):%d %H:%M}" == "28 08:00"


def test_a_date_with_two_readings_is_asked_about_unless_only_one_can_be_meant():
    with pytest.raises(WordedRefusal, match="5 January or 1 May"):
        dates.read_date("5/1", NOW)
    for typed in ("5/1", "1/5"):
        assert f"{dates.read_date(typed, NOW, latest=NOW + timedelta(21)):%m-%d}" == "01-05"


@pytest.mark.parametrize("typed", ["", "soon", "31 Feb", "13/13", "9" * 500, "march", "1e999"])
def test_what_is_no_date(typed):
    with pytest.raises(WordedRefusal, match="as a date"):
        dates.read_date(typed, NOW)


@pytest.mark.parametrize(
    ("typed", "begins", "ends"),
    [
        ("22-8", 22, 8),
        ("22:00 – 07:30", 22, 7.5),
        ("10pm to 7:30am", 22, 7.5),
        ("From 11 P.M. until 6 a.m.", 23, 6),
        ("2300-0700", 23, 7),
        ("23h-7h30", 23, 7.5),
        ("11-7", 23, 7),
        ("12-8", 0, 8),
        ("midnight to noon", 0, 12),
        ("9-17", 9, 17),
        ("9am-5", 9, 17),
        ("9-11pm", 21, 23),
        ("10pm-12", 22, 0),
        ("12:30-8", 0.5, 8),
        ("8-8", 20, 8),
        ("8pm-9", 20, 9),
        ("between 10pm and 7am", 22, 7),
        ("09:00-07:00", 9, 7),
    ],
)
def test_hours(typed, begins, ends):
    assert dates.read_hours(typed) == (begins * 60, ends * 60)


@pytest.mark.parametrize("typed", ["22", "25-8", "13pm-7am", "22:75-8", "night"])
def test_what_is_no_hours(typed):
    with pytest.raises(WordedRefusal, match="as hours"):
        dates.read_hours(typed)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        ("New York", "America/New_York"),
        ("EST", "America/New_York"),
        ("pacific time", "America/Los_Angeles"),
        ("Spain", "Europe/Madrid"),
        ("Sweden", "Europe/Stockholm"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Munich, Germany", "Europe/Berlin"),
        ("Toronto, Canada", "America/Toronto"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("UTC+5.5", "Asia/Kolkata"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt -5", "Etc/GMT+5"),
        ("Etc/GMT+5", "Etc/GMT+5"),
        ("+05:30", "Asia/Kolkata"),
    ],
)
def test_zones(typed, zone):
    assert zones.read_zone(typed) == zone


@pytest.mark.parametrize(
    "typed",
    ["America", "Georgia", "IST", "Brazil", "Paris, Texas", "Narnia", "../../etc/passwd", "UTC+30"],
)
def test_what_is_no_zone(typed):
    with pytest.raises(WordedRefusal, match="time zone"):
        zones.read_zone(typed)


def test_every_zone_that_is_suggested_can_be_picked():
    for zone in {zone for letter in ["", *ascii_lowercase] for zone in zones.zones_like(letter)}:
        assert zones.read_zone(zone) == zone or "/" not in zone
