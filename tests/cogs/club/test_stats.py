import io
import zipfile
from dataclasses import replace

import pytest

from cogs.club import exports, spreadsheets
from cogs.language.text import Names
from cogs.registry import presenter_for
from engines.registry import engine_for, game_names
from referee.admin import privacy
from referee.competitions import results
from referee.records.game_record import read_record, verify_record
from storage import leagues, players, tables
from storage.leagues import Fixture
from storage.models import Phase, Table, Terms
from storage.results import GameKind, Part, Placing, Played
from tests.cogs.club.clubhouse import sql
from tests.cogs.club.playing import final_post, resign, rush
from tests.cogs.club.test_table_list import hide

# Six hands of Libertalia are more than a message holds. The arena is cut short.
TABLES = {"libertalia": {"computers": 4}, "arena": {"rounds": 2}}


def forged(message, label, custom_id):
    control = next(each for each in message.controls if each.label == label)
    return replace(control, raw=control.raw | {"custom_id": custom_id})


@pytest.mark.parametrize("game", game_names())
async def test_a_finished_game_is_rated_downloaded_and_replayed(world, game):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.start(game, ann, bob, **TABLES.get(game, {"computers": 1}))
    for verb in ("replay", "download"):
        reply = await ann.use(table.board, forged(table.board, "Log", f"{verb}:{table.id}"))
        assert "played to its end" in reply
    await rush(world, table)
    assert "Ann: 1000 → " in table.board

    history = await cy.command("stats history", person=ann)
    page = await cy.pick(table.id, on=history)
    assert page.message.labels == ["Replay", "Review", "Download"]
    reply = await cy.press("Download", on=page)
    record = read_record(reply.message.files[f"{game}-{table.id}.json"])
    verify_record(record)
    assert [seat.computer for seat in record.seats[:3]] == [None, None, "normal"][
        : len(record.seats)
    ]
    assert f"Hash:\u00a0{reply.text.split('--hash ')[1][:64]}" in world.channel.text

    replay = await cy.press("On 10", on=await cy.press("Replay", on=table.board))
    assert replay.private and replay.updated and replay.message.picture
    engine, number = engine_for(game), min(10, len(record.moves))
    assert f"Move {number} of {len(record.moves)}" in replay
    state = next(step.state for n, step in enumerate(record.replay()) if n == number)
    options = engine.options_type(**record.options)
    presenter = presenter_for(game)(options, Names([seat.name for seat in record.seats]))
    for seat, name in enumerate(presenter.names.plain):
        replay = await cy.press("Details", on=await cy.pick(f"As {name} sees it", on=replay))
        for section in presenter.hand(engine.view(state, seat)):
            assert all(line in replay for line in section.text.splitlines())
    if number < len(record.moves):
        assert presenter.verdict(record.result) in await cy.press("End", on=replay)


async def test_resigning_then_closing_is_a_loss_and_a_record_stays_on_its_server(
    world, monkeypatch
):
    ann, bob = world.people("Ann", "Bob")
    closed = await world.start("limbo", ann, bob, computers=1)
    await resign(ann, world.channel)
    await bob.pick("Close the game with no result", on=await bob.press("More", on=closed.board))
    await bob.press("Close the game")
    assert "Ann: 1000 → **960**" in world.channel.text
    assert "Limbo · **0–1**" in await ann.command("stats versus", opponent=bob)
    history = await bob.command("stats history")
    assert "won by forfeit** · +40 → 1040" in history
    assert not (await bob.pick(closed.id, on=history)).message.labels

    table = await world.start("limbo", ann, bob, computers=1, hints=True)
    await rush(world, table)
    post = final_post(world.channel)
    assert "Ratings" not in post
    history = await ann.command("stats history")
    assert "because hints were on" in await ann.pick(table.id, on=history)

    cy = world.person("Cy")
    theirs = await cy.command("stats history", person=ann, where=world.new_channel())
    page = await cy.pick(table.id, on=theirs)
    hide(world, world.channel, cy)
    for label in ("Replay", "Download"):
        assert "cannot see" in await cy.press(label, on=page)

    monkeypatch.setattr(engine_for("limbo"), "rules_version", 99)
    assert "another version of the rules" in await ann.press("Replay", on=post)
    assert (await ann.press("Download", on=post)).message.files

    world.new_server("Elsewhere")
    eve = world.person("Eve", moderator=True)
    assert "Nobody here has a rating" in await eve.command("stats leaderboard")
    own = await eve.command("stats history")
    assert "has not finished a game" in own
    for control in post.controls[-2:]:
        reply = await eve.use(own.message, control)
        assert not reply.message.files and not reply.message.embeds
    assert "Ann" not in await eve.use(own.message, history.message.controls[0], table.id)
    assert b"Ann" not in (await eve.command("stats export")).message.files["results.csv"]


def crowd(db, guild_id, first):
    """120 people with the longest of names in 150 games of six, and a round of 60 tables."""
    ids = [first, *range(1, 120)]
    ids = [players.enrol(db, guild_id, who, f"{n:03}" + "*" * 17) for n, who in enumerate(ids)]
    (league,) = leagues.of_server(db, guild_id)
    for n in range(1, 151):
        table = Table(n, "arena", guild_id, 10**18 + n, "", None, Terms(), "", 0, Phase.FINISHED)
        tables.save(db, table)
        seated = [ids[0], *(ids[1 + (5 * n + k) % 119] for k in range(5))]
        played = Played(0, n, guild_id, "arena", GameKind.CONTEST, 1, *[league.starts_at] * 2)
        played.placings = [
            Placing(who, seat, seat, Part.STAYED, 6 - seat, 1, 6, 0, seat == 5, True)
            for seat, who in enumerate(seated)
        ]
        results.keep(db, played)
        if n <= 60:
            pair = ids[2 * n - 2 : 2 * n]
            leagues.save_fixture(
                db, Fixture(league.id, 1, n, "arena", pair, 2, Terms(), 1, table_id=n)
            )
    for who in ids:
        leagues.sign_up(db, league.id, who)


async def test_long_lists_keep_within_discords_limits_and_lose_nobody(world, monkeypatch):
    mo = world.person("000" + "*" * 17, moderator=True)
    await mo.command("league new", name="*" * 40, ends="1 week")
    database = world.bot.referee.database
    await world.call(database.write(crowd, world.server.id, mo.id))

    async def everyone(reply):
        found = set()
        while True:
            assert "…" not in reply.text
            found |= {n for n in range(120) if f"{n:03}\\*" in reply}
            if next(each for each in reply.message.controls if each.label == "Next").disabled:
                return len(found)
            reply = await mo.press("Next", on=reply)

    ladder = await mo.command("stats leaderboard", game="arena")
    assert "You\n120th" in ladder
    assert await everyone(ladder) == 120
    standings = await mo.command("league standings")
    assert standings.text.count("finished") == 60
    assert await everyone(standings) == 120
    assert await everyone(await mo.press("Who is in", on=standings)) == 120
    assert "is full" in await world.person("Late").press("Sign up", on=world.channel.last)
    history = await mo.press("Last", on=await mo.command("stats history"))
    assert "150 games · page 19 of 19" in history

    monkeypatch.setattr(exports, "LARGEST_FILE", 40_000)
    monkeypatch.setattr(spreadsheets, "READ_AT_ONCE", 64)
    first, second = await world.race(mo.command("stats export"), mo.command("league export"))
    assert "still making an export" in second
    files = first.message.files
    with zipfile.ZipFile(io.BytesIO(files["results.zip"])) as folder:
        assert len(folder.read("results.csv").splitlines()) == 1 + 6 * 150

    # More games follow the first than one step rates again, and a restart comes in between.
    await world.call(database.write(results.strike, 1))
    assert "still being worked out" in await mo.command("stats leaderboard", game="arena")
    await world.restart()
    ladder = await mo.command("stats leaderboard", game="arena")
    assert "still being worked out" not in ladder
    assert "149 games" in ladder


@pytest.mark.parametrize(("gone_for", "part"), [(6, "stayed"), (36, "left")])
async def test_coming_back_counts_only_for_someone_who_played_half(world, gone_for, part):
    # Three players make 45 moves.
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.start("libtis", ann, bob, cy)
    await resign(ann, table.place)
    await rush(world, table, gone_for)
    await ann.press("Take this seat", on=table.board)
    await rush(world, table)
    assert sql(world, "SELECT part FROM placings WHERE seat = 0") == [(part,)]


async def test_deleting_ones_data_in_mid_game_loses_it(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libtis", ann, bob, computers=1)
    await world.call(privacy.erase(world.bot.referee, ann.id))
    await rush(world, table)
    assert "1st of 2** · +" in await bob.command("stats history")
