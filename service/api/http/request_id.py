"""Gives each request an id, in its answer and in its line of the log."""

import logging
import re
import secrets
from itertools import count
from time import perf_counter
from urllib.parse import quote

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.api.http.policy import SecretPaths
from service.api.http.request import caller_of
from service.runtime.caller import ANONYMOUS

HEADER = "X-Request-ID"

_RAW_HEADER = HEADER.lower().encode()
_SCOPE_KEY = "letter_soup.request_id"
_SAFE_ID = re.compile(rb"[\w.:-]{1,128}")
_MAX_LOGGED_PATH = 200
_MAX_LOGGED_ADDRESS = 64

_access_log = logging.getLogger("letter_soup.access")


def request_id_of(scope: Scope) -> str:
    request_id: bytes = scope[_SCOPE_KEY]
    return request_id.decode()


def redact_record(secret_paths: SecretPaths, record: logging.LogRecord) -> bool:
    """Filters uvicorn's own access log."""
    if isinstance(record.args, tuple):
        redacted = (secret_paths.redacted(a) if isinstance(a, str) else a for a in record.args)
        record.args = tuple(redacted)
    return True


class RequestIdMiddleware:
    """Keeps the id that a client or proxy sent, if it is plain enough to log."""

    def __init__(self, app: ASGIApp, secret_paths: SecretPaths) -> None:
        self._app, self._secret_paths = app, secret_paths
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
        scope.setdefault("state", {})  # Copies of the scope share this, so the caller comes back.
        started = perf_counter()

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (_RAW_HEADER, request_id)]
                if _access_log.isEnabledFor(logging.INFO):
                    self._log(scope, message["status"], perf_counter() - started)
            await send(message)

        await self._app(scope, receive, send_with_id)

    def _log(self, scope: Scope, status: int, seconds: float) -> None:
        """Leaves out the query and escapes the rest, so that no raw text of a user is logged."""
        address = quote((scope.get("client") or "-")[0][:_MAX_LOGGED_ADDRESS], safe=":")
        caller = caller_of(scope)
        name = "-" if caller == ANONYMOUS else ("share:" if caller.share else "") + caller.owner
        path = quote(self._secret_paths.redacted(scope["path"])[:_MAX_LOGGED_PATH], safe="/*")
        fields = address, name, request_id_of(scope), scope["method"], path, status, seconds * 1000
        _access_log.info("%s %s %s %s %s %d %.1fms", *fields)
