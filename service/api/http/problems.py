"""Answers every error as application/problem+json (RFC 9457)."""

import http.client
import logging
import re
from collections.abc import Mapping, Sequence

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.utils import is_body_allowed_for_status_code
from pydantic_core import to_json
from starlette.exceptions import HTTPException

from service.api.http.faults import faults_of
from service.api.http.request_id import request_id_of
from service.api.http.routing import allowed_methods, path_without_slash
from service.errors import (
    MAX_FAULTS,
    Busy,
    Cause,
    Fault,
    FieldPath,
    InternalError,
    InvalidRequest,
    MethodNotAllowed,
    NotFound,
    Refusal,
    because,
)
from service.reasons import in_words
from service.schemas.status import FieldProblem, Problem

MEDIA_TYPE = "application/problem+json"

_MAX_POINTER_STEP = 64
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
# Python 3.13 renamed these, and our answers must not change with it.
_TITLES = http.client.responses | {
    413: "Request Entity Too Large",
    414: "Request-URI Too Long",
    416: "Requested Range Not Satisfiable",
    422: "Unprocessable Entity",
}

_log = logging.getLogger("letter_soup")


def problem_response(refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    return _response(refusal.status, refusal.code, refusal.cause, refusal.faults, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(_: Request, refusal: Refusal) -> Response:
        return problem_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return problem_response(InvalidRequest.of(faults_of(error, request)))

    @app.exception_handler(MemoryError)
    async def out_of_memory(_: Request, __: MemoryError) -> Response:
        return problem_response(Busy("short_of_memory"))

    @app.exception_handler(HTTPException)
    async def raised(request: Request, error: HTTPException) -> Response:
        status = error.status_code
        if status == NotFound.status and "route" not in request.scope:
            meant = path_without_slash(request.scope)
            refusal = NotFound("trailing_slash", path=meant) if meant else NotFound("no_route")
            return problem_response(refusal)
        if status == MethodNotAllowed.status:
            # Static files match no route.
            allowed = allowed_methods(request.scope) or ["GET", "HEAD"]
            headers = {"Allow": ", ".join(allowed)}
            return problem_response(MethodNotAllowed("wrong_method", allowed=allowed), headers)
        if not is_body_allowed_for_status_code(status):
            return Response(status_code=status, headers=error.headers)
        code = re.sub(r"\W+", "_", _TITLES.get(status, "error")).lower()
        return _response(
            status, code, because("other", message=str(error.detail)), [], error.headers
        )


async def answer_failure(request: Request, _: Exception) -> Response:
    request_id = request_id_of(request.scope)
    _log.error("Request %s failed; its traceback follows.", request_id)
    return problem_response(InternalError("service_failed", request_id=request_id))


def _response(
    status: int, code: str, cause: Cause, faults: Sequence[Fault], headers: Mapping[str, str] | None
) -> Response:
    errors: list[FieldProblem] = [
        {"pointer": _pointer(field), "message": in_words(why), **why}
        for field, why in faults[:MAX_FAULTS]
    ]
    field = errors[0]["pointer"] if errors and code == InvalidRequest.code else ""
    problem: Problem = {
        "type": "about:blank",
        "title": _TITLES.get(status, "Error"),
        "status": status,
        "code": code,
        "detail": f"{field}: {in_words(cause)}" if field else in_words(cause),
        "errors": errors,
        **cause,
    }
    return Response(to_json(problem), status, headers or _HEADERS.get(status), MEDIA_TYPE)


def _pointer(field: FieldPath) -> str:
    """Writes the field as a JSON Pointer (RFC 6901)."""
    steps = (str(step)[:_MAX_POINTER_STEP] for step in field)
    return "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in steps)
