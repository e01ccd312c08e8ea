"""`/tables`, invitations, roles, starting when full, and looking up a rule."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from cogs import registry
from cogs.table.pages.rules import look_up
from engines.registry import game_names
from referee.tables import lobby
from storage.models import Terms
from tests.cogs.club.clubhouse import give_role, stored, three_at_libtis


def hide(world, place, person):
    blind = discord.Permissions(view_channel=True).value
    overwrite = Overwrite(person.id, OverwriteType.MEMBER, deny=blind)
    world.backend.edit_channel(place.id, {}, overwrites=[overwrite])


async def test_the_list_says_who_is_awaited_and_leads_to_a_seat_or_a_view(world):
    di, ed = world.people("Di", "Ed")
    assert "No table is open" in await di.command("tables")
    game = await three_at_libtis(world, name="Friday")
    began, (awaited,) = int(world.now.timestamp()), game.waiting
    late = await world.open("limbo", ed, where=world.new_channel(), name="Late")
    await world.advance(hours=3)

    listing = await di.command("tables")
    assert listing.private
    assert f"Waiting for **{awaited.name}** since <t:{began}:R>" in listing
    assert listing.text.index("Lobby: Ed") < listing.text.index("Friday")
    assert "Late" not in await di.command("tables", game="libtis")

    assert "You have a seat" in await di.pick("Limbo · Late", on=listing)
    assert "Di" in late.board.text

    # A player who watches gets the spectator's view too.
    for person in (di, awaited):
        view = await person.pick("Libtis · Friday", on=await person.command("tables"))
        assert view.private and view.text == game.board.text
        assert view.message.picture == game.board.picture
    view = await di.pick("Libtis · Friday", on=listing)
    await game.next_move()
    assert (await di.press("Refresh", on=view)).text == game.board.text != view.text


async def test_a_long_list_is_paged_with_nothing_cut(world):
    people = world.people(*(f"{n}" + "*" * 31 for n in range(5)))
    terms = Terms(invited=[person.id for person in people], role_id=world.server.id)

    def fill(session):
        for person in people:
            lobby.join(session, person.id, person.name)

    for _ in range(9):
        where = (world.server.id, world.new_channel().id)
        opening = lobby.Opening("libtis", *where, "_" * 40, people[0].id, terms)
        await world.call(world.bot.referee.open_table(opening, fill))
    first = await people[0].command("tables")
    assert first.text.count("Lobby:") == 8 and "9 open tables · page 1 of 2" in first
    assert (await people[0].press("Next", on=first)).text.count("Lobby:") == 1


async def test_tables_of_hidden_channels_and_other_servers_stay_hidden(world):
    ann, di = world.people("Ann", "Di")
    vault = world.new_channel("vault")
    thread = vault.thread()
    await world.open("limbo", ann, where=vault, name="Cellar")
    await world.open("limbo", ann, where=thread, name="Attic")
    thread.archive()
    before = await di.command("tables")
    assert "Cellar" in before and "Attic" in before

    hide(world, vault, di)
    assert "No table is open" in await di.command("tables")
    for name in ("Cellar", "Attic"):
        assert "cannot see" in await di.pick(f"Limbo · {name}", on=before)

    world.new_server("Elsewhere")
    assert "No table is open" in await world.person("Zed").command("tables")


async def test_an_invitation_is_a_mention_and_keeps_others_out(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    await ann.command("limbo new", invite=f"<@{bob.id}> and <@!{bob.id}>, <@{ann.id}>")
    (invitation,) = [message for message in world.channel.messages if message.pings]
    assert invitation.pings == [bob.id] and not bob.dms.messages
    listing = await cy.command("tables")
    assert "invited people only" in listing
    assert "only for the people" in await cy.pick("Limbo · Ann's table", on=listing)
    assert "only for the people" in await cy.press("Join", on=invitation)
    assert "You have a seat" in await bob.press("Join", on=invitation)


@pytest.mark.parametrize(
    "typed", ["Bob", "@everyone", "<@0>", " ".join(f"<@{10**17 + n}>" for n in range(21))]
)
async def test_an_invitation_needs_mentions(world, typed):
    assert "1 to 20 mentions" in await world.person("Ann").command("limbo new", invite=typed)
    assert not world.channel.messages


async def test_a_role_limits_a_lobby_and_is_checked_at_the_press(world):
    ann, bob = world.people("Ann", "Bob")
    club = world.server.create_role("Club")
    table = await world.open("limbo", ann, role=club)
    assert not any(message.pings for message in world.channel.messages)
    assert "only for the people or the role" in await bob.press("Join", on=table.board)
    give_role(world, bob, club)
    assert "You have a seat" in await bob.press("Join", on=table.board)


async def test_a_lobby_starts_by_itself_once_even_when_two_race_for_the_last_seat(world):
    ann, bob, cy, di = world.people("Ann", "Bob", "Cy", "Di")
    assert "`start_at` can be 3, 4 or 5" in await ann.command("libtis new", start_at=2)
    table = await world.open("libtis", ann, bob, start_at=3)
    replies = await world.race(*(each.press("Join", on=table.board) for each in (cy, di)))
    assert sorted("already started" in reply for reply in replies) == [False, True]
    assert table.started and len((await stored(world, table)).seats) == 3
    assert not any("when the game starts" in reply for reply in replies)


@pytest.mark.parametrize("game", game_names())
def test_every_topic_is_found_by_each_of_its_names(game):
    presenter = registry.presenter_for(game)
    for topic in presenter.topics:
        for name in (topic.name, *topic.aliases):
            assert topic in look_up(presenter, f" {name.upper()} ")[:5], name


async def test_rules_complete_a_name_and_forgive_a_slip(world):
    ann = world.person("Ann")
    for game in game_names():
        topic = max(registry.presenter_for(game).topics, key=lambda each: len(each.name))
        assert 0 < len(await ann.suggestions(f"{game} rules", "topic", "")) <= 25
        offered = await ann.suggestions(f"{game} rules", "topic", topic.name[:-2].lower())
        assert topic.text in await ann.command(f"{game} rules", topic=offered[topic.name])
        slip = topic.name[:2] + topic.name[3:]
        assert topic.text in await ann.command(f"{game} rules", topic=slip, where=ann.dms)
    assert "nothing called" in await ann.command("libtis rules", topic="zzzz qqq")
