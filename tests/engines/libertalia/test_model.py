"""Random games, in which the engine and a plain model of the rules agree at every question."""

from collections import Counter

import pytest

from engines.chance import KeyedChance, QuickChance
from engines.contract import Setup
from engines.libertalia import ENGINE
from engines.libertalia.events import CampaignBegan, Drew
from engines.libertalia.moves import PASS
from tests.engines.libertalia.model import Model


def words(tiles):
    return [tile.word for tile in tiles]


def plain(move):
    """A move as the model knows it."""
    if move.tile is not None:
        return (move.tile.word, move.number) if move.number else move.tile.word
    return move.rank or None if move.owner is None else (move.owner, move.rank)


def compare(players, powers, seed):
    chance, choices = KeyedChance(seed), QuickChance(seed)
    state, events = ENGINE.start(ENGINE.options_type(powers=powers), [Setup()] * players, chance)

    def next_event(kind):
        return events.pop(next(at for at, event in enumerate(events) if isinstance(event, kind)))

    model = Model(
        [pirate.colour for pirate in state.pirates],
        powers == "printed",
        deal=lambda: (next_event(CampaignBegan).ranks, [words(day) for day in state.spoils]),
        draw=lambda seat: words(next_event(Drew).tiles),
    )
    game, answer = model.game(), None
    while state.waiting:
        seat = state.waiting[0]
        moves = ENGINE.moves(state, seat)
        move = choices.pick(moves)
        # A Waitress with no map is asked only to keep that secret, and the model keeps none.
        if moves == [PASS]:
            events += ENGINE.apply(state, seat, move, chance)
            continue
        assert game.send(answer) == (seat, set(map(plain, moves))), seed
        assert Counter(words(state.bag)) == model.bag, seed
        for pirate, me in zip(state.pirates, model.players, strict=True):
            assert (pirate.doubloons, pirate.score) == (me.purse, me.score), seed
            assert (set(pirate.hand), set(pirate.den)) == (me.hand, me.den), seed
            assert set(pirate.discards) == me.dead, seed
            assert Counter(words(pirate.booty.tiles)) == me.booty, seed
        events = ENGINE.apply(state, seat, move, chance)
        answer = plain(move)
    with pytest.raises(StopIteration):
        game.send(answer)
    assert ENGINE.result(state).scores == tuple(me.score for me in model.players), seed


@pytest.mark.parametrize("powers", ["standard", "printed"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_the_engine_agrees_with_the_model(players, powers):
    for game in range(8):
        compare(players, powers, f"{players} {powers} {game}")
