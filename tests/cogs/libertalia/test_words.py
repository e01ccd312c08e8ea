"""What a player reads."""

import pytest

from cogs import presenter as rooms
from cogs.language.text import Names
from cogs.libertalia.presenter import LibertaliaPresenter
from cogs.libertalia.words import POWERS, size
from engines.errors import IllegalMove
from engines.libertalia import ENGINE
from engines.libertalia.cards import CREW, NAMES
from engines.libertalia.events import Begged, Discarded, PassedRelics
from tests.engines.libertalia.scene import TOPMAN, Scene, tiles

PEOPLE = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo")
# The longest that names get: every character needs escaping.
LONGEST = tuple("*" * 19 + last for last in "*_~|#`")


def shown(scene, people=PEOPLE):
    return LibertaliaPresenter(scene.options, Names(people[: len(scene.pirates)]))


def text(sections):
    return "\n".join(f"{section.title}\n{section.text}" for section in sections)


def stories(scene, people=PEOPLE):
    told, public = [], []
    for event in scene.events:
        public += [event] if event.seen_by(None) else []
        if event.ends_story:
            told.append(shown(scene, people).story(public))
            public = []
    return told


def prompt(scene, seat=0):
    return shown(scene).prompt(scene.view(seat), (), ENGINE.offer(scene.state, seat, ()))


@pytest.mark.parametrize("powers", ["standard", "printed"])
def test_each_cards_line_says_when_it_acts_and_fits_a_menu(powers):
    for rank, card in CREW[powers].items():
        line = POWERS[powers][rank]
        acts = {"Day:": card.day, "Dusk:": card.takes != 1, "Night:": card.night, "End:": card.end}
        assert {when for when in acts if when in line} == {when for when in acts if acts[when]}
        assert len(line) <= 100


def test_every_card_can_be_looked_up_by_name_or_rank():
    topics = {topic.name: topic for topic in LibertaliaPresenter.topics}
    for rank, name in NAMES.items():
        assert str(rank) in topics[name].aliases
    printed = [name for name in NAMES.values() if "printed" in topics[name].text]
    assert printed == ["Waitress", "Freed Slave", "Bosun"]


def test_a_day_is_one_story_in_order_with_every_cause():
    scene = Scene(4, today="chest saber officer relic", dens=[[7], [9]], purses=[10, 10, 10, 2])
    scene.day(3, 14, 16, 29, then=["officer", "saber", "p1 barkeep", "chest"])
    (story,) = stories(scene)
    assert story.title == "Campaign 1, day 1 of 6"
    assert story.text.splitlines() == [
        "Dee's **29 Captain** takes nothing.",
        "Cy's **16 Topman** takes 💂 a Spanish officer.",
        "Bob's **14 Brute** takes 🗡️ a saber.",
        "Ann's **3 Beggar** takes 💰 a chest.",
    ]
    assert text(story.sections).splitlines() == [
        "☀️ Day",
        "Ann's Beggar gets 2 doubloons from Dee, who has no more.",
        "Bob's Brute discards Dee's Captain.",
        "🌇 Dusk",
        "The officer discards Cy's Topman.",
        "Bob's saber discards Ann's Barkeep.",
        "Left unclaimed: 1 cursed relic.",
        "Doubloons",
        "Ann **12** · Bob **10** · Cy **10** · Dee **0**",
    ]


@pytest.mark.parametrize("played", [(1, TOPMAN), (TOPMAN, 1)])
def test_a_parrots_replacement_that_ties_is_told_in_the_order_of_the_takes(played):
    (story,) = stories(Scene(today="chest goods").day(*played, then=["topman", "chest"]))
    first, second = story.text.splitlines()
    assert "a chest" in first and "goods" in second


def test_a_nights_earnings_take_one_line_a_den():
    (story,) = stories(Scene(dens=[[7, 19], [8]], booty=["", "map"]).day(13, TOPMAN))
    assert story.sections[-2].text.splitlines() == [
        "Ann's Mutineer discards their own Barkeep.",
        "Bob's Waitress sells a map for 3 doubloons.",
        "Ann gains 6 doubloons from the Bosun and Mutineer.",
    ]


def test_a_campaign_ends_with_each_fortunes_parts():
    scene = Scene(day=6, dens=[[26], [9]], purses=[2, 10], booty=["relic", "chest"]).day(5, 5)
    fortunes = stories(scene)[-1]
    assert fortunes.text.splitlines() == [
        "**Bob** makes 25, for a score of **25**.",
        "10 doubloons",
        "Booty +5: 1 chest",
        "End powers +10: Carpenter +10",
        "",
        "**Ann** makes 0, for a score of **0**.",
        "2 doubloons",
        "Booty −3: 1 cursed relic",
        "End powers −8: Quartermaster −8",
        "A fortune stops at 0.",
    ]


def test_the_hand_shows_booty_and_the_fortune_so_far():
    scene = Scene(dens=[[9, 29]], booty=["map map map relic"])
    scene.pirates[0].hand = [7]
    hand = text(shown(scene).hand(scene.view(0)))
    assert f"if the campaign ended now: {10 + 10 - 3 + 12 - 3}" in hand
    assert "Booty +9: 3 maps and 1 cursed relic" in hand
    assert "**7 Barkeep** (influence 6) · Night: +1 doubloon." in hand


@pytest.mark.parametrize(
    ("rank", "given", "warning"),
    [
        (14, {}, "Brute discards itself"),
        (21, {"booty": ["chest chest"]}, "Merchant must sell, even at a loss: 2 chests"),
        (6, {"booty": ["chest map goods"]}, "throw away 2 of your 3 tiles"),
        (8, {"booty": ["map"]}, "even out of a set"),
        (13, {"dens": [[9, 16]]}, "next your Carpenter"),
        (15, {"dens": [[9]]}, "only your own den"),
        (25, {"dens": [[], [25]]}, "costs 3"),
        (27, {"dens": [[], [27]]}, "both go tonight"),
        (29, {"booty": ["relic"]}, "doubles the cost"),
        (30, {"dens": [[9]]}, "empty your den"),
    ],
)
def test_a_surprise_is_warned_of_and_confirmed_if_the_card_cannot_be_changed(rank, given, warning):
    scene = Scene(**given)
    scene.pirates[0].hand = [7, rank]
    assert warning in text(shown(scene).hand(scene.view(0)))
    assert shown(scene).confirmation(scene.view(0), (str(rank),)) is None
    scene.move(1, "topman")
    assert warning in shown(scene).confirmation(scene.view(0), (str(rank),))
    assert shown(scene).confirmation(scene.view(0), ("7",)) is None


def test_a_sale_shows_what_it_really_brings():
    choices = prompt(Scene(booty=["chest chest relic relic"]).board(21, TOPMAN)).choices
    assert [(choice.emoji, choice.label) for choice in choices] == [
        ("💰", "Sell 2 for 3 (net −7)"),
        ("💀", "Sell 2 for 3 (net +9)"),
    ]


def test_a_target_is_shown_with_its_owner_and_power():
    scene = Scene(dens=[[9], [7]]).board(15, TOPMAN)
    own, other = prompt(scene).choices
    assert (own.label, other.label) == ("Your own 9 Carpenter", "Bob's 7 Barkeep")
    assert other.detail == "Night: +1 doubloon."
    assert "your own Carpenter" in shown(scene).confirmation(scene.view(0), (own.part,))
    with pytest.raises(IllegalMove) as refusal:
        scene.answer("p2 cook")
    assert shown(scene).refusal(refusal.value) == "There is no Cook in Bob's den."


def test_an_order_is_described_in_full():
    scene = Scene(4, today="chest map relic saber")
    assert shown(scene).describe_order(scene.view(0), ("saber", "best")) == (
        "At dusk, take the first that is left of: Saber › Chest › Map › Cursed relic."
    )


def test_what_was_done_to_a_player_concerns_them():
    concerns = shown(Scene()).concerns
    for event in (Begged(0, 3, 1, 3), PassedRelics(0, 2, 1, 2), Discarded(0, 14, 1, (29,))):
        assert (concerns(event, 0), concerns(event, 1)) == (False, True)


def test_the_fullest_table_fits_its_rooms():
    every_kind = "chest jewel map goods saber officer"
    scene = Scene(
        6,
        today=every_kind,
        dens=[[10, 12, 25, 26, 28, 30]] * 6,
        booty=["map relic goods goods chest jewel"],
    )
    scene.state.spoils[1:] = [tiles("officer relic jewel chest saber goods")] * 5
    scene.pirates[0].hand = [6, 8, 13, 14, 15, 21, 27, 29, 1, 2, 3, 4, 11, 17, 23]
    words = shown(scene, LONGEST)
    assert size(words.hand(scene.view(0))) <= rooms.ROOM_FOR_HAND
    scene.board(*[27] * 6)
    assert size(words.summary(scene.view(None))) <= rooms.ROOM_FOR_SUMMARY
    assert size(words.board_text(scene.view(None))) <= rooms.ROOM_FOR_BOARD_TEXT
    assert words.picture(scene.view(None)).height <= 900


def test_the_busiest_day_fits_one_message():
    # Six Parrots become Gunners, six sabers follow, and every den is busy at night.
    dens = [[7, 8, 12, 13, 19, 20, 25, 26]] * 6
    scene = Scene(6, today="saber " * 6, dens=dens, booty=["map"] * 6, purses=[2] * 6)
    scene.board(*[1] * 6).answer(*["gunner"] * 6)
    while scene.state.day == 1:
        offered = scene.options_now
        scene.answer(
            next((move for move in offered if " 25 " in move or " 26 " in move), offered[0])
        )
    (story,) = stories(scene, LONGEST)
    assert len(story.title + story.text) + size(story.sections) <= rooms.ROOM_FOR_STORY


def test_details_gives_a_player_the_sign_that_the_picture_does_and_no_other_colour():
    board = text(shown(Scene(3)).board_text(Scene(3).view(None)))
    assert "🟠 **Ann**" in board and "🟦 **Bob**" in board
    assert not any(colour in board.split() for colour in ("yellow", "red", "blue"))


def test_details_gives_the_values_of_the_tiles_that_are_bid_for():
    scene = Scene(today="chest relic")
    board = text(shown(scene).board_text(scene.view(0)))
    assert "**1 chest** · Worth 5 doubloons." in board
    assert "**1 cursed relic** · Costs you 3 doubloons." in board


@pytest.mark.parametrize("powers", ["standard", "printed"])
def test_every_amount_on_a_card_has_its_unit(powers):
    for line in POWERS[powers].values():
        assert "doubloon" in line or not any(map(str.isdigit, line)), line


def test_a_sunrise_says_when_the_pick_is_final():
    scene = Scene(3)
    for pirate in scene.pirates:
        pirate.hand = [14, 18]
    assert "final once everyone has chosen" in prompt(scene).question
    scene.move(1, "brute")
    assert prompt(scene, 1).question.startswith("You chose **14 Brute**. It is final once")
    assert "discards itself" in prompt(scene, 1).question
    scene.move(2, "cook")
    assert "Everyone else has chosen, so your pick is final." in prompt(scene).question


@pytest.mark.parametrize(
    ("notation", "name", "reason"),
    [
        ("play 12 Freed Slave", "Play the Freed Slave", "your only card"),
        ("recruit 7 Barkeep", "Recruit the Barkeep", "Only the Barkeep was in your den"),
        ("revive 1 Parrot", "Take back the Parrot", "your only discard"),
        ("take relic", "Take a cursed relic", "No other kind of tile was left"),
        ("keep map", "Keep a map", "all alike"),
        ("sell 2 goods", "Sell 2 goods", "only one sale"),
        ("shoot p2 18 Cook", "Shoot Bob's Cook", "the only target"),
        ("strike p1 18 Cook", "Strike Ann's Cook", "saber's only target"),
    ],
)
def test_a_move_is_named_in_words_and_a_forced_one_gives_its_reason(notation, name, reason):
    words = shown(Scene())
    assert words.name_move(notation) == name
    assert reason in words.tell_forced(notation)
