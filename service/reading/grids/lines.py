"""Describes how each line of a grid file is written, since a grid's rows are all written alike."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from service.reading.rows import DELIMITERS, Row
from service.solver.boards.grid import split_row
from service.solver.words.letters import EITHER, letter_count, visible

NUMBER = re.compile(r"[0-9]{1,9}[.:)]?")

_GAPS = rf"\s{DELIMITERS}"
_QUOTES = "\"'“”‘’`[]{}"
# The same delimiter twice in a row encloses an empty cell.
_CELL = re.compile(rf"([^{_GAPS}]+|(?<=,)(?=,)|(?<=;)(?=;)|(?<=\t)(?=\t)|(?<=\|)(?=\|))")
_EMPHASIS = re.compile(r"(?<![*\w])(\*\*|\*(?=\w\*))([^*]+)\1(?![*\w])")
_RULE = re.compile(r"(?![+\s,;|]*$)[-=_+|:*~,;\s\u2500-\u257f]+")
_MARKER = re.compile(r"[-*•☐□]|[0-9]+[.)]?")
_JOINT = re.compile(r"[|+\u253c\u256a-\u256c]")


@dataclass(frozen=True)
class Line:
    row: Row
    cells: Sequence[str]
    gaps: Sequence[str]  # This has what follows each cell.
    margin: int  # This many empty cells come first.
    paragraph: int
    beside: str = ""  # This stands on the same line as the cells, and may list words.

    @cached_property
    def is_numbers(self) -> bool:
        """Says whether it is a size, a count or the labels of columns, as in `1 2 ... n`."""
        text = " ".join(self.cells)
        return bool(re.fullmatch(r"[0-9][0-9 .:)…xX×]*(?: [nmNM])?", text))

    @cached_property
    def label(self) -> str:
        first, *others = self.cells
        return first if others and (NUMBER.fullmatch(first) or first in ("...", "…")) else ""

    @cached_property
    def content(self) -> Sequence[str]:
        return self.cells[bool(self.label) :]

    @cached_property
    def width(self) -> int:
        return len(split_row(self.content[0]) if len(self.content) == 1 else self.content)

    @cached_property
    def style(self) -> str | None:
        """Gives `spaced`, or the case of letters that run together, or None if this is no row."""
        if self.is_numbers or self.cells[-1].endswith(":"):
            return None
        if len(self.content) > 1:
            are_short = max(map(_tile_length, self.content)) <= 2
            return "spaced" if are_short or _are_mostly_single(self.content) else None
        text = self.content[0].replace("Qu", "").replace("ß", "")
        if text.isupper() or text.islower():
            return "upper" if text.isupper() else "lower"
        return "capitalised" if text.istitle() else "any"

    def is_written_like(self, other: "Line") -> bool:
        styles = {self.style, other.style}
        if None in styles:
            return False
        if "spaced" in styles:
            return len(styles) == 1 or 1 in (self.width, other.width)
        is_same_case = len(styles) == 1 or ("any" in styles and "capitalised" not in styles)
        return is_same_case and bool(self.label) == bool(other.label)

    def keeping(self, start: int, end: int) -> "Line":
        """Takes these cells for a row, and the others for words beside it."""
        texts = [cell + gap for cell, gap in zip(self.cells, self.gaps, strict=True)]
        sides = ("".join(side).strip(f" {DELIMITERS}") for side in (texts[:start], texts[end:]))
        cells, gaps = self.cells[start:end], self.gaps[start:end]
        return replace(self, cells=cells, gaps=gaps, beside="\t".join(filter(None, sides)))


def lines_of(rows: Sequence[Row]) -> Iterator[Line]:
    """Leaves out rules and frames. An empty line ends a paragraph, and so does a plain rule."""
    paragraph, last_number, has_star_frame = 0, 0, False
    for row in rows:
        paragraph += row.number > last_number + 1
        last_number = row.number
        text = _EMPHASIS.sub(r"\2", visible(row.text))
        if _RULE.fullmatch(text.strip()):
            paragraph += not _JOINT.search(text)
            has_star_frame |= "*" in text
            continue
        if has_star_frame:
            text = re.sub(r"\A\s*\*(.*)\*\s*\Z", r"\1", text)
        if sum(map(bool, row.cells)) > 1:
            cells, gaps = list(row.cells), ["\t"] * len(row.cells)
        else:
            parts = _CELL.split(re.sub(r"\A[,;\t]", r"\g<0>\g<0>", text))
            cells, gaps = [cell.strip(_QUOTES) for cell in parts[1::2]], parts[2::2]
        if filled := [at for at, cell in enumerate(cells) if cell]:
            kept = slice(filled[0], filled[-1] + 1)
            yield Line(row, cells[kept], gaps[kept], kept.start, paragraph)
        else:
            paragraph += 1


def _tile_length(cell: str) -> int:
    """An either-or tile is as long as its longest side."""
    return max(map(letter_count, cell.split(EITHER))) if EITHER in cell else letter_count(cell)


def _are_mostly_single(cells: Sequence[str]) -> bool:
    return 2 * sum(_tile_length(cell) == 1 for cell in cells) > len(cells)


def spaced_part(line: Line) -> Line:
    """Keeps the longest stretch of short cells."""
    stretches = [
        [at for at, _ in group]
        for is_short, group in groupby(enumerate(line.cells), lambda each: _is_short(each[1]))
        if is_short
    ]
    if not stretches:
        return line
    places = max(stretches, key=len)
    start, end = places[0], places[-1] + 1
    # A bullet or a number after the tiles belongs to the word that follows it.
    if start + 1 < end < len(line.cells) and _MARKER.fullmatch(line.cells[end - 1]):
        end -= 1
    part = line.keeping(start, end)
    return part if len(part.content) > 1 and _are_mostly_single(part.content) else line


def _is_short(cell: str) -> bool:
    return 0 < _tile_length(cell) <= 2 or cell == "..." or bool(NUMBER.fullmatch(cell))


def first_part(line: Line) -> Line:
    return line.keeping(0, 1) if line.style != "spaced" and not line.is_numbers else line


def last_part(line: Line) -> Line:
    count = len(line.cells)
    is_set_apart = count > 1 and line.gaps[-2] != " " and line.style != "spaced"
    return line.keeping(count - 1, count) if is_set_apart and not line.is_numbers else line
