"""Limbo's board, hand and prompts in words."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.language.text import Names, counted
from cogs.language.translation import _
from cogs.limbo import advice, narration, picture, rulebook
from cogs.limbo.words import Cast, capital, full, short, shorts
from cogs.presenter import Choice, Presenter, Prompt, Section, Story
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event
from engines.limbo import moves
from engines.limbo.cards import Cards
from engines.limbo.events import CycleEnded, Hushed, RoundEnded
from engines.limbo.moves import CARD_BY_PART, RANDOM, Reason
from engines.limbo.options import LimboOptions
from engines.limbo.scoring import Match
from engines.limbo.view import View
from engines.result import Result

_MODES = {
    "solo": "Solo: the fewest foes left wins.",
    "solitaire": "Team solitaire: together, cancel every foe.",
    "battle": "Team battle: two against two, and the side with fewer foes left wins.",
}
_REFUSALS = {
    Reason.NOT_IN_HAND: "You do not hold {card}. Your hand is {hand}.",
    Reason.NONE_LIKE_THAT: "You hold no such card. Your hand is {hand}.",
    Reason.IS_A_FOE: "Jacks, Queens, Kings, Aces and Jokers are foes. You play cards from 2 to 10.",
    Reason.MUST_SET_ASIDE: "A random play sets aside one of {hand}. Name it, as in `random 9C`.",
}
_ROUNDS_LISTED = 12


class LimboPresenter(Presenter[LimboOptions, View]):
    game = "limbo"
    title = "Limbo"
    tagline = "The lowest card takes the foe. Dodge them, or collect ones that cancel out."
    length = "About 15 minutes a round, or 20 quick turns each"
    credit = rulebook.CREDIT
    colour = 0x8E6FD8
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help = rulebook.OPTION_HELP
    example_move = "7H"
    order_label = "Queue my next card"

    def __init__(self, options: LimboOptions, names: Names) -> None:
        super().__init__(options, names)
        self._cast = Cast((names[seat] for seat in range(len(names))), options.shadow)
        self._plain_cast = Cast(names.plain, options.shadow)

    def describe_options(self) -> list[str]:
        options = self.options
        lives = counted(options.goal, "life", "lives")
        if options.mode == "battle":
            lives = f"{2 * options.goal} lives to a side"
        length = {
            "one": "One round",
            "wins": f"First to {options.goal} round wins",
            "lives": f"{lives}, one lost for each foe left",
        }[options.match]
        lines = [_MODES[options.mode], f"{length}. {counted(options.jokers, 'joker')}."]
        if options.shadow:
            lines.append("The Shadow has a corner too, and plays from the top of the deck.")
        if options.rival:
            lines.append(_("The Shadow is a rival: it is scored like you, and can win."))
        if options.hard:
            lines.append("Hard: hands of 3 cards.")
        return lines

    def headline(self, view: View) -> str:
        if view.foe is None:
            return "After the chaos"
        total = view.foes_in_deck + sum(map(len, view.corners))
        stage = f"Foe {total - view.foes_in_deck + 1} of {total}"
        return stage if self.options.match == "one" else f"Round {len(view.history) + 1} · {stage}"

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        return picture.draw(view, self.names.plain)

    def summary(self, view: View) -> Sequence[Section]:
        sections = []
        if view.last:
            sections.append(Section("Last cycle", narration.explain(view.last, self._cast)))
        if view.foe is not None:
            plays = narration.cycle_so_far(view.leader, view.cycle, self._cast)
            lines = [capital(plays), advice.as_things_stand(view, self._cast) + "."]
            sections.append(Section(f"At stake: the {full(view.foe)}", "\n".join(lines).strip()))
        return sections

    def board_text(self, view: View) -> Sequence[Section]:
        corners = narration.chaos_by_corner(view.corners, view.match, self._cast)
        title = "Corners" if view.foe is None else "Corners, if the chaos came now"
        sections = [*self.summary(view), Section(title, corners)]
        if view.foe is not None:
            sections += [Section("Order of play", self._seating(view)), self._decks(view)]
        return sections + narration.standings(view.match, self._cast)

    def _seating(self, view: View) -> str:
        lines = []
        for place in range(len(view.corners)):
            corner = (view.leader + place) % len(view.corners)
            facts = ["plays from the deck"]
            if corner < view.players:
                facts = [counted(view.hand_sizes[corner], "card")]
                if view.marker_counts[corner]:
                    facts.append(f"{view.marker_counts[corner]} face down")
                if self.options.mode == "battle":
                    facts.append(self.side_names[corner % 2])
            if corner == view.turn:
                facts.append("to play")
            lines.append(capital(f"{self._cast[corner]}: {', '.join(facts)}"))
        return "\n".join(lines)

    def _decks(self, view: View) -> Section:
        return Section(
            "Decks",
            f"{counted(view.deck_size, 'card')} in the deck. {advice.next_reshuffle(view)}.\n"
            f"Discarded since the last shuffle: {shorts(sorted(view.discards)) or 'none'}.\n"
            f"Foes to come, in unknown order: {shorts(view.foes_to_come) or 'none'}.",
        )

    def hand(self, view: View) -> Sequence[Section]:
        if view.seat is None:
            return []
        corner = view.corners[view.seat]
        if view.foe is None:
            return [Section("Your corner", narration.corner_chaos(corner))]
        cards = [f"**{shorts(view.hand)}**" if view.hand else "Empty: the deck plays for you."]
        if view.markers:
            cards.append(f"Face down until the reshuffle: {shorts(view.markers)}")
        lines = [f"For you, {short(view.foe)} {advice.foe_effect(corner, view.foe)}."]
        for ally in view.match.allies(view.seat):
            effect = advice.foe_effect(view.corners[ally], view.foe)
            lines.append(f"For {self._cast[ally]}, it {effect}.")
        return [Section("Your hand", "\n".join(cards)), Section("The foe", "\n".join(lines))]

    def task(self, view: View) -> str:
        return "play a card" if view.foe is None else f"play for the {full(view.foe)}"

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        if chosen:
            return _marker_prompt(offer)
        choices = [
            Choice(part, short(card), advice.card_effect(view, card, self._plain_cast))
            for part in offer.parts
            if (card := CARD_BY_PART.get(part)) is not None
        ]
        to_follow = len(view.corners) - len(view.cycle) - 1
        place = f"{counted(to_follow, 'card')} will follow yours" if to_follow else "You play last"
        return Prompt(f"Which card do you play? {place}.", [*choices, _random_choice(view)])

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        if chosen:
            return _marker_prompt(offer)
        choices = [
            _random_choice(view) if part == RANDOM else Choice(part, short(CARD_BY_PART[part]))
            for part in offer.parts
        ]
        return Prompt("What will you play next, whatever the others play first?", choices)

    def describe_order(self, view: View, order: Parts) -> str:
        move = moves.assemble(order)
        if move.card is None:
            return "On your next turn, play the top of the deck."
        if move.random:
            return f"On your next turn, set {short(move.card)} aside and play the top of the deck."
        return f"On your next turn, play {short(move.card)}."

    def refusal(self, error: BrokenRule) -> str:
        assert isinstance(error.reason, Reason)
        card, hand = error.facts.get("card"), error.facts.get("hand")
        held: Cards = hand if isinstance(hand, tuple) else ()
        return _REFUSALS[error.reason].format(
            card=short(card) if isinstance(card, int) else "", hand=shorts(held) or "empty"
        )

    def tell(self, event: Event) -> str | None:
        return narration.tell(event, self._cast)

    def concerns(self, event: Event, seat: int) -> bool:
        return isinstance(event, CycleEnded) and event.outcome.taker == seat

    def story(self, events: Sequence[Event]) -> Story | None:
        last = events[-1]
        if isinstance(last, Hushed):
            return Story("Team solitaire: no talk of numbers", narration.HUSH)
        if isinstance(last, RoundEnded):
            match = Match(self.options, len(self.names), last.history)
            # The last round's chaos is told by the finale.
            return None if match.is_over() else narration.chaos_story(last, match, self._cast)
        return None

    def finale(self, view: View, result: Result) -> Sequence[Section]:
        match, cast = view.match, self._cast
        corners = narration.chaos_by_corner(view.corners, match, cast)
        sections = [Section("The chaos", f"{corners}\n\n{narration.round_verdict(match, cast)}")]
        if self.options.match != "one":
            sections.append(Section("Foes left, round by round", self._rounds(view)))
        return sections + narration.standings(match, cast)

    def _rounds(self, view: View) -> str:
        earlier, recent = view.history[:-_ROUNDS_LISTED], view.history[-_ROUNDS_LISTED:]
        lines = []
        for corner in range(len(view.corners)):
            counts = [str(left[corner]) for left in recent]
            if earlier:
                total = sum(left[corner] for left in earlier)
                counts.insert(0, f"{total} by round {len(earlier)}")
            lines.append(capital(f"{self._cast[corner]}: {', '.join(counts)}"))
        return "\n".join(lines)

    def verdict(self, result: Result) -> str:
        if self.options.mode == "solitaire":
            if self.options.match == "lives":
                return f"The team survived {counted(result.scores[0], 'round')}."
            return "The team beats the foes!" if result.winners else "The foes win."
        if self.options.mode == "battle":
            if len(result.winners) == len(result.places):
                return "The two sides share the win."
            return f"{self.names.listed(result.winners)} win."
        return super().verdict(result) if result.winners else _("The Shadow wins.")


def _random_choice(view: View) -> Choice:
    cost = ", and hold one card fewer until the reshuffle" if view.hand else ""
    return Choice(RANDOM, "Random", f"Play the top of the deck unseen{cost}", "🎲")


def _marker_prompt(offer: Offer) -> Prompt:
    return Prompt(
        "Which card do you set aside? Nobody sees it, and the top of the deck is played at once.",
        [Choice(part, f"Set aside {short(CARD_BY_PART[part])}") for part in offer.parts],
    )
