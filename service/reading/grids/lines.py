"""Describes how each line of a grid file is written, since a grid's rows are all written alike."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import takewhile
from operator import not_
from typing import Literal

from service.errors import (
    InvalidFile,
)
from service.reading.tables import DELIMITERS, PADDING, Row, rows_in
from service.solver.boards.board import MAX_LISTED_WORDS
from service.solver.boards.grid import Split, split_row
from service.solver.words.letters import MAX_TILE_LETTERS, split_letters, visible

# `spaced` is tiles with separators, and `solid` is letters with none. `short` could be tiles or
# small words. `numbers` is a size, or the labels of the columns.
Style = Literal["spaced", "short", "solid", "prose", "numbers"]
Case = Literal["upper", "lower", "capitalised", "mixed", "any"]

_MAX_LINE_LENGTH = 20_000
_SPARE_LINES = 50  # This allows for titles and labels.

_QUOTES = "\"'“”‘’`"
# The same delimiter twice in a row encloses an empty cell.
_CELL = re.compile(rf"([^\s{DELIMITERS}]+)|([{DELIMITERS}]) *(?=\2)")
_EMPHASIS = re.compile(r"(?<![*\w])(\*\*|\*(?=\w\*))([^*]+)\1(?![*\w])")
_STAR_FRAME = re.compile(r"\A\s*\*(.*)\*\s*\Z")
_RULE = re.compile(r"""[\s,;|"]*|[-=_+|:*~\s\u2500-\u257f][-=_+|:*~.,;\s\u2500-\u257f]*""")
_BLOCKED_CELLS = re.compile(r"[\s|]*\.[.\s|]*")


@dataclass(frozen=True)
class Line:
    row: Row
    text: str  # This is the part that may be tiles, without the label or what stands beside it.
    label: str = ""
    beside: str = ""
    is_numbering: bool = False
    ignores_case: bool = False
    split: Split = split_letters

    @property
    def number(self) -> int:
        return self.row.number

    @property
    def margin(self) -> int:
        """Counts the empty cells at the start of the line."""
        return sum(1 for _ in takewhile(not_, self.row.cells))

    @cached_property
    def cells(self) -> list[str]:
        return _cells_in(self.text)

    @cached_property
    def tiles(self) -> Sequence[str]:
        return split_row(self.cells[0], self.split) if len(self.cells) == 1 else self.cells

    @property
    def width(self) -> int:
        return len(self.tiles)

    @cached_property
    def is_mostly_single_letters(self) -> bool:
        return 2 * sum(len(self.split(cell)) <= 1 for cell in self.cells) > len(self.cells) > 1

    @cached_property
    def style(self) -> Style:
        if self.is_numbering:
            return "numbers"
        if self.is_mostly_single_letters:
            return "spaced"
        if len(self.cells) == 1:
            return "prose" if self.text.endswith(":") else "solid"
        lengths = [len(self.split(cell)) for cell in self.cells]
        if max(lengths) > MAX_TILE_LETTERS:
            return "prose"
        return "short" if 2 * lengths.count(MAX_TILE_LETTERS) >= len(lengths) else "spaced"

    @cached_property
    def case(self) -> Case:
        text = self.text.replace("Qu", "").replace("ß", "")
        if self.ignores_case or text.upper() == text.lower():
            return "any"
        if text.isupper() or text.islower():
            return "upper" if text.isupper() else "lower"
        return "capitalised" if text.istitle() else "mixed"

    def has_case_of(self, other: "Line") -> bool:
        return {self.case, other.case} in ({self.case}, {"any", "upper"}, {"any", "lower"})

    def is_written_like(self, other: "Line") -> bool:
        if self.style != other.style or self.style in ("prose", "numbers"):
            return False
        has_label_of_other = bool(self.label) == bool(other.label)
        return self.style == "spaced" or (self.has_case_of(other) and has_label_of_other)

    def makes_a_rectangle_with(self, other: "Line") -> bool:
        return self.width == other.width and self.is_written_like(other)


def lines_of(rows: Iterable[Row], max_rows: int) -> list[Line]:
    """Makes a line of each row, except those that only draw a rule or a frame."""
    lines: list[Line] = []
    has_star_frame = False
    for row in rows:
        if len(row.text) > _MAX_LINE_LENGTH:
            raise InvalidFile("row_far_too_long", most=max_rows, line=row.number)
        if len(lines) > max_rows + MAX_LISTED_WORDS + _SPARE_LINES:
            raise InvalidFile(
                "too_many_grid_lines", most=max_rows, most_words=MAX_LISTED_WORDS, line=row.number
            )
        if _RULE.fullmatch(row.text.strip()) and not _BLOCKED_CELLS.fullmatch(row.text):
            has_star_frame |= "*" in row.text
            continue
        text = _EMPHASIS.sub(r"\2", visible(row.text))
        text = _STAR_FRAME.sub(r"\1", text) if has_star_frame else text
        if any((line := Line(_split_again(row), text.strip(PADDING + _QUOTES))).cells):
            lines.append(line)
    # Some grids use capitals to mark the answers, and then case can't tell rows from words.
    if sum(line.style == "solid" and line.case == "mixed" for line in lines) > 1:
        return [replace(line, ignores_case=True) for line in lines]
    return lines


def row_of(number: int, text: str) -> Row:
    """Splits text at the first kind of delimiter in it."""
    delimiter = next((c for c in text.strip(PADDING) if c in DELIMITERS), "\t")
    return next(rows_in(text, delimiter, number), Row(number, [], text))


def _split_again(row: Row) -> Row:
    """The words listed with a grid may have a different delimiter from its rows."""
    first_cell = next(filter(None, row.cells))
    return row_of(row.number, row.text) if set(first_cell) & set(DELIMITERS) else row


def _cells_in(text: str) -> list[str]:
    return [cell.strip(_QUOTES) for cell, _ in _CELL.findall(text.strip(PADDING))]


def _cut(tiles: re.Pattern[str], line: Line) -> Line:
    """Takes the longest match for the line's tiles, and the rest for words beside the grid."""
    match = max(tiles.finditer(line.text), key=lambda each: len(each[0]), default=None)
    if match is None or match[0] == line.text:
        return line
    sides = (line.text[: match.start()], line.text[match.end() :])
    beside = "\t".join(filter(None, (side.strip(PADDING) for side in sides)))
    label = "" if match.start() else line.label  # A number before a word is the word's own.
    return replace(line, text=match[0], label=label, beside=beside)


def _spaced_tiles(most_letters: int) -> str:
    tile = rf"[^\s{DELIMITERS}\d*•☐□_-]{{1,{most_letters}}}(?![^\s{DELIMITERS}])"
    return rf"(?<![^\s{DELIMITERS}]){tile}(?: *+[{DELIMITERS}]? *+{tile}){{2,}}"


_SOLID_FIRST = rf"^[^\s{DELIMITERS}]{{3,}}"
_SOLID_LAST = rf"(?:(?<=\s\s)|(?<=[{DELIMITERS}])|(?<=[{DELIMITERS}] ))[^\s{DELIMITERS}]{{3,}}+$"

# These are the ways in which a line can hold both a row and words. Only the grid can say which of
# them is right, if any is.
CUTS: list[Callable[[Line], Line]] = [
    partial(_cut, re.compile(tiles))
    for tiles in (_spaced_tiles(2), _spaced_tiles(1), _SOLID_FIRST, _SOLID_LAST)
]
