"""The README's commands run, and the docs' links lead somewhere."""

import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

import bot

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readmes_offline_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "README.md").read_text("utf-8")
    lines = re.findall(r"^scripts/run ((?:simulate|verify|score) .*)", text, re.M)
    assert len(lines) == 3
    for line in lines:
        run = CliRunner().invoke(bot.app, shlex.split(line, comments=True))
        assert run.exit_code == 0, run.output


def test_every_link_between_pages_has_its_target():
    broken = []
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
