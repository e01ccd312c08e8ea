"""A move being carried out: what every rule that changes the game works on."""

from engines.arena.ground import ground_of
from engines.arena.pack import pack_of
from engines.arena.state import Decision, Phase, State
from engines.chance import Chance
from engines.events import Event


class Resolution:
    __slots__ = ("battle", "cards", "chance", "ground", "hands", "tell")

    def __init__(self, state: State, chance: Chance, events: list[Event]) -> None:
        self.battle = state.battle
        self.hands = state.hands
        self.cards = pack_of(state.battle).cards
        self.ground = ground_of(state.battle.map)
        self.chance = chance
        self.tell = events.append

    def ask(self, phase: Phase, seat: int, points: int = 0, attacker: int | None = None) -> None:
        """Interrupt whatever is being decided."""
        self.battle.decisions += (Decision(phase, seat, points, attacker=attacker),)

    def decided(self) -> Decision:
        """Close the decision in hand."""
        decision = self.battle.decision
        self.battle.decisions = self.battle.decisions[:-1]
        return decision
