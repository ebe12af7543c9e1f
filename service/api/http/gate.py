"""Asks for an API key on every route that doesn't say otherwise, however it was added."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from typing import Any

from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from service.api.http.problems import problem_response
from service.api.http.routing import route_for
from service.errors import Unauthorized

PUBLIC: dict[str, Any] = {"security": []}  # As `openapi_extra`: the route needs no API key.

_NOBODY = "_"  # Owns what is saved with no API keys. No key's name can start like this.
_SCOPE_KEY = "letter_soup.owner"


def owner_of(scope: Scope) -> str:
    owner: str = scope.get(_SCOPE_KEY, _NOBODY)
    return owner


def set_owner(scope: Scope, owner: str) -> None:
    scope[_SCOPE_KEY] = owner


class GateMiddleware:
    """Not a dependency, which FastAPI would call only after it had read the body."""

    def __init__(self, app: ASGIApp, keys: Mapping[str, str], pages: Sequence[BaseRoute]) -> None:
        self._app = app
        self._digests = {name: _digest(key.encode()) for name, key in keys.items()}
        self._pages = pages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            if owner := self._name_of(dict(scope["headers"]).get(b"authorization", b"")):
                set_owner(scope, owner)
            elif self._needs_key(scope):
                app = problem_response(
                    Unauthorized("Send a valid API key, as `Authorization: Bearer KEY`.")
                )
        await app(scope, receive, send)

    def _name_of(self, authorization: bytes) -> str | None:
        scheme, _, key = authorization.partition(b" ")
        # Digests are of one length and all are compared, so timing tells nothing about any key.
        given = _digest(key.strip())
        names = [name for name, known in self._digests.items() if hmac.compare_digest(known, given)]
        return names[0] if names and scheme.lower() == b"bearer" else None

    def _needs_key(self, scope: Scope) -> bool:
        route = route_for(scope)
        if route is None or any(route.original_route is page for page in self._pages):
            return False
        return (getattr(route, "openapi_extra", None) or {}).get("security") != []


def _digest(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()
