"""Whether the host's line is fast enough for a picture to ride in an interaction's first answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

# Seconds for an answer with a picture. Past this, the next is sent after a deferral.
SLOW = 1.0


class Uplink:
    """Judged by the latest picture alone, since one wrong guess costs little either way."""

    def __init__(self) -> None:
        self.slow = False

    @contextmanager
    def timing(self) -> Iterator[None]:
        began = monotonic()
        try:
            yield
        except TimeoutError:
            self.slow = True
            raise
        self.slow = monotonic() - began > SLOW
