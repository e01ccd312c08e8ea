"""Long work as a run of short steps, between which a worker is free for something else."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from typing import Any, ParamSpec, TypeAlias, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Slice:
    """A call of a module's function, which changes nothing outside its own arguments."""

    run: Callable[[], Any]
    playouts: int = 0


# It yields slices, is sent what each gave, and returns its outcome.
Work: TypeAlias = Generator[Slice, Any, T]


def step(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Work[T]:
    answer: T = yield Slice(partial(function, *args, **kwargs))
    return answer


def finish(work: Work[T]) -> T:
    """Do it all, here and now."""
    answer = None
    while True:
        try:
            piece = work.send(answer)
        except StopIteration as end:
            outcome: T = end.value
            return outcome
        answer = piece.run()
