"""The real bot and real SQLite on a simulated Discord. Ask for the `world` fixture.

    async def test_a_game(world):
        ann, bob = world.people("Ann", "Bob")      # world.person("Mo", moderator=True)
        table = await world.start("libtis", ann, bob, computers=1)    # and options, by name
        assert "Round 1" in table.board
        await table.play()                         # random moves, until Rematch is offered
        assert table.over
        print(world.transcript())

Every action returns once the bot has finished all that it sets off, computers' moves included.

A person
    await ann.command("libtis play", move="...")   where=ann.dms or a thread; gives a Reply
    await ann.suggestions("libtis play", "move", "typed so far")      {name: value}
    await ann.press("My hand")       the newest message that she sees with it, or on=message/reply
    await ann.pick("label or value") likewise; ann.submit(reply, {custom_id: text}) fills a form
    await ann.choose("Move to", place)     from a menu of people, roles or channels
    ann.dm, ann.dms.messages, ann.sees(), ann.close_dms(), ann.open_dms(), ann.say("hello")
A reply      .text .private .updated .message .messages .form; `"words" in reply`
A message    .text .content .embeds .labels .options .controls .picture .files .pings .silent
             .private; str(message) and `"words" in message` take in the controls too. It is a
             snapshot: .now looks again, and pressing on an old one sends the old button.
A table      from world.open(...) for a lobby, or world.start(...); both take where=place
    .id .board .over .people .waiting (by their DMs) .turn(ann) (the DM that asks her, or None)
    await table.join(cy), .add_computers(2), .start(), .hand(ann)
    await table.move(ann, by_hand=False)           one whole random move; False if she has none
    await table.play(until=lambda: ..., moves=10, by_hand=False), .next_move(), .step(ann, message)
A place      world.channel, world.new_channel(), world.channel.thread(), ann.dms
    .messages .last .text .delete(message) .delete() .deny("attach_files") .deny()
    .archive(locked=False) .reopen()
The world
    await world.advance(hours=25), .restart(), .restart(days=2), .stop(), .launch(), .settle()
    await world.race(ann.press("Join"), bob.press("Join"))
    await world.call(world.bot.referee.something())
    .now .bot .data .requests .rate_limited_requests .transcript() .fail(...) .mend() .backend
    with world.expecting_tracebacks() as logged: ...

Time is simulated. It moves by `world.pace` (a second) before each action, and after it to any
timer of the bot's that is due within two seconds. Tables' secrets and random moves are seeded.
For other secrets or settings, or two worlds in turn: `async with open_world(folder, seed=2)`.

A test fails if an interaction is unanswered, left thinking or answered after three seconds, if
Discord would call a request malformed, or if a traceback is logged.
"""

import hashlib
import itertools

from tests.harness.strict import StrictWorld


def open_world(data, *, seed=0, new_secret=None, **settings):
    """The bot on the data folder `data`. Other keywords are its settings."""
    # Imported late, so that tests of the engines alone load no cogs.
    import bot

    tables = itertools.count()

    def seeded_secret():
        return hashlib.sha256(f"{seed} {next(tables)}".encode()).hexdigest()

    unhurried = {"thinking": 0.0, "requests_per_second": 1e9, "presses_per_second": 1e9}
    chosen = bot.Settings(**{"data": data, "_env_file": None, **unhurried, **settings})
    world = StrictWorld(lambda: bot.build_bot(chosen, new_secret=new_secret or seeded_secret))
    world.data = data
    return world
