"""Completes the OpenAPI spec that FastAPI derives, so that clients generated from it are clean."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

from service.api.http import problems
from service.api.http.policy import Policy, policy_of
from service.api.http.request import FILE, JSON
from service.api.http.route import StrictRoute, refusals
from service.errors import (
    BodyTooLarge,
    Busy,
    InvalidJson,
    InvalidRequest,
    Refusal,
    RequestTimeout,
    StoreFull,
    StoreUnavailable,
    Unauthorized,
    UnsupportedMediaType,
)
from service.reasons import wordings
from service.schemas.examples import ANSWERS
from service.schemas.status import Problem

Json = dict[str, Any]

DESCRIPTION = """\
Word soups, Boggle-style dice and key combos, in 21 languages. [Play them here](play).

Start here:

1. [Roll dice or upload a grid](#/boards/create_board), and keep the board's `id`.
2. [Search the board for a word](#/play/search_board).
3. [Register a key combo](#/combos/create_combo).
4. [Resolve pressed keys to that combo](#/combos/resolve_combo).

A word or combo that isn't there is an answer (200, `found: false`), not an error. Errors are
`application/problem+json` with a stable `code`. Unknown fields are refused. If the server has API
keys, every route but `/health` and `/shares` needs `Authorization: Bearer KEY`.
"""
TAGS = [
    {"name": "boards", "description": "Roll, upload, generate and draw boards."},
    {"name": "play", "description": "Look for words on a board."},
    {"name": "combos", "description": "Register key sequences, and resolve keys to their text."},
    {"name": "shares", "description": "Let others play a board without seeing its answers."},
    {"name": "dictionaries", "description": "The word lists that say which words are real."},
    {"name": "service", "description": "The state of the server."},
]

# /docs shows a tag's paths in the spec's order, which is otherwise the order of routing.
_FIRST_PATHS = (
    "/boards",
    "/boards/{id}/search",
    "/combos",
    "/combos/resolve",
    "/boards/{id}/shares",
)
_REFERENCE = "#/components/schemas/{model}"
_PROBLEM_CONTENT = {problems.MEDIA_TYPE: {"schema": {"$ref": _REFERENCE.format(model="Problem")}}}
_HEADERS = {
    201: ("Location", "The path of what was created."),
    401: ("WWW-Authenticate", "Always `Bearer`."),
    503: ("Retry-After", "Seconds to wait before trying again."),
}


def completed_spec(app: FastAPI, routes: Iterable[StrictRoute]) -> Json:
    """`routes` are ours. Those that someone else added are left as FastAPI describes them."""
    spec = FastAPI.openapi(app)  # It gives the same object until routes are added.
    if "security" in spec:
        return spec
    problem = TypeAdapter(Problem).json_schema(ref_template=_REFERENCE)
    for holder in (problem, problem["$defs"]["FieldProblem"]):
        # With a plain `enum`, a generated client would fail on a new reason.
        holder["properties"]["reason"]["x-extensible-enum"] = sorted(
            wordings("en").keys() - {"place"}
        )
    schemas = spec["components"]["schemas"] | problem.pop("$defs") | {"Problem": problem}
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    spec["components"]["schemas"] = schemas
    spec["components"].setdefault("securitySchemes", {})["apiKey"] = {
        "type": "http",
        "scheme": "bearer",
        "description": "One of the keys in LETTER_SOUP_API_KEYS, if that is set.",
    }
    spec["security"] = [{}, {"apiKey": []}]
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
    spec["paths"] = {path: spec["paths"][path] for path in _FIRST_PATHS} | spec["paths"]
    ours = {route.name: route for route in routes}
    for methods in spec["paths"].values():
        for operation in methods.values():
            if route := ours.get(operation["operationId"]):
                _tidy(operation, schemas)
                _add_errors(operation, policy_of(route))
                _add_example(operation, ANSWERS.get(route.name))
            elif "422" in operation["responses"]:
                operation["responses"]["422"]["content"] = _PROBLEM_CONTENT
    # An answer's class is named apart from the solver's, but clients know it by the plain name.
    spec |= json.loads(re.sub(r'(?<=["/])Shown(?=[A-Z])', "", json.dumps(spec)))
    spec["components"]["schemas"] = dict(sorted(spec["components"]["schemas"].items()))
    return spec


def _tidy(operation: Json, schemas: Json) -> None:
    for parameter in operation.get("parameters", ()):
        # A query has no null: a parameter is given, or left out. But `cursor` is copied from
        # `next_cursor`, so its type must allow null. Generated clients then leave it out.
        schema = parameter["schema"]
        given = {} if parameter["name"] == "cursor" else next(iter(schema.pop("anyOf", [{}])))
        parameter["schema"] = given | {
            k: v for k, v in schema.items() if k not in ("title", "description")
        }
    for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
        if media_type == FILE:
            content["schema"] = {"type": "string", "format": "binary"}
            operation["requestBody"]["required"] = True
        else:
            content["schema"] = {"$ref": content["schema"]["$ref"]}
    for response in operation["responses"].values():
        if response["description"] == "Successful Response":
            reference = response.get("content", {}).get(JSON, {}).get("schema", {}).get("$ref")
            name = reference and reference.rpartition("/")[2]
            response["description"] = schemas[name]["description"] if name else "Done."


def _add_errors(operation: Json, policy: Policy) -> None:
    if policy.access != "api_key":
        operation["security"] = []
    responses = operation["responses"]
    if "content" in responses.get("422", ()):  # We never give FastAPI's own kind of 422.
        del responses["422"]
    for status, implied in refusals(*_implied_errors(operation, policy)).items():
        own = responses.setdefault(str(status), implied)
        codes = f"{implied['description']}, {own['description']}".split(", ")
        own["description"] = ", ".join(dict.fromkeys(codes))
    responses = operation["responses"] = dict(sorted(responses.items()))
    for status, response in responses.items():
        if status >= "400":
            response["content"] = _PROBLEM_CONTENT
    for status, (name, description) in _HEADERS.items():
        if str(status) in responses:
            header = {"description": description, "schema": {"type": "string"}}
            responses[str(status)]["headers"] = {name: header}


def _implied_errors(operation: Json, policy: Policy) -> Iterator[type[Refusal]]:
    if policy.uses_store:
        yield StoreUnavailable
    if policy.writes:
        yield StoreFull
    if policy.access == "api_key":
        yield from (Unauthorized, InvalidRequest)
    if "requestBody" in operation:
        yield from (RequestTimeout, BodyTooLarge, UnsupportedMediaType, Busy)
        if JSON in operation["requestBody"]["content"]:
            yield InvalidJson


def _add_example(operation: Json, answer: object) -> None:
    for status, response in operation["responses"].items():
        if status.startswith("2") and answer is not None:
            response["content"][JSON]["example"] = answer
