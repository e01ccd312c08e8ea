"""A process in which computer players think: `python -m referee.computers.worker`.

It reads pickled questions from standard input, each a move to think of or a slice of a review,
and writes a pickled answer to each. It ends as soon as that input closes, even in mid-thought, so
it never outlives the bot.
"""

import os
import pickle
import signal
import sys
import threading
import time
from queue import SimpleQueue
from typing import Any

from engines.levels import Level
from engines.registry import game_names
from engines.search import advise, tactics_for
from referee.runtime.logs import bare_traceback

LOWEST_PRIORITY = 19


def listen(questions: SimpleQueue[Any]) -> None:
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        pass
    except Exception as error:
        print(bare_traceback(error), file=sys.stderr)
    finally:
        os._exit(0)


def think(
    game: str, view: object, seat: int, level: Level, seed: int, seconds: float, hint: bool = False
) -> str:
    """A move. For a hint, a second line names another if it is about as good."""
    began = time.monotonic()
    found = advise(
        game, view, seat, level, seed, time_used=lambda: (time.monotonic() - began) / seconds
    )
    return f"{found.best}\n{found.close}" if hint and found.close else found.best


def main() -> None:
    # Ctrl-C reaches the whole process group, and it is the bot that decides when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # At the lowest priority, loading these on a busy machine takes so long that it seems a hang.
    for game in game_names():
        tactics_for(game)
    if hasattr(os, "nice"):
        os.nice(LOWEST_PRIORITY)
    questions: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=listen, args=(questions,), daemon=True).start()
    try:
        while True:
            question = questions.get()
            pickle.dump(question() if callable(question) else think(*question), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        pass
    except Exception as error:
        print(bare_traceback(error), file=sys.stderr)
    finally:
        # An orderly exit would wait for the listener to let go of standard input.
        os._exit(1)


if __name__ == "__main__":
    main()
