"""Sends long answers. FastAPI sends the others.

A long answer is encoded and sent a slice at a time. Encoding it whole would stall every other
request meanwhile, and would take memory in proportion to the answer, not to the request.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from functools import wraps
from itertools import chain, islice
from typing import Any

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json
from starlette.types import Message, Receive, Scope, Send

from service.api.http.deadline import TransferDeadline
from service.api.http.policy import policy_of
from service.api.http.request import caller_of
from service.runtime.quota import FairQuota
from service.schemas.fields import SHORT_ANSWER_BYTES, Stream

Endpoint = Callable[..., Awaitable[Any]]

_SLICE_BYTES = SHORT_ANSWER_BYTES // 4


class LongAnswer(StreamingResponse):
    """Counts against the quota for answers until it is sent, or its reader is cut off."""

    def __init__(self, slices: Iterator[bytes], held_bytes: int, **options: Any) -> None:
        super().__init__(_pausing_between(slices), **options)
        self._held_bytes = held_bytes

    @classmethod
    def of(cls, response: Response) -> "LongAnswer":
        body, size = bytes(response.body), SHORT_ANSWER_BYTES
        slices = (body[at : at + size] for at in range(0, len(body), size))
        return cls(slices, len(body), status_code=response.status_code, headers=response.headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        quota: FairQuota = scope["app"].state.services.answers
        held_bytes, deadline = min(self._held_bytes, quota.limit // 2), TransferDeadline()

        async def send_in_time(message: Message) -> None:
            await deadline.wait_for(send(message))
            deadline.extend(len(message.get("body", b"")))

        insist = policy_of(scope["route"]).writes
        # After a timeout the answer is unfinished, so the server closes the connection.
        with (
            quota.holding(caller_of(scope).owner, held_bytes, insist=insist),
            suppress(TimeoutError),
        ):
            await super().__call__(scope, receive, send_in_time)


def streamed(stream: Stream[bytes], **options: Any) -> Response:
    """Makes the stream's bytes only as they are sent, unless they turn out to be few."""
    slices = _in_slices(stream.items)
    start = b"".join(islice(slices, SHORT_ANSWER_BYTES // _SLICE_BYTES))
    if len(start) < SHORT_ANSWER_BYTES:
        return Response(start, **options)
    return LongAnswer(chain([start], slices), stream.held_bytes + len(start), **options)


def encoding_streams(endpoint: Endpoint, status_code: int) -> Endpoint:
    """Wraps a handler, so that an answer with a `Stream` in place of a list is encoded here."""

    @wraps(endpoint)
    async def wrapper(**arguments: Any) -> Any:
        answer = await endpoint(**arguments)
        if not (isinstance(answer, dict) and Stream in map(type, answer.values())):
            return answer
        held_bytes = sum(value.held_bytes for value in answer.values() if type(value) is Stream)
        # A handler sets its headers on a `Response` parameter, as FastAPI's docs show.
        headers = next((a.headers for a in arguments.values() if isinstance(a, Response)), None)
        options = {"status_code": status_code, "headers": headers, "media_type": "application/json"}
        return streamed(Stream(_json_pieces(answer), held_bytes), **options)

    return wrapper


def _json_pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, Stream):
        yield b"["
        for number, item in enumerate(value.items):
            yield b"," if number else b""
            yield from _json_pieces(item)
        yield b"]"
    elif isinstance(value, dict) and Stream in map(type, value.values()):
        for number, (name, item) in enumerate(value.items()):
            yield (b"," if number else b"{") + to_json(name) + b":"
            yield from _json_pieces(item)
        yield b"}"
    else:
        yield value if isinstance(value, bytes) else to_json(value)


def _in_slices(pieces: Iterator[bytes]) -> Iterator[bytes]:
    pending = bytearray()
    for piece in pieces:
        pending += piece
        if len(pending) >= _SLICE_BYTES:
            yield bytes(pending)
            pending.clear()
    yield bytes(pending)


async def _pausing_between(slices: Iterator[bytes]) -> AsyncIterator[bytes]:
    for part in slices:
        yield part
        await asyncio.sleep(0)
