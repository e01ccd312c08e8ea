"""Who reads what. The made-up French and Polish mark every sentence with their code."""

import json

import pytest

from cogs.language import translation
from cogs.language.stored_names import nobodys_name, table_name
from cogs.language.translation import _, add_catalogues, in_language

pytestmark = pytest.mark.usefixtures("made_up")


def marks(text):
    return {code for code in ("fr", "pl") if f"⟦{code}" in text}


async def mixed_table(world, **options):
    """Marie opens it in French. Pola reads Polish, and Hans a language that the bot lacks."""
    marie, pola, hans = people = world.people("Marie", "Pola", "Hans")
    for person, locale in zip(people, ("fr", "pl", "de"), strict=True):
        person.reads(locale)
    await marie.command("libtis new", **options)
    lobby = world.channel.last
    join = next(each.custom_id for each in lobby.controls if each.custom_id.startswith("join:"))
    replies = [await person.press(join, on=lobby) for person in (pola, hans)]
    assert [marks(reply.text) for reply in replies] == [{"pl"}, set()]
    await marie.press(join.replace("join", "start"), on=lobby.now)
    return people


async def test_each_player_reads_their_own_language_and_the_channel_its_openers(world):
    _marie, pola, hans = people = await mixed_table(world)
    await world.restart()
    for person in people * 2:
        if moves := await person.suggestions("libtis play", "move", ""):
            await person.command("libtis play", move=next(iter(moves.values())))
    await world.advance(hours=23)
    assert [marks(each.dms.text) for each in people] == [{"fr"}, {"pl"}, set()]
    assert marks(world.channel.text) == {"fr"}
    assert "⟦pl Marie's table⟧" in pola.dms.text and "Marie's table" in hans.dms.text


async def test_a_servers_language_rules_its_channels_but_not_its_players(world):
    mo = world.person("Mo", moderator=True)
    await mo.press("Language", on=await mo.command("manage server"))
    assert "Language in channels: **Polski**" in await mo.pick("Polski")
    marie, *_others = await mixed_table(world, name="Granny's table")
    assert marks(world.channel.text) == {"pl"} and marks(marie.dms.text) == {"fr"}
    assert "Granny's table" in marie.dms.text and "⟦fr Granny" not in marie.dms.text
    assert "to Polski" in await mo.command("manage log")


async def test_settings_override_discord_and_are_exported_and_deleted(world):
    marie = world.person("Marie")
    marie.reads("fr")
    page = await marie.pick("English", on=await marie.command("settings"))
    assert not marks(page.text) and not marks((await marie.command("games")).text)
    sent = await marie.press("Send me my data", on=await marie.command("privacy"))
    settings = json.loads(*sent.message.files.values())["settings"]
    assert (settings["language"], settings["discord_language"]) == ("en", "fr")
    await marie.press("Delete my data")
    await marie.press("Yes, delete my data")
    assert marks((await marie.command("games")).text) == {"fr"}


async def test_a_changed_translation_is_synced_and_an_unfit_name_is_left_out(world, made_up):
    def away():
        return next(c for c in world.backend.commands[None].values() if c["name"] == "away")

    await world.restart()
    assert away()["description_localizations"]["fr"].startswith("⟦fr Stop your clocks")
    assert not away().get("name_localizations")
    (made_up / "fr.po").write_text('msgctxt "command or option"\nmsgid "away"\nmsgstr "absence"\n')
    translation._load.cache_clear()
    await world.restart()
    assert away()["name_localizations"] == {"fr": "absence"}


def test_names_that_the_bot_made_up_are_translated():
    with in_language("fr"):
        assert [*map(nobodys_name, ("Computer 2", "Former player", "Bolt"))] == [
            *("⟦fr Computer 2⟧", "⟦fr Former player⟧", "Bolt")
        ]
        assert [*map(table_name, ("Ann's table 2", "Cup, round 3", "Table 7", "Friday"))] == [
            *("⟦fr Ann's table⟧ 2", "⟦fr Cup, round 3⟧", "⟦fr Table 7⟧", "Friday")
        ]


def test_a_game_brings_its_own_catalogue(tmp_path, monkeypatch):
    monkeypatch.setattr(translation, "_folders", [])
    (tmp_path / "fr.po").write_text('msgid "Go fish!"\nmsgstr "Pioche !"\n', "utf-8")
    add_catalogues(tmp_path)
    with in_language("fr"):
        assert (_("Go fish!"), _("Join")) == ("Pioche !", "⟦fr Join⟧")


@pytest.mark.parametrize("faulty", ["{joueur} gagne.", "{player gagne.", "{player.__class__}"])
def test_a_translation_with_other_places_stays_english(made_up, caplog, faulty):
    text = f'msgid "{{player}} wins."\nmsgstr "{faulty}"\n\nmsgid "Join"\nmsgstr "Únete"\n'
    (made_up / "es.po").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    with in_language("es-ES"):
        assert (_("{player} wins."), _("Join")) == ("{player} wins.", "Únete")
    assert "es.po, line 1" in caplog.text


def test_a_file_that_cannot_be_read_is_left_out(made_up, caplog):
    (made_up / "es.po").write_bytes(b'msgid "Join"\nmsgstr "\xdanete"\n')
    with in_language("es-ES"):
        assert _("Join") == "Join"
    assert "es.po is left out" in caplog.text
