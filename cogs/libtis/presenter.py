"""Libtis in words and a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from PIL.Image import Image

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import escape, labelled, sentences, size_of
from cogs.language.translation import N_, _, gettext, ngettext
from cogs.language.vocabulary import Vocabulary
from cogs.libtis import narration, picture, prompts, reasons, rulebook, words
from cogs.libtis.outlook import board_of, set_back, takings, worth
from cogs.presenter import Presenter, Prompt, Section, Story
from engines.contract import Offer, Parts
from engines.errors import BrokenRule
from engines.events import Event
from engines.libtis.cards import (
    LOCATION_SUITS,
    LOCATIONS,
    MATCHES,
    ROUNDS,
    Bonus,
    Card,
    Location,
)
from engines.libtis.events import CardPlayed, RoundScored
from engines.libtis.moves import Move
from engines.libtis.notation import SUPPLY
from engines.libtis.options import LibtisOptions
from engines.libtis.scoring import CONDITIONS, awards, chip_points
from engines.libtis.view import View
from engines.result import Result

# The characters of names that the list of locations has room for, eight times over.
_ROOM_FOR_NAMES = 100


class LibtisPresenter(Presenter[LibtisOptions, View]):
    game = "libtis"
    title = "Libtis"
    tagline = N_("Play cards to send cubes to eight locations. The most cubes take the best chips.")
    length = N_("About 45 minutes, or 15 turns each (12 with five players)")
    credit = N_("Libtis is a game for P.D. Magnus's Decktet. This version is unofficial.")
    colour = 0x9B4A9B
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help: ClassVar[Mapping[str, str]] = {
        "variant": N_("standard: a secret bonus card each. quickstart: none. advanced: a draft"),
        "chips": N_("open: the board shows everyone's chips. hidden: you must remember them"),
    }
    example_move = N_("Author to Forest")
    vocabulary = Vocabulary(
        "Libtis", "to, from, supply, ace, crown, leaf", lambda: map(gettext, words.TITLES)
    )
    picture_tells_all = True

    def turns_in_a_row(self, players: int) -> int:
        return 12 * players if players == 5 else 15 * players

    def describe_options(self) -> list[str]:
        chosen = rulebook.VARIANTS[self.options.variant], rulebook.CHIPS[self.options.chips]
        return [_("**{name}.** {text}").format(name=_(name), text=_(text)) for name, text in chosen]

    def _shows_chips(self, view: View) -> bool:
        return self.options.chips == "open" or view.over

    def headline(self, view: View) -> str:
        if view.over:
            return _("Game over")
        if view.drafting:
            return _("Bonus card draft")
        return _("Round {number} of {rounds}").format(number=view.round, rounds=ROUNDS)

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        kind, parts = (offer.kind, offer.parts) if offer else ("", ())
        places = parts if kind in ("location", "source") else ()
        lit = [Location.of(part) for part in places if part != SUPPLY]
        return picture.draw(
            view,
            self.names.plain,
            self.headline(view),
            self._shows_chips(view),
            lit,
            chosen,
            self.recent,
            choosing=kind == "card",
            moving=self.other_way,
        )

    def order_picture(self, view: View, chosen: Parts, offer: Offer) -> Image:
        return self.picture(view, chosen, offer)

    def summary(self, view: View) -> Sequence[Section]:
        if view.over or not any(map(any, view.cubes)):
            return []
        lines = [
            labelled(
                words.player(seat, self.names), f"**+{worth(suits)}** {words.emoji(suits)}"
            ).rstrip()
            for seat, suits in enumerate(takings(board_of(view)))
        ]
        return [Section(_("If the round ended now"), "\n".join(lines))]

    def board_text(self, view: View) -> Sequence[Section]:
        seats = range(view.players)
        names = [self.names[seat] for seat in seats]
        if size_of("".join(names)) > _ROOM_FOR_NAMES:
            names = [*SEAT_MARKS]
        board = board_of(view)
        places = [_location_line(place, board[place], names) for place in LOCATIONS]
        if view.over:
            return [Section(_("Cubes, and chips last taken"), "\n".join(places))]
        sections = [
            Section(_("Cubes, and chips if the round ended now"), "\n".join(places)),
            Section(_("Players"), "\n".join(self._holdings(view, seat) for seat in seats)),
        ]
        if view.played:
            sections.append(Section(_("Played this round"), words.titles(view.played)))
        return sections

    def _holdings(self, view: View, seat: int) -> str:
        count, due = view.hand_sizes[seat], worth(takings(board_of(view))[seat])
        held = ngettext(
            "{mark} **{player}**: {count} card, {supply} in supply.",
            "{mark} **{player}**: {count} cards, {supply} in supply.",
            count,
        ).format(
            mark=SEAT_MARKS[seat], player=self.names[seat], count=count, supply=view.supply[seat]
        )
        return sentences(
            held,
            _winnings(view, seat) if self._shows_chips(view) else "",
            _("This round would add {points}.").format(points=words.points(due)) if due else "",
        )

    def hand(self, view: View) -> Sequence[Section]:
        seat = view.seat
        assert seat is not None
        cards = [
            f"**{words.card_label(card)}** → {words.titles(MATCHES[card], 'or')}"
            for card in view.hand
        ]
        sections = [Section(_("Your hand"), "\n".join(cards))] if cards else []
        if (bonus := view.bonuses[seat]) is not None:
            pays = _("It pays {aim}.").format(aim=words.aim(bonus))
            title = _("Your bonus card: {card}").format(card=words.title(bonus))
            sections.append(Section(title, sentences(pays, self._progress(view, seat, bonus))))
            if passed := [other for other in view.offered if other is not bonus]:
                sections.append(Section(_("You did not keep"), words.titles(passed)))
        own = sentences(
            _("You are {mark}.").format(mark=SEAT_MARKS[seat]),
            "" if self._shows_chips(view) else _winnings(view, seat),
        )
        return [*sections, Section(_("Your seat"), own)]

    def _progress(self, view: View, seat: int, bonus: Bonus) -> str:
        if bonus is Bonus.BETRAYAL or view.round == 1:
            return ""
        if self._shows_chips(view):
            held = narration.standing(bonus, seat, view.chips, self.names)
        else:
            held = words.measure(bonus, CONDITIONS[bonus](view.chips[seat]))
        # Translators: {held} reads like "2 Knot chips, behind Bob with 3".
        return _("You have {held}.").format(held=held)

    def task(self, view: View) -> str:
        return _("choose a bonus card") if view.drafting else _("play a card")

    def awaited_for(self, view: View) -> str:
        return _("to choose a bonus card") if view.drafting else ""

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.step(view, chosen, offer, self.names)

    def confirmation(self, view: View, parts: Parts) -> str | None:
        if not view.drafting:
            return None
        bonus = Bonus.of(parts[0])
        return _("Keep **{card}** for the whole game? It pays {aim}.").format(
            card=words.title(bonus), aim=words.aim(bonus)
        )

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        step = self.prompt(view, chosen, offer)
        if chosen:
            return step
        question = _("**Which card will you play when your turn comes?**")
        return replace(step, question=prompts.card_question(question))

    def describe_order(self, view: View, order: Parts) -> str:
        card, location, *source = order
        facts = {
            "card": words.title(Card.of(card)),
            "location": words.after_the(Location.of(location)),
        }
        if source in ([], [SUPPLY]):
            return _(
                "On your next turn this round, play {card} and send a cube to the {location}."
            ).format(**facts)
        return _(
            "On your next turn this round, play {card} and send a cube from the {source} "
            "to the {location}."
        ).format(source=words.after_the(Location.of(source[0])), **facts)

    def reasons(self, view: View, move: Move) -> Sequence[str]:
        return [*reasons.reasons(view, move, self.names)]

    def marked_picture(self, view: View, move: Move) -> Image:
        names, chips = self.names.plain, self._shows_chips(view)
        return picture.draw(view, names, self.headline(view), chips, (), marked=move)

    def refusal(self, error: BrokenRule) -> str:
        return prompts.REFUSALS[error.reason](**error.facts)

    def tell(self, event: Event) -> str | None:
        return narration.tell(event, self.names)

    def brief(self, event: Event) -> str | None:
        return narration.brief(event, self.names)

    def name_move(self, notation: str) -> str:
        return narration.name_move(notation)

    def tell_forced(self, notation: str) -> str | None:
        return _("Your last card had only one move, so I made it for you: **{move}**.").format(
            move=escape(self.name_move(notation))
        )

    def concerns(self, event: Event, seat: int) -> bool:
        if not isinstance(event, CardPlayed):
            return False
        return seat in set_back(event.location, event.cubes, event.seat)

    def story(self, events: Sequence[Event]) -> Story | None:
        scored = events[-1]
        return narration.story(scored, self.names) if isinstance(scored, RoundScored) else None

    def finale(self, view: View, result: Result) -> Sequence[Section]:
        return narration.finale(view, result, self.names)


def _winnings(view: View, seat: int) -> str:
    if not any(chips := view.chips[seat]):
        return ""
    return _("{points} so far, for {chips}.").format(
        points=words.points(chip_points(chips)), chips=words.pile(chips)
    )


def _location_line(location: Location, cubes: tuple[int, ...], names: Sequence[str]) -> str:
    won = dict(awards(location, cubes))
    holders = [
        _("{player} has {count}").format(player=names[seat], count=cubes[seat])
        + (f" ({words.title(won[seat])})" if seat in won else "")
        for seat in sorted(range(len(cubes)), key=lambda seat: -cubes[seat])
        if cubes[seat]
    ]
    place, suits = words.title(location), words.suit_names(LOCATION_SUITS[location])
    if not holders:
        return _("**{location}** pays {suits}.").format(location=place, suits=suits)
    return _("**{location}** pays {suits}: {holders}.").format(
        location=place, suits=suits, holders=", ".join(holders)
    )
