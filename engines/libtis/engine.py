"""Libtis behind the engine contract."""

from collections.abc import Sequence

from engines.chance import Chance
from engines.contract import Engine, Offer, Parts, Setup
from engines.errors import Refusal
from engines.events import Event
from engines.libtis import notation, rounds
from engines.libtis.cards import DECKS, MATCHES, Card
from engines.libtis.events import EVENT_TYPES
from engines.libtis.moves import (
    Keep,
    Move,
    check_keep,
    check_play,
    legal_plays,
    random_play,
    sources,
)
from engines.libtis.options import LibtisOptions
from engines.libtis.scoring import final_result
from engines.libtis.state import State
from engines.libtis.view import View, imagine, view_of
from engines.result import Result


class Libtis(Engine[LibtisOptions, State, View, Move]):
    name = "libtis"
    rules_version = 1
    options_type = LibtisOptions
    state_type = State
    event_types = EVENT_TYPES
    quick = True

    def player_counts(self, options: LibtisOptions) -> tuple[int, ...]:
        return tuple(DECKS)

    def start(
        self,
        options: LibtisOptions,
        setups: Sequence[Setup],
        chance: Chance,
        pack: str | None = None,
    ) -> tuple[State, list[Event]]:
        events: list[Event] = []
        return rounds.set_up(options.variant, len(setups), chance, events), events

    def waiting(self, state: State) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def may_move(self, state: State, seat: int) -> bool:
        return seat == state.turn

    def forced(self, state: State, seat: int) -> Move | None:
        # Only a last card can leave one move, and the move shows that card anyway.
        if len(state.hands[seat]) > 1:
            return None
        first, *others = legal_plays(state, seat)
        return None if others else first

    def offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        if state.drafting:
            return None if chosen else Offer("bonus", tuple(b.part for b in state.offered(seat)))
        match chosen:
            case ():
                return Offer("card", tuple(card.part for card in state.hands[seat]))
            case (card,):
                held = sources(state, seat)
                places = (place for place in MATCHES[Card.of(card)] if held != [place])
                return Offer("location", tuple(place.part for place in places))
            case (_, location):
                parts = map(notation.source_part, sources(state, seat))
                others = tuple(part for part in parts if part != location)
                return Offer("source", others) if len(others) > 1 else None
        return None

    def moves(self, state: State, seat: int) -> Sequence[Move]:
        if state.drafting:
            return [Keep(bonus) for bonus in state.offered(seat)]
        return legal_plays(state, seat)

    def random_move(self, state: State, seat: int, chance: Chance) -> Move:
        if state.drafting:
            return Keep(chance.pick(state.offered(seat)))
        return random_play(state, seat, chance)

    def notation(self, move: Move) -> str:
        return notation.write(move)

    def parse(self, state: State, seat: int, text: str) -> Move:
        return notation.read(state, seat, text)

    def suggest(self, state: State, seat: int, typed: str) -> list[str]:
        return notation.suggestions(state, seat, self.moves(state, seat), typed)

    def check(self, state: State, seat: int, move: Move) -> None:
        if isinstance(move, Keep):
            check_keep(state, seat, move)
        else:
            check_play(state, seat, move)

    def play(
        self, state: State, seat: int, move: Move, chance: Chance, events: list[Event]
    ) -> None:
        if isinstance(move, Keep):
            rounds.keep_bonus(state, seat, move, events)
        else:
            rounds.play_card(state, seat, move, chance, events)

    def order_scope(self, state: State, seat: int) -> str | None:
        return f"round {state.round}" if state.hands[seat] and not state.drafting else None

    def order_offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        return self.offer(state, seat, chosen)

    def obey(self, state: State, seat: int, order: Parts) -> Move | None:
        try:
            move = self.assemble(state, seat, order)
            self.check(state, seat, move)
        except Refusal:
            return None
        return move

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def result(self, state: State) -> Result:
        return final_result(state.bonuses, state.chips)
