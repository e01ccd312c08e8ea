"""A game's lesson, and the reference behind it."""

from difflib import get_close_matches

from cogs.language.text import escape
from cogs.language.translation import _, in_language
from cogs.language.vocabulary import plain
from cogs.messages.page import Button, Menu, Page, Sheet, control_id
from cogs.presenter import AnyPresenter, Choice, Topic
from cogs.registry import game_for
from engines.registry import is_available

LESSON = "lesson"


def teach_me(game: str | None = None) -> list[Button]:
    """The way to a game's guided first game, if it has one, or else to a choice of games."""
    if game and not (is_available(game) and game_for(game).lesson):
        return []
    return [Button(_("Teach me"), control_id("teach", 0, game or ""), emoji="🎓")]


def lesson_page(game: type[AnyPresenter]) -> Page:
    title = _("How to play {game}").format(game=game.title)
    sheet = Sheet(title, _(game.tagline), game.lesson, game.colour, _(game.credit))
    return Page(sheets=[sheet], rows=[teach_me(game.game), _contents(game)])


def chapter_page(game: type[AnyPresenter], chapter: str) -> Page:
    """A menu names the chapter in English, whatever it shows."""
    topics = [topic for topic, english in _with_english(game) if english.chapter == chapter]
    return topics_page(game, topics, topics[0].chapter) if topics else lesson_page(game)


def topics_page(game: type[AnyPresenter], topics: list[Topic], title: str) -> Page:
    text = "\n\n".join(f"**{escape(topic.name)}**\n{topic.text}" for topic in topics)
    sheet = Sheet(f"{game.title} · {title}", text, colour=game.colour, footer=_(game.credit))
    return Page(sheets=[sheet], rows=[_contents(game)])


def _with_english(game: type[AnyPresenter]) -> list[tuple[Topic, Topic]]:
    with in_language(""):
        english = [*game.topics]
    return [*zip(game.topics, english, strict=True)]


def _contents(game: type[AnyPresenter]) -> Menu:
    chapters = {english.chapter: topic.chapter for topic, english in _with_english(game)}
    choices = [Choice(LESSON, _("How to play")), *(Choice(*each) for each in chapters.items())]
    return Menu(_("Reference"), control_id("chapter", 0, game.game), choices)


def look_up(game: type[AnyPresenter], typed: str) -> list[Topic]:
    """The topics named exactly; else those that hold the words; else those spelt nearly so."""
    wanted = _folded(typed)
    named = [
        (topic, [_folded(n) for n in (topic.name, *topic.aliases, english.name, *english.aliases)])
        for topic, english in _with_english(game)
    ]
    near = get_close_matches(
        wanted, [name for _topic, names in named for name in names], cutoff=0.7
    )
    return (
        [topic for topic, names in named if wanted in names]
        or [topic for topic, names in named if any(wanted in name for name in names)]
        or [topic for topic, names in named if set(names) & set(near)]
        or [topic for topic in game.topics if wanted in _folded(topic.text)]
    )


def _folded(text: str) -> str:
    return " ".join(plain(text).replace("'", "").split())
