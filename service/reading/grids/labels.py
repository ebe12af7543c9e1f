"""Recognises and checks the row labels, column labels and stated size around a grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from service.errors import (
    InvalidFile,
)
from service.reading.grids.lines import Line
from service.reading.tables import DELIMITERS
from service.solver.boards.grid import Grid

_LABEL = re.compile(r"[0-9]{1,4}[.:)]?|\.\.\.|…")
_LAST_LABELS = ("n", "m", "N", "M")  # Labels may end in one of these, as in 1, 2, ..., n.
_SIZE = re.compile(r"([0-9]{1,9})(?:(?:\s*[xX×]\s*|\s+)([0-9]{1,9}))?")
_FIRST_CELL = re.compile(rf"[^\s{DELIMITERS}]*[\s{DELIMITERS}]*")


def with_labels(lines: Sequence[Line]) -> Iterator[Line]:
    """Marks the lines that state a size or label the columns, and sets each row's label aside."""
    previous: Line | None = None
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        if _is_numbering(line) or (below and _is_lettering(line, below)):
            previous = replace(line, is_numbering=True)
        elif _has_number(line) or (previous and _continues_labels(line, previous, below)):
            previous = _without_label(line)
        else:
            previous = line
        yield previous


def tiles_of(rows: Sequence[Line]) -> list[list[str]]:
    """Labels count as such only if every row has one, so that a stray digit is still refused."""
    if all(row.label for row in rows):
        _check_row_numbers(rows)
        return [list(row.tiles) for row in rows]
    return [[row.label, *row.tiles] if row.label else list(row.tiles) for row in rows]


def stated_heights(lines: Sequence[Line]) -> set[int]:
    return {size[0] for line in lines if line.is_numbering and (size := _size(line))}


def check_stated_sizes(above: Sequence[Line], first_row: Line, grid: Grid) -> None:
    """Refuses a stated size, or column numbers, that disagree with the rows."""
    for line in above:
        columns = _numbered_columns(line)
        stated = _size(line) or (columns and (grid.height, columns))
        if stated and columns != grid.width and stated != (grid.height, grid.width):
            raise InvalidFile(
                "stated_size_differs",
                stated_height=stated[0],
                stated_width=stated[1],
                grid_line=first_row.number,
                height=grid.height,
                width=grid.width,
                line=line.number,
            )


def _is_numbering(line: Line) -> bool:
    labels = list(filter(None, line.cells))
    if len(labels) > 2 and labels[-1] in _LAST_LABELS:
        labels.pop()
    has_digit = any(map(str.isdigit, line.text))
    return has_digit and (_size(line) is not None or all(map(_LABEL.fullmatch, labels)))


def _is_lettering(line: Line, below: Line) -> bool:
    """Says whether the line names the columns A, B, C above numbered rows, as spreadsheets do."""
    is_in_order = ascii_uppercase.startswith("".join(line.cells).upper())
    return is_in_order and _has_number(below) and not _is_numbering(below)


def _has_number(line: Line) -> bool:
    return len(line.cells) > 1 and bool(_LABEL.fullmatch(line.cells[0]))


def _continues_labels(line: Line, previous: Line, below: Line | None) -> bool:
    """A letter is a label if it is the `n` after numbers, or is next in A, B, C under numbers."""
    label = line.cells[0].upper()
    if len(line.cells) < 2 or len(label) != 1:
        return False
    if previous.is_numbering:
        starts_letters = label == "A" and below is not None and below.cells[0].upper() == "B"
        return starts_letters and _without_label(line).width == _numbered_columns(previous)
    if previous.label.isalpha():
        return ord(label) == ord(previous.label.upper()) + 1
    return bool(previous.label) and label in _LAST_LABELS and len(line.cells) > len(previous.cells)


def _without_label(line: Line) -> Line:
    return replace(line, label=line.cells[0], text=_FIRST_CELL.sub("", line.text, count=1))


def _size(line: Line) -> tuple[int, int] | None:
    size = _SIZE.fullmatch(" ".join(line.cells))
    return (int(size[1]), int(size[2] or size[1])) if size else None


def _numbered_columns(line: Line) -> int | None:
    """Counts the columns if the line numbers them from 0 or 1."""
    cells = list(filter(None, line.cells))
    runs = ([str(first + at) for at in range(len(cells))] for first in (0, 1))
    return len(cells) if cells in runs else None


def _check_row_numbers(rows: Sequence[Line]) -> None:
    labels = [row.label.rstrip(".:)") for row in rows]
    if labels == [str(number) for number in range(len(rows), 0, -1)]:
        return
    offsets = [(at, int(label) - at) for at, label in enumerate(labels) if label.isdigit()]
    for at, offset in offsets:
        if offset != offsets[0][1]:
            raise InvalidFile("label_out_of_sequence", label=rows[at].label, line=rows[at].number)
