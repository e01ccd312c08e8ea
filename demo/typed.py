"""A slash command that was typed in full, read as Discord's own client would read it."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

Json = dict[str, Any]

_TRUTHS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class Mistyped(ValueError):
    """Says what is wrong, to the person who typed it."""


def read_command(
    text: str, commands: Sequence[Json], known: Mapping[str, Mapping[str, int]]
) -> tuple[Json, Json]:
    """The command, and its options' values. `known` has the ids of each `user` and `channel`.

    Words before any `option:` go to the first option that is not named.
    """
    words = text.strip().removeprefix("/").split()
    lowered = [word.lower() for word in words]
    command = next((c for c in commands if c["path"] == lowered[: len(c["path"])]), None)
    if command is None:
        raise Mistyped(_no_such_command(lowered, [each["invocation"] for each in commands]))
    name = f"/{command['invocation']}"
    options = {option["name"]: option for option in command["options"]}
    rest = " ".join(words[len(command["path"]) :])
    if rest and not options:
        raise Mistyped(f"{name} takes nothing after it.")
    names = "|".join(map(re.escape, options))
    bare, *named = re.split(rf"(?i)(?:^| )({names}) ?:", rest) if options else [""]
    typed = {key.lower(): value.strip() for key, value in zip(named[::2], named[1::2], strict=True)}
    if len(typed) < len(named) // 2:
        raise Mistyped(f"{name} takes each option only once.")
    if bare:
        first = next((key for key in options if key not in typed), None)
        # A move may have a colon in it, but only text can.
        if first is None or (":" in bare and not _is_free_text(options[first])):
            raise Mistyped(f"{name} has no option “{bare.split(':')[0]}”. It has {_list(options)}.")
        typed[first] = bare
    for key, option in options.items():
        if not typed.get(key) and (option["required"] or key in typed):
            raise Mistyped(f"{name} needs a value for “{key}”. {option['description']}")
    return command, {key: _value(options[key], value, known) for key, value in typed.items()}


def _no_such_command(words: list[str], names: list[str]) -> str:
    typed = " ".join(words[:2])
    near = [name for name in names if name.split()[:1] == words[:1]]
    near = near or get_close_matches(typed, names, 1) or ["help"]
    return f"There is no command /{typed}. Try {_list([f'/{name}' for name in near])}."


def _is_free_text(option: Json) -> bool:
    return option["type"] == "string" and not option["choices"]


def _value(option: Json, typed: str, known: Mapping[str, Mapping[str, int]]) -> object:
    name, kind = f"“{option['name']}”", option["type"]
    if choices := option["choices"]:
        for choice in choices:
            if typed.lower() in (choice["name"].lower(), str(choice["value"]).lower()):
                return choice["value"]
        raise Mistyped(f"{name} is one of these: {_list([each['name'] for each in choices])}.")
    if kind == "boolean":
        if typed.lower() not in _TRUTHS:
            raise Mistyped(f"{name} is true or false.")
        return _TRUTHS[typed.lower()]
    if kind in ("integer", "number"):
        return _number(option, typed)
    if kind in known:
        for each, id in known[kind].items():
            if each.lower().lstrip("#") == typed.lower().lstrip("@#"):
                return str(id)
        raise Mistyped(f"There is no {typed} here. {name} is one of these: {_list(known[kind])}.")
    if kind != "string":
        raise Mistyped(f"{name} cannot be typed. Pick the command from the list, and then {name}.")
    least, most = option["minLength"] or 1, option["maxLength"] or 6000
    if not least <= len(typed) <= most:
        raise Mistyped(f"{name} has {least} to {most} characters.")
    return typed


def _number(option: Json, typed: str) -> str:
    name, least, most = f"“{option['name']}”", option["minValue"], option["maxValue"]
    whole = option["type"] == "integer"
    if not re.fullmatch(r"-?[0-9]{1,15}" + r"(\.[0-9]+)?" * (not whole), typed):
        raise Mistyped(f"{name} is a {'whole ' * whole}number, and “{typed}” is not.")
    if least is not None and float(typed) < least:
        raise Mistyped(f"{name} is at least {least}.")
    if most is not None and float(typed) > most:
        raise Mistyped(f"{name} is at most {most}.")
    return typed


def _list(names: Sequence[str] | Mapping[str, object]) -> str:
    return ", ".join(names)
