"""What a player sees."""

import pytest

from cogs.drawing.png import encode
from cogs.libertalia import artwork, captions, faces, marks, tray
from cogs.presenter import LARGEST_PICTURE
from engines.libertalia import ENGINE
from engines.libertalia.booty import CHEST, SABER
from engines.libertalia.cards import CREW
from engines.libertalia.events import Gained, Took
from engines.libertalia.state import RANKS
from tests.cogs.libertalia.test_words import shown
from tests.engines.libertalia.scene import TOPMAN, Scene, tiles


def test_each_of_the_crew_has_an_emblem_of_its_own():
    assert len({artwork.emblem(rank, 56).tobytes() for rank in RANKS}) == 30


@pytest.mark.parametrize("powers", ["standard", "printed"])
def test_a_card_says_when_it_acts_in_two_lines_that_a_phone_can_show(powers):
    for rank, card in CREW[powers].items():
        gist = captions.GISTS[powers][rank]
        acts = {
            "{day}": card.day,
            "{dusk}": card.takes != 1,
            "{night}": card.night,
            "{end}": card.end,
        }
        assert {when for when in acts if when in gist} == {when for when in acts if acts[when]}
        widths = [captions.measure(line) for line in gist.splitlines()]
        assert len(widths) == 2 and max(widths) <= faces.GIST_WIDTH, gist


def test_the_latest_day_is_marked():
    scene = Scene(today="chest saber", dens=[[7], [9]]).day(3, 29, then=["saber", "p1 7"])
    ann, bob = (marks.latest(scene.events)[seat] for seat in (0, 1))
    assert ann == marks.Marks(doubloons=3, took=CHEST, landed={3}, lost={7})
    assert bob == marks.Marks(doubloons=0, took=SABER, landed={29})
    words = shown(scene)
    unmarked, words.recent = words.picture(scene.view(0)), scene.events
    assert words.picture(scene.view(0)) != unmarked
    scene.next_day(TOPMAN, TOPMAN)
    assert marks.latest(scene.events)[0] == marks.Marks()


def test_a_gunners_targets_are_drawn_with_their_owners():
    scene = Scene(dens=[[9], [7]]).board(15, TOPMAN)
    assert tray.options(scene.view(0), (), ENGINE.offer(scene.state, 0, ())) == [(9, 0), (7, 1)]


@pytest.mark.parametrize("day", [1, 3, 4, 6])
@pytest.mark.parametrize(("players", "held"), [(6, 6), (6, 9), (5, 7), (4, 8), (4, 12), (6, 15)])
def test_the_busiest_sunrise_is_a_small_file(players, held, day):
    every_kind = " ".join(["chest", "map", "jewel", "saber", "officer", "goods"][:players])
    dens = [[(5 * seat + 7 * n) % 30 + 1 for n in range(day - 1)] for seat in range(players)]
    booty = ["relic map goods jewel chest"] * 2
    scene = Scene(players, today=every_kind, dens=dens, booty=booty, day=day)
    scene.state.spoils[day:] = [tiles("officer relic jewel chest saber map")[:players]] * (6 - day)
    scene.pirates[0].hand = sorted([6, 13, 14, 17, 21, 23, 25, 27, 28, 2, 3, 4, 11, 12, 30][:held])
    names = (
        "Bartholomew Roberts",
        "Anne Bonny of Cork",
        "Edward Teach",
        "山田太郎",
        "Mary Read",
        "Ching Shih",
    )
    words = shown(scene, names)
    for seat, (den, tile) in enumerate(zip(dens, scene.state.today, strict=True)):
        for rank in den[:1]:
            words.recent = [*words.recent, Took(seat, rank, tile), Gained(seat, rank, 2 + seat)]
    picture = words.picture(scene.view(0), (), ENGINE.offer(scene.state, 0, ()))
    assert picture.height <= 1000
    assert len(encode(picture)) <= LARGEST_PICTURE


@pytest.mark.parametrize(
    ("rank", "den"), [(1, 2), (1, 5), (4, 5), (15, 1), (15, 2), (15, 4), (15, 5)]
)
def test_a_choice_beside_a_full_ship_is_a_small_file(rank, den):
    dens = [[5 + (4 * seat + n) % 10 + 11 * (n % 2) for n in range(den)] for seat in range(6)]
    today, booty = "chest jewel map goods saber officer", ["relic map goods jewel"]
    scene = Scene(6, today=today, dens=dens, booty=booty, day=den + 1)
    for pirate in scene.pirates[1:]:
        pirate.hand = [*RANKS]
    scene.pirates[0].hand = sorted({rank, 2, 3, 26, 27, 28, 29, 30})
    scene.board(rank, 26, 27, 28, 29, 30)
    picture = shown(scene).picture(scene.view(0), (), ENGINE.offer(scene.state, 0, ()))
    assert picture.height <= 1000
    assert len(encode(picture)) <= LARGEST_PICTURE
