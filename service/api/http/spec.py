"""Completes the OpenAPI spec that FastAPI derives, so that clients generated from it are clean."""

from collections.abc import Iterator
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

from service.api.http import problems
from service.api.http.problems import (
    BodyTooLarge,
    InvalidJson,
    RequestTimeout,
    Unauthorized,
    UnsupportedMediaType,
)
from service.errors import Busy, InvalidRequest, Refusal, StoreUnavailable
from service.schemas.examples import EXAMPLES
from service.schemas.status import Problem

Json = dict[str, Any]

DESCRIPTION = """\
Word soups, Boggle-style dice and key combos, in English and Spanish.

A word or combo that isn't there is an answer (200, `found: false`), not an error. Errors are
`application/problem+json` with a stable `code`. Unknown fields are refused. If the server has API
keys, every route but `/health` needs `Authorization: Bearer KEY`.
"""
TAGS = [
    {"name": "boards", "description": "Roll, upload, generate and draw boards."},
    {"name": "play", "description": "Look for words on a board."},
    {"name": "dictionaries", "description": "The word lists that say which words are real."},
    {"name": "combos", "description": "Register key sequences, and resolve keys to their text."},
    {"name": "service", "description": "The state of the server."},
]

_JSON = "application/json"
_FILE = "application/octet-stream"
_REFERENCE = "#/components/schemas/{model}"
_STORELESS = ("list_dice", "resolve_batch")
_HEADERS = {
    201: ("Location", "The path of what was created."),
    401: ("WWW-Authenticate", "Always `Bearer`."),
    503: ("Retry-After", "Seconds to wait before trying again."),
}


def completed_spec(app: FastAPI) -> Json:
    if app.openapi_schema:
        return app.openapi_schema
    spec = FastAPI.openapi(app)
    problem = TypeAdapter(Problem).json_schema(ref_template=_REFERENCE)
    schemas = spec["components"]["schemas"] | problem.pop("$defs") | {"Problem": problem}
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    spec["components"] = {
        "schemas": dict(sorted(schemas.items())),
        "securitySchemes": {
            "apiKey": {
                "type": "http",
                "scheme": "bearer",
                "description": "One of the keys in LETTER_SOUP_API_KEYS, if that is set.",
            }
        },
    }
    spec["security"] = [{}, {"apiKey": []}]
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
    for methods in spec["paths"].values():
        for operation in methods.values():
            _tidy(operation, schemas)
            _add_errors(operation)
            _add_example(operation)
    return spec


def _tidy(operation: Json, schemas: Json) -> None:
    operation["summary"] = operation["summary"].capitalize()
    for parameter in operation.get("parameters", ()):
        # A query has no null: a parameter is given, or left out.
        schema = parameter["schema"]
        given = next(iter(schema.pop("anyOf", [{}])))
        parameter["schema"] = given | {
            k: v for k, v in schema.items() if k not in ("title", "description")
        }
    for media_type, content in operation.get("requestBody", {}).get("content", {}).items():
        is_file = media_type == _FILE
        content["schema"] = (
            {"type": "string", "format": "binary"}
            if is_file
            else {"$ref": content["schema"]["$ref"]}
        )
    for response in operation["responses"].values():
        if response["description"] == "Successful Response":
            reference = response.get("content", {}).get(_JSON, {}).get("schema", {}).get("$ref")
            name = reference and reference.rpartition("/")[2]
            response["description"] = schemas[name]["description"] if name else "Done."


def _add_errors(operation: Json) -> None:
    codes = {*operation.pop("x-refusals", ()), *(kind.code for kind in _implied_errors(operation))}
    responses = operation["responses"]
    responses.pop("422", None)
    for status in sorted(set(problems.STATUS.values())):
        given = [k.code for k, s in problems.STATUS.items() if s == status and k.code in codes]
        if given:
            responses[str(status)] = {
                "description": ", ".join(f"`{code}`" for code in given),
                "content": {
                    problems.MEDIA_TYPE: {"schema": {"$ref": _REFERENCE.format(model="Problem")}}
                },
            }
    for status, (name, description) in _HEADERS.items():
        if str(status) in responses:
            header = {"description": description, "schema": {"type": "string"}}
            responses[str(status)]["headers"] = {name: header}


def _implied_errors(operation: Json) -> Iterator[type[Refusal]]:
    if operation["operationId"] not in _STORELESS:
        yield StoreUnavailable
    if "security" not in operation:
        yield from (Unauthorized, InvalidRequest)
    if "requestBody" in operation:
        yield from (RequestTimeout, BodyTooLarge, UnsupportedMediaType, Busy)
        if _JSON in operation["requestBody"]["content"]:
            yield InvalidJson


def _add_example(operation: Json) -> None:
    example = EXAMPLES[operation["operationId"]]
    for parameter in operation.get("parameters", ()):
        if parameter["name"] in example.parameters:
            parameter["example"] = example.parameters[parameter["name"]]
    for content in operation.get("requestBody", {}).get("content", {}).values():
        content["example"] = example.body
    for status, response in operation["responses"].items():
        if status.startswith("2") and example.answer is not None:
            for content in response["content"].values():
                content["example"] = example.answer
