"""The `croupier` package, and an example that needs nothing else."""

import ast
import sys
from typing import Literal

import pytest
from pydantic import create_model

import croupier
import croupier.testing
from tests.outside.bare import race_called
from tests.outside.installing import EXAMPLE, python


@pytest.mark.parametrize("package", [croupier, croupier.testing])
def test_every_exported_name_imports(package):
    names = {}
    exec(f"from {package.__name__} import *", names)
    assert names.keys() - {"__builtins__"} == set(package.__all__)


def test_a_game_and_the_kit_load_without_discord(gofish, tmp_path):
    code = "import sys, croupier, gofish, croupier.testing; print('discord' in sys.modules)"
    assert python("-c", code, cwd=tmp_path) == "False\n"


def test_the_example_is_short_and_uses_only_what_croupier_exports():
    texts = [path.read_text("utf-8") for path in EXAMPLE.glob("[gt]*/*.py")]
    assert 0 < sum(text.count("\n") for text in texts) < 400
    imported = set()
    for node in (node for text in texts for node in ast.walk(ast.parse(text))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module)
    own = {"gofish", "gofish.model"}
    assert imported - sys.stdlib_module_names - own == {
        "collections.abc",
        "croupier",
        "croupier.testing",
    }


def test_a_game_with_standing_orders_must_word_them():
    with pytest.raises(ValueError, match="lacks order_prompt, describe_order"):
        race_called("race", engine={"order_scope": lambda self, state, seat: "game"})


def test_an_option_has_no_more_values_than_discord_lists():
    def game(values):
        kind = Literal[tuple(range(values))]
        options = create_model("Wide", __base__=croupier.Options, goal=(kind, 0))
        return race_called("race", {"options_type": options}, {"option_help": {"goal": "Goal"}})

    assert game(25).name == "race"
    with pytest.raises(ValueError, match="goal can list at most 25"):
        game(26)
