"""Tells a grid's rows from the other lines of its file.

There is one rule. A line that is written like the rows, and stands with them, is a row unless it is
a word that is on the grid. It is a row even if it is damaged, so that the grid is then refused.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from math import inf

from service.reading.grids.lines import Line
from service.reading.grids.listed_words import ListedWords


def rectangles(lines: Sequence[Line]) -> list[range]:
    """Finds the runs of lines that are written alike and are as wide, the most gridlike first."""

    def rank(run: range) -> tuple[bool, bool, bool, int, int]:
        first = lines[run.start]
        is_row = first.style != "prose" and first.case != "capitalised"
        return len(run) > 1, first.style == "spaced", is_row, len(run) * first.width, run.start

    gaps = [
        lower.number - upper.number if lower.makes_a_rectangle_with(upper) else inf
        for upper, lower in pairwise(lines)
    ]
    # A blank line ends a run, unless all the rows have one between them.
    around = [inf, *gaps, inf]
    ends = [
        at + 1 for at, gap in enumerate(gaps) if gap == inf or gap > min(around[at], around[at + 2])
    ]
    runs = (range(start, end) for start, end in pairwise([0, *ends, len(lines)]))
    return sorted(
        (run for run in runs if run and not lines[run.start].is_numbering), key=rank, reverse=True
    )


class RowFinder:
    """Knows some rows of a grid, and finds the others above and below them."""

    def __init__(self, known: Sequence[Line], words: ListedWords) -> None:
        self._known = known
        self._words = words
        self._model = next((row for row in known if row.case != "any"), known[0])
        self._gap = known[1].number - known[0].number if len(known) > 1 else 1

    def touches(self, one: Line, other: Line) -> bool:
        return abs(one.number - other.number) <= self._gap

    def paragraphs(self, lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
        ends = [at for at in range(1, len(lines)) if not self.touches(lines[at - 1], lines[at])]
        return (lines[start:end] for start, end in pairwise([0, *ends, len(lines)]) if lines)

    def resembles_a_row(self, line: Line, slack: float = 0) -> bool:
        return line.is_written_like(self._model) and abs(line.width - self._model.width) <= slack

    def is_word(self, line: Line) -> bool:
        is_a_spaced_row = line.style == "spaced" and self.resembles_a_row(line)
        is_tiles = is_a_spaced_row or line.is_mostly_single_letters
        return not (is_tiles or line.beside) and self._words.has_word(line.row)

    def is_heading(self, line: Line) -> bool:
        return not (line.style == "spaced" or line.beside) and self._words.is_heading(line.row)

    def rows_among(self, outward: Sequence[Line]) -> Sequence[Line]:
        """`outward` is the lines on one side of the known rows, the nearest first."""
        lines = list(
            takewhile(lambda line: not (line.is_numbering or self.is_heading(line)), outward)
        )
        if not lines:
            return []
        is_above = lines[0].number < self._known[0].number
        edge = self._known[0 if is_above else -1]
        rows: list[Line] = []
        for paragraph in self.paragraphs(lines):
            is_set_apart = not self.touches(edge, paragraph[0])
            ends_the_file = not is_above and paragraph[-1] is outward[-1]
            if is_set_apart and not self._resumes_the_grid(paragraph, ends_the_file):
                break
            count = self._count_rows(paragraph, is_above)
            rows += paragraph[:count]
            if count < len(paragraph):
                break
            edge = paragraph[-1]
        return rows

    def _resumes_the_grid(self, paragraph: Sequence[Line], ends_the_file: bool) -> bool:
        """Says whether lines that are set apart are more rows, after an empty one."""
        if self._model.style == "spaced":
            return self.resembles_a_row(paragraph[0], slack=1)
        makes_a_square = len(self._known) + 1 == self._model.width
        may_be_a_title_or_word = len(paragraph) == 1 and not (makes_a_square or ends_the_file)
        return (
            self.resembles_a_row(paragraph[0])
            and not may_be_a_title_or_word
            and not any(map(self.is_word, paragraph))
        )

    def _count_rows(self, paragraph: Sequence[Line], is_above: bool) -> int:
        """Counts up to the last row, so that nothing between two rows is passed over."""
        count = 0
        for at, line in enumerate(paragraph):
            is_next = at == count and self._may_be_the_next_row(line, is_above)
            is_like = is_next or self.resembles_a_row(line)
            if is_like and not self.is_word(line):
                count = at + 1
        return count

    def _may_be_the_next_row(self, line: Line, is_above: bool) -> bool:
        if not is_above and line.style != "prose" and line.width == self._model.width:
            return True
        # Words may be of any length, so under the grid only a near miss is taken for a row.
        is_a_title_or_row = line.style == "solid" and is_above and not line.beside
        is_no_word = line.style == "spaced" or is_a_title_or_row
        return self.resembles_a_row(line, slack=inf if is_no_word else 1)
