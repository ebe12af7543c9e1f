"""Receives request bodies, within a limit for each and another for all the large ones together."""

import asyncio

from starlette.types import Message, Receive

from service.api.http.problems import BodyTooLarge, RequestTimeout
from service.errors import Busy, InvalidRequest

# Smaller bodies aren't counted, so uploads can never crowd out ordinary requests.
_SMALL_BYTES = 65_536
_STALL_SECONDS = 30.0


class Allowance:
    def __init__(self, max_bytes: int) -> None:
        self.free_bytes = max_bytes


class IncomingBody:
    """Takes its share as bytes arrive, not as they are promised, and holds it until `release`."""

    __slots__ = ("_allowance", "_declared", "_receive", "_share")

    def __init__(self, receive: Receive, content_length: bytes, allowance: Allowance) -> None:
        self._receive = receive
        self._declared = int(content_length[:20]) if content_length.isdigit() else 0
        self._allowance = allowance
        self._share = 0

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
                return bytes(data)
        raise BodyTooLarge(
            f"The body is over this route's limit of {max_bytes:,} bytes. Send less."
        )

    def release(self) -> None:
        self._allowance.free_bytes += self._share
        self._share = 0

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
