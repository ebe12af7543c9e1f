"""Which option of a command sets which field of a request."""

from argparse import Namespace
from typing import Any

# Each maps a field to its option. A field inside another is written as `outer.inner`.
Fields = dict[str, str]

WORDING = {
    "instructions": "the sentence that says what to do",
    "name": "the label of the line for a name",
    "date": "the label of the line for a date",
    "answers": "the heading of the answer keys",
    "page": "the word with which a key gives its puzzle's page",
}


def _same_names(*names: str) -> Fields:
    return {name: name for name in names}


READING = _same_names(
    *("language", "encoding", "sheet", "layout", "separator", "heading", "words_per_list"),
    *("word_column", "clue_column", "title_column"),
)
GENERATING = _same_names(
    *("language", "title", "level", "directions", "mode", "winding", "spanning", "message"),
    *("avoid", "exact_letters", "seed", "size", "height", "width", "shape", "mask"),
    "family_friendly",
)
PICTURE = _same_names("list", "lower_case", "sort", "bold", "grid_lines")
PAGE = _same_names("style", "paper", "page_size", "large_print")
SHEET = PICTURE | PAGE | _same_names("solution")
BOOK_ONLY = {
    "title": "book_title",
    **_same_names("first_page", "keys_per_page"),
    **{f"wording.{part}": f"wording_{part}" for part in WORDING},
}
BOOK = SHEET | BOOK_ONLY

# A refusal may name any of these. A `title` is a puzzle's or a book's, so those two differ.
PUZZLE_FLAGS = READING | GENERATING
BOOK_FLAGS = PUZZLE_FLAGS | BOOK | {"wording": "wording_*"}
PLAY_FLAGS = _same_names("language", "mode", "dictionary", "family_friendly", "size", "seed")

_ON_BY_DEFAULT = ("solution", "grid_lines", "family_friendly")


def given(options: Namespace, fields: Fields) -> dict[str, Any]:
    """Leaves out what wasn't given, because an older service refuses fields that it lacks."""
    request: dict[str, Any] = {}
    for field, option in fields.items():
        if (value := getattr(options, option)) is not None:
            outer, _, name = field.rpartition(".")
            holder = request.setdefault(outer, {}) if outer else request
            holder[name] = value
    return request


def flag_for(field: str, fields: Fields) -> str | None:
    prefix = "--no-" if field in _ON_BY_DEFAULT else "--"
    return prefix + fields[field].replace("_", "-") if field in fields else None
