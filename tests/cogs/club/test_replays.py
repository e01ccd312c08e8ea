"""Finding one's way in a replay."""

from cogs.club.replay_jumps import rounds
from cogs.language.text import Names
from cogs.registry import presenter_for
from engines.levels import Level
from engines.registry import engine_for
from referee.records.simulation import play_game, record_of
from tests.cogs.club.playing import rush
from tests.cogs.club.test_privacy import erase


def jumps(game):
    engine = engine_for(game)
    options = engine.options_type()
    played = play_game(engine, options, [engine.random_move] * 3, "jumps")
    record = record_of(engine, options, [Level.RANDOM] * 3, played)
    return rounds(record, presenter_for(game)(options, Names(["Ann", "Bob", "Cy"])))


def test_a_game_with_too_many_headlines_is_listed_by_its_stories_or_evenly():
    days = [(campaign, day) for campaign in (1, 2, 3) for day in range(1, 7)]
    assert [choice.label for choice in jumps("libertalia")] == [
        f"Campaign {campaign}/3 · day {day}/6 · sunrise" for campaign, day in days
    ]
    assert 11 <= len(jumps("libertas")) <= 22


async def test_a_replay_jumps_to_a_round_through_the_same_eyes_and_tells_a_move_once(world):
    ann = world.person("Ann")
    table = await world.start("libtis", ann, computers=2)
    await rush(world, table)
    replay = await ann.pick("As Ann sees it", on=await ann.press("Replay", on=table.board))
    replay = await ann.pick("Round 3 of 3", on=replay)
    assert replay.updated and "Move 30 of 45" in replay and "**Round 3 of 3**" in replay
    assert (await ann.pick("As Ann sees it", on=replay)).message.picture == replay.message.picture

    replay = await ann.press("Next move", on=replay)
    place, told = replay.message.embeds[0]["description"].splitlines()[1:]
    assert place == "Move 31 of 45" and " played " in told
    as_text = await ann.press("Details", on=replay)
    assert "Move 31 of 45\n" in as_text.message.embeds[-1]["description"]


async def test_a_replay_keeps_whole_names_and_translates_a_deleted_persons(world):
    ann, bob = world.people("Now, then Ann", "Bob")
    table = await world.start("libertalia", ann, bob)
    await rush(world, table)
    await erase(bob)
    ann.reads("fr")
    replay = await ann.press("Replay", on=table.board)
    viewers = " ".join(option.label for option in replay.message.options)
    assert "Now, then Ann" in viewers and "Anonyme" in viewers and "Former" not in viewers
