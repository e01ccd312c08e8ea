"""Libertas behind the engine contract."""

from collections.abc import Sequence

from engines.chance import Chance
from engines.contract import Engine, Offer, Parts, Setup
from engines.errors import IllegalMove
from engines.events import Event
from engines.libertas import liberation, occupation, steps
from engines.libertas.board import Board, cells
from engines.libertas.events import EVENT_TYPES, BoardDealt
from engines.libertas.moves import Move, notation
from engines.libertas.options import SET_UPS, LibertasOptions
from engines.libertas.reading import read_move
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase, State
from engines.libertas.view import View, imagine, view_of
from engines.result import Result, firsts, places_by

# Looking up an enum's member is slow enough to show in a playout.
_LIBERATION, _OCCUPATION, _OVER = Phase


class Libertas(Engine[LibertasOptions, State, View, Move]):
    name = "libertas"
    rules_version = 1
    options_type = LibertasOptions
    state_type = State
    event_types = EVENT_TYPES

    def player_counts(self, options: LibertasOptions) -> tuple[int, ...]:
        return tuple(SET_UPS)

    def start(
        self,
        options: LibertasOptions,
        setups: Sequence[Setup],
        chance: Chance,
        pack: str | None = None,
    ) -> tuple[State, list[Event]]:
        players = len(setups)
        side, cards = SET_UPS[players].side, SET_UPS[players].cards()
        chance.shuffle(cards)
        first = chance.below(players)
        state = State(
            options=options,
            board=Board.of(side, dict(zip(cells(side), cards, strict=True))),
            phase=Phase.LIBERATION,
            first=first,
            turn=first,
            shifts_in_a_row=0,
            racks=[0] * players,
            bonuses=[0] * players,
            penalties=[0] * players,
            scored_racks=(),
        )
        return state, [BoardDealt(side, first)]

    def waiting(self, state: State) -> tuple[int, ...]:
        return () if state.phase is _OVER else (state.turn,)

    def forced(self, state: State, seat: int) -> Move | None:
        # What a seat may do depends only on what lies face up.
        moves = self.moves(state, seat)
        return moves[0] if len(moves) == 1 else None

    def moves(self, state: State, seat: int) -> Sequence[Move]:
        if state.phase is _LIBERATION:
            return liberation.moves(state)
        return occupation.moves(state)

    def random_move(self, state: State, seat: int, chance: Chance) -> Move:
        if state.phase is _LIBERATION:
            return liberation.random_move(state, chance)
        return occupation.random_move(state, chance)

    def offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        group = steps.by_row_on(state.board) if state.phase is _LIBERATION else steps.by_colour
        return steps.next_step(self.moves(state, seat), chosen, group)

    def assemble(self, state: State, seat: int, parts: Parts) -> Move:
        return steps.move_of(parts)

    def notation(self, move: Move) -> str:
        return notation(move)

    def parse(self, state: State, seat: int, text: str) -> Move:
        return read_move(state.board, state.phase is _OCCUPATION, text)

    def check(self, state: State, seat: int, move: Move) -> None:
        if state.phase is _LIBERATION:
            liberation.check(state, move)
        else:
            occupation.check(state, move)

    def play(
        self, state: State, seat: int, move: Move, chance: Chance, events: list[Event]
    ) -> None:
        if state.phase is _LIBERATION:
            liberation.play(state, move, events)
        else:
            occupation.play(state, move, events)

    def may_move(self, state: State, seat: int) -> bool:
        return seat == state.turn and state.phase is not _OVER

    def order_scope(self, state: State, seat: int) -> str | None:
        finished = state.phase is _OVER or (state.phase is _OCCUPATION and not state.racks[seat])
        return None if finished else state.phase.value

    def order_offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        moves = steps.moves_to_queue(state.board, state.racks[seat], state.phase is _OCCUPATION)
        return steps.next_step(moves, chosen, steps.by_colour)

    def obey(self, state: State, seat: int, order: Parts) -> Move | None:
        move = steps.move_of(order)
        try:
            self.check(state, seat, move)
        except IllegalMove:
            return None
        return move

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def result(self, state: State) -> Result:
        shown = state.options.shown
        breakdown = []
        for seat, rack in enumerate(state.scored_racks):
            parts = {"freed": shown(state.bonuses[seat]), "rack": shown(rack_points(rack))}
            if state.options.occupation:
                parts["occupied"] = -shown(state.penalties[seat])
            breakdown.append(parts)
        scores = tuple(sum(parts.values()) for parts in breakdown)
        places = places_by(scores)
        return Result(scores, tuple(breakdown), places, firsts(places))
