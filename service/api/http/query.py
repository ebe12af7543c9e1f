"""Checks a request's query more strictly than FastAPI does."""

from collections import Counter
from collections.abc import Collection
from typing import get_args, get_origin
from urllib.parse import parse_qsl

from service.api.http.faults import MAX_ERRORS
from service.api.http.hints import Fields, fields_like
from service.errors import Cause, Fault, InvalidRequest, because

_MAX_FIELDS = 100


def check_query(query: bytes, parameters: Fields, body: Fields, allows_unknown: bool) -> None:
    """`parameters` and `body` have the fields that the route takes. Only a list may be repeated."""
    try:
        fields = parse_qsl(query.decode(), True, errors="strict", max_num_fields=_MAX_FIELDS)
    except ValueError:
        raise InvalidRequest("bad_query") from None
    counts = Counter(name for name, _ in fields)
    if (unknown := [name for name in counts if name not in parameters]) and not allows_unknown:
        raise InvalidRequest.of(
            [Fault((name,), _hint(name, counts, parameters, body)) for name in unknown[:MAX_ERRORS]]
        )
    for name, count in counts.items():
        if count > 1 and name in parameters and not _is_list(parameters[name].annotation):
            raise InvalidRequest("repeated_parameter", name)


def _hint(name: str, given: Collection[str], parameters: Fields, body: Fields) -> Cause:
    if name in body:
        return because("field_in_query", name=name)
    if body and not parameters:
        return because("no_query", **fields_like(name, body, ()))
    return because("unknown_field", **fields_like(name, parameters, given))


def _is_list(annotation: object) -> bool:
    return get_origin(annotation) is list or any(map(_is_list, get_args(annotation)))
