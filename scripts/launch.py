"""What scripts/run and scripts/test share: bring .venv up to date, then become the program.

Set-up writes to standard error only, so that a command's output can be piped on its first run.
This file must also load on a Python that is too old, in order to say so.
"""

import fcntl
import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
PINS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)


def prepare(extra):
    """Install the project with this extra, unless it is there with today's pins."""
    VENV.mkdir(exist_ok=True)
    with (VENV / "set-up.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # A .venv holds its own path, so one that was moved with the checkout must be set up again.
        recipe = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
        stamp = VENV / f"set-up.{extra}"
        wanted = hashlib.sha256(recipe).hexdigest()
        if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
            return
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(
                f"Croupier needs Python 3.11 or newer, and python3 is {sys.version.split()[0]}."
            )
        print(f"Setting up {VENV}. This takes a minute, once.", file=sys.stderr)
        if not (PYTHON.exists() and (VENV / "bin" / "pip").exists()):
            for link in VENV.glob("bin/python*"):
                link.unlink()
            step(sys.executable, "-m", "venv", VENV)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        step(*pip, "--constraint", PINS.name, "--editable", f".[{extra}]")
        stamp.write_text(wanted)


def step(*command):
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("Setting up .venv failed, for the reason above. Run this again to retry.")


def run(arguments):
    prepare("demo")
    croupier = VENV / "bin" / "croupier"
    os.execv(croupier, [croupier, *arguments])


def test(arguments):
    prepare("test")
    # Among the tests, paths are meant from where the caller stands.
    if ROOT / "tests" not in (Path.cwd(), *Path.cwd().parents):
        os.chdir(ROOT)
    whole_suite = ["--numprocesses=auto", "--maxprocesses=4"]
    os.execv(PYTHON, [PYTHON, "-m", "pytest", *(arguments or whole_suite)])


if __name__ == "__main__":
    try:
        {"run": run, "test": test}[sys.argv[1]](sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
