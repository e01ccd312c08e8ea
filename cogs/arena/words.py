"""The arena's small words. A card's name may come from an upload, so it is someone's text."""

from collections.abc import Iterable, Sequence
from math import ceil

from cogs.language.text import Names, counted, escape, size_of
from cogs.language.translation import N_, _
from cogs.presenter import Section
from engines.arena.cards import Pack, Slot
from engines.arena.events import Cover, Failure, Odds, Shelter
from engines.arena.moves import Move, point_name, unit_name
from engines.arena.state import CRITICAL_HEALTH, FIRST_DEVICE, Battle, Condition, Crux, Ending
from engines.arena.terrain import FACINGS, Facing, Piece, Point, Terrain

OWN_SET = "The cards are Croupier's own set, not the publisher's."
COLOUR = 0xD9622B
# Not letters, which name destinations.
TEAMS = (N_("Team Sun"), N_("Team Moon"), N_("Team Comet"))
TEAM_MARKS = ("☀️", "🌙", "☄️")
# Name the destinations on a private map. Digits are the Cruxes'.
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
_WINDS = "north north-east east south-east south south-west west north-west"
COMPASS: dict[Facing, str] = dict(zip(FACINGS, _WINDS.split(), strict=True))
TERRAIN = {
    Terrain.WALL: "a wall",
    Terrain.LOW_WALL: "a low wall",
    Terrain.DIFFICULT: "difficult ground",
    Terrain.CRATER: "a crater",
    Terrain.STRUCTURE: "the side of a structure",
    Terrain.RAMP: "the side of a ramp",
}
SHELTERS = {
    Shelter.TERRAIN: "terrain",
    Shelter.LOW_WALL: "a low wall",
    Shelter.CRATER: "a crater",
    Shelter.CRUX: "another Crux",
    Shelter.SMOKE: "smoke",
}
COVERS = {
    Cover.NONE: N_("no cover"),
    Cover.PARTIAL: N_("partial cover"),
    Cover.FULL: N_("full cover"),
}
ENDINGS = {
    Ending.LAST_STANDING: "Only one side is left standing.",
    Ending.MUTUAL_DESTRUCTION: "The last Cruxes fell together, so the game is a draw.",
    Ending.TOURNAMENT_RULING: "The last Cruxes fell together. The one that melted down loses.",
    Ending.HILL: "A side has enough Victory Points.",
    Ending.FLAG: "The winning delivery has been made.",
    Ending.ROUND_LIMIT: "The last round is over, so the tie-breakers decide.",
    Ending.TIME_LIMIT: "Time is up, so the tie-breakers decide.",
    Ending.STALEMATE: "Ten rounds passed with no damage or score, so the tie-breakers decide.",
}
# The worst first.
AILMENTS = {
    Condition.STUNNED: N_("Stunned"),
    Condition.GRAPPLED: N_("Grappled"),
    Condition.PARALYSED: N_("Paralysed"),
    Condition.JAMMED: N_("Jammed"),
    Condition.BURNING: N_("Burning"),
}
FAILING = N_("Failing")
FAILURE_NAMES = {
    Failure.STABILIZED: N_("Stabilized"),
    Failure.UNSTABLE: N_("Holds together"),
    Failure.PARALYSIS: N_("Paralysed"),
    Failure.WEAPON_JAM: N_("Jammed"),
    Failure.POWER_DRAIN: N_("Loses 1 AP"),
    Failure.INTERNAL_DAMAGE: N_("Internal damage"),
    Failure.MELTDOWN: N_("Meltdown"),
}


def team(side: int) -> str:
    return f"{TEAM_MARKS[side]} " + _(TEAMS[side])


def lettered(moves: Iterable[Move]) -> dict[Point, str]:
    """The letter of each bare point among a step's choices, the same on the map and in the menu."""
    points = dict.fromkeys(move.point for move in moves if move.point)
    return dict(zip(points, LETTERS, strict=False))


def face_needed(odds: Odds) -> str:
    """`4+`. Whatever the Target Number is, a 6 hits and a 1 misses."""
    face = min(max(odds.needed, 2), 6)
    return "6" if face == 6 else f"{face}+"


def inches(length: float) -> str:
    return f"{round(length, 1):g}″"


def excess(length: float) -> str:
    """Rounded up, so that nothing is ever too far by 0."""
    return inches(max(1, ceil(round(length * 10, 6))) / 10)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def bold(card: str) -> str:
    return f"**{escape(card)}**"


def slot_name(slot: Slot) -> str:
    return slot.value.replace("-", " ")


def span(piece: Piece) -> str:
    return f"{point_name((piece.left, piece.top))} to {point_name((piece.right, piece.bottom))}"


def tag(unit: int) -> str:
    """`P2` or `D1`, as on the map and in a typed move."""
    return unit_name(unit).upper()


def who(unit: int, names: Names | Sequence[str]) -> str:
    return names[unit] if unit < FIRST_DEVICE and unit < len(names) else f"device {tag(unit)}"


def conditions(crux: Crux) -> list[str]:
    """In Markdown."""
    found = [
        escape(status.card or "") if status.condition is Condition.MODIFIED else status.condition
        for status in crux.statuses
    ]
    if crux.alive and crux.health <= CRITICAL_HEALTH:
        found.append("failing" if crux.critical else "stabilized")
    return list(dict.fromkeys(found))


def sides(battle: Battle) -> list[int]:
    return sorted({crux.side for crux in battle.cruxes})


def provenance(pack: Pack) -> str:
    if not pack.uploaded:
        return OWN_SET
    added = counted(len(pack.uploaded), "card")
    return f"The pack {bold(pack.name)} supplies {added}. The rest are Croupier's own set."


def size(sections: Iterable[Section]) -> int:
    return sum(size_of(section.title + section.text) for section in sections)


def fitted(lines: Sequence[str], room: int, rest: str = "…and {} more.") -> str:
    """As many whole lines as fit, then a count of those that do not."""
    for kept in range(len(lines), -1, -1):
        more = [rest.format(len(lines) - kept)] if kept < len(lines) else []
        if size_of(text := "\n".join([*lines[:kept], *more])) <= room:
            return text
    return ""
