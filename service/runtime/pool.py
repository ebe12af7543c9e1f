"""Runs small work on the event loop, and heavy work on a few threads behind a bounded queue."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from service.errors import Busy
from service.solver.budget import MICROSECOND, Budget, TrialBudget, TrialOver

Result = TypeVar("Result")

_SMALL_STEPS = 1500 * MICROSECOND
_NICENESS = 10


class Pool:
    def __init__(self, threads: int, max_waiting: int, max_steps: int) -> None:
        self._executor = ThreadPoolExecutor(threads, "heavy", _give_way)
        self._free_places = threads + max_waiting
        self._max_steps = max_steps
        self._trial_steps = min(_SMALL_STEPS, max_steps)

    async def run(self, job: Callable[[Budget], Result]) -> Result:
        """The job may be started twice, so it must have no side effects."""
        try:
            return job(TrialBudget(self._trial_steps))
        except TrialOver:
            pass
        return await self._offload(lambda: job(Budget(self._max_steps)))

    @contextmanager
    def place(self) -> Iterator[None]:
        """A place in the queue, held by a heavy request while it waits and while it runs."""
        if not self._free_places:
            raise Busy("Too many heavy requests are waiting. Try again shortly.")
        self._free_places -= 1
        try:
            yield
        finally:
            self._free_places += 1

    async def _offload(self, job: Callable[[], Result]) -> Result:
        with self.place():
            return await asyncio.wrap_future(self._executor.submit(job))

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def _give_way() -> None:
    """When cores are short, the event loop comes first. Only Linux has a priority a thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
