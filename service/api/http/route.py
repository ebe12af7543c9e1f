"""Our route class. It applies the route's policy, and leaves the rest to FastAPI's handler."""

from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from typing import Any

from fastapi import APIRouter, Body, Request, Response
from fastapi.dependencies.utils import get_flat_params
from fastapi.openapi.models import Example
from fastapi.routing import APIRoute

from service.api.http.answers import Endpoint, LongAnswer, encoding_streams
from service.api.http.hints import fields_at
from service.api.http.policy import policy_of
from service.api.http.query import check_query
from service.api.http.request import CALLER, FILE, ApiRequest, caller_of
from service.errors import Refusal
from service.operations.shares import player_with
from service.runtime.lane import wait_for_disconnect
from service.schemas.fields import SHORT_ANSWER_BYTES


class StrictRoute(APIRoute):
    def __init__(self, path: str, endpoint: Endpoint, **options: Any) -> None:
        super().__init__(path, encoding_streams(endpoint, options["status_code"] or 200), **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        fastapis_handler, policy = super().get_route_handler(), policy_of(self)
        body_type = self.body_field and getattr(self.body_field.field_info, "media_type", None)
        body_fields = fields_at(self.body_field and self.body_field.field_info.annotation)
        parameters = {
            field.alias: field.field_info
            for field in get_flat_params(self.dependant)
            if field.alias not in self.param_convertors
            and field not in self.dependant.header_params
        }

        async def handle(received: Request) -> Response:
            scope, request = received.scope, ApiRequest(received.scope, received.receive)
            services = request.services = received.app.state.services
            if policy.access == "share_token":
                scope["state"][CALLER] = await player_with(services, request.path_params["token"])
            request.caller = caller_of(scope)
            if query := scope["query_string"]:
                # Probes and links to public routes often come with someone else's parameters.
                check_query(
                    query, parameters, body_fields, allows_unknown=policy.access != "api_key"
                )
            async with AsyncExitStack() as held:
                previous = wait_for_disconnect.set(request.wait_for_disconnect)
                held.callback(wait_for_disconnect.reset, previous)
                if body_type:
                    limits = services.limits
                    most = limits.max_file_bytes if policy.large_body else limits.max_body_bytes
                    await request.read(body_type, most, held)
                response = await fastapis_handler(request)
            is_long = len(getattr(response, "body", b"")) > SHORT_ANSWER_BYTES
            return LongAnswer.of(response) if is_long else response

        return handle


def new_router(tag: str) -> APIRouter:
    """A handler's name is its operation id."""
    return APIRouter(
        tags=[tag],
        route_class=StrictRoute,
        generate_unique_id_function=lambda route: route.name,
        strict_content_type=False,
    )


def one_example(value: object) -> dict[str, Example]:
    return {"example": {"value": value}}


def json_like(example: object) -> Any:
    return Body(openapi_examples=one_example(example))


def file_like(example: str) -> Any:
    """Give the file the default b"", so that its reader is the one to refuse an empty body."""
    return Body(media_type=FILE, openapi_examples=one_example(example))


def refusals(*kinds: type[Refusal]) -> dict[int | str, dict[str, Any]]:
    """Lists a route's errors as `responses`. The spec adds those that its policy and body imply."""
    codes: dict[int, list[str]] = {}
    for kind in kinds:
        codes.setdefault(kind.status, []).append(f"`{kind.code}`")
    return {status: {"description": ", ".join(names)} for status, names in codes.items()}
