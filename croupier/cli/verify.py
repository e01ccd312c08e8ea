"""`croupier verify`: replay a finished game's record."""

from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.exits import BAD_INPUT, FAILED, fail
from engines.chance import secret_hash
from referee.records.game_record import (
    LARGEST_RECORD,
    Disagreement,
    OtherRules,
    RecordError,
    UnreadableRecord,
    read_record,
    verify_record,
)

OTHER_RULES = 3
EXIT_CODES = {Disagreement: FAILED, UnreadableRecord: BAD_INPUT, OtherRules: OTHER_RULES}
HASH_DIGITS = 64


def read_hash(pasted: str) -> str:
    """A hash as people copy it from Discord: perhaps wrapped, in capitals or with its label."""
    digits = "".join(pasted.rpartition(":")[2].split()).strip("`'\"").lower()
    if len(digits) != HASH_DIGITS or digits.strip("0123456789abcdef"):
        fail(f"--hash takes the {HASH_DIGITS} hexadecimal digits in the lobby's footer.")
    return digits


def read_file(file: Path) -> bytes:
    """No more of it than shows that it is too large for a record."""
    try:
        with file.open("rb") as opened:
            return opened.read(LARGEST_RECORD + 1)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A finished game's record.")],
    lobby_hash: Annotated[
        str | None,
        typer.Option("--hash", metavar="HASH", help="The hash that the table's lobby showed."),
    ] = None,
) -> None:
    """Replay a finished game from its secret, and check its result."""
    promised = None if lobby_hash is None else read_hash(lobby_hash)
    try:
        record = read_record(read_file(file))
        actual = secret_hash(record.secret)
        typer.echo(f"Hash of the secret: {actual}")
        if promised not in (None, actual):
            raise Disagreement(f"The secret does not match the lobby's hash, {promised}.")
        verify_record(record)
    except RecordError as error:
        fail(f"Not verified. {error}", EXIT_CODES[type(error)])
    scores = ", ".join(map(str, record.result.scores))
    typer.echo(
        f"Verified: {len(record.moves)} legal moves of {record.game} give the recorded result "
        f"(scores {scores})."
    )
    typer.echo(
        "The hash matches the lobby's."
        if promised
        else "Compare the hash with the lobby's footer, or pass that with --hash."
    )
