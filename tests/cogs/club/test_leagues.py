import csv
import io

from engines.registry import game_names
from tests.cogs.club.playing import rush, table_in, threads_of


async def league_with(world, *names, **terms):
    mo, people = world.person("Mo", moderator=True), world.people(*names)
    await mo.command(
        "league new", **{"name": "Spring", "ends": "4 weeks", "games": "limbo"} | terms
    )
    post = world.channel.last
    for person in people:
        await person.press("Sign up", on=post)
    return mo, people, post


async def test_only_this_servers_organisers_run_a_league(world):
    mo, (ann, _), post = await league_with(world, "Ann", "Bob")
    for command, options in {
        "league new": {"name": "Mine", "ends": "1 week"},
        "league edit": {"points": "1"},
        "league round": {},
        "league export": {},
        "stats export": {},
    }.items():
        assert "Only a moderator" in await ann.command(command, **options)
    assert not (await ann.press("Who is in", on=post)).message.options
    assert "already signed up" in await ann.press("Sign up", on=post)
    assert "already has a league" in await mo.command("league new", name="SPRING", ends="1 week")

    entrants = await mo.press("Who is in", on=post)
    question = await mo.press("Delete this league", on=await mo.command("league edit"))
    world.backend.guilds[world.server.id].members[mo.id].role_ids.clear()
    assert "Only a moderator" in await mo.pick("Ann", on=entrants)
    assert "Only a moderator" in await mo.press("Delete it", on=question)

    world.new_server("Elsewhere")
    eve = world.person("Eve", moderator=True)
    await eve.command("league new", name="Theirs", ends="1 week")
    assert list(await eve.suggestions("league standings", "league")) == ["Theirs"]
    assert "No league here" in await eve.command("league export", league="Spring")
    theirs = world.channel.last
    for control in (*post.controls, *question.message.controls):
        assert "another server" in await eve.use(theirs, control)
    assert "2 signed up" in post.now


async def test_a_round_outlasts_a_refusal_an_outage_and_a_restart(world):
    mo, people, post = await league_with(world, "Ann", "Bob", "Cy", "Di", "Ed")
    world.channel.deny("create_public_threads")
    assert "Create Public Threads" in await mo.command("league round")
    world.channel.deny()
    assert "has 4 players" in await mo.command("league round", options="mode=battle", size=3)

    world.fail("POST", "/channels/*/threads", status=503, times=1000)
    reply = await mo.command("league round", options="mode=battle", lobbies=True)
    assert "Computers fill 3 seats" in reply
    assert "Table 2 · being opened" in post.now
    assert "2 unfinished tables" in await mo.command("league round")
    world.mend()
    await world.restart(minutes=10)

    threads = threads_of(world, "round 1")
    tables = [await table_in(world, thread) for thread in threads]
    assert [[bool(seat.user_id) for seat in table.seats] for table in tables] == [
        [True, True, True, False],
        [True, True, False, False],
    ]
    assert post.now.text.count("under way") == 2
    owner = next(person for person in people if person.id == tables[1].owner_id)
    await owner.press("Start", on=threads[1].last)
    await rush(world, tables[1])
    # The two people were on opposite sides, and their computers take no place.
    assert "**5** points · won 1 of 1" in post.now
    assert "**3** points · won 0 of 1" in post.now


async def test_standings_follow_the_terms_and_the_post_follows_the_standings(world):
    ann, bob = world.people("=Ann()", "**Bob**, @everyone")
    await rush(world, await world.start("limbo", ann, bob, computers=1))
    mo, _, post = await league_with(world, points="4, 4", ends="2 hours")
    assert "No game has counted" in post

    await mo.command("league edit", starts="yesterday")
    assert "=Ann\\(\\) · **4** points" in post.now
    assert "@everyone" not in post.now
    data = (await mo.command("league export")).message.files["standings.csv"]
    assert data.startswith(b"\xef\xbb\xbfrank,") and data.endswith(b"\r\n")
    rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert {row["player"] for row in rows} == {"'=Ann()", "**Bob**,' @everyone"}

    for change, undo in (
        ({"games": "libtis"}, {"games": "all"}),
        ({"rounds_only": True}, {"rounds_only": False}),
    ):
        await mo.command("league edit", **change)
        assert "No game has counted" in post.now
        await mo.command("league edit", **undo)
        assert "**4** points" in post.now

    world.channel.delete(post)
    await ann.press("Sign up", on=await ann.command("league standings"))
    post = world.channel.last
    assert "1 signed up" in post
    assert "A round needs two" in await mo.command("league round", game="limbo")
    await ann.press("Withdraw", on=post)
    assert "0 signed up" in post.now

    elsewhere = world.new_channel()
    await mo.command("league edit", post_here=True, where=elsewhere)
    assert post.now is None
    post = elsewhere.last
    await world.advance(hours=3)
    assert "The season ended" in post.now
    assert not post.now.labels
    assert "season is over" in await ann.press("Sign up", on=post)
    assert "season is over" in await mo.command("league round", game="limbo")

    question = await mo.press("Delete this league", on=await mo.command("league edit"))
    await mo.press("Delete it", on=question)
    assert post.now is None
    assert "has no league" in await ann.command("league standings")


async def test_a_round_of_any_game_opens_and_a_damaged_table_stops_nothing(world):
    mo, (ann, _), post = await league_with(world, "Ann", "Bob", games="all")
    assert "`game` option" in await mo.command("league round")
    for number, game in enumerate(game_names(), 1):
        await mo.command("league round", game=game, lobbies=game != "arena", overlap=True)
        (thread,) = threads_of(world, f"round {number}")
        table = await table_in(world, thread)
        assert table.game == game
        assert ("My hand" if game == "arena" else "Start") in thread.last.labels

    def damage(db):
        db.execute("UPDATE tables SET facts = '{', wake_at = NULL WHERE id = ?", (table.id,))

    await world.call(world.bot.referee.database.write(damage))
    await ann.press("Withdraw", on=post)
    assert "1 signed up" in post.now


async def test_a_round_that_opens_in_quiet_hours_wakes_nobody(world):
    mo, (ann, _), _ = await league_with(world, "Ann", "Bob", games="libertas")
    await ann.command("settings", quiet_hours="0-8")
    await mo.command("league round")
    (thread,) = threads_of(world, "round 1")
    assert any(f"<@{ann.id}>" in message.content for message in thread.messages)
    assert all(message.silent for message in thread.messages)


async def test_what_organisers_do_to_a_league_is_logged(world):
    mo, (ann, _, _), post = await league_with(world, "Ann", "Bob", "Cy", name="*Spring*")
    await mo.command("league edit")
    edited = await mo.command("league edit", points="9, 1")
    await mo.pick("Ann", on=await mo.press("Who is in", on=post))
    await mo.command("league round", lobbies=True)
    await mo.press("Delete it", on=await mo.press("Delete this league", on=edited))
    lines = (await mo.command("manage log")).text.splitlines()[1:]
    assert [line.partition(f"<@{mo.id}> ")[2] for line in lines] == [
        f"{deed} the league **\\*Spring\\***."
        for deed in ("deleted", "drew a round of", f"took <@{ann.id}> off", "changed", "started")
    ]
