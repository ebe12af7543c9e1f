"""Receives request bodies, within a limit for each and another for all the large ones together."""

import asyncio
from typing import Self

from starlette.types import Message

from service.api.http.caller import Caller
from service.errors import BodyTooLarge, Busy, InvalidRequest, RequestTimeout

# Smaller bodies aren't counted, so uploads can never crowd out ordinary requests.
_SMALL_BYTES = 65_536
_STALL_SECONDS = 30.0


class IncomingBody:
    """Takes its share as bytes arrive, not as they are promised, and holds it to the end."""

    def __init__(self, caller: Caller) -> None:
        length = caller.headers.get("content-length", "")
        self._declared = int(length[:20]) if length.isdecimal() else 0
        self._headers = caller.headers
        self._receive = caller.receive
        self._allowance = caller.services.body_allowance
        self._share = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._allowance.free_bytes += self._share

    async def read(self, max_bytes: int) -> bytes:
        data = bytearray()
        while self._declared <= max_bytes:
            message = await (self._receive_in_time() if self._share else self._receive())
            if message["type"] != "http.request":
                raise InvalidRequest("The client left before the body was complete.")
            data += message.get("body", b"")
            if len(data) > max_bytes:
                break
            if len(data) > _SMALL_BYTES:
                self._grow_share_to(len(data))
            if not message.get("more_body"):
                self._check_delivered(len(data))
                return bytes(data)
        raise BodyTooLarge(
            f"The body is over this route's limit of {max_bytes:,} bytes. Send less."
        )

    def _check_delivered(self, size: int) -> None:
        """Some servers drop the body of a request that offers an upgrade."""
        headers = self._headers
        if size < self._declared or (
            not size and "transfer-encoding" in headers and "upgrade" in headers
        ):
            raise InvalidRequest(
                "The request declares a body that did not arrive. "
                "Send it as HTTP/1.1, with no `Upgrade` header."
            )

    def _grow_share_to(self, size: int) -> None:
        if size - self._share > self._allowance.free_bytes:
            raise Busy("Too many large requests are under way. Try again shortly.")
        self._allowance.free_bytes -= size - self._share
        self._share = size

    async def _receive_in_time(self) -> Message:
        """Or a client that vanished would keep its share for ever."""
        try:
            return await asyncio.wait_for(self._receive(), _STALL_SECONDS)
        except TimeoutError:
            raise RequestTimeout(
                f"No more of the body came for {_STALL_SECONDS:g} seconds. Send it again."
            ) from None
