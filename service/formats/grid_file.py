"""Reads a grid from a file, and refuses to guess where the file can be read two ways."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from service.formats.table import Line, read_table
from service.formats.text import decode
from service.solver.errors import InvalidFile, InvalidRequest, quoted
from service.solver.grid import Grid, Row, grid_from_rows, split_row
from service.solver.letters import BLOCKED, MAX_TILE_LETTERS, letter_count

_JSON_START = re.compile(r'\s*(\[\s*["\[\]]|\{\s*")')
_LABEL = re.compile(r"\d{1,4}[.:)]?|\.\.\.|…")
_SIZE = re.compile(r"(\d{1,9})(?:\s*[xX×]\s*|\s+)?(\d{1,9})?")


def read_grid(data: bytes, max_side: int) -> Grid:
    text = decode(data)
    if _JSON_START.match(text):
        return _from_json(text, max_side)
    above, rows = _split_at_first_row(read_table(text, max_side))
    rows = _without_labels(rows, above)
    try:
        grid = grid_from_rows([_tiles(row) for row in rows], max_side)
    except InvalidRequest as error:
        row = _row_of(error)
        detail = error.detail + (" If it is a title, remove it." if row == 0 else "")
        raise InvalidFile(detail, rows[-1 if row is None else row].number) from None
    _check_above(above, rows, grid)
    return grid


def _from_json(text: str, max_side: int) -> Grid:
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
        return grid_from_rows(rows, max_side)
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


def _split_at_first_row(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Titles, sizes and column labels; then the rows."""
    body = [line for line in lines if not _is_numbering(line)]
    if not body:
        raise InvalidFile("The file holds no grid. Put one row of letters on each line.")
    # Titles come first, so the lower half shows what a row looks like here.
    samples = [_unlabelled(line) for line in body[len(body) // 2 :]]
    width = Counter(len(_split(cells)) for cells in samples).most_common(1)[0][0]
    model = next(cells for cells in samples if len(_split(cells)) == width)
    labelled = _unlabelled(body[-1]) != body[-1].cells
    for at, line in enumerate(lines):
        if line is body[-1] or not (
            _is_numbering(line)
            or (labelled and _is_lettering(line))
            or _is_title(line, model, lines[at + 1 :])
        ):
            return lines[:at], lines[at:]
    raise AssertionError("The last row ends the loop.")


def _is_title(line: Line, model: Sequence[str], below: Sequence[Line]) -> bool:
    """Whether a line above the grid is a title rather than a row like `model`, sound or not."""
    cells = _unlabelled(line)
    text, model_text = "".join(cells), "".join(model)
    width = len(_split(model))
    spaced, model_spaced = len(cells) > 1, len(model) > 1
    same_case = _case_of(text) == _case_of(model_text) or None in map(_case_of, (text, model_text))
    single_letters = sum(letter_count(cell) <= 1 for cell in cells)
    all_tiles = all(letter_count(cell) <= MAX_TILE_LETTERS for cell in cells)
    gaps = [
        later.number - earlier.number for earlier, later in zip([line, *below], below, strict=False)
    ]
    set_apart = _is_numbering(below[0]) or (len(gaps) > 1 and gaps[0] > max(gaps[1:]))

    if spaced and (2 * single_letters > len(cells) or (model_spaced and all_tiles and same_case)):
        return False
    fits = len(cells) == width and all_tiles if spaced else len(split_row(text)) == width
    if spaced and not model_spaced and same_case:
        fits = letter_count(text) == width
    if not spaced and not model_spaced and same_case:
        completes_a_square = fits and len(below) + 1 == width
        if not set_apart or completes_a_square:
            return False
    if fits and text.replace(BLOCKED, "").isalpha() and not _is_numbering(below[0]):
        raise InvalidFile(
            f"{quoted(line.text)} could be a title or a row. "
            "Remove it, or write it like the other rows.",
            line.number,
        )
    return True


def _case_of(text: str) -> str | None:
    text = text.replace("Qu", "").replace("ß", "")
    if text.upper() == text.lower():
        return None
    return "upper" if text.isupper() else "lower" if text.islower() else "mixed"


def _is_numbering(line: Line) -> bool:
    """Whether the line states a size or numbers the columns."""
    cells = [cell for cell in line.cells if cell]
    if len(cells) > 1 and cells[-1] in ("n", "m", "N", "M") and _LABEL.fullmatch(cells[-2]):
        return len(cells) > 2 and all(map(_LABEL.fullmatch, cells[:-1]))
    return bool(_SIZE.fullmatch(line.text.strip())) or all(map(_LABEL.fullmatch, cells))


def _is_lettering(line: Line) -> bool:
    """Whether the line names the columns A, B, C, as a spreadsheet does."""
    return ascii_uppercase.startswith("".join(line.cells).upper())


def _unlabelled(line: Line) -> list[str]:
    labelled = len(line.cells) > 1 and _LABEL.fullmatch(line.cells[0])
    return line.cells[1:] if labelled else line.cells


def _without_labels(rows: list[Line], above: Sequence[Line]) -> list[Line]:
    """Row labels go only if every row has one, so that a stray digit is still refused."""
    firsts = [row.cells[0] for row in rows]
    if any(len(row.cells) < 2 for row in rows):
        return rows
    ends_in_n = len(rows) > 1 and firsts[-1] in ("n", "m", "N", "M")
    numbered = all(map(_LABEL.fullmatch, firsts[:-1] if ends_in_n else firsts))
    lettered = (
        ascii_uppercase.startswith("".join(firsts).upper())
        and bool(above)
        and _labelled_columns(above[-1]) == len(_split(rows[0].cells[1:]))
    )
    if numbered:
        _check_row_numbers(rows)
    return [Line(row.number, row.cells[1:]) for row in rows] if numbered or lettered else rows


def _check_row_numbers(rows: Sequence[Line]) -> None:
    numbers = [(row, row.cells[0].rstrip(".:)")) for row in rows]
    offsets = [(row, int(label) - at) for at, (row, label) in enumerate(numbers) if label.isdigit()]
    counts_down = [label for _, label in numbers] == [str(n) for n in range(len(rows), 0, -1)]
    for row, offset in offsets:
        if offset != offsets[0][1] and not counts_down:
            raise InvalidFile(
                f"The row label {row.cells[0]} is out of sequence, so a row may be missing. "
                "Correct the labels, or remove them.",
                row.number,
            )


def _labelled_columns(line: Line) -> int | None:
    """How many columns the line numbers from 0 or 1, if that is what it does."""
    cells = [cell for cell in line.cells if cell]
    runs = ([str(first + at) for at in range(len(cells))] for first in (0, 1))
    return len(cells) if cells in runs else None


def _split(cells: Sequence[str]) -> Row:
    return split_row(cells[0]) if len(cells) == 1 else cells


def _tiles(row: Line) -> Sequence[str]:
    if "" in row.cells:
        raise InvalidFile(
            f"Cell {row.cells.index('') + 1} is empty. Give it a letter, or # for a blocked cell.",
            row.number,
        )
    return list(_split(row.cells))


def _check_above(above: Sequence[Line], rows: Sequence[Line], grid: Grid) -> None:
    """A stated size, and numbered columns, must agree with the rows."""
    for line in filter(_is_numbering, above):
        columns = _labelled_columns(line)
        size = _SIZE.fullmatch(line.text.strip())
        if columns == grid.width or not (size or columns):
            continue
        stated = (int(size[1]), int(size[2] or size[1])) if size else (grid.height, columns)
        if stated != (grid.height, grid.width):
            raise InvalidFile(
                f"This says {stated[0]} rows of {stated[1]}, but the grid from line "
                f"{rows[0].number} has {grid.height} rows of {grid.width}. Correct one of them.",
                line.number,
            )
