"""What every presenter must do, checked over random games among players with hostile names."""

import re
from collections import Counter
from itertools import cycle
from random import Random

import pytest

from cogs import presenter as rooms
from cogs.language.text import Names
from engines.errors import BrokenRule, UnreadableMove
from engines.registry import engine_for, game_names
from tests.cogs.presenting import attempts, judge, presenter_type
from tests.games import deciders, descend, matches, sample

pytestmark = pytest.mark.parametrize("game", game_names())

# As long as names get, and nearly all markup, so that escaping doubles them.
MARKUP_NAMES = Names([f"~|*_`<>[]()#~|*_`<>{letter}" for letter in "ABCDEF"])
LIVE_NAMES = Names(
    [
        "@everyone @here ~|*_",
        "<@12345678901234567>",
        "https://a.gg/b ~|*_`",
        "🂡🂢🂣🂤🂥🂦🂧🂨~|*_",
        "{0} {name} %s ~|*_{}",
        "山田太郎 مرحبا ~|*_",
    ]
)
UNESCAPED = re.compile(r"~\|\*|@everyone|@here|<@\d|https://a")
ESCAPED = re.compile(r"\\~|\\\||\\<|\u200b")
ESCAPED_TWICE = re.compile(r"\\\\")
CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
UNWORDED = re.compile(r"[a-z,] None\b|object at 0x|<\w+\.\w+: |\{[a-z_]+\.\w+\}")


def presenters(match):
    """One for each set of names."""
    kind = presenter_type(match.engine.name)
    return [
        kind(match.options, Names(n.plain[: match.players])) for n in (MARKUP_NAMES, LIVE_NAMES)
    ]


def size(text):
    return len(text.encode("utf-16-le")) // 2


def markdown(text, room):
    """Text that Discord formats: a name in it is escaped once, and never inside code."""
    assert text.strip()
    assert size(text) <= room, (size(text), text)
    for flaw in (UNESCAPED, ESCAPED_TWICE, UNWORDED):
        assert not flaw.search(text), text
    bare = re.sub(r"\\.", "\0", text)
    assert not any("\0" in code for code in CODE.findall(bare)), text
    assert bare.count("**") % 2 == 0, text


def plain(text, room):
    """One line that Discord shows as it is, where an escape would be seen."""
    assert size(text) <= room, (size(text), text)
    assert not ESCAPED.search(text), text
    assert not UNWORDED.search(text), text
    assert "\n" not in text
    assert "**" not in text


def nameless(text, room):
    assert text.strip()
    plain(text, room)
    assert not UNESCAPED.search(text), text


def sections(parts, room):
    for section in parts:
        markdown(section.title, 256)
        markdown(section.text, room)
    assert sum(size(part.title) + size(part.text) for part in parts) <= room, parts


def prompt(shown, offer):
    assert Counter(choice.part for choice in shown.choices) == Counter(offer.parts)
    for choice in shown.choices:
        assert choice.label.strip()
        plain(choice.label, 80)
        plain(choice.detail, 100)
        assert choice.emoji is None or not choice.emoji.isascii()
    looks = {(choice.emoji, choice.label, choice.detail) for choice in shown.choices}
    assert len(looks) == len(shown.choices), shown
    buttons = not shown.menu and len(shown.choices) <= 15
    listed = [c.label + c.detail for c in shown.choices if buttons and c.detail]
    markdown(shown.question, rooms.ROOM_FOR_PROMPT - sum(map(size, listed)))


def test_the_introductions_fit(game):
    kind, engine = presenter_type(game), engine_for(game)
    assert kind.game == game
    for line in (kind.title, kind.tagline, kind.example_move, *kind.option_help.values()):
        nameless(line, 100)
    nameless(kind.order_label, 80)
    markdown(kind.length, 200)
    assert "unofficial" in kind.credit
    assert 0 <= kind.colour <= 0xFFFFFF
    assert set(kind.option_help) == set(engine.options_type.model_fields)
    for match in matches(game):
        for line in kind(match.options, Names([])).describe_options():
            markdown(line, 400)
    first = matches(game)[0].steps
    readings = (judge(engine, step.state, step.seat, kind.example_move) for step in first)
    assert not all(isinstance(reading, UnreadableMove) for reading in readings)


def test_the_lesson_is_one_screen_and_every_topic_can_be_found(game):
    kind = presenter_type(game)
    assert kind.lesson
    sections(kind.lesson, 2000)
    pages = Counter()
    for topic in kind.topics:
        nameless(topic.name, 100)
        nameless(topic.chapter, 80)
        markdown(topic.text, 4000)
        pages[topic.chapter] += size(f"**{topic.name}**\n{topic.text}\n\n")
    assert 0 < len(pages) <= 25
    assert max(pages.values()) <= 4000, pages
    names = Counter(topic.name.casefold() for topic in kind.topics)
    assert [name for name, count in names.items() if count > 1] == []


def states(game, count):
    """(match, state) in the thick of each game, and at its end."""
    return [(s.match, s.state) for s in sample(game, count)] + [(m, m.end) for m in matches(game)]


def test_the_board_and_the_hand_fit_their_rooms(game):
    engine = engine_for(game)
    for match, state in states(game, 80):
        for viewer, shown in zip(match.viewers, cycle(presenters(match))):
            view = engine.view(state, viewer)
            nameless(shown.headline(view), 100)
            sections(shown.summary(view), rooms.ROOM_FOR_SUMMARY)
            board = shown.board_text(view)
            assert board
            sections(board, rooms.ROOM_FOR_BOARD_TEXT)
            if awaited := shown.awaited_for(view):
                markdown(awaited, 200)
            if viewer is not None:
                sections(shown.hand(view), rooms.ROOM_FOR_HAND)
            if viewer in engine.waiting(state):
                nameless(shown.task(view), 60)


def test_every_step_of_a_move_has_a_choice_for_each_part(game):
    engine, rng = engine_for(game), Random(1)
    for step in sample(game, 100):
        for shown in presenters(step.match):
            seat = rng.choice(deciders(engine, step.state))
            view = engine.view(step.state, seat)
            offers, parts = descend(engine.offer, step.state, seat, rng)
            for chosen, offer in offers:
                prompt(shown.prompt(view, chosen, offer), offer)
            if (confirmation := shown.confirmation(view, parts)) is not None:
                markdown(confirmation, rooms.ROOM_FOR_PROMPT)


def test_an_order_can_be_given_and_described_for_as_long_as_it_stands(game):
    engine, rng = engine_for(game), Random(2)
    for step in sample(game, 60):
        seat, shown = rng.randrange(step.match.players), rng.choice(presenters(step.match))
        if (scope := engine.order_scope(step.state, seat)) is None:
            continue
        offers, order = descend(engine.order_offer, step.state, seat, rng)
        for chosen, offer in offers:
            prompt(shown.order_prompt(engine.view(step.state, seat), chosen, offer), offer)
        for later in step.match.steps[step.number : step.number + 10]:
            if engine.order_scope(later.state, seat) != scope:
                break
            markdown(shown.describe_order(engine.view(later.state, seat), order), 500)


def test_every_refusal_is_put_into_words(game):
    engine, rng = engine_for(game), Random(3)
    reasons = set()
    for step in sample(game, 80):
        shown = rng.choice(presenters(step.match))
        for text in attempts(step, 8, rng):
            if isinstance(refusal := judge(engine, step.state, step.seat, text), BrokenRule):
                markdown(shown.refusal(refusal), 1000)
                reasons.add(refusal.reason)
    assert reasons


def test_every_event_and_story_can_be_told(game):
    for match in matches(game):
        for shown in presenters(match):
            public, told = [], 0
            for event in match.events:
                if (line := shown.tell(event)) is not None:
                    markdown(line, 1000)
                    told += 1
                assert shown.concerns(event, 0) in (True, False)
                if event.seen_by(None):
                    public.append(event)
                if event.ends_story:
                    if (story := shown.story(public)) is not None:
                        nameless(story.title, 256)
                        if story.text:
                            markdown(story.text, rooms.ROOM_FOR_STORY)
                        left = rooms.ROOM_FOR_STORY - size(story.title + story.text)
                        sections(story.sections, left)
                    public = []
            assert told


def test_the_finale_fits_and_the_verdict_says_something(game):
    engine = engine_for(game)
    for match in matches(game):
        result = engine.result(match.end)
        for shown in presenters(match):
            finale = shown.finale(engine.view(match.end, None), result)
            assert finale
            sections(finale, rooms.ROOM_FOR_FINALE)
            markdown(shown.verdict(result), 500)


def test_the_picture_is_the_right_size_at_every_step(game):
    engine, rng = engine_for(game), Random(4)
    for match, state in states(game, 16):
        shown = rng.choice(presenters(match))
        pictures = [shown.picture(engine.view(state, rng.choice(match.viewers)))]
        for seat in engine.waiting(state)[:1]:
            offers, parts = descend(engine.offer, state, seat, rng)
            for chosen, offer in (*offers, (parts, None)):
                pictures.append(shown.picture(engine.view(state, seat), chosen, offer))
        for picture in pictures:
            assert picture.width == 800
            assert picture.height <= 1000
