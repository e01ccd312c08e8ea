"""How a command fails."""

from typing import NoReturn

import typer

# Exit codes. Typer also uses 2, for a command line that it cannot read.
FAILED = 1
BAD_INPUT = 2


def fail(message: str, code: int = BAD_INPUT) -> NoReturn:
    """End the command with a plain message on standard error."""
    typer.echo(message, err=True)
    raise typer.Exit(code)
