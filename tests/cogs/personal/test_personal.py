import pytest

from engines.registry import game_names


async def test_help_leads_to_a_first_game(world):
    ann = world.person("Ann")
    guide = await ann.command("help")
    assert guide.private and all(f"/{game} new" in guide for game in game_names())
    opens, teaches, lesson = guide.message.controls
    assert lesson.label == "Teach me"
    assert "How to play Limbo" in await ann.use(guide.message, teaches, "limbo")
    await ann.use(guide.message, opens, "libertas")
    await ann.press("Add computer")
    await ann.press("Start")
    assert ann.dm.picture


async def test_help_names_every_command(world):
    guide = await world.person("Ann").command("help")
    for command in world.bot.tree.get_commands():
        assert command.name == "help" or f"`/{command.name}" in guide


async def test_games_lists_every_server_with_the_most_urgent_first(world):
    ann = world.person("Ann")
    assert "no open table" in await ann.command("games")
    await world.open("limbo", ann, name="Unstarted")
    await world.start(
        "libtis", ann, computers=2, name="Slow", pace="relaxed", where=world.new_channel()
    )
    world.new_server("Other")
    ann.member = world.server.add_member(ann.member.user)
    quick = await world.open("libtis", ann, computers=1, name="Quick")
    await quick.join(world.person("Bob"))
    await quick.start()
    await quick.play(until=lambda: quick.waiting == [ann])
    listing = await ann.command("games", where=ann.dms)
    assert "2 tables wait for you" in listing and listing.text.count("due <t:") == 2
    assert listing.message.labels == ["1. Libtis · Quick", "2. Libtis · Slow"]
    assert "3. Limbo · Unstarted" in listing
    assert "Slow · play a card" in await ann.press("2. Libtis · Slow", on=listing)

    turn = quick.turn(ann)
    await quick.move(ann)
    assert "Slow · play a card" in await ann.press("Next: Libtis · Slow", on=turn.now)


async def test_games_comes_in_pages(world):
    ann = world.person("Ann")
    for number in range(9):
        await world.open("limbo", ann, name=f"Table {number}", where=world.new_channel())
    first = await ann.command("games")
    assert "Table 8" not in first and "Table 8" in await ann.press("Later", on=first)


async def test_a_mention_can_take_the_place_of_dms(world):
    ann = world.person("Ann")
    await ann.press("Mention me instead", on=await ann.command("settings"))
    await world.start("libtis", ann, computers=2)
    assert not ann.dms.messages
    assert sum(ann.id in message.pings for message in world.channel.messages) == 1


@pytest.mark.parametrize("game", game_names())
async def test_text_takes_the_place_of_pictures(world, game):
    ann = world.person("Ann")
    await ann.press("Use text, not pictures", on=await ann.command("settings"))
    table = await world.start(game, ann, computers=2)
    await table.play(moves=5)
    details = await ann.press("Details", on=table.board)
    hand = await table.hand(ann)
    assert not hand.picture and not any(message.picture for message in ann.dms.messages)
    for field in details.message.embeds[0]["fields"]:
        assert field["value"] in hand


async def test_a_bad_setting_is_named_and_changes_nothing(world):
    ann = world.person("Ann")
    assert "12 hours" in await ann.command("settings", time_zone="Tokyo", quiet_hours="20:00-9:00")
    assert "“Narnia”" in await ann.command("settings", time_zone="Narnia", quiet_hours="22-8")
    shown = await ann.command("settings")
    assert "UTC, where" in shown and "None." in shown
    assert "those hours are in UTC" in await ann.command("settings", quiet_hours="22-8")
    found = await ann.suggestions("settings", "time_zone", "toky")
    assert found == {"Asia/Tokyo, where it is 09:00": "Asia/Tokyo"}


@pytest.mark.parametrize(
    ("typed", "until"),
    [
        ("2026-01-05 noon EST", "05 17:00"),
        ("2", "03 00:00"),
        ("36h", "02 12:00"),
        ("Jan 5", "05 14:59"),
        ("sunday 9am", "04 00:00"),
    ],
)
async def test_away_reads_lengths_and_dates_in_the_persons_zone(world, typed, until):
    ann = world.person("Ann")
    await ann.command("settings", time_zone="Tokyo")
    reply = await ann.command("away", until=typed)
    stamp = int(reply.text.split("<t:")[1].split(":")[0])
    assert f"{world.now.fromtimestamp(stamp, world.now.tzinfo):%d %H:%M}" == until


async def test_a_moment_away_costs_nothing(world):
    ann = world.person("Ann")
    await ann.command("away", until="1 day")
    await world.restart(days=0.0001)
    assert "have 21 days left" in await ann.command("away", until="back")
    assert "You are away" in await ann.command("away", until="3 weeks")


async def test_one_absence_after_another_is_bounded_too(world):
    ann = world.person("Ann")
    assert "too long" in await ann.command("away", until="a month")
    assert "not in the future" in await ann.command("away", until="2020-01-01")
    assert "can't read “soon”" in await ann.command("away", until="soon")
    assert "give only its end" in await ann.command("away", until="from Monday")
    await ann.command("away", until="3 weeks")
    await world.restart(days=14.5)
    assert "have 6 days left" in await ann.command("away", until="back")
    assert "too long" in await ann.press("7 days")
    await world.restart(days=60)
    assert "You are away" in await ann.command("away", until="3 weeks")
