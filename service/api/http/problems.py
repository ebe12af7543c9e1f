"""Every error, as application/problem+json."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.routing import Route

from service import errors
from service.api.http.request_id import HEADER, request_id_of
from service.errors import Refusal
from service.schemas.status import Problem

MEDIA_TYPE = "application/problem+json"
_MAX_FAULTS = 500

_log = logging.getLogger("letter_soup")


class InvalidJson(Refusal):
    code = "invalid_json"


class Unauthorized(Refusal):
    code = "unauthorized"


class NotFound(Refusal):
    code = "not_found"


class MethodNotAllowed(Refusal):
    code = "method_not_allowed"


class RequestTimeout(Refusal):
    code = "request_timeout"


class BodyTooLarge(Refusal):
    code = "body_too_large"


class UnsupportedMediaType(Refusal):
    code = "unsupported_media_type"


class InternalError(Refusal):
    code = "internal_error"


STATUS: dict[type[Refusal], int] = {
    InvalidJson: 400,
    Unauthorized: 401,
    NotFound: 404,
    errors.BoardNotFound: 404,
    errors.ComboNotFound: 404,
    errors.DictionaryNotFound: 404,
    MethodNotAllowed: 405,
    RequestTimeout: 408,
    errors.ComboExists: 409,
    errors.DictionaryReadOnly: 409,
    BodyTooLarge: 413,
    UnsupportedMediaType: 415,
    errors.InvalidRequest: 422,
    errors.InvalidFile: 422,
    errors.UnknownDictionary: 422,
    errors.TooHard: 422,
    errors.WordsDoNotFit: 422,
    InternalError: 500,
    errors.Busy: 503,
    errors.StoreUnavailable: 503,
    errors.StoreFull: 507,
}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def problem_response(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    status = STATUS[type(refusal)]
    faults = refusal.faults[:_MAX_FAULTS]
    names_a_field = isinstance(refusal, errors.InvalidRequest) and faults and faults[0].pointer
    problem: Problem = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": refusal.code,
        "detail": f"{faults[0].pointer}: {refusal.detail}" if names_a_field else refusal.detail,
        "errors": [{"pointer": pointer, "message": message} for pointer, message in faults],
    }
    return Response(to_json(problem), status, headers or HEADERS.get(status), MEDIA_TYPE)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> Response:
        return problem_response(refusal)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return problem_response(NotFound("There is no such route. /docs lists them all."))
        allowed = ", ".join(_methods_at(app, request))
        refusal = MethodNotAllowed(f"This route takes only {allowed}.")
        return problem_response(refusal, {"Allow": allowed})

    @app.exception_handler(Exception)
    async def failed(request: Request, _: Exception) -> Response:
        request_id = request_id_of(request.scope)
        _log.error("Request %s failed; its traceback follows.", request_id)
        refusal = InternalError(f"The service failed. Its log has the cause, under {request_id}.")
        return problem_response(refusal, {HEADER: request_id})


def _methods_at(app: FastAPI, request: Request) -> list[str]:
    """Starlette's own `Allow` names the methods of just one of a path's routes."""
    path = getattr(request.scope.get("route"), "path", None)
    routes = [route for route in app.routes if isinstance(route, Route) and route.path == path]
    methods = {method for route in routes for method in route.methods or ()} or {"GET"}
    return sorted(methods | {"HEAD"} if "GET" in methods else methods)
