"""Plays a lesson's script on the real engine: the position at each step, and a move's outcome."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from cogs.lesson import Lesson, LessonStep, Slip
from engines.chance import KeyedChance
from engines.contract import AnyEngine, Options, Setup
from engines.errors import NotYourTurn, Refusal
from engines.events import Event

LEARNER = 0


class _LoadedDice(KeyedChance):
    __slots__ = ("_dice",)

    def __init__(self, secret: str, draws: int, dice: Sequence[int]) -> None:
        super().__init__(secret, draws)
        self._dice = iter(dice)

    def roll(self, sides: int) -> int:
        return min(next(self._dice, 0), sides) or super().roll(sides)


@dataclass(slots=True)
class Scene:
    """The lesson's game at one moment."""

    engine: AnyEngine
    options: Options
    state: Any
    chance: KeyedChance
    # Since the learner's last move, that move included.
    recent: list[Event] = field(default_factory=list)
    # Whether the script moved for the learner on its way here from the last step.
    skipped: bool = False

    def fork(self, secret: str, dice: Sequence[int] = ()) -> "Scene":
        chance = _LoadedDice(secret, self.chance.draws, dice)
        state = self.engine.copy(self.state)
        return Scene(self.engine, self.options, state, chance, self.recent[:])

    def make(self, seat: int, move: Any) -> None:
        events = self.engine.apply(self.state, seat, move, self.chance)
        self.recent = events if seat == LEARNER else self.recent + events
        self.settle()

    def settle(self) -> None:
        engine, state = self.engine, self.state
        while forced := [
            (seat, move)
            for seat in engine.waiting(state)
            if (move := engine.forced(state, seat)) is not None
        ]:
            self.recent += engine.apply(state, *forced[0], self.chance)

    def follow(self, script: str, *, rivals_only: bool = False) -> list[int]:
        """Returns the seats that moved."""
        movers = []
        for text in split(script):
            seats = self.engine.waiting(self.state)
            seat = next((s for s in seats if not (rivals_only and s == LEARNER)), None)
            if seat is None:
                raise NotYourTurn
            self.make(seat, self.engine.parse(self.state, seat, text))
            movers.append(seat)
        return movers


@dataclass(frozen=True, slots=True)
class Outcome:
    scene: Scene
    right: bool
    slip: Slip | None


def split(script: str) -> list[str]:
    return [text for each in script.split(";") if (text := each.strip())]


def among(notation: str, patterns: str) -> bool:
    return any(fnmatchcase(notation, pattern) for pattern in split(patterns))


@lru_cache(maxsize=128)
def scene_at(engine: AnyEngine, lesson: Lesson, number: int) -> Scene:
    """Where a step begins, counted from 0. It is shared, so fork it to play on."""
    if number:
        move = right_move(engine, lesson, number - 1)
        scene = outcome(engine, lesson, number - 1, move).scene.fork(lesson.secret)
    else:
        options, chance = engine.options_type(**lesson.options), KeyedChance(lesson.secret)
        setups = lesson.setups or [Setup()] * lesson.players
        state, events = engine.start(options, setups, chance, lesson.pack)
        if lesson.arrange:
            lesson.arrange(state)
        scene = Scene(engine, options, state, chance, [] if lesson.arrange else events)
        scene.settle()
    scene.skipped = LEARNER in scene.follow(lesson.steps[number].before) and number > 0
    return scene


def right_move(engine: AnyEngine, lesson: Lesson, number: int) -> Any:
    state = scene_at(engine, lesson, number).state
    return engine.parse(state, LEARNER, split(lesson.steps[number].move)[0])


def outcome(engine: AnyEngine, lesson: Lesson, number: int, move: Any) -> Outcome:
    step: LessonStep = lesson.steps[number]
    scene = scene_at(engine, lesson, number).fork(lesson.secret, step.dice)
    notation, scripted = engine.notation(move), move == right_move(engine, lesson, number)
    right = scripted or among(notation, step.move)
    slip = None if right else next((s for s in step.slips if among(notation, s.moves)), None)
    scene.make(LEARNER, move)
    if slip and slip.replies is not None:
        scene.follow(slip.replies, rivals_only=True)
    else:
        with suppress(*() if scripted else (Refusal,)):
            scene.follow(step.replies, rivals_only=True)
    return Outcome(scene, right, slip)
