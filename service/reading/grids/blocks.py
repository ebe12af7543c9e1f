"""Finds the blocks of lines that could be a grid.

A line that touches a row and is written like it is a row, whatever its length. So a damaged row
stays in its block, and the grid is refused.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from service.reading.grids.lines import Line, first_part, last_part, spaced_part


class Block(NamedTuple):
    above: Sequence[Line]
    rows: Sequence[Line]
    below: Sequence[Line]

    @property
    def has_words_beside(self) -> bool:
        return any(row.beside for row in self.rows)

    @property
    def stated_numbers(self) -> list[int]:
        """Gives the sizes and counts above the rows. Labels of columns aren't among them."""
        lines = [line for line in self.above if line.is_numbers]
        numbers = [numbers_in(line) for line in lines if not self.is_numbered_by(line)]
        return [number for each in numbers for number in each]

    def is_numbered_by(self, line: Line) -> bool:
        numbers = numbers_in(line)
        is_in_order = numbers[0] <= 1 and all(b == a + 1 for a, b in pairwise(numbers))
        is_a_size = numbers == [len(self.rows), self.rows[0].width]
        return is_in_order and len(numbers) > 1 and not is_a_size

    def likelihood(self) -> tuple[bool, bool, bool, int]:
        """Even rows count most, then spaced tiles, and then the number of tiles."""
        [(width, count)] = Counter(row.width for row in self.rows).most_common(1)
        style = self.rows[len(self.rows) // 2].style
        is_even = count > 1 and 2 * count > len(self.rows)
        is_spaced = style == "spaced" and (len(self.rows) > 1 or width > 8)
        is_stated = self.stated_numbers[:2] == [len(self.rows), width]
        if is_spaced:  # Longer cells may be words beside the tiles.
            usual = (row.content for row in self.rows if row.width == width)
            width = max(sum(len(cell) <= 2 and cell not in "-*•" for cell in row) for row in usual)
        return is_even or is_spaced or is_stated, is_spaced, style != "capitalised", count * width


def numbers_in(line: Line) -> list[int]:
    return list(map(int, re.findall("[0-9]{1,9}", " ".join(line.cells))))


def blocks_in(lines: Sequence[Line]) -> list[Block]:
    """Lists the blocks, the likeliest first. Some take part of each line for words."""
    blocks = []
    # Of blocks that are as likely, the one from the earlier of these comes first.
    for cut in (spaced_part, None, first_part, last_part):
        parts = list(map(cut, lines)) if cut else lines
        for start, end in runs_in(parts):
            block = _as_stated(Block(lines[:start], parts[start:end], lines[end:]))
            if not cut or (block.has_words_beside and len(block.rows) > 1):
                blocks.append(block)
    return sorted(blocks, key=Block.likelihood, reverse=True)


def runs_in(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """Yields the bounds of lines that are alike and touch, or that all have a space between."""
    starts = [
        at
        for at, (upper, lower) in enumerate(pairwise(lines), 1)
        if upper.paragraph != lower.paragraph or not upper.is_written_like(lower)
    ]
    runs = list(pairwise([0, *starts, len(lines)])) if lines else []

    def joining(run: tuple[int, int]) -> object:
        return lines[run[0]].style if run[1] - run[0] == 1 else run

    for key, group in groupby(runs, joining):
        if key:
            joined = list(group)
            yield joined[0][0], joined[-1][1]


def _as_stated(block: Block) -> Block:
    """A stated size says where the rows end, even if words that are written like them touch."""
    above, rows, below = block
    numbers = block.stated_numbers
    sides = [numbers_in(line) * 2 for line in above if line.is_numbers and len(line.cells) == 1]
    sizes = [*pairwise(numbers), *pairwise(numbers[::-1]), *((n, m) for n, m, *_ in sides)]
    if (len(rows), rows[0].width) in sizes and len({row.width for row in rows}) == 1:
        return block
    for height, width in sizes:
        for start in (0, len(rows) - height) if 1 < height < len(rows) else ():
            end = start + height
            if all(row.width == width for row in rows[start:end]):
                return Block([*above, *rows[:start]], rows[start:end], [*rows[end:], *below])
    return block
