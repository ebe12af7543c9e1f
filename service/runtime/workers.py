"""Runs the reading of files and printing in worker processes, under a deadline and a memory cap.

A job that looks small is tried in the short lane, with a small allowance. If it needs more, it
starts again in the long lane. So a small upload waits neither behind books nor behind a small file
that unfolds into much work.
"""

from collections.abc import Callable
from contextlib import suppress
from math import ceil
from typing import TypeVar

from service.limits import MIB
from service.runtime.caller import Caller
from service.runtime.lane import SHORT_QUEUE_FACTOR, Lane, unless_disconnected
from service.runtime.worker_process import Allowance, Stopped, run_in_worker

Result = TypeVar("Result")

SHORT_ALLOWANCE = Allowance(seconds=3, max_bytes=256 * MIB)

_SHORT_AT_ONCE = 2
_MOST_SMALL_BYTES = MIB // 4
# The whole deadline is for the largest books and files. A small file that takes long is a runaway.
_SMALL_DEADLINE_FRACTION = 10


class Workers:
    def __init__(self, at_once: int, max_waiting: int, allowance: Allowance) -> None:
        self.allowance = allowance
        places = at_once + max_waiting
        self._short_lane = Lane(_SHORT_AT_ONCE, places * SHORT_QUEUE_FACTOR)
        self._long_lane = Lane(at_once, places)

    async def run(
        self,
        caller: Caller,
        job: Callable[[], Result],
        size: int,
        allowance: Allowance | None = None,
    ) -> Result:
        """Runs a job, which must pickle, and may be started twice.

        `size` is the bytes of its file, or of one that would take about as long. It picks the first
        lane and can shorten the deadline, so a wrong guess opens no hole.
        """
        work = self._run_in_lanes(caller.owner, job, size, allowance or self.allowance)
        return await unless_disconnected(work)

    async def _run_in_lanes(
        self, owner: str, job: Callable[[], Result], size: int, allowance: Allowance
    ) -> Result:
        if size <= _MOST_SMALL_BYTES:
            allowance = allowance._replace(
                seconds=ceil(allowance.seconds / _SMALL_DEADLINE_FRACTION)
            )
            seconds = min(allowance.seconds, SHORT_ALLOWANCE.seconds)
            max_bytes = min(allowance.max_bytes, SHORT_ALLOWANCE.max_bytes)
            with suppress(Stopped):
                async with self._short_lane.turn(owner):
                    return await run_in_worker(job, Allowance(seconds, max_bytes))
        async with self._long_lane.turn(owner):
            return await run_in_worker(job, allowance)
