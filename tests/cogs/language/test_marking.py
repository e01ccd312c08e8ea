"""Every sentence is marked so that Babel finds it whole, and the template holds them all."""

import ast
import runpy
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[3]
# How many of each function's first arguments are text.
TEXTS = {"_": 1, "gettext": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def marks(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in TEXTS


def is_marked_elsewhere(text):
    return isinstance(text, ast.Name | ast.Attribute | ast.Subscript)


def places(call):
    texts = (each.value for each in call.args if isinstance(each, ast.Constant))
    fields = (part[1] for text in texts for part in Formatter().parse(str(text)))
    return {field for field in fields if field is not None}


def faults(source):
    parents = {c: node for node in ast.walk(ast.parse(source)) for c in ast.iter_child_nodes(node)}
    for call in filter(marks, parents):
        name, around = call.func.id, [parents[call]]
        while around[-1] in parents:
            around.append(parents[around[-1]])
        functions = [node for node in around if isinstance(node, FUNCTIONS)]
        for text in call.args[: TEXTS[name]]:
            looked_up = name in ("_", "gettext") and is_marked_elsewhere(text)
            if not (isinstance(text, ast.Constant) or looked_up):
                yield call.lineno, "write one literal sentence, with named places"
        if any(isinstance(node, ast.JoinedStr) for node in around):
            yield call.lineno, "Babel cannot see into an f-string"
        if name != "N_" and not functions:
            yield call.lineno, "this runs at import: mark it with N_"
        if name == "_" and any(map(binds_underscore, functions)):
            yield call.lineno, "_ is a variable here: call gettext"
        if name != "N_" and (wanted := places(call)):
            formatted = getattr(around[0], "attr", None) == "format"
            given = {keyword.arg for keyword in around[1].keywords} if formatted else set()
            if None not in given and given != wanted:
                yield call.lineno, "give each place by name to .format"


def binds_underscore(function):
    return any(
        (isinstance(node, ast.arg) and node.arg == "_")
        or (isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store))
        for node in ast.walk(function)
    )


def test_every_sentence_is_well_marked():
    found = [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in sorted((ROOT / "cogs").rglob("*.py"))
        for line, fault in faults(path.read_text("utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ('lambda: _(f"{who} wins.")', "one literal"),
        ('lambda: _(who + " wins.")', "one literal"),
        ('lambda: _("%s wins." % who)', "one literal"),
        ('lambda: _("{who} wins.".format(who=who))', "one literal"),
        ('lambda: ngettext("A card", f"{n} cards", n)', "one literal"),
        ("lambda: f\"**{_('Join')}**\"", "f-string"),
        ('JOIN = _("Join")', "at import"),
        ('lambda _: _("Join")', "call gettext"),
        ('lambda: [_("Join") for _ in seats]', "call gettext"),
        ('lambda: _("{who} wins.")', "each place"),
        ('lambda: _("{} wins.").format(who)', "each place"),
        ('lambda: _("{who} wins.").format(name=who)', "each place"),
    ],
)
def test_a_badly_marked_sentence_is_caught(source, advice):
    ((_, fault),) = faults(source)
    assert advice in fault


def test_the_template_is_up_to_date():
    script = runpy.run_path(ROOT / "scripts" / "update_template.py")
    if script["TEMPLATE"].read_text("utf-8") != script["template"]().decode():
        pytest.fail("The template is out of date. Run: .venv/bin/python scripts/update_template.py")
