"""Reads rows as lists of words. Each row is either taken, or reported as skipped."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from service.errors import (
    Cause,
    InvalidFile,
    InvalidRequest,
    because,
    excerpt,
)
from service.reading.lists import lines, numbers
from service.reading.lists.columns import ColumnNames, Columns, cell_at, find_columns
from service.reading.lists.headings import are_headings, is_a_total, role_of
from service.reading.lists.layouts import Layout, heading_at, title_lines
from service.reading.tables import Row
from service.solver.boards.board import MAX_CLUE_LENGTH, MAX_LISTED_WORDS, MAX_TITLE_LENGTH
from service.solver.budget import Budget
from service.solver.words.speller import Speller

_MAX_SKIPPED = 1000
_EXCERPT_LENGTH = 100
_RULE = re.compile(r"[-=_+|:*~.,;\s\u2500-\u257f]*")
_COMMENT = re.compile(r"\s*(#(?![,;\t|]| \|)|//)")  # A "#" alone heads a column of numbers.
_TO_FILL_IN = re.compile(r"(?:[\w ]{1,20}?:?\s*_{3,}+[\s,;]*+){1,4}")


class Entry(NamedTuple):
    line: int
    word: str  # It is as it was typed.
    clue: str = ""


class Skipped(NamedTuple):
    line: int
    text: str
    cause: Cause
    is_refused: bool = False  # It was meant as a word, unlike a heading or a comment.


@dataclass
class WordList:
    title: str | None
    entries: list[Entry] = field(default_factory=list)


class Reading(NamedTuple):
    layout: Layout
    lists: list[WordList]
    skipped: list[Skipped]


def content_rows(rows: Sequence[Row]) -> list[Row]:
    """Leaves out rules, comments, lines to fill in, and rows that have only a number."""
    return _sifted(rows)[0]


def read_rows(
    rows: Sequence[Row],
    layout: Layout,
    speller: Speller,
    columns: ColumnNames = ColumnNames(),  # noqa: B008
) -> Reading:
    builder = _Builder(speller.paid_by(Budget()))
    rows, others = _sifted(rows)
    for row, cause in others:
        builder.skip(row.number, row.text, cause)
    if rows:
        builder.has_counts = (
            speller.allows_digits and layout == "words" and numbers.have_counts(rows)
        )
        builder.first_numbers = numbers.starting_words(rows) if speller.allows_digits else {}
        match layout:
            case "table":
                _read_table(rows, columns, builder)
            case "rows":
                _read_a_list_a_row(rows, builder)
            case "columns":
                _read_a_list_a_column(rows, builder)
            case _:
                _read_lines(rows, layout, builder)
    return builder.reading(layout)


def read_numbers(
    rows: Sequence[Row], layout: Layout | None, columns: ColumnNames, speller: Speller
) -> Reading | None:
    """Reads rows whose words are all numbers. Returns None for any others."""
    builder = _Builder(speller.paid_by(Budget()))
    kept, others = _sifted(rows, takes_numbers=True)
    if not kept:
        return None
    if layout == "table" or any(columns) or (layout is None and heading_at(kept) is not None):
        if not numbers.fill_the_word_columns(kept, columns):
            return None
        layout = "table"
        _read_table(kept, columns, builder)
    elif layout in (None, "words") and (listed := numbers.listed_in(kept)):
        layout = "words"
        for title, line, number in listed:
            builder.add(title, Entry(line, number), may_be_a_number=True)
    else:
        return None
    for row, cause in others:
        builder.skip(row.number, row.text, cause)
    return builder.reading(layout)


class _Builder:
    """Collects lists that can be made into puzzles as they are."""

    def __init__(self, speller: Speller) -> None:
        self._skipped: list[Skipped] = []
        self.has_counts = False
        self.first_numbers: dict[int, list[tuple[str, str]]] = {}
        self._speller = speller
        self._lists: dict[str | None, WordList] = {}

    def add(self, title: str | None, entry: Entry, *, may_be_a_number: bool = False) -> None:
        """Words with the same title go in one list, wherever they stand."""
        line, word, clue = entry = self._with_its_number(entry)
        try:
            self._speller.spell(word)
        except InvalidRequest as refusal:
            self.skip(line, word or clue, refusal.cause, is_refused=True)
            return
        if not may_be_a_number and (
            cause := numbers.cause_against(word, among_counts=self.has_counts)
        ):
            self.skip(line, word, cause, is_refused=True)
            return
        for reason, text, most in (
            ("clue_too_long", clue, MAX_CLUE_LENGTH),
            ("title_too_long", title, MAX_TITLE_LENGTH),
        ):
            if text and len(text) > most:
                raise InvalidFile(reason, most=most, text=excerpt(text), line=line)
        key = title and unicodedata.normalize("NFKC", title).casefold()
        entries = self._lists.setdefault(key, WordList(title)).entries
        if len(entries) == MAX_LISTED_WORDS:
            raise InvalidFile("too_many_listed_words", most=MAX_LISTED_WORDS, line=line)
        entries.append(entry)

    def skip(self, line: int, text: str, cause: Cause, *, is_refused: bool = False) -> None:
        if len(self._skipped) == _MAX_SKIPPED:
            raise InvalidFile("too_many_skipped", most=_MAX_SKIPPED, line=line)
        self._skipped.append(Skipped(line, text.strip()[:_EXCERPT_LENGTH], cause, is_refused))

    def reading(self, layout: Layout) -> Reading:
        skipped = sorted(self._skipped, key=attrgetter("line", "text"))
        return Reading(layout, list(self._lists.values()), skipped)

    def _with_its_number(self, entry: Entry) -> Entry:
        """Puts back the start of a word such as "101 Dalmatians", which looked like numbering."""
        for number, following in self.first_numbers.get(entry.line, ()):
            if following == entry.word or (entry.clue and following.startswith(entry.word)):
                return entry._replace(word=number + entry.word)
        return entry


def _read_lines(rows: Sequence[Row], layout: Layout, builder: _Builder) -> None:
    title, titles = None, title_lines(rows)
    # A space parts a word from its clue only in a list that uses nothing else.
    has_marks = any(
        lines.has_clue_mark(row) or len(lines.entries(row)) > 1
        for row in rows
        if row.number not in titles
    )
    for at, row in enumerate(rows):
        word, clue = lines.word_and_clue(row, space_will_do=not has_marks)
        heads_a_list = row.number in titles and role_of(word) == "word"
        if heads_a_list or (at == 0 and role_of(word) == "word" and are_headings([word, clue])):
            builder.skip(row.number, row.text, because("skipped_heading"))
        elif row.number in titles and role_of(word) == "title" and clue:
            title = clue
        elif row.number in titles:
            title = lines.entries(row)[0].rstrip(":： ")
        elif layout == "clues":
            builder.add(title, Entry(row.number, word, clue))
        else:
            for each in lines.words_in(*row.cells):
                builder.add(title, Entry(row.number, each))


def _read_table(rows: Sequence[Row], names: ColumnNames, builder: _Builder) -> None:
    columns = find_columns(rows, names)
    headings, body = rows[: columns.first_row], rows[columns.first_row :]
    title = None
    if len(headings) > 1 and columns.title is None and _is_one_text(headings[0]):
        title, headings = ", ".join(filter(None, headings[0].cells)), headings[1:]
    for row in headings:
        builder.skip(row.number, row.text, because("skipped_heading"))
    if (
        len(body) > 1
        and is_a_total(body[-1].text)
        and not columns.clue_in(body[-1], columns.words[0])
    ):
        *body, total = body
        builder.skip(total.number, total.text, because("skipped_total"))
    for row in body:
        # A title is often written only on its first row, or in merged cells.
        title = cell_at(row, columns.title) or title
        entries = [entry for at in columns.words for entry in _entries_in(row, at, columns)]
        for entry in entries:
            builder.add(title, entry, may_be_a_number=entry.word.isdecimal())
        if not entries and lines.entries(row) != [title]:
            builder.skip(row.number, row.text, because("skipped_empty_cell"))


def _entries_in(row: Row, column: int, columns: Columns) -> list[Entry]:
    """A cell that has no clue may hold several words."""
    cell, clue = cell_at(row, column), columns.clue_in(row, column)
    if cell.isdecimal():
        return [Entry(row.number, cell, clue)]
    words = [lines.unmarked(cell)] if clue else lines.words_in(cell)
    return [Entry(row.number, word, clue) for word in words if word]


def _is_one_text(row: Row) -> bool:
    """A space after a comma shows that the comma was typed, and parts no cells."""
    return sum(map(bool, row.cells)) == 1 or ", " in row.text


def _read_a_list_a_row(rows: Sequence[Row], builder: _Builder) -> None:
    for row in rows:
        title, rest = lines.word_and_clue(row)
        words = lines.words_in(*([rest] if lines.has_clue_mark(row) else lines.entries(row)[1:]))
        if are_numbers := numbers.are_words(cells := list(filter(None, row.cells[1:]))):
            words = cells
        if not words or (
            row is rows[0] and role_of(title) == "title" and are_headings([title, words[0]])
        ):
            builder.skip(row.number, row.text, because("skipped_lone_title"))
            continue
        for word in words:
            name = None if role_of(title) == "word" else title
            builder.add(name, Entry(row.number, word), may_be_a_number=are_numbers)


def _read_a_list_a_column(rows: Sequence[Row], builder: _Builder) -> None:
    top, *below = rows
    cells = (
        (column, row.number, cell) for row in below for column, cell in enumerate(row.cells) if cell
    )
    for column, group in groupby(sorted(cells), itemgetter(0)):
        cell_on = {line: cell for _, line, cell in group}
        title = cell_at(top, column) or None
        are_numbers = numbers.are_words(list(cell_on.values()))
        for line, cell in cell_on.items():
            for word in [cell] if are_numbers else lines.words_in(cell):
                builder.add(title, Entry(line, word), may_be_a_number=are_numbers)


def _sifted(
    rows: Sequence[Row], *, takes_numbers: bool = False
) -> tuple[list[Row], list[tuple[Row, Cause]]]:
    """Returns the rows to read, and the rows to skip with their causes. Rules are in neither."""
    kept, others = [], []
    for row in rows:
        if _RULE.fullmatch(row.text):
            continue
        if cause := _cause_to_skip(row, takes_numbers):
            others.append((row, cause))
        else:
            kept.append(row)
    return kept, others


def _cause_to_skip(row: Row, takes_numbers: bool) -> Cause | None:
    if _COMMENT.match(row.text):
        return because("skipped_comment")
    if _TO_FILL_IN.fullmatch(row.text):
        return because("skipped_blank_to_fill")
    if takes_numbers:
        return because("skipped_label") if numbers.is_a_label(row.text.strip()) else None
    return None if lines.entries(row) else because("skipped_marker")
