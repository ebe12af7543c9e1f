"""Starts worker processes, hands them jobs, and ends them.

Workers belong to the whole process and not to an event loop, so tests that each make an app and a
loop share them, and nothing needs closing. They don't come from `multiprocessing` or from anyio,
because both would run the caller's main script again.
"""

import asyncio
import atexit
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import RLock, Thread
from typing import Any, NamedTuple, TypeVar

from service.errors import TooHard
from service.runtime import worker_main

Result = TypeVar("Result")

IDLE_SECONDS = 60

_IMPORT_PATH = [str(Path(folder).absolute()) for folder in sys.path]
_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    f"from {worker_main.__name__} import main; main(int(sys.argv[1]))"
)
# The cap is on addresses. glibc, and NumPy if openpyxl finds it, reserve many for each thread.
_FEW_ADDRESSES = {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}


class Allowance(NamedTuple):
    seconds: int
    max_bytes: int


class Stopped(TooHard):
    """The worker ran out of time or memory, or crashed."""


async def run_in_worker(job: Callable[[], Result], allowance: Allowance) -> Result:
    """The job and its result must pickle. Cancelling this kills the worker."""
    worker = _take_idle(allowance.max_bytes) or _Worker(allowance.max_bytes)
    try:
        async with asyncio.timeout(allowance.seconds):
            return await asyncio.wrap_future(worker.submit(job, allowance.seconds))
    except TimeoutError:
        worker.kill()
        raise Stopped("too_slow", seconds=allowance.seconds) from None
    except asyncio.CancelledError:
        worker.kill()
        raise
    finally:
        with _lock:
            if worker.is_usable:
                _idle.append(worker)


class _Worker:
    """A process, and a thread that talks to it and clears up after it."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, str(max_bytes), *_IMPORT_PATH],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.__stderr__ else subprocess.DEVNULL,
            env=os.environ | _FEW_ADDRESSES,
        )
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._was_killed = self._is_ready = False
        self._orders: SimpleQueue[tuple[Callable[[], Any], int, Future[Any]] | None]
        self._orders = SimpleQueue()
        self.thread = Thread(target=self._attend, name="worker", daemon=True)
        _living.add(self)
        self.thread.start()

    @property
    def is_usable(self) -> bool:
        return not self._was_killed and self._process.poll() is None

    def submit(self, job: Callable[[], Result], seconds: int) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()  # Only a kill stops it from here on.
        self._orders.put((job, seconds, future))
        return future

    def kill(self) -> None:
        self._was_killed = True
        self._process.kill()
        self._orders.put(None)

    def _attend(self) -> None:
        while self._pass_on_an_order():
            pass
        self.kill()
        _leave_idle(self)
        self._process.wait()
        self._output.close()
        with suppress(OSError):  # Closing writes what the process didn't live to read.
            self._input.close()
        _living.discard(self)

    def _pass_on_an_order(self) -> bool:
        """Returns whether the worker goes on."""
        try:
            order = self._orders.get(timeout=IDLE_SECONDS)
        except Empty:
            return not _leave_idle(self)
        if order is None:
            return False
        job, seconds, future = order
        try:
            outcome = self._exchange(job, seconds)
        except Exception as error:
            self.kill()
            future.set_exception(error)
            return False
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)
        return True

    def _exchange(self, job: Callable[[], object], seconds: int) -> object:
        try:
            pickle.dump((seconds, pickle.dumps(job)), self._input)
            self._input.flush()
            if not self._is_ready:
                self._is_ready = any(line.endswith(worker_main.READY) for line in self._output)
            return pickle.load(self._output)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = self._process.wait()
        if status == worker_main.OUT_OF_MEMORY:
            raise Stopped("too_much_memory", most=self.max_bytes)
        if not self._was_killed:
            logging.getLogger("letter_soup").warning("A worker ended with status %d.", status)
        raise Stopped("worker_crashed")


_lock = RLock()
_idle: list[_Worker] = []
_living: set[_Worker] = set()


def _take_idle(max_bytes: int) -> _Worker | None:
    """Takes the one that worked last, so that any others stay idle and end."""
    with _lock:
        for worker in reversed(_idle):
            if worker.max_bytes == max_bytes and worker.is_usable:
                _idle.remove(worker)
                return worker
    return None


def _leave_idle(worker: _Worker) -> bool:
    """Returns False if a job has taken the worker meanwhile."""
    with _lock:
        if was_idle := worker in _idle:
            _idle.remove(worker)
    return was_idle


@atexit.register
def _end_all() -> None:
    for worker in _living.copy():
        worker.kill()
        worker.thread.join()


def _forget_all() -> None:
    """A forked child has none of the threads, so it starts workers of its own."""
    global _lock
    _lock = RLock()
    _idle.clear()
    _living.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_all)
