"""Limbo behind the engine contract."""

from collections.abc import Sequence

from engines.chance import Chance
from engines.contract import Engine, Offer, Parts, Setup
from engines.errors import Refusal
from engines.events import Event
from engines.limbo import moves, rounds
from engines.limbo.events import EVENT_TYPES
from engines.limbo.moves import EMPTY_HANDED, HAND_PLAYS, RANDOM_PLAYS, Move
from engines.limbo.options import LimboOptions
from engines.limbo.scoring import Match
from engines.limbo.state import State
from engines.limbo.view import View, imagine, view_of
from engines.result import Result


class Limbo(Engine[LimboOptions, State, View, Move]):
    name = "limbo"
    rules_version = 1
    options_type = LimboOptions
    state_type = State
    event_types = EVENT_TYPES
    quick = True

    def player_counts(self, options: LimboOptions) -> tuple[int, ...]:
        return options.player_counts

    def sides(self, options: LimboOptions) -> int:
        return 2 if options.mode == "battle" else 0

    def cooperative(self, options: LimboOptions) -> bool:
        return options.mode == "solitaire"

    def start(
        self,
        options: LimboOptions,
        setups: Sequence[Setup],
        chance: Chance,
        pack: str | None = None,
    ) -> tuple[State, list[Event]]:
        events: list[Event] = []
        return rounds.begin_match(options, len(setups), chance, events), events

    def waiting(self, state: State) -> tuple[int, ...]:
        return (state.turn,) if state.foes else ()

    def may_move(self, state: State, seat: int) -> bool:
        return seat == state.turn and bool(state.foes)

    def forced(self, state: State, seat: int) -> Move | None:
        return None if state.hands[seat] else EMPTY_HANDED

    def offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        return moves.offer(state.hands[seat], chosen)

    def assemble(self, state: State, seat: int, parts: Parts) -> Move:
        return moves.assemble(parts)

    def moves(self, state: State, seat: int) -> Sequence[Move]:
        return moves.legal_moves(state.hands[seat])

    def random_move(self, state: State, seat: int, chance: Chance) -> Move:
        hand = state.hands[seat]
        if not hand:
            return EMPTY_HANDED
        pick = chance.below(2 * len(hand))
        return (RANDOM_PLAYS if pick % 2 else HAND_PLAYS)[hand[pick // 2]]

    def notation(self, move: Move) -> str:
        return moves.notation(move)

    def parse(self, state: State, seat: int, text: str) -> Move:
        return moves.parse(state.hands[seat], text)

    def suggest(self, state: State, seat: int, typed: str) -> list[str]:
        # What can be read whole (`5♥`, `five of hearts`) is looked for in notation.
        if fitting := super().suggest(state, seat, typed):
            return fitting
        try:
            return super().suggest(state, seat, self.notation(self.parse(state, seat, typed)))
        except Refusal:
            return []

    def check(self, state: State, seat: int, move: Move) -> None:
        if move.card not in state.hands[seat]:
            moves.check_empty_handed(state.hands[seat], move)

    play = staticmethod(rounds.take_turn)

    def order_scope(self, state: State, seat: int) -> str | None:
        return f"round {len(state.history) + 1}" if state.foes and state.hands[seat] else None

    def order_offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        return self.offer(state, seat, chosen)

    def obey(self, state: State, seat: int, order: Parts) -> Move | None:
        move = moves.assemble(order)
        return move if move in self.moves(state, seat) else None

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def result(self, state: State) -> Result:
        return Match(state.options, len(state.hands), state.history).result()
