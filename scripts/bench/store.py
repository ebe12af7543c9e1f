"""What the data file costs, and whether opening and listing grow with the number of boards."""

import asyncio
import secrets
import tempfile
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

from scripts import servers
from scripts.bench.http import rate, searches_on
from scripts.bench.load import board_path, our_service
from scripts.bench.solver import rolled
from scripts.bench.timing import in_turns, report
from service.app import create_app
from service.settings import Settings
from service.store.listing import page_of_boards
from service.store.protocols import SavedBoard, Store

FEW, SOME, MANY = 100, 10_000, 100_000


def rates_with_the_file() -> None:
    # Each write changes a text, since one that changes nothing isn't written.
    writes = [
        ("/combos", {"keys": f"ctrl+k f{n % 400}", "text": f"command {n}", "replace": True})
        for n in range(2000)
    ]
    with our_service() as kept, our_service(data_file="none") as plain:
        searches = {
            s: searches_on(s, [board_path(s, seed=n) for n in range(200)]) for s in (kept, plain)
        }
        for name, least, calls_for in (
            ("rolls", 0.8, lambda _: [("/boards", {"ttl_seconds": 1})]),
            ("combo writes", 0.8, lambda _: writes),
            ("searches", 0.95, searches.get),
        ):
            rates = in_turns(*(partial(rate, s, calls_for(s)) for s in (kept, plain)), rounds=5)
            figures = "{:,.0f} against {:,.0f} a second".format(*rates)
            report(f"{name}, with the file over without", figures, rates[0] / rates[1], least=least)


def store_with(**settings: object) -> Store:
    return create_app(Settings(**settings)).state.services.store


async def fill(store: Store, owner: str, count: int) -> None:
    (board,) = rolled(4, 1)
    for _ in range(count // 20):
        now = store.clock.now()
        saved = (
            SavedBoard(secrets.token_hex(16), board, now, now + timedelta(1)) for _ in range(20)
        )
        await asyncio.gather(*(store.boards.put(owner, each) for each in saved))


async def opening(folder: Path) -> None:
    async def seconds_a_board(count: int) -> float:
        await fill(store := store_with(data_file=folder / f"{count}.db"), "one", count)
        await store.close()
        del store
        start = perf_counter()
        await store_with(data_file=folder / f"{count}.db").close()
        return (perf_counter() - start) / count

    some, many = await seconds_a_board(SOME), await seconds_a_board(MANY)
    figures = f"{many * 1e6:.0f} against {some * 1e6:.0f} µs a board"
    report(f"opening {MANY:,} boards over {SOME:,}, for each", figures, many / some, most=1.5)


async def listing(store: Store) -> None:
    async def seconds_a_page(owner: str) -> float:
        times = []
        for _ in range(101):
            start = perf_counter()
            await page_of_boards(store.boards, owner, None, None, None, 50)
            times.append(perf_counter() - start)
        return median(times)

    await fill(store, "few", FEW)
    await fill(store, "many", MANY)
    few, many = await seconds_a_page("few"), await seconds_a_page("many")
    figures = f"{many * 1e3:.2f} against {few * 1e3:.2f} ms"
    report(
        f"a page among {MANY:,} boards over {FEW}, in {store.name}", figures, many / few, most=1.5
    )
    await store.close()


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rates_with_the_file()
        asyncio.run(opening(Path(folder)))
    asyncio.run(listing(store_with()))
    with servers.redis() as redis:
        asyncio.run(listing(store_with(redis_url=redis.url)))
