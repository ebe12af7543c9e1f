"""Accounts for every line around a grid, as a title, a note or words. Any other is refused."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from service.errors import (
    InvalidFile,
    excerpt,
)
from service.reading.grids.lines import CUTS, Line, row_of
from service.reading.grids.listed_words import ListedWords
from service.reading.grids.rows import RowFinder
from service.reading.lists.headings import role_of
from service.reading.tables import DELIMITERS, Row
from service.solver.boards.board import MAX_TITLE_LENGTH

_COLUMN_GAP = re.compile(rf"\s\s|[{DELIMITERS}]")
_FOOTER = re.compile(r"(?i)https?://|www\.|\w\.(?:com|org|net)\b|©|^\W*(?:page|página) \d")


class Margins:
    def __init__(self, rows: Sequence[Line], words: ListedWords) -> None:
        self._rows = rows
        self._words = words
        self._finder = RowFinder(rows, words)

    def above(
        self, lines: Sequence[Line], *, has_other_words: bool
    ) -> tuple[str | None, list[Row]]:
        """Returns the title, and the rows that list words."""
        start = self._start_of_list(lines, has_other_words)
        self._check_are_notes(lines[:start])
        if lines and self._may_be_a_row(lines[-1], self._rows[0]):
            raise _title_or_row(lines[-1])
        titles = (_as_title(line) for line in lines[:start] if not line.is_numbering)
        return next(filter(None, titles), None), _rows_of(lines[start:])

    def beside(self) -> list[Row]:
        rows = [row_of(line.number, line.beside) for line in self._rows if line.beside]
        listed = [row for row in rows if not self._words.is_heading(row)]
        are_tiles = [row for row in listed if 2 * len(row.text.split()) > len(row.text)]
        strays = are_tiles or [row for row in listed if not self._words.has_word(row)]
        if are_tiles or 2 * len(strays) > len(listed):
            raise InvalidFile("stray_text", text=excerpt(strays[0].text), line=strays[0].number)
        return rows

    def below(self, lines: Sequence[Line], *, is_sized: bool) -> list[Row]:
        """Lines are words if they have a heading, or if enough of them are on the grid."""
        lines = [line for line in lines if not (line.is_numbering or self._is_a_footer(line))]
        self._check_have_no_grid(lines)
        if not lines or is_sized:
            return _rows_of(lines)
        first, last_row = lines[0], self._rows[-1]
        unheaded = list(takewhile(lambda line: not self._finder.is_heading(line), lines))
        is_set_apart = not self._finder.touches(first, last_row)
        enough = min(len(unheaded), 1) if is_set_apart else len(unheaded) / 2
        found = sum(map(self._finder.is_word, unheaded))
        if found >= enough and not self._may_be_a_row(first, last_row):
            return _rows_of(lines)
        if first.width == last_row.width:
            raise InvalidFile("row_or_words", line=first.number)
        raise InvalidFile("ragged_row_or_words", usual=last_row.width, line=first.number)

    def _start_of_list(self, lines: Sequence[Line], has_other_words: bool) -> int:
        """A list starts with the paragraph that has the first word. One word alone is a title."""
        first = next(filter(self._finder.is_word, lines), None)
        if first is None:
            return len(lines)
        paragraph = next(each for each in self._finder.paragraphs(lines) if first in each)
        headings = list(filter(self._finder.is_heading, paragraph[: paragraph.index(first) + 1]))
        top = headings[-1] if headings else paragraph[0]
        # The file's first line is its title, unless it has a word itself.
        start = lines.index(top) or int(top is not first)
        if headings:
            return start
        may_be_a_title = start == len(lines) - 1 and not _COLUMN_GAP.search(first.text)
        if may_be_a_title and has_other_words:
            return len(lines)
        is_list = self._words.are_a_list(_rows_of(lines[start:]), 1 if may_be_a_title else 0.5)
        return start if is_list else len(lines)

    def _is_a_footer(self, line: Line) -> bool:
        return bool(_FOOTER.search(line.row.text)) and not self._words.is_on_grid(line.cells[0])

    def _check_have_no_grid(self, lines: Sequence[Line]) -> None:
        for upper, lower in pairwise(lines):
            if (
                upper.is_mostly_single_letters
                and self._finder.resembles_a_row(upper)
                and self._finder.resembles_a_row(lower)
            ):
                raise second_grid(upper)

    def _check_are_notes(self, lines: Sequence[Line]) -> None:
        model = self._rows[0]
        for upper, lower in pairwise(lines):
            is_unlike_rows = upper.style == "solid" and model.style == "spaced"
            are_titles = is_unlike_rows or upper.case == "capitalised"
            if upper.makes_a_rectangle_with(lower) and not are_titles:
                raise InvalidFile("titles_or_grid", next_line=lower.number, line=upper.number)
        # Column labels or a size show where the grid starts, and a square lacks no row.
        for line in takewhile(lambda line: not line.is_numbering, reversed(lines)):
            if self._finder.resembles_a_row(line) and len(self._rows) != model.width:
                raise _title_or_row(line)

    def _may_be_a_row(self, line: Line, nearest_row: Line) -> bool:
        """A line that touches the grid may be a row that is written differently, or has words."""
        if line.is_numbering or not self._finder.touches(line, nearest_row):
            return False
        return self._is_as_wide(line, nearest_row) or self._has_a_row_in_it(line)

    def _is_as_wide(self, line: Line, row: Line) -> bool:
        letters = "".join(line.cells)
        if (
            re.search(r"[\d:-]", letters)
            or self._finder.is_word(line)
            or self._finder.is_heading(line)
        ):
            return False
        # A space may have slipped into a row, or have taken a letter's place.
        is_a_broken_row = row.width in (len(letters), len(line.text)) and line.has_case_of(row)
        return is_a_broken_row or (
            line.style != "prose" and row.width in (line.width, len(letters))
        )

    def _has_a_row_in_it(self, line: Line) -> bool:
        parts = (cut(line) for cut in CUTS if _COLUMN_GAP.search(line.text))
        return any(
            self._finder.resembles_a_row(part, slack=1) and not self._words.is_on_grid(part.text)
            for part in parts
            if part.beside
        )


def second_grid(line: Line) -> InvalidFile:
    return InvalidFile("second_grid", line=line.number)


def _title_or_row(line: Line) -> InvalidFile:
    return InvalidFile("title_or_row", text=excerpt(line.text), line=line.number)


def _rows_of(lines: Sequence[Line]) -> list[Row]:
    return [line.row for line in lines if not line.is_numbering]


def _as_title(line: Line) -> str | None:
    """A heading such as `Words:`, a line for a pupil's name, or a long note is no title."""
    text = " ".join(line.row.text.strip(f" #*={DELIMITERS}").split())
    is_other = text.endswith(":") or "__" in text or role_of(text) or len(text) > MAX_TITLE_LENGTH
    return None if is_other else text
