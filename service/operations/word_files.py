"""Turns a file of word lists into its answer, in a worker process.

It is apart from `words.py` so that a worker needn't import the schemas, which is slow.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from service.errors import InvalidFile
from service.reading.rows import Skipped
from service.reading.text import UploadedFile
from service.reading.words.files import read_file
from service.reading.words.lists import WordList, collect, in_even_parts
from service.reading.words.parts import Options, Role
from service.reasons import in_words
from service.solver.words.speller import Speller

if TYPE_CHECKING:
    from service.schemas.words import ImportedWords, ShownColumn, ShownWordList, SkippedLine

_EXCERPT_LENGTH = 100


def read_as_shown(
    file: UploadedFile, options: Options, words_per_list: int, speller: Speller, max_bytes: int
) -> "ImportedWords":
    parts, encoding = read_file(file, options, max_bytes)
    lists, skipped = collect(parts, speller)
    if not lists:
        last = skipped[-1] if skipped else None
        raise InvalidFile("no_words", skipped_line=last and last.line, cause=last and last.cause)
    lists = in_even_parts(lists, words_per_list)
    return {
        "layout": parts[0].layout,
        "lists": list(map(_show, lists)),
        "skipped": show_skipped(skipped),
        "lines": [[entry.line for entry in each.entries] for each in lists],
        "columns": show_columns(dict.fromkeys(each for part in parts for each in part.columns)),
        "encoding": encoding,
        "merged": [same for each in lists for same in _alike(each, speller)],
    }


def show_skipped(skipped: Iterable[Skipped]) -> "list[SkippedLine]":
    return [
        {
            "line": each.line,
            "text": each.text.strip()[:_EXCERPT_LENGTH],
            "reason": in_words(each.cause),
            "cause": each.cause,
        }
        for each in skipped
    ]


def show_columns(columns: Iterable[tuple[int, str | None, Role | None]]) -> "list[ShownColumn]":
    return [{"number": n, "heading": heading, "role": role} for n, heading, role in columns]


def _alike(words: WordList, speller: Speller) -> list[list[str]]:
    texts: dict[str, list[str]] = {}
    for entry in words.entries:
        texts.setdefault(speller.spell(entry.word), []).append(entry.word)
    return [same for same in texts.values() if len(same) > 1]


def _show(words: WordList) -> "ShownWordList":
    clues = [entry.clue for entry in words.entries]
    settings: dict[str, Any] = words.settings
    return {
        "title": words.title,
        "words": [entry.word for entry in words.entries],
        "clues": clues if any(clues) else None,
        "level": settings.get("level"),
        "size": settings.get("size"),
        "message": settings.get("message"),
    }
