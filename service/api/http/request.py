"""The request that our handlers get. Its body is read by our rules before FastAPI asks for it."""

import codecs
from contextlib import AsyncExitStack
from typing import Any
from urllib.parse import quote

from fastapi import Request
from pydantic_core import from_json
from starlette.datastructures import MutableHeaders
from starlette.types import Scope

from service.api.http.deadline import MIN_BYTES_A_SECOND, TransferDeadline
from service.errors import (
    BodyTooLarge,
    InvalidJson,
    InvalidRequest,
    RequestTimeout,
    UnsupportedMediaType,
)
from service.operations.services import Services
from service.runtime.caller import ANONYMOUS, Caller

JSON = "application/json"
FILE = "application/octet-stream"
CALLER = "letter_soup.caller"  # The ASGI scope's state has the caller under this key.

# Smaller bodies aren't counted, so uploads can never crowd out ordinary requests.
_UNCOUNTED_BYTES = 65_536
_MAX_UNQUEUED_BYTES = 16_384  # A larger body waits for its turn to be parsed.


def caller_of(scope: Scope) -> Caller:
    caller: Caller = scope["state"].get(CALLER, ANONYMOUS)
    return caller


class ApiRequest(Request):
    # The route sets these. As FastAPI dependencies, they would make a search a sixth slower.
    services: Services
    caller: Caller

    async def body(self) -> bytes:
        return self._content

    async def json(self) -> Any:
        return self._parsed

    async def read(self, media_type: str, max_bytes: int, held: AsyncExitStack) -> None:
        """Reads and parses the body. What it takes from the quotas goes back when `held` closes."""
        data = await self._receive_body(max_bytes, held)
        if len(data) > _MAX_UNQUEUED_BYTES:
            weight = min(len(data), self.services.limits.max_body_bytes)
            await held.enter_async_context(self.services.parsing.holding(self.caller.owner, weight))
        given = self.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type == JSON:
            self._content = data or b"{}"  # No body at all is an empty object, whatever its type.
            self._parsed = self._parse_json(given, is_empty=not data)
        elif given.startswith("multipart/"):
            raise UnsupportedMediaType("file_in_a_form")
        else:
            self._content = self._parsed = data

    async def wait_for_disconnect(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass

    def path_to(self, path: str) -> str:
        """Gives the path as the client must write it, behind a proxy or under another app."""
        return quote(self.scope.get("root_path", "").rstrip("/")) + path

    async def _receive_body(self, max_bytes: int, held: AsyncExitStack) -> bytes:
        length = self.headers.get("content-length", "")
        declared = int(length[:20]) if length.isdecimal() else 0
        data, deadline, counted = bytearray(), TransferDeadline(), 0
        while declared <= max_bytes:
            try:
                message = await deadline.wait_for(self.receive())
            except TimeoutError:
                raise RequestTimeout("body_stalled", least=MIN_BYTES_A_SECOND) from None
            if message["type"] != "http.request":
                raise InvalidRequest("client_left")
            data += message.get("body", b"")
            if len(data) > max_bytes:
                break
            if len(data) > counted + _UNCOUNTED_BYTES:  # Bytes count as they arrive, in blocks.
                quota, owner = self.services.bodies, self.caller.owner
                held.enter_context(quota.holding(owner, len(data) - counted))
                counted = len(data)
            if message.get("more_body"):
                deadline.extend(len(message.get("body", b"")))
            elif len(data) < declared or (not data and self._offers_a_chunked_upgrade()):
                # Some servers drop the body of such a request.
                raise InvalidRequest("body_missing")
            else:
                return bytes(data)
        raise BodyTooLarge("body_too_large", most=max_bytes)

    def _offers_a_chunked_upgrade(self) -> bool:
        return "transfer-encoding" in self.headers and "upgrade" in self.headers

    def _parse_json(self, given_type: str, is_empty: bool) -> object:
        if given_type not in (JSON, ""):
            if not (is_empty or given_type.endswith("+json")):
                raise UnsupportedMediaType("json_type_needed")
            MutableHeaders(raw=self.scope["headers"])["content-type"] = JSON  # FastAPI looks too.
        try:
            return from_json(self._content.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
        except ValueError as error:
            raise InvalidJson("body_not_json", parser_message=str(error)) from None
