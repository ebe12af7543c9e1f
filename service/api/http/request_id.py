"""Gives each request an id, in its answer and in its line of the log."""

import logging
import re
import secrets
from itertools import count
from time import perf_counter
from urllib.parse import quote

from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEADER = "X-Request-ID"

_RAW_HEADER = HEADER.lower().encode()
_SCOPE_KEY = "letter_soup.request_id"
_SAFE_ID = re.compile(rb"[\w.:-]{1,128}")
_TOKEN = re.compile(r"(/shares/+)[^/?]+", re.IGNORECASE)
_MAX_LOGGED_PATH = 200

_access_log = logging.getLogger("letter_soup.access")


def request_id_of(scope: Scope) -> str:
    request_id: bytes = scope[_SCOPE_KEY]
    return request_id.decode()


def without_tokens(path: str) -> str:
    return _TOKEN.sub(r"\1*", path)


def hide_tokens(record: logging.LogRecord) -> bool:
    """A filter for uvicorn's own access log."""
    if isinstance(record.args, tuple):
        record.args = tuple(without_tokens(a) if isinstance(a, str) else a for a in record.args)
    return True


class RequestIdMiddleware:
    """Keeps the id that a client or proxy sent, if it is plain enough to log."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._prefix = secrets.token_hex(6).encode()
        self._numbers = count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request_id = dict(scope["headers"]).get(_RAW_HEADER)
        if request_id is None or not _SAFE_ID.fullmatch(request_id):
            request_id = b"%b-%d" % (self._prefix, next(self._numbers))
        scope[_SCOPE_KEY] = request_id
        started = perf_counter()

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (_RAW_HEADER, request_id)]
                if _access_log.isEnabledFor(logging.INFO):
                    _log_access(scope, message["status"], perf_counter() - started)
            await send(message)

        await self._app(scope, receive, send_with_id)


def _log_access(scope: Scope, status: int, seconds: float) -> None:
    # Without the query, and with the path escaped: the log holds none of users' text as it came.
    path = quote(without_tokens(scope["path"])[:_MAX_LOGGED_PATH], safe="/*")
    _access_log.info(
        "%s %s %s %d %.1fms", request_id_of(scope), scope["method"], path, status, seconds * 1000
    )
