"""A league's terms and a round's options, read as an organiser types them."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import get_args

from pydantic import ValidationError

from cogs.language import dates
from cogs.language.commands import NAME, translated
from cogs.language.errors import WordedRefusal
from cogs.language.lengths import Length, length_in, read_length
from cogs.language.text import listed, quote, tidy
from cogs.language.translation import _, current_language, pgettext
from cogs.language.values import read_value
from cogs.language.vocabulary import Vocabulary, plain
from cogs.registry import title_of
from cogs.table.new_command import bad_options, kind_of
from engines.contract import AnyEngine, Options
from engines.registry import game_names
from referee.competitions.league_rules import LONGEST_SEASON
from storage.leagues import League

LONGEST_NAME = 40
_HALF_A_YEAR = timedelta(183)
_PLACES = ("1st|first", "2nd|second", "3rd|third", "4th|fourth", "5th|fifth", "6th|sixth")
_WORDS = Vocabulary(
    "a league's games or points",
    "all, games, and, or, for, first, second, third, fourth, fifth, sixth",
)


@dataclass(frozen=True, slots=True)
class Typed:
    """What was given. None leaves a term as it is."""

    name: str | None
    ends: str | None
    starts: str | None
    games: str | None
    points: str | None
    rounds_only: bool | None
    same_opponents: int | None = None


def amended(league: League, typed: Typed, now: datetime) -> League:
    """Dates are read in the zone of `now`."""
    league = replace(league)
    if typed.name is not None:
        league.name = tidy(typed.name, LONGEST_NAME)
        if not league.name:
            raise WordedRefusal(_("A league needs a name that can be seen."))
    if typed.games is not None:
        league.games = read_games(typed.games)
    if typed.points is not None:
        league.points = read_points(typed.points)
    if typed.rounds_only is not None:
        league.rounds_only = typed.rounds_only
    if typed.same_opponents is not None:
        league.same_opponents = typed.same_opponents
    if typed.starts is not None:
        read = read_closing if league.programme else _read_start
        league.starts_at = read(typed.starts, now).timestamp()
    if typed.ends is not None:
        league.ends_at = _read_end(typed.ends, league.starts_at, now).timestamp()
    return league


def _read_length(typed: str) -> Length | None:
    length = read_length(typed)
    if length and abs(length.roughly) > LONGEST_SEASON:
        raise WordedRefusal(
            _("A season's dates are at most three years away, not {typed}.").format(
                typed=quote(typed)
            )
        )
    return length


def _read_start(typed: str, now: datetime) -> datetime:
    """Without a year it is the nearest such day, since a season may already have begun."""
    if length := _read_length(typed):
        return length.after(now)
    return dates.read_date(typed, now, earliest=now - _HALF_A_YEAR, whole_months=True)


def _read_end(typed: str, starts_at: float, now: datetime) -> datetime:
    """A length runs from the start of the season. A day is the nearest one after that start."""
    start = datetime.fromtimestamp(starts_at, now.tzinfo)
    if length := _read_length(typed):
        return length.after(now if length.from_now else start)
    earliest = max(now - _HALF_A_YEAR, start)
    return dates.read_date(typed, now, earliest=earliest, whole_months=True, end_of_day=True)


def check_by_hand(typed: Typed, *for_set_rounds: object) -> None:
    """For a new league with no set number of rounds."""
    if any(for_set_rounds):
        raise WordedRefusal(
            _("Give `rounds` too: those options are for rounds that run themselves.")
        )
    if typed.ends is None:
        raise WordedRefusal(_("Say when the season `ends`, or how many `rounds` it has."))


def game_of_rounds(typed: Typed) -> str:
    """For a new league with a set number of rounds."""
    games = read_games(typed.games or "all")
    if typed.ends is not None:
        raise WordedRefusal(_("Leave `ends` out: this league ends with its last round."))
    if len(games) != 1:
        raise WordedRefusal(_("Name one game in `games`, for the rounds to be played at."))
    return games[0]


def read_closing(typed: str, now: datetime) -> datetime:
    """When sign-up closes. Without a year it is the next such moment."""
    length = _read_length(typed)
    return length.after(now) if length else dates.read_date(typed, now)


def read_round_length(typed: str | None) -> float | None:
    seconds = length_in(typed) if typed else None
    if typed and seconds is None:
        raise WordedRefusal(
            _("I can't read {typed} as a length of time, such as `10 days`.").format(
                typed=quote(typed)
            )
        )
    return seconds


def read_games(typed: str) -> list[str]:
    """Empty for every game."""
    text = next(_WORDS.readings(tidy(typed, 200).casefold()))
    if re.fullmatch(r"(all|any|every)( five)?( games?)?", text):
        return []
    # The longest title first, since one may begin with another.
    for game in sorted(game_names(), key=lambda game: -len(title_of(game))):
        text = text.replace(title_of(game).casefold(), game)
    named = [word for word in re.findall(r"\w+", text) if word not in ("and", "or")]
    for word in named or [typed]:
        if word not in game_names():
            known = listed(map(title_of, game_names()))
            raise WordedRefusal(
                _("There is no game {name}. The games are {games}, or say `all`.").format(
                    name=quote(word), games=known
                )
            )
    return [game for game in game_names() if game in named]


def read_points(typed: str) -> list[int]:
    """`5, 3, 1`, `5-3-1`, `5/3/1` or `1st 5, 2nd 3`."""
    text, read = next(_WORDS.readings(tidy(typed, 200).casefold())), ""
    # Places that are named out of order stay in the text, which is then refused.
    for place in _PLACES:
        if not (found := re.search(rf"\b({place})\b( place)?", text)):
            break
        read, text = f"{read}{text[: found.start()]} ", text[found.end() :]
    text = read + text
    text = re.sub(
        r"points?|pts?|\bfor\b|\band\b|(?<=\d)[-–](?=\d)| [-–] |[,;:=/|\[\]()]", " ", text
    )
    figures = text.removesuffix(".").split()
    if not figures or not all(re.fullmatch(r"[0-9]{1,4}", figure) for figure in figures):
        raise WordedRefusal(
            _(
                "I can't read {typed} as points. Give whole numbers from 0 up, for first place, "
                "second place and so on: `5, 3, 2, 1`."
            ).format(typed=quote(typed))
        )
    return list(map(int, figures))


def read_options(engine: AnyEngine, typed: str) -> Options:
    """`mode=battle jokers=0`, or with colons as Discord shows a command."""
    known = engine.options_type.model_fields
    # As the reader's `new` command shows them.
    shown = {plain(translated(current_language(), NAME, name) or name): name for name in known}
    pair = re.compile(r"([\w-]+) ?[=:] ?([^\s,;]+)[\s,;]*")
    text = tidy(typed, 200).casefold()
    if stray := pair.sub("", text):
        raise WordedRefusal(
            _("I can't read {typed}. Give each option as `name=value`.").format(typed=quote(stray))
        )
    values = {}
    for given, value in pair.findall(text):
        name = given if given in known else shown.get(plain(given), given)
        if name not in known:
            options = listed(f"`{each}`" for each in known) or pgettext("options", "none")
            raise WordedRefusal(
                _("This game has no option {name}. It has {options}.").format(
                    name=quote(name), options=options
                )
            )
        choices = [each for each in get_args(kind_of(known[name])) if isinstance(each, str)]
        meant = {plain(_(each)): each for each in choices}.get(plain(value), value)
        values[name] = read_value(known[name].annotation, value if value in choices else meant)
    try:
        checked: Options = engine.options_type.model_validate(values)
    except ValidationError as error:
        raise bad_options(error, engine) from None
    return checked
