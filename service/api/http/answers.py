"""Sends a handler's result as JSON.

A long answer is encoded and sent a slice at a time. Encoding it whole would stall every other
request meanwhile, and would take memory in proportion to the answer, not to the request.
"""

import asyncio
from collections.abc import Iterator, Mapping

from pydantic_core import to_json
from starlette.types import Send

_LONG_LIST = 400
_FIRST_SLICE = 50
_MAX_SLICE = 800
_SLICE_BYTES = 16_000
_JSON = (b"content-type", b"application/json")


async def send_json(
    result: Mapping[str, object] | None, status: int, headers: list[tuple[bytes, bytes]], send: Send
) -> None:
    start = {"type": "http.response.start", "status": status, "headers": headers}
    body = b""
    if result is None:
        await send(start)
    elif any(map(_is_long, result.values())):
        headers.append(_JSON)
        await send(start)
        for part in _parts(result):
            await send({"type": "http.response.body", "body": part, "more_body": True})
            await asyncio.sleep(0)
    else:
        body = to_json(result)
        headers += [_JSON, (b"content-length", b"%d" % len(body))]
        await send(start)
    await send({"type": "http.response.body", "body": body})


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
