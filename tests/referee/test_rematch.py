from engines.levels import Level
from referee.refusals import Why
from referee.tables import lifecycle, lobby, rematch, seats
from storage.models import Cause, Pace, Parting, Phase
from tests.referee.asking import ANN, BOB, CY, DEE, refused, started


async def ended(referee, table):
    await referee.change(table.id, lifecycle.close, Cause.AGREED)
    return referee.reader.table(table.id)


async def reopen(referee, table, person):
    return await referee.open_table(*await referee.reader.read(rematch.plan, table, person, "Bob"))


async def test_a_rematch_has_the_same_terms_and_computers_and_seats_only_who_asked(referee):
    terms = {"pace": Pace.RELAXED, "options": {"jokers": 0}}
    table = await started(referee, ANN, BOB, CY, computers=[Level.HARD], **terms)
    await referee.change(table.id, seats.give_up, CY, Parting.RESIGNED)
    table = await ended(referee, table)
    assert await referee.reader.read(rematch.already_open, table, BOB) is None

    again = await reopen(referee, table, BOB)
    assert (again.phase, again.owner_id, again.terms) == (Phase.LOBBY, BOB, table.terms)
    # The computer that played on for Cy was never one of the table's own.
    assert [(seat.user_id, seat.level) for seat in again.seats] == [(BOB, "normal"), (None, "hard")]
    assert (await referee.reader.read(rematch.already_open, table, ANN)).id == again.id
    with refused(Why.CHANNEL_TAKEN):
        await reopen(referee, table, ANN)


async def test_a_rematch_is_for_the_games_players(referee):
    table = await ended(referee, await started(referee, ANN, BOB, CY))
    with refused(Why.NOT_A_PLAYER):
        await referee.reader.read(rematch.already_open, table, DEE)
    with refused(Why.NOT_A_PLAYER):
        await reopen(referee, table, DEE)


async def test_another_table_in_the_channel_is_not_the_rematch(referee):
    table = await ended(referee, await started(referee, ANN, BOB, CY))
    await started(referee, ANN, BOB, DEE)
    assert await referee.reader.read(rematch.already_open, table, ANN) is None


async def test_a_rematch_for_a_role_lets_its_players_back_without_it(referee):
    table = await ended(referee, await started(referee, ANN, BOB, CY, role_id=5))
    again = await reopen(referee, table, BOB)
    await referee.change(again.id, lobby.join, ANN, "Ann")
    with refused(Why.NOT_INVITED):
        await referee.change(again.id, lobby.join, DEE, "Dee")
    assert [seat.user_id for seat in referee.reader.table(again.id).seats] == [BOB, ANN]
