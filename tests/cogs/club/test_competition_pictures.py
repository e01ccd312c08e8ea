"""Standings, brackets and podiums read on a phone, however many have entered."""

from random import Random

import pytest

from cogs.club import competition_pictures as pictures
from cogs.club.competition_pictures import Fate, Round, Row, Seat
from cogs.drawing import lettering, png
from cogs.drawing.canvas import Canvas

STEMS = ["Ann", "Bartholomew the Bold", "Cy", "Dominique", "WWWWWWWWWWWWWWWWWWWW", "🦊", "美咲"]


def people(count):
    return [f"{STEMS[n % 7]}{n // 7 or ''}" for n in range(count)]


def knockout(entrants, size, through, played):
    """`played` rounds are over, and the next is half done. Those left over have byes."""
    left, rounds, rng = people(entrants), [], Random(1)
    while True:
        final, number = len(left) <= size, len(rounds)
        spare = 0 if final else len(left) % size
        byes, seated = left[:spare], left[spare:]
        groups = [seated[n : n + size] for n in range(0, len(seated), size)]
        tables, left = [], byes[:]
        for at, group in enumerate(groups):
            best = rng.sample(group, 1 if final else through)
            left += best
            if number > played:
                tables.append([Seat()] * len(group))
            elif number < played or at < len(groups) // 2:
                tables.append([Seat(n, Fate.THROUGH if n in best else Fate.OUT) for n in group])
            else:
                tables.append([Seat(name) for name in group])
        rounds.append(Round(tables, [""] * spare if number > played else byes))
        if final:
            return rounds


def table_of(count):
    return [Row(n, name, f"{90 - n / 2:g}", 3, 12) for n, name in enumerate(people(count), 1)]


@pytest.fixture
def read(monkeypatch):
    """Checks a picture against a phone's limits, and gives what is written on it."""
    written, text = [], Canvas.text

    def noting(canvas, x, y, words, size, *colour, bold=False, align="left"):
        width = lettering.measure(words, size, bold)
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        assert size >= 28 and 0 <= left <= 800 - width and 14 <= y <= canvas.image.height - 14
        written.append(words)
        return text(canvas, x, y, words, size, *colour, bold=bold, align=align)

    def check(image):
        assert image.width == 800 and image.height <= 1000
        assert len(png.encode(image)) <= 120_000
        found = written[:]
        written.clear()
        return found

    monkeypatch.setattr(Canvas, "text", noting)
    return check


@pytest.mark.parametrize(("size", "through"), [(2, 1), (3, 2), (4, 2), (6, 1), (6, 2)])
def test_every_bracket_fits_a_phone_and_names_the_round_in_play(read, size, through):
    for entrants in (4, 13, 48, 120):
        count = len(knockout(entrants, size, through, 0))
        for played in {0, count // 2, count - 1}:
            rounds = knockout(entrants, size, through, played)
            words = read(pictures.bracket("Winter Cup", "Libtis", rounds))
            assert ("Final" if played == count - 1 else f"Round {played + 1}") in words


def test_a_small_bracket_shows_everyone_and_marks_who_went_on(read):
    words = read(pictures.bracket("Cup", "", knockout(5, 2, 1, 9)))
    assert {"Ann", "Cy", "Dominique", "Bye"} <= set(words)
    # Three go on from the first round and two from the second, byes included.
    assert (words.count("✔"), words.count("★")) == (5, 1)


def test_a_big_bracket_sums_up_what_it_leaves_out(read):
    assert "15 of 30 tables done" in read(pictures.bracket("Cup", "", knockout(120, 4, 2, 0)))
    late = read(pictures.bracket("Cup", "", knockout(64, 4, 2, 9)))
    assert "48 players went out earlier." in late


def test_standings_show_the_top_and_count_the_rest(read):
    words = read(pictures.standings("W" * 60, "Round 2 of 4", table_of(120)))
    assert {"Ann", "89.5", "3/12", "Player 6", "108 more players follow."} <= set(words)
    assert "No game has counted yet." in read(pictures.standings("🦊", "", []))


def test_a_podium_holds_three_ranks_and_any_tie(read):
    words = read(pictures.podium("Cup", "", table_of(9)))
    assert {"Ann", "Cy", "Points: 89.5"} <= set(words) and "Dominique" not in words
    level = [Row(1 + (n > 0), name) for n, name in enumerate(people(120))]
    assert "116 others" in read(pictures.podium("Cup", "", level))
    assert "117 others" in read(pictures.podium("Cup", "", [Row(1, n) for n in people(120)]))


def test_the_fullest_pictures_stay_light(read, monkeypatch):
    rng, letters = Random(2), "abcdefghijklmnopqrstuvwxyzABCDEGMQRSW"
    names = ["".join(rng.choices(letters, k=20)) for _ in range(120)]
    monkeypatch.setitem(globals(), "people", lambda count: names[:count])
    assert read(pictures.standings(names[0] * 2, names[1] * 2, table_of(120)))
    for entrants, size, played in ((54, 6, 0), (48, 4, 0), (54, 3, 0), (18, 6, 9), (16, 2, 2)):
        rounds = knockout(entrants, size, 1 + (size > 3), played)
        assert read(pictures.bracket(names[0] * 2, names[1] * 2, rounds))
