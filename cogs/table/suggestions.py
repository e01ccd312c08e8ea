"""The moves that `play` suggests: shown in the game's words, and sent as notation."""

from collections import Counter

from cogs.language.text import clip
from cogs.language.vocabulary import plain
from cogs.registry import presenter_for
from cogs.table import words
from engines.contract import LONGEST_NOTATION
from referee.referee import Referee
from storage.models import Table

# Each word that is looked up lists the legal moves once more.
_MOST_LOOKUPS = 3


def readings(table: Table, typed: str) -> list[str]:
    """A typed move in English, likeliest first."""
    vocabulary = presenter_for(table.game).vocabulary
    return [*vocabulary.readings(typed)] if vocabulary else [typed]


async def suggested(referee: Referee, table: Table, user_id: int, typed: str) -> dict[str, str]:
    """Notation by name, for the moves whose notation fits what was typed, or else whose name."""
    typed = typed[:LONGEST_NOTATION]
    for english in readings(table, typed):
        if moves := await referee.suggest(table.id, user_id, english):
            return _by_name(table, moves, typed)
    wanted = plain(typed).split()
    for word in ("", *wanted[:_MOST_LOOKUPS]):
        named = _by_name(table, await referee.suggest(table.id, user_id, word), typed)
        if fitting := [name for name in named if all(each in plain(name) for each in wanted)]:
            return {name: named[name] for name in fitting}
    return {}


async def move_named(referee: Referee, table: Table, user_id: int, typed: str) -> str | None:
    """Discord sends a suggestion's name, and not its value, once its text has been touched."""
    named = await suggested(referee, table, user_id, typed)
    return next((named[name] for name in named if plain(name) == plain(typed)), None)


def _by_name(table: Table, moves: list[str], typed: str) -> dict[str, str]:
    """A name may leave out a detail, so notation stays where it is typed or tells two apart."""
    names = [clip(words.name_move(table, move), 100) for move in moves]
    uses = Counter(names)
    return {
        move if uses[name] > 1 or move.casefold() == typed.casefold() else name: move
        for name, move in zip(names, moves, strict=True)
    }
