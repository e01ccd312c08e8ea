"""The French catalogue is whole and fits Discord, and French can be typed."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from babel.messages.pofile import read_po

from cogs.language import dates, hours, lengths, zones
from cogs.language.commands import NAME, translated, words_in
from cogs.language.po_files import places_match
from cogs.language.translation import CATALOGUES, in_language, language_for
from cogs.language.vocabulary import plain
from cogs.registry import presenter_for
from engines.registry import engine_for, game_names

# A Friday.
NOW = datetime(2026, 12, 25, 14, 0, tzinfo=ZoneInfo("Europe/Paris"))
HOUR, DAY = 3600, 86400


def messages(path):
    with path.open("rb") as file:
        return {(each.context, each.id): each for each in read_po(file) if each.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.fixture(autouse=True)
def french():
    with in_language("fr"):
        yield


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.name)
def test_every_message_is_translated_with_the_same_places(path):
    given = messages(path)
    assert given.keys() == messages(CATALOGUES / "croupier.pot").keys()
    for message in given.values():
        assert all(forms(message.string)) and not message.fuzzy, message.id
        assert places_match(message), message.id
        assert forms(message.string)[-1].count("**") == forms(message.id)[-1].count("**"), (
            message.id
        )


def test_its_typography_is_french():
    for (context, _), message in messages(CATALOGUES / "fr.po").items():
        prose = re.sub("`[^`]*`", "", " ".join(forms(message.string)))
        if not (context or "").startswith("typed"):
            assert not re.search(r"""['"“”]| [:;?!»]|« |\w[;?!]""", prose), prose


async def test_every_command_fits_discord_in_french(world):
    [sync] = [request.body for request in world.requests if request.path.endswith("/commands")]
    french = language_for("fr")
    for context, english in words_in(sync):
        whole = (
            french.catalogue.pgettext(NAME, english)
            if context
            else french.catalogue.gettext(english)
        )
        assert translated(french, context, english) in (None if whole == english else whole,)
    levels = [sync]
    for level in levels:
        levels += [each["options"] for each in level if each.get("options")]
        names = [
            {e["name"], (e.get("name_localizations") or {}).get("fr", e["name"])} for e in level
        ]
        assert sum(map(len, names)) == len(set().union(*names)), names


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("3 jours", 3 * DAY),
        ("une semaine", 7 * DAY),
        ("quinze jours", 15 * DAY),
        ("dans 2 semaines", 14 * DAY),
        ("une demi-heure", HOUR / 2),
        ("2 heures et demie", 2.5 * HOUR),
        ("3j", 3 * DAY),
        ("an hour", HOUR),
        ("3 days", 3 * DAY),
    ],
)
def test_lengths(typed, seconds):
    assert lengths.length_in(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("demain", "12-26 00:00"),
        ("après-demain", "12-27 00:00"),
        ("lundi", "12-28 00:00"),
        ("lundi prochain", "12-28 00:00"),
        ("5 janvier", "01-05 00:00"),
        ("le 1er fevrier", "02-01 00:00"),
        ("jusqu'au 15 août", "08-15 00:00"),
        ("demain soir", "12-26 20:00"),
        ("3/4", "04-03 00:00"),
        ("mardi à 18h30", "12-29 18:30"),
        ("vendredi 20h", "12-25 20:00"),
        ("Monday", "12-28 00:00"),
    ],
)
def test_dates(typed, meant):
    assert f"{dates.read_date(typed, NOW):%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("10 février 14h CET", "02-10 13:00"),
        ("10 Feb 14:00 cet", "02-10 13:00"),
        ("14h CET le 10 février", "02-10 13:00"),
        ("10 février 14h LA", "02-10 22:00"),
        ("10 février 14h La Paz", "02-10 18:00"),
        ("10 février 14h Côte d'Ivoire", "02-10 14:00"),
        ("10 février à 14h, heure de Paris", "02-10 13:00"),
        ("10 février à 14 heures (heure d'Ottawa)", "02-10 19:00"),
        ("10 février 14h UTC+2", "02-10 12:00"),
        ("cet après-midi", "12-25 20:00"),
        ("lundi de la semaine prochaine", "12-28 05:00"),
    ],
)
def test_a_zone_is_obeyed_though_it_is_spelt_like_a_french_word(typed, utc):
    in_quebec = NOW.astimezone(ZoneInfo("America/Toronto"))
    assert f"{dates.read_date(typed, in_quebec).astimezone(UTC):%m-%d %R}" == utc


@pytest.mark.parametrize("typed", ["22h à 7h30", "de 22 h a 7 h 30", "entre 22h et 7h30"])
def test_quiet_hours(typed):
    assert hours.read_hours(typed) == (22 * 60, 7 * 60 + 30)


@pytest.mark.parametrize(
    ("typed", "offset"),
    [
        ("Genève", 1),
        ("geneve", 1),
        ("Bruxelles", 1),
        ("Belgique", 1),
        ("Québec", -5),
        ("Londres", 0),
    ],
)
def test_places(typed, offset):
    assert (
        ZoneInfo(zones.read_zone(typed)).utcoffset(NOW.replace(tzinfo=None)).total_seconds()
        == offset * HOUR
    )


@pytest.mark.parametrize("game", game_names())
async def test_a_move_is_typed_by_its_french_name_with_or_without_accents(world, game):
    marie = world.person("Marie")
    marie.reads("fr")
    counts = engine_for(game).player_counts(engine_for(game).options_type())
    await world.start(game, marie, computers=min(counts) - 1)
    for spelt in (str, plain, str, plain):
        name = next(iter(await marie.suggestions(f"{game} play", "move", "")))
        assert (await marie.command(f"{game} play", move=spelt(name))).message.embeds, name


@pytest.mark.parametrize(
    ("game", "typed", "english"),
    [
        ("libtis", "As de Soleil sur Desert depuis Grotte", "ace of suns to desert from cave"),
        ("limbo", "hasard sept de cœur", "random seven hearts"),
        ("libertalia", "vendre 2 marchandises", "sell 2 goods"),
        ("libertas", "prendre le 5 vert", "take 5 green"),
        ("arena", "attaquer gauss j2", "attack railgun player 2"),
        ("arena", "jouer kit de reparation", "play repair pack"),
        ("arena", "aller 12,20 cap nord-est", "move 12,20 face northeast"),
    ],
)
def test_the_rules_examples_are_read(game, typed, english):
    assert next(presenter_for(game).vocabulary.readings(typed)).lower() == english


async def test_a_deck_list_is_read_in_french(world):
    marie = world.person("Marie")
    marie.reads("fr")
    listed = "Avant-garde, 4x Canon Gauss, kit de reparation x3 et 4 Lasers pulsés"
    reply = await marie.command("arena deck", cards=listed)
    assert "Ce deck est valide" in reply and "12 cartes" in reply
