"""Rows of cells, which are what word lists, dictionaries and grids are all read from."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from service.errors import Cause
from service.reading.text import numbered_lines
from service.solver.words.letters import INVISIBLE

DELIMITERS = "\t;|,"
LINE_BREAK = "\u2028"  # It stands for a line break inside a cell.

# Excel starts a CSV file with this line to name its delimiter.
_STATED_DELIMITER = re.compile(rf'\A(\s*)"?sep=([{DELIMITERS}])"?[ \t,;]*$', re.MULTILINE)
# A spreadsheet puts a cell that has several lines in quotes.
_CELL_OF_SEVERAL_LINES = re.compile(
    rf'(?<![^\n{DELIMITERS}])"(?:[^"\n]|""){{0,2000}}+(?:\n(?:[^"\n]|""){{0,2000}}+){{1,30}}+"'
    rf"(?![^\n{DELIMITERS}])"
)
# Joiners stay, because they shape emoji and some scripts.
_INVISIBLE = re.compile(rf"(?![\u200c\u200d])[{INVISIBLE}]")
_BARS = str.maketrans(dict.fromkeys("│┃║¦", "|"))


class Row(NamedTuple):
    number: int  # This is its line in the file, from 1. Empty rows are left out, so it may skip.
    cells: list[str]  # They have no spaces or quotes around them. A line not yet split has none.
    text: str  # This is the line as it was typed, or a workbook's cells with tabs between them.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Skipped(NamedTuple):
    """A part of a file that was not used, which the answer reports."""

    line: int
    text: str
    cause: Cause


class TextLines:
    """The lines of a text that aren't blank. They can be read many times, and are never held."""

    def __init__(self, text: str) -> None:
        stated = _STATED_DELIMITER.match(text)
        self.stated_delimiter = stated[2] if stated else None
        text = stated[1] + text[stated.end() :] if stated else text
        # A carriage return marks each break inside a cell, since decoded text has no others.
        self._text = _CELL_OF_SEVERAL_LINES.sub(lambda cell: cell[0].replace("\n", "\r"), text)

    def __iter__(self) -> Iterator[Row]:
        breaks = 0
        for number, line in numbered_lines(self._text):
            text = line.replace("\r", LINE_BREAK)
            if not text.isascii():
                text = _INVISIBLE.sub("", text).translate(_BARS)
            if text.strip():
                yield Row(number + breaks, [], text)
            breaks += line.count("\r")


def split(row: Row, separator: str) -> Row:
    """Quotes that aren't a CSV file's, as in `"Moo!" it says`, stay in the text."""
    parts = row.text.split(separator)
    if '"' in row.text and len(separator) == 1 and separator not in '" \r\n':
        with suppress(csv.Error):
            parts = next(
                csv.reader([row.text], delimiter=separator, skipinitialspace=True, strict=True)
            )
    return Row(row.number, [part.strip() for part in parts], row.text)
