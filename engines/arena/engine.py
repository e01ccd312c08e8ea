"""Libertas Arena, behind the engine contract."""

from collections.abc import Sequence

from engines.arena import (
    groundwork,
    groundwork_moves,
    legality,
    moves,
    offers,
    opening,
    orders,
    parsing,
    placing,
)
from engines.arena.actions import perform
from engines.arena.events import EVENT_TYPES, TimeCalled
from engines.arena.moves import Move, Verb
from engines.arena.options import ArenaOptions
from engines.arena.resolution import Resolution
from engines.arena.state import State, View
from engines.arena.versions import RULES, RULES_VERSION
from engines.arena.victory import result_of
from engines.arena.view import imagine, view_of
from engines.chance import Chance
from engines.contract import Engine, Offer, Parts, Setup
from engines.errors import Refusal
from engines.events import Event
from engines.result import Result


class ArenaEngine(Engine[ArenaOptions, State, View, Move]):
    name = "arena"
    rules_version = RULES_VERSION
    options_type = ArenaOptions
    state_type = State
    event_types = EVENT_TYPES
    offers_every_move = False
    orders_repeat = True
    long_turns = True

    def __init__(self, starts_under: int = RULES_VERSION) -> None:
        # Only for setting a game up. After that its state says which rules it has.
        self._starts_under = starts_under

    def under_rules(self, version: int) -> "ArenaEngine | None":
        return ArenaEngine(version) if version in RULES else None

    def player_counts(self, options: ArenaOptions) -> tuple[int, ...]:
        return options.player_counts

    def sides(self, options: ArenaOptions) -> int:
        return options.team_count

    def check_setup(self, options: ArenaOptions, setup: Setup, pack: str | None) -> None:
        opening.checked_pack(options, setup, pack, self._starts_under)

    def start(
        self,
        options: ArenaOptions,
        setups: Sequence[Setup],
        chance: Chance,
        pack: str | None = None,
    ) -> tuple[State, list[Event]]:
        return opening.start(options, setups, chance, pack, self._starts_under)

    def waiting(self, state: State) -> tuple[int, ...]:
        decisions = state.battle.decisions
        return (decisions[-1].seat,) if decisions else ()

    def offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        battle, hand = state.battle, state.hands[seat]
        if groundwork.under_way(battle):
            return groundwork_moves.offer(battle, chosen)
        if not chosen:
            verbs = offers.verbs(battle, seat, hand)
            return Offer(battle.decision.phase.value, tuple(verb.value for verb in verbs))
        verb = Verb(chosen[0])
        if len(chosen) > 1 or verb in offers.BARE:
            return None
        return Offer(verb.value, tuple(offers.offered(battle, seat, hand, verb)))

    def accepts(self, state: State, seat: int, parts: Parts) -> bool:
        if groundwork.under_way(state.battle):
            return groundwork_moves.accepts(state.battle, parts)
        move = placing.read(state.battle, parts)
        return move is not None and legality.allowed(state.battle, seat, state.hands[seat], move)

    def risky(self, state: State, seat: int, move: Move) -> Parts | None:
        battle = state.battle
        legal = legality.allowed(battle, seat, state.hands[seat], move)
        hits = legal and placing.hits_own_side(battle, seat, move)
        return placing.parts_for(battle, move) if hits else None

    def assemble(self, state: State, seat: int, parts: Parts) -> Move:
        if move := placing.read(state.battle, parts) or groundwork_moves.read(parts):
            return move
        # A card's name may look like a slot or a target, so its part is looked up, not read.
        if len(parts) > 1 and parts[0] not in offers.TRAVEL:
            choices = offers.offered(state.battle, seat, state.hands[seat], Verb(parts[0]))
            if parts[-1] in choices:
                return choices[parts[-1]]
        return super().assemble(state, seat, parts)

    def moves(self, state: State, seat: int) -> list[Move]:
        battle, hand = state.battle, state.hands[seat]
        if groundwork.under_way(battle):
            return list(self.walk(state, seat))
        verbs = legality.VERBS[battle.decision.phase]
        return [m for verb in verbs for m in offers.offered(battle, seat, hand, verb).values()]

    def random_move(self, state: State, seat: int, chance: Chance) -> Move:
        if groundwork.under_way(state.battle):
            return groundwork_moves.random_move(state.battle, chance)
        return offers.random_move(state.battle, seat, state.hands[seat], chance)

    def notation(self, move: Move) -> str:
        return moves.notation(move)

    def parse(self, state: State, seat: int, text: str) -> Move:
        placed = groundwork_moves.parse(state.battle, text)
        return placed or parsing.parse(state.battle, seat, state.hands[seat], text)

    def suggest(self, state: State, seat: int, typed: str) -> list[str]:
        """What has been typed comes first if it is legal, since not every point is offered."""
        offered = super().suggest(state, seat, typed)
        try:
            move = self.parse(state, seat, typed)
            self.check(state, seat, move)
        except Refusal:
            return offered
        return list(dict.fromkeys([self.notation(move), *offered]))[: max(len(offered), 1)]

    def check(self, state: State, seat: int, move: Move) -> None:
        legality.check(state.battle, seat, state.hands[seat], move)
        if groundwork.under_way(state.battle):
            groundwork.check(state.battle, move)

    def play(
        self, state: State, seat: int, move: Move, chance: Chance, events: list[Event]
    ) -> None:
        carry_out = groundwork.perform if groundwork.under_way(state.battle) else perform
        carry_out(Resolution(state, chance, events), seat, move)

    def order_scope(self, state: State, seat: int) -> str | None:
        return "battle" if state.battle.cruxes[seat].alive and not state.battle.ending else None

    def order_offer(self, state: State, seat: int, chosen: Parts) -> Offer | None:
        return None if chosen else Offer("reaction", tuple(order.value for order in orders.Order))

    def obey(self, state: State, seat: int, order: Parts) -> Move | None:
        return orders.obey(state.battle, seat, state.hands[seat], orders.Order(order[0]))

    def time_limit(self, options: ArenaOptions) -> int | None:
        return options.minutes

    def call_time(self, state: State) -> list[Event]:
        battle = state.battle
        if battle.time_called or battle.ending:
            return []
        battle.time_called = True
        return [TimeCalled(battle.round)]

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, chance)

    def copy(self, state: State) -> State:
        return state.copy()

    def result(self, state: State) -> Result:
        return result_of(state.battle)
