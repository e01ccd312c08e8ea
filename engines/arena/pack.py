"""Card packs: Croupier's own set, and uploaded TOML whose cards join it."""

import re
import tomllib
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any
from unicodedata import normalize

from pydantic import BaseModel, ValidationError

from engines.arena.card_rules import first_flaw
from engines.arena.cards import (
    COMPONENTS,
    LONGEST_NAME,
    UTILITIES,
    Attack,
    Card,
    Deployable,
    Effect,
    Pack,
    Passive,
    letters,
    slug,
)
from engines.arena.decks import LARGEST_DECK, check_deck, read_list
from engines.arena.naming import INVISIBLE, Index, spelling
from engines.arena.reasons import PackFault
from engines.arena.state import Battle
from engines.arena.versions import RULES, RULES_VERSION
from engines.errors import BrokenRule, IllegalSetup

LARGEST_PACK = 64 * 1024
MOST_CARDS = 300
MOST_DECKS = 20
DEEPEST_NESTING = 8
# Begins a stored pack that 0.1.0 would have read otherwise. See `read_stored`.
_SECOND_READING = "#:croupier-pack 2\n"
# Comes before each scenario that is stored after the cards. No TOML can hold it.
SEPARATOR = "\x1e"

_FIELDS: dict[str, type[BaseModel]] = {
    "attack": Attack,
    "passive": Passive,
    "deploys": Deployable,
    "effects": Effect,
    "on_hit": Effect,
}
# Fields whose values are words of the vocabulary, which may be written in any case.
_KEYWORDS = {"type", "rarity", "side", "aim", "do", "damage_type", "template", "kind", "immune"}
_STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\Z)|' r"'''.*?(?:'{3,5}|\Z)|" r'"(?:\\.|[^"\\\n])*"?|'
    r"'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)  # fmt: skip
# Python will not read thousands of digits. Its first hundred are as far out of any field's range.
_LONG_NUMBER = re.compile(
    rf"({_STRINGS_AND_COMMENTS.pattern})|(?<![\w.])([1-9](?:_?[0-9]){{99}})(?:_?[0-9])+", re.DOTALL
)


class BadPack(BrokenRule):
    """`card` is the name of the card or deck at fault, or `#3` for a third that has none."""

    def __init__(
        self, reason: PackFault, card: str | None = None, field: str | None = None, **facts: object
    ) -> None:
        super().__init__(reason, **facts)
        self.card = card
        self.field = field


def decode_pack(upload: bytes) -> str:
    if len(upload) > LARGEST_PACK:
        raise BadPack(PackFault.TOO_LARGE, limit=LARGEST_PACK)
    try:
        return upload.decode("utf-16" if upload[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise BadPack(PackFault.NOT_TEXT) from None


def _check_nesting(text: str) -> None:
    """The parser recurses on brackets, and is slow on long dotted keys."""
    depth = dots = 0
    for sign in re.findall(r"[][{}.,=\n]", _STRINGS_AND_COMMENTS.sub("", text)):
        depth += (sign in "[{") - (sign in "]}")
        dots = dots + 1 if sign == "." else 0
        if max(depth, dots) > DEEPEST_NESTING:
            raise BadPack(PackFault.TOO_DEEP, limit=DEEPEST_NESTING)


def read_toml(text: str, limit: int = LARGEST_PACK) -> dict[str, Any]:
    if len(text) > limit or len(text.encode(errors="replace")) > limit:
        raise BadPack(PackFault.TOO_LARGE, limit=limit)
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    _check_nesting(text)
    try:
        return tomllib.loads(_LONG_NUMBER.sub(r"\1\2", text))
    except ValueError as error:
        raise BadPack(PackFault.NOT_TOML, detail=str(error)[:200]) from None


def _unknown_field(card: str | None, path: list[str], known: Iterable[str]) -> BadPack:
    close = tuple(get_close_matches(path[-1][:40].lower(), list(known)))
    return BadPack(PackFault.UNKNOWN_FIELD, card, ".".join(path)[:60], suggestions=close)


def _bad_value(card: str | None, field: str, value: object, detail: str) -> BadPack:
    try:
        shown = str(value)
    except ValueError:
        # It is, or holds, a number with too many digits to write in decimal.
        shown = hex(value) if isinstance(value, int) else "[…]"
    return BadPack(PackFault.BAD_VALUE, card, field, value=shown[:60], detail=detail)


def checked_name(name: object, label: str | None) -> str:
    if name is None:
        raise BadPack(PackFault.MISSING, label, "name")
    tidy = " ".join(normalize("NFC", name).split()) if isinstance(name, str) else ""
    # A comma or a semicolon would split the name in a pasted list, and `p2` ends a move.
    if (
        not 0 < len(slug(tidy)) <= LONGEST_NAME
        or len(tidy) > LONGEST_NAME
        or not tidy.translate(INVISIBLE).isprintable()
        or re.search(r"[,;]|^[-*•·>–—#/]|:$| [pd]\d+$", tidy)
        or slug(tidy) == "all"
    ):
        raise BadPack(PackFault.BAD_NAME, tidy[:40] or label, "name", limit=LONGEST_NAME)
    return tidy


def _tables(
    document: dict[str, Any], key: str, limit: int, identity: Callable[[str], str]
) -> dict[str, dict[str, Any]]:
    """The tables of one kind, by name."""
    tables = document.get(key, [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise _bad_value(None, key, tables, f"Each should begin with [[{key}]]")
    if len(tables) > limit:
        raise BadPack(PackFault.TOO_MANY, None, key, limit=limit)
    named: dict[str, dict[str, Any]] = {}
    taken = set()
    for number, table in enumerate(tables, 1):
        name = checked_name(table.get("name"), f"#{number}")
        if identity(name) in taken:
            raise BadPack(PackFault.DUPLICATE, name, "name")
        taken.add(identity(name))
        named[name] = table | {"name": name}
    return named


def _lowered(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {inner: _lowered(item, inner) for inner, item in value.items()}
    if isinstance(value, list):
        return [_lowered(item, key) for item in value]
    return value.strip().lower() if isinstance(value, str) and key in _KEYWORDS else value


def _card(name: str, table: dict[str, Any]) -> Card:
    try:
        card = Card.model_validate(_lowered(table))
    except ValidationError as failure:
        # A misspelt field is also a missing one, and the spelling is the better clue.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        path = [step for step in error["loc"] if isinstance(step, str)]
        if error["type"] == "extra_forbidden":
            model = _FIELDS[path[-2]] if len(path) > 1 else Card
            raise _unknown_field(name, path, model.model_fields) from None
        if error["type"] == "missing":
            raise BadPack(PackFault.MISSING, name, ".".join(path)) from None
        raise _bad_value(name, ".".join(path), error["input"], error["msg"]) from None
    if flaw := first_flaw(card):
        raise BadPack(flaw.fault, name, flaw.field, **flaw.facts)
    return card


def _deck(name: str, table: dict[str, Any], pack: Pack, whole: bool) -> tuple[str, ...]:
    for key in sorted(table.keys() - {"name", "cards"}):
        raise _unknown_field(name, [key], ["name", "cards"])
    listed = table.get("cards")
    if listed is None:
        raise BadPack(PackFault.MISSING, name, "cards")
    if isinstance(listed, list) and all(isinstance(entry, str) for entry in listed):
        listed = "\n".join(listed)
    if not isinstance(listed, str):
        raise _bad_value(name, "cards", listed, "Input should be a list of card names")
    try:
        deck = read_list(listed, pack, whole=whole)
        check_deck(deck, pack, LARGEST_DECK)
    except IllegalSetup as error:
        raise BadPack(PackFault.BAD_DECK, name, "cards", error=error) from None
    return deck


def _joined(listed: list[Card], identity: Callable[[str], str]) -> dict[str, Card]:
    """A later card replaces an earlier of the same name, and each Link gets its card's spelling."""
    latest = {identity(card.name): card for card in listed}
    cards = {card.name: card for card in latest.values()}
    index = Index(cards)
    for card in latest.values():
        if card.link is not None:
            linked = cards.get(index.find(card.link) or "")
            if linked is None or linked.type not in COMPONENTS + UTILITIES:
                raise BadPack(PackFault.UNKNOWN_LINK, card.name, "link", value=card.link[:60])
            cards[card.name] = card.model_copy(update={"link": linked.name})
    return cards


def _read(text: str, base: Pack | None, first_reading: bool = False) -> Pack:
    identity = letters if first_reading else spelling
    document = read_toml(text)
    for key in sorted(document.keys() - {"name", "card", "deck"}):
        raise _unknown_field(None, [key], ["name", "card", "deck"])
    tables = _tables(document, "card", MOST_CARDS, identity)
    own = {name: _card(name, table) for name, table in tables.items()}
    if not own:
        raise BadPack(PackFault.NO_CARDS)
    cards = _joined([*(base.cards.values() if base else ()), *own.values()], identity)
    names = {part: name for name, part in Index(cards).parts.items()}
    title = checked_name(document.get("name", "Uploaded pack"), None)
    pack = Pack(title, cards, {}, names, frozenset(own if base else ()))
    tables = _tables(document, "deck", MOST_DECKS, identity)
    if base and not tables:
        # Croupier's starter decks stand in, and must still be legal with any replaced cards.
        tables = {name: {"cards": list(deck)} for name, deck in base.decks.items()}
    pack.decks.update({name: _deck(name, t, pack, first_reading) for name, t in tables.items()})
    return pack


@cache
def _standard(file: str) -> Pack:
    return _read(files("engines.arena").joinpath(file).read_text("utf-8"), None)


def house_pack(rules_version: int = RULES_VERSION) -> Pack:
    return _standard(RULES[rules_version].cards)


def _extended(text: str, rules_version: int, first_reading: bool = False) -> Pack:
    """A pack may replace a card that only today's Links or starter decks depend on.

    It then joins the first standard set, for which it was written.
    """
    try:
        return _read(text, house_pack(rules_version), first_reading)
    except BadPack as error:
        if error.reason in (PackFault.BAD_DECK, PackFault.UNKNOWN_LINK):
            with suppress(BadPack):
                return _read(text, house_pack(1), first_reading)
        raise


@lru_cache(maxsize=16)
def read_pack(text: str | bytes, rules_version: int = RULES_VERSION) -> Pack:
    """Croupier's set with an upload's cards added, which replace any of the same name."""
    text = decode_pack(text) if isinstance(text, bytes) else text
    return _extended(text, rules_version)


@lru_cache(maxsize=16)
def read_stored(text: str, rules_version: int = RULES_VERSION) -> Pack:
    """A server's, a table's or a record's pack, with the meaning that it had when it was stored.

    In 0.1.0 only letters and digits told names apart, and a sideboard was part of its deck.
    """
    if not (text := cards_of(text)):
        return house_pack(rules_version)
    if not text.startswith(_SECOND_READING):
        with suppress(BadPack):
            return _extended(text, rules_version, first_reading=True)
    return read_pack(as_uploaded(text), rules_version)


def as_stored(upload: str) -> str:
    """The text to store for an upload, from which `read_stored` gets what `read_pack` does."""
    pack, stored = read_pack(upload), read_stored(upload)
    same = (stored.cards, stored.decks) == (pack.cards, pack.decks)
    return upload if same else _SECOND_READING + upload


def as_uploaded(stored: str) -> str:
    return cards_of(stored).removeprefix(_SECOND_READING)


def cards_of(stored: str | None) -> str:
    """A stored pack without its scenarios."""
    return (stored or "").partition(SEPARATOR)[0]


def replaced(pack: Pack) -> list[str]:
    """Those of Croupier's own cards whose place an uploaded one has taken."""
    return [name for name in house_pack().cards if name in pack.uploaded or name not in pack.cards]


def squeeze(text: str | None) -> str:
    """A pack's text as a snapshot keeps it."""
    return b64encode(zlib.compress(text.encode(), 9)).decode() if text else ""


def unsqueeze(squeezed: str) -> str:
    return zlib.decompress(b64decode(squeezed)).decode()


@lru_cache(maxsize=16)
def unsqueezed(squeezed: str, rules_version: int = RULES_VERSION) -> Pack:
    if not squeezed:
        return house_pack(rules_version)
    return read_stored(unsqueeze(squeezed), rules_version)


def pack_of(battle: Battle) -> Pack:
    return unsqueezed(battle.pack, battle.rules_version)
