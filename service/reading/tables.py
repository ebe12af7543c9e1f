"""Turns a file into rows of cells. Grids, dictionaries and puzzle lists are all read from them.

Every kind of file is first made delimited text, so one function does the splitting for them all.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from service.errors import (
    InvalidFile,
    InvalidRequest,
    excerpt,
)
from service.reading.json_rows import JSON_START, json_rows
from service.reading.text import UploadedFile, decode, numbered_lines
from service.reading.workbook import Sheet, is_workbook, read_sheets
from service.solver.words.letters import INVISIBLE

DELIMITERS = "\t;|,"
PADDING = f" {DELIMITERS}"  # Empty cells leave these at the ends of a row.

_SAMPLE_LINES = 200
_SAMPLE_LINE_LENGTH = 2000
_QUOTED = re.compile(r'"[^"]*"')
_ANY_DELIMITER = re.compile(f"[{DELIMITERS}]")
# Excel starts a CSV file with this line to name its delimiter.
_STATED_DELIMITER = re.compile(rf'\A(\s*)"?sep=([{DELIMITERS}])"?[ \t,;]*$', re.MULTILINE)
# A spreadsheet puts a cell that has several lines in quotes.
_CELL_OF_SEVERAL_LINES = re.compile(
    rf'(?<![^\n{DELIMITERS}])"(?:[^"\n]|""){{0,2000}}+(?:\n(?:[^"\n]|""){{0,2000}}+){{1,10}}+"'
    rf"(?![^\n{DELIMITERS}])(.*)"
)
_LINE_BREAK = "\u2028"  # Inside a cell, it parts words but not rows. In a clue it is a space.
# Joiners stay, because they shape emoji and some scripts.
_INVISIBLE = re.compile(rf"(?![\u200c\u200d])[{INVISIBLE}]")
_BARS = str.maketrans(dict.fromkeys("│┃║¦", "|"))


class Row(NamedTuple):
    number: int  # This is its line in the file, from 1. Empty rows are left out, so it may skip.
    cells: list[str]  # They have no spaces or quotes around them. The last one is not empty.
    text: str  # This is the whole row, with its delimiters and spaces but with no CSV quotes.


class Table(NamedTuple):
    text: str
    delimiter: str
    is_handwritten: bool = True  # A workbook and JSON are not, so their cells need no guessing.
    sheet: str | None = None
    is_json: bool = False
    has_keys: bool = False  # It was made from JSON objects, so its heading is no line of the file.
    margin: int = 0  # This many empty columns on the left of a sheet are not in the text.

    def with_margin(self) -> "Table":
        """Puts the empty columns back, so that a column has the number that its sheet gives it."""
        if not self.margin:
            return self
        return self._replace(text=re.sub(r"(?m)^(?=.)", "\t" * self.margin, self.text), margin=0)

    def rows(self) -> Iterator[Row]:
        return rows_in(self.text, self.delimiter)


def read_tables(file: UploadedFile, max_bytes: int) -> list[Table]:
    """Returns a table for each sheet that has anything on it, or for the one that is named."""
    if is_workbook(file.data):
        sheets = read_sheets(file.data, file.sheet, max_bytes)
        tables = [_sheet_table(sheet) for sheet in sheets if sheet.rows]
        return tables or [Table("", ",")]
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", decode(file).text)
    if file.sheet is not None:
        raise InvalidRequest("sheet_without_workbook", "sheet")
    if JSON_START.match(text):
        items, has_keys = json_rows(text, max_bytes)
        return [_table_of(enumerate(items, 1))._replace(is_json=True, has_keys=has_keys)]
    if stated := _STATED_DELIMITER.match(text):
        text = stated[1] + text[stated.end() :]
    if '"' in text:
        text = _CELL_OF_SEVERAL_LINES.sub(_on_one_line, text)
    if any(chr(bar) in text for bar in _BARS):
        text = text.translate(_BARS)
    return [Table(text, stated[2] if stated else _usual_delimiter(text))]


def read_table(file: UploadedFile, max_bytes: int) -> Table:
    """Reads a file that is to hold one thing, such as a grid."""
    first, *others = tables = read_tables(file, max_bytes)
    if others:
        raise InvalidFile("several_sheets", names=[excerpt(t.sheet or "") for t in tables[:10]])
    return first


def rows_in(text: str, delimiter: str, first_number: int = 1) -> Iterator[Row]:
    for number, line in numbered_lines(text, first_number):
        parts = _split(line if line.isascii() else _INVISIBLE.sub("", line), delimiter)
        cells = [part.strip() for part in parts]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, cells, delimiter.join(parts))


def _split(line: str, delimiter: str) -> list[str]:
    """Quotes that aren't a CSV file's, as in `"Moo!" it says`, stay in the text."""
    if '"' in line:
        try:
            return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            pass
    return line.split(delimiter)


def _usual_delimiter(text: str) -> str:
    """Picks the one that most lines have. A tie goes to the one that most often comes first."""
    sample = islice(numbered_lines(text), _SAMPLE_LINES)
    found = [
        _ANY_DELIMITER.findall(_QUOTED.sub("", line[:_SAMPLE_LINE_LENGTH])) for _, line in sample
    ]

    def support(delimiter: str) -> tuple[int, int, bool]:
        lines = [each for each in found if delimiter in each]
        return (
            len(lines),
            sum(each[0] == delimiter for each in lines),
            not lines and delimiter == ",",
        )

    return max(DELIMITERS, key=support)


def _on_one_line(cell: re.Match[str]) -> str:
    """The line breaks move to the end of the row, so that later lines keep their numbers."""
    return cell[0].replace("\n", _LINE_BREAK) + "\n" * cell[0].count("\n")


def _sheet_table(sheet: Sheet) -> Table:
    margin = max(sheet.columns[0] - 2, 0)
    rows = []
    for row in sheet.rows:
        cells = dict(zip(sheet.columns, row.cells, strict=False))
        texts = [cells.get(column, "") for column in range(margin + 1, max(cells) + 1)]
        rows.append((row.number, [text.replace(_LINE_BREAK, "\n") for text in texts]))
    return _table_of(rows)._replace(sheet=sheet.title, margin=margin)


def _table_of(rows: Iterable[tuple[int, list[str]]]) -> Table:
    lines, last_number = [], 1
    for number, cells in rows:
        lines.append("\n" * (number - last_number) + "\t".join(map(_as_text, cells)))
        last_number = number
    return Table("".join(lines), "\t", is_handwritten=False)


def _as_text(cell: str) -> str:
    cell = _LINE_BREAK.join(" ".join(line.split()) for line in cell.strip().split("\n"))
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell
