"""Turns Pydantic's errors into faults that name a field."""

import re
from functools import reduce
from operator import getitem
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic_core import ErrorDetails

from service.api.http.hints import fields_at, fields_like
from service.dictionaries.suggestions import dictionary_meant, language_meant
from service.errors import Cause, Fault, FieldPath, because, with_values
from service.schemas.fields import KEYMAP_PATTERN, NAME_PATTERN

MAX_ERRORS = 20  # Several errors can make one fault, so there may be fewer faults.

# For each of Pydantic's errors about a bound: our reason, our name for the bound, and its own.
_BOUNDS = {
    "greater_than_equal": ("too_small", "least", "ge"),
    "less_than_equal": ("too_large", "most", "le"),
    "string_too_short": ("text_too_short", "least", "min_length"),
    "string_too_long": ("text_too_long", "most", "max_length"),
    "too_short": ("too_few_items", "least", "min_length"),
    "too_long": ("too_many_items", "most", "max_length"),
}
# Pydantic's errors about a type start with these words.
_JSON_TYPES = {
    **dict.fromkeys(("model", "dict"), "object"),
    **dict.fromkeys(("float", "finite"), "number"),
    "string": "string",
    "int": "integer",
    "bool": "boolean",
    "list": "list",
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


def _explained(field: FieldPath, errors: list[ErrorDetails], body: Any, request: Request) -> Cause:
    error, name = errors[0], str(field[-1]) if field else ""
    if error["loc"][0] == "body":
        if error["type"] == "extra_forbidden":
            fields = fields_at(request.scope["route"].body_field.field_info.annotation, field[:-1])
            given = reduce(getitem, field[:-1], body)
            return because("unknown_field", **fields_like(name, fields, given))
        if error["type"] == "missing" and field == (name,) and name in request.query_params:
            return because("field_in_query", name=name)
    if not (causes := list(filter(None, map(_cause_unless_of_type, errors)))):
        return because("wrong_type", expected=[_JSON_TYPES[_subject(each)] for each in errors])
    likely = _meant(name, error["input"])
    return with_values(causes[0], likely=[likely]) if likely else causes[0]


def _cause_unless_of_type(error: ErrorDetails) -> Cause | None:
    kind, context = error["type"], error.get("ctx", {})
    if kind in _BOUNDS:
        reason, ours, theirs = _BOUNDS[kind]
        return because(reason, **{ours: context[theirs]})
    if kind == "missing":
        return because("missing_field")
    if kind == "literal_error":
        return because("not_a_choice", choices=re.findall("'(.*?)'", context["expected"]))
    if kind == "string_pattern_mismatch":
        pattern = context["pattern"]
        known = {NAME_PATTERN: "bad_name", KEYMAP_PATTERN: "bad_keymap_name"}.get(pattern)
        return because(known) if known else because("no_match", pattern=pattern)
    if _subject(error) in ("datetime", "timezone"):
        return because("bad_time")
    # Only a route that someone else added can have errors of other kinds.
    return None if _subject(error) in _JSON_TYPES else because("other", message=error["msg"])


def _subject(error: ErrorDetails) -> str:
    return error["type"].partition("_")[0]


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
