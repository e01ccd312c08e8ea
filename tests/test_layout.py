"""What docs/architecture.md says of the code's shape, where import-linter cannot check it."""

import ast
from pathlib import Path

from croupier.legacy.names import MOVED

ROOT = Path(__file__).parent.parent


def sources(*folders, but=()):
    for folder in folders:
        for path in sorted((ROOT / folder).rglob("*.py")):
            name = path.relative_to(ROOT).as_posix()
            if not name.startswith(but):
                yield name, ast.walk(ast.parse(path.read_text("utf-8")))


def test_no_cog_reaches_for_the_database_the_bot_or_another_cogs_handler():
    wiring = ("cogs/client.py", "cogs/hosting/", "cogs/table/router.py")
    reaching = [
        f"{name}:{node.lineno} .{node.attr}"
        for name, nodes in sources("cogs", but=wiring)
        for node in nodes
        if isinstance(node, ast.Attribute)
        and node.attr in ("database", "_database", "bot", "controls", "router", "get_cog")
    ]
    assert reaching == []


def test_only_the_tests_of_old_names_import_them():
    gone = {name for name in MOVED if not (ROOT / name.replace(".", "/") / "__init__.py").exists()}
    everything = (
        "benchmarks",
        "cogs",
        "croupier",
        "demo",
        "engines",
        "referee",
        "storage",
        "tests",
    )
    using = [
        f"{name}:{node.lineno}"
        for name, nodes in sources(*everything, but="tests/legacy/")
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for each in node.names
        if gone & {node.module, f"{node.module}.{each.name}", f"{node.module}:{each.name}"}
    ]
    assert using == []


def test_the_referee_keeps_few_modules_at_its_top():
    assert len(list((ROOT / "referee").glob("*.py"))) <= 8
