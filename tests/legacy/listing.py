"""Lists a release's public functions, classes and methods, each with its parameters.

In a checkout of the release: `python PATH/listing.py > names-VERSION.txt`.
"""

import inspect
import pkgutil
import sys
from enum import Enum
from importlib import import_module

PACKAGES = ("cogs", "demo", "engines", "referee", "storage")
_STARS = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}


def function_of(thing):
    """A slash command stands for its callback."""
    return getattr(thing, "callback", thing) if hasattr(thing, "qualified_name") else thing


def parameters(thing):
    """Such as `a b= :c= **d`: `=` has a default, and `:` can only be given by name."""
    thing = function_of(thing)
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Enum)):
        return []
    if inspect.isclass(thing) and inspect.isfunction(thing.__init__):
        found = list(inspect.signature(thing.__init__).parameters.values())[1:]
    else:
        try:
            found = inspect.signature(thing).parameters.values()
        except ValueError:
            return []
    return [
        _STARS.get(each.kind, ":" * (each.kind is each.KEYWORD_ONLY))
        + each.name
        + "=" * (each.default is not each.empty)
        for each in found
    ]


def is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] in (*PACKAGES, "bot")


def names_in(module):
    for name, thing in vars(module).items():
        if (
            name[0] != "_"
            and callable(thing)
            and getattr(thing, "__module__", "") == module.__name__
        ):
            yield name, thing
            for member, value in vars(thing).items() if inspect.isclass(thing) else ():
                inner = getattr(value, "fget", None) or getattr(value, "func", None) or value
                if member[0] != "_" and is_ours(function_of(inner)):
                    yield f"{name}.{member}", getattr(thing, member)


if __name__ == "__main__":
    sys.path[0] = "."
    found = (pkgutil.walk_packages([name], f"{name}.") for name in PACKAGES)
    for path in ["bot", *(each.name for package in found for each in package)]:
        for name, thing in names_in(import_module(path)):
            print(f"{path}:{name}", *parameters(thing))
