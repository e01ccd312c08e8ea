"""What is brought to a table: people's saved decks, and a server's pack of cards."""

from collections.abc import Callable
from sqlite3 import Connection

from storage import decks, tables
from storage.database import Database
from storage.decks import Deck


class Decks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def saved(self, user_id: int, game: str) -> list[Deck]:
        return await self._database.read(decks.decks_of, user_id, game)

    async def save(self, user_id: int, game: str, edit: Callable[[list[Deck]], Deck]) -> Deck:
        return await self._database.write(save_deck, user_id, game, edit)

    async def delete(self, user_id: int, deck_id: int) -> None:
        await self._database.write(decks.delete_deck, user_id, deck_id)

    async def table_pack(self, table_id: int) -> str | None:
        return await self._database.read(tables.pack, table_id)

    async def server_pack(self, guild_id: int, game: str) -> str | None:
        return await self._database.read(decks.server_pack, guild_id, game)

    async def change_server_pack(
        self, guild_id: int, game: str, edit: Callable[[str | None], str | None]
    ) -> tuple[str | None, str | None]:
        """Gives the pack before and after."""
        return await self._database.write(decks.change_server_pack, guild_id, game, edit)


def save_deck(db: Connection, user_id: int, game: str, edit: Callable[[list[Deck]], Deck]) -> Deck:
    """`edit` is given the person's decks, and gives one back changed, or a new one with id 0."""
    deck = edit(decks.decks_of(db, user_id, game))
    if not deck.id:
        return decks.add_deck(db, user_id, game, deck.name, deck.cards)
    decks.change_deck(db, user_id, deck)
    return deck
