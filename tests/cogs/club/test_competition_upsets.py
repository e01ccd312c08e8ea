"""Every way in which a round could stall, and what an organiser can do about a competition."""

import pytest

from referee.tables import rematch
from tests.cogs.club.clubhouse import bot_removed, press_id, sql
from tests.cogs.club.competing import Cup, names_at
from tests.cogs.club.playing import final_post, resign, rush
from tests.cogs.club.test_fairness import exported


async def test_too_few_sign_ups_call_it_off(world):
    cup = await Cup.begun(world, 3)
    assert "called off, as fewer than 4" in world.channel.last
    assert "Sign up" not in cup.post.labels


@pytest.mark.parametrize(
    ("command", "options", "complaint"),
    [
        ("knockout", {"game": "limbo", "options": "mode=battle"}, "cannot be played in teams"),
        ("knockout", {"game": "limbo", "size": 3, "go_on": 2}, "tables of four or more"),
        ("knockout", {"game": "limbo", "round_length": "soon"}, "as a length of time"),
        ("knockout", {"game": "limbo", "round_length": "1 year"}, "10 minutes to 60 days"),
        ("knockout", {"game": "limbo", "starts": "2 days ago"}, "still to come"),
        ("new", {"rounds": 3}, "Name one game"),
        ("new", {"rounds": 3, "games": "limbo", "ends": "May"}, "Leave `ends` out"),
        ("new", {"seating": "swiss", "ends": "May"}, "Give `rounds` too"),
        ("new", {}, "Say when the season `ends`"),
    ],
)
async def test_terms_that_cannot_work_are_refused(world, command, options, complaint):
    mo, options = world.person("Mo", moderator=True), {"starts": "1 day"} | options
    assert complaint in await mo.command(f"league {command}", name="Cup", **options)
    assert not world.channel.messages


async def test_rating_seeds_the_field_and_the_top_seed_has_the_bye(world):
    cup = await Cup.announced(world, 5)
    earlier = await world.start("libtis", cup.people["Ann"], cup.people["Bob"], computers=1)
    await rush(world, earlier)
    sql(world, "UPDATE placings SET mu = iif(seat, 40, 10)")
    await world.advance(hours=1)
    seeds = await cup.seeds()
    assert (seeds[0], seeds[-1]) == ("Bob", "Ann")
    assert "Bye: Bob (1)" in cup.post
    assert cup.told("Bob", "you have a bye") == 1


async def test_stand_ins_finish_at_the_deadline_which_outages_and_pauses_put_off(world):
    cup = await Cup.begun(world, 4, size=2, round_length="10 hours")
    await world.restart(days=3)
    await cup.mo.press("Pause", on=await cup.organise())
    await world.advance(hours=11)
    await cup.mo.press("Resume", on=await cup.organise())
    await world.advance(hours=9)
    first, second = await cup.open_tables()
    assert "stand-ins finish this game" not in cup.thread(first).text
    await rush(world, second)
    await world.advance(hours=1.1)
    assert "goes on to round 2" in final_post(cup.thread(first))
    assert len(await cup.open_tables()) == 1 and cup.said("results · Round 1") == 1
    assert "paused the league" in await cup.log() and "resumed the league" in await cup.log()


async def test_no_round_starts_while_paused(world):
    cup = await Cup.begun(world, 4, "league new", rounds=2, size=2)
    met = {frozenset(names_at(table)) for table in await cup.open_tables()}
    await cup.mo.press("Pause", on=await cup.organise())
    await cup.play_round()
    assert not await cup.open_tables()
    await cup.mo.press("Resume", on=await cup.organise())
    again = {frozenset(names_at(table)) for table in await cup.open_tables()}
    assert len(again) == 2 and not again & met


async def test_a_table_with_no_result_is_replayed_once_and_then_goes_by_seed(world):
    cup = await Cup.begun(world, 4)
    for warning in ("it is played again", "it goes to the higher seeds"):
        (table,) = await cup.open_tables()
        await cup.close(table)
        assert "has no result" in cup.thread(table).text
        assert cup.said(warning) == 1 and not await cup.open_tables()
        await world.advance(hours=24.1)
    assert cup.said(f"**{(await cup.seeds())[0]}** wins Cup") == 2, "the podium and the post"


async def test_a_void_game_is_decided_and_a_void_final_replayed(world):
    cup = await Cup.begun(world, 4, size=2)
    first, second = await cup.open_tables()
    await rush(world, first)
    (loser,) = [name for name in names_at(first) if cup.told(name, "you are out")]
    await cup.void(first)
    await rush(world, second)
    assert not await cup.open_tables()
    page = await cup.mo.pick("Round 1, table 1", on=await cup.organise())
    await cup.mo.pick(loser, on=page)
    assert "settled" in await cup.mo.press("Replay it", on=page.message)
    (final,) = await cup.open_tables()
    assert loser in names_at(final)

    await rush(world, final)
    await cup.void(final)
    assert "has since been voided" in cup.post
    await cup.mo.press(
        "Replay it", on=await cup.mo.pick("Round 2, table 1", on=await cup.organise())
    )
    (again,) = await cup.open_tables()
    assert names_at(again) == names_at(final)
    await rush(world, again)
    assert cup.said("🥇") == 2 and "voided" not in cup.post
    assert "decided" in await cup.log() and "replayed in" in await cup.log()


async def test_resignations_and_withdrawals_leave_a_champion_by_walkover(world):
    cup = await Cup.begun(world, 4, size=2)
    first, second = await cup.open_tables()
    quitter, winner = names_at(first)
    await resign(cup.people[quitter], cup.thread(first))
    assert f"**{winner}** goes on" in cup.thread(first).text
    await cup.people[winner].press("Withdraw", on=cup.post)
    await cup.people[winner].press("Yes, withdraw")
    assert "stay out" in await cup.people[winner].press("Be a reserve", on=cup.post)
    removed, last = names_at(second)
    await cup.mo.pick(removed, on=await cup.mo.press("Withdraw someone", on=await cup.organise()))
    assert cup.told(removed, "has withdrawn you") == 1
    await rush(world, second)
    assert f"**{last}** wins Cup" in cup.post and cup.told(last, "wins Cup") == 1


async def test_with_nobody_left_it_ends_without_a_winner(world):
    cup = await Cup.begun(world, 4)
    for person in cup.people.values():
        await person.press("Yes, withdraw", on=await person.press("Withdraw", on=cup.post))
    await cup.play_round()
    assert "no winner" in cup.post


async def test_a_reserve_takes_a_seat_and_a_chosen_table_is_seated(world):
    cup = await Cup.begun(world, 4, "league new", rounds=2, size=2)
    sam = world.person("Sam")
    assert "you are a reserve" in await sam.press("Be a reserve", on=cup.post)
    assert "moderator" in await sam.press("Organise", on=cup.post)
    old, other = names_at((await cup.open_tables())[0])
    await cup.mo.pick(old, on=await cup.mo.pick("Sam", on=await cup.organise()))
    assert names_at((await cup.open_tables())[0]) == ["Sam", other]
    assert "given you a place" in sam.dms.text
    assert "stay out" in await cup.people[old].press("Be a reserve", on=cup.post)
    panel = (await cup.organise()).message
    assert "still in" in await press_id(cup.mo, panel, "together:0:1", sam.id, cup.mo.id, kind=5)
    await press_id(cup.mo, panel, "together:0:1", sam.id, cup.people[other].id, kind=5)
    await cup.play_round()
    assert {"Sam", other} in [set(names_at(table)) for table in await cup.open_tables()]
    assert "the place of" in await cup.log() and "chose a table" in await cup.log()


async def test_a_reserve_plays_for_a_place_that_rested_on_a_void_game(world):
    cup = await Cup.begun(world, 4, size=2, round_length="2 hours")
    first, second = await cup.open_tables()
    loser, winner = names_at(first)
    await resign(cup.people[loser], cup.thread(first))
    await world.person("Sam").press("Be a reserve", on=cup.post)
    await cup.mo.pick(winner, on=await cup.mo.pick("Sam", on=await cup.organise()))
    await cup.void(first)
    await resign(cup.people[names_at(second)[0]], cup.thread(second))
    await world.advance(hours=2.1)
    assert [names_at(table) for table in await cup.open_tables()] == [[loser, "Sam"]]
    assert "Round 1 of 2" in cup.post


async def test_it_goes_on_by_dm_when_its_channel_is_deleted(world):
    cup = await Cup.announced(world, 4, size=2)
    world.channel.delete()
    await world.advance(hours=1)
    for _ in range(2):
        for table in await cup.open_tables():
            awaited = next(seat.name for seat in table.seats if seat.waiting)
            assert any("move:" in str(each.raw) for each in cup.people[awaited].dm.controls)
        await cup.play_round()
    assert all(cup.told(name, "wins Cup") == 1 for name in cup.people)


async def test_it_goes_on_by_dm_when_threads_are_refused_for_hours(world):
    cup = await Cup.announced(world, 4)
    world.channel.deny("create_public_threads")
    await world.advance(hours=2)
    assert not await cup.open_tables()
    await world.advance(hours=4)
    assert len(await cup.open_tables()) == 1


async def test_it_waits_while_the_bot_is_removed(world):
    cup = await Cup.announced(world, 4)
    with bot_removed(world):
        await world.advance(hours=3)
        assert not await cup.open_tables()
    await world.advance(hours=1.1)
    assert not (await cup.open_tables())[0].channel_gone


async def test_a_table_that_cannot_be_loaded_is_written_off_at_the_deadline(world):
    cup = await Cup.begun(world, 4, round_length="2 hours")
    (table,) = await cup.open_tables()
    sql(world, "UPDATE vaults SET facts = 'x'")
    await world.advance(hours=4.1)
    assert [each.id != table.id for each in await cup.open_tables()] == [False, True]


async def test_its_rounds_and_terms_are_not_an_organisers_to_change(world):
    cup = await Cup.announced(world, 4)
    assert "its own rounds" in await cup.mo.command("league round")
    assert "ends by itself" in await cup.mo.command("league edit", ends="3 days")
    await cup.mo.command("league edit", starts="now")
    await world.advance(seconds=5)
    assert len(await cup.open_tables()) == 1
    assert "until sign-up closes" in await cup.mo.command("league edit", starts="2 days")


async def test_someone_who_has_left_the_server_is_not_seated(world):
    cup = await Cup.announced(world, 5)
    world.backend.get_guild(world.server.id).members.pop(cup.people["Di"].id)
    await world.advance(hours=1)
    (table,) = await cup.open_tables()
    assert sorted(names_at(table)) == ["Ann", "Bob", "Cy", "Ed"]


async def test_a_leagues_void_game_is_awarded_or_struck_out(world):
    cup = await Cup.begun(world, 6, "league new", rounds=1, size=3)
    first, second = await cup.open_tables()
    await cup.close(first)
    await cup.close(second)
    winner, *level = names_at(first)
    await cup.mo.pick(winner, on=await cup.mo.pick("Round 1, table 1", on=await cup.organise()))
    page = await cup.mo.pick("Round 1, table 2", on=await cup.organise())
    await cup.mo.press("Strike it out", on=page)
    assert f"**{winner}** wins Cup" in cup.post and f"1st · {winner} · **5**" in cup.post
    assert all(f"2nd · {name} · **2.5**" in cup.post for name in level)
    assert "ends by itself" in await cup.mo.command("league edit", same_opponents=1)
    assert await exported(cup.mo) == {winner: (5, 1)} | dict.fromkeys(level, (2.5, 1))


async def test_a_stand_in_wins_nothing_for_people_who_never_came(world):
    cup = await Cup.begun(world, 4, game="limbo", pace="live", round_length="2 hours")
    await world.advance(hours=1.9)
    assert (await cup.open_tables())[0].paused
    await world.advance(hours=0.2)
    assert not await cup.open_tables() and "no winner" in cup.post


async def test_the_deadline_waits_for_a_moderators_pause(world):
    cup = await Cup.begun(world, 4, game="limbo", round_length="2 hours")
    thread = cup.thread((await cup.open_tables())[0])
    await cup.mo.press("Pause", on=await cup.mo.command("manage table", where=thread))
    await world.advance(hours=3)
    await cup.mo.press("Resume", on=await cup.mo.command("manage table", where=thread))
    await world.advance(hours=1.1)
    assert "is the champion" in final_post(thread)


async def test_the_deadline_ends_a_pause_that_the_players_voted(world):
    cup = await Cup.begun(world, 4, game="limbo", round_length="2 hours")
    thread = cup.thread((await cup.open_tables())[0])
    board = next(each for each in thread.newest_first() if "More" in each.labels)
    for person in [*cup.people.values()][:3]:
        await person.pick("pause", on=await person.press("More", on=board))
    assert (await cup.open_tables())[0].paused
    await world.advance(hours=2.1)
    assert "is the champion" in final_post(thread) and cup.said("🥇") == 1


async def test_an_undealable_round_holds_nothing_up(world):
    cup = await Cup.announced(world, 4, game="arena", round_length="1 hour")
    sql(world, "INSERT INTO server_packs VALUES (?, 'arena', 'no pack')", world.server.id)
    await world.advance(hours=3.1)
    assert f"**{(await cup.seeds())[0]}** wins Cup" in cup.post
    assert "twice without a result" in cup.post


async def test_the_table_of_a_deleted_competition_is_an_ordinary_one(world):
    cup = await Cup.begun(world, 4)
    (table,) = await cup.open_tables()
    reply = await cup.mo.press("Delete this league", on=await cup.mo.command("league edit"))
    await cup.mo.press("Delete it", on=reply)
    await rush(world, table)
    assert "Knockout" not in final_post(cup.thread(table))


async def test_with_dms_closed_the_news_is_a_mention(world):
    cup = await Cup.announced(world, 5)
    for person in cup.people.values():
        person.close_dms()
    await world.advance(hours=1)
    (table,) = await cup.open_tables()
    await rush(world, table)
    for news, count in (("you have a bye", 1), ("you go on to round 2", 2), ("you are out", 2)):
        told = [each for each in cup.thread(table).messages if news in each]
        assert len(told) == count and all(each.pings for each in told)


async def test_a_team_that_wins_by_resignation_is_not_made_to_play_again(world):
    cup = await Cup.begun(world, 4, "league new", rounds=1, game="limbo", options="mode=battle")
    (table,) = await cup.open_tables()
    # The sides sit alternately.
    losers, winners = names_at(table)[::2], names_at(table)[1::2]
    for name in losers:
        await resign(cup.people[name], cup.thread(table))
    assert not cup.said("has no result") and "share Cup" in cup.post
    (podium,) = [each for each in world.channel.messages if "🥇" in each]
    assert all(f"1st · {name}" in podium for name in winners)
    assert not any(f"· {name}" in podium for name in losers)


async def test_a_league_that_nobody_played_has_no_winner(world):
    terms = {"game": "limbo", "pace": "live", "round_length": "2 hours"}
    cup = await Cup.begun(world, 4, "league new", rounds=1, **terms)
    await world.advance(hours=2.1)
    assert "no winner" in cup.post


async def test_a_table_that_waited_for_a_thread_still_has_its_whole_round(world):
    cup = await Cup.announced(world, 4, game="limbo", round_length="3 hours")
    world.channel.deny("create_public_threads")
    await world.advance(hours=7)
    assert [table.overtime for table in await cup.open_tables()] == [False]
    await world.advance(hours=2)
    assert not await cup.open_tables()


async def test_points_cannot_change_under_a_podium(world):
    cup = await Cup.begun(world, 4, "league new", rounds=1, game="limbo")
    await cup.play_round()
    assert "is over" in await cup.mo.command("league edit", points="9, 1")


async def test_a_replayed_final_is_played_with_the_decks_that_were_brought(world):
    cup = await Cup.announced(world, 2, "league new", rounds=1, game="arena", size=2)
    ann = cup.people["Ann"]
    reply = await ann.press("Sign up", on=cup.post)
    await ann.pick(reply.message.options[-1].label, on=reply)
    await world.advance(hours=1)
    (table,) = await cup.open_tables()
    deck = await cup.read(rematch.deck_played, table.id, ann.id)
    await resign(cup.people["Bob"], cup.thread(table))
    assert "wins Cup" in cup.post
    await cup.void(table)
    page = await cup.mo.pick("Round 1, table 1", on=await cup.organise())
    await cup.mo.press("Replay it", on=page)
    (again,) = await cup.open_tables()
    assert deck and await cup.read(rematch.deck_played, again.id, ann.id) == deck


async def test_the_panel_outlasts_a_chosen_entrant_who_withdraws_before_the_start(world):
    cup = await Cup.announced(world, 3)
    panel = (await cup.organise()).message
    await press_id(cup.mo, panel, "together:0:1", *(e.id for e in cup.people.values()), kind=5)
    await cup.people["Ann"].press("Withdraw", on=cup.post)
    panel = await cup.organise()
    assert "Bob and Cy" in panel and "Ann" not in panel
    await cup.people["Bob"].press("Withdraw", on=cup.post)
    assert "Together" not in await cup.organise()


async def test_a_walkover_on_a_void_game_is_told_once(world):
    cup = await Cup.begun(world, 4, size=2)
    first, _ = await cup.open_tables()
    loser, winner = names_at(first)
    await resign(cup.people[loser], cup.thread(first))
    world.backend.apply_ban(world.server.id, cup.people[loser].id, None)
    await cup.void(first)
    await world.advance(hours=25)
    assert cup.told(winner, "you go on to round 2") == 1


async def test_closing_a_table_that_cannot_be_loaded_is_noticed_at_once(world):
    cup = await Cup.begun(world, 4)
    (table,) = await cup.open_tables()
    sql(world, "UPDATE vaults SET facts = 'x'")
    await cup.close(table)
    assert cup.said("has no result") == 1
