"""Keeps the bot's process small, and its pauses to collect garbage short."""

import asyncio
import ctypes
import gc
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8
_SECONDS_BETWEEN_TRIMS = 2
# Nearly all that a turn makes is freed without the collector, which by default looks every 700.
_OBJECTS_BETWEEN_COLLECTIONS = 5000


def use_one_heap() -> None:
    """Call before any thread starts. glibc would keep a picture's worth spare for each one."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


async def keep_trimming() -> None:
    """Give back the holes that pictures leave in the heap, which glibc would keep."""
    while _GLIBC:
        await asyncio.sleep(_SECONDS_BETWEEN_TRIMS)
        _GLIBC.malloc_trim(0)


async def settle(shard_id: int) -> None:
    """Once logged in, leave the code and the cache of channels out of later collections.

    Every login replaces that cache, so what was left out before is collected first.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    # Or the next full collection would wait for a quarter as many objects as were frozen.
    gc.collect()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
