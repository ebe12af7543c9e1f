"""Turns a file of word lists into its answer, in a worker process.

It is apart from `words.py` so that a worker needn't import the schemas, which is slow.
"""

from typing import TYPE_CHECKING

from service.reading.lists import reader
from service.reading.lists.columns import ColumnNames
from service.reading.lists.files import read_lists
from service.reading.lists.layouts import Layout
from service.reading.tables import read_tables
from service.reading.text import UploadedFile
from service.reasons import in_words
from service.solver.words.speller import Speller

if TYPE_CHECKING:
    from service.schemas.words import ImportedWords, ShownWordList


def read_as_shown(
    file: UploadedFile,
    max_bytes: int,
    asked: Layout | None,
    columns: ColumnNames,
    speller: Speller,
) -> "ImportedWords":
    layout, lists, skipped = read_lists(read_tables(file, max_bytes), asked, columns, speller)
    return {
        "layout": layout,
        "lists": list(map(_show, lists)),
        "skipped": [
            {"line": row.line, "text": row.text, "reason": in_words(row.cause), "cause": row.cause}
            for row in skipped
        ],
        "lines": [[entry.line for entry in each.entries] for each in lists],
    }


def _show(words: reader.WordList) -> "ShownWordList":
    clues = [entry.clue for entry in words.entries]
    return {
        "title": words.title,
        "words": [entry.word for entry in words.entries],
        "clues": clues if any(clues) else None,
    }
