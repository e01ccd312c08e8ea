"""What becomes of a member's seats and results when they leave a server, or change their name."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from referee.admin.moderation import change_if_sound
from referee.competitions import entrants
from referee.referee import Referee
from referee.tables import lobby, seats
from referee.tables.session import Session
from storage import leagues, players, tables


async def depart(referee: Referee, guild_id: int, user_id: int) -> None:
    """They give up every seat on that server, and are drawn in no further round."""
    database = referee.database
    if player := await database.read(players.find, guild_id, user_id):
        await database.write(entrants.withdraw_from_all, player.id)
        referee.rebuilder.poke()
    for table in await database.read(tables.open_with, user_id):
        if table.guild_id == guild_id:
            await change_if_sound(referee, table.id, partial(seats.depart, user_id=user_id))
    for table in await database.read(tables.hosted_by, user_id):
        if table.guild_id == guild_id:
            await change_if_sound(referee, table.id, partial(lobby.lose_host, user_id=user_id))


async def follow_name(
    referee: Referee, guild_id: int, user_id: int, name: str, retitle: Callable[[str, str], str]
) -> None:
    """`retitle(table's name, their old name)` gives what a table is to be called now."""
    database = referee.database
    player = database.read_on_loop(players.find, guild_id, user_id)
    if player and player.name != name:
        await database.write(_rename_player, guild_id, user_id, name)
        referee.rebuilder.poke()
    for table_id in database.read_on_loop(tables.misnaming, guild_id, user_id, name):
        rename = partial(_rename_at, user_id=user_id, name=name, retitle=retitle)
        await change_if_sound(referee, table_id, rename)


def _rename_player(db: Connection, guild_id: int, user_id: int, name: str) -> None:
    players.rename(db, guild_id, user_id, name)
    for league in leagues.of_server(db, guild_id):
        leagues.touch(db, league.id)


def _rename_at(
    session: Session, user_id: int, name: str, retitle: Callable[[str, str], str]
) -> None:
    table = session.table
    for held in (table.seats, table.stays):
        for each in held:
            if each.user_id == user_id:
                table.name, each.name = retitle(table.name, each.name), name
    session.board_behind = True
