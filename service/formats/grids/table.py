"""Splits the text of a grid file into cells, whatever separates them."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from service.errors import InvalidFile
from service.formats.text import numbered_lines
from service.solver.boards.grid import split_row

_DELIMITERS = "\t,;|"
_BARS = str.maketrans(dict.fromkeys("│┃║¦", "|"))
_DECORATION = re.compile(
    r"""[\s,;|"]* | [-=_+|:.\s\u2500-\u257f]* | "?sep=."?[\s,;]*""", re.VERBOSE
)
_MAX_LINE_LENGTH = 20_000
_SPARE_LINES = 50  # For titles and labels.


class Line(NamedTuple):
    number: int
    cells: list[str]  # An empty string is an empty cell.

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def read_table(text: str, max_rows: int) -> list[Line]:
    """Leaves out rules, empty rows, and the empty columns on either side."""
    lines = []
    for number, line in numbered_lines(text):
        if len(line) > _MAX_LINE_LENGTH:
            raise InvalidFile("This line is far too long to be a row of a grid.", number)
        if not _DECORATION.fullmatch(line.strip()):
            lines.append((number, line.translate(_BARS)))
        if len(lines) > max_rows + _SPARE_LINES:
            raise InvalidFile(f"A grid has at most {max_rows} rows.", number)
    delimiter = _delimiter([line for _, line in lines])
    table = [Line(number, _cells(line, delimiter, number)) for number, line in lines]
    table = [line for line in table if line.cells]
    margins = Counter(_margin(line.cells) for line in reversed(table))
    usual_margin = margins.most_common(1)[0][0] if table else 0
    return [
        Line(number, _split_further(cells[min(usual_margin, _margin(cells)) :]))
        for number, cells in table
    ]


def _delimiter(lines: Sequence[str]) -> str:
    """The one that most lines have. Others that only pad the ends of lines lose a tie."""

    def spread(delimiter: str) -> tuple[int, int]:
        inside = sum(delimiter in line.strip().strip(delimiter) for line in lines)
        return inside + sum(delimiter in line for line in lines), inside

    best = max(_DELIMITERS, key=spread)
    return best if spread(best)[0] else " "


def _cells(line: str, delimiter: str, number: int) -> list[str]:
    if delimiter == " " or delimiter not in line:
        cells = [" ".join(_unquoted(word) for word in line.split())]
    else:
        try:
            row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            raise InvalidFile("The quotes on this line don't pair up.", number) from None
        cells = [_unquoted(cell.strip()) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _unquoted(cell: str) -> str:
    """Also without Markdown's emphasis."""
    return cell.strip("\"'“”‘’`*").strip()


def _margin(cells: Sequence[str]) -> int:
    return next(at for at, cell in enumerate(cells) if cell)


def _split_further(cells: list[str]) -> list[str]:
    """A row may sit whole in one cell, with its label in another."""
    if sum(map(bool, cells)) > 2:
        return cells
    return [word for cell in cells for word in cell.split() or [""]]


def tiles_in(cells: Sequence[str]) -> Sequence[str]:
    """A row of one cell has its letters run together."""
    return split_row(cells[0]) if len(cells) == 1 else cells
