import hashlib
import re

import pytest

from engines.registry import game_names


@pytest.mark.parametrize("game", game_names())
async def test_a_lobby_says_what_joining_means(world, game):
    table = await world.open(game, world.person("Ann"))
    assert table.board.labels[:4] == ["Join", "Leave", "Add computer", "Start"]
    for words in ("players", "DMs", "Pace: daily", "Ann · owner"):
        assert words in table.board


async def test_start_needs_enough_players_and_the_owner(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, bob)
    assert "needs 3 to 5 players, not 2" in await table.start()
    await table.add_computers()
    assert "Only the table's owner" in await bob.press("Start", on=table.board)
    assert not table.started


async def test_nobody_sits_twice_or_at_a_full_table(world, trio):
    ann, bob, cy = trio
    table = await world.open("libtis", ann, bob, computers=3)
    assert "already have a seat" in await bob.press("Join", on=table.board)
    assert "full" in await cy.press("Join", on=table.board)
    assert "Players (5)" in table.board


async def test_two_people_racing_for_the_last_seat(world, trio):
    ann, bob, cy = trio
    table = await world.open("libtis", ann, computers=3)
    lobby = table.board
    replies = await world.race(bob.press("Join", on=lobby), cy.press("Join", on=lobby))
    assert sorted("full" in reply for reply in replies) == [False, True]


async def test_the_next_person_takes_over_from_an_owner_who_leaves(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, computers=1)
    await table.join(bob)
    await ann.press("Leave")
    assert "Bob · owner" in table.board
    lobby = table.board
    await bob.press("Leave")
    assert "cancelled" in lobby.now and not lobby.now.controls


async def test_the_owner_removes_a_seat_sets_a_level_and_cancels(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, bob, computers=1)
    assert "Bolt · normal computer" in table.board
    assert "Only the table's owner" in await bob.press("Manage")
    await ann.press("Manage", on=table.board)
    await ann.pick("Bob")
    await ann.pick("Bolt: hard")
    assert "Bob" not in table.board and "Bolt · hard computer" in table.board
    lobby = table.board
    await ann.press("Cancel this table")
    assert "no longer open" in await bob.press("Join", on=lobby)
    assert "Your table is open" in await bob.command("limbo new")


async def test_a_table_can_ask_for_a_thread_of_its_own(world):
    bob = world.person("Bob")
    reply = await bob.command("limbo new", thread=True, name="Second")
    thread_id = int(re.search(r"<#(\d+)>", reply.text)[1])
    assert world.backend.get_channel(thread_id).name == "Limbo · Second"


async def test_a_lobby_expires_three_days_after_its_last_change(world, trio):
    table = await world.open("libtis", trio[0])
    await world.advance(days=2)
    await table.join(trio[1])
    await world.advance(days=2.9)
    lobby = table.board
    assert "Join" in lobby.now.labels
    await world.advance(days=0.2)
    assert "expired" in lobby.now and not lobby.now.controls


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ("attach_files", "Attach Files"),
        ("embed_links", "Embed Links"),
        ("send_messages", "Send Messages"),
        ("view_channel", "View Channel"),
    ],
)
async def test_a_missing_permission_is_named_when_the_table_is_opened(world, denied, named):
    world.channel.deny(denied)
    reply = await world.person("Ann").command("libtis new")
    assert named in reply and reply.private and not world.channel.messages


async def test_a_table_cannot_be_opened_in_a_private_thread(world):
    ann = world.person("Ann")
    private = world.channel.thread(private=True)
    world.backend.add_thread_member(private.id, ann.id)
    assert "public thread" in await ann.command("libtis new", where=private)


async def test_the_end_reveals_the_secret_of_the_hash_and_offers_a_rematch(world, trio):
    ann, bob, cy = trio
    table = await world.start("libertas", ann, bob, computers=2, pace="relaxed")
    promised = re.search(r"Hash:\s(\w+)", world.channel.text)[1]
    await table.play()
    last = table.board
    secret = re.search(r"Secret: (\w+)", last.text)[1]
    assert hashlib.sha256(secret.encode()).hexdigest() == promised
    assert promised in world.channel.text

    assert "for this game's players" in await cy.press("Rematch", on=last)
    await world.race(ann.press("Rematch", on=last), bob.press("Rematch", on=last))
    (lobby,) = (message for message in world.channel.messages if "Join" in message.labels)
    assert "Players (4)" in lobby and "Pace: relaxed" in lobby and promised not in lobby


NAMES = ["@everyone", "<@&1> <#2>", "**a** ||b|| `c", "[x](https://a.bc)", "# \u202e" + "🎲" * 27]


@pytest.mark.parametrize("game", game_names())
async def test_no_name_mentions_anyone_or_formats_anything(world, game):
    people = world.people(*NAMES[:4])
    table = await world.start(game, *people, name=NAMES[4] + "\n> @here")
    await table.play(moves=4)
    for person in people:
        await person.command("games")
        for message in [*person.sees(), *person.dms.messages]:
            assert not message.pings
            words = "\n".join([message.content, *map(_markdown_of, message.embeds)])
            assert not re.search(r"@everyone|@here|<@&1>|<#2>|\|\||\[x\]\(|\u202e|\*\*a\*\*", words)


def _markdown_of(embed):
    fields = [part for field in embed.get("fields", ()) for part in field.values()]
    return "\n".join(map(str, [embed.get("title"), embed.get("description"), *fields]))
