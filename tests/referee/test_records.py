import pytest

from engines.contract import Setup
from engines.registry import game_names
from referee.records.game_record import replay
from tests.games import matches


@pytest.mark.parametrize("game", game_names())
def test_a_replay_passes_through_every_state_of_the_game(game):
    match = matches(game)[0]
    moves = [(match.engine.notation(step.move), step.seat) for step in match.steps]
    steps = replay(game, match.options, [Setup()] * match.players, None, match.secret, moves)
    told = []
    for played, replayed in zip(match.steps, steps, strict=False):
        assert (replayed.state, replayed.draws) == (played.state, played.draws)
        told += replayed.events
    ((state, events),) = steps
    assert state == match.end
    assert told + events == match.events
