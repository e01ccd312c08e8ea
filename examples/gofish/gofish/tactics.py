"""Computers ask for what a rival is known to hold, or else for a rank they have not yet tried."""

from typing import ClassVar

from croupier import Level, QuickChance, Tactics

from .model import Ask, State
from .rules import rivals


class FishTactics(Tactics[State, Ask]):
    playouts: ClassVar = {Level.NORMAL: 0, Level.HARD: 300}

    def beginner(self, state: State, seat: int, chance: QuickChance) -> Ask:
        forgets = chance.below(2)
        return (self.engine.random_move if forgets else self.policy)(state, seat, chance)

    def shortlist(self, state: State, seat: int, level: Level, chance: QuickChance) -> list[Ask]:
        asks = [Ask(rank, n) for rank in set(state.hands[seat]) for n in rivals(state, seat)]
        chance.shuffle(asks)
        sure = [ask for ask in asks if ask.rank in state.known[ask.rival]]
        return sure or [ask for ask in asks if ask.rank not in state.known[seat]] or asks

    def policy(self, state: State, seat: int, chance: QuickChance) -> Ask:
        return self.shortlist(state, seat, Level.NORMAL, chance)[0]
