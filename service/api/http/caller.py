"""The request that our handlers get: who is calling, and what they can reach."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any, TypeVar
from urllib.parse import quote

from fastapi import Request

from service.api.http.gate import owner_of, set_owner
from service.runtime.services import Services
from service.solver.budget import MILLISECOND, Budget

Result = TypeVar("Result")

_GUEST_STEPS = 50 * MILLISECOND


class Caller(Request):
    """The route reads and checks the body first, and FastAPI then finds it here."""

    def __init__(self, request: Request) -> None:
        super().__init__(request.scope, request.receive)
        services: Services = request.app.state.services
        self.services = services
        self.store = services.store
        self.dictionaries = services.dictionaries
        self.limits = services.limits
        self.owner = owner_of(request.scope)
        self._max_steps: int | None = None
        self.content = b""
        self.parsed: object = None

    async def stream(self) -> AsyncGenerator[bytes, None]:
        yield self.content
        yield b""

    async def body(self) -> bytes:
        return self.content

    async def json(self) -> Any:
        return self.parsed

    def run(self, job: Callable[[Budget], Result]) -> Awaitable[Result]:
        return self.services.scheduler.run(self.owner, job, self.gone, self._max_steps)

    def become_guest_of(self, owner: str) -> None:
        """A guest's work counts against its host, and has a small limit."""
        self.owner, self._max_steps = owner, _GUEST_STEPS
        set_owner(self.scope, owner)

    async def gone(self) -> None:
        """Returns when the client hangs up."""
        while (await self.receive())["type"] != "http.disconnect":
            pass

    def path_to(self, path: str) -> str:
        """As the client must write it, behind a proxy or under another app."""
        return quote(self.scope.get("root_path", "").rstrip("/")) + path
