"""A server's settings. Each change goes in the moderation log."""

import json
from dataclasses import replace
from sqlite3 import Connection
from typing import Any

from referee.referee import Referee
from storage import moderation_log, preferences
from storage.moderation_log import Action, ModerationEntry


async def change(referee: Referee, guild_id: int, user_id: int, chosen: dict[str, Any]) -> None:
    await referee.database.write(_store, guild_id, user_id, referee.now(), chosen)


def _store(db: Connection, guild_id: int, user_id: int, now: float, chosen: dict[str, Any]) -> None:
    before = preferences.server(db, guild_id)
    if preferences.change_server(db, guild_id, lambda old: replace(old, **chosen)) != before:
        entry = ModerationEntry(guild_id, now, Action.SET, user_id, detail=json.dumps(chosen))
        moderation_log.add(db, entry)
