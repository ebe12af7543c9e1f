"""Whatever a file or a book does to its worker, the service goes on, and leaves nothing behind."""

import asyncio
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import httpx
import pytest

from scripts import servers
from service.errors import Busy, InvalidRequest, TooHard
from service.limits import MIB
from service.reasons import in_words
from service.runtime import worker_process, workers
from service.runtime.caller import ANONYMOUS, Caller
from service.runtime.lane import wait_for_disconnect
from service.runtime.worker_process import Allowance
from service.runtime.workers import Workers
from tests.runtime import jobs
from tests.runtime.test_scheduler import client, until
from tests.support import eventually, ok

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc, and needs the memory cap."),
]

SMALL, LARGE = 0, 10 * MIB
PLENTY = Allowance(300, 512 * MIB)


def run(job, size=SMALL, allowance=PLENTY):
    return Workers(1, 1, allowance).run(ANONYMOUS, job, size)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def pids_in(folder):
    return [int(file.name) for file in folder.iterdir()]


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return children + [below for child in children for below in descendants(child)]


async def test_a_refusal_crosses_whole_and_a_fault_of_ours_keeps_its_traceback():
    with pytest.raises(InvalidRequest) as refusal:
        await run(jobs.refuse)
    assert (refusal.value.cause, refusal.value.faults) == (jobs.REFUSAL.cause, jobs.REFUSAL.faults)
    with pytest.raises(RuntimeError, match=r"(?s)Traceback.*ZeroDivisionError"):
        await run(partial(divmod, 1, 0))


async def test_a_worker_has_a_low_priority_and_may_print():
    assert await run(jobs.chatter) == min(os.nice(0) + 10, 19)


@pytest.mark.parametrize(
    ("job", "allowance", "reason"),
    [
        (signal.pause, Allowance(1, 512 * MIB), "too_slow"),
        (partial(jobs.take_memory, 600 * MIB), PLENTY, "too_much_memory"),
        (partial(signal.raise_signal, signal.SIGKILL), PLENTY, "worker_crashed"),
    ],
)
async def test_a_runaway_is_refused_and_harms_no_other_job(job, allowance, reason):
    stopped, other = await asyncio.gather(
        run(job, LARGE, allowance), run(partial(len, "cat"), LARGE), return_exceptions=True
    )
    assert isinstance(stopped, TooHard)
    assert stopped.cause["reason"] == reason
    assert all(reason not in in_words(stopped.cause, language) for language in ("en", "es"))
    assert other == await run(partial(len, "dog"), LARGE) == 3


async def test_a_small_job_gets_a_tenth_of_the_deadline():
    with pytest.raises(TooHard, match="too_slow") as refusal:
        await run(signal.pause, SMALL, Allowance(10, 512 * MIB))
    assert refusal.value.cause["values"] == {"seconds": 1}


async def test_a_small_job_that_needs_more_memory_gets_it():
    assert await run(partial(jobs.take_memory, 300 * MIB)) == 300 * MIB


async def test_a_worker_is_killed_when_its_client_leaves(tmp_path):
    wait_for_disconnect.set(partial(until, partial(pids_in, tmp_path)))
    try:
        with pytest.raises(InvalidRequest, match="client_left"):
            await run(partial(jobs.hang, tmp_path), LARGE)
    finally:
        wait_for_disconnect.set(None)
    await until(lambda: not any(map(is_running, pids_in(tmp_path))))


async def test_long_jobs_hold_up_no_small_one_even_if_they_looked_small(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "SHORT_ALLOWANCE", workers.SHORT_ALLOWANCE._replace(seconds=2))
    pool, hang = Workers(1, 3, PLENTY), partial(jobs.hang, tmp_path)
    long = [asyncio.create_task(pool.run(ANONYMOUS, hang, size)) for size in (LARGE, SMALL, SMALL)]
    await asyncio.sleep(0.1)
    assert await pool.run(ANONYMOUS, partial(len, "cat"), SMALL) == 3
    assert all(task.cancel() for task in long)
    await until(lambda: not any(map(is_running, pids_in(tmp_path))))


async def test_names_take_turns_and_a_flood_is_refused_itself():
    pool, order = Workers(1, 3, PLENTY), []

    async def send(owner):
        order.append(await pool.run(Caller(owner), partial(str, owner), LARGE))

    results = await asyncio.gather(*map(send, ["flood"] * 5 + ["other"]), return_exceptions=True)
    assert [isinstance(result, Busy) for result in results] == [False] * 4 + [True, False]
    assert order == ["flood", "flood", "other", "flood", "flood"]


def test_event_loops_share_a_worker_and_a_dead_one_is_replaced():
    first, second = (asyncio.run(run(os.getpid, LARGE)) for _ in range(2))
    assert first == second != os.getpid()
    os.kill(first, signal.SIGKILL)
    eventually(
        lambda: not is_running(first) and len(list(Path(f"/proc/{first}/task").glob("*"))) < 2
    )
    assert asyncio.run(run(os.getpid, LARGE)) != first


async def test_an_idle_worker_ends(monkeypatch):
    monkeypatch.setattr(worker_process, "IDLE_SECONDS", 0.1)
    pid = await run(os.getpid, LARGE)
    await until(lambda: not Path(f"/proc/{pid}").exists())


async def test_the_settings_limit_an_upload():
    api = client(max_worker_bytes=128 * MIB)
    problem = ok(
        await api.put("/dictionaries/large", content=b"a" * (30 * MIB) + "𐐀".encode()), 422
    )
    assert (problem["code"], problem["reason"]) == ("too_hard", "too_much_memory")
    assert problem["values"] == {"most": 128 * MIB}


UNGUARDED = """
import asyncio, httpx
from service.app import create_app

async def upload():
    async with httpx.AsyncClient(transport=httpx.ASGITransport(create_app())) as api:
        return (await api.put("http://test/dictionaries/pets", content="cat")).status_code

print(asyncio.run(upload()), asyncio.run(upload()))
"""


def test_a_script_needs_no_main_guard_and_gets_no_warning(tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED)
    result = subprocess.run(
        [sys.executable, "-W", "error", script],
        env=servers.environment() | {"PYTHONPATH": str(servers.ROOT)},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (result.stdout, result.stderr) == ("201 201\n", "")


@pytest.mark.parametrize("redirection", ["", "2>&-"])
def test_a_noisy_start_or_a_closed_stderr_stops_no_job(tmp_path, redirection):
    (tmp_path / "script.py").write_text(UNGUARDED)
    (tmp_path / "sitecustomize.py").write_text("print('hello', end='', flush=True)")
    printed = subprocess.check_output(
        f"{sys.executable} {tmp_path}/script.py {redirection}",
        shell=True,
        env=servers.environment() | {"PYTHONPATH": f"{servers.ROOT}:{tmp_path}"},
        timeout=60,
    )
    assert printed == b"hello201 201\n"


BUSY = """
import asyncio, functools, pathlib, sys
from service.runtime.worker_process import Allowance, run_in_worker
from tests.runtime.jobs import hang

asyncio.run(run_in_worker(functools.partial(hang, pathlib.Path(sys.argv[1])), Allowance(60, 2**30)))
"""


def test_a_busy_worker_ends_with_its_parent(tmp_path):
    with subprocess.Popen([sys.executable, "-c", BUSY, tmp_path], cwd=servers.ROOT) as parent:
        try:
            eventually(lambda: pids_in(tmp_path))
        finally:
            parent.kill()
    eventually(lambda: not any(map(is_running, pids_in(tmp_path))))


@pytest.mark.parametrize(
    ("count", "stop"), [(1, signal.SIGKILL), (1, signal.SIGTERM), (2, signal.SIGTERM)]
)
def test_a_server_leaves_no_worker_behind(redis_url, count, stop):
    with servers.service("--workers", str(count), redis_url=redis_url) as server:
        try:
            ok(httpx.post(f"{server.url}/words/import", content="cat\ndog", timeout=60))
            started = descendants(server.process.pid)
        finally:
            server.process.send_signal(stop)
            server.process.wait(30)
    assert started
    eventually(lambda: not any(map(is_running, started)))
