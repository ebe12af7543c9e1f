"""Sends a handler's result as JSON.

A long answer is encoded and sent a slice at a time. Encoding it whole would stall every other
request meanwhile, and would take memory in proportion to the answer, not to the request.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping

from fastapi import Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

_LONG_LIST = 400
_FIRST_SLICE = 50
_MAX_SLICE = 800
_SLICE_BYTES = 16_000
_JSON = "application/json"


def answer(result: Mapping[str, object], status: int = 200) -> Response:
    """Already encoded, since validating our own answer again would cost more than making it."""
    if any(map(_is_long, result.values())):
        return streamed(_parts(result), _JSON, status)
    return Response(to_json(result), status, media_type=_JSON)


def created(result: Mapping[str, object], location: str) -> Response:
    response = answer(result, 201)
    response.headers["Location"] = location
    return response


def streamed(parts: Iterator[bytes], media_type: str, status: int = 200) -> Response:
    return StreamingResponse(_in_turns(parts), status, media_type=media_type)


async def _in_turns(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part
        await asyncio.sleep(0)


def _is_long(value: object) -> bool:
    return type(value) is list and len(value) > _LONG_LIST


def _parts(result: Mapping[str, object]) -> Iterator[bytes]:
    pending = b""
    for number, (name, value) in enumerate(result.items()):
        pending += (b"," if number else b"{") + to_json(name) + b":"
        if not (isinstance(value, list) and value):
            pending += to_json(value)
            continue
        at, count = 0, _FIRST_SLICE
        while at < len(value):
            items = to_json(value[at : at + count])[1:-1]
            yield pending + (b"," if at else b"[") + items
            pending = b""
            at += count
            count = min(max(count * _SLICE_BYTES // len(items), 1), _MAX_SLICE)
        pending = b"]"
    yield pending + b"}"
