"""Libertalia's words and picture, gathered behind the presenter contract."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from PIL.Image import Image

from cogs.language.translation import N_, _
from cogs.language.vocabulary import Vocabulary
from cogs.libertalia import board, hand, moves, narration, picture, prompts, reasons, rulebook
from cogs.libertalia.words import crew_name
from cogs.presenter import Presenter, Prompt, Section, Story
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event
from engines.libertalia.cards import NAMES
from engines.libertalia.moves import Move
from engines.libertalia.options import LibertaliaOptions
from engines.libertalia.view import View
from engines.result import Result

_SETTINGS = {
    "standard": N_("Standard powers"),
    "printed": N_(
        "Printed powers: the Waitress may decline, the Freed Slave pays 1, "
        "and the Bosun acts once, by day"
    ),
}


class LibertaliaPresenter(Presenter[LibertaliaOptions, View]):
    game = "libertalia"
    title = "Libertalia"
    tagline = N_("Pirates with the same crew bid in secret for booty. The richest wins.")
    length = N_("About 45 minutes, or 40 turns each")
    credit = N_("Libertalia was designed by Paolo Mori (2012). This version is unofficial.")
    colour = 0xC8912E
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help: ClassVar[Mapping[str, str]] = {
        "powers": N_(
            "Standard, or the Waitress, Freed Slave and Bosun as printed in the boxed game"
        )
    }
    example_move = N_("play brute")
    vocabulary = Vocabulary(
        "Libertalia",
        "play, take, sell, trade, keep, recruit, revive, shoot, strike, choose, discard, pass, "
        "player, one, two, three, chest, jewel, map, goods, saber, officer, relic",
        lambda: map(crew_name, NAMES),
    )
    order_label = N_("Rank booty")
    picture_tells_all = True

    def turns_in_a_row(self, players: int) -> int:
        # Everyone chooses a card at once, and picks booty in turn.
        return 20 * players

    def describe_options(self) -> list[str]:
        return [_(_SETTINGS[self.options.powers])]

    def headline(self, view: View) -> str:
        return board.headline(view)

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        return picture.draw(view, self.names.plain, chosen, offer, self.recent)

    def summary(self, view: View) -> Sequence[Section]:
        return board.summary(view, self.names)

    def board_text(self, view: View) -> Sequence[Section]:
        return board.board_text(view, self.names)

    def hand(self, view: View) -> Sequence[Section]:
        return hand.hand(view)

    def task(self, view: View) -> str:
        return _(prompts.TASKS[view.ask]) if view.ask else ""

    def awaited_for(self, view: View) -> str:
        return _(prompts.AWAITED[view.ask]) if view.ask else ""

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.prompt(view, self.names, chosen, offer)

    def confirmation(self, view: View, parts: Parts) -> str | None:
        return prompts.confirmation(view, parts)

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.order_prompt(view, chosen, offer)

    def describe_order(self, view: View, order: Parts) -> str:
        return prompts.describe_order(view, order)

    def reasons(self, view: View, move: Move) -> Sequence[str]:
        return [*reasons.reasons(view, move, self.names)]

    def marked_picture(self, view: View, move: Move) -> Image:
        return picture.draw(view, self.names.plain, recent=self.recent, marked=move)

    def refusal(self, error: BrokenRule) -> str:
        return prompts.refusal(error, self.names)

    def tell(self, event: Event) -> str | None:
        return narration.Narrator(self.options.powers, self.names).tell(event)

    def brief(self, event: Event) -> str | None:
        return narration.Narrator(self.options.powers, self.names).brief(event)

    def name_move(self, notation: str) -> str:
        return moves.name(notation, self.names)

    def tell_forced(self, notation: str) -> str | None:
        return moves.forced(notation, self.names)

    def concerns(self, event: Event, seat: int) -> bool:
        return narration.concerns(event, seat)

    def story(self, events: Sequence[Event]) -> Story | None:
        return narration.Narrator(self.options.powers, self.names).story(events)

    def finale(self, view: View, result: Result) -> Sequence[Section]:
        return board.finale(view, result, self.names)
