"""What the presenter suite and the leak tests share."""

from importlib import import_module

from engines.errors import Refusal
from tests.games import foreign_moves


def presenter_type(game):
    return import_module(f"cogs.{game}").PRESENTER


def attempts(step, count, rng):
    """Moves as someone might type them: from other moments, and with a word of one swapped in."""
    notation = step.match.engine.notation
    texts = [notation(move) for move in foreign_moves(step, count, rng)]
    for text in texts[:]:
        words = notation(step.move).split()
        words[rng.randrange(len(words))] = rng.choice(text.split())
        texts.append(" ".join(words))
    return texts


def judge(engine, state, seat, text):
    """The move that a text makes, or the refusal that it gets."""
    try:
        move = engine.parse(state, seat, text)
        engine.check(state, seat, move)
    except Refusal as refusal:
        return refusal
    return move
