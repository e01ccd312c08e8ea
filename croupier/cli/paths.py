"""The files that the commands work on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from croupier.cli.exits import FAILED, fail
from storage.database import FILE_NAME
from storage.errors import UnusableData


@contextmanager
def database_path(context: typer.Context) -> Iterator[Path]:
    """Trouble with it ends the command. The context's `obj` reads the settings."""
    try:
        yield context.obj().data / FILE_NAME
    except UnusableData as error:
        fail(str(error), FAILED)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}.", FAILED)


def expanded(file: Path) -> Path:
    """A shell leaves `~` alone within quotes and after `--out=`."""
    return Path(os.path.expanduser(file))  # noqa: PTH111
