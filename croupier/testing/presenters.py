"""What every presenter must do, checked over random games among players with hostile names."""

from collections import Counter
from functools import partial
from itertools import cycle
from random import Random
from typing import Any

from cogs import presenter as rooms
from cogs.drawing.png import encode
from cogs.language.text import Names
from cogs.presenter import AnyPresenter
from cogs.table.explanations import Explanation
from croupier.testing.games import Match, attempts, deciders, descend, judge, matches, sample
from croupier.testing.kit import Kit, Suite
from croupier.testing.leaks import NAMES
from croupier.testing.wording import (
    LIVE_NAMES,
    MARKUP_NAMES,
    markdown,
    nameless,
    plain,
    prompt,
    sections,
    size,
)
from engines.errors import BrokenRule, UnreadableMove
from engines.events import Event
from referee.tables.moves import follow


def presenters(match: Match) -> list[AnyPresenter]:
    """One for each set of names."""
    kind = match.kit.game.presenter
    return [
        kind(match.options, Names(n.plain[: match.players])) for n in (MARKUP_NAMES, LIVE_NAMES)
    ]


def states(kit: Kit, count: int) -> list[tuple[Match, Any]]:
    """(match, state) in the thick of each game, and at its end."""
    return [(s.match, s.state) for s in sample(kit, count)] + [(m, m.end) for m in matches(kit)]


class PresenterSuite(Suite):
    """Every view and event has words, within Discord's limits."""

    def test_the_introductions_fit(self, kit: Kit) -> None:
        kind, engine = kit.game.presenter, kit.engine
        assert kind.game == engine.name
        for line in (kind.title, kind.tagline, kind.example_move, *kind.option_help.values()):
            nameless(line, 100)
        nameless(kind.order_label, 80)
        markdown(kind.length, 200)
        assert kind.credit.strip()
        assert 0 <= kind.colour <= 0xFFFFFF
        assert set(kind.option_help) == set(engine.options_type.model_fields)
        for match in matches(kit):
            for line in kind(match.options, Names([])).describe_options():
                markdown(line, 400)
        first = matches(kit)[0].steps
        readings = (judge(engine, step.state, step.seat, kind.example_move) for step in first)
        assert not all(isinstance(reading, UnreadableMove) for reading in readings)

    def test_the_lesson_is_one_screen_and_every_topic_can_be_found(self, kit: Kit) -> None:
        kind = kit.game.presenter
        assert kind.lesson
        sections(kind.lesson, 2000)
        pages = Counter[str]()
        for topic in kind.topics:
            nameless(topic.name, 100)
            nameless(topic.chapter, 80)
            markdown(topic.text, 4000)
            pages[topic.chapter] += size(f"**{topic.name}**\n{topic.text}\n\n")
        assert 0 < len(pages) <= 25
        assert max(pages.values()) <= 4000, pages
        names = Counter(topic.name.casefold() for topic in kind.topics)
        assert [name for name, count in names.items() if count > 1] == []

    def test_the_board_and_the_hand_fit_their_rooms(self, kit: Kit) -> None:
        engine = kit.engine
        for match, state in states(kit, 80):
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

    def test_every_step_of_a_move_has_a_choice_for_each_part(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(1)
        for step in sample(kit, 100):
            for shown in presenters(step.match):
                seat = rng.choice(deciders(engine, step.state))
                view = engine.view(step.state, seat)
                offers, parts = descend(engine.offer, step.state, seat, rng)
                for chosen, offer in offers:
                    prompt(asked := shown.prompt(view, chosen, offer), offer)
                    other = (asked.other_way or ("", asked))[1].choices
                    listed = asked.top_menu[1][:2] if asked.top_menu else ()
                    for choice in (*asked.choices, *other, *listed, *asked.shortcuts):
                        if " " in choice.part:
                            # It refuses any part that is not on offer.
                            run = (*chosen, *choice.part.split())
                            follow(run, partial(engine.offer, step.state, seat))
                if (confirmation := shown.confirmation(view, parts)) is not None:
                    markdown(confirmation, rooms.ROOM_FOR_PROMPT)
                if adjustment := shown.adjustment(view, parts):
                    markdown(adjustment.question, rooms.ROOM_FOR_PROMPT)
                    for nudge in (nudge for row in adjustment.nudges for nudge in row):
                        assert not nudge.parts or engine.accepts(step.state, seat, nudge.parts)

    def test_an_order_can_be_given_and_described_for_as_long_as_it_stands(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(2)
        given = False
        for step in sample(kit, 60):
            seat, shown = rng.randrange(step.match.players), rng.choice(presenters(step.match))
            if (scope := engine.order_scope(step.state, seat)) is None:
                continue
            given = True
            offers, order = descend(engine.order_offer, step.state, seat, rng)
            for chosen, offer in offers:
                prompt(shown.order_prompt(engine.view(step.state, seat), chosen, offer), offer)
            for later in step.match.steps[step.number : step.number + 10]:
                if engine.order_scope(later.state, seat) != scope:
                    break
                markdown(shown.describe_order(engine.view(later.state, seat), order), 500)
        assert given == kit.game.has_orders, "no standing order could be given"

    def test_every_refusal_is_put_into_words(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(3)
        reasons = set()
        for step in sample(kit, 80):
            shown = rng.choice(presenters(step.match))
            for text in attempts(step, 8, rng):
                if isinstance(refusal := judge(engine, step.state, step.seat, text), BrokenRule):
                    markdown(shown.refusal(refusal), 1000)
                    reasons.add(refusal.reason)
        assert reasons or not kit.fewest_refusals, "no rule was broken: see `fewest_refusals`"

    def test_every_event_and_story_can_be_told(self, kit: Kit) -> None:
        for match in matches(kit):
            for shown in presenters(match):
                public: list[Event] = []
                told = 0
                for event in match.events:
                    if (line := shown.tell(event)) is not None:
                        markdown(line, 1000)
                        told += 1
                    if (line := shown.brief(event)) is not None:
                        markdown(line, 1000)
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

    def test_every_move_has_a_name(self, kit: Kit) -> None:
        for step in sample(kit, 100):
            shown, notation = presenters(step.match)[0], kit.engine.notation(step.move)
            plain(shown.name_move(notation), 100)
            if (line := shown.tell_forced(notation)) is not None:
                markdown(line, 300)

    def test_a_move_can_be_explained_and_marked(self, kit: Kit) -> None:
        engine = kit.engine
        for number, step in enumerate(sample(kit, 30)):
            shown, view = presenters(step.match)[number % 2], engine.view(step.state, step.seat)
            move = Explanation(engine, shown, view, step.seat, engine.notation(step.move))
            if move.why:
                markdown(move.why, rooms.ROOM_FOR_PROMPT)
            if number % 6 == 0:
                picture = move.picture()
                assert picture.width == 800
                assert len(encode(picture)) <= rooms.LARGEST_PICTURE
            assert view == engine.view(step.state, step.seat)

    def test_a_recaps_lines_are_short_beside_a_picture_that_tells_all(self, kit: Kit) -> None:
        for match in matches(kit):
            shown = kit.game.presenter(match.options, Names(NAMES[: match.players]))
            room = rooms.ROOM_FOR_BRIEF if shown.picture_tells_all else 1000
            for line in filter(None, map(shown.brief, match.events)):
                assert len(line.replace("**", "")) <= room, line

    def test_the_finale_fits_and_the_verdict_says_something(self, kit: Kit) -> None:
        engine = kit.engine
        for match in matches(kit):
            result = engine.result(match.end)
            for shown in presenters(match):
                finale = shown.finale(engine.view(match.end, None), result)
                assert finale
                sections(finale, rooms.ROOM_FOR_FINALE)
                markdown(shown.verdict(result), 500)

    def test_the_picture_is_the_right_size_at_every_step(self, kit: Kit) -> None:
        engine, rng = kit.engine, Random(4)
        for match, state in states(kit, 16):
            shown, viewer = rng.choice(presenters(match)), rng.choice(match.viewers)
            shown.recent = match.seen_before(state, viewer)
            pictures = [shown.picture(engine.view(state, viewer))]
            for seat in engine.waiting(state)[:1]:
                shown.recent = match.seen_before(state, seat)
                offers, parts = descend(engine.offer, state, seat, rng)
                for chosen, offer in (*offers, (parts, None)):
                    pictures.append(shown.picture(engine.view(state, seat), chosen, offer))
            for picture in pictures:
                assert picture.width == 800
                assert picture.height <= 1000
                assert len(encode(picture)) <= rooms.LARGEST_PICTURE
