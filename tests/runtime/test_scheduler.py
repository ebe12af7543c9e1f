"""A class's burst is served, and one careless caller takes nothing from the rest."""

import asyncio
import json
from threading import Event

import httpx
import pytest

from scripts.bench.samples import STATES, TOO_HARD_BOARD, TOO_HARD_WORD, random_lines
from service.api.http import deadline
from service.app import create_app
from service.dictionaries import index_cache
from service.dictionaries.building import build_stored
from service.errors import Busy
from service.runtime.caller import ANONYMOUS, Caller
from service.runtime.scheduler import Scheduler
from service.runtime.workers import Workers
from service.settings import Settings
from service.solver.budget import STEPS_PER_MILLISECOND
from tests.support import ok, refused

pytestmark = pytest.mark.anyio

SECOND = 1000 * STEPS_PER_MILLISECOND


def client(**settings):
    app = create_app(Settings(**settings))
    api = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://test")
    api.app = app
    return api


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


class RawCall:
    """A client that can hang up, and that never reads more than the start of an answer."""

    def __init__(self, api, path, body):
        self.messages = asyncio.Queue()
        self.messages.put_nowait({"type": "http.request", "body": json.dumps(body).encode()})
        self.status = None
        scope = {"type": "http", "method": "POST", "path": path, "headers": [], "query_string": b""}
        self.task = asyncio.create_task(api.app(scope, self.messages.get, self._send))

    async def _send(self, message):
        self.status = self.status or message["status"]
        if message.get("more_body"):
            await asyncio.Event().wait()

    def hang_up(self):
        self.messages.put_nowait({"type": "http.disconnect"})


async def test_a_hundred_puzzles_at_once_are_all_served():
    api = client()
    bodies = [{"words": STATES[:10], "seed": seed} for seed in range(100)]
    answers = await asyncio.gather(*(api.post("/boards/generate", json=body) for body in bodies))
    assert {answer.status_code for answer in answers} == {201}


async def test_names_take_turns_and_a_flood_is_refused_itself():
    scheduler, go_on, order = Scheduler(1, 3, 2 * SECOND), Event(), []

    def start(owner, steps=SECOND):
        def job(budget):
            budget.spend(steps)
            assert steps < SECOND or go_on.wait(20)
            order.append(owner)

        return asyncio.ensure_future(scheduler.run(Caller(owner), job))

    flood = [start("flood") for _ in range(6)]
    other = start("other")
    await start("short", 10 * STEPS_PER_MILLISECOND)
    go_on.set()
    results = await asyncio.gather(*flood, other, return_exceptions=True)
    assert [isinstance(result, Busy) for result in results] == [False] * 4 + [True] * 2 + [False]
    assert order == ["short", "flood", "flood", "other", "flood", "flood"]


@pytest.mark.parametrize("work", ["search", "solve", "roll"])
async def test_work_is_dropped_when_its_client_goes(work):
    """With no limit on steps, these would keep the one thread for ever."""
    api = client(max_steps=10**15, heavy_threads=1)
    board = "/boards/" + ok(await api.post("/boards", json=TOO_HARD_BOARD), 201)["id"]
    ok(await api.put("/dictionaries/long", content=TOO_HARD_WORD), 201)
    path, body = {
        "search": (f"{board}/search", {"word": TOO_HARD_WORD}),
        "solve": (f"{board}/solve", {"dictionary": "long"}),
        "roll": ("/boards", {"min_words": 10**6}),
    }[work]
    calls = [RawCall(api, path, body) for _ in range(2)]
    started = Event()

    def long_job(budget):
        budget.spend(SECOND)
        started.set()

    await asyncio.sleep(1)
    for call in calls:
        call.hang_up()
    async with asyncio.timeout(20):
        await asyncio.gather(*(call.task for call in calls))
        await api.app.state.services.scheduler.run(ANONYMOUS, long_job)
    assert started.is_set()


async def test_unread_answers_share_an_allowance_and_are_cut_off(monkeypatch):
    api = client(max_unsent_bytes=200_000)
    solve = (
        f"/boards/{ok(await api.post('/boards', json={'size': 16, 'seed': 1}), 201)['id']}/solve"
    )
    ok(await api.post(solve))
    monkeypatch.setattr(deadline, "STALL_SECONDS", 2)
    stalled = [RawCall(api, solve, {}) for _ in range(2)]
    await until(lambda: all(call.status for call in stalled))
    refused(await api.post(solve), 503, "busy")
    ok(await api.post(solve, json={"limit": 10}))
    await until(lambda: all(call.task.done() for call in stalled))
    assert [call.task.result() for call in stalled] == [None, None]
    ok(await api.post(solve))


@pytest.fixture
def rebuilds(monkeypatch):
    """The jobs that have built an index again from the store."""
    jobs, run = [], Workers.run

    def watched(workers, caller, job, *rest):
        jobs.extend([job] if job.func is build_stored else [])
        return run(workers, caller, job, *rest)

    monkeypatch.setattr(Workers, "run", watched)
    return jobs


async def test_callers_share_one_load(redis_url, rebuilds):
    # Apps in one process have the same cache, unless its size differs.
    one, two = client(redis_url=redis_url), client(redis_url=redis_url, max_cache_bytes=12345)
    ok(await one.put("/dictionaries/pets", content="cat\n" * 50_000), 201)
    board = ok(await one.post("/boards", json={"rows": ["CAT"], "dictionary": "pets"}), 201)
    searches = (two.post(f"/boards/{board['id']}/search", json={"word": "cat"}) for _ in range(40))
    assert all(ok(response)["found"] for response in await asyncio.gather(*searches))
    assert len(rebuilds) == 1
    for api in (one, two):
        await api.app.state.services.store.close()


async def test_a_large_index_evicts_no_small_one(rebuilds, monkeypatch):
    monkeypatch.setattr(index_cache, "ROOM_FOR_SHIPPED_LISTS", 0)
    api = client(max_cache_bytes=400_000)
    ok(await api.put("/dictionaries/pets", content="cat"), 201)
    board = ok(await api.post("/boards", json={"rows": ["CAT"], "dictionary": "pets"}), 201)
    for size in (20_000, 21_000):
        ok(await api.put(f"/dictionaries/{size}", content=random_lines(size, 50)), 201)
    assert ok(await api.post(f"/boards/{board['id']}/search", json={"word": "cat"}))["found"]
    assert not rebuilds


async def test_an_index_that_cannot_fit_is_refused_unless_it_is_stored(redis_url, monkeypatch):
    words = random_lines(100_000, 50)
    roomy = client(redis_url=redis_url)
    # Apps share a cache of each size, so this one gets its own, with no room for shipped lists.
    monkeypatch.setattr("service.app.index_cache", index_cache.IndexCache)
    tight = client(redis_url=redis_url, max_cache_bytes=500_000)
    problem = ok(await tight.put("/dictionaries/long", content=words), 422)
    assert (problem["code"], problem["reason"]) == ("too_hard", "index_too_large")
    assert problem["values"]["size"] > 500_000 > problem["values"]["most"]
    ok(await roomy.put("/dictionaries/long", content=words), 201)
    stored = await tight.get("/dictionaries/long/words")
    assert sorted(stored.content.split()) == sorted(words.upper().split())
    for api in (roomy, tight):
        await api.app.state.services.store.close()


async def test_a_roll_against_a_dictionary_of_other_letters_says_so():
    api = client(max_steps=10**15)
    ok(await api.put("/dictionaries/cats", content="кот"), 201)
    response = await api.post("/boards", json={"dictionary": "cats", "min_words": 1})
    assert "shares no letter" in refused(response, 422, "too_hard")
