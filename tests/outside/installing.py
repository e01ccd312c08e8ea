"""Packages that come and go while the tests run, as between two starts of the bot."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from engines.registry import catalogue

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "gofish"
OWN_GAMES = ("libtis", "limbo", "libertalia", "libertas", "arena")


@contextmanager
def installed(site):
    """Inside the block, this process and its children find the packages in `site`."""
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(site)
            patch.setenv("PYTHONPATH", os.pathsep.join(map(str, (ROOT, site))))
            catalogue.cache_clear()
            yield
    finally:
        catalogue.cache_clear()


def declare(site, package, game, target):
    """What pip leaves behind for a package with one game."""
    info = site / f"{package}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[croupier.games]\n{game} = {target}\n")


def python(*arguments, cwd, exits=0):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == exits, done.stdout + done.stderr
    return done.stdout


def croupier(*arguments, **how):
    return python(ROOT / "bot.py", *arguments, **how)
