"""Libertalia behind the engine contract."""

from collections.abc import Sequence

from engines.chance import Chance
from engines.contract import MOST_PARTS_OFFERED, Engine, Offer, Parts, Setup
from engines.errors import IllegalMove
from engines.events import Event
from engines.libertalia import day, notation, orders
from engines.libertalia.campaign import begin_campaign, draw
from engines.libertalia.events import EVENT_TYPES
from engines.libertalia.moves import BY_RANK, Move, answers, evident_answer, takes, why_not
from engines.libertalia.options import LibertaliaOptions
from engines.libertalia.state import COLOURS, Ask, Pirate, State
from engines.libertalia.view import View, imagine, view_of
from engines.result import Result, firsts, places_by

# Nine moves in ten play a card or take a tile, so those two go the short way.
_PLAY, _TAKE = Ask.PLAY, Ask.TAKE
_PLAYS = BY_RANK[_PLAY]


class Libertalia(Engine[LibertaliaOptions, State, View, Move]):
    name = "libertalia"
    rules_version = 1
    options_type = LibertaliaOptions
    state_type = State
    event_types = EVENT_TYPES
    quick = True
    orders_repeat = True

    def player_counts(self, options: LibertaliaOptions) -> tuple[int, ...]:
        return (2, 3, 4, 5, 6)

    def start(
        self,
        options: LibertaliaOptions,
        setups: Sequence[Setup],
        chance: Chance,
        pack: str | None = None,
    ) -> tuple[State, list[Event]]:
        colours = draw(list(range(len(COLOURS))), len(setups), chance)
        state = State(options.powers, [Pirate(colour) for colour in colours])
        events: list[Event] = []
        begin_campaign(state, chance, events)
        day.begin_sunrise(state)
        return state, events

    def waiting(self, state: State) -> tuple[int, ...]:
        return state.waiting

    def revising(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, pirate in enumerate(state.pirates) if pirate.pick is not None)

    def may_move(self, state: State, seat: int) -> bool:
        return seat in state.waiting or seat in self.revising(state)

    def forced(self, state: State, seat: int) -> Move | None:
        return evident_answer(state, seat)

    def offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        moves = self.moves(state, seat)
        if len(moves) > MOST_PARTS_OFFERED:
            # Only a Gunner facing six full dens has more answers than a menu holds.
            dens = {notation.den_part(owner): p.den for owner, p in enumerate(state.pirates)}
            if not chosen:
                return Offer("den", tuple(part for part, den in dens.items() if den))
            if len(chosen) == 1:
                return Offer(Ask.SHOOT.value, tuple(map(str, dens[chosen[0]])))
        return None if chosen else Offer(str(state.ask), tuple(map(notation.part, moves)))

    def moves(self, state: State, seat: int) -> Sequence[Move]:
        return answers(state, seat, state.ask)

    def random_move(self, state: State, seat: int, chance: Chance) -> Move:
        if state.ask is _PLAY:
            return _PLAYS[chance.pick(state.pirates[seat].hand)]
        if state.ask is _TAKE:
            return chance.pick(takes(tuple(state.spoils[state.day - 1])))
        return chance.pick(answers(state, seat, state.ask))

    def notation(self, move: Move) -> str:
        return notation.notation(move)

    def parse(self, state: State, seat: int, text: str) -> Move:
        return notation.parse(state, seat, text)

    def check(self, state: State, seat: int, move: Move) -> None:
        ask = move.ask
        if ask is state.ask is _PLAY and move.rank in state.pirates[seat].hand:
            return
        if ask is state.ask is _TAKE and move.tile in state.spoils[state.day - 1]:
            return
        if move not in answers(state, seat, state.ask):
            raise IllegalMove(why_not(state, seat, move), move=move, ask=state.ask)

    def play(
        self, state: State, seat: int, move: Move, chance: Chance, events: list[Event]
    ) -> None:
        if move.ask is _PLAY:
            day.pick(state, seat, move.rank, chance, events)
        else:
            day.answer(state, move, chance, events)

    def order_scope(self, state: State, seat: int) -> str | None:
        return orders.scope(state, seat)

    def order_offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        return orders.offer(state, seat, chosen)

    def obey(self, state: State, seat: int, order: Parts) -> Move | None:
        return orders.obey(state, seat, order)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def result(self, state: State) -> Result:
        breakdown = tuple(
            {f"campaign {n}": fortune.total for n, fortune in enumerate(pirate.fortunes, 1)}
            for pirate in state.pirates
        )
        scores = tuple([sum(parts.values()) for parts in breakdown])
        places = places_by(scores)
        return Result(scores, breakdown, places, firsts(places))
