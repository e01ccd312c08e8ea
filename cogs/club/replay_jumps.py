"""The places that a replay can jump to: where its rounds begin, and its turning points."""

from typing import NamedTuple

from cogs.presenter import AnyPresenter, Choice
from engines.registry import engine_for
from referee.records.game_record import Record

# A menu holds 25, and three may be turning points.
MOST_ROUNDS = 22
_FEWEST_STORIES = 4


class _Start(NamedTuple):
    move: int
    headline: str
    after_a_story: bool


def rounds(record: Record, presenter: AnyPresenter) -> list[Choice]:
    """Wherever the headline changes. If that is too often, where a story ends, or evenly."""
    engine = engine_for(record.game)
    starts: list[_Start] = []
    for move, step in zip(range(len(record.moves)), record.replay(), strict=False):
        headline = presenter.headline(engine.view(step.state, None))
        if not starts or headline != starts[-1].headline:
            starts.append(
                _Start(move, headline, not move or any(e.ends_story for e in step.events))
            )
    stories = [start for start in starts if start.after_a_story]
    if len(starts) > MOST_ROUNDS and len(stories) >= _FEWEST_STORIES:
        starts = stories
    stride = -(-len(starts) // MOST_ROUNDS) or 1
    return [Choice(str(start.move), start.headline) for start in starts[::stride]]
