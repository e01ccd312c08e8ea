"""How computers play the arena: normal is the scripted player, and hard searches its plans."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from engines.arena import ENGINE
from engines.arena.appraisal import standing_of
from engines.arena.moves import Move, Verb
from engines.arena.pilot import Beginner, Pilot
from engines.arena.state import Phase, State
from engines.arena.veteran import Veteran
from engines.chance import QuickChance
from engines.levels import Level
from engines.search.tactics import Tactics, winning_chances

_PLANS = 5
_TURNS_AHEAD = 2
_FACES = (6, 1, 4, 3, 5, 2)
_MOST_SEATS = 6


class SteadyDice(QuickChance):
    """Each face is as likely as ever, but high and low alternate, so few playouts already tell.

    Each seat's reactions have a die of their own. Two plans then meet the same luck in a reaction
    roll, however many dice were thrown before it.
    """

    __slots__ = ("_thrown", "reacting")

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._thrown = {die: self.below(len(_FACES)) for die in (None, *range(_MOST_SEATS))}
        self.reacting: int | None = None

    def roll(self, sides: int) -> int:
        if sides != len(_FACES):
            return super().roll(sides)
        self._thrown[self.reacting] += 1
        return _FACES[self._thrown[self.reacting] % sides]


class ArenaTactics(Tactics[State, Move]):
    # One playout is too few for a race, so normal makes the scripted player's first choice.
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 1, Level.HARD: 200}
    head_start = 0.03
    review_playouts = 2400

    def beginner(self, state: State, seat: int, chance: QuickChance) -> Move:
        return Beginner(state.battle, seat, state.hands[seat]).guess(chance)

    def shortlist(
        self, state: State, seat: int, level: Level, chance: QuickChance
    ) -> Sequence[Move]:
        pilot = Veteran if level is Level.HARD else Pilot
        priced = pilot(state.battle, seat, state.hands[seat]).priced()
        moves = list(dict.fromkeys(move for _, move in sorted(priced, key=lambda pair: -pair[0])))
        spends = state.battle.decision.phase in (Phase.ACT, Phase.SPEND)
        return moves[: _PLANS if spends and moves[0].verb is not Verb.EQUIP else 1]

    def policy(self, state: State, seat: int, chance: QuickChance) -> Move:
        if isinstance(chance, SteadyDice):
            chance.reacting = seat if state.battle.decision.phase is Phase.REACT else None
        return Pilot(state.battle, seat, state.hands[seat]).best()

    def luck(self, seed: int) -> QuickChance:
        return SteadyDice(seed)

    def horizon(self, state: State, level: Level) -> int | None:
        return state.battle.turn + _TURNS_AHEAD

    def progress(self, state: State) -> int:
        return state.battle.turn

    def worths(self, state: State, level: Level) -> Sequence[float]:
        battle = state.battle
        if battle.ending:
            # A draw is shared like a win.
            sides = dict.fromkeys(battle.victors or [crux.side for crux in battle.cruxes], 0.0)
        else:
            living = sorted({crux.side for crux in battle.cruxes if crux.alive})
            sides = {side: standing_of(battle, side) for side in living}
        chances = dict(zip(sides, winning_chances(list(sides.values()), spread=1), strict=True))
        return [chances.get(crux.side, 0) for crux in battle.cruxes]


TACTICS = ArenaTactics(ENGINE)
