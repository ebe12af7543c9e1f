"""Decides where and when work runs.

A job is a function of a budget. A lane is a pool of threads with a bounded queue, in which owners
take turns. The event loop and each lane give a job some room, which is the steps it may take there.

A job starts on the event loop, because moving to a thread costs more than most jobs do. Each time
it outgrows its room, it starts again in a roomier lane, so short jobs never wait behind long ones.
"""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from typing import TypeVar

from service.errors import InvalidRequest
from service.runtime.caller import Caller
from service.runtime.quota import FairQuota
from service.runtime.semaphore import FairSemaphore
from service.solver.budget import (
    ANY_ROOM,
    STEPS_PER_MICROSECOND,
    STEPS_PER_MILLISECOND,
    Budget,
    Outgrown,
)

Result = TypeVar("Result")
Job = Callable[[Budget], Result]

# The route sets this to a function that returns when its client leaves, so the job can be dropped.
wait_for_disconnect: ContextVar[Callable[[], Awaitable[None]] | None] = ContextVar(
    "wait_for_disconnect", default=None
)

_PLAYER_STEPS = 50 * STEPS_PER_MILLISECOND  # A player has no API key, and so gets a small budget.
_LOOP_ROOM = 1500 * STEPS_PER_MICROSECOND
_SHORT_ROOM = 200 * STEPS_PER_MILLISECOND
_SHORT_QUEUE_FACTOR = 10  # Short jobs end sooner, so this many times more of them may wait.
_ROOM_FOR_INPUT = 1000 * STEPS_PER_MILLISECOND
_LOADERS = 4
_NICENESS = 10


class Scheduler:
    def __init__(self, threads: int, max_waiting: int, max_steps: int) -> None:
        places = threads + max_waiting
        self._max_steps = max_steps
        self._short_lane = _Lane(_SHORT_ROOM, 1, places * _SHORT_QUEUE_FACTOR)
        self._long_lane = _Lane(max_steps + _ROOM_FOR_INPUT, threads, places)
        # Only a large input outgrows the long lane. It takes much memory, so one runs at a time.
        self._files_lane = _Lane(ANY_ROOM, 1, places)
        self._loaders = ThreadPoolExecutor(_LOADERS, "load")
        # There is one builder, because a keymap being built takes memory that no quota counts yet.
        self._builder = ThreadPoolExecutor(1, "build")

    async def run(self, caller: Caller, job: Job[Result]) -> Result:
        """Runs a job, which may be started several times and so must have no side effects.

        Each job gets a whole budget, so a request should do all its work in one.
        """
        steps = min(_PLAYER_STEPS, self._max_steps) if caller.share else self._max_steps
        try:
            return job(budget := Budget(steps, _LOOP_ROOM))
        except Outgrown:
            work = self._run_in_lanes(caller.owner, job, steps, _LOOP_ROOM - budget.room)
        wait = wait_for_disconnect.get()
        return await (_unless_disconnected(work, wait()) if wait else work)

    def load(self, work: Callable[[], Result]) -> Awaitable[Result]:
        """Loads a word list or a keymap. It is never refused, as the request may be small."""
        return asyncio.wrap_future(self._loaders.submit(work))

    def build(self, work: Callable[[], Result]) -> Awaitable[Result]:
        """Works on a large change to a keymap. It is never refused, as it may be half made."""
        return asyncio.wrap_future(self._builder.submit(work))

    async def _run_in_lanes(
        self, owner: str, job: Job[Result], steps: int, least_room: int
    ) -> Result:
        for lane in (self._short_lane, self._long_lane):
            if least_room <= lane.room:
                budget = Budget(steps, lane.room)
                with suppress(Outgrown):
                    return await lane.run(owner, job, budget)
                least_room = lane.room - budget.room
        return await self._files_lane.run(owner, job, Budget(steps))


class _Lane:
    def __init__(self, room: int, threads: int, places: int) -> None:
        self.room = room
        self._threads = ThreadPoolExecutor(threads, "heavy", _lower_priority)
        self._turns = FairSemaphore(threads)
        self._places = FairQuota(places, "queue_full")

    async def run(self, owner: str, job: Job[Result], budget: Budget) -> Result:
        with self._places.holding(owner, 1):
            async with self._turns.holding(owner):
                try:
                    return await asyncio.wrap_future(self._threads.submit(job, budget))
                finally:
                    budget.cancelled[0] = True


async def _unless_disconnected(work: Awaitable[Result], disconnect: Awaitable[None]) -> Result:
    working, watching = asyncio.ensure_future(work), asyncio.ensure_future(disconnect)
    try:
        await asyncio.wait((working, watching), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise InvalidRequest("client_left")
        return working.result()
    finally:
        working.cancel()
        watching.cancel()
        del working  # Otherwise a refusal's traceback would keep the job's input alive in a cycle.


def _lower_priority() -> None:
    """Lets the event loop go first when cores are short. Only Linux can do this for one thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
