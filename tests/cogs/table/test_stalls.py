"""Nobody can hold a table up, or dodge a loss: nudges, absences, votes and resigning."""

import re

import pytest

from referee.timing import DAY
from storage import metadata, tables
from tests.cogs.club.clubhouse import stored
from tests.cogs.club.playing import rush
from tests.cogs.table.test_seats import propose, resign


def sides(table):
    """Whoever is awaited, and then the others."""
    (awaited,) = table.waiting
    return awaited, *(person for person in table.people if person is not awaited)


async def nudge(person, table):
    return await person.press("Nudge", on=await person.press("More", on=table.board))


@pytest.fixture
async def duel(world, trio):
    return await world.start("libertas", *trio[:2])


async def test_a_nudge_comes_once_a_turn_after_a_third_of_the_clock(world, table):
    slow, one, other = sides(table)
    await world.advance(hours=7.9)
    assert "too soon" in await nudge(one, table)
    assert "Nudge" not in (await table.hand(one)).labels
    assert "Nudge" not in (await slow.press("More", on=table.board)).message.labels
    await world.advance(hours=0.2)
    assert f"I nudged {slow.name}" in await one.press("Nudge", on=await table.hand(one))
    assert f"{one.name} is waiting for your move" in slow.dm and not slow.dm.silent
    assert "already been nudged" in await nudge(other, table)


@pytest.mark.parametrize("shield", ["quiet", "reminders", "away"])
async def test_some_people_are_not_nudged(world, table, shield):
    slow, one, _ = sides(table)
    await world.advance(hours=9)
    if shield == "quiet":
        hour = world.now.hour
        await slow.command("settings", quiet_hours=f"{hour:02}:00-{(hour + 3) % 24:02}:00")
    elif shield == "reminders":
        await slow.press("Turn reminders off", on=await slow.command("settings"))
    else:
        await slow.command("away", until="2 days")
    assert "Nobody can be nudged" in await nudge(one, table)
    await world.advance(hours=4)
    assert "waiting for your move" not in slow.dms.text


async def test_with_no_clock_a_week_brings_one_reminder_and_a_vote(world, trio):
    table = await world.start("libertas", *trio[:2], pace="none")
    slow, other = sides(table)
    await world.advance(days=6.9)
    assert "⏰" not in slow.dms.text and "stand-in" not in other.dms.text
    await world.advance(days=0.2)
    await other.press(f"Stand-in for {slow.name}", on=other.dm)
    assert other in table.waiting and slow.dms.text.count("⏰") == 1
    assert "needs 1 more player" in await propose(other, table, "close")
    await slow.press("Take my seat back")
    await table.move(other)
    assert slow in table.waiting


async def test_a_game_from_before_there_were_alarms_for_long_waits_gets_one(world, trio):
    table = await world.start("libertas", *trio[:2], pace="none")
    slow, _ = sides(table)

    def as_released(db):
        tables.put_off(db, int(table.id), None)
        db.execute("DELETE FROM marks WHERE name = 'long_waits_woken'")
        assert metadata.get(db, "long_waits_woken") is None

    await world.call(world.bot.referee.database.write(as_released))
    await world.restart()
    await world.advance(days=7.1)
    assert "⏰" in slow.dm


async def test_an_absence_is_told_and_shown_but_not_again_and_again(world, table):
    away, one, _ = sides(table)
    for until in ("3 days", "back", "4 days", "back", "5 days"):
        await away.command("away", until=until)
    news = f"{away.name} is away until"
    assert one.dms.text.count(news) == 1 and one.dm.silent
    for shown in (table.board, await one.command("tables"), await one.command("games")):
        assert news in shown
    await world.advance(hours=1.1)
    assert one.dms.text.count(news) == 2


async def test_an_absence_never_stops_a_live_clock(world, trio):
    await trio[0].command("away", until="3 days")
    table = await world.start("libtis", trio[0], computers=2, pace="live")
    await world.advance(minutes=5.5)
    assert "ran out of time" in await trio[0].press("Log", on=table.board)


async def test_a_stand_in_can_play_a_whole_game_for_someone_away_who_is_no_leaver(world, duel):
    away, other = sides(duel)
    await away.press("Let a stand-in play", on=await away.command("away", until="5 days"))
    assert other in duel.waiting and "a stand-in plays meanwhile" in duel.board
    assert "needs 1 more player" in await propose(other, duel, "close")
    await rush(world, duel)
    assert duel.over and "left the game" not in duel.board
    assert " of 2**" in await away.command("stats history")


async def test_a_seat_comes_back_when_the_absence_ends(world, duel):
    away, other = sides(duel)
    await away.press("Let a stand-in play", on=await away.command("away", until="6 hours"))
    await world.advance(hours=6.1)
    await duel.move(other)
    assert away in duel.waiting
    assert "Let a stand-in play" in await away.command("away", until="1 day")


async def test_a_game_against_computers_waits_for_someone_away(world, trio):
    table = await world.start("libtis", trio[0], computers=2)
    await trio[0].press("Let a stand-in play", on=await trio[0].command("away", until="20 days"))
    await world.advance(days=19)
    assert await table.move(trio[0])


async def test_after_three_days_a_stand_in_is_voted_in_for_the_whole_absence(world, table):
    away, one, other = sides(table)
    await away.command("away", until="21 days")
    await world.advance(days=2.9)
    assert "Stand-in" not in await one.press("More", on=table.board)
    await world.advance(days=0.2)
    label = f"Stand-in for {away.name}"
    assert "needs 1 more" in await one.press(label, on=one.dm)
    assert "your own move" in await away.press(label, on=table.board)
    await other.press(label, on=other.dm)
    assert "a stand-in plays meanwhile" in table.board and "I'm back" in away.dm.labels
    await away.press("I'm back", on=away.dm)
    assert "stand-in plays" not in table.board
    await away.command("away", until="10 days")
    assert "a stand-in plays meanwhile" in table.board


@pytest.mark.parametrize("objection", [False, True])
async def test_a_vote_on_a_stand_in_does_not_wait_for_the_silent(world, table, objection):
    away, one, other = sides(table)
    await away.command("away", until="21 days")
    await world.advance(days=3.1)
    await one.press("Stand-in for…", on=one.dm)
    if objection:
        await other.press("Keep waiting", on=other.dm)
    await world.advance(days=0.8)
    assert ("a stand-in plays meanwhile" in table.board) != objection


async def test_an_undo_does_not_wipe_out_an_absence_that_has_ended(world, trio):
    table = await world.start("libtis", *trio)
    away, one, _ = sides(table)
    await away.command("away", until="21 days")
    await world.advance(days=2.9)
    await away.command("away", until="back")
    await table.move(away)
    await away.press("Undo…")
    await world.advance(days=0.2)
    assert f"Stand-in for {away.name}" in one.dm.labels


async def test_an_undo_does_not_start_the_three_days_again(world, trio):
    table = await world.start("libtis", *trio)
    away, one, _ = sides(table)
    await away.command("away", until="21 days")
    await world.advance(days=2.9)
    await table.move(away)
    await away.press("Undo…")
    await world.advance(days=0.2)
    assert f"Stand-in for {away.name}" in one.dm.labels


def can_undo(panel):
    return any(label.startswith("Undo") for label in panel.labels)


async def awaited_again(world, table):
    """Someone whose move can be taken back, and has led straight to their next decision."""
    for _ in range(30):
        await rush(world, table, moves=1)
        undo = (await world.call(world.bot.referee.reader.read(tables.vault, int(table.id))))[
            0
        ].undo
        seats = (await stored(world, table)).seats
        if undo and [n for n, seat in enumerate(seats) if seat.waiting] == [undo.seat]:
            mover = next(each for each in table.people if each.id == seats[undo.seat].user_id)
            return mover, next(each for each in table.people if each is not mover)
    raise AssertionError("Nobody moved twice in a row")


async def two_in_a_row(world, trio, game, **terms):
    table = await world.start(game, *trio, **terms)
    await rush(world, table, moves=4 * (game == "arena"))
    return table, *await awaited_again(world, table)


@pytest.mark.parametrize("game", ["libertalia", "arena"])
async def test_time_spent_before_an_undo_stays_spent(world, trio, game):
    table, slow, _ = await two_in_a_row(world, trio, game)
    await world.advance(hours=20)
    await slow.press("Undo…", on=await table.hand(slow))
    await world.advance(hours=3.9)
    assert "ran out of time" not in await slow.press("Log", on=table.board)
    await world.advance(hours=0.2)
    assert f"{slow.name} ran out of time" in await slow.press("Log", on=table.board)


@pytest.mark.parametrize("game", ["libertalia", "arena"])
async def test_an_undo_gives_back_no_changes_of_quiet_hours(world, trio, game):
    table, slow, _ = await two_in_a_row(world, trio, game)
    for hour in range(5, 9):
        await slow.command("settings", quiet_hours=f"{hour}-{hour + 2}")
    await slow.press("Undo…", on=await table.hand(slow))
    await slow.command("settings", quiet_hours="12-14")
    (seat,) = [each for each in (await stored(world, table)).seats if each.user_id == slow.id]
    assert seat.rest.quiet == (8 * 60, 10 * 60)


async def test_undoing_a_move_and_making_it_again_buys_no_endless_time(world, trio):
    table, slow, _ = await two_in_a_row(world, trio, "libertalia")
    vault, _ = await world.call(world.bot.referee.reader.read(tables.vault, int(table.id)))
    await world.advance(hours=20)
    await slow.press("Undo…", on=await table.hand(slow))
    again = (await slow.command("libertalia play", move=vault.undo.notation)).message
    assert can_undo(again)
    await world.advance(hours=4.1)
    assert not can_undo(await table.hand(slow))
    assert "can no longer be taken back" in await slow.press("Undo…", on=again)


@pytest.mark.parametrize("game", ["libertalia", "arena"])
async def test_days_waited_before_an_undo_count_toward_a_stand_in(world, trio, game):
    table, slow, other = await two_in_a_row(world, trio, game, pace="none")
    await world.advance(days=6.9)
    await slow.press("Undo…", on=await table.hand(slow))
    await world.advance(days=0.2)
    assert f"Stand-in for {slow.name}" in other.dm.labels


async def test_an_earlier_move_cannot_be_undone_once_a_stand_in_is_offered(world, trio):
    table, slow, other = await two_in_a_row(world, trio, "libertalia", pace="none")
    await world.advance(days=7.1)
    assert f"Stand-in for {slow.name}" in other.dm.labels and not can_undo(await table.hand(slow))


async def test_a_week_away_from_computers_costs_no_undo(world, trio):
    table = await world.start("libertas", trio[0], computers=1, pace="none")
    await table.move(trio[0])
    await world.advance(days=8)
    await table.move(trio[0], by_hand=True)
    assert can_undo(await table.hand(trio[0]))


async def test_an_undo_cannot_wipe_out_the_votes_for_a_stand_in(world, trio):
    table = await world.start("libtis", *trio)
    away, one, _ = sides(table)
    await away.command("away", until="21 days")
    await world.advance(days=3.1)
    await one.press("Stand-in for…", on=one.dm)
    await table.move(away)
    assert not can_undo(await table.hand(away))


@pytest.mark.parametrize("pace", ["relaxed", "none"])
async def test_coming_back_and_leaving_again_calls_a_vote_off_only_once(world, trio, pace):
    table = await world.start("libtis", *trio, pace=pace)
    away, one, _ = sides(table)
    await away.command("away", until="10 days")
    await world.advance(days=3.1)
    await away.command("away", until="back")
    assert "Stand-in" not in await one.press("More", on=table.board)
    await away.command("away", until="10 days")
    await one.press("Stand-in for…", on=await one.press("More", on=table.board))
    for _ in range(2):
        await away.command("away", until="back")
        await away.command("away", until="10 days")
        await world.advance(hours=10.1)
    assert one.dms.text.count("Shall a stand-in play") == 2
    assert "a stand-in plays meanwhile" in table.board


@pytest.mark.parametrize("closed_dms", [False, True])
async def test_a_proposal_reaches_the_opponent_who_can_turn_it_down(world, duel, closed_dms):
    ann, bob = duel.people
    if closed_dms:
        bob.close_dms()
    await propose(ann, duel, "pause")
    place = world.channel if closed_dms else bob.dms
    (asked,) = (m for m in place.messages if "Ann proposes to pause" in m and not m.silent)
    assert asked.labels == ["Agree to pause", "Decline"]
    await bob.press("Decline", on=asked)
    assert "Proposed" not in duel.board
    assert "turned down" in await propose(ann, duel, "pause")


async def test_nobody_agrees_at_a_table_of_one(world, trio):
    table = await world.start("libtis", trio[0], computers=2)
    replies = [await propose(trio[0], table, motion) for motion in ("pause", "resume") * 4]
    await propose(trio[0], table, "close")
    replies.append(await trio[0].press("Close the game"))
    assert "closed this table" in world.channel.last
    everything = [world.channel.text, trio[0].dms.text, *(reply.text for reply in replies)]
    assert "agreed" not in " ".join(everything).lower()


@pytest.mark.parametrize("motion", ["close", "live", "none"])
async def test_a_majority_cannot_wipe_out_a_rated_game(world, table, trio, motion):
    ann, bob, cy = trio
    await propose(ann, table, motion)
    assert "needs 1 more player" in await bob.press("Agree to…", on=bob.dm)
    assert "Agreed" in await cy.press("Agree to…", on=cy.dm)


async def test_a_majority_cannot_keep_resetting_the_clock(world, table, trio):
    ann, bob, _ = trio
    for pace, answer in (("relaxed", "Agreed"), ("daily", "Agreed"), ("relaxed", "needs 1 more")):
        await propose(ann, table, pace)
        assert answer in await bob.press("Agree to…", on=bob.dm)


@pytest.mark.parametrize("days", [(0, 0, 0), (10, 4.1)])
async def test_a_table_has_three_pauses_and_fourteen_days(world, table, trio, days):
    ann, bob, _ = trio
    old_menu = await ann.press("More", on=table.board)
    for length in days:
        await propose(ann, table, "pause")
        await bob.press("Agree to pause", on=table.board)
        await world.advance(days=length)
        if (await stored(world, table)).paused:
            await propose(ann, table, "resume")
            await bob.press("Agree to resume", on=table.board)
    assert ("pause has run out" in world.channel.text) == any(days)
    assert "used up its pauses" in await ann.pick("pause", on=old_menu)


@pytest.mark.parametrize("presses", [["Resume"], ["Pause", "Resume"]])
async def test_a_pause_that_a_moderator_ends_uses_up_only_its_own_days(world, trio, presses):
    ann, bob, _ = trio
    duel = await world.start("libtis", ann, bob, computers=1)
    mo = world.person("Mo", moderator=True)
    await propose(ann, duel, "pause")
    await bob.press("Agree to pause", on=bob.dm)
    await world.advance(days=4)
    for label in presses:
        await mo.press(label, on=await mo.command("manage table"))
    await propose(ann, duel, "pause")
    await bob.press("Agree to pause", on=bob.dm)
    left = (await stored(world, duel)).expires_at - world.now.timestamp()
    assert left == pytest.approx(10 * DAY, abs=60)


async def test_resigning_a_duel_ends_it_as_a_rated_win_that_reveals_nothing(world, duel):
    ann, bob = duel.people
    assert "🏆 Bob wins by resignation." in await resign(ann, duel)
    assert "🏆 Bob wins by resignation." in duel.board and "Bob: 1000 → **1" in duel.board
    assert duel.board.labels == ["Rematch", "Log"] and "secret" not in duel.board
    assert bob.dm.content.endswith("you won by resignation") and not bob.dm.silent
    assert "computer" not in world.channel.last.text.lower()
    history = await bob.command("stats history")
    assert "won by resignation** · +" in history
    assert "ended by resignation" in await bob.pick(duel.id, on=history)
    assert "left** · -" in await ann.command("stats history")
    await bob.press("Rematch", on=duel.board)
    assert any("Join" in message.labels for message in world.channel.messages)


async def test_a_win_by_resignation_earns_league_points(world):
    mo, bob = world.person("Mo", moderator=True), world.person("Bob")
    await mo.command("league new", name="Winter", ends="4 weeks", points="5, 2")
    table = await world.start("libertas", mo, bob)
    await rush(world, table, moves=8)
    await resign(mo, table)
    standings = await bob.command("league standings")
    assert re.search(r"Bob\D+5\b", standings.text)


async def test_the_game_goes_on_until_one_side_is_left(world, table, trio):
    ann, bob, _ = trio
    await resign(ann, table)
    assert not table.over
    await resign(bob, table)
    assert "🏆 Cy wins by resignation." in table.board
    assert "left** · -" in await ann.command("stats history")


async def test_the_last_person_to_resign_frees_the_channel(world, trio):
    ann, bob, _ = trio
    table = await world.start("libtis", ann, bob, computers=1)
    await resign(ann, table)
    assert not table.over
    await resign(bob, table)
    assert "closed when its last player resigned" in world.channel.last
    assert "left** · -" in await ann.command("stats history")
    await world.open("libtis", ann)


async def test_one_of_two_cannot_keep_a_game_paused(world, duel):
    ann, bob = duel.people
    await propose(ann, duel, "pause")
    await bob.press("Agree to pause", on=bob.dm)
    assert "The game goes on" in await propose(bob, duel, "resume")
    await bob.press("Let a stand-in play", on=await bob.command("away", until="5 days"))
    assert "needs 1 more player" in await propose(ann, duel, "pause")


@pytest.mark.parametrize("objection", [False, True])
async def test_a_late_vote_for_a_stand_in_waits_only_for_an_objector(world, table, objection):
    away, one, other = sides(table)
    await away.command("away", until="21 days")
    await world.advance(days=3.1)
    if objection:
        await other.press("Keep waiting", on=other.dm)
    await world.advance(days=1)
    assert ("takes over" in await one.press("Stand-in for…", on=one.dm)) != objection
    assert ("proposes a stand-in" in other.dm) == objection


async def test_a_team_is_beaten_only_when_all_of_it_has_resigned(world):
    people = world.people("Ann", "Bob", "Cy", "Di")
    table = await world.start("limbo", *people, mode="battle")
    # The sides sit alternately.
    first, second, third, fourth = world.people(
        *(s.name for s in (await stored(world, table)).seats)
    )
    await resign(first, table)
    assert not table.over
    await resign(third, table)
    assert f"🏆 {second.name} and {fourth.name} win by resignation." in table.board
