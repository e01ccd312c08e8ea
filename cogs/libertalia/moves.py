"""A stored move in the game's words, and why one was made for a player."""

from cogs.language.text import Names, escape
from cogs.language.translation import N_, _
from cogs.libertalia.words import KINDS, crew_name, some
from engines.libertalia.notation import den_owner
from engines.libertalia.state import Ask

_NAMES = {
    Ask.PLAY: N_("Play the {card}"),
    Ask.RECRUIT: N_("Recruit the {card}"),
    Ask.REVIVE: N_("Take back the {card}"),
    Ask.TAKE: N_("Take {tiles}"),
    Ask.KEEP: N_("Keep {tiles}"),
    Ask.SELL: N_("Sell {tiles}"),
    Ask.TRADE: N_("Sell {tiles}"),
    Ask.SHOOT: N_("Shoot {player}'s {card}"),
    Ask.STRIKE: N_("Strike {player}'s {card}"),
}
_FORCED = {
    Ask.PLAY: N_("The {card} was your only card, so I played it for you."),
    Ask.RECRUIT: N_("Only the {card} was in your den, so I recruited it for you."),
    Ask.REVIVE: N_("The {card} was your only discard, so I took it back for you."),
    Ask.TAKE: N_("No other kind of tile was left, so you were given {tiles}."),
    Ask.KEEP: N_("Your tiles were all alike, so I kept {tiles} for you."),
    Ask.SELL: N_("Your Merchant had only one sale to make, so I sold {tiles} for you."),
    Ask.SHOOT: N_("{player}'s {card} was the only target, so I shot it for you."),
    Ask.STRIKE: N_("{player}'s {card} was your saber's only target, so I struck it for you."),
}
_PASS = "pass"


def _read(notation: str, names: Names) -> tuple[Ask, dict[str, str]]:
    """The question that a move answers, and the places for a sentence about it."""
    verb, *words = notation.split()
    ask = Ask(verb)
    if ask in (Ask.SHOOT, Ask.STRIKE):
        return ask, {"player": names.plain[den_owner(words[0])], "card": crew_name(int(words[1]))}
    if words[-1] in KINDS:
        return ask, {"tiles": some(KINDS[words[-1]], int(words[0]) if ask is Ask.SELL else 1)}
    return ask, {"card": crew_name(int(words[0]))}


def name(notation: str, names: Names) -> str:
    if notation == _PASS:
        return _("Sell nothing")
    ask, places = _read(notation, names)
    return _(_NAMES[ask]).format(**places)


def forced(notation: str, names: Names) -> str | None:
    """A Waitress's sale is never forced, and her passing has an event that tells it."""
    if notation == _PASS:
        return None
    ask, places = _read(notation, names)
    if ask not in _FORCED:
        return None
    return _(_FORCED[ask]).format(**{place: escape(text) for place, text in places.items()})
