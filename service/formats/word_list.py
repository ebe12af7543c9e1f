"""Reads a list of words, as people and corpora write them."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from service.errors import InvalidFile
from service.formats.text import decode, numbered_lines
from service.solver.words.letters import word_or_none

_MAX_SKIPPED = 1_000_000
_MAX_SAMPLES = 10
_SAMPLE_LENGTH = 80
_WORDS_AT_ONCE = 10_000
_TOP_LINES = 30
_MAX_TABLE_LINE = 1000
_MAX_CELL = 10_000

_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)|^sep=.$")
_CELL = re.compile(r"[^,;|\t]+")
_NUMBER = r"[-+(]?\.?\d[\d.]*+(?:[eE][-+]?\d+)?[%)]?"
# Counts, ranks and bullets beside a word. A cell may hold nothing else.
_LEADING = re.compile(rf"^(?:{_NUMBER}(?:\s+|$)|[*•]\s+)++")
_TRAILING = re.compile(rf"(?<!\s)(?:\s++{_NUMBER}){{1,4}}$")
# Its shape can't tell `word, count` from `cat, dog`.
_COLUMN_NAME = re.compile(r"(?i)\b(?:words?|palabras?|lemm?a|term|count|rank|fre[qc]\w*)\b")


class WordList(NamedTuple):
    words: str  # Normalised, each followed by a newline. Repeats are left in.
    skipped_count: int
    skipped: list[str]


def read_word_list(data: bytes, max_letters: int) -> WordList:
    text = decode(data)
    last_heading = _last_heading_line(text)
    samples: list[str] = []
    skipped_count = 0

    def words() -> Iterator[str]:
        nonlocal skipped_count
        for number, line in numbered_lines(text):
            entries = [line] if line.isalpha() else _entries(line)
            skipped = False
            # Under a heading, the other columns are not words but facts about the first.
            for entry in islice(entries, 1) if last_heading else entries:
                if number > last_heading and (word := word_or_none(entry, max_letters)):
                    yield word
                else:
                    skipped = True
            skipped_count += skipped
            if skipped_count > _MAX_SKIPPED:
                raise InvalidFile(
                    f"Over {_MAX_SKIPPED:,} lines hold no word. Is this a word list?", number
                )
            if skipped and len(samples) < _MAX_SAMPLES:
                samples.append(line.strip()[:_SAMPLE_LENGTH])

    stream = words()
    parts = []
    while some := list(islice(stream, _WORDS_AT_ONCE)):
        parts.append("\n".join(some) + "\n")
    if not parts:
        raise InvalidFile("The file holds no words. Put one on each line, or commas between them.")
    return WordList("".join(parts), skipped_count, samples)


def _cells(line: str) -> Iterator[tuple[str, str]]:
    """Each cell that isn't empty or a comment: whole, and without the numbers in it."""
    comment = ("#" in line or "//" in line or "=" in line) and _COMMENT.search(line)
    for match in _CELL.finditer(line, 0, comment.start() if comment else len(line)):
        if cell := match[0].strip().strip('"“”').strip():
            is_whole = cell.isalpha() or len(cell) > _MAX_CELL
            yield cell, cell if is_whole else _TRAILING.sub("", _LEADING.sub("", cell))


def _entries(line: str) -> Iterator[str]:
    """What a line offers as words. A number counts only on a line that has nothing else."""
    lone_number, has_entry = "", False
    for cell, entry in _cells(line):
        lone_number = lone_number or cell
        if entry:
            has_entry = True
            yield entry
    if lone_number and not has_entry:
        yield lone_number


def _last_heading_line(text: str) -> int:
    """In a table of words and counts, the number of a line like `word,count`; otherwise 0."""
    top = []
    for number, line in islice(numbered_lines(text), _TOP_LINES):
        if cells := list(_cells(line[:_MAX_TABLE_LINE])):
            has_count = any(cell != entry for cell, entry in cells)
            top.append((number, has_count, bool(_COLUMN_NAME.search(line, 0, _MAX_TABLE_LINE))))
    counted = [has_count for _, has_count, _ in top]
    # Two in a row, since a title can end in a year.
    starts = (at for at, pair in enumerate(pairwise(counted)) if all(pair))
    first_row = next(starts, 0)
    is_table = 4 * sum(counted[first_row:]) >= 3 * len(counted[first_row:])
    has_heading = any(names_a_column for _, _, names_a_column in top[:first_row])
    return top[first_row - 1][0] if is_table and has_heading else 0
