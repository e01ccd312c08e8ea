from cogs.registry import title_of
from engines.registry import game_names

LABELS = [*(title_of(game) for game in game_names()), "Teach me"]


async def invite_again(world):
    world.platform.remove_bot(world.server.id)
    await world.settle()
    world.platform.invite_bot(world.server.id)
    await world.settle()


async def test_a_new_server_gets_one_welcome_where_the_bot_may_post(world):
    other = world.new_channel()
    world.channel.deny("send_messages")
    await invite_again(world)
    await world.restart()
    (welcome,) = other.messages
    assert welcome.labels == LABELS and not world.channel.messages
    await world.person("Ann").press("Libertalia", on=welcome)
    assert "Ann · owner" in other.last and "/help" in welcome.now


async def test_a_welcome_that_fails_is_still_owed_after_a_restart(world):
    world.fail("POST", f"/channels/{world.channel.id}/messages", status=503, times=None)
    await invite_again(world)
    assert not world.channel.messages
    world.mend()
    await world.restart()
    assert len(world.channel.messages) == 1


async def test_an_organiser_posts_the_panel(world):
    assert "Only a moderator" in await world.person("Ann").command("manage panel")
    assert not world.channel.messages
    assert "Pin it" in await world.person("Mo", moderator=True).command("manage panel")
    assert world.channel.last.labels == LABELS


async def test_a_mention_or_a_dm_gets_a_pointer_now_and_then(world):
    ann, bob = world.people("Ann", "Bob")
    mention = f"<@{world.bot.user.id}> hello"

    async def pointers(person, words, place):
        person.say(words, place)
        await world.settle()
        return place.text.count("`/help`")

    assert await pointers(ann, "hello", world.channel) == 0
    assert await pointers(ann, mention, world.channel) == 1
    assert await pointers(bob, mention, world.channel) == 1
    await world.advance(minutes=2)
    assert await pointers(ann, mention, world.channel) == 1
    await world.advance(minutes=9)
    assert await pointers(ann, mention, world.channel) == 2
    assert await pointers(bob, "7H", bob.dms) == 1
    assert await pointers(bob, "7H!", bob.dms) == 1


async def test_the_status_says_help_and_no_intent_is_privileged(world):
    intents = world.bot.intents
    assert world.bot.activity.name == "/help"
    assert not (intents.message_content or intents.members or intents.presences)


async def test_a_server_that_invited_the_bot_while_it_was_down_is_welcomed(world):
    old = world.channel
    await world.stop()
    world.new_server("New")
    await world.launch()
    assert [message.labels for message in world.channel.messages] == [LABELS]
    assert not old.messages
