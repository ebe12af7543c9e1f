"""Sorts the lines around a grid into a title, words and notes. The grid says which are words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

from service.errors import InvalidFile, because, excerpt
from service.reading.grids.lines import Line
from service.reading.rows import DELIMITERS, Row, Skipped
from service.reading.words.headings import name_of
from service.reading.words.lists import collect
from service.reading.words.parts import Entry, Options
from service.reading.words.text import read_lines
from service.solver.boards.board import Board
from service.solver.budget import Budget
from service.solver.play.search import find_matches
from service.solver.words.letters import part_count
from service.solver.words.speller import Speller

_BETWEEN_ENTRIES = re.compile(rf"[{DELIMITERS}:(=\d]|\s\s|\s[-–—]\s")
_FOOTER = re.compile(r"(?i)https?://|www\.|\w\.(?:com|org|net)\b|©|__|^\W*(?:page|página) \d")
_SENTENCE = re.compile(r"\w+,?(?: \S+){2,}[.!?][^\w.!?]*$")
_CALL_TO_SEARCH = re.compile(r"(?i)^(?:find|look|busca|encuentra)\b|\b(?:words|palabras)\b")

Reading = tuple[list[Entry], list[Skipped]]


def passed_over(row: Row, reason: str) -> Skipped:
    return Skipped(row.number, excerpt(row.text.strip(f" {DELIMITERS}")), because(reason))


class ListedWords:
    def __init__(self, board: Board, speller: Speller) -> None:
        self._board = board
        self._speller = speller
        self._known: dict[str, bool] = {}

    def is_on_grid(self, text: str) -> bool:
        if text not in self._known:
            word = self._speller.word_or_none(text) or ""
            is_word = part_count(word) > 1
            self._known[text] = is_word and bool(find_matches(word, self._board, 1, Budget())[0])
        return self._known[text]

    def has_word(self, text: str) -> bool:
        """Says whether an entry of the line is on the grid, or most of what spaces part is."""
        parts = [part for part in text.split() if len(part) > 2]
        is_mostly_found = 2 * sum(map(self.is_on_grid, parts)) > len(parts)
        # Two letters are on many grids by chance, so they count only on a line of their own.
        entries = [entry for entry in _BETWEEN_ENTRIES.split(text) if len(entry.strip()) > 2]
        return is_mostly_found or any(map(self.is_on_grid, [text, *entries]))

    def names_words(self, text: str) -> bool:
        """Says whether the line is like `Words to find`, or starts like `Words: cat, dog`."""
        start, colon, _ = text.strip(f" #*[]{DELIMITERS}").partition(":")
        if self.has_word(start) or (not colon and _BETWEEN_ENTRIES.search(start)):
            return False
        return name_of(start) == "word" or bool(_CALL_TO_SEARCH.search(start))

    def without_notes(self, lines: Sequence[Line]) -> Iterator[Row]:
        """Leaves out counts, footers, and paragraphs of sentences that list no word."""
        for _, group in groupby(lines, attrgetter("paragraph")):
            rows = [
                line.row
                for line in group
                if not line.is_numbers
                and (self.has_word(line.row.text) or not _FOOTER.search(line.row.text))
            ]
            if any(self.has_word(row.text) or not _SENTENCE.match(row.text) for row in rows):
                yield from rows

    def read(self, rows: Sequence[Row]) -> Reading:
        """Reads rows as any word list is read. The grid answers the questions that may raise."""
        rows = [each for row in rows for each in self._without_heading(row)]
        in_columns = [row._replace(text=re.sub(r"\s\s+", "\t", row.text.strip())) for row in rows]
        others = [
            self._read_as(in_columns, Options(layout="words")),
            self._read_as(rows, Options(layout="words", separator="space")),
        ]
        try:
            usual = self._read_as(rows, Options())
        except InvalidFile:
            usual = self._read_as(rows, Options(layout="words"))
            with suppress(InvalidFile):
                others += [self._read_as(rows, Options(layout="clues"))] if rows[1:] else []
        return max(usual, *(each for each in others if self._fit(each) > 0), usual, key=self._fit)

    def share_found(self, entries: Sequence[Entry]) -> float:
        return sum(self.is_on_grid(entry.word) for entry in entries) / max(len(entries), 1)

    def _fit(self, reading: Reading) -> int:
        """Counts the letters of the words that are on the grid, less those of the others."""
        return sum(
            sum(map(str.isalpha, entry.word)) * (1 if self.is_on_grid(entry.word) else -1)
            for entry in reading[0]
        )

    def _without_heading(self, row: Row) -> Iterator[Row]:
        if not self.names_words(row.text):
            yield row
        elif rest := row.text.partition(":")[2].strip(f" *{DELIMITERS}"):
            yield row._replace(text=rest)

    def _read_as(self, rows: Sequence[Row], options: Options) -> Reading:
        lists, skipped = collect([read_lines(rows, options)], self._speller) if rows else ([], [])
        return [entry for each in lists for entry in each.entries], list(skipped)
