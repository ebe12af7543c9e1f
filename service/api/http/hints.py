"""Leads a caller on from a field that doesn't exist, or that was sent in the wrong place."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from service.errors import FieldPath

Fields = Mapping[str, FieldInfo]

_COMPARED_CHARACTERS = 32
_MIN_LIKENESS = 0.75
_MAX_LIKELY = 3
# Callers guess these words for our fields, and no likeness of spelling would lead them on.
_GUESSES = {
    "rows": "grid board letters tiles cells matrix soup lines",
    "keys": "sequence combo combination shortcut hotkey chord strokes binding input",
    "text": "command action name value description label output result",
    "word": "query q text term search guess",
    "words": "list wordlist",
    "combos": "bindings keybindings shortcuts entries items",
    "when": "condition context if",
    "language": "lang locale",
    "dictionary": "dict lexicon wordlist",
    "width": "cols columns",
    "height": "rows",
    "title": "name",
    "limit": "count max pagesize perpage",
    "cursor": "page offset after",
    "ttl_seconds": "expires expiry lifetime",
}


def fields_like(name: str, fields: Fields, given: Collection[str]) -> dict[str, list[str]]:
    """Gives the fields that the caller may have meant, and all that exist, likeliest first."""
    left = [each for each in fields if each not in given]
    likely = _likely(name, left)
    missing = [each for each in left if fields[each].is_required()]
    return {"likely": likely, "fields": list(dict.fromkeys([*likely, *missing, *sorted(fields)]))}


def fields_at(annotation: object, path: FieldPath = ()) -> Fields:
    """Finds the fields of the object at that place in a value of this type."""
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return next(filter(None, (fields_at(each, path) for each in get_args(annotation))), {})
    fields, names = annotation.model_fields, tuple(step for step in path if isinstance(step, str))
    if not names:
        return fields
    return fields_at(fields[names[0]].annotation, names[1:]) if names[0] in fields else {}


def _likely(name: str, fields: Collection[str]) -> list[str]:
    guess = _plain(name[:_COMPARED_CHARACTERS])
    by_plain = {_plain(each): each for each in fields}
    if guess in by_plain:
        return [by_plain[guess]]
    if same_sense := [each for each in fields if guess in _GUESSES.get(each, "").split()]:
        return same_sense
    parts = [each for each in by_plain if _is_part(guess, each) or _is_part(each, guess)]
    alike = get_close_matches(guess, parts or by_plain, _MAX_LIKELY, 0 if parts else _MIN_LIKENESS)
    return [by_plain[each] for each in alike]


def _is_part(part: str, name: str) -> bool:
    return len(part) >= 3 and (name.startswith(part) or name.endswith(part))


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
