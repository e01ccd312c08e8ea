"""What a learner sees: the choice of a game, each step, each move's outcome, and the end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from discord import ButtonStyle

from cogs.game import Game
from cogs.language.text import escape, sentences
from cogs.language.translation import _
from cogs.lesson import Lesson
from cogs.lessons import script
from cogs.lessons.script import LEARNER, Scene
from cogs.messages.page import Button, Page, Sheet, control_id, rows_of
from cogs.table.explanations import Explanation
from cogs.table.pages.practice import Position, Practice
from engines.levels import COMPUTER_NAMES

KIND = "lesson"
# The teacher says what matters of the news.
_RECAP_LINES = 3


@dataclass(frozen=True, slots=True)
class Bookmark:
    """One person at one step of a lesson, counted from 0."""

    game: Game
    lesson: Lesson
    number: int
    learner: str

    def step(self, *, resumed: bool = False) -> Practice:
        scene = script.scene_at(self.game.engine, self.lesson, self.number)
        counter = f"{self.number + 1}/{len(self.lesson.steps)}"
        later = _("*Some turns later.*") if scene.skipped else ""
        text = sentences(f"🎓 **{counter}**", later, _(self.lesson.steps[self.number].text))
        again = [self._go(_("Start over"), 0)] if resumed and self.number else []
        return self._practice(scene, text, again, asks=True)

    def outcome(self, move: Any) -> tuple[Practice, bool]:
        """And whether the move was right."""
        step = self.lesson.steps[self.number]
        made = script.outcome(self.game.engine, self.lesson, self.number, move)
        if made.right:
            onward = self._go(_("Next"), self.number + 1, ButtonStyle.success)
            return self._practice(made.scene, "✅ " + _(step.praise), [onward]), True
        before = self.step().position
        view, notation = before.look().view, before.engine.notation(move)
        told = Explanation(before.engine, before.presenter(), view, LEARNER, notation)
        why = _(made.slip.text) if made.slip else sentences(told.why, _(step.nudge))
        buttons = [
            self._go(_("Try again"), self.number, ButtonStyle.primary),
            Button(_("Show me"), control_id("showme", 0, self.game.name, self.number)),
        ]
        return self._practice(made.scene, f"🤔 **{_headed(told.name)}**\n{why}", buttons), False

    def shown(self) -> Practice:
        """The right move's outcome, for someone who gave up looking for it."""
        engine = self.game.engine
        move = script.right_move(engine, self.lesson, self.number)
        done = self.outcome(move)[0]
        name = self.step().position.presenter().name_move(engine.notation(move))
        praise = _(self.lesson.steps[self.number].praise)
        return replace(done, text=f"💡 **{_headed(name)}**\n{praise}")

    def closing(self, *, may_open: bool) -> Page:
        presenter, game = self.game.presenter, self.game.name
        title = _("You are ready to play {game}").format(game=presenter.title)
        real = [Button(_("Play a real game"), control_id("graduate", 0, game), ButtonStyle.success)]
        if may_open:
            real.append(Button(_("Play with friends"), control_id("open", 0, game)))
        more = [Button(_("Rules"), control_id("rules", 0, game)), self._go(_("Start over"), 0)]
        promise = _("Your first real game is private, against computers, with hints and no clock.")
        sheet = Sheet(title, _(self.lesson.closing) + f"\n\n{promise}", colour=presenter.colour)
        return Page(sheets=[sheet], rows=[real, more])

    def _go(self, label: str, number: int, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, control_id("teach", 0, self.game.name, number), style)

    def _practice(
        self, scene: Scene, text: str, buttons: Sequence[Button], *, asks: bool = False
    ) -> Practice:
        rivals = COMPUTER_NAMES[: self.lesson.players - 1]
        # The sentences call the rivals by these names, so the learner's must give way.
        taken = self.learner.casefold() in map(str.casefold, rivals)
        names = [_("Learner") if taken else self.learner, *rivals]
        position = Position(scene.engine, scene.options, scene.state, LEARNER, names, scene.recent)
        heading = _("{game} lesson · leave any time, and **Teach me** brings you back here").format(
            game=self.game.presenter.title
        )
        address = f"{KIND}:{self.game.name}.{self.number}"
        return Practice(position, address, heading, text, buttons, asks, _RECAP_LINES)


def _headed(move: str) -> str:
    return escape(move[:1].upper() + move[1:])


def choice_page(games: Sequence[Game], progress: dict[str, int]) -> Page:
    lines = []
    for game in games:
        assert game.lesson
        lines.append(f"**{game.presenter.title}**\n" + _(game.presenter.tagline))
        if 0 < (done := progress.get(game.name, 0)) < len(game.lesson.steps):
            place = _("You are at step {step} of {steps}.").format(
                step=done + 1, steps=len(game.lesson.steps)
            )
            lines[-1] += f"\n*{place}*"
    lines.append(_("Which game shall I teach you? It takes five minutes, and only you see it."))
    buttons = [
        Button(game.presenter.title, control_id("teach", 0, game.name), ButtonStyle.primary)
        for game in games[:25]
    ]
    return Page(sheets=[Sheet(_("Teach me"), "\n\n".join(lines))], rows=rows_of(buttons))
