"""Decides where and when counted work runs.

A job is a function of a budget. It starts on the event loop, because moving to a thread costs more
than most jobs do. If it takes more steps than the loop allows, it starts again in the short lane,
and then in the long one. So short jobs never wait behind long ones.
"""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from service.runtime.caller import Caller
from service.runtime.lane import SHORT_QUEUE_FACTOR, Lane, unless_disconnected
from service.runtime.worker_main import NICENESS
from service.solver.budget import STEPS_PER_MICROSECOND, STEPS_PER_MILLISECOND, Budget, Outgrown

Result = TypeVar("Result")
Job = Callable[[Budget], Result]

_PLAYER_STEPS = 50 * STEPS_PER_MILLISECOND  # A player has no API key, and so gets a small budget.
_STEPS_ON_LOOP = 1500 * STEPS_PER_MICROSECOND
_STEPS_IN_SHORT_LANE = 200 * STEPS_PER_MILLISECOND
_LOADERS = 4


class Scheduler:
    def __init__(self, threads: int, max_waiting: int, max_steps: int) -> None:
        places = threads + max_waiting
        self._max_steps = max_steps
        self._short_lane = _ThreadLane(1, places * SHORT_QUEUE_FACTOR)
        self._long_lane = _ThreadLane(threads, places)
        self._loaders = ThreadPoolExecutor(_LOADERS, "load")
        # There is one builder, because a keymap being built takes memory that no quota counts yet.
        self._builder = ThreadPoolExecutor(1, "build")

    async def run(self, caller: Caller, job: Job[Result]) -> Result:
        """Runs a job, which may be started several times and so must have no side effects.

        Each job gets a whole budget, so a request should do all its counted work in one.
        """
        steps = min(_PLAYER_STEPS, self._max_steps) if caller.share else self._max_steps
        try:
            return job(budget := Budget(steps, _STEPS_ON_LOOP))
        except Outgrown:
            least_needed = _STEPS_ON_LOOP - budget.steps_left_in_lane
        return await unless_disconnected(self._run_in_lanes(caller.owner, job, steps, least_needed))

    def load(self, work: Callable[[], Result]) -> Awaitable[Result]:
        """Loads a word list or a keymap. It skips the queue, so a cheap request gets no 503."""
        return asyncio.wrap_future(self._loaders.submit(work))

    def build(self, work: Callable[[], Result]) -> Awaitable[Result]:
        """Works on a large change to a keymap. It is never refused, as it may be half made."""
        return asyncio.wrap_future(self._builder.submit(work))

    async def _run_in_lanes(
        self, owner: str, job: Job[Result], steps: int, least_needed: int
    ) -> Result:
        if least_needed <= _STEPS_IN_SHORT_LANE:
            with suppress(Outgrown):
                return await self._short_lane.run(owner, job, Budget(steps, _STEPS_IN_SHORT_LANE))
        return await self._long_lane.run(owner, job, Budget(steps))


class _ThreadLane(Lane):
    def __init__(self, threads: int, places: int) -> None:
        super().__init__(threads, places)
        self._threads = ThreadPoolExecutor(threads, "heavy", _lower_priority)

    async def run(self, owner: str, job: Job[Result], budget: Budget) -> Result:
        async with self.turn(owner):
            try:
                return await asyncio.wrap_future(self._threads.submit(job, budget))
            finally:
                budget.cancelled[0] = True


def _lower_priority() -> None:
    """Lets the event loop go first when cores are short. Only Linux can do this for one thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)
