"""Answers for old import paths, from the table in `names.py`."""

import functools
import inspect
import pkgutil
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

from croupier.legacy.names import ARGUMENTS, CHANGED_IN_PLACE, MOVED

_CONCERNED = {name.partition(":")[0] for name in (*MOVED, *CHANGED_IN_PLACE)}
_OLD_ARGUMENTS = {new: old for old, new in ARGUMENTS.items()}


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def look_up(module: str, name: str) -> Any:
    """What a released module had under this name. It serves as that module's `__getattr__`."""
    if name == "__all__":
        return [*_public(sys.modules[module]), *_old_names(module)]
    if home := MOVED.get(f"{module}:{name}"):
        found = pkgutil.resolve_name(home)
    elif module in MOVED and not name.startswith("__"):
        found = getattr(import_module(MOVED[module]), name)
    else:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return _taking_old_arguments(found) if inspect.isfunction(found) else found


@functools.cache
def _taking_old_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    renamed = {_OLD_ARGUMENTS[new]: new for new in signature.parameters if new in _OLD_ARGUMENTS}
    if not renamed:
        return function

    @functools.wraps(function)
    def released(*args: Any, **kwargs: Any) -> Any:
        # An old name wins, as `dataclasses.replace` passes the present value under the new one.
        old = {renamed[name]: kwargs.pop(name) for name in renamed.keys() & kwargs.keys()}
        return function(*args, **kwargs | old)

    parameters = signature.parameters.values()
    vars(released)["__signature__"] = signature.replace(
        parameters=[p.replace(name=_OLD_ARGUMENTS.get(p.name, p.name)) for p in parameters]
    )
    return released


def _alias(name: str) -> property:
    return property(attrgetter(name), lambda self, value: setattr(self, name, value))


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _CONCERNED:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder with no source is what an upgrade leaves of a package: its `__pycache__`.
        if spec and spec.origin:
            spec.loader = _StillThere(name, spec.origin)
            return spec
        is_package = any(each.startswith(f"{name}.") for each in _CONCERNED)
        return ModuleSpec(name, _Gone(), is_package=is_package)


class _StillThere(SourceFileLoader):
    """Loads one of today's modules, and then gives it its old names too."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = functools.partial(look_up, module.__name__)
        for key, members in CHANGED_IN_PLACE.items():
            home, _, name = key.partition(":")
            if home != module.__name__:
                continue
            thing = getattr(module, name)
            if not inspect.isclass(thing):
                setattr(module, name, _taking_old_arguments(thing))
                continue
            for member, value in list(vars(thing).items()):
                if inspect.isfunction(value) and (member == "__init__" or member[0] != "_"):
                    setattr(thing, member, _taking_old_arguments(value))
            for old, new in members.items():
                setattr(thing, old, getattr(thing, new) if _is_method(thing, new) else _alias(new))


def _is_method(kind: type, name: str) -> bool:
    return inspect.isfunction(getattr(kind, name, None))


class _Gone(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update({n: look_up(module.__name__, n) for n in _old_names(module.__name__)})


class _OldModule(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Setting one of its constants must reach the code that reads it."""
        home = sys.modules.get(MOVED.get(self.__name__, ""))
        if home and name in _public(home):
            setattr(home, name, value)
        super().__setattr__(name, value)


def _public(module: ModuleType) -> list[str]:
    return [n for n, thing in vars(module).items() if n[0] != "_" and not inspect.ismodule(thing)]


def _old_names(module: str) -> list[str]:
    named = [key.partition(":")[2] for key in MOVED if key.startswith(f"{module}:")]
    return named + (_public(import_module(MOVED[module])) if module in MOVED else [])
