"""What the crew and the tiles are called, and what they do, in a line each."""

from collections.abc import Iterable, Sequence

from cogs.language.text import listed, size_of
from cogs.language.translation import N_, _, ngettext
from cogs.presenter import Section
from engines.libertalia.booty import CHEST, GOODS, JEWEL, MAP, OFFICER, RELIC, SABER, TILES, Tile
from engines.libertalia.options import Powers

_CREW = {
    1: N_("Parrot"),
    2: N_("Monkey"),
    3: N_("Beggar"),
    4: N_("Recruiter"),
    5: N_("Cabin Boy"),
    6: N_("Preacher"),
    7: N_("Barkeep"),
    8: N_("Waitress"),
    9: N_("Carpenter"),
    10: N_("French Officer"),
    11: N_("Voodoo Witch"),
    12: N_("Freed Slave"),
    13: N_("Mutineer"),
    14: N_("Brute"),
    15: N_("Gunner"),
    16: N_("Topman"),
    17: N_("Spanish Spy"),
    18: N_("Cook"),
    19: N_("Bosun"),
    20: N_("Armorer"),
    21: N_("Merchant"),
    22: N_("Surgeon"),
    23: N_("Treasurer"),
    24: N_("Gambler"),
    25: N_("Governor's Daughter"),
    26: N_("Quartermaster"),
    27: N_("Granny Wata"),
    28: N_("First Officer"),
    29: N_("Captain"),
    30: N_("Spanish Governor"),
}
_STANDARD = {
    1: N_("Day: discard it and play another card, having seen the ship."),
    2: N_("Day: the next player gets every cursed relic you hold."),
    3: N_("Day: whoever is highest on the ship pays you 3 doubloons."),
    4: N_("Day: a character in your den returns to your hand."),
    5: N_("Dusk: takes no booty."),
    6: N_("Day: keep one of your tiles and lose the rest. End: +5 doubloons."),
    7: N_("Night: +1 doubloon."),
    8: N_("Night: must sell one of your maps for 3 doubloons."),
    9: N_("Day: lose half your doubloons. End: +10 doubloons."),
    10: N_("Day: +5 doubloons if you have 8 or fewer."),
    11: N_("Day: +2 doubloons per character in your discards."),
    12: N_("Night: +2 doubloons per higher rank in your den."),
    13: N_("Night: discards the lowest other character in your den, for +2 doubloons."),
    14: N_("Day: discards the highest on the ship, even itself."),
    15: N_("Day: pay 3 doubloons, and discard a character from any den."),
    16: N_("End: +5 doubloons if no den is smaller than yours."),
    17: N_("Day: swap your Spanish officers for tiles from the bag."),
    18: N_("Dusk: takes two tiles."),
    19: N_("Night: +2 doubloons per lower rank in your den."),
    20: N_("Night: +1 doubloon per saber you hold."),
    21: N_("Day: must sell two matching tiles for 3 doubloons, or three for 5."),
    22: N_("Day: one of your discards returns to your hand."),
    23: N_("End: +1 doubloon per chest, jewel and goods tile you hold."),
    24: N_("Day: −1 doubloon per tile you hold. End: +8 doubloons."),
    25: N_("End: +6 doubloons if no other den has one, or else −3."),
    26: N_("Day: +1 doubloon per tile you hold. End: −8 doubloons."),
    27: N_("Night: +2 doubloons if no other den has one, or else all are discarded."),
    28: N_("End: +1 doubloon per character in your den, itself included."),
    29: N_("Day: +3 doubloons. End: −3 more per cursed relic you hold."),
    30: N_("Day: discards everyone in your den."),
}
POWERS: dict[Powers, dict[int, str]] = {
    "standard": _STANDARD,
    "printed": _STANDARD
    | {
        8: N_("Night: you may sell one of your maps for 3 doubloons."),
        12: N_("Night: +1 doubloon per higher rank in your den."),
        19: N_("Day: +2 doubloons per lower rank in your den."),
    },
}

KINDS = {tile.word: tile for tile in TILES}
TILE_NAMES = {
    CHEST: ("chest", N_("chests")),
    JEWEL: ("jewel", N_("jewels")),
    MAP: ("map", N_("maps")),
    GOODS: ("goods", N_("goods")),
    SABER: ("saber", N_("sabers")),
    OFFICER: ("Spanish officer", N_("Spanish officers")),
    RELIC: ("cursed relic", N_("cursed relics")),
}
TILE_EMOJI = {
    CHEST: "💰",
    JEWEL: "💎",
    MAP: "🗺️",
    GOODS: "📦",
    SABER: "🗡️",
    OFFICER: "💂",
    RELIC: "💀",
}
TILE_EFFECTS = {
    CHEST: N_("Worth 5 doubloons."),
    JEWEL: N_("Worth 3 doubloons."),
    MAP: N_("Three are worth 12 doubloons, and fewer nothing."),
    GOODS: N_("Worth 1 doubloon."),
    SABER: N_("Worth 0. You discard a character from a neighbour's den."),
    OFFICER: N_("Worth 0. The character that takes it is discarded."),
    RELIC: N_("Costs you 3 doubloons."),
}
_TITLES = {
    CHEST: N_("Chest"),
    JEWEL: N_("Jewel"),
    MAP: N_("Map"),
    GOODS: N_("Goods"),
    SABER: N_("Saber"),
    OFFICER: N_("Spanish officer"),
    RELIC: N_("Cursed relic"),
}
_ONE = {
    CHEST: N_("a chest"),
    JEWEL: N_("a jewel"),
    MAP: N_("a map"),
    GOODS: N_("goods"),
    SABER: N_("a saber"),
    OFFICER: N_("a Spanish officer"),
    RELIC: N_("a cursed relic"),
}


def crew_name(rank: int) -> str:
    return _(_CREW[rank])


def power(powers: Powers, rank: int) -> str:
    return _(POWERS[powers][rank])


def card(rank: int) -> str:
    return f"{rank} {crew_name(rank)}"


def card_line(powers: Powers, rank: int) -> str:
    return f"**{card(rank)}** · {power(powers, rank)}"


def cards(ranks: Iterable[int], empty: str = N_("nobody")) -> str:
    return ", ".join(map(card, ranks)) or (empty and _(empty))


def tile_title(tile: Tile) -> str:
    return _(_TITLES[tile])


def _counted(tile: Tile, count: int) -> str:
    return {
        CHEST: ngettext("{count} chest", "{count} chests", count).format(count=count),
        JEWEL: ngettext("{count} jewel", "{count} jewels", count).format(count=count),
        MAP: ngettext("{count} map", "{count} maps", count).format(count=count),
        GOODS: ngettext("{count} goods", "{count} goods", count).format(count=count),
        SABER: ngettext("{count} saber", "{count} sabers", count).format(count=count),
        OFFICER: ngettext("{count} Spanish officer", "{count} Spanish officers", count).format(
            count=count
        ),
        RELIC: ngettext("{count} cursed relic", "{count} cursed relics", count).format(count=count),
    }[tile]


def some(tile: Tile, count: int = 1) -> str:
    """`a chest`, `goods`, `2 maps`."""
    return _(_ONE[tile]) if count == 1 else _counted(tile, count)


def heap(tiles: Sequence[Tile], empty: str = N_("nothing")) -> str:
    """`1 chest and 2 maps`."""
    kinds = sorted(set(tiles))
    return listed(_counted(tile, tiles.count(tile)) for tile in kinds) or (empty and _(empty))


def doubloons(amount: int) -> str:
    return ngettext("{count} doubloon", "{count} doubloons", amount).format(count=amount)


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def size(sections: Iterable[Section]) -> int:
    return sum(size_of(part.title + part.text) for part in sections)


def fullest(room: int, *versions: list[Section]) -> list[Section]:
    """The first version that fits the room, or else the last."""
    return next((version for version in versions if size(version) <= room), versions[-1])
