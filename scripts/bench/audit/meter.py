"""A client of a new service in this process, which measures what a request costs it.

The clocks count CPU time, so other programs on the machine hardly matter.
"""

import asyncio
import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import process_time, thread_time
from typing import NamedTuple, Self
from unittest.mock import patch

import httpx

from service.app import create_app
from service.solver.budget import Budget

PATIENCE_SECONDS = 30
_NO_ANSWER = 599
_TICK_SECONDS = 0.004


class Cost(NamedTuple):
    status: int
    seconds: float  # On all threads.
    hold: float  # The most that the event loop ran between two ticks.
    steps: int

    @property
    def failed(self) -> bool:
        return self.status >= 500 and self.status != 507  # A full store is a refusal.

    @property
    def is_endless(self) -> bool:
        return self.status == _NO_ANSWER


class Meter(httpx.AsyncClient):
    def __init__(self) -> None:
        self._app = create_app()
        transport = httpx.ASGITransport(self._app)
        super().__init__(transport=transport, base_url="http://audit", trust_env=False)

    async def __aenter__(self) -> Self:
        """As in a server, the first request is a probe, and the collector ignores what is there."""
        await super().__aenter__()
        await self.get("/health")
        gc.freeze()
        return self

    async def measure(self, request: httpx.Request) -> Cost:
        transport = httpx.ASGITransport(self._without_bodies, raise_app_exceptions=False)
        with _watching_budgets() as steps_paid:
            start, tick, hold = process_time(), thread_time(), 0.0
            sending = asyncio.create_task(
                asyncio.wait_for(transport.handle_async_request(request), PATIENCE_SECONDS)
            )
            while not sending.done():
                await asyncio.wait([sending], timeout=_TICK_SECONDS)
                hold, tick = max(hold, thread_time() - tick), thread_time()
            seconds = process_time() - start
        status = _NO_ANSWER if sending.exception() else sending.result().status_code
        return Cost(status, seconds, hold, steps_paid())

    async def _without_bodies(self, scope, receive, send) -> None:
        """Joining a long answer would be the client's work, on the service's loop."""
        await self._app(scope, receive, lambda message: send(message | {"body": b""}))


@contextmanager
def _watching_budgets() -> Iterator[Callable[[], int]]:
    """Gives a function that adds up the steps taken from each budget made meanwhile."""
    made: list[tuple[Budget, int, int]] = []
    initialise = Budget.__init__

    def watched(budget: Budget, *arguments, **options) -> None:
        initialise(budget, *arguments, **options)
        made.append((budget, budget.left, budget.steps_left_in_lane))

    def paid(budget: Budget, left: int, in_lane: int) -> int:
        return min(max(left - max(budget.left, 0), in_lane - budget.steps_left_in_lane), in_lane)

    with patch.object(Budget, "__init__", watched):
        yield lambda: sum(paid(*each) for each in made)
