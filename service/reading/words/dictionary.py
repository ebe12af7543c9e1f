"""Collects a file's entries into a dictionary, and counts the lines that gave no word."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import Literal, NamedTuple

from service.errors import InvalidFile, excerpt
from service.reading.rows import Skipped
from service.reading.text import UploadedFile, decode
from service.reading.words.files import read_file
from service.reading.words.parts import Entry, Options, Part, Take, Title, share
from service.reading.workbook import is_workbook
from service.solver.words.index import pieces
from service.solver.words.speller import Speller

_MAX_SKIPPED = 1_000_000
_MAX_SAMPLES, _SAMPLE_LENGTH = 10, 80
_MAX_COLUMNS = 50
_COUNT = re.compile(r"(?<=\S) \d[\d.]*$")  # It can't be part of a word, which has no digits.
_FIRST_WORD = re.compile(r"[^\s/:=(\[]*")


class DictionaryFile(NamedTuple):
    words: str  # Each word is normalised and followed by a newline. Repeats are left in.
    skipped_count: int
    skipped: list[str]
    encoding: str | None
    columns: list[tuple[int, str | None, Literal["word"] | None]]


def read_dictionary(
    file: UploadedFile, options: Options, speller: Speller, max_bytes: int
) -> DictionaryFile:
    options, take = options._replace(is_dictionary=True), options.take
    if take in ("first_column", "first_word") and not options.word_column:
        options = options._replace(layout="clues")
    plain, encoding = "", None
    if not is_workbook(file.data):
        text, encoding = decode(file)
        plain, text = _plain_lines_and_others(text, speller)
        file = file._replace(data=text.encode(), encoding="utf-8")
    try:
        parts, _ = read_file(file, options, max_bytes)
    except InvalidFile as refusal:
        if take != "all" or options.word_column or refusal.cause["reason"] != "which_columns":
            raise
        parts, _ = read_file(file, options._replace(layout="words"), max_bytes)
    skipped, others = _SkippedLines(), StringIO()
    for line, entry, _ in (entry for part in parts for entry in _entries(part, take, skipped)):
        if word := speller.word_or_none(entry) or speller.word_or_none(_COUNT.sub("", entry)):
            others.write(f"{word}\n")
        else:
            skipped.add(line, entry, is_refused=True)
    words = others.getvalue() + plain
    if skipped.refused > words.count("\n"):
        raise InvalidFile("mostly_not_words", text=excerpt(skipped.first_refused))
    if not words:
        raise InvalidFile("no_words", skipped_line=None, cause=None)
    columns = dict.fromkeys(
        (number, heading, role if role == "word" else None)
        for part in parts
        for number, heading, role in part.columns
    )
    samples = [text for _, text in sorted(skipped.samples)]
    return DictionaryFile(words, skipped.count, samples, encoding, list(columns)[:_MAX_COLUMNS])


class _SkippedLines:
    def __init__(self) -> None:
        self.count = self.refused = 0
        self.first_refused = ""
        self.samples: list[tuple[int, str]] = []

    def add(self, line: int, text: str, *, is_refused: bool = False) -> None:
        self.count += 1
        if self.count > _MAX_SKIPPED:
            raise InvalidFile("too_many_skipped", most=_MAX_SKIPPED, line=line)
        if is_refused:
            self.refused, self.first_refused = self.refused + 1, self.first_refused or text
        if len(self.samples) < _MAX_SAMPLES:
            self.samples.append((line, text.strip()[:_SAMPLE_LENGTH]))


def _entries(part: Part, take: Take | None, skipped: _SkippedLines) -> Iterator[Entry]:
    titles_are_a_column = any(column.role == "title" for column in part.columns)
    for item in part.items:
        if isinstance(item, Entry):
            first = take == "first_word" and _FIRST_WORD.match(item.word)
            yield Entry(item.line, first[0]) if first else item
        elif isinstance(item, Skipped):
            if item.cause["reason"] != "skipped_comment":
                skipped.add(item.line, item.text)
        elif isinstance(item, Title) and not titles_are_a_column:
            skipped.add(item.line, item.text)


def _plain_lines_and_others(text: str, speller: Speller) -> tuple[str, str]:
    """Most dictionaries have one plain word on a line, and such lines are spelled all at once.

    They are blanked in the text that is returned. Its start is kept, since it shows the structure.
    """
    start, *later = list(pieces(text)) or [""]
    if share(map(str.isalpha, start.split("\n"))) < 0.5:
        return "", text
    plain, others = [], [start]
    for piece in later:
        lines = piece.split("\n")
        words = (speller.alphabet.spell_lines("\n".join(filter(str.isalpha, lines))) or "").split()
        are_sound = words and max(map(len, words)) <= speller.max_letters
        plain += ["\n".join(words) + "\n"] if are_sound else []
        others.append("\n".join("" if n.isalpha() else n for n in lines) if are_sound else piece)
    return "".join(plain), "".join(others)
