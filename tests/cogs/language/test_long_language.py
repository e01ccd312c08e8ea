"""A made-up language, in Cyrillic and 40% longer, so that any Latin word was never marked."""

import re
from string import ascii_letters

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from cogs.drawing import lettering
from cogs.drawing.canvas import Canvas
from cogs.language import translation
from engines.levels import COMPUTER_NAMES
from engines.registry import game_names
from tests.cogs.club.playing import rush
from tests.harness.monkey import Monkey

CYRILLIC = "абцдефгхийклмнопяръстувшызАБЦДЕФГХИЙКЛМНОПЯРЪСТУВШЫЗ"
LETTERS = str.maketrans(ascii_letters, CYRILLIC)
# Places, what is typed, Discord's markup, addresses, hashes and the bot's references.
VERBATIM = r"\{[^{}]*\}|```.*?```|`[^`]*`|<[^<>]*>|https?://\S+|\b[0-9a-f]{8,}\b"
# Names, which are the same in every language.
NAMES = {
    "Libtis",
    "Limbo",
    "Libertalia",
    "Libertas",
    "Arena",
    "Croupier",
    "English",
    "UTC",
    *COMPUTER_NAMES,
}


def lengthened(english):
    parts = re.split(f"({VERBATIM})", english, flags=re.S)
    owed = 0.0

    def word(found):
        nonlocal owed
        extra, owed = divmod(owed + 0.4 * (len(found[0]) + 1), 1)
        return found[0].translate(LETTERS) + "о" * int(extra)

    return "".join(
        part if number % 2 else re.sub("[A-Za-z]+", word, part) for number, part in enumerate(parts)
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    catalogue, folder = Catalog(locale="bg", fuzzy=False), tmp_path_factory.mktemp("catalogues")
    with (translation.CATALOGUES / "croupier.pot").open("rb") as file:
        for message in filter(lambda each: each.id, read_po(file)):
            forms = [*map(lengthened, message.id)] if message.pluralizable else None
            catalogue.add(message.id, forms or lengthened(message.id), context=message.context)
    with (folder / "bg.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


@pytest.fixture(autouse=True)
def pictured(folder, monkeypatch):
    """Every line that is drawn. One that runs off its picture fails at once."""
    monkeypatch.setattr(translation, "CATALOGUES", folder)
    lines, fit, write = set(), lettering.fit, Canvas.text

    def fitting(text, *how):
        lines.add(text)
        return fit(text, *how)

    def writing(canvas, x, y, text, *how, **more):
        lines.add(text)
        width = write(canvas, x, y, text, *how, **more)
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[more.get("align", "left")]
        assert -1 <= left <= canvas.image.width - width + 1, f"{text!r} runs off its picture"
        return width

    monkeypatch.setattr(lettering, "fit", fitting)
    monkeypatch.setattr(Canvas, "text", writing)
    return lines


async def readers(world):
    people = [world.person("Мо", moderator=True), *world.people("Ана", "Боб")]
    for person in people:
        person.reads("bg")
    settings = await people[0].command("manage server")
    await people[0].pick("bg", on=await people[0].press("server:0:language", on=settings))
    return people


def shown(payload):
    """The strings of a request that a person reads."""
    if isinstance(payload, list):
        return [text for each in payload for text in shown(each)]
    if not isinstance(payload, dict):
        return []
    fields = ("content", "title", "description", "text", "label", "placeholder", "name")
    fields += ("value",) * ("inline" in payload)
    own = [payload[field] for field in fields if isinstance(payload.get(field), str)]
    return own + shown([*payload.values()])


def unmarked(world, pictured, first):
    texts = {text for request in world.requests[first:] for text in shown(request.body)} | pictured
    found = {}
    for line in (
        line for text in texts for line in re.sub(VERBATIM, "", text, flags=re.S).split("\n")
    ):
        if latin := set(re.findall("[A-Za-z]{3,}", line)) - NAMES:
            found.setdefault(" ".join(sorted(latin)), line)
    return "\n".join(found.values())


@pytest.mark.parametrize("game", game_names())
async def test_a_whole_game_and_its_pages_have_no_unmarked_word(world, pictured, game):
    people = await readers(world)
    first = len(world.requests)
    await world.call(world.bot.referee.change_profile(people[1].id, text_only))
    options = {"rounds": 9, "mode": "relay"} if game == "arena" else {}
    table = await world.start(game, *people[:2], computers=1, hints=True, **options)
    slow = [] if game == "limbo" else ["review"]
    monkey = Monkey(world, people[:2], game, typed=["3"], avoid=["language", *slow])
    await table.play(moves=6)
    for person in table.people:
        hand = await table.hand(person)
        for control in hand.controls:
            if control.custom_id.startswith(("hint:", "details:")):
                await person.use(hand, control)
    await table.play(moves=10)
    await rush(world, table)
    await people[0].command(f"{game} rules")
    for _ in range(40):
        await monkey.step()
    assert unmarked(world, pictured, first) == ""


async def test_no_other_page_has_an_unmarked_word(world, pictured):
    people = await readers(world)
    first = len(world.requests)
    await world.start("libertas", *people)
    await people[0].command("league new", name="Купа", games="limbo")
    monkey = Monkey(world, people, 1, typed=["3", "Париж"], avoid=["language", "review"])
    for name in monkey.commands():
        await people[0].command(name)
    for _ in range(200):
        await monkey.step()
    await world.advance(days=3)
    assert unmarked(world, pictured, first) == ""


def text_only(profile):
    profile.text_only = True
    return profile
