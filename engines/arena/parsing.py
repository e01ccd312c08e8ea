"""Moves as people type them: `Move to (12, 20)`, `fire railgun at P2`, `end facing north-east`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from engines.arena.cards import SLOTS, UTILITIES, Aim, Card, Slot, letters, words_of
from engines.arena.legality import aim_of
from engines.arena.moves import ALL, Move, Verb, notation, unit_name
from engines.arena.naming import card_index
from engines.arena.objectives import scenario_of
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.state import FIRST_DEVICE, Battle, Hand, Phase
from engines.arena.terrain import FACINGS, Facing
from engines.errors import AmbiguousMove, UnreadableMove

LONGEST_TEXT = 200
# In a card's name.
_MOST_WORDS = 14

_VERBS = {verb.value: verb for verb in Verb} | {
    "go": Verb.MOVE, "walk": Verb.MOVE, "evade": Verb.MOVE, "fire": Verb.ATTACK,
    "shoot": Verb.ATTACK, "return": Verb.ATTACK, "use": Verb.PLAY, "roll": Verb.REACT,
    "take": Verb.INTERACT, "pick": Verb.INTERACT, "skip": Verb.PASS, "keep": Verb.PASS,
    "done": Verb.PASS, "activate": Verb.DRAW, "claim": Verb.INTERACT,
}  # fmt: skip
_FILLERS = {
    "to", "at", "on", "in", "into", "with", "the", "my", "and", "then", "face", "facing", "turn",
    "slot", "fire", "free", "up", "core", "data", "x", "y",
}  # fmt: skip
_FRACTION = r"\d+\.\d+"
# Elsewhere, it might be part of a card's name.
_IN_A_POINT = rf"{_FRACTION}(?=\s*,)|(?<=,)\s*{_FRACTION}"
_COMPASS = "north northeast east southeast south southwest west northwest"
_FACINGS = dict(zip(_COMPASS.split(), FACINGS, strict=True)) | {f.value: f for f in FACINGS}
_SLOT_WORDS = {word: word for slot in SLOTS for word in slot.split("-")} | {"aux": "auxiliary"}
# What `notation` puts after a card's name.
_TAIL = re.compile(rf" (?:[pd]\d+|\d+,\d+|{'|'.join(SLOTS)})(?: face [nesw]+)?$")
_TAKES = {
    Verb.DEPLOY: {"point", "facing"},
    Verb.MOVE: {"point", "facing"},
    Verb.ATTACK: {"card", "unit", "point", "facing"},
    Verb.EQUIP: {"card", "slot"},
    Verb.SWAP: {"card", "slot"},
    Verb.PLAY: {"card", "unit", "point"},
    Verb.DISCARD: {"card"},
    Verb.END: {"facing"},
    Verb.FACE: {"facing"},
}


def _unit(word: str) -> int | None:
    match = re.fullmatch(r"p([1-9])|d([1-9][0-9]{0,4})", word)
    if match is None:
        return None
    return int(match[1]) - 1 if match[1] else FIRST_DEVICE + int(match[2]) - 1


def _details(verb: Verb, words: Sequence[str]) -> dict[str, Any]:
    """The target, point, facing and words for a slot. Anything else is unreadable."""
    found: dict[str, list[Any]] = {}
    for word in words:
        value: object
        if word.isdecimal():
            field, value = "point", int(word)
        elif word in _FACINGS:
            field, value = "facing", _FACINGS[word]
        elif word in _SLOT_WORDS:
            field, value = "slot", _SLOT_WORDS[word]
        elif (unit := _unit(word)) is not None:
            field, value = "unit", unit
        elif word in _FILLERS:
            continue
        else:
            raise UnreadableMove(word)
        found.setdefault(field, []).append(value)
        too_many = len(found[field]) > (1 if field == "unit" else 2)
        if field not in _TAKES.get(verb, ()) or too_many or {"unit", "point"} <= found.keys():
            raise UnreadableMove(word)
    details: dict[str, Any] = {field: tuple(values) for field, values in found.items()}
    if len(details.get("point", (0, 0))) != 2:
        raise UnreadableMove(str(details["point"][0]))
    if "unit" in details:
        details["unit"] = details["unit"][0]
    if "facing" in details:
        if (heading := "".join(details["facing"])) not in _FACINGS:
            raise UnreadableMove(heading)
        details["facing"] = Facing(heading)
    return details


def _named(
    battle: Battle, own: Sequence[str], words: list[str]
) -> Iterator[tuple[list[str], list[str]]]:
    """Cards that some of the words name, and the words left: whole names first, then pieces."""
    spans = [
        (a, b) for a in range(len(words)) for b in range(min(len(words), a + _MOST_WORDS), a, -1)
    ]
    names = pack_of(battle).names
    spelt = {name: letters(name) for name in own}
    for start, end in spans:
        typed = "".join(words[start:end])
        exact = [name for name in spelt if spelt[name] == typed]
        if exact := exact or [names[key] for key in ["-".join(words[start:end])] if key in names]:
            yield exact, words[:start] + words[end:]
    for start, end in spans:
        typed = "".join(words[start:end])
        close = [name for name in spelt if typed in spelt[name]]
        if close and len(typed) >= 3 and typed not in _FILLERS and typed not in _SLOT_WORDS:
            yield close, words[:start] + words[end:]
    yield [], words


def _slots(battle: Battle, seat: int, verb: Verb, card: Card, said: Sequence[str]) -> list[Slot]:
    """The hardpoints that the words could mean, as far as possible those that would be legal."""
    equipped = dict(zip(SLOTS, battle.cruxes[seat].equipped, strict=True))
    meant = [slot for slot in SLOTS if all(word in slot for word in said)]
    if not meant:
        raise UnreadableMove(said[-1])
    fitting = [slot for slot in meant if slot in card.slots]
    ready = [slot for slot in fitting if bool(equipped[slot]) == (verb is Verb.SWAP)]
    return ready if verb is Verb.SWAP and ready else (ready or fitting or meant)[:1]


def _completions(battle: Battle, seat: int, move: Move, slot_words: Sequence[str]) -> list[Move]:
    """The move with its slot or its target filled in, in every way that could be meant."""
    card = pack_of(battle).cards[move.card] if move.card else None
    if card and move.verb in (Verb.EQUIP, Verb.SWAP):
        return [move._replace(slot=s) for s in _slots(battle, seat, move.verb, card, slot_words)]
    at_enemy = move.verb is Verb.ATTACK or (
        card and move.verb is Verb.PLAY and card.type in UTILITIES and aim_of(card) is Aim.ENEMY
    )
    if not at_enemy or move.unit is not None or move.point:
        return [move]
    if battle.decision.phase is Phase.SPEND:
        return [move._replace(unit=battle.decision.attacker)]
    return [move._replace(unit=crux.seat) for crux, _ in battle.enemies(seat)] or [move]


def _read(
    battle: Battle, verb: Verb, own: Sequence[str], words: list[str]
) -> tuple[list[str], dict[str, Any]]:
    readings = _named(battle, own, words) if "card" in _TAKES.get(verb, ()) else [([], words)]
    errors = []
    for cards, rest in readings:
        try:
            return cards, _details(verb, rest)
        except UnreadableMove as error:
            errors.append(error)
    raise errors[0]


def _verb(phase: Phase, text: str) -> tuple[Verb, list[str]]:
    """The verb, and the words after it. A point by itself is somewhere to go."""
    words = words_of(text) or [""]
    if len(words) == 2 and "".join(words).isdecimal():
        words.insert(0, Verb.DEPLOY if phase is Phase.DEPLOY else Verb.MOVE)
    first, *rest = words
    if first not in _VERBS:
        raise UnreadableMove(first)
    verb = _VERBS[first]
    if first in ("use", "activate") and rest in (["node"], ["the", "node"]):
        return Verb.DRAW, []
    # "pass" never ends a turn, since it may have been meant for a reaction that has gone by.
    if verb is Verb.PASS and first != Verb.PASS and phase is Phase.ACT:
        verb = Verb.END
    # Signs and fractions would otherwise be dropped, and the rest read as another point.
    fraction = _IN_A_POINT if "card" in _TAKES.get(verb, ()) else _FRACTION
    if odd := re.search(rf"(?<![^\s(,=])[-−]\d+|{fraction}", text):
        raise UnreadableMove(odd[0].strip())
    return verb, rest


def _with_targets(battle: Battle, seat: int, words: list[str]) -> list[str]:
    """The words, with `player 2`, or the name of the one enemy with that Crux, put as `p2`."""
    text = re.sub(r"\bplayer ?(?=\d\b)", "p", " ".join(words))
    enemies = [crux for crux, _ in battle.enemies(seat)]
    for crux in enemies:
        alone = sum(other.card == crux.card for other in enemies) == 1
        name = " ".join(words_of(crux.card))
        text = re.sub(rf"\b{name}\b", unit_name(crux.seat) if alone else "", text)
    return text.split()


def _as_noted(battle: Battle, text: str) -> Move | None:
    """A move with a card, exactly as `notation` writes it.

    Computers and records depend on this, and a pack may have both `Laser` and `Laser Left`.
    """
    word, _, rest = text.partition(" ")
    verb, tail = _VERBS.get(word), _TAIL.search(rest)
    if verb is None or word != verb or "card" not in _TAKES.get(verb, ()):
        return None
    cards = pack_of(battle).cards
    if verb in (Verb.DISCARD, Verb.PLAY) and rest in cards:
        whole = verb is Verb.DISCARD or aim_of(cards[rest]) is Aim.SELF
        return Move(verb, rest) if whole else None
    if tail is None or (name := rest[: tail.start()]) not in cards:
        return None
    details = _details(verb, words_of(tail[0]))
    if "slot" in details:
        details["slot"] = Slot("-".join(details["slot"]))
    return Move(verb, name, **details)


def _spelt_out(battle: Battle, text: str) -> Iterator[tuple[str, str]]:
    """Where only signs or vowel marks tell cards apart: those typed in full, and the text left."""
    index, words = card_index(pack_of(battle)), text.split()
    for start in range(1, len(words) if index.has_lookalikes else 0):
        for end in range(min(len(words), start + _MOST_WORDS), start, -1):
            if card := index.exactly(" ".join(words[start:end]).rstrip(",")):
                yield card, " ".join(words[:start] + words[end:])


def parse(battle: Battle, seat: int, hand: Hand, text: str) -> Move:
    if len(text) > LONGEST_TEXT:
        raise UnreadableMove
    if noted := _as_noted(battle, text):
        return noted
    for card, rest in _spelt_out(battle, text):
        with suppress(UnreadableMove):
            return _with_card(battle, seat, card, rest)
    verb, words = _verb(battle.decision.phase, text)
    if verb is Verb.INTERACT:
        named = words_of(" ".join(scenario_of(battle).names))
        words = [word for word in words if word not in named]
    if verb is Verb.EQUIP and words in ([], [ALL]):
        return Move(verb)
    own = profile(battle, seat).weapons if verb is Verb.ATTACK else hand.inventory
    try:
        cards, details = _read(battle, verb, own, words)
    except UnreadableMove:
        if "unit" not in _TAKES.get(verb, ()):
            raise
        cards, details = _read(battle, verb, own, _with_targets(battle, seat, words))
    if verb in (Verb.END, Verb.FACE):
        if verb is Verb.FACE and not details:
            raise AmbiguousMove([notation(Move(verb, facing=facing)) for facing in FACINGS])
        if details and not battle.rules.free_turning:
            verb = Verb.FACE
    if verb is Verb.ATTACK:
        cards = cards or list(dict.fromkeys(own))
    elif verb is Verb.EQUIP and not cards:
        raise UnreadableMove(" ".join(words))
    return _only_meaning(battle, seat, verb, cards, details)


def _with_card(battle: Battle, seat: int, card: str, rest: str) -> Move:
    verb, words = _verb(battle.decision.phase, rest)
    if "card" not in _TAKES.get(verb, ()):
        raise UnreadableMove
    details = _details(verb, _with_targets(battle, seat, words))
    return _only_meaning(battle, seat, verb, [card], details)


def _only_meaning(
    battle: Battle, seat: int, verb: Verb, cards: Sequence[str], details: dict[str, Any]
) -> Move:
    slot_words = details.pop("slot", ())
    moves = [Move(verb, card, **details) for card in cards] or [Move(verb, **details)]
    meanings = [whole for move in moves for whole in _completions(battle, seat, move, slot_words)]
    if len(meanings) > 1:
        raise AmbiguousMove([notation(move) for move in meanings])
    return meanings[0]
