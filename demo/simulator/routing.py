"""Passes every request of the bot's through a front, which may answer it or ask SimCord."""

from collections import deque
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from simcord.backend import Backend
from simcord.http import router

from demo.simulator.actors import Json

Front: TypeAlias = Callable[[str, str, Any, Json | None, list[Any]], Any]

_dispatch = router.dispatch


class FrontedBackend(Backend):
    def __init__(self, front: Front) -> None:
        super().__init__()
        self.front = front
        # SimCord's own logs would hold every payload for ever.
        self.http_requests = self.transcript = cast(Any, deque(maxlen=0))


def route(
    backend: Backend, method: str, path: str, body: Any, params: Json | None, files: list[Any]
) -> Any:
    """SimCord's own answer to a request."""
    return _dispatch(backend, method, path, json=body, params=params, files=files)


def _through_front(backend: Backend, method: str, path: str, **request: Any) -> Any:
    if not isinstance(backend, FrontedBackend):
        return _dispatch(backend, method, path, **request)
    files = request.get("files") or []
    return backend.front(method, path, request.get("json"), request.get("params"), files)


router.dispatch = _through_front
