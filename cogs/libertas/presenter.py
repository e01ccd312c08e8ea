"""Libertas in words and a picture."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.language.text import counted, listed
from cogs.libertas import narration, picture, prompts, rulebook, standings, words
from cogs.presenter import Presenter, Prompt, Section, Story
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event
from engines.libertas import liberation, occupation, steps
from engines.libertas.board import CELL_NAMES, rows
from engines.libertas.cards import COLOURS, NO_CARD, cards_in, colour_of
from engines.libertas.events import OccupationBegan
from engines.libertas.options import SMALL_SCORE_DIVISOR, LibertasOptions
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase
from engines.libertas.view import View
from engines.result import Result


class LibertasPresenter(Presenter[LibertasOptions, View]):
    game = "libertas"
    title = "Libertas"
    tagline = "Take matching flags off the board, free its squares and lines, and collect sets."
    length = "About 20 minutes, or 12 to 16 turns each. Twice that with the occupation."
    credit = rulebook.CREDIT
    colour = 0x6C42B2
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help = rulebook.OPTION_HELP
    example_move = "take R5"

    def describe_options(self) -> list[str]:
        options = self.options
        hidden = "Hidden racks: takes are announced, and you must remember them."
        lines = [hidden if options.racks == "hidden" else "Open racks: everyone sees every rack."]
        if options.occupation:
            lines.append("Occupation: once the racks are scored, the cards go back on the board.")
        if options.small_scores:
            lines.append(f"Small scores: every figure is divided by {SMALL_SCORE_DIVISOR}.")
        return lines

    def headline(self, view: View) -> str:
        if view.phase is Phase.OVER:
            return "Game over"
        if view.phase is Phase.OCCUPATION:
            return f"Occupation, {counted(sum(view.rack_sizes), 'card')} in hand"
        left = view.board.flags.bit_count() + len(view.board.libertas)
        return f"Liberation, {counted(left, 'card')} left"

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        return picture.draw(view, self.names.plain, chosen, offer)

    def summary(self, view: View) -> Sequence[Section]:
        lines = [standings.seat_line(view, self.names, seat) for seat in range(len(self.names))]
        scores = Section("Scores", "\n".join(lines))
        return [scores] if view.phase is Phase.OVER else [self._to_match(view), scores]

    def _to_match(self, view: View) -> Section:
        last = view.board.last
        lines = [f"Next: {words.wanted(last)}."]
        if last != NO_CARD:
            lines.insert(0, f"The last flag was {words.card_emoji(last)} {words.card_name(last)}.")
        if liberation.must_take(view.shifts_in_a_row, len(self.names)):
            lines.append(f"After {view.shifts_in_a_row} Ocupante moves, this turn must be a take.")
        return Section("To match", " ".join(lines))

    def board_text(self, view: View) -> Sequence[Section]:
        board = view.board
        held = ["empty" if card == NO_CARD else words.card_name(card) for card in board.cards]
        lines = [
            ", ".join(f"{CELL_NAMES[cell]} {held[cell]}" for cell in row) + "."
            for row in rows(board.side)
        ]
        grid = Section("The board, row by row", "\n".join(lines))
        return [grid, *self._stakes(view), *self.summary(view)]

    def _stakes(self, view: View) -> list[Section]:
        """What the picture marks: the cards that can be taken, or the cells that cost."""
        board, lines = view.board, []
        if view.phase is Phase.OCCUPATION:
            for cell in occupation.closing_cells(board):
                price = occupation.flag_price(board, cell)
                lines.append(f"{CELL_NAMES[cell]} ({words.figure(self.options, -price)})")
            return [Section("Cells where a flag costs points", listed(lines) or "None.")]
        if view.phase is Phase.OVER or board.last == NO_CARD:
            return []
        for cell in liberation.cells_to_take(board):
            bonus = liberation.freed(board, cell)[2]
            prize = f" ({words.signed(self.options, bonus)})" if bonus else ""
            lines.append(f"{words.card_name(board.cards[cell])} at {CELL_NAMES[cell]}{prize}")
        return [Section("Can be taken", listed(lines))]

    def hand(self, view: View) -> Sequence[Section]:
        assert view.seat is not None
        rack, sections = prompts.own_rack(view), []
        if view.phase is Phase.OCCUPATION:
            held = cards_in(rack)
            groups = [
                [card for card in held if colour_of(card) == c] for c in range(len(COLOURS) + 1)
            ]
            lines = [
                f"{words.card_emoji(cards[0])} {words.codes(cards)}" for cards in groups if cards
            ]
            sections.append(Section("Still to place", "\n".join(lines) or "Nothing: you are done."))
        if view.scored_racks:
            rack = view.scored_racks[view.seat]
        worth, freed = rack_points(rack), view.bonuses[view.seat]
        title = "Your rack scored" if view.scored_racks else "Your rack is worth"
        text = standings.split_text(self.options, rack)
        sections.append(Section(f"{title} {words.figure(self.options, worth)}", text))
        parts = f"{words.figure(self.options, freed)} for freeing, and your rack"
        if lost := view.penalties[view.seat]:
            parts += f", less {words.figure(self.options, lost)} for occupying"
        total = words.figure(self.options, worth + freed - lost)
        return [*sections, Section(f"Your score is {total}", f"That is {parts}.")]

    def task(self, view: View) -> str:
        if view.phase is Phase.LIBERATION:
            return "take a card"
        can_place = occupation.can_place(view.board, prompts.own_rack(view))
        return "place a card" if can_place else "move an Ocupante"

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.move_prompt(view, chosen, offer)

    def confirmation(self, view: View, parts: Parts) -> str | None:
        move = steps.move_of(parts)
        if not prompts.ends_phase(view, move):
            return None
        left = "taken" if view.phase is Phase.LIBERATION else "placed"
        return (
            f"If you {prompts.describe(move)}, no more cards can be {left}, "
            f"and **{prompts.what_ends(view)} ends**."
        )

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.order_prompt(view, chosen, offer)

    def describe_order(self, view: View, order: Parts) -> str:
        return f"On your next turn, {prompts.describe(steps.move_of(order))}, if that is legal."

    def refusal(self, error: BrokenRule) -> str:
        return narration.refusal(error)

    def tell(self, event: Event) -> str | None:
        return narration.tell(self.options, self.names, event)

    def story(self, events: Sequence[Event]) -> Story | None:
        began = events[-1]
        if not isinstance(began, OccupationBegan):
            return None
        return Story(
            "The liberation is over",
            "The racks are scored, and now their cards go back on the board. Whoever fills the "
            "last cell of a square or a line pays for it. "
            f"{self.names[began.leader]} places first.",
            standings.reckoning(self.options, self.names, began.racks, began.bonuses),
        )

    def finale(self, view: View, result: Result) -> Sequence[Section]:
        penalties = view.penalties if self.options.occupation else ()
        return standings.reckoning(
            self.options, self.names, view.scored_racks, view.bonuses, penalties
        )
