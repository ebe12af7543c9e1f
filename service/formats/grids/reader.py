"""Reads a grid from a file, and refuses to guess where the file can be read two ways."""

import json
import re
from collections.abc import Sequence

from service.errors import InvalidFile, InvalidRequest
from service.formats.grids.labels import check_stated_sizes, without_row_labels
from service.formats.grids.table import Line, read_table, tiles_in
from service.formats.grids.titles import split_at_first_row
from service.formats.text import decode
from service.solver.boards.grid import Grid, grid_from_rows
from service.solver.budget import MICROSECOND, Budget

_JSON_START = re.compile(r'\s*(\[\s*["\[\]]|\{\s*")')


def read_grid(data: bytes, max_side: int, budget: Budget) -> Grid:
    budget.spend_on_input(len(data) * MICROSECOND)
    text = decode(data)
    if _JSON_START.match(text):
        return _from_json(text, max_side, budget)
    above, rows = split_at_first_row(read_table(text, max_side))
    rows = without_row_labels(rows, above)
    try:
        grid = grid_from_rows([_tiles(row) for row in rows], max_side, budget)
    except InvalidRequest as error:
        row = _row_of(error)
        detail = error.detail + (" If it is a title, remove it." if row == 0 else "")
        raise InvalidFile(detail, rows[-1 if row is None else row].number) from None
    check_stated_sizes(above, rows, grid)
    return grid


def _from_json(text: str, max_side: int, budget: Budget) -> Grid:
    try:
        document = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise InvalidFile(f"This is not valid JSON: {error.msg}.", error.lineno) from None
    except RecursionError:
        raise InvalidFile("This JSON is nested too deeply to be a list of rows.") from None
    rows = document.get("rows") if isinstance(document, dict) else document
    if not isinstance(rows, list) or not all(map(_is_row, rows)):
        raise InvalidFile("A JSON grid is a list of rows, each a string or a list of strings.")
    try:
        return grid_from_rows(rows, max_side, budget)
    except InvalidRequest as error:
        row = _row_of(error)
        raise InvalidFile(
            error.detail if row is None else f"Row {row + 1}: {error.detail}"
        ) from None


def _is_row(row: object) -> bool:
    return isinstance(row, str) or (isinstance(row, list) and all(isinstance(t, str) for t in row))


def _row_of(error: InvalidRequest) -> int | None:
    steps = error.faults[0].pointer.split("/")
    return int(steps[1]) if len(steps) > 1 else None


def _tiles(row: Line) -> Sequence[str]:
    if "" in row.cells:
        raise InvalidFile(
            f"Cell {row.cells.index('') + 1} is empty. Give it a letter, or # for a blocked cell.",
            row.number,
        )
    return list(tiles_in(row.cells))
