import asyncio
import re
import sqlite3
from types import SimpleNamespace

import pytest

from cogs.language.text import listed, ordinal
from cogs.language.translation import _, in_language
from cogs.messages.paging import Pager
from cogs.table import words
from referee.timing import DAY
from storage.connection import ThreadConnection

pytestmark = pytest.mark.usefixtures("made_up")


@pytest.mark.parametrize(
    ("code", "shown"),
    [("fr", "⟦fr Join⟧"), ("fr-CA", "⟦fr Join⟧"), ("en-US", "Join"), ("xx", "Join"), ("", "Join")],
)
def test_a_language_that_we_lack_falls_back(code, shown):
    with in_language(code):
        assert _("Join") == shown
    assert _("Join") == "Join"


def test_a_dropped_file_works_and_its_gaps_stay_english(made_up):
    (made_up / "pt_BR.po").write_text(
        'msgid "Join"\nmsgstr "Participação"\n\n'
        'msgid "Leave"\nmsgstr ""\n\n'
        '#, fuzzy\nmsgid "Start"\nmsgstr "Parar"\n',
        "utf-8",
    )
    with in_language("pt-BR"):
        assert [_("Join"), _("Leave"), _("Start")] == ["Participação", "Leave", "Start"]


def test_text_that_a_game_leaves_empty_is_not_the_catalogues_header():
    with in_language("fr"):
        assert _("") == ""


def test_plurals_follow_the_language():
    with in_language("pl"):
        shown = [words.length(days * DAY) for days in (1, 2, 5, 22)]
    assert shown == ["⟦pl0 1 day⟧", "⟦pl1 2 days⟧", "⟦pl2 5 days⟧", "⟦pl1 22 days⟧"]


def test_lists_and_ordinals_follow_the_language():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (listed("abc", "or"), listed("abc", "then")) == ("a, b or c", "a, b then c")
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 112)
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
    with in_language("fr"):
        assert (listed("abc"), listed("ab", "or")) == ("a, b et c", "a ou b")
        assert (ordinal(1), ordinal(21)) == ("⟦fr 1st⟧", "⟦fr 21th⟧")


def test_control_ids_are_the_same_in_every_language():
    english = Pager(1, 5, 10).buttons("tables")
    with in_language("fr"):
        french = Pager(1, 5, 10).buttons("tables")
    assert [button.target for button in french] == [button.target for button in english]
    assert [button.label for button in french] == [f"⟦fr {button.label}⟧" for button in english]


async def test_concurrent_readers_keep_their_own_language_in_threads_and_caches():
    table = SimpleNamespace(seats=[SimpleNamespace(name="", user_id=1)], stays=[])
    together = asyncio.Barrier(3)

    def name(*_connection):
        return words.names_at(table).plain[0]

    async def read(code, connection):
        with in_language(code):
            await together.wait()
            return {name(), await asyncio.to_thread(name), await connection.run(name)}

    async with ThreadConnection(lambda: sqlite3.connect(":memory:")) as connection:
        seen = await asyncio.gather(*(read(code, connection) for code in ("pl", "fr", "en")))
    assert seen == [{"⟦pl Player 1⟧"}, {"⟦fr Player 1⟧"}, {"Player 1"}]


def unmarked(labels):
    return [label for label in labels if not re.fullmatch("⟦pl .*⟧", label)]


async def test_the_shared_table_is_played_in_another_language(world):
    ann, bob = world.people("Ann", "{who} {0} %s")
    for person in (ann, bob):
        person.reads("pl")
    assert "⟦pl Your table is open.⟧" in await ann.command("libtis new", name="{table}")
    lobby = world.channel.last
    assert not unmarked(lobby.labels)
    assert "⟦pl2 ⟦pl 3 to 5⟧ players⟧" in lobby and "⟦pl1 It needs 2 more." in lobby
    assert "⟦pl Pace: ⟦pl daily (a day a turn)⟧.⟧" in lobby

    joined = await bob.press("⟦pl Join⟧")
    assert "⟦pl You have a seat at **Libtis · {table}**" in joined
    assert "⟦pl0 It needs 1 more." in lobby.now and "{who} {0} %s" in lobby.now
    assert "⟦pl Only the table's owner can do that.⟧" in await bob.press("⟦pl Add computer⟧")
    await ann.press("⟦pl Add computer⟧")
    await ann.press("⟦pl Start⟧")

    played = 0
    for person in (ann, bob) * 4:
        if moves := await person.suggestions("libtis play", "move", ""):
            panel = await person.command("libtis play", move=next(iter(moves)))
            assert "⟦pl More⟧" in panel
            played += 1
    assert played >= 4
    board = next(m for m in reversed(world.channel.messages) if "⟦pl My hand⟧" in m.labels)
    assert not unmarked(board.labels) and "⟦pl Waiting for" in board
    assert "⟦pl **Which card do you play?**⟧" in bob.dms.text
    assert "⟦pl Page 1 of 1⟧" in await ann.press("⟦pl Log⟧", on=board)

    await bob.press("⟦pl More⟧", on=board)
    assert "⟦pl0 That needs 1 more player" in await bob.pick("⟦pl Pause the game⟧")
    assert "⟦pl {who} {0} %s proposes to pause the game.⟧" in world.channel.text
    assert "⟦pl Proposed: pause the game (⟦pl1 1 of the 2 votes needed⟧).⟧" in board.now

    await world.advance(hours=23)
    assert "⟦pl your move is due" in ann.dms.text + bob.dms.text
