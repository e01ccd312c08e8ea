"""The arena's small words. A card's name may come from an upload, so it is someone's text."""

from collections.abc import Iterable, Sequence
from math import ceil

from cogs.arena.card_names import card_name
from cogs.language.text import Names, decimal, escape, size_of
from cogs.language.translation import N_, _, ngettext
from cogs.presenter import Section
from engines.arena.cards import SLOTS, DeviceKind, Pack, Slot
from engines.arena.events import Cover, Failure, Odds, Shelter
from engines.arena.moves import Move, point_name, unit_name
from engines.arena.state import CRITICAL_HEALTH, FIRST_DEVICE, Battle, Condition, Crux, Ending
from engines.arena.terrain import FACINGS, Facing, Piece, Point, Terrain

OWN_SET = N_("The cards are Croupier's own set, not the publisher's.")
COLOUR = 0xD9622B
# Not letters, which name destinations.
TEAMS = (N_("Team Sun"), N_("Team Moon"), N_("Team Comet"))
TEAM_MARKS = ("☀️", "🌙", "☄️")
# Name the destinations on a private map. Digits are the Cruxes'.
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
_WINDS = (
    N_("north"), N_("north-east"), N_("east"), N_("south-east"),
    N_("south"), N_("south-west"), N_("west"), N_("north-west"),
)  # fmt: skip
COMPASS: dict[Facing, str] = dict(zip(FACINGS, _WINDS, strict=True))
_SLOTS = dict(zip(SLOTS, (
    N_("left primary"), N_("right primary"), N_("left auxiliary"), N_("right auxiliary"),
    N_("module"), N_("platform"),
), strict=True))  # fmt: skip
DEVICES = {
    DeviceKind.MINE: N_("Mine"),
    DeviceKind.TURRET: N_("Turret"),
    DeviceKind.SMOKE: N_("Smoke"),
}
_MAPS = {
    "foundry": N_("Foundry map"),
    "craters": N_("Craters map"),
    "citadel": N_("Citadel map"),
    "random": N_("Random map"),
}
TERRAIN = {
    Terrain.WALL: N_("a wall"),
    Terrain.LOW_WALL: N_("a low wall"),
    Terrain.DIFFICULT: N_("difficult ground"),
    Terrain.CRATER: N_("a crater"),
    Terrain.STRUCTURE: N_("the side of a structure"),
    Terrain.RAMP: N_("the side of a ramp"),
}
SHELTERS = {
    Shelter.TERRAIN: N_("terrain"),
    Shelter.LOW_WALL: N_("a low wall"),
    Shelter.CRATER: N_("a crater"),
    Shelter.CRUX: N_("another Crux"),
    Shelter.SMOKE: N_("smoke"),
}
COVERS = {
    Cover.NONE: N_("no cover"),
    Cover.PARTIAL: N_("partial cover"),
    Cover.FULL: N_("full cover"),
}
ENDINGS = {
    Ending.LAST_STANDING: N_("Only one side is left standing."),
    Ending.MUTUAL_DESTRUCTION: N_("The last Cruxes fell together, so the game is a draw."),
    Ending.TOURNAMENT_RULING: N_("The last Cruxes fell together. The one that melted down loses."),
    Ending.HILL: N_("A side has enough Victory Points."),
    Ending.FLAG: N_("The winning delivery has been made."),
    Ending.ROUND_LIMIT: N_("The last round is over, so the tie-breakers decide."),
    Ending.TIME_LIMIT: N_("Time is up, so the tie-breakers decide."),
    Ending.STALEMATE: N_("Ten rounds passed with no damage or score, so the tie-breakers decide."),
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
    return f"{decimal(round(length, 1))}″"


def excess(length: float) -> str:
    """Rounded up, so that nothing is ever too far by 0."""
    return inches(max(1, ceil(round(length * 10, 6))) / 10)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def bold(card: str) -> str:
    return f"**{escape(card)}**"


def bold_card(name: str) -> str:
    return bold(card_name(name))


def plain_card(name: str | None) -> str:
    """In Markdown. An event that has no card gives nothing."""
    return escape(card_name(name)) if name else ""


def slot_name(slot: Slot) -> str:
    return _(_SLOTS[slot])


def compass(facing: Facing) -> str:
    return _(COMPASS[facing])


def map_name(name: str) -> str:
    return _(_MAPS[name]) if name in _MAPS else _("The players' own map")


def span(piece: Piece) -> str:
    return _("{corner} to {opposite}").format(
        corner=point_name((piece.left, piece.top)), opposite=point_name((piece.right, piece.bottom))
    )


def tag(unit: int) -> str:
    """`P2` or `D1`, as on the map and in a typed move."""
    return unit_name(unit).upper()


def who(unit: int, names: Names | Sequence[str]) -> str:
    if unit < FIRST_DEVICE and unit < len(names):
        return names[unit]
    return _("device {tag}").format(tag=tag(unit))


def conditions(crux: Crux) -> list[str]:
    """In Markdown."""
    found = [
        _(AILMENTS[status.condition]).lower()
        if status.condition in AILMENTS
        else plain_card(status.card)
        for status in crux.statuses
    ]
    if crux.alive and crux.health <= CRITICAL_HEALTH:
        state = FAILING if crux.critical else FAILURE_NAMES[Failure.STABILIZED]
        found.append(_(state).lower())
    return list(dict.fromkeys(found))


def sides(battle: Battle) -> list[int]:
    return sorted({crux.side for crux in battle.cruxes})


def provenance(pack: Pack) -> str:
    if not pack.uploaded:
        return _(OWN_SET)
    return ngettext(
        "The pack {pack} supplies {count} card. The rest are Croupier's own set.",
        "The pack {pack} supplies {count} cards. The rest are Croupier's own set.",
        len(pack.uploaded),
    ).format(pack=bold(pack.name), count=len(pack.uploaded))


def size(sections: Iterable[Section]) -> int:
    return sum(size_of(section.title + section.text) for section in sections)


def fitted(lines: Sequence[str], room: int, rest: str = "") -> str:
    """As many whole lines as fit, then a count of those that do not."""
    for kept in range(len(lines), -1, -1):
        left = len(lines) - kept
        more = [rest.format(left) or _("…and {count} more.").format(count=left)] if left else []
        if size_of(text := "\n".join([*lines[:kept], *more])) <= room:
            return text
    return ""
