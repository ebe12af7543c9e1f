"""Calls every operation of the last release, and provokes every one of its errors."""

import asyncio
from unittest.mock import patch

from scripts import servers
from scripts.bench.samples import TOO_HARD_BOARD, TOO_HARD_WORD
from tests.compatibility import key_tour, word_tour
from tests.compatibility.visitor import KEYS, visiting, with_numbered_ids

LARGE = b"cat\n" * 25_000


async def bad_requests(call):
    await call("POST /boards", "{")
    await call("POST /boards", "size=4", headers={"content-type": "text/plain"})
    await call("POST /boards", b" " * (2**21 + 1))
    for body in ({"rows": ["AB", "C4"]}, {"rows": [["A", 1]]}, {"size": "4", "colour": 1}):
        await call("POST /boards", body)
    await call("POST /boards?size=5")
    await call("POST /combos/resolve")
    await call("GET /combos?limit=0")
    await call("GET /dictionaries/-")
    await call("POST /boards/import", "")
    await call("POST /boards/generate", {"words": ["cat", "elephant"], "size": 4})
    for line in ("GET /nowhere", "PUT /boards/x", "GET /boards/import", "DELETE /combos/scan"):
        await call(line)
    with patch("secrets.token_hex", side_effect=RuntimeError):
        await call("POST /boards")


async def a_stalled_upload(call):
    arrived = asyncio.Event()

    async def content():
        yield LARGE
        arrived.set()
        await asyncio.Event().wait()

    stalled = asyncio.create_task(call("PUT /dictionaries/slow", content()))
    await arrived.wait()
    await call("PUT /dictionaries/late", LARGE)
    loop = asyncio.get_running_loop()
    clock = loop.time
    with patch.object(loop, "time", lambda: clock() + 3600):
        await stalled


async def tour():
    exchanges = []
    async with visiting(exchanges) as call:
        await call("GET /health")
        for part in (*word_tour.PARTS, *key_tour.PARTS, bad_requests):
            await part(call)
    async with visiting(exchanges, api_keys=KEYS) as call:
        await call("GET /dice")
        await call("POST /boards", "{")
        await call("GET /combos", headers={"authorization": "Bearer one"})
    async with visiting(exchanges, max_steps=100_000) as call:
        hard = await call("POST /boards", TOO_HARD_BOARD)
        await call(f"POST /boards/{hard['id']}/search", {"word": TOO_HARD_WORD})
    async with visiting(exchanges, max_store_bytes=1) as call:
        await call("POST /boards")
    async with visiting(exchanges, redis_url=f"redis://127.0.0.1:{servers.free_port()}") as call:
        await call("GET /health")
    sizes = ("max_body_bytes", "max_file_bytes", "max_in_flight_bytes")
    async with visiting(exchanges, **dict.fromkeys(sizes, len(LARGE))) as call:
        await a_stalled_upload(call)
    return with_numbered_ids(exchanges)
