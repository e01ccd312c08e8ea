"""Whole games in a moment, for tests of what comes after them."""

import json

from demo.places import Place
from engines.chance import QuickChance
from referee.tables import after_change
from referee.tables.moves import computer_moves, move_by_text
from storage import tables


def threads_of(world, named):
    channels = world.backend.channels.values()
    return [Place(world.platform, each.id) for each in channels if named in (each.name or "")]


async def table_in(world, place):
    """The open table in a channel or a thread."""
    return await world.call(world.bot.referee.database.read(tables.open_in_channel, place.id))


async def rush(world, table, moves=10_000):
    """Random moves for every seat, through the referee but with no buttons, in one commit."""

    def run(session):
        engine, chance = session.engine, QuickChance(session.vault.secret)
        for _ in range(moves):
            if not session.table.open:
                break
            number = after_change.computer_to_move(session.table)
            by_computer = number is not None
            number = number if by_computer else engine.waiting(session.state)[0]
            seat = session.table.seats[number]
            move = engine.notation(engine.random_move(session.state, number, chance))
            if by_computer:
                computer_moves(session, number, seat.decision, move)
            else:
                move_by_text(session, seat.user_id, None, move)
            after_change.follow_engine(session)
        session.presser = None

    await world.call(world.bot.referee.change(int(table.id), run))


def final_post(place):
    return next(message for message in place.newest_first() if "Download" in message.labels)


async def record_in(place, person):
    reply = await person.press("Download", on=final_post(place))
    (data,) = reply.message.files.values()
    return json.loads(data)


async def resign(person, place):
    board = next(message for message in place.newest_first() if "More" in message.labels)
    reply = await person.press("Resign", on=await person.press("More", on=board))
    await person.press("Yes, resign", on=reply)
