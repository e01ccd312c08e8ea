"""The arena's changes to saved decks, as transactions of their own."""

from collections.abc import Callable
from sqlite3 import Connection

from cogs.arena.workshop import Bench, altered, among, created, rewritten
from engines.arena import ENGINE
from referee.tables.decks import save_deck
from storage.decks import Deck, decks_of


def find(db: Connection, user_id: int, deck_id: int) -> Deck:
    return among(decks_of(db, user_id, ENGINE.name), deck_id)


def create(db: Connection, user_id: int, name: str, text: str) -> Deck:
    return save_deck(db, user_id, ENGINE.name, lambda saved: created(saved, name, text))


def rewrite(db: Connection, user_id: int, deck_id: int, name: str, text: str) -> Deck:
    return save_deck(db, user_id, ENGINE.name, lambda saved: rewritten(saved, deck_id, name, text))


def alter(
    db: Connection,
    user_id: int,
    deck_id: int,
    bench: Bench,
    change: Callable[[tuple[str, ...]], tuple[str, ...]],
) -> Deck:
    return save_deck(db, user_id, ENGINE.name, lambda saved: altered(saved, deck_id, bench, change))
