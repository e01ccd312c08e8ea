"""People's saved decks and servers' card packs. Both are kept as text, which the game reads."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

_COLUMNS = "id, game, name, cards"


@dataclass(frozen=True, slots=True)
class Deck:
    id: int
    game: str
    name: str
    # The list as it was typed or built. It need not be legal, or even readable.
    cards: str


def decks_of(db: Connection, user_id: int, game: str | None = None) -> list[Deck]:
    """Oldest first, for one game or for all."""
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM decks WHERE user_id = ? AND game = coalesce(?, game) ORDER BY id",
        (user_id, game),
    )
    return [Deck(*row) for row in rows]


def add_deck(db: Connection, user_id: int, game: str, name: str, cards: str) -> Deck:
    added = db.execute("INSERT INTO decks VALUES (NULL, ?, ?, ?, ?)", (user_id, game, name, cards))
    return Deck(added.lastrowid or 0, game, name, cards)


def change_deck(db: Connection, user_id: int, deck: Deck) -> None:
    db.execute(
        "UPDATE decks SET name = ?, cards = ? WHERE id = ? AND user_id = ?",
        (deck.name, deck.cards, deck.id, user_id),
    )


def delete_deck(db: Connection, user_id: int, deck_id: int) -> None:
    db.execute("DELETE FROM decks WHERE id = ? AND user_id = ?", (deck_id, user_id))


def delete_decks_of(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM decks WHERE user_id = ?", (user_id,))


def server_pack(db: Connection, guild_id: int, game: str) -> str | None:
    row = db.execute(
        "SELECT pack FROM server_packs WHERE guild_id = ? AND game = ?", (guild_id, game)
    ).fetchone()
    return row[0] if row else None


def replace_server_pack(db: Connection, guild_id: int, game: str, pack: str | None) -> str | None:
    """Set or remove a server's pack, and return the one that it had."""
    former = server_pack(db, guild_id, game)
    db.execute("DELETE FROM server_packs WHERE guild_id = ? AND game = ?", (guild_id, game))
    if pack is not None:
        db.execute("INSERT INTO server_packs VALUES (?, ?, ?)", (guild_id, game, pack))
    return former


def change_server_pack(
    db: Connection, guild_id: int, game: str, edit: Callable[[str | None], str | None]
) -> tuple[str | None, str | None]:
    """Gives the pack before and after."""
    pack = edit(server_pack(db, guild_id, game))
    return replace_server_pack(db, guild_id, game, pack), pack


def delete_server_packs(db: Connection, guild_id: int) -> None:
    db.execute("DELETE FROM server_packs WHERE guild_id = ?", (guild_id,))
