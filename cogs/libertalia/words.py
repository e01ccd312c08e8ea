"""What the crew and the tiles are called, and what they do, in a line each."""

from collections.abc import Iterable, Sequence

from cogs.language.text import counted, listed
from cogs.presenter import Section
from engines.libertalia.booty import CHEST, GOODS, JEWEL, MAP, OFFICER, RELIC, SABER, Tile
from engines.libertalia.cards import NAMES
from engines.libertalia.options import Powers

_STANDARD = {
    1: "Day: discard it and play another card, having seen the ship.",
    2: "Day: the next player gets every cursed relic you hold.",
    3: "Day: whoever is highest on the ship pays you 3.",
    4: "Day: a character in your den returns to your hand.",
    5: "Dusk: takes no booty.",
    6: "Day: keep one of your tiles and lose the rest. End: +5.",
    7: "Night: +1.",
    8: "Night: must sell one of your maps for 3.",
    9: "Day: lose half your doubloons. End: +10.",
    10: "Day: +5 if you have 8 doubloons or fewer.",
    11: "Day: +2 per character in your discards.",
    12: "Night: +2 per higher rank in your den.",
    13: "Night: discards the lowest other character in your den, for +2.",
    14: "Day: discards the highest on the ship, even itself.",
    15: "Day: pay 3, and discard a character from any den.",
    16: "End: +5 if no den is smaller than yours.",
    17: "Day: swap your Spanish officers for tiles from the bag.",
    18: "Dusk: takes two tiles.",
    19: "Night: +2 per lower rank in your den.",
    20: "Night: +1 per saber you hold.",
    21: "Day: must sell two matching tiles for 3, or three for 5.",
    22: "Day: one of your discards returns to your hand.",
    23: "End: +1 per chest, jewel and goods tile you hold.",
    24: "Day: −1 per tile you hold. End: +8.",
    25: "End: +6 if no other den has one, or else −3.",
    26: "Day: +1 per tile you hold. End: −8.",
    27: "Night: +2 if no other den has one, or else all are discarded.",
    28: "End: +1 per character in your den, itself included.",
    29: "Day: +3. End: −3 more per cursed relic you hold.",
    30: "Day: discards everyone in your den.",
}
POWERS: dict[Powers, dict[int, str]] = {
    "standard": _STANDARD,
    "printed": _STANDARD
    | {
        8: "Night: you may sell one of your maps for 3.",
        12: "Night: +1 per higher rank in your den.",
        19: "Day: +2 per lower rank in your den.",
    },
}

TILE_NAMES = {
    CHEST: ("chest", "chests"),
    JEWEL: ("jewel", "jewels"),
    MAP: ("map", "maps"),
    GOODS: ("goods", "goods"),
    SABER: ("saber", "sabers"),
    OFFICER: ("Spanish officer", "Spanish officers"),
    RELIC: ("cursed relic", "cursed relics"),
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
    CHEST: "Worth 5.",
    JEWEL: "Worth 3.",
    MAP: "Three are worth 12, and fewer nothing.",
    GOODS: "Worth 1.",
    SABER: "Worth 0. You discard a character from a neighbour's den.",
    OFFICER: "Worth 0. The character that takes it is discarded.",
    RELIC: "Costs you 3.",
}


def card(rank: int) -> str:
    return f"{rank} {NAMES[rank]}"


def card_line(powers: Powers, rank: int) -> str:
    return f"**{card(rank)}** · {POWERS[powers][rank]}"


def cards(ranks: Iterable[int], empty: str = "nobody") -> str:
    return ", ".join(map(card, ranks)) or empty


def tile_title(tile: Tile) -> str:
    return TILE_NAMES[tile][0].capitalize()


def some(tile: Tile, count: int = 1) -> str:
    """`a chest`, `goods`, `2 maps`."""
    if count == 1:
        return "goods" if tile is GOODS else f"a {TILE_NAMES[tile][0]}"
    return counted(count, *TILE_NAMES[tile])


def heap(tiles: Sequence[Tile], empty: str = "nothing") -> str:
    """`1 chest and 2 maps`."""
    kinds = sorted(set(tiles))
    return listed(counted(tiles.count(tile), *TILE_NAMES[tile]) for tile in kinds) or empty


def doubloons(amount: int) -> str:
    return counted(amount, "doubloon")


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def size(sections: Iterable[Section]) -> int:
    return sum(len(f"{part.title}{part.text}".encode("utf-16-le")) // 2 for part in sections)


def fullest(room: int, *versions: list[Section]) -> list[Section]:
    """The first version that fits the room, or else the last."""
    return next((version for version in versions if size(version) <= room), versions[-1])
