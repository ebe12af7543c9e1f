"""Reads JSON as rows of cells."""

import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from service.errors import (
    InvalidFile,
)
from service.reading.size_limit import SizeLimit

_MAX_KEYS = 20

_LAST_COMMA = re.compile(r'(?<="),(?=\s*+\]\s*+\Z)')  # People leave one after a list's last item.
JSON_START = re.compile(r'\s*(\[\s*["\[\]{]|\{\s*")')


class JsonRows(NamedTuple):
    rows: list[list[str]]
    has_keys: bool  # The rows were made from objects.


def json_rows(text: str, max_bytes: int) -> JsonRows:
    """An item of a list is a row. A list of objects is a table, with their keys as its heading."""
    try:
        document = json.loads(_LAST_COMMA.sub("", text), parse_int=str, parse_float=str)
        if isinstance(document, dict) and isinstance(document.get("rows"), list):
            document = document["rows"]
        rows = list(map(SizeLimit(max_bytes).counted, _rows(document)))
        "".join(map("".join, rows)).encode()  # An escape can stand for half of a character.
    except json.JSONDecodeError as error:
        raise InvalidFile("file_not_json", parser_message=error.msg, line=error.lineno) from None
    except RecursionError:
        raise InvalidFile("json_too_deep") from None
    except (TypeError, UnicodeError):
        raise InvalidFile("json_not_rows") from None
    has_keys = isinstance(document, dict) or any(isinstance(item, dict) for item in document)
    return JsonRows(rows, has_keys)


def _rows(document: Any) -> Iterator[list[str]]:
    match document:
        case {"words": list(words)}:  # This is the shape that generating a puzzle takes.
            yield ["title", "word", "clue"]
            clues = document.get("clues") or []
            if type(clues) is not list or len(clues) > len(words):
                raise InvalidFile("json_clues")
            title = document.get("title")
            yield from (_cells([title, word, clue]) for word, clue in zip_longest(words, clues))
        case dict() if any(type(value) is list for value in document.values()):
            # Without a heading, a dictionary would take the keys for words.
            yield ["title", "word"]
            for title, words in document.items():
                yield from ([title, word] for word in _cells(words) if type(words) is list)
        case dict():
            yield from ([name, *_cells(value)] for name, value in document.items())
        case [dict() as first, *_] if all(isinstance(item, dict) for item in document):
            yield (names := list(first)[:_MAX_KEYS])
            yield from ([_joined(item.get(name)) for name in names] for item in document)
        case list():
            # The empty cell ends the row with a delimiter, which tells `["QU"]` from `"QU"`.
            yield from (_cells(item) + [""] * isinstance(item, list) for item in document)


def _cells(value: Any) -> list[str]:
    cells = ["" if cell is None else cell for cell in (value if type(value) is list else [value])]
    if not all(isinstance(cell, str) for cell in cells):
        raise TypeError
    return cells


def _joined(value: object) -> str:
    return str(value) if isinstance(value, bool) else ", ".join(_cells(value))
