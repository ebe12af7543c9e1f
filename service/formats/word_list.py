"""Reads a list of words, as people and corpora write them."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from service.formats.text import decode, numbered_lines
from service.solver.errors import InvalidFile, InvalidRequest
from service.solver.letters import normalize_word

_MAX_SAMPLES = 10
_SAMPLE_LENGTH = 80
_WORDS_AT_ONCE = 10_000

_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)")
_CELL = re.compile(r"[^,;|\t]+")
_NUMBER = r"[-+(]?\.?\d[\d.]*+(?:[eE][-+]?\d+)?[%)]?"
# Counts and ranks before or after a word, which may be all that a cell holds.
_LEADING_NUMBERS = re.compile(rf"(?:{_NUMBER}(?:\s+|$)|[*•]\s+)*+")
_TRAILING_NUMBERS = re.compile(rf"(?<!\s)(?:\s++{_NUMBER}){{1,4}}$")
_SEPARATOR_HINT = re.compile(r"sep=.$")


class WordList(NamedTuple):
    words: str  # Normalised, each followed by a newline. Repeats are left in.
    skipped_count: int
    skipped: list[str]


def read_word_list(data: bytes, max_letters: int) -> WordList:
    text = decode(data)
    heading = _heading_line(text)
    samples: list[str] = []
    skipped_count = 0

    def words() -> Iterator[str]:
        nonlocal skipped_count
        for number, line in numbered_lines(text):
            whole = number != heading
            if whole and line.isascii() and line.isalpha() and len(line) <= max_letters:
                yield line.upper()
                continue
            for entry in _entries(line) if whole else ():
                try:
                    yield normalize_word(entry, max_letters)
                except InvalidRequest:
                    whole = False
            if not whole:
                skipped_count += 1
                if len(samples) < _MAX_SAMPLES:
                    samples.append(line.strip()[:_SAMPLE_LENGTH])

    stream = words()
    parts = []
    while some := list(islice(stream, _WORDS_AT_ONCE)):
        parts.append("\n".join(some) + "\n")
    if not parts:
        raise InvalidFile("The file holds no words. Put one on each line, or commas between them.")
    return WordList("".join(parts), skipped_count, samples)


def _entries(line: str) -> Iterator[str]:
    """What a line offers as words. Numbers count only on a line that has nothing else."""
    if line.isalpha():
        yield line
        return
    if comment := _COMMENT.search(line):
        line = line[: comment.start()]
    if _SEPARATOR_HINT.match(line):
        return
    number = ""
    has_entry = False
    for match in _CELL.finditer(line):
        cell = match[0].strip().strip('"“”').strip()
        numbers = _LEADING_NUMBERS.match(cell)
        assert numbers
        if entry := _TRAILING_NUMBERS.sub("", cell[numbers.end() :]):
            has_entry = True
            yield entry
        number = number or numbers[0]
    if number and not has_entry:
        yield number


def _heading_line(text: str) -> int | None:
    """A line like `word,count`: the only one without a number, above a table that has them."""
    top = [
        (number, line)
        for number, line in islice(numbered_lines(text), 12)
        if len(line) < 1000 and any(_entries(line))
    ]
    has_number = [any(map(str.isdigit, _COMMENT.split(line)[0])) for _, line in top]
    if len(top) < 2 or has_number[0] or not all(has_number[1:]):
        return None
    columns = [len(re.split(r"[,;|\s]+", line.strip(" ,;|\t"))) for _, line in top[:2]]
    return top[0][0] if min(columns) > 1 else None
