"""Turns Pydantic's errors into faults that name a field."""

from functools import reduce
from operator import getitem
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic_core import ErrorDetails

from service.api.http.hints import UnknownField, belongs_in_body, fields_at
from service.dictionaries.suggestions import dictionary_meant, did_you_mean, language_meant
from service.errors import Fault, FieldPath
from service.schemas.fields import NAME_PATTERN

MAX_ERRORS = 20  # Several errors can make one fault, so there may be fewer faults.

_MESSAGES = {
    "missing": "This field is required",
    "model_attributes_type": "Input should be a JSON object",
}


def faults_of(invalid: RequestValidationError, request: Request) -> list[Fault]:
    # An unknown field comes first, because it is often the reason that another is missing.
    errors = sorted(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
    by_field: dict[FieldPath, list[ErrorDetails]] = {}
    for error in errors[:MAX_ERRORS]:
        by_field.setdefault(tuple(_steps(error, invalid.body)), []).append(error)
    # A field that takes several types fails once for each. The deepest failure is the one meant.
    return [
        Fault(field, _explained(field, alternatives, invalid.body, request))
        for field, alternatives in by_field.items()
        if not any(other != field == other[: len(field)] for other in by_field)
    ]


def _explained(field: FieldPath, errors: list[ErrorDetails], body: Any, request: Request) -> str:
    error, name = errors[0], str(field[-1]) if field else ""
    if error["loc"][0] == "body":
        if error["type"] == "extra_forbidden":
            fields = fields_at(request.scope["route"].body_field.field_info.annotation, field[:-1])
            return UnknownField.among(fields, name, reduce(getitem, field[:-1], body)).message()
        if error["type"] == "missing" and field == (name,) and name in request.query_params:
            return belongs_in_body(name)
    return ", or: ".join(map(_message, errors)) + "." + did_you_mean(_meant(name, error["input"]))


def _meant(field: str, value: object) -> str | None:
    if isinstance(value, str) and field == "language":
        return language_meant(value)
    if isinstance(value, str) and field in ("dictionary", "common_dictionary"):
        return dictionary_meant(value, field)
    return None


def _steps(error: ErrorDetails, data: Any) -> list[str | int]:
    """Gives the error's location, without the names that Pydantic adds for a union's members."""
    source, *location = error["loc"]
    if source != "body":
        return location
    steps = []
    for step in location:
        if isinstance(data, dict) and (step in data or error["type"] == "missing"):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int):
            data = data[step]
        else:
            continue
        steps.append(step)
    return steps


def _message(error: ErrorDetails) -> str:
    if error.get("ctx", {}).get("pattern") == NAME_PATTERN:
        return "A name is 1 to 64 of letters, digits, _, - and ., starting with a letter or digit"
    return _MESSAGES.get(error["type"], error["msg"])
