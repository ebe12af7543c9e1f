"""Finds a table's heading, and which of its columns have the words, the clues and the titles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from service.errors import (
    InvalidRequest,
    excerpt,
)
from service.reading.lists.headings import Role, role_of
from service.reading.lists.layouts import heading_at
from service.reading.tables import PADDING, Row

_SAMPLE_ROWS = 50


class ColumnNames(NamedTuple):
    """Each names a column by its heading, or by its number from 1."""

    word: str | None = None
    clue: str | None = None
    title: str | None = None


class Columns(NamedTuple):
    first_row: int  # The rows before this index are the heading, and what stands above it.
    width: int  # This is the number of cells in the heading.
    words: Sequence[int]
    clues: Mapping[int, int]  # It gives the column of clues for each column of words that has one.
    title: int | None

    def word_cells(self, row: Row) -> list[str]:
        return [cell_at(row, column) for column in self.words]

    def clue_in(self, row: Row, word_column: int) -> str:
        column = self.clues.get(word_column)
        clue = cell_at(row, column)
        # A clue that comes last may have commas in it and no quotes, so that it makes more cells.
        if clue and column == self.width - 1 < len(row.cells) - 1 and "\t" not in row.text:
            clue = _text_from(row, self.width - 1)
        return " ".join(clue.split())


def find_columns(rows: Sequence[Row], names: ColumnNames) -> Columns:
    """A column that isn't named is known by its heading. `rows` need only be the first few."""
    at = _heading_at(rows, names)
    heading, body = rows[at], rows[at + 1 : at + _SAMPLE_ROWS]
    width = max(len(row.cells) for row in (heading, *body))
    found = _columns_by_role(heading.cells, names, width)
    title = min(found["title"], default=None)
    others = [column for column in range(width) if column not in (*found["clue"][:1], title)]
    words = _headed_alike(found["word"], heading) or [_first_with_letters(others, body)]
    # Tables may stand side by side, each with its own clues.
    clues = found["clue"] if len(found["clue"]) >= len(words) else found["clue"][:1] * len(words)
    first_row = at if _is_data(heading, body, title) else at + 1
    return Columns(
        first_row, len(heading.cells), words, dict(zip(words, clues, strict=False)), title
    )


def _headed_alike(columns: Sequence[int], heading: Row) -> list[int]:
    """Columns like "Word 1" and "Word 2" both hold words, but "Word" and "Answer" may not."""
    names = {column: cell_at(heading, column).casefold() for column in columns}
    numbered = [column for column in columns if names[column][-1:].isdigit()]
    return numbered or [column for column in columns if names[column] == names[columns[0]]]


def cell_at(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _heading_at(rows: Sequence[Row], names: ColumnNames) -> int:
    """Prefers a row with a heading that was asked for, then a usual heading, then a wide row."""
    wanted = {name.casefold() for name in names if name and not name.isdecimal()}
    top = rows[:_SAMPLE_ROWS]
    for at, row in enumerate(top):
        if wanted.intersection(map(str.casefold, row.cells)):
            return at
    if (usual := heading_at(rows)) is not None:
        return usual
    return next((at for at, row in enumerate(top) if sum(map(bool, row.cells)) > 1), 0)


def _columns_by_role(heading: list[str], names: ColumnNames, width: int) -> dict[Role, list[int]]:
    asked: dict[Role, str | None] = {"word": names.word, "clue": names.clue, "title": names.title}
    named = {role: _column(name, role, heading, width) for role, name in asked.items() if name}
    found = {role: [named[role]] if role in named else [] for role in asked}
    for column, cell in enumerate(heading):
        if (role := role_of(cell)) and role not in named and column not in named.values():
            found[role].append(column)
    return found


def _first_with_letters(columns: Sequence[int], body: Sequence[Row]) -> int:
    for column in columns:
        if any(character.isalpha() for row in body for character in cell_at(row, column)):
            return column
    raise InvalidRequest("no_word_column", "word_column")


def _is_data(first: Row, body: Sequence[Row], title: int | None) -> bool:
    """A first row that has a number, or the same title as the next row, is no heading."""
    if body and cell_at(first, title) and cell_at(first, title) == cell_at(body[0], title):
        return True
    has_number = any(cell.replace(".", "").isdigit() for cell in first.cells)
    return has_number and heading_at([first, *body]) != 0


def _text_from(row: Row, column: int) -> str:
    start = 0
    for cell in row.cells[:column]:
        start = row.text.index(cell, start) + len(cell)
    return row.text[row.text.index(row.cells[column], start) :].rstrip(PADDING)


def _column(name: str, role: Role, heading: Sequence[str], width: int) -> int:
    folded = [cell.casefold() for cell in heading]
    if name.isdecimal() and 1 <= int(name) <= width:
        return int(name) - 1
    if name.casefold() in folded:
        return folded.index(name.casefold())
    names = list(map(excerpt, filter(None, heading[:20])))
    raise InvalidRequest("no_column", f"{role}_column", name=excerpt(name), most=width, names=names)
