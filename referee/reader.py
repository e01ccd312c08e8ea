"""Storage as the cogs get it: they can read it, and cannot write."""

from storage import preferences, tables
from storage.database import Database
from storage.models import Profile, Server, Table


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database
        # For lists, which take a query. Their connections refuse every write.
        self.read, self.read_at_length = database.read, database.read_at_length

    def table(self, table_id: int) -> Table | None:
        return self._database.read_on_loop(tables.get, table_id)

    def open_table_in(self, channel_id: int) -> Table | None:
        return self._database.read_on_loop(tables.open_in_channel, channel_id)

    def profile(self, user_id: int) -> Profile:
        return self._database.read_on_loop(preferences.profile_of, user_id)

    def server(self, guild_id: int) -> Server:
        return self._database.read_on_loop(preferences.server, guild_id)

    def language_at(self, table_id: int) -> str:
        return self._database.read_on_loop(preferences.language_at, table_id)
