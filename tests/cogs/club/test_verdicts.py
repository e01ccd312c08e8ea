"""What a result says when the seat that came first is not a person's."""

import pytest

from cogs.registry import presenter_for
from engines.limbo.scoring import Match
from engines.registry import engine_for
from engines.result import Result
from tests.cogs.club.clubhouse import stored
from tests.cogs.club.playing import resign, rush


def rig(monkeypatch, game, *places):
    """However it is played, the seats finish in these places."""
    scores, winners = tuple(10 - place for place in places), (places.index(1),)
    engine = type(engine_for(game))
    real = engine.result

    def result(self, state):
        return Result(scores, real(self, state).breakdown, places, winners)

    monkeypatch.setattr(engine, "result", result)


async def page_of(person, table):
    return await person.pick(table.id, on=await person.command("stats history"))


@pytest.mark.parametrize(("game", "resigns"), [("libtis", False), ("libertas", True)])
async def test_the_win_of_a_seat_is_not_the_win_of_who_left_it(world, monkeypatch, game, resigns):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    rig(monkeypatch, game, 2, 3, 1)
    table = await world.start(game, ann, bob, cy)
    if resigns:
        await resign(cy, table.place)
    while (await stored(world, table)).seats[2].attended:
        if not (await table.move(ann) or await table.move(bob)):
            await world.advance(hours=24.1)
    drawn, draw = [], presenter_for(game).picture
    monkeypatch.setattr(
        presenter_for(game),
        "picture",
        lambda p, *at: drawn.append(p.names.plain[2]) or draw(p, *at),
    )
    await rush(world, table)
    assert set(drawn) == {"Bolt" if resigns else "Cy's stand-in"}

    replay = await ann.press("End", on=await ann.press("Replay", on=table.board))
    details = await ann.press("Details", on=table.board)
    for shown in (table.board, replay, details, bob.dm, await page_of(bob, table)):
        assert "🏆 Ann wins among the people. Cy left the game" in shown
        assert "The seat that Cy left came first." in shown and "Cy wins" not in shown
    first_lines = {ann: "you won · Cy left", bob: "Ann won · Cy left"}
    if not resigns:
        first_lines[cy] = "Ann won · you left"
    for person, line in first_lines.items():
        assert person.dm.content.splitlines()[0].endswith(line)


async def test_a_games_page_has_the_computer_that_won(world, monkeypatch):
    ann, bob = world.people("Ann", "Bob")
    rig(monkeypatch, "libertas", 2, 3, 1)
    table = await world.start("libertas", ann, bob, computers=1)
    await rush(world, table)
    page = await page_of(ann, table)
    assert "🏆 Bolt wins." in page and "**Bolt** · won · score 9" in page


async def test_a_lost_solitaire_is_listed_as_lost(world):
    ann = world.person("Ann")
    table = await world.start("limbo", ann, computers=2, mode="solitaire")
    await rush(world, table)
    assert "The foes win" in table.board
    history = await ann.command("stats history")
    assert "**Limbo · lost**" in history
    page = await page_of(ann, table)
    assert "The foes win" in page and "**Ann** · lost" in page


@pytest.mark.parametrize("people", [1, 3])
async def test_nobody_is_given_the_win_of_limbos_shadow(world, monkeypatch, people):
    ann, *others = world.people("Ann", "Bob", "Cy")[:people]
    # Each corner is better than the one after it, but the Shadow's is best.
    monkeypatch.setattr(Match, "merit", lambda self, team: (3, 2, 1, 4)[team[0]])
    table = await world.start("limbo", ann, *others, computers=3 - people, shadow=True, rival=True)
    await rush(world, table)
    assert "The Shadow wins." in table.board and "you won" not in ann.dm
    history = await ann.command("stats history")
    assert "won 0 of 1" in history and "🏆" not in history
