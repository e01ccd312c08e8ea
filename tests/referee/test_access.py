from referee.refusals import Why
from referee.tables import access, seats
from storage.models import Pace, Parting, Server
from tests.referee.asking import ANN, BOB, CY, DEE, ELSEWHERE, SERVER, refused, started


async def test_a_table_is_reached_from_its_server_or_by_its_own_players(referee):
    table = await started(referee, ANN, BOB, CY)
    await referee.change(table.id, seats.give_up, CY, Parting.RESIGNED)
    table = referee.reader.table(table.id)
    assert access.reach(table, DEE, SERVER) is table
    for place in (ELSEWHERE, None):
        assert access.reach(table, ANN, place) is table
        assert access.reach(table, CY, place) is table
        with refused(Why.NO_SUCH_TABLE):
            access.reach(table, DEE, place)
    with refused(Why.NO_SUCH_TABLE):
        access.reach(None, ANN, SERVER)


async def test_only_players_watch_a_table_in_a_channel_that_they_cannot_see(referee):
    table = await started(referee, ANN, BOB, CY)
    access.check_may_watch(table, ANN, sees_channel=False)
    access.check_may_watch(table, DEE, sees_channel=True)
    with refused(Why.OUT_OF_SIGHT):
        access.check_may_watch(table, DEE, sees_channel=False)


async def test_a_moderator_reaches_only_their_own_servers_tables(referee):
    table = await started(referee, ANN, BOB, CY)
    assert (await referee.reader.read(access.reach_to_moderate, table.id, SERVER)).id == table.id
    with refused(Why.NO_SUCH_TABLE):
        await referee.reader.read(access.reach_to_moderate, table.id, ELSEWHERE)


def test_moderators_manage_the_server_or_have_its_chosen_role():
    plain, with_role = Server(SERVER), Server(SERVER, moderator_role_id=5)
    assert access.is_moderator(plain, [], manages_server=True)
    assert access.is_moderator(with_role, [4, 5], manages_server=False)
    assert not access.is_moderator(with_role, [4], manages_server=False)
    assert not access.is_moderator(plain, [5], manages_server=False)


async def test_the_next_table_is_the_one_whose_deadline_is_nearest(referee):
    # In Libertalia everyone chooses at once, so each of these waits for Ann.
    relaxed, live, daily = [
        await started(referee, ANN, BOB, game="libertalia", channel=channel, pace=pace)
        for channel, pace in enumerate((Pace.RELAXED, Pace.LIVE, Pace.DAILY))
    ]
    listed = await referee.reader.read(access.tables_by_urgency, ANN)
    assert [table.id for table in listed] == [live.id, daily.id, relaxed.id]
    assert (await referee.reader.read(access.next_table, ANN, live.id)).id == daily.id
    assert await referee.reader.read(access.next_table, CY, live.id) is None
