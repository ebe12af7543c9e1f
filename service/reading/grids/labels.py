"""Takes the labels off a block's rows, and checks the labels and the stated size."""

from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase

from service.errors import InvalidFile
from service.reading.grids.blocks import Block, numbers_in
from service.solver.boards.grid import Grid


def without_labels(block: Block) -> tuple[Block, list[str]]:
    """Labels count only if every row has one, so that a stray digit is still refused.

    The columns' labels become a line above the rows. The rows' labels are returned.
    """
    above, rows, below = block
    if len(rows) > 1 and rows[1].label and _is_alphabet(list(rows[0].cells)):
        numbers = [str(number) for number, _ in enumerate(rows[0].cells, 1)]
        above, rows = [*above, replace(rows[0], cells=numbers)], rows[1:]
    firsts = [row.cells[0] for row in rows]
    ends_in_n = firsts[-1] in ("n", "m", "N", "M") and len(rows) > 1
    is_numbered = all(row.label for row in rows[: len(rows) - ends_in_n])
    is_lettered = (
        any(line.is_numbers and len(line.cells) == rows[0].width - 1 > 2 for line in above[-1:])
        and len(rows) > 1
        and _is_alphabet(firsts)
    )
    if not (is_numbered or is_lettered) or min(len(row.cells) for row in rows) < 2:
        return block, []
    numbered = [row for row in rows if row.label[:1].isdigit()]
    for upper, lower in pairwise(numbered):
        if abs(numbers_in(lower)[0] - numbers_in(upper)[0]) != rows.index(lower) - rows.index(
            upper
        ):
            raise InvalidFile("label_out_of_sequence", label=lower.label, line=lower.row.number)
    rows = [replace(row, cells=row.cells[1:], gaps=row.gaps[1:]) for row in rows]
    return Block(above, rows, below), firsts


def check_stated_size(block: Block, grid: Grid, word_count: int) -> None:
    """Numbers above the rows must give the grid's size, label its columns or count its words."""
    lines = [line for line in block.above if line.is_numbers]
    stated = block.stated_numbers
    for line in lines:
        numbers = numbers_in(line)
        if block.is_numbered_by(line):
            height, width = grid.height, len(line.cells)
            agrees = width == grid.width
        elif len(numbers) > 1:
            height, width = numbers[:2]
            agrees = grid.height in numbers and grid.width in numbers
        else:
            height = width = numbers[0]
            agrees = grid.height in stated or stated == [word_count]
        if not agrees:
            raise InvalidFile(
                "stated_size_differs",
                stated_height=height,
                stated_width=width,
                grid_line=block.rows[0].row.number,
                height=grid.height,
                width=grid.width,
                line=line.row.number,
            )


def _is_alphabet(cells: list[str]) -> bool:
    return [cell.upper() for cell in cells] == list(ascii_uppercase[: len(cells)])
