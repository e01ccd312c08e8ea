"""Libtis in words and a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from PIL.Image import Image

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import counted
from cogs.libtis import narration, picture, prompts, rulebook, words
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
    tagline = "Play cards to send cubes to eight locations. The most cubes take the best chips."
    length = "About 45 minutes, or 15 turns each (12 with five players)"
    credit = "Libtis is a game for P.D. Magnus's Decktet. This version is unofficial."
    colour = 0x2B8A8F
    lesson = rulebook.LESSON
    topics = rulebook.TOPICS
    option_help: ClassVar[Mapping[str, str]] = {
        "variant": "standard: a secret bonus card each. quickstart: none. advanced: a draft",
        "chips": "open: the board shows everyone's chips. hidden: you must remember them",
    }
    example_move = "Author to Forest"

    def describe_options(self) -> list[str]:
        return [
            f"**{self.options.variant.title()}**: {rulebook.VARIANTS[self.options.variant]}",
            f"**{self.options.chips.title()} chips**: {rulebook.CHIPS[self.options.chips]}",
        ]

    def _shows_chips(self, view: View) -> bool:
        return self.options.chips == "open" or view.over

    def headline(self, view: View) -> str:
        if view.over:
            return "Game over"
        return "Bonus card draft" if view.drafting else f"Round {view.round} of {ROUNDS}"

    def picture(self, view: View, chosen: Parts = (), offer: Offer | None = None) -> Image:
        lit: Parts = ()
        if offer is not None and offer.kind in ("location", "source"):
            lit = chosen[1:] or offer.parts
        places = [Location.of(part) for part in lit]
        shown = self._shows_chips(view)
        return picture.draw(view, self.names.plain, self.headline(view), shown, places)

    def summary(self, view: View) -> Sequence[Section]:
        if view.over or view.drafting:
            return []
        lines = []
        for seat, suits in enumerate(takings(board_of(view))):
            line = (
                f"{SEAT_MARKS[seat]} {self.names[seat]}: {words.emoji(suits)} **+{worth(suits)}**"
            )
            if self._shows_chips(view) and view.round > 1:
                line += f", making {chip_points(view.chips[seat]) + worth(suits)}"
            lines.append(line.replace("  ", " "))
        left = counted(sum(view.hand_sizes), "card")
        return [Section(f"If the round ended now ({left} to go)", "\n".join(lines))]

    def board_text(self, view: View) -> Sequence[Section]:
        seats = range(view.players)
        names = [self.names[seat] for seat in seats]
        introductions = names
        if len("".join(names).encode("utf-16-le")) > 2 * _ROOM_FOR_NAMES:
            introductions = [f"Seat {seat + 1}, {names[seat]}" for seat in seats]
            names = [f"seat {seat + 1}" for seat in seats]
        board = board_of(view)
        places = [_location_line(place, board[place], names) for place in LOCATIONS]
        players = [f"**{introductions[seat]}**: {self._holdings(view, seat)}." for seat in seats]
        chips = "chips last taken" if view.over else "chips if the round ended now"
        sections = [
            Section(f"Cubes, and {chips}", "\n".join(places)),
            Section("Players", "\n".join(players)),
        ]
        if view.played and not view.over:
            sections.append(Section("Played this round", words.titles(view.played)))
        return sections

    def _holdings(self, view: View, seat: int) -> str:
        held = f"{counted(view.hand_sizes[seat], 'card')}, {view.supply[seat]} in supply"
        return f"{held}; {_winnings(view, seat)}" if self._shows_chips(view) else held

    def hand(self, view: View) -> Sequence[Section]:
        seat = view.seat
        assert seat is not None
        cards = [
            f"**{words.card_label(card)}** → {', '.join(place.title for place in MATCHES[card])}"
            for card in view.hand
        ]
        sections = [Section("Your hand", "\n".join(cards) or "You have played all your cards.")]
        if (bonus := view.bonuses[seat]) is not None:
            text = f"{words.aim(bonus)}.{self._progress(view, seat, bonus)}"
            sections.append(Section(f"Your bonus card: {bonus.title}", text[0].upper() + text[1:]))
            if passed := [other for other in view.offered if other is not bonus]:
                sections.append(Section("You did not keep", words.titles(passed)))
        supply = counted(view.supply[seat], "cube")
        own = f"{supply} in supply; {_winnings(view, seat)}."
        return [*sections, Section(f"You are {SEAT_MARKS[seat]}", own)]

    def _progress(self, view: View, seat: int, bonus: Bonus) -> str:
        if bonus is Bonus.BETRAYAL or view.round == 1:
            return ""
        if self._shows_chips(view):
            return f" You have {narration.standing(bonus, seat, view.chips, self.names)}."
        return f" You have {words.measure(bonus, CONDITIONS[bonus](view.chips[seat]))}."

    def task(self, view: View) -> str:
        return "choose a bonus card" if view.drafting else "play a card"

    def awaited_for(self, view: View) -> str:
        return "to choose a bonus card" if view.drafting else ""

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        return prompts.step(view, chosen, offer, self.names)

    def confirmation(self, view: View, parts: Parts) -> str | None:
        if not view.drafting:
            return None
        bonus = Bonus.of(parts[0])
        return f"Keep **{bonus.title}** for the whole game? It pays {words.aim(bonus)}."

    def order_prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        step = self.prompt(view, chosen, offer)
        if chosen:
            return step
        return replace(step, question="**Which card will you play when your turn comes?**")

    def describe_order(self, view: View, order: Parts) -> str:
        card, location, *source = order
        cube = "a cube"
        if source and source != [SUPPLY]:
            cube += f" from the {Location.of(source[0]).title}"
        return (
            f"On your next turn this round, play {Card.of(card).title} and send {cube} "
            f"to the {Location.of(location).title}."
        )

    def refusal(self, error: BrokenRule) -> str:
        return prompts.REFUSALS[error.reason](**error.facts)

    def tell(self, event: Event) -> str | None:
        return narration.tell(event, self.names)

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
    chips = view.chips[seat]
    return f"{chip_points(chips)} points for {words.pile(chips)}" if any(chips) else "no chips yet"


def _location_line(location: Location, cubes: tuple[int, ...], names: Sequence[str]) -> str:
    won = dict(awards(location, cubes))
    holders = [
        f"{names[seat]} has {cubes[seat]}{f' ({won[seat].title})' if seat in won else ''}"
        for seat in sorted(range(len(cubes)), key=lambda seat: -cubes[seat])
        if cubes[seat]
    ]
    suits = words.suit_names(LOCATION_SUITS[location])
    return f"**{location.title}** pays {suits}: {', '.join(holders) or 'empty'}."
