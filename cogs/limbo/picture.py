"""The table: the foe under the night sky, a column for each corner, and a seat's own hand."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH
from cogs.drawing.palette import Colour
from cogs.language.translation import _, ngettext
from cogs.limbo import advice, narration, odds, pieces, podium
from cogs.limbo.pieces import BAD, DARK, GOOD, LANTERN, PALE, WHITE
from cogs.limbo.words import full
from engines.contract import Offer
from engines.events import Event
from engines.limbo import events
from engines.limbo.cards import Card, Cards
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible, taker
from engines.limbo.moves import Move
from engines.limbo.state import Outcome
from engines.limbo.view import View

_MARGIN = 8
_INNER = WIDTH - 2 * _MARGIN
_TOP = pieces.SKY_HEIGHT
_BESIDE_FOE = 182
_CARD, _CARD_HEIGHT = 96, 130
_HAND_HEIGHT = 236
_DIMMED = 0.45


def draw(
    view: View,
    names: Sequence[str],
    offer: Offer | None = None,
    recent: Sequence[Event] = (),
    marked: Move | None = None,
) -> Image:
    if view.foe is None:
        return podium.draw(view, lettering.drawable(names))
    return _Table(view, view.foe, names, recent).draw(offer, marked)


class _Table:
    def __init__(
        self, view: View, foe: Card, names: Sequence[str], recent: Sequence[Event]
    ) -> None:
        self.view, self.foe, self.count = view, foe, len(view.corners)
        self.names = [*lettering.drawable(names), _("Shadow")]
        if view.seat is not None:
            self.names[view.seat] = _("You")
        self.drawn = {event.card for event in recent if isinstance(event, events.Drew)}
        self.from_deck = {e.card for e in recent if isinstance(e, events.PlayedRandom)}
        self.pitch = _INNER // self.count
        self.foe_width, self.abreast = {3: (53, 4), 4: (53, 3), 5: (47, 3)}[self.count]
        self.standees = [pieces.standees(corner, 2 * self.abreast) for corner in view.corners]
        self.notes = [_note(view, corner) for corner in range(self.count)]
        self.foes_top = _TOP + 244 + 32 * any(self.notes)
        rows = -(-max(map(len, self.standees)) // self.abreast)
        self.bottom = self.foes_top + rows * (self.foe_width + 34) + 4
        self.canvas = pieces.night(self.bottom + (_MARGIN if view.seat is None else _HAND_HEIGHT))

    def draw(self, offer: Offer | None, marked: Move | None) -> Image:
        self._stake()
        if self.view.last:
            self._last_cycle(self.view.last)
        for corner in range(self.count):
            self._corner(corner)
        if self.view.seat is not None:
            self._hand(self.view.seat, offer, marked)
        return self.canvas.image

    def _centred(self, x: int, y: int, text: str, colour: Colour, width: int) -> None:
        self.canvas.text(x, y, text, 28, colour, bold=True, align="centre", width=width)

    def _tag(self, x: int, y: int, text: str, colour: Colour) -> None:
        width = min(lettering.measure(text, 28, True) + 14, 148)
        self.canvas.panel((x - width // 2, y - 16, width, 32), colour, 10)
        self._centred(x, y, text, DARK, width - 6)

    def _name(self, corner: int, x: int, y: int, room: int) -> None:
        name, size = lettering.fit(self.names[corner], 28, room - 32, True)
        left = x - (lettering.measure(name, size, True) + 32) // 2
        self.canvas.stamp(pieces.token(corner, self.view.players, 28), left + 14, y)
        self.canvas.text(left + 32, y, name, size, WHITE, bold=True)

    def _stake(self) -> None:
        view, canvas, room = self.view, self.canvas, WIDTH - _BESIDE_FOE - 20
        canvas.paste(pieces.foe(self.foe, 150), 16, 12)
        canvas.text(_BESIDE_FOE, 38, full(self.foe), 44, LANTERN, bold=True, width=room - 40)
        if view.seat is None:
            more = view.foes_in_deck - 1
            line = ngettext(
                "{count} more foe is to come.", "{count} more foes are to come.", more
            ).format(count=more)
            line, colour = line if more else _("This is the last foe."), PALE
        else:
            line, colour = _if_taken(view.corners[view.seat], self.foe), self._worth(view.seat)
        canvas.text(_BESIDE_FOE, 90, line, 30, colour, width=room)

    def _worth(self, corner: int) -> Colour:
        return GOOD if advice.foe_change(self.view.corners[corner], self.foe) < 0 else BAD

    def _last_cycle(self, last: Outcome) -> None:
        canvas = self.canvas
        canvas.text(_BESIDE_FOE, 162, _("Last cycle"), 26, PALE, width=136)
        for place, card in enumerate(last.cards):
            corner, x = (last.leader + place) % self.count, 356 + 74 * place
            if corner == last.taker:
                canvas.panel((x - 31, 122, 62, 80), LANTERN, 9)
            canvas.stamp(pieces.card(card, 52), x, 162, 1 if is_visible(card, last.cards) else 0.5)
            canvas.stamp(pieces.token(corner, self.view.players, 26), x + 26, 194)

    def _corner(self, corner: int) -> None:
        view, canvas = self.view, self.canvas
        left, width = _MARGIN + self.pitch * corner + 2, self.pitch - 4
        x, own = left + width // 2, corner == view.seat
        stone = pieces.OWN_STONE if own else pieces.STONE
        canvas.panel((left, _TOP, width, self.bottom - _TOP), stone, 22, PALE if own else None, 2)
        self._name(corner, x, _TOP + 26, width - 8)
        self._play(corner, x, _TOP + 54)
        standing = len(chaos(view.corners[corner]).left)
        scored = view.match.team_of(corner) is not None
        if scored and advice.foe_change(view.corners[corner], self.foe) < 0:
            # Translators: on a corner where the foe at stake would cancel others.
            self._tag(x, _TOP + 224, _("can use it"), GOOD)
        else:
            self._centred(x, _TOP + 224, narration.foe_count(standing), WHITE, width - 8)
        if note := self.notes[corner]:
            canvas.text(x, _TOP + 256, note, 26, PALE, align="centre", width=width - 6)
        step = self.foe_width + 3
        for place, standee in enumerate(self.standees[corner]):
            row, column = divmod(place, self.abreast)
            abreast = min(self.abreast, len(self.standees[corner]) - row * self.abreast)
            at = x - (abreast * step - 3) // 2 + column * step
            top = self.foes_top + row * (self.foe_width + 34)
            if view.last and view.last.foe in standee.foes:
                size = (self.foe_width + 6, self.foe_width + 36)
                canvas.panel((at - 3, top - 3, *size), None, 6, LANTERN, 3)
            pieces.stand(canvas, standee, at, top, self.foe_width)

    def _play(self, corner: int, x: int, top: int) -> None:
        """The corner's card in this cycle, or the backs of its hand."""
        view, canvas = self.view, self.canvas
        place, left, foot = (corner - view.leader) % self.count, x - _CARD // 2, top + _CARD_HEIGHT
        if place >= len(view.cycle):
            edge = WHITE if corner == view.turn else None
            canvas.panel((left, top, _CARD, _CARD_HEIGHT), pieces.GROUND, 10, edge)
            held = view.hand_sizes[corner] if corner < view.players else 0
            for number in range(held):
                at = x + 14 * number - 7 * (held - 1)
                canvas.stamp(pieces.prop("back", 36), at, top + 60)
            if not held:
                canvas.stamp(pieces.prop("die", 40), x, top + 60)
            if corner == view.turn:
                self._tag(x, foot + 2, _("to play"), WHITE)
            return
        card = view.cycle[place]
        visible = is_visible(card, view.cycle)
        lowest = corner == taker(view.cycle, view.leader, self.count)
        if lowest:
            canvas.panel((left - 6, top - 6, _CARD + 12, _CARD_HEIGHT + 12), LANTERN, 15)
        canvas.paste(pieces.card(card, _CARD), left, top, 1 if visible else _DIMMED)
        if card in self.from_deck:
            canvas.stamp(pieces.prop("die", 30), left + _CARD + 4, top + 62)
        if lowest:
            self._tag(x, foot + 8, _("lowest"), LANTERN)
        elif not visible:
            self._tag(x, foot + 8, _("hidden"), PALE)

    def _hand(self, seat: int, offer: Offer | None, marked: Move | None) -> None:
        view, canvas, top = self.view, self.canvas, self.bottom + 56
        playing = offer is not None and offer.kind == "card"
        self._centred(WIDTH // 2, self.bottom + 26, _heading(view, offer), PALE, _INNER)
        if offer and not playing:
            y = top + _CARD_HEIGHT + 28
            canvas.text(WIDTH // 2, y, advice.next_reshuffle(view), 28, PALE, align="centre")
        markers = view.markers if playing or offer is None else ()
        cards = [*view.hand, *markers, *[None] * playing]
        pitch = min(190, _INNER // max(1, len(cards)))
        for place, card in enumerate(cards):
            x = (WIDTH + pitch * (2 * place + 1 - len(cards))) // 2
            left, below, aside = x - _CARD // 2, top + _CARD_HEIGHT + 28, card in view.markers
            if offer and not aside:
                canvas.panel((left - 5, top - 5, _CARD + 10, _CARD_HEIGHT + 10), LANTERN, 14)
            if card is None:
                canvas.paste(pieces.prop("back", _CARD), left, top)
                canvas.stamp(pieces.prop("die", 60), x, top + _CARD_HEIGHT // 2)
                self._centred(x, below, _("Random"), PALE, pitch - 6)
                continue
            canvas.paste(pieces.card(card, _CARD), left, top, _DIMMED if aside else 1)
            if aside:
                canvas.text(x, below, _("face down"), 26, PALE, align="centre", width=pitch - 6)
            elif marked and marked.random and card == marked.card:
                self._centred(x, below, _("set aside"), WHITE, pitch - 6)
            elif playing:
                self._fate(seat, card, x, below, pitch - 6)
            elif offer is None and card in self.drawn:
                canvas.text(x, below, _("new"), 28, PALE, align="centre", width=pitch - 6)
        if marked:
            for card in {marked.card, None} if marked.random else {marked.card}:
                x = (WIDTH + pitch * (2 * cards.index(card) + 1 - len(cards))) // 2
                canvas.mark((x - _CARD // 2, top, _CARD, _CARD_HEIGHT))

    def _fate(self, seat: int, card: Card, x: int, y: int, room: int) -> None:
        view = self.view
        if odds.to_follow(view):
            chance = odds.chance_of_taking(view, card)
            colour = self._worth(seat) if chance >= 0.5 else WHITE
            self.canvas.text(x, y, odds.percent(chance), 34, colour, bold=True, align="centre")
        elif (lured := taker((*view.cycle, card), view.leader, self.count)) is None:
            self._centred(x, y, _("Nobody"), WHITE, room)
        elif lured == seat:
            self._tag(x, y, _("You"), self._worth(seat))
        else:
            self._name(lured, x, y, room)


def _if_taken(corner: Cards, foe: Card) -> str:
    after = len(chaos((*corner, foe)).left)
    if advice.foe_change(corner, foe) < 0:
        return ngettext(
            "Take it, and you drop to {count} foe.", "Take it, and you drop to {count} foes.", after
        ).format(count=after)
    return ngettext(
        "Take it, and you go up to {count} foe.", "Take it, and you go up to {count} foes.", after
    ).format(count=after)


def _heading(view: View, offer: Offer | None) -> str:
    if offer is None:
        return _("Your hand")
    if offer.kind != "card":
        return _("Choose a card to set aside")
    return _("Your chance of taking the foe") if odds.to_follow(view) else _("Who takes the foe")


def _note(view: View, corner: int) -> str:
    match = view.match
    team = match.team_of(corner)
    if team is None:
        return _("not scored")
    notes = [] if view.options.match == "one" else [narration.standing(match, team)]
    if view.options.mode == "battle":
        side = "AB"[corner % 2]
        notes.insert(0, side if notes else _("Side {letter}").format(letter=side))
    return ": ".join(notes)
