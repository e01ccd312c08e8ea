from tests.cogs.club.clubhouse import give_role, press_id, three_at_libtis


async def test_channels_games_and_pace_bind_new_tables(world):
    ann, mo = world.person("Ann"), world.person("Mo", moderator=True)
    parlour = world.new_channel("parlour")
    await mo.command("manage server")
    await mo.choose("Channels", parlour)
    await mo.pick("Limbo", "Libertas")
    await mo.pick("relaxed")
    await world.restart()

    assert f"only in <#{parlour.id}>" in await ann.command("limbo new")
    assert "only Limbo and Libertas" in await ann.command("libtis new", where=parlour)
    assert "Pace: relaxed" in (await world.open("limbo", ann, where=parlour.thread())).board

    await mo.command("manage server")
    await mo.choose("Channels")
    await mo.choose("Games")
    assert "Pace: live" in (await world.open("libtis", ann, pace="live")).board
    log = await mo.command("manage log")
    assert f"<@{mo.id}> set **Channels for tables** to <#{parlour.id}>." in log
    assert "set **Games** to all." in log and not log.message.pings


async def test_limits_hold_even_for_commands_sent_together(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    mo = world.person("Mo", moderator=True)
    await mo.press("Limits on open tables", on=await mo.command("manage server"))
    await mo.pick("Open tables that one person may own: 1")
    await mo.pick("Open tables on the server: 2")
    places = [world.new_channel() for _ in range(4)]

    replies = await world.race(*(ann.command("limbo new", where=place) for place in places[:2]))
    assert sum("one person owns to 1" in reply for reply in replies) == 1
    replies = await world.race(
        bob.command("limbo new", where=places[2]), cy.command("limbo new", where=places[3])
    )
    assert sum("limits its open tables to 2" in reply for reply in replies) == 1


async def test_the_moderator_role_moderates_but_changes_no_setting(world):
    di, mo = world.person("Di"), world.person("Mo", moderator=True)
    await three_at_libtis(world)
    marshals = world.server.create_role("Marshals")
    give_role(world, di, marshals)
    assert "Only a moderator" in await di.command("manage table")
    page = await mo.command("manage server")
    assert "other than everyone" in await mo.choose("Moderator", world.server.default_role, on=page)
    await mo.choose("Moderator", marshals, on=page)

    panel = await di.command("manage table")
    assert "Paused." in await di.press("Pause", on=panel)
    assert "Manage Server" in await di.command("manage server")
    assert "Manage Server" in await press_id(di, panel.message, "serverset:0:pace", "live")


async def test_settings_check_the_presser_and_what_was_picked(world):
    mo, home = world.person("Mo", moderator=True), world.server
    page = (await mo.command("manage server")).message
    world.new_server("Elsewhere")
    foreign_role = world.server.create_role("Theirs")
    for setting, value in [
        ("channels", world.channel.id),
        ("moderator_role_id", foreign_role.id),
        ("games", "chess"),
        ("pace", "brisk"),
        ("tables_each", "0"),
        ("guild_id", world.server.id),
    ]:
        assert not (await press_id(mo, page, f"serverset:0:{setting}", value)).updated
    assert "No moderator has done anything" in await mo.command("manage log")

    world.server = home
    give_role(world, mo, home.roles["Mods"], held=False)
    assert "Manage Server" in await mo.pick("live", on=page)


async def test_the_log_pages_without_losing_an_entry(world):
    mo = world.person("Mo", moderator=True)
    places = [world.new_channel() for _ in range(25)]
    page = await mo.command("manage server")
    for count in range(25, 18, -1):
        await mo.choose("Channels", *places[:count], on=page)
    log = await mo.command("manage log")
    entries = log.text.splitlines()[1:]
    while not log.message.controls[-1].disabled:
        log = await mo.press("Older", on=log)
        entries += log.text.splitlines()[1:]
    assert [entry.count("<#") for entry in entries] == list(range(19, 26))
