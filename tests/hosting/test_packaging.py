"""An installed Croupier is whole. Dependencies are borrowed from the tests' own environment."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# Needs the migrations for its database, the fonts for its pictures, and the arena's cards.
WHOLE_GAME = """
import asyncio, pathlib, runpy, sys
import bot
from demo.world import LocalWorld

async def play():
    settings = bot.Settings(data=pathlib.Path("data"), thinking=0, _env_file=None)
    async with LocalWorld(lambda: bot.build_bot(settings)) as world:
        table = await world.start("arena", world.person("Ann"), computers=1, rounds=2)
        assert table.board.picture
        await table.play()
        assert table.over

asyncio.run(play())
sys.argv[1:] = ["doctor"]
try:
    runpy.run_path("site/bin/croupier", run_name="__main__")
except SystemExit as exit:
    assert not exit.code
for name in ("bot", "cogs", "demo", "engines", "referee", "storage"):
    print(sys.modules[name].__file__)
"""


def run(*command, **more):
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        ".",
        cwd=docker_context(folder),
    )
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of what could be committed now, so that an ignored file is missed."""
    run("git", "init", folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    git += ["-c", "commit.gpgsign=false", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-verify", "--message=Everything", cwd=ROOT)
    return f"git+{folder.as_uri()}"


def docker_context(folder):
    """Only what .dockerignore lets into an image."""
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    folder.mkdir()
    for name in (line[1:] for line in lines if line.startswith("!")):
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_croupier_plays_outside_the_checkout(source, tmp_path):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-index"]
    pip += ["--no-deps", "--no-build-isolation", "--no-compile", "--no-cache-dir"]
    run(*pip, "--target", site, source(tmp_path / "source"))
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    printed = run(sys.executable, "-c", WHOLE_GAME, **outside)
    assert "ok     Fonts" in printed and "ok     Database     Sound" in printed
    modules = printed.splitlines()[-6:]
    assert all(Path(module).is_relative_to(site) for module in modules), modules

    files = (p for name in ("cogs", "demo", "engines", "storage") for p in (ROOT / name).rglob("*"))
    data = [p for p in files if p.is_file() and p.suffix not in {".py", ".pyc"}]
    assert data
    assert [p for p in data if not (site / p.relative_to(ROOT)).exists()] == []
