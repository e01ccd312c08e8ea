"""Why a scenario's file is refused: on which line, in which field, and what would do."""

from collections.abc import Callable, Iterable
from typing import Any

from cogs.arena.words import bold
from cogs.language.text import listed, quote, sentences, tidy
from cogs.language.translation import N_, _
from engines.arena.fields import BadScenario
from engines.arena.moves import point_name
from engines.arena.reasons import ScenarioFault
from engines.arena.terrain import Facing
from engines.errors import BrokenRule

FAULTS = {
    ScenarioFault.CARD_PACK: N_("This is a card pack. Send it with `/arena pack`."),
    ScenarioFault.NO_GOAL: N_(
        "There is nothing to play for. Add a `[[zone]]`, an `[[item]]` or a `[[switch]]`, or "
        "give only a name and a `[map]`."
    ),
    ScenarioFault.NOTHING_SCORES: N_(
        "Nothing scores points. Add a zone or a switch, or give an item `points`."
    ),
    ScenarioFault.MISSING: N_("It is needed, and is missing."),
    ScenarioFault.TWICE: N_("It is given twice."),
    ScenarioFault.UNKNOWN_FIELD: N_("There is no such field here. Did you mean {fields}?"),
    ScenarioFault.NOT_FOR_KIND: N_("It means nothing for terrain of the kind {kind}."),
    ScenarioFault.NOT_A_TABLE: N_("It must be a heading in square brackets, above its fields."),
    ScenarioFault.NOT_TEXT: N_("It must be text in quotes, of up to {limit} characters."),
    ScenarioFault.BAD_NAME: N_(
        "It cannot be {value}. A name is text of 1 to {limit} characters, with a letter or digit "
        "and no comma or semicolon. It cannot begin like a list's bullet, end in a colon or in a "
        "target such as “p2”, or be “all” or “None”."
    ),
    ScenarioFault.NOT_A_NUMBER: N_(
        "It cannot be {value}. Give a whole number from {least} to {most}."
    ),
    ScenarioFault.NOT_A_CHOICE: N_("It cannot be {value}. Give {choices}."),
    ScenarioFault.NOT_A_POINT: N_(
        "It cannot be {value}. A point is two whole numbers from {least} to {most}, as `[12, 20]`."
    ),
    ScenarioFault.NO_DESTINATION: N_(
        'It cannot be {value}. Give `"enemy edge"`, `"own edge"`, or a point such as `[12, 20]`.'
    ),
    ScenarioFault.TOO_MANY: N_(
        "That makes too many. The limit is {limit}, mirrored copies included."
    ),
    ScenarioFault.TOO_MANY_OBJECTIVES: N_(
        "That makes too many zones, items and switches. The limit is {limit} in all."
    ),
    ScenarioFault.TOO_THIN: N_(
        "The piece must be at least {least}″ each way. `from` and `to` are opposite corners."
    ),
    ScenarioFault.OVERLAP: N_(
        "It overlaps `[[terrain]]` number {number}, or a mirrored copy of that, at {point}."
    ),
    ScenarioFault.RAMP_TO_NOWHERE: N_(
        "The whole top end of the ramp must meet a structure that is {height}″ high."
    ),
    ScenarioFault.EDGE_BLOCKED: N_(
        "Terrain blocks most of the edge {edge}. Leave half of it free for deploying."
    ),
    ScenarioFault.CUT_OFF: N_(
        "Nobody could walk to {point}. Leave a gap 2″ wide between walls, or add a ramp to a roof."
    ),
    ScenarioFault.BLOCKED: N_("Nothing can stand at {point}, which is on a wall or a sheer side."),
    ScenarioFault.CROWDED: N_("{point} overlaps what is at {other}. Leave 2″ between them."),
    ScenarioFault.LONE_GATE: N_("Gates come in pairs, and the last has no twin."),
}
_EDGES = {Facing.N: "y = 0", Facing.W: "x = 0", Facing.S: "y = size", Facing.E: "x = size"}


def _code(word: str) -> str:
    return "`" + (tidy(word.replace("`", ""), 40) or "?") + "`"


def _any_of(choices: Iterable[str]) -> str:
    return listed(map(_code, choices), "or")


_SHOWN: dict[str, Callable[[Any], str]] = {
    "choices": _any_of,
    "edge": lambda edge: _code(_EDGES[edge]),
    "fields": _any_of,
    "kind": _code,
    "other": point_name,
    "point": point_name,
    "value": quote,
}


def _where(error: BadScenario) -> str:
    table, number, field = error.place
    found = [_("Line {line}").format(line=error.line)] if error.line else []
    if number:
        found.append(_("{table} number {number}").format(table=f"`[[{table}]]`", number=number))
    elif table:
        found.append("`[[terrain]]`" if table == "terrain" else f"`[{table}]`")
    if field:
        found.append(_code(field))
    return " · ".join(found)


def unknown(name: str, known: Iterable[str]) -> str:
    choices = listed(map(bold, known), "or")
    return sentences(
        _("There is no scenario called {name}.").format(name=quote(name)),
        _("You can choose {scenarios}.").format(scenarios=choices) if choices else "",
        _("A table can use those that its server had when it was opened: see `/arena scenario`."),
    )


def refusal(error: BrokenRule, in_words: Callable[[BrokenRule], str]) -> str | None:
    """None if it is not about a scenario. `in_words` is for a refusal inside this one."""
    facts: dict[str, Any] = error.facts
    if error.reason is ScenarioFault.UNKNOWN_SCENARIO:
        return unknown(facts["name"], facts["known"])
    if error.reason is ScenarioFault.BAD_SCENARIO:
        return sentences(_("A stored scenario cannot be used."), in_words(facts["error"]))
    if not isinstance(error, BadScenario):
        return None
    shown = {key: _SHOWN.get(key, str)(fact) for key, fact in facts.items()}
    reason = _(FAULTS[ScenarioFault(error.reason)]).format(**shown)
    return "\n".join(filter(None, [_where(error), reason]))
