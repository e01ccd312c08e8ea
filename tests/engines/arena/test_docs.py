"""The arena's tests cover its rules, and its pages keep up with its cards."""

import re
import tomllib
from pathlib import Path

from engines.arena.pack import house_pack, read_pack

HERE = Path(__file__).parent
CARDS = (HERE.parents[2] / "docs" / "games" / "arena-cards.md").read_text("utf-8")


def test_every_section_of_the_rules_is_mapped_to_tests_that_exist():
    mapped = tomllib.loads((HERE / "sections.toml").read_text("utf-8"))
    sections = {number for heading in mapped for number in re.findall(r"\d\.\d", heading)}
    lengths = enumerate((4, 6, 6, 6, 4, 6, 5), 1)
    assert sections == {f"{part}.{n + 1}" for part, length in lengths for n in range(length)}
    source = "".join(path.read_text("utf-8") for path in HERE.glob("test_*.py"))
    for section in mapped.values():
        for name in section["tests"]:
            assert f"def {name}(" in source


def test_every_card_is_listed_with_its_figures():
    for card in house_pack().cards.values():
        (row,) = re.findall(rf"^\| {card.name} \| {card.rarity.title()} \|.*", CARDS, re.MULTILINE)
        written = card.model_dump_json(exclude={"name", "text"}, exclude_unset=True)
        assert set(re.findall(r"\d+", written)) <= set(re.findall(r"\d+", row)), card.name


def test_the_example_pack_is_read():
    (example,) = re.findall(r"```toml\n(.*?)```", CARDS, re.DOTALL)
    assert len(read_pack(example).decks["Lancer"]) == 12
