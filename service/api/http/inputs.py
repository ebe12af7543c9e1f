"""Reads a request's body and query, and turns whatever is wrong with them into a refusal."""

import codecs
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar
from urllib.parse import parse_qs

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from service.api.http.bodies import IncomingBody
from service.api.http.problems import InvalidJson, UnsupportedMediaType
from service.errors import Fault, InvalidRequest
from service.schemas.fields import NAME_PATTERN

Valid = TypeVar("Valid")
Headers = Mapping[bytes, bytes]

_MAX_FAULTS = 20
_MAX_POINTER_STEP = 64
_MAX_QUERY_FIELDS = 100
_MESSAGES = {
    "extra_forbidden": "There is no such field. Check its spelling, or leave it out",
    "missing": "This field is required",
    "model_type": "Input should be a JSON object",
}


async def read_json(body: IncomingBody, headers: Headers, max_bytes: int) -> object:
    """No body at all is an empty object."""
    data = await body.read(max_bytes)
    if not data:
        return {}
    media_type = _media_type(headers)
    if media_type not in (b"application/json", b"") and not media_type.endswith(b"+json"):
        raise UnsupportedMediaType("Send the body as JSON, with `Content-Type: application/json`.")
    try:
        return from_json(data.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise InvalidJson(f"The body is not valid JSON in UTF-8: {error}.") from None


async def read_file(body: IncomingBody, headers: Headers, max_bytes: int) -> bytes:
    if _media_type(headers).startswith(b"multipart/"):
        raise UnsupportedMediaType(
            "Send the file's own bytes as the body, as `curl --data-binary @FILE` does, not a form."
        )
    return await body.read(max_bytes)


def read_query(query: bytes) -> dict[str, str]:
    """A parameter given several times has its values joined by commas."""
    try:
        fields = parse_qs(
            query.decode(),
            keep_blank_values=True,
            errors="strict",
            max_num_fields=_MAX_QUERY_FIELDS,
        )
    except ValueError:
        raise InvalidRequest("The query is not UTF-8, or has too many parameters.") from None
    for name, values in fields.items():
        if len(values) > 1 and name != "directions":
            raise InvalidRequest("Give this parameter once.", _pointer([name]))
    return {name: ",".join(values) for name, values in fields.items()}


def validated(validate: Callable[[Any], Valid], data: object) -> Valid:
    try:
        return validate(data)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False, include_input=False)[:_MAX_FAULTS]
    messages: dict[str, list[str]] = {}
    for error in errors:
        messages.setdefault(_pointer(_steps(error, data)), []).append(_message(error))
    # A field that takes several types fails as each. The one that got furthest is the one meant.
    faults = [
        Fault(pointer, ", or: ".join(alternatives) + ".")
        for pointer, alternatives in messages.items()
        if not any(other.startswith(pointer + "/") for other in messages)
    ]
    refusal = InvalidRequest(faults[0].message)
    refusal.faults = faults
    raise refusal


def _media_type(headers: Headers) -> bytes:
    return headers.get(b"content-type", b"").partition(b";")[0].strip().lower()


def _steps(error: ErrorDetails, data: Any) -> list[str | int]:
    """The error's location, less the names that Pydantic adds for the members of a union."""
    steps = []
    for step in error["loc"]:
        if isinstance(data, dict) and (step in data or error["type"] == "missing"):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int):
            data = data[step]
        else:
            continue
        steps.append(step)
    return steps


def _pointer(steps: Sequence[str | int]) -> str:
    names = (str(step)[:_MAX_POINTER_STEP] for step in steps)
    return "".join("/" + name.replace("~", "~0").replace("/", "~1") for name in names)


def _message(error: ErrorDetails) -> str:
    if error.get("ctx", {}).get("pattern") == NAME_PATTERN:
        return "A name is 1 to 64 of letters, digits, _, - and ., starting with a letter or digit"
    return _MESSAGES.get(error["type"], error["msg"])
