"""The few things that a character can do, from which every power is made."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass

from engines.chance import Chance
from engines.events import Event
from engines.libertalia.booty import Booty, Tile
from engines.libertalia.events import Discarded, Gained, Glimpsed, Lost, Sold
from engines.libertalia.moves import answers
from engines.libertalia.state import Ask, Character, Pirate, State


@dataclass(slots=True)
class Act:
    """The game as the acting character, `state.actor`, meets it."""

    state: State
    chance: Chance
    events: list[Event]

    @property
    def seat(self) -> int:
        return self.state.actor.seat

    @property
    def rank(self) -> int:
        return self.state.actor.rank

    @property
    def owner(self) -> Pirate:
        return self.state.pirates[self.state.actor.seat]

    def look_at_booty(self) -> Booty:
        """The owner's tiles, for a power whose public outcome depends on what they are."""
        booty = self.owner.booty
        if booty.unseen:
            self.events.append(Glimpsed(self.seat))
        return booty

    def gain(self, amount: int) -> None:
        if amount:
            rank, _, seat = self.state.actor
            self.state.pirates[seat].doubloons += amount
            self.events.append(Gained(seat, rank, amount))

    def lose(self, owed: int) -> None:
        if owed:
            owner = self.owner
            amount = min(owed, owner.doubloons)
            owner.doubloons -= amount
            self.events.append(Lost(self.seat, self.rank, amount, owed))

    def sell(self, tile: Tile, count: int, price: int) -> None:
        self.state.bag += self.look_at_booty().give_up(tile, count)
        self.owner.doubloons += price
        self.events.append(Sold(self.seat, self.rank, tile, count, price))

    def discard_from_den(self, owner: int, ranks: Sequence[int], tile: Tile | None = None) -> None:
        actor, pirate, victims = self.state.actor, self.state.pirates[owner], tuple(ranks)
        for rank in victims:
            pirate.den.remove(rank)
            insort(pirate.discards, rank)
        if victims:
            self.events.append(Discarded(actor.seat, actor.rank, owner, victims, tile))

    def discard_from_ship(self, victim: Character, tile: Tile | None = None) -> None:
        self.state.ship.remove(victim)
        insort(self.state.pirates[victim.seat].discards, victim.rank)
        self.events.append(Discarded(self.seat, self.rank, victim.seat, (victim.rank,), tile))

    def ask(self, ask: Ask) -> None:
        """Pause the day for the owner's answer, if there is any to give."""
        state, seat = self.state, self.state.actor.seat
        if answers(state, seat, ask):
            state.ask, state.waiting = ask, (seat,)
