import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import ascii_lowercase
from zoneinfo import ZoneInfo

import pytest

from cogs.language import dates, hours, lengths, zones
from cogs.language.errors import WordedRefusal

ROOT = Path(__file__).parents[3]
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
    assert lengths.length_in(typed) == seconds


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


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("monday 9.30pm", "2026-12-28 21:30"),
        ("tomorrow 17", "2026-12-26 17:00"),
        ("next friday 1730", "2027-01-01 17:30"),
        ("31/12 9.30", "2026-12-31 09:30"),
        ("the 3rd 9.30", "2027-01-03 09:30"),
        ("12 noon", "2026-12-26 12:00"),
        ("jan 12 noon", "2027-01-12 12:00"),
        ("7 in the evening", "2026-12-25 19:00"),
        ("tonight at 1", "2026-12-26 01:00"),
        ("yesterday 14h30", "2026-12-24 14:30"),
        ("in 3 days at 5pm", "2026-12-28 17:00"),
        ("start of next week", "2026-12-28 00:00"),
        ("5. 1. 2027", "2027-01-05 00:00"),
        ("01-MAR-27", "2027-03-01 00:00"),
        ("20270105T100000", "2027-01-05 10:00"),
        ("29 Feb", "2028-02-29 00:00"),
        ("end of February 2028", "2028-02-29 00:00"),
    ],
)
def test_every_part_of_a_date_counts(typed, meant):
    assert f"{dates.read_date(typed, NOW):%F %R}" == meant


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("10 Feb 14:00 -05:00", "02-10 19:00"),
        ("10 Feb 14:00-0500", "02-10 19:00"),
        ("10 Feb 14:00Z", "02-10 14:00"),
        ("10 Feb 14:00 (UTC+2)", "02-10 12:00"),
        ("10 Feb 14:00 gmt + 5:30", "02-10 08:30"),
        ("10 Feb 14:00 Etc/GMT+5", "02-10 19:00"),
        ("Wed, 10 Feb 2027 14:00:00 +0100", "02-10 13:00"),
        ("2pm EST 10 Feb", "02-10 19:00"),
        ("10 July 2pm EDT", "07-10 18:00"),
        ("10 July 2pm ET", "07-10 18:00"),
        ("10 Feb 14:00 CET", "02-10 13:00"),
        ("10 July 14:00 WEST", "07-10 13:00"),
        ("10 July 14:00 Europe/Paris", "07-10 12:00"),
        ("10 Feb 2pm Paris time", "02-10 13:00"),
        # New York's clocks change on 14 March, two weeks before Berlin's.
        ("13 March, 2pm in New York", "03-13 19:00"),
        ("14 March, 2pm in New York", "03-14 18:00"),
        # It is already Saturday there.
        ("tomorrow 9am Auckland", "12-26 20:00"),
    ],
)
def test_a_zone_is_obeyed(typed, utc):
    assert f"{dates.read_date(typed, NOW).astimezone(UTC):%m-%d %R}" == utc


def test_an_abbreviation_of_ones_own_zone_is_not_in_doubt():
    in_india = NOW.astimezone(ZoneInfo("Asia/Kolkata"))
    assert f"{dates.read_date('10 Feb 14:00 IST', in_india):%R %z}" == "14:00 +0530"


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("10 Feb 14:00 IST", "zone “IST”"),
        ("10 Feb 14:00 UTC+30", "zone “UTC+30”"),
        ("10 July 14:00 EST", "EDT, not EST"),
        ("10 Feb 10:00-11:00", "11:00”"),
        ("10 Feb 14:00 XYZ", "is “xyz”"),
        ("10 Feb 14:00 EST PST", "is “pst”"),
        ("10 Feb 14:00 CET+1", "is “cet”"),
        ("tomorrow yesterday", "is “yesterday”"),
        ("5 Jan year", "is “year”"),
        ("tomorrow 5pm 6pm", "5pm 6pm"),
        ("tomorrow 25:00", "25:00"),
        ("tomorrow morning 5pm", "morning 5pm"),
        ("monday tuesday", "monday tuesday"),
        ("5-10 Jan", "5-10 Jan"),
        ("end of March 17", "end of March 17"),
        ("tomorrow in 5 hours", "in 5 hours"),
        ("5pm Easter", "Easter"),
        ("2027-13-01", "2027-13-01"),
        ("29 Feb 2027", "29 Feb 2027"),
        ("5 Jan" + " " * 100 + "5pm", "100 characters"),
    ],
)
def test_a_part_that_is_not_read_is_refused_by_name(typed, named):
    with pytest.raises(WordedRefusal) as refusal:
        dates.read_date(typed, NOW)
    assert named in str(refusal.value)


def test_the_library_is_not_loaded_before_a_date_is_read():
    check = "import sys, cogs.language.dates; sys.exit('dateparser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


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
    assert hours.read_hours(typed) == (begins * 60, ends * 60)


@pytest.mark.parametrize("typed", ["22", "25-8", "13pm-7am", "22:75-8", "night"])
def test_what_is_no_hours(typed):
    with pytest.raises(WordedRefusal, match="as hours"):
        hours.read_hours(typed)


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
