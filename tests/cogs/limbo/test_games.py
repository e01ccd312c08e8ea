"""Limbo through the real bot."""

import pytest

from cogs.language.text import Names
from cogs.limbo.presenter import LimboPresenter
from engines.codec import dump_state
from engines.limbo import ENGINE
from referee.records.game_record import read_record, verify_record
from storage import tables
from tests.engines.limbo.arranged import arrange, cards, play


@pytest.mark.parametrize(
    ("computers", "options"),
    [
        (4, {}),
        (2, {"shadow": True, "jokers": 3, "match": "lives", "target": 3}),
        (2, {"mode": "solitaire", "hard": True}),
        (3, {"mode": "battle", "match": "wins"}),
    ],
)
async def test_a_whole_match(world, computers, options):
    table = await world.start("limbo", world.person("Ann"), computers=computers, **options)
    await table.play()
    assert table.over and table.board.picture
    assert sum("Rematch" in message.labels for message in world.channel.messages) == 1


async def test_the_shadow_can_be_a_rival(world):
    ann = world.person("Ann")
    assert "rival only in solo" in await ann.command("limbo new", rival=True)
    table = await world.open("limbo", ann, computers=2, shadow=True, rival=True)
    assert "The Shadow is a rival" in table.board
    await table.start()
    await table.play()
    assert "The Shadow: " in await ann.press("Details", on=table.board)
    (record,) = (await ann.press("Download", on=table.board)).message.files.values()
    verify_record(read_record(record))


def test_a_rival_shadows_win_is_told():
    corners = ["JH", "QS", "KD", ""]
    state = arrange("2H", "3H", "4H", foes="AS", corners=corners, shadow=True, rival=True)
    state.deck.remove(top := cards("10S")[0])
    state.deck.insert(-3, top)
    play(state, "2H", "3H", "4H")
    presenter = LimboPresenter(state.options, Names(["Ann", "Bob", "Cy"]))
    result = ENGINE.result(state)
    assert presenter.verdict(result) == "The Shadow wins."
    chaos = presenter.finale(ENGINE.view(state, None), result)[0]
    assert "The Shadow wins the round, with 0 foes left." in chaos.text


async def test_players_pick_their_sides_for_a_team_battle(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.open("limbo", ann, mode="battle")
    side = table.board.labels[4]
    await bob.press(side, on=table.board)
    await ann.press(side, on=table.board)
    assert "sides must be equal" in await cy.press(side, on=table.board)
    await table.add_computers()
    assert "needs 4 players, not 3" in await table.start()
    await table.add_computers()
    await table.start()
    (lobby, *_) = world.channel.messages
    partners = [line.split()[0] for line in lobby.text.splitlines() if line.endswith(side)]
    assert partners == ["Ann", "Bob"]


async def test_an_impossible_mix_of_options_is_refused_with_the_reason(world):
    reply = await world.person("Ann").command("limbo new", mode="solitaire", jokers=1)
    assert "needs 0 or 2 jokers" in reply and not world.channel.messages


async def test_a_team_solitaire_is_won_from_an_arranged_deal(world):
    people = world.people("Ann", "Bob", "Cy")
    table = await world.start("limbo", *people, mode="solitaire")
    # The lowest card takes the last foe, which completes Ann's hearts.
    corners = ["JH QH AH AD", "JD QD KD joker joker", "JC JS QC QS KC KS AC AS"]
    state = arrange("2H", "3H", "4H", foes="KH", corners=corners, mode="solitaire")

    def deal(db):
        vault, _ = tables.vault(db, int(table.id))
        tables.save_vault(db, int(table.id), vault, dump_state(ENGINE, state))

    await world.call(world.bot.referee.database.write(deal))
    await world.call(world.bot.referee.change(int(table.id), lambda session: None))
    for person, card in zip(people, ["2h", "3h", "4h"], strict=True):
        await person.command("limbo play", move=card)
    assert table.over and all("you won" in person.dm.content for person in people)
