"""A game's lesson, checked on the engine and then played through the real bot."""

import asyncio
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cogs.language.text import Names
from cogs.lesson import MOST_WORDS, Lesson
from cogs.lessons import script
from cogs.lessons.script import LEARNER
from croupier.testing.kit import Kit
from croupier.testing.on_discord import BotSuite
from engines.contract import AnyEngine, Parts
from engines.levels import COMPUTER_NAMES

if TYPE_CHECKING:
    from demo.messages import Message
    from demo.people import Person

# Of a step's moves, those that are tried besides its right move and its slips.
_MOST_TRIED = 12


def parts_of(engine: AnyEngine, state: Any, chosen: Parts = ()) -> Iterator[tuple[Parts, str]]:
    """Each way to make a move with the controls, and that move's notation."""
    offer = engine.offer(state, LEARNER, chosen)
    if offer is None:
        yield chosen, engine.notation(engine.assemble(state, LEARNER, chosen))
    for part in offer.parts if offer else ():
        yield from parts_of(engine, state, (*chosen, part))


def ways_at(engine: AnyEngine, lesson: Lesson, number: int) -> tuple[Parts, Parts | None]:
    """The parts of a step's right move, and of a wrong one if it has any."""
    right = engine.notation(script.right_move(engine, lesson, number))
    ways = list(parts_of(engine, script.scene_at(engine, lesson, number).state))
    wrong = (parts for parts, move in ways if not script.among(move, lesson.steps[number].move))
    found = next((parts for parts, move in ways if move == right), None)
    assert found is not None, f"step {number + 1}: no control makes {right!r}"
    return found, next(wrong, None)


async def press_towards(learner: "Person", message: "Message", parts: Parts) -> "Message":
    """Use the control that goes furthest along a move's parts."""
    along = []
    for control in message.controls:
        if control.custom_id.startswith("move:") and not control.disabled:
            chosen = control.custom_id.rpartition(":")[2]
            for values in [[]] if control.is_button else [[o.value] for o in control.options]:
                reached = tuple(" ".join([chosen, *values]).split())
                if reached == parts[: len(reached)]:
                    along.append((len(reached), control, values))
    assert along, f"no control leads to {parts} in:\n{message}"
    _, control, values = max(along, key=lambda way: way[0])
    return (await learner.use(message, control, *values)).message


def asks_for_a_move(message: "Message") -> bool:
    return any(control.custom_id.startswith("move:") for control in message.controls)


async def make_move(learner: "Person", message: "Message", parts: Parts) -> "Message":
    # A rarer way may have to be asked for at each part, and the whole confirmed.
    for _ in range(2 * len(parts) + 1):
        if asks_for_a_move(message):
            message = await press_towards(learner, message, parts)
    return message


class LessonSuite(BotSuite):
    """Each step is short and can be played. With no lesson, none may be offered."""

    def test_every_step_is_short_and_answers_any_move(self, kit: Kit) -> None:
        lesson, engine = kit.game.lesson, kit.engine
        for number, step in enumerate(lesson.steps if lesson else ()):
            assert lesson
            where, scene = f"step {number + 1}", script.scene_at(engine, lesson, number)
            for text in (step.text, step.praise, step.nudge, *(s.text for s in step.slips)):
                words = [word for word in text.split() if any(map(str.isalnum, word))]
                assert 0 < len(words) <= MOST_WORDS, f"{where} has {len(words)} words in {text!r}"
            assert LEARNER in engine.waiting(scene.state), f"{where} is not the learner's move"
            kit.conserved(scene.state)
            moves = {engine.notation(move): move for move in engine.moves(scene.state, LEARNER)}
            tried = list(islice(moves, _MOST_TRIED))
            for slip in step.slips:
                meant = [move for move in moves if script.among(move, slip.moves)]
                assert meant, f"{where} has no move like {slip.moves!r}"
                tried += meant[:_MOST_TRIED]
            names = Names(["Ann", *COMPUTER_NAMES[: lesson.players - 1]])
            presenter = kit.game.presenter(scene.options, names)
            for move in tried:
                kit.conserved(script.outcome(engine, lesson, number, moves[move]).scene.state)
                assert presenter.name_move(move)

    def test_the_lesson_leads_through_the_bot_to_a_real_game(
        self, kit: Kit, tmp_path: Path
    ) -> None:
        asyncio.run(self._learn(kit, tmp_path))

    async def _learn(self, kit: Kit, data: Path) -> None:
        game, lesson = kit.game.name, kit.game.lesson
        async with self._open_world(data) as world:
            ann = world.person("Ann")
            rules = (await ann.command(f"{game} rules")).message
            assert ("Teach me" in rules.labels) == (lesson is not None)
            if lesson is None:
                return
            message, slipped = (await ann.press("Teach me", on=rules)).message, False
            for number, step in enumerate(lesson.steps):
                assert message.private
                assert step.text in message.text
                right, wrong = ways_at(kit.engine, lesson, number)
                if wrong and not slipped:
                    answer, slipped = await make_move(ann, message, wrong), True
                    message = (await ann.press("Try again", on=answer)).message
                message = await make_move(ann, message, right)
                assert step.praise in message.text
                message = (await ann.press("Next", on=message)).message
            assert lesson.closing in message.text
            dealt = await ann.press("Play a real game", on=message)
            assert (await ann.press("My hand", on=dealt)).message.picture
