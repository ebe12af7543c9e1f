"""The route class: FastAPI makes the spec from a handler's signature, and this fills it in.

FastAPI's own handler gives a 500 for some bad JSON and a plain-text 413, and its dependency
solver costs more than most of our requests do. So parameters are bound here, by name:

    caller              who is calling
    body                a JSON model
    file, large_file    raw bytes, up to the limit for a body or for a file
    query               a model of the query parameters
    reply               for setting the status and headers
    any other           a path parameter

A handler returns plain data, which is sent as JSON; or None; or a `Response`.
"""

from collections.abc import Callable
from typing import Annotated, Any, get_type_hints

from fastapi import APIRouter, Body, Depends, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.routing import Match
from starlette.types import Receive, Scope, Send

from service.api.http import inputs
from service.api.http.answers import send_json
from service.api.http.bodies import IncomingBody
from service.api.http.caller import Caller, Gate
from service.errors import InField, Refusal
from service.schemas.fields import Query


class Status:
    __slots__ = ("code", "location")

    def __init__(self, code: int) -> None:
        self.code = code
        self.location: str | None = None


def _bound_by_operation() -> None:
    """Stands in for a dependency, which keeps a parameter out of the spec."""


Calling = Annotated[Caller, Depends(_bound_by_operation)]
Reply = Annotated[Status, Depends(_bound_by_operation)]
File = Annotated[bytes, Body(media_type="application/octet-stream")]

PUBLIC: dict[str, Any] = {"security": []}  # As `openapi_extra`: the route needs no API key.


def refusals(*kinds: type[Refusal]) -> dict[str, Any]:
    """As `openapi_extra`: the errors that a route can give, besides those its parameters imply."""
    return {"x-refusals": [kind.code for kind in kinds]}


class Operation(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        hints = get_type_hints(endpoint, include_extras=True)
        self._validators = {
            name: TypeAdapter(hints[name]).validator.validate_python
            for name in ("body", "query", *self.param_convertors)
            if name in hints
        }
        self._parameters = frozenset(hints)
        self._is_public = "security" in (self.openapi_extra or {})
        self._status = self.status_code or 200
        self._ending = path.rpartition("}")[2]
        methods = self.methods or set()
        self._answered_methods = methods | {"HEAD"} if "GET" in methods else methods
        self.fixed_paths: tuple[str, ...] = ()  # Such as /boards/import, which is no /boards/{id}.

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        path = scope["path"]
        if not path.endswith(self._ending) or path.endswith(self.fixed_paths):
            return Match.NONE, {}
        match, child_scope = super().matches(scope)
        if match is Match.PARTIAL and scope["method"] in self._answered_methods:
            match = Match.FULL
        return match, child_scope

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] not in self._answered_methods:
            raise HTTPException(405)
        status = Status(self._status)
        headers = dict(scope["headers"])
        length = headers.get(b"content-length", b"")
        body = IncomingBody(receive, length, scope["app"].state.body_allowance)
        try:
            result = await self.endpoint(**await self._arguments(scope, headers, body, status))
        finally:
            body.release()
        if isinstance(result, Response):
            await result(scope, receive, send)
            return
        location = status.location and (scope.get("root_path", "") + status.location).encode()
        await send_json(result, status.code, [(b"location", location)] if location else [], send)

    async def _arguments(
        self, scope: Scope, headers: inputs.Headers, body: IncomingBody, status: Status
    ) -> dict[str, Any]:
        wanted, validators = self._parameters, self._validators
        gate: Gate = scope["app"].state.gate
        caller = (
            gate.anonymous if self._is_public else gate.admit(headers.get(b"authorization", b""))
        )
        arguments: dict[str, Any] = {"caller": caller} if "caller" in wanted else {}
        for name in self.param_convertors:
            with InField(f"/{name}"):
                arguments[name] = inputs.validated(validators[name], scope["path_params"][name])
        if "query" in wanted:
            query = inputs.read_query(scope["query_string"])
            arguments["query"] = inputs.validated(validators["query"], query)
        elif scope["query_string"] and not self._is_public:
            inputs.validated(Query.model_validate, inputs.read_query(scope["query_string"]))
        limits = caller.limits
        if "body" in wanted:
            data = await inputs.read_json(body, headers, limits.max_body_bytes)
            arguments["body"] = inputs.validated(validators["body"], data)
        elif "file" in wanted:
            arguments["file"] = await inputs.read_file(body, headers, limits.max_body_bytes)
        elif "large_file" in wanted:
            arguments["large_file"] = await inputs.read_file(body, headers, limits.max_file_bytes)
        if "reply" in wanted:
            arguments["reply"] = status
        return arguments


def new_router(tag: str) -> APIRouter:
    """A handler's name is its operation id."""
    return APIRouter(
        tags=[tag], route_class=Operation, generate_unique_id_function=lambda route: route.name
    )
