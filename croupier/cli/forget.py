"""`croupier forget`: a deletion for someone who cannot reach `/privacy`."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.exits import FAILED, fail
from referee.admin import privacy
from referee.computers.pool import ComputerPool
from referee.referee import Referee
from storage import appearances
from storage.database import FILE_NAME, Database
from storage.errors import StorageError, UnusableData
from storage.lock import sole_use_of


def forget(
    context: typer.Context,
    user_id: Annotated[
        int, typer.Argument(metavar="USER_ID", min=1, max=2**63 - 1, help="Their Discord id.")
    ],
) -> None:
    """Delete a person's data, as /privacy does. Stop the bot first."""
    folder: Path = context.obj().data
    if not (folder / FILE_NAME).is_file():
        fail(f"There is no database in {folder}. Set CROUPIER_DATA to the bot's folder.", FAILED)
    try:
        with sole_use_of(folder, "Stop it before you delete a person's data."):
            count = asyncio.run(erase(folder / FILE_NAME, [user_id]))
    except UnusableData as error:
        fail(str(error), FAILED)
    except StorageError as error:
        fail(f"The deletion did not finish: {error}. Run it again once that is mended.", FAILED)
    typer.echo(f"Nothing is kept about {user_id} now. Tables that knew of them: {count}.")


async def erase(path: Path, user_ids: Iterable[int]) -> int:
    """Delete people from a database that no bot is using, and count the tables that knew them."""
    known: set[int] = set()
    with closing(Database(path.parent)) as database:
        database.path = path
        referee = Referee(database, ComputerPool(0), time.time)
        await referee.open()
        try:
            await referee.hold_still()
            for user_id in user_ids:
                known.update(await database.read(appearances.tables_of, user_id))
                await privacy.erase(referee, user_id)
        finally:
            await referee.close()
    return len(known)
