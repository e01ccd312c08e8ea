"""Every released function, class and method is at its old path, and takes its old arguments."""

import pkgutil
from pathlib import Path

import pytest

from tests.legacy.listing import parameters

LISTS = sorted(Path(__file__).parent.glob("names-*.txt"))
LINES = [line.split() for path in LISTS for line in path.read_text().splitlines()]


def still_takes(old, new):
    """The old parameters in their old order, and nothing more that must be given."""
    needed = [each for each in new if each not in old and each[-1] != "=" and each[0] != "*"]
    kept = [each for each in old if each in new or f"{each}=" in new]
    in_order = [each.rstrip("=") for each in old if each[0] not in ":*"]
    now_in_order = [each.rstrip("=") for each in new if each[0] not in ":*"]
    return not needed and kept == old and now_in_order[: len(in_order)] == in_order


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b= :c", True),
        ("a= b= d= :c= :e=", True),
        ("a b :c", False),
        ("x b= :c", False),
        ("a d= b= :c", False),
        ("a b= :c :e", False),
        ("a b=", False),
    ],
)
def test_the_check_knows_a_break(new, fits):
    assert still_takes(["a", "b=", ":c"], new.split()) is fits


def test_every_released_name_is_there_with_its_arguments():
    broken = []
    for name, *old in LINES:
        try:
            new = parameters(pkgutil.resolve_name(name))
        except (AttributeError, ImportError) as error:
            broken.append(f"{name}: {error}")
        else:
            if not still_takes(old, new):
                broken.append(f"{name} took {old}, and takes {new}")
    assert not broken, "\n".join(broken)
