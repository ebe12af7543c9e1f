"""Knows the usual headings of columns. They are listed by kind in `data/reading/headings.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

from service.reading.words.parts import share

# These are in order of preference. A "foreign" heading is one such as "Spanish word".
OF_WORDS = ("word", "foreign", "term", "name", "language")
OF_CLUES = ("clue", "definition", "foreign", "language", "description", "example")
OF_TITLES = ("title", "group")
# The other kinds could just as well be words to find.
_SURE = {"word", "foreign", "clue", "definition", "title"}

_LONGEST = 40
_BETWEEN_TOKENS = re.compile(r"\(.*?\)|[\s\d_.:/#*\"'-]+|(?<=[a-z])(?=[A-Z])")


@lru_cache(maxsize=1000)
def name_of(heading: str) -> str | None:
    """Gives a heading's kind, even if it is qualified, as in "Spelling words" or "clue_en"."""
    if len(heading) > _LONGEST:
        return None
    if kind := _kinds().get(plain(heading)):
        return kind
    kinds = [_kinds().get(_folded(token)) for token in _BETWEEN_TOKENS.split(heading) if token]
    has_language = "language" in kinds
    kinds = [kind for kind in kinds if kind not in ("language", "filler")]
    while len(kinds) > 1 and kinds[-1] in ("group", "name") and kinds[-2]:  # As in "Word list".
        kinds.pop()
    match kinds:
        case [] | ["name" | "term"] if has_language:
            return "language"
        case ["word"] | [_, "word"]:
            return "foreign" if has_language else "word"
        case [kind] | [_, "clue" | "definition" | "example" | "title" as kind]:
            return kind
        case ["clue" | "definition" as kind, _]:
            return kind
    return None


def plain(heading: str) -> str:
    return _folded("".join(_BETWEEN_TOKENS.split(heading)))


def is_exact(heading: str) -> bool:
    return plain(heading) in _kinds()


def is_heading(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Says whether a row names its columns, given the row that is under it."""
    filled = list(filter(None, cells))
    kinds = [kind for cell in filled if (kind := name_of(cell)) and kind != "filler"]
    if not kinds or (len(filled) == 1 and kinds[0] not in OF_WORDS):
        return False
    if kinds == [name_of(cell) for cell in below if cell]:  # A list of languages is like this.
        return False
    pairs = [(cell, under) for cell, under in zip(cells, below, strict=False) if cell and under]
    are_unlike = share(cell[0].isupper() and under[0].islower() for cell, under in pairs) > 0.5
    are_many = kinds.count("language") > 1 or (len(kinds) > 1 and 2 * len(kinds) > len(filled))
    return are_many or are_unlike or bool(_SURE.intersection(kinds))


def are_sure(cells: Sequence[str]) -> bool:
    """Says whether most of a row's cells are headings that could hardly be a list's words."""
    kinds = [name_of(cell) for cell in cells if cell]
    return share(kinds) >= 0.5 and bool(_SURE.intersection(kinds) or kinds.count("language") > 1)


def is_a_label(text: str) -> bool:
    """Says whether the text is like "Week 5", or "Unit 3: Food"."""
    numbered = re.match(r"(?:\w+ )?(\w+) #?\d+\b", text) if len(text) <= 2 * _LONGEST else None
    return bool(numbered and name_of(numbered[1]) in OF_TITLES)


def _folded(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in decomposed if not unicodedata.combining(each))


@cache
def _kinds() -> dict[str, str]:
    source = files("service").joinpath("data", "reading", "headings.toml").read_text("utf-8")
    groups = reversed(tomllib.loads(source).items())
    return {plain(name): kind for kind, names in groups for name in names.split()}
