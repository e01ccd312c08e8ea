"""Libertas in words and a picture."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import labelled, listed, sentences
from cogs.language.translation import N_, _, ngettext, pgettext
from cogs.libertas import narration, picture, prompts, reasons, rulebook, standings, words
from cogs.presenter import Presenter, Prompt, Section, Story
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event
from engines.libertas import liberation, occupation, steps
from engines.libertas.board import CELL_NAMES, rows
from engines.libertas.cards import NO_CARD, cards_in
from engines.libertas.events import LiberationEnded, OccupationBegan, Passed
from engines.libertas.moves import Move
from engines.libertas.options import SMALL_SCORE_DIVISOR, LibertasOptions
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase
from engines.libertas.view import View
from engines.result import Result


class LibertasPresenter(Presenter[LibertasOptions, View]):
    game = "libertas"
    title = "Libertas"
    tagline = N_("Take matching flags off the board, free its squares and lines, and collect sets.")
    length = N_("About 20 minutes, or 12 to 16 turns each. Twice that with the occupation.")
    credit = rulebook.CREDIT
    colour = 0xA8324E
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help = rulebook.OPTION_HELP
    example_move = N_("take R5")
    vocabulary = words.VOCABULARY
    picture_tells_all = True

    def turns_in_a_row(self, players: int) -> int:
        return 14 * players * (2 if self.options.occupation else 1)

    def describe_options(self) -> list[str]:
        options = self.options
        hidden = _("Hidden racks: takes are announced, and you must remember them.")
        lines = [
            hidden if options.racks == "hidden" else _("Open racks: everyone sees every rack.")
        ]
        if options.occupation:
            back = _("Occupation: once the racks are scored, the cards go back on the board.")
            lines.append(sentences(back, words.occupation_costs(options)))
        if options.small_scores:
            lines.append(
                _("Small scores: every figure is divided by {number}.").format(
                    number=SMALL_SCORE_DIVISOR
                )
            )
        return lines

    def headline(self, view: View) -> str:
        if view.phase is Phase.OVER:
            return _("Game over")
        if view.phase is Phase.OCCUPATION:
            left = sum(view.rack_sizes)
            return ngettext(
                "Occupation, {count} card to place", "Occupation, {count} cards to place", left
            ).format(count=left)
        left = view.board.flags.bit_count() + len(view.board.libertas)
        return ngettext(
            "Liberation, {count} card left", "Liberation, {count} cards left", left
        ).format(count=left)

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        return picture.draw(view, self.names.plain, chosen, offer, self.recent)

    def summary(self, view: View) -> Sequence[Section]:
        # A seat's own score is with its hand.
        others = [seat for seat in range(len(self.names)) if seat != view.seat]
        lines = [standings.seat_line(view, self.names, seat) for seat in others]
        scores = Section(_("Scores") if view.seat is None else _("Other scores"), "\n".join(lines))
        return [scores] if view.phase is Phase.OVER else [self._to_match(view), scores]

    def _to_match(self, view: View) -> Section:
        last = view.board.last
        lines = [_("Next: {flags}.").format(flags=words.wanted(last))]
        if last != NO_CARD:
            lines.insert(
                0,
                _("The last flag was {card}.").format(
                    card=f"{words.card_emoji(last)} {words.card_name(last)}"
                ),
            )
        if liberation.must_take(view.shifts_in_a_row, len(self.names)):
            lines.append(
                _("After {count} Ocupante moves, this turn must be a take.").format(
                    count=view.shifts_in_a_row
                )
            )
        return Section(_("To match"), " ".join(lines))

    def board_text(self, view: View) -> Sequence[Section]:
        board = view.board
        held = [
            pgettext("a cell", "empty") if card == NO_CARD else words.card_name(card)
            for card in board.cards
        ]
        lines = [
            ", ".join(f"{CELL_NAMES[cell]} {held[cell]}" for cell in row) + "."
            for row in rows(board.side)
        ]
        grid = Section(_("The board, row by row"), "\n".join(lines))
        return [grid, *self._stakes(view), *self.summary(view)]

    def _stakes(self, view: View) -> list[Section]:
        """What the picture marks: the cards that can be taken, or the cells that cost."""
        board, lines = view.board, []
        if view.phase is Phase.OCCUPATION:
            for cell in occupation.closing_cells(board):
                price = occupation.flag_price(board, cell)
                lines.append(f"{CELL_NAMES[cell]} ({words.figure(self.options, -price)})")
            costs = words.occupation_costs(self.options)
            return [Section(_("What a flag costs"), sentences(costs, listed(lines)))]
        if view.phase is Phase.OVER or board.last == NO_CARD:
            return []
        for cell in liberation.cells_to_take(board):
            bonus = liberation.freed(board, cell)[2]
            prize = f" ({words.signed(self.options, bonus)})" if bonus else ""
            lines.append(
                _("{card} at {cell}").format(
                    card=words.card_name(board.cards[cell]), cell=CELL_NAMES[cell]
                )
                + prize
            )
        return [Section(_("Can be taken, with the points for what each frees"), listed(lines))]

    def hand(self, view: View) -> Sequence[Section]:
        assert view.seat is not None
        rack, sections = prompts.own_rack(view), []
        if view.phase is Phase.OCCUPATION:
            held = words.cards_named(cards_in(rack)) or _("Your rack is empty.")
            sections.append(Section(_("Still to place"), held))
        rack = view.scored_racks[view.seat] if view.scored_racks else rack
        score = words.figure(self.options, standings.known_score(view, view.seat))
        lines = [standings.parts_of(view, view.seat), standings.split_text(self.options, rack)]
        title = _("Your score is {points}").format(points=score)
        return [*sections, Section(f"{SEAT_MARKS[view.seat]} {title}", "\n".join(lines).strip())]

    def task(self, view: View) -> str:
        if view.phase is Phase.LIBERATION:
            return pgettext("task", "take a card")
        if occupation.can_place(view.board, prompts.own_rack(view)):
            return pgettext("task", "place a card")
        return pgettext("task", "move an Ocupante")

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.move_prompt(view, chosen, offer)

    def confirmation(self, view: View, parts: Parts) -> str | None:
        move = steps.move_of(parts)
        if not prompts.ends_phase(view, move):
            return None
        places = {"move": prompts.describe(move), "phase": prompts.what_ends(view)}
        if view.phase is Phase.LIBERATION:
            return _("If you {move}, no more cards can be taken, and **{phase} ends**.").format(
                **places
            )
        return _("If you {move}, no more cards can be placed, and **{phase} ends**.").format(
            **places
        )

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.order_prompt(view, chosen, offer)

    def describe_order(self, view: View, order: Parts) -> str:
        return _("On your next turn, {move}, if that is legal.").format(
            move=prompts.describe(steps.move_of(order))
        )

    def reasons(self, view: View, move: Move) -> Sequence[str]:
        return [*reasons.reasons(view, move, self.names)]

    def marked_picture(self, view: View, move: Move) -> Image:
        return picture.draw(view, self.names.plain, (), None, self.recent, move)

    def refusal(self, error: BrokenRule) -> str:
        return narration.refusal(error)

    def tell(self, event: Event) -> str | None:
        return narration.tell(self.options, self.names, event)

    def brief(self, event: Event) -> str | None:
        return narration.brief(self.options, self.names, event)

    def name_move(self, notation: str) -> str:
        return prompts.describe(prompts.noted_move(notation))

    def tell_forced(self, notation: str) -> str | None:
        return narration.forced(prompts.noted_move(notation))

    def concerns(self, event: Event, seat: int) -> bool:
        return isinstance(event, Passed | LiberationEnded) and event.seat == seat

    def story(self, events: Sequence[Event]) -> Story | None:
        began = events[-1]
        if not isinstance(began, OccupationBegan):
            return None
        scores = [
            bonus + rack_points(rack)
            for bonus, rack in zip(began.bonuses, began.racks, strict=True)
        ]
        lines = [
            labelled(
                f"{SEAT_MARKS[seat]} {self.names[seat]}",
                f"**{words.figure(self.options, scores[seat])}**",
            )
            for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat])
        ]
        rule = _("The racks are scored, and now their cards go back on the board.")
        leads = _("{player} places first.").format(player=self.names[began.leader])
        next_up = sentences(rule, words.occupation_costs(self.options), leads)
        return Story(_("The liberation is over"), "\n".join([*lines, "", next_up]))

    def finale(self, view: View, result: Result) -> Sequence[Section]:
        penalties = view.penalties if self.options.occupation else ()
        return standings.reckoning(
            self.options, self.names, view.scored_racks, view.bonuses, penalties
        )
