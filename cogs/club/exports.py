"""Files that take long to make: how many may be in hand, and getting them within Discord's size."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from cogs.language.errors import WordedRefusal
from cogs.language.translation import _

# Discord takes 10 MiB from a bot on any server.
LARGEST_FILE = 9 * 2**20
# Each is held in memory until it is sent, and they share one thread.
AT_ONCE = 4
_in_hand: set[int] = set()


@contextmanager
def one_for(owner_id: int) -> Iterator[None]:
    """Around the making and sending of a server's export, or a person's."""
    if owner_id in _in_hand:
        raise WordedRefusal(
            _("I am still making an export that was asked for. Ask again when it has come.")
        )
    if len(_in_hand) >= AT_ONCE:
        raise WordedRefusal(_("I am busy with other exports. Ask again in a minute."))
    _in_hand.add(owner_id)
    try:
        yield
    finally:
        _in_hand.remove(owner_id)


async def packed(files: dict[str, bytes], zip_name: str = "results.zip") -> dict[str, bytes] | None:
    """The files, or a zip of them if they are large. None if even that is too large to send."""

    def zipped() -> bytes:
        archive = BytesIO()
        with ZipFile(archive, "w", ZIP_DEFLATED) as folder:
            for name, data in files.items():
                folder.writestr(name, data)
        return archive.getvalue()

    if sum(map(len, files.values())) <= LARGEST_FILE:
        return files
    archive = await asyncio.to_thread(zipped)
    return {zip_name: archive} if len(archive) <= LARGEST_FILE else None
