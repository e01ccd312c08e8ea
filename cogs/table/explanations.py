"""Any legal move in the game's words: its name, why, and the picture that marks it.

All of it is made from one seat's view, so it can tell nothing that the seat may not know.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from cogs.language.text import escape, sentences, size_of
from cogs.language.translation import _
from cogs.presenter import ROOM_FOR_REASONS, AnyPresenter, Picture
from engines.chance import QuickChance
from engines.contract import AnyEngine, Offer, Parts

# The runs of parts that are tried before a move is taken to be one that can only be typed.
_MOST_RUNS = 2000


class Explanation:
    """Raises a `Refusal` if the seat cannot make the move."""

    def __init__(
        self, engine: AnyEngine, presenter: AnyPresenter, view: Any, seat: int, notation: str
    ) -> None:
        self._engine, self._presenter, self._view, self._seat = engine, presenter, view, seat
        self._state = engine.imagine(view, QuickChance(0))
        self.move = engine.parse(self._state, seat, notation)
        engine.check(self._state, seat, self.move)
        self.notation = engine.notation(self.move)

    @property
    def name(self) -> str:
        """Plain text."""
        return self._presenter.name_move(self.notation)

    @cached_property
    def why(self) -> str:
        """Markdown: the weightiest reasons that fit. Empty if the game says nothing of the move."""
        reasons = [*self._presenter.reasons(self._view, self.move)] or self._said_by_controls()
        while len(reasons) > 1 and size_of(sentences(*reasons)) > ROOM_FOR_REASONS:
            reasons.pop()
        return sentences(*reasons)

    def picture(self) -> Picture:
        marked = self._presenter.marked_picture(self._view, self.move)
        if marked is not None:
            return marked
        if not self.parts:
            return self._presenter.picture(self._view, (), None)
        only = Offer(self._offer(self.parts[:-1]).kind, self.parts[-1:])
        return self._presenter.picture(self._view, self.parts[:-1], only)

    @cached_property
    def parts(self) -> Parts:
        """The choices that make the move, or none if it can only be typed."""
        for parts in islice(self._runs(()), _MOST_RUNS):
            if self._engine.assemble(self._state, self._seat, parts) == self.move:
                return parts
        return ()

    def _runs(self, chosen: Parts) -> Iterator[Parts]:
        offer = self._engine.offer(self._state, self._seat, chosen)
        if offer is None:
            yield chosen
            return
        words = self.notation.casefold().split()
        for part in sorted(offer.parts, key=lambda part: part.casefold() not in words):
            yield from self._runs((*chosen, part))

    def _offer(self, chosen: Parts) -> Offer:
        offer = self._engine.offer(self._state, self._seat, chosen)
        assert offer
        return offer

    def _said_by_controls(self) -> list[str]:
        """The detail of the last choice that has one, or else the move's confirmation."""
        for taken in reversed(range(len(self.parts))):
            chosen, rest = self.parts[:taken], self.parts[taken:]
            for choice in self._presenter.prompt(self._view, chosen, self._offer(chosen)).choices:
                own = tuple(choice.part.split())
                if choice.detail and own == rest[: len(own)]:
                    detail = escape(choice.detail.rstrip("."))
                    return [_("What it does: {effect}.").format(effect=detail)]
        preview = self.parts and self._presenter.confirmation(self._view, self.parts)
        return [preview] if preview else []
