"""A game written down as text, so that a change of rules shows as a diff."""

import re
from dataclasses import asdict, fields, is_dataclass
from enum import Enum
from typing import Any

from croupier.testing.kit import Kit
from engines.chance import KeyedChance, QuickChance
from engines.contract import AnyEngine, Setup
from engines.errors import Refusal

SECRET = "playthrough"
_MOVE = re.compile(r"^seat (\d+): (.*)$", re.MULTILINE)


def _show(value: object) -> str:
    if isinstance(value, Enum):
        return value.name
    if is_dataclass(value):
        facts = (f"{field.name}={_show(getattr(value, field.name))}" for field in fields(value))
        return f"{type(value).__name__}({', '.join(facts)})"
    if isinstance(value, set | frozenset):
        return f"[{' '.join(sorted(map(_show, value)))}]"
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(_show, value))}]"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def transcript(kit: Kit, recorded: str) -> str:
    """The recorded moves played again for as long as they are legal, then random ones."""
    engine, game = kit.engine, kit.game.name
    players, options = kit.tables[0]
    chance, choices = KeyedChance(SECRET), QuickChance(SECRET)
    state, events = engine.start(engine.options_type(**options), [Setup()] * players, chance)
    lines = [f"{game}, rules version {engine.rules_version}, {players} players, {options}"]
    script = [(int(seat), text) for seat, text in _MOVE.findall(recorded)]
    for _ in range(kit.most_moves):
        lines += [f"    {_show(event)}" for event in events]
        if not (waiting := engine.waiting(state)):
            break
        seat, move = _scripted(engine, state, script) or (
            waiting[0],
            engine.random_move(state, waiting[0], choices),
        )
        lines.append(f"seat {seat}: {engine.notation(move)}")
        events = engine.apply(state, seat, move, chance)
    lines += [f"{name}: {_show(value)}" for name, value in asdict(engine.result(state)).items()]
    return "\n".join(lines) + "\n"


def _scripted(
    engine: AnyEngine, state: Any, script: list[tuple[int, str]]
) -> tuple[int, Any] | None:
    if script and engine.may_move(state, script[0][0]):
        seat, text = script.pop(0)
        try:
            move = engine.parse(state, seat, text)
            engine.check(state, seat, move)
            return seat, move
        except Refusal:
            pass
    script.clear()
    return None
