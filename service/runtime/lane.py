"""What threads and worker processes have in common: a fair queue, and a client that may leave."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

from service.errors import InvalidRequest
from service.runtime.quota import FairQuota
from service.runtime.semaphore import FairSemaphore

Result = TypeVar("Result")

SHORT_QUEUE_FACTOR = 10  # Short jobs end sooner, so this many times more of them may wait.

# The route sets this to a function that returns when its client leaves, so the job can be dropped.
wait_for_disconnect: ContextVar[Callable[[], Awaitable[None]] | None] = ContextVar(
    "wait_for_disconnect", default=None
)


class Lane:
    """A bounded queue in which owners take turns. `places` includes the jobs that are running."""

    def __init__(self, at_once: int, places: int) -> None:
        self._turns = FairSemaphore(at_once)
        self._places = FairQuota(places, "queue_full")

    @asynccontextmanager
    async def turn(self, owner: str) -> AsyncIterator[None]:
        with self._places.holding(owner, 1):
            async with self._turns.holding(owner):
                yield


async def unless_disconnected(work: Awaitable[Result]) -> Result:
    if (wait := wait_for_disconnect.get()) is None:
        return await work
    # A cancelled timer may keep the work's context for long, so that must not hold the request.
    context = copy_context()
    context.run(wait_for_disconnect.set, None)
    working: asyncio.Future[Result] = context.run(asyncio.ensure_future, work)
    watching = asyncio.ensure_future(wait())
    try:
        await asyncio.wait((working, watching), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise InvalidRequest("client_left")
        return working.result()
    finally:
        working.cancel()
        watching.cancel()
        del working  # Otherwise a refusal's traceback would keep the job's input alive in a cycle.
