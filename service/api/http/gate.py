"""Asks for an API key on every route that doesn't say otherwise, however it was added."""

import hashlib
from collections.abc import Mapping, Sequence

from starlette.routing import BaseRoute, Match
from starlette.types import ASGIApp, Receive, Scope, Send

from service.api.http.problems import problem_response
from service.api.http.request import CALLER
from service.api.http.routing import route_for
from service.errors import Unauthorized
from service.runtime.caller import Caller


class GateMiddleware:
    """This is middleware because a FastAPI dependency would run only after the body was read."""

    def __init__(self, app: ASGIApp, keys: Mapping[str, str], public: Sequence[BaseRoute]) -> None:
        self._app, self._public = app, public
        # Keys are looked up by their digests, so the time taken tells nothing about any key.
        self._callers = {_digest(key.encode()): Caller(name) for name, key in keys.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            scheme, _, key = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
            if scheme.lower() == b"bearer" and (caller := self._callers.get(_digest(key.strip()))):
                scope.setdefault("state", {})[CALLER] = caller
            elif self._needs_key(scope):
                app = problem_response(Unauthorized("key_needed"))
        await app(scope, receive, send)

    def _needs_key(self, scope: Scope) -> bool:
        if any(route.matches(scope)[0] is Match.FULL for route in self._public):
            return False
        # A route that someone else added says that it is public by an empty `security`.
        route = route_for(scope)
        return bool(route) and (getattr(route, "openapi_extra", None) or {}).get("security") != []


def _digest(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()
