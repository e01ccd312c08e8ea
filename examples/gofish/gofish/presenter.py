"""The words and the picture, made from views and events alone."""

from collections import Counter
from typing import ClassVar

import croupier
from croupier import Canvas, Choice, Event, Offer, Parts, Prompt, Section, Topic, palette

from .model import RANKS, Asked, Booked, Dealt, Drew, FishOptions, Reason, View


class FishPresenter(croupier.Presenter[FishOptions, View]):
    game = "gofish"
    title = "Go Fish"
    tagline = "Ask your rivals for cards, and collect the most sets of four."
    length = "About 10 minutes, or 25 quick turns each"
    credit = "A traditional card game."
    colour = 0x3FA7D6
    example_move = "K from 2"
    option_help: ClassVar = {"short": "Play with only the cards from 7 to Ace"}
    lesson = (
        Section("Ask", "Ask a rival for a rank that you hold. Take all they have, and ask again."),
        Section("Go fish", "If they have none, draw from the pond. Your turn ends there."),
        Section("Win", "Four of a rank make a book. When all are down, the most books win."),
    )
    topics = (
        Topic("Rules", "Lucky catch", "Draw the rank you asked for, and you show it and go on."),
        Topic("Rules", "Empty hand", "You draw a card at once. If the pond is dry, you are out."),
        Topic("Rules", "Known cards", "The board remembers each card that asking has shown."),
    )

    def describe_options(self) -> list[str]:
        return ["A short game: 7 to Ace." if self.options.short else "The whole deck."]

    def headline(self, view: View) -> str:
        return f"{view.pond} in the pond"

    def picture(
        self, view: View, chosen: Parts = (), offer: Offer | None = None
    ) -> croupier.Picture:
        canvas = Canvas(160 * (len(view.sizes) + bool(view.hand)) + 8)
        for seat, name in enumerate(croupier.lettering.drawable(self.names.plain)):
            top, asking = 160 * seat + 8, seat == view.turn and any(view.sizes)
            canvas.panel((8, top, 784, 152), outline=palette.GOLD if asking else None, stroke=5)
            canvas.text(24, top + 30, f"{seat + 1}. {name}", 34, bold=True, width=380)
            canvas.text(776, top + 30, tally(view, seat), 32, align="right")
            draw_cards(canvas, top + 58, view.known[seat], view.sizes[seat])
        if view.hand:
            canvas.text(24, canvas.image.height - 130, "Your hand", 34, palette.GOLD, bold=True)
            draw_cards(canvas, canvas.image.height - 102, view.hand, len(view.hand))
        return canvas.image

    def summary(self, view: View) -> list[Section]:
        return []  # The picture says it all.

    def board_text(self, view: View) -> list[Section]:
        return [
            Section(f"{n + 1}. {self.names[n]}", f"{tally(view, n)}\nKnown to hold: {spelt(known)}")
            for n, known in enumerate(view.known)
        ]

    def hand(self, view: View) -> list[Section]:
        return [Section("Your hand", spelt(view.hand))]

    def task(self, view: View) -> str:
        return "ask for a card"

    def prompt(self, view: View, chosen: Parts, offer: Offer) -> Prompt:
        if not chosen:
            return Prompt("Which rank do you ask for?", [Choice(p, p) for p in offer.parts])
        choices = [Choice(part, self.names.plain[int(part) - 1]) for part in offer.parts]
        return Prompt(f"Whom do you ask for **{chosen[0]}s**?", choices)

    def refusal(self, error: croupier.BrokenRule) -> str:
        if error.reason is Reason.NOT_HELD:
            return "You can ask only for a rank that you hold."
        return "Ask another player who still has cards, by their number on the board."

    def tell(self, event: Event) -> str | None:
        match event:
            case Asked(seat, ask, given, lucky):
                asks = f"{self.names[seat]} asks {self.names[ask.rival]} for {RANKS[ask.rank]}s"
                miss = "Go fish! A lucky catch." if lucky else "Go fish!"
                return f"{asks}, and gets {given}." if given else f"{asks}. {miss}"
            case Booked(seat, rank):
                return f"📚 {self.names[seat]} lays down the four {RANKS[rank]}s."
            case Dealt(_, cards):
                return f"You are dealt **{spelt(cards)}**."
            case Drew(_, rank):
                return f"You draw: **{RANKS[rank]}**."
        return None

    def concerns(self, event: Event, seat: int) -> bool:
        return isinstance(event, Asked) and event.ask.rival == seat and event.given > 0

    def finale(self, view: View, result: croupier.Result) -> list[Section]:
        lines = [f"{self.names[n]}: **{len(b)}** ({spelt(b)})" for n, b in enumerate(view.books)]
        return [Section("Books", "\n".join(lines))]


def spelt(cards: list[int]) -> str:
    return " ".join(RANKS[card] for card in sorted(cards)) or "none"


def tally(view: View, seat: int) -> str:
    return f"Cards {view.sizes[seat]} · Books {len(view.books[seat])}"


def draw_cards(canvas: Canvas, top: int, shown: list[int], held: int) -> None:
    """A card for each rank that is shown, and then backs for as many of the rest as fit."""
    ranks = sorted(Counter(shown).items())
    for place, (rank, count) in enumerate(ranks):
        canvas.paste(croupier.sprites.card_face(RANKS[rank], " ", 56, 84), 18 + 59 * place, top)
        if count > 1:
            canvas.text(46 + 59 * place, top + 62, f"×{count}", 30, palette.RED, align="centre")
    for place in range(len(ranks), min(len(RANKS), len(ranks) + held - len(shown))):
        canvas.paste(croupier.sprites.card_back(56, 84), 18 + 59 * place, top)
