"""OpenSpiel's Python `ISMCTSBot`, playing on our engines. Needs the `peers` extra."""

import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from engines.chance import Chance, QuickChance
from engines.contract import AnyEngine
from referee.records.simulation import Policy

# For returns from 0 to 1.
UCT_C = 0.7

_GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
_GAME = SimpleNamespace(get_type=lambda: _GAME_TYPE)


class SpielState:
    """As much of a `pyspiel.State` as the bot asks for.

    It is kept thin, so that the bot's time goes on search: an information state is the moves since
    the root, and an action is a number given to a move when it is first seen. The tree is then that
    of single-observer ISMCTS, in which a rival's legal moves differ from one world to the next.
    """

    def __init__(self, engine: AnyEngine, state: Any, chance: Chance, actions: "Actions") -> None:
        self.engine, self.state, self.chance, self.actions = engine, state, chance, actions
        self.history: tuple[int, ...] = ()

    def get_game(self) -> SimpleNamespace:
        return _GAME

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return not self.engine.waiting(self.state)

    def current_player(self) -> int:
        return self.engine.waiting(self.state)[0]

    def information_state_string(self) -> tuple[int, ...]:
        return self.history

    def legal_actions(self) -> list[int]:
        return [self.actions[move] for move in self.engine.moves(self.state, self.current_player())]

    def apply_action(self, action: int) -> None:
        move = self.actions.moves[action]
        self.engine.play(self.state, self.current_player(), move, self.chance, [])
        self.history += (action,)

    def returns(self) -> list[float]:
        result = self.engine.result(self.state)
        seats = range(len(result.scores))
        return [(seat in result.winners) / len(result.winners) for seat in seats]


class Actions(dict[Any, int]):
    def __init__(self) -> None:
        self.moves: list[Any] = []

    def __missing__(self, move: Any) -> int:
        self[move] = len(self.moves)
        self.moves.append(move)
        return self[move]


class RandomRollout:
    """OpenSpiel's `RandomRolloutEvaluator`, by our engines' quicker `random_move`."""

    def prior(self, spiel: SpielState) -> list[tuple[int, float]]:
        actions = spiel.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, spiel: SpielState) -> list[float]:
        engine, state, chance = spiel.engine, spiel.state, spiel.chance
        while seats := engine.waiting(state):
            engine.play(state, seats[0], engine.random_move(state, seats[0], chance), chance, [])
        return spiel.returns()


def ismcts(engine: AnyEngine, seconds: Callable[[], float]) -> Policy:
    """A player that searches for `seconds()` of CPU time a move."""
    actions = Actions()

    def decide(state: Any, seat: int, chance: Chance) -> Any:
        deadline = time.process_time() + seconds()
        view, seed = engine.view(state, seat), chance.below(1 << 32)
        luck = QuickChance(seed)

        def imagine(*_: object) -> SpielState:
            return SpielState(engine, engine.imagine(view, luck), luck, actions)

        # The bot counts simulations. It is given two, and then goes on until the time is up.
        bot = ISMCTSBot(
            _GAME,
            RandomRollout(),
            UCT_C,
            max_simulations=2,
            random_state=np.random.RandomState(seed),
            allow_inconsistent_action_sets=True,
        )
        bot.set_resampler(imagine)
        root = imagine()
        policy = bot.run_search(root)
        if len(policy) > 1:
            while time.process_time() < deadline:
                bot.run_simulation(imagine())
            policy = bot.get_final_policy(root, bot.lookup_node(root))
        return actions.moves[luck.pick([action for action, weight in policy if weight > 0])]

    return decide
