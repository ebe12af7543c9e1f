"""Reads the words around a grid with the reader of word lists. The grid settles what is unclear."""

import re
from collections.abc import Iterator, Sequence

from service.errors import (
    InvalidFile,
    excerpt,
)
from service.reading.grids.lines import row_of
from service.reading.lists import lines
from service.reading.lists.layouts import Layout, likely_layouts
from service.reading.lists.reader import Entry, Reading, content_rows, read_rows
from service.reading.tables import Row
from service.solver.boards.board import Board
from service.solver.budget import Budget
from service.solver.play.search import find_matches
from service.solver.words.letters import part_count
from service.solver.words.speller import Speller

_HEADING = re.compile(
    r"(?i)^#+ \w|\b(?:words?|wordlist|list|find|look|answers|palabras?|lista|busca\w*|encuentra"
    r"|mots|wörter|palavras|parole|woorden|слова)\b"
)
_LONGEST_PHRASE = 3
_MAJORITY = 0.51


class ListedWords:
    """Tells words and headings from other lines, for one grid."""

    def __init__(self, board: Board, speller: Speller) -> None:
        self._board = board
        self._speller = speller
        self._known: dict[str, bool] = {}

    def is_on_grid(self, text: str) -> bool:
        if text not in self._known:
            word = self._speller.word_or_none(text) or ""
            is_word = part_count(word) > 1 and ":" not in text.rstrip(":")
            self._known[text] = is_word and bool(find_matches(word, self._board, 1, Budget())[0])
        return self._known[text]

    def has_word(self, row: Row) -> bool:
        """Says whether the row lists a word that is on the grid."""
        if not lines.entries(row):
            return False
        before, after = lines.word_and_clue(row)
        texts = [before, *lines.words_in(after)] if ":" in row.text else lines.words_in(row.text)
        return any(map(self.is_on_grid, [before, *self._parted(texts, portion=0.5)]))

    def is_heading(self, row: Row) -> bool:
        """Says whether the row is like `Words to find`, or starts like `Animals: cat, dog`."""
        if not lines.entries(row):
            return False
        first, *others = lines.entries(row)
        before, colon, after = first.partition(":")
        if not colon:
            is_alone = (
                not others and first == row.cells[-1].strip("*") and not lines.has_clue_mark(row)
            )
            return is_alone and bool(_HEADING.search(first)) and not self.has_word(row)
        if not others and after.rstrip(" _.*")[-1:] in ("", ":"):
            return True
        return not self.is_on_grid(before) and (bool(_HEADING.search(before)) or self.has_word(row))

    def read(self, rows: Sequence[Row]) -> list[Entry]:
        reading = self._best_reading(rows)
        for line, text, cause, is_refused in reading.skipped:
            if is_refused:
                raise InvalidFile("bad_listed_word", text=excerpt(text), cause=cause, line=line)
        return self._entries(reading)

    def are_a_list(self, rows: Sequence[Row], portion: float) -> bool:
        """Says whether two of the rows' words, and this portion of them, are on the grid."""
        entries = self._entries(self._best_reading(rows))
        found_count = sum(self.is_on_grid(entry.word) for entry in entries)
        return found_count >= max(2, portion * len(entries))

    def _best_reading(self, rows: Sequence[Row]) -> Reading:
        """Of the layouts that the rows could be in, takes the one that best fits the grid."""
        rows = content_rows([each for row in rows for each in self._without_heading(row)])
        if not rows:
            return Reading("words", [], [])
        likely = likely_layouts(rows, is_handwritten=True)
        may_have_clues = len(rows) > 1 or lines.has_clue_mark(rows[0])
        layouts: list[Layout] = (
            list(dict.fromkeys(["words", *likely])) if may_have_clues else ["words"]
        )

        def fit(reading: Reading) -> tuple[bool, float, bool]:
            are_found = [self.is_on_grid(entry.word) for entry in self._entries(reading)]
            score = sum(1 if is_found else -0.5 for is_found in are_found)
            return any(are_found), score if any(are_found) else 0, reading.layout in likely

        return max((self._read_as(layout, rows) for layout in layouts), key=fit)

    def _without_heading(self, row: Row) -> Iterator[Row]:
        if not self.is_heading(row):
            yield row
        elif ":" in row.text:
            yield row_of(row.number, row.text.rpartition(":")[2])

    def _read_as(self, layout: Layout, rows: Sequence[Row]) -> Reading:
        if layout == "words":
            is_one_line = len(rows) == 1 and len(lines.words_in(*rows[0].cells)) == 1
            rows = [
                row._replace(
                    cells=self._parted(
                        lines.words_in(*row.cells), portion=0 if is_one_line else _MAJORITY
                    )
                )
                for row in rows
            ]
        return read_rows(rows, layout, self._speller)

    def _entries(self, reading: Reading) -> list[Entry]:
        """A line that looked like a list's title is a word after all, if it is on the grid."""
        entries: list[Entry] = []
        for each in reading.lists:
            if reading.layout in ("words", "clues") and self.is_on_grid(title := each.title or ""):
                entries.append(Entry(each.entries[0].line, title))
            entries += each.entries
        return entries

    def _parted(self, texts: Sequence[str], portion: float) -> list[str]:
        """Asks the grid whether a space is inside one entry, as in `oso polar`, or between two.

        A text is parted if at least `portion` of its parts are on the grid.
        """
        words = []
        for text in texts:
            is_whole = " " not in text or ":" in text or self.is_on_grid(text)
            phrases = [text] if is_whole else list(self._phrases(text))
            # Two letters are on most grids by chance, so they say little.
            telling = [phrase for phrase in phrases if len(phrase) > 2] or phrases
            are_words = sum(map(self.is_on_grid, telling)) >= portion * len(telling)
            words += phrases if are_words else [text]
        return words

    def _phrases(self, text: str) -> Iterator[str]:
        parts = [part for part in text.split() if any(map(str.isalpha, part))]
        at = 0
        while at < len(parts):
            lengths = range(min(_LONGEST_PHRASE, len(parts) - at), 1, -1)
            length = next((n for n in lengths if self.is_on_grid(" ".join(parts[at : at + n]))), 1)
            yield " ".join(parts[at : at + length])
            at += length
