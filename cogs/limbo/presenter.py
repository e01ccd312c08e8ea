"""Limbo's board, hand and prompts in words."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.language.text import Names, labelled, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.language.vocabulary import Vocabulary
from cogs.limbo import advice, narration, odds, picture, reasons, rulebook
from cogs.limbo.words import Cast, after_the, by_suit, capital, full, fulls, label
from cogs.presenter import Choice, Presenter, Prompt, Section, Story
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event
from engines.limbo import moves
from engines.limbo.cards import Cards
from engines.limbo.events import CycleEnded, Hushed, PlayedRandom, RoundEnded, SetAside
from engines.limbo.moves import CARD_BY_PART, RANDOM, Move, Reason
from engines.limbo.options import LimboOptions
from engines.limbo.scoring import Match
from engines.limbo.view import View
from engines.result import Result

_MODES = {
    "solo": N_("Solo: the fewest foes left wins."),
    "solitaire": N_("Team solitaire: together, cancel every foe."),
    "battle": N_("Team battle: two against two, and the side with fewer foes left wins."),
}
_REFUSALS = {
    Reason.NOT_IN_HAND: N_("You do not hold the {card}."),
    Reason.NONE_LIKE_THAT: N_("You hold no such card."),
    Reason.IS_A_FOE: N_(
        "Jacks, Queens, Kings, Aces and Jokers are foes. You play cards from 2 to 10."
    ),
    Reason.MUST_SET_ASIDE: N_("A random play sets a card aside. Name it, as in `random 9C`."),
}
_ROUNDS_LISTED = 12


class LimboPresenter(Presenter[LimboOptions, View]):
    game = "limbo"
    title = "Limbo"
    tagline = N_("The lowest card takes the foe. Dodge them, or collect ones that cancel out.")
    length = N_("About 15 minutes a round, or 20 quick turns each")
    credit = rulebook.CREDIT
    colour = 0x8E6FD8
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help = rulebook.OPTION_HELP
    example_move = N_("7H")
    vocabulary = Vocabulary(
        "Limbo",
        "random, hearts, diamonds, clubs, spades, two, three, four, five, six, seven, eight, "
        "nine, ten, jack, queen, king, ace",
    )
    order_label = N_("Queue my next card")
    picture_tells_all = True

    def __init__(self, options: LimboOptions, names: Names) -> None:
        super().__init__(options, names)
        self._cast = Cast((names[seat] for seat in range(len(names))), options.shadow)
        self._plain_cast = Cast(names.plain, options.shadow)

    def turns_in_a_row(self, players: int) -> int:
        goal = self.options.goal
        rounds = {"one": 1, "wins": 2 * goal - 1, "lives": max(1, round(goal / 3))}
        return 17 * players * rounds[self.options.match]

    def describe_options(self) -> list[str]:
        options, goal = self.options, self.options.goal
        if options.match == "one":
            length = _("One round.")
        elif options.match == "wins":
            length = _("First to {count} round wins.").format(count=goal)
        elif options.mode == "battle":
            length = _("{count} lives to a side, one lost for each foe left.").format(
                count=2 * goal
            )
        else:
            length = ngettext(
                "{count} life, lost if any foe is left.",
                "{count} lives, one lost for each foe left.",
                goal,
            ).format(count=goal)
        jokers = ngettext("{count} joker.", "{count} jokers.", options.jokers).format(
            count=options.jokers
        )
        lines = [_(_MODES[options.mode]), sentences(length, jokers)]
        if options.shadow:
            lines.append(_("The Shadow has a corner too, and plays from the top of the deck."))
        if options.rival:
            lines.append(_("The Shadow is a rival: it is scored like you, and can win."))
        if options.hard:
            lines.append(_("Hard: hands of 3 cards."))
        return lines

    def headline(self, view: View) -> str:
        if view.foe is None:
            return _("After the chaos")
        taken = sum(map(len, view.corners))
        number, total = taken + 1, taken + view.foes_in_deck
        if self.options.match == "one":
            return _("Foe {number} of {total}").format(number=number, total=total)
        return _("Round {round} · Foe {number} of {total}").format(
            round=len(view.history) + 1, number=number, total=total
        )

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        return picture.draw(view, self.names.plain, offer, self.recent)

    def summary(self, view: View) -> Sequence[Section]:
        sections, cast = [], self._cast
        if view.last:
            plays = narration.cycle_so_far(view.last.leader, view.last.cards, cast)
            text = f"{plays}\n{narration.explain(view.last, cast)}"
            sections.append(Section(_("Last cycle"), text))
        if view.foe is not None:
            plays = narration.cycle_so_far(view.leader, view.cycle, cast)
            text = f"{plays}\n{advice.as_things_stand(view, cast)}".strip()
            sections.append(Section(_("At stake: the {foe}").format(foe=after_the(view.foe)), text))
        return sections

    def board_text(self, view: View) -> Sequence[Section]:
        if view.foe is None:
            # The finale, which is shown with this, has the corners and the standings.
            return self.summary(view)
        corners = narration.chaos_by_corner(view.corners, view.match, self._cast)
        deck = ngettext("It holds {count} card.", "It holds {count} cards.", view.deck_size).format(
            count=view.deck_size
        )
        deck = sentences(deck, advice.next_reshuffle(view))
        sections = [
            *self.summary(view),
            Section(_("Corners, if the chaos came now"), corners),
            Section(_("Order of play"), self._seating(view)),
            Section(_("The deck"), deck),
            Section(_("Discarded since the last shuffle"), by_suit(view.discards)),
            Section(_("Foes to come, in unknown order"), by_suit(view.foes_to_come)),
            *narration.standings(view.match, self._cast),
        ]
        return [section for section in sections if section.text]

    def _seating(self, view: View) -> str:
        lines = []
        for place in range(len(view.corners)):
            corner = (view.leader + place) % len(view.corners)
            facts = [_("plays from the deck")]
            if corner < view.players:
                held, aside = view.hand_sizes[corner], view.marker_counts[corner]
                facts = [ngettext("{count} card", "{count} cards", held).format(count=held)]
                if aside:
                    facts.append(_("{count} face down").format(count=aside))
                if self.options.mode == "battle":
                    facts.append(_(self.side_names[corner % 2]))
            if corner == view.turn:
                facts.append(_("to play"))
            lines.append(capital(labelled(self._cast[corner], ", ".join(facts))))
        return "\n".join(lines)

    def hand(self, view: View) -> Sequence[Section]:
        if view.seat is None or view.foe is None:
            return []
        cards = [f"**{fulls(view.hand)}**" if view.hand else _("Empty: the deck plays for you.")]
        if view.markers:
            line = _("Face down until the reshuffle: {cards}").format(cards=fulls(view.markers))
            cards.append(line)
        sections = [
            Section(_("Your hand"), "\n".join(cards)),
            Section(_("If you take the foe"), advice.foe_effect(view.corners[view.seat], view.foe)),
        ]
        others = [
            capital(labelled(self._cast[corner], advice.foe_effect(foes, view.foe)))
            for corner, foes in enumerate(view.corners)
            if corner != view.seat and advice.foe_change(foes, view.foe) != 1
        ]
        if others:
            sections.append(Section(_("If another takes it"), "\n".join(others)))
        return sections

    def task(self, view: View) -> str:
        if view.foe is None:
            return _("play a card")
        return _("play for the {foe}").format(foe=after_the(view.foe))

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        if chosen:
            return _marker_prompt(offer)
        choices = [
            Choice(part, label(card), advice.card_effect(view, card, self._plain_cast))
            for part in offer.parts
            if (card := CARD_BY_PART.get(part)) is not None
        ]
        place = _("You play last.")
        if odds.to_follow(view):
            place = _("The odds assume others play at random.")
        question = _(
            "**Which card do you play?** The lowest takes the foe, but equal numbers hide."
        )
        return Prompt(sentences(question, place), [*choices, _random_choice(view)])

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        if chosen:
            return _marker_prompt(offer)
        choices = [
            _random_choice(view) if part == RANDOM else Choice(part, label(CARD_BY_PART[part]))
            for part in offer.parts
        ]
        return Prompt(_("What will you play next, whatever the others play first?"), choices)

    def describe_order(self, view: View, order: Parts) -> str:
        move = moves.assemble(order)
        if move.card is None:
            return _("On your next turn, play the top of the deck.")
        card = full(move.card)
        if move.random:
            return _(
                "On your next turn, set the {card} aside and play the top of the deck."
            ).format(card=card)
        return _("On your next turn, play the {card}.").format(card=card)

    def name_move(self, notation: str) -> str:
        move = moves.assemble(tuple(notation.split()))
        if move.card is None:
            return _("Random")
        if move.random:
            return _("Random, setting aside the {card}").format(card=full(move.card))
        return full(move.card)

    def tell_forced(self, notation: str) -> None:
        """The only forced move is an empty hand's, whose event says so to the whole table."""

    def reasons(self, view: View, move: Move) -> Sequence[str]:
        return [*reasons.reasons(view, move, self._cast)]

    def marked_picture(self, view: View, move: Move) -> Image:
        return picture.draw(view, self.names.plain, moves.offer(view.hand, ()), self.recent, move)

    def refusal(self, error: BrokenRule) -> str:
        assert isinstance(error.reason, Reason)
        card, hand = error.facts.get("card"), error.facts.get("hand")
        held: Cards = hand if isinstance(hand, tuple) else ()
        return sentences(
            _(_REFUSALS[error.reason]).format(card=full(card) if isinstance(card, int) else ""),
            _("You have the {cards}.").format(cards=fulls(held)) if held else "",
        )

    def tell(self, event: Event) -> str | None:
        return narration.tell(event, self._cast)

    def brief(self, event: Event) -> str | None:
        # Only the reader's own card is seen to be set aside.
        own = {each.seat for each in self.recent if isinstance(each, SetAside)}
        if isinstance(event, PlayedRandom) and event.set_aside and event.corner in own:
            return _("You turn up the {card}.").format(card=full(event.card))
        return narration.brief(event, self._cast)

    def concerns(self, event: Event, seat: int) -> bool:
        if isinstance(event, PlayedRandom):
            return event.corner == seat
        return isinstance(event, CycleEnded) and event.outcome.taker == seat

    def story(self, events: Sequence[Event]) -> Story | None:
        last = events[-1]
        if isinstance(last, Hushed):
            return Story(_("Team solitaire: no talk of numbers"), _(narration.HUSH))
        if isinstance(last, RoundEnded):
            match = Match(self.options, len(self.names), last.history)
            # The last round's chaos is told by the finale.
            return None if match.is_over() else narration.chaos_story(last, match, self._cast)
        return None

    def finale(self, view: View, result: Result) -> Sequence[Section]:
        match, cast = view.match, self._cast
        corners = narration.chaos_by_corner(view.corners, match, cast)
        sections = [Section(_("The chaos"), f"{corners}\n\n{narration.round_verdict(match, cast)}")]
        if self.options.match != "one":
            sections.append(Section(_("Foes left, round by round"), self._rounds(view)))
        return sections + narration.standings(match, cast)

    def _rounds(self, view: View) -> str:
        earlier, recent = view.history[:-_ROUNDS_LISTED], view.history[-_ROUNDS_LISTED:]
        lines = []
        for corner in range(len(view.corners)):
            counts = [str(left[corner]) for left in recent]
            if earlier:
                total = sum(left[corner] for left in earlier)
                line = _("{count} by round {number}").format(count=total, number=len(earlier))
                counts.insert(0, line)
            lines.append(capital(labelled(self._cast[corner], ", ".join(counts))))
        return "\n".join(lines)

    def verdict(self, result: Result) -> str:
        return narration.verdict(self.options, result, self._cast)


def _random_choice(view: View) -> Choice:
    detail = _("Play the top of the deck unseen.")
    cost = _("You hold one card fewer until the reshuffle.") if view.hand else ""
    return Choice(RANDOM, _("Random"), sentences(detail, cost), "🎲")


def _marker_prompt(offer: Offer) -> Prompt:
    return Prompt(
        _(
            "**Which card do you set aside, unseen?** The top of the deck is played instead, "
            "and you are a card short until the reshuffle."
        ),
        [Choice(part, label(CARD_BY_PART[part])) for part in offer.parts],
    )
