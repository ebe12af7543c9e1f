"""Lays out text: lines that wrap, and a puzzle's words or clues in columns."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import inf
from typing import NamedTuple

from service.printing.design import Look
from service.printing.marks import Frame, Mark, Measure, Text, width_of
from service.solver.boards.board import Board, HiddenWord
from service.solver.words.letters import INVISIBLE, is_letter, split_parts

LEADING = 1.4
BOLD_WIDTH = 1.2  # Text is measured in regular type, and bold is at most this much wider.
_GUTTER = 1.6
_PACKED_LEADING, _PACKED_GUTTER = 1.25, 1.1
_MAX_COLUMNS = 6
_MAX_LINES_TOGETHER = 12
_CONTROL = re.compile("[\\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")
# The joiners stay, because they change how Persian, Indic letters and emoji are drawn.
# The keycap of an emoji digit goes, because the digit comes from another font.
_UNSEEN = re.compile(f"(?![\u200c\u200d])[{INVISIBLE}\u20e3]")
_LENGTH_AT_END = re.compile(r"\(\d[\d, -]{0,20}\)\s*$")


class Item(NamedTuple):
    text: str
    number: str = ""


def items_of(board: Board, look: Look) -> list[Item]:
    listed, lower_case = look.listed, look.lower_case
    if listed == "none":
        return []
    if shows_clues(board, look):
        clues = (_clue(word, board, may_name=listed is None) for word in board.words)
        return [Item(clue, f"{n}.") for n, clue in enumerate(clues, 1)]
    names = map(_name, board.words)
    return [Item(_lower(name, board) if lower_case else name) for name in names]


def answers_of(board: Board) -> list[Item]:
    return [Item(_name(word), f"{n}.") for n, word in enumerate(board.words, 1)]


def has_clues(board: Board) -> bool:
    return any(word.clue for word in board.words)


def shows_clues(board: Board, look: Look) -> bool:
    return look.listed == "clues" or (look.listed is None and has_clues(board))


def as_listed(board: Board, look: Look) -> Board:
    """Keeps the words that are on the grid. Clues sort by their own text, to give nothing away."""
    board, alphabet = board.with_placed_words(), board.alphabet
    by_clue = shows_clues(board, look)

    def place(word: HiddenWord) -> list[tuple[int, str]]:
        spelled = word.word
        if by_clue:
            clue = plain(_clue(word, board, may_name=look.listed is None))
            spelled = alphabet.spell("".join(filter(is_letter, clue)))
        return list(map(alphabet.sort_key, split_parts(spelled)))

    return board._replace(words=tuple(sorted(board.words, key=place))) if look.sort else board


def plain(text: str) -> str:
    """Puts text on one line, and removes characters that a font or XML can't hold."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    return _CONTROL.sub(" ", text).strip()


def centred(
    text: str, size: float, frame: Frame, measure: Measure, marks: list[Mark], *, bold: bool = False
) -> Frame:
    """Adds centred text to `marks`, and returns the frame that is left below it."""
    for line in Paragraph(text, measure).wrapped(frame.width / size / (BOLD_WIDTH if bold else 1)):
        marks.append(Text(frame.x + frame.width / 2, frame.y + size, line, size, "middle", bold))
        frame = frame.below(size * LEADING)
    return frame


class Paragraph:
    """Text that is measured once and can then be wrapped to any width. Widths are in ems."""

    def __init__(self, text: str, measure: Measure) -> None:
        self.text = plain(text)
        self._starts = array("d", accumulate(measure(self.text), initial=0))
        self.width = self._starts[-1]

    def wrapped(self, width: float) -> list[str]:
        """Breaks a word only if it is wider than a line. Each line gets at least one letter."""
        text, starts, start = self.text, self._starts, 0
        lines: list[str] = []
        while True:
            limit = max(starts[start] + width, starts[min(start + 1, len(text))])
            end = bisect_right(starts, limit, start) - 1
            if end >= len(text):
                return [*lines, text[start:]]
            if (space := text.rfind(" ", start, end + 1)) > start:
                end = space
            lines.append(text[start:end])
            start = end + (text[end] == " ")


class Listing:
    """Items that are measured once, to be set in columns of any size."""

    def __init__(self, items: Sequence[Item], measure: Measure) -> None:
        self.items = [(item.number, Paragraph(item.text, measure)) for item in items]
        numbers = (width_of(f"{item.number} ", measure) for item in items if item.number)
        self.indent = max(numbers, default=0)
        self.width = self.indent + max((text.width for _, text in self.items), default=0)


class ListColumns:
    """A listing set in columns. Only a very tall item is split between two of them."""

    def __init__(self, listing: Listing, width: float, size: float, page_height: float) -> None:
        self._size = size
        # Every page must take at least one item, or the pages would never end.
        most_together = min(_MAX_LINES_TOGETHER, page_height / (size * LEADING))
        room = width / size + _GUTTER
        fewest = 2 if room > 40 else 1  # Lines across a whole page are hard to follow.
        self._count = max(min(int(room / (listing.width + _GUTTER)), _MAX_COLUMNS), fewest)
        self._count = min(self._count, max(-(-len(listing.items) // 3), 1))
        self._pitch = room / self._count
        line_width = self._pitch - _GUTTER - listing.indent + 0.01
        self._inset = max(self._pitch - _GUTTER - listing.width, 0) / 2 + listing.indent
        self.waiting: deque[tuple[str, list[str]]] = deque()
        for number, text in listing.items:
            lines = text.wrapped(line_width)
            if len(lines) <= most_together:
                self.waiting.append((number, lines))
            else:
                self.waiting += (("" if at else number, [line]) for at, line in enumerate(lines))
        self.line_count = sum(len(lines) for _, lines in self.waiting)
        self.height = self._balanced_lines(self.line_count) * size * LEADING

    def pour(self, frame: Frame) -> Iterator[Text]:
        """Yields as much as fits in the frame, and leaves the rest in `waiting`."""
        size, step = self._size, self._size * LEADING
        for column, line in self._places(self._balanced_lines(int(frame.height / step + 0.01))):
            number, texts = self.waiting.popleft()
            self.line_count -= len(texts)
            x = frame.x + (column * self._pitch + self._inset) * size
            y = frame.y + size + line * step
            if number:
                yield Text(x - size / 3, y, number, size, "right")
            for at, text in enumerate(texts):
                yield Text(x, y + at * step, text, size)

    def _balanced_lines(self, most: int) -> int:
        """Returns the fewest lines per column that hold all that is waiting, up to `most`."""
        lengths = range(-(-self.line_count // self._count), most)
        return next((n for n in lengths if len(self._places(n)) == len(self.waiting)), most)

    def _places(self, lines: int) -> list[tuple[int, int]]:
        """Returns each item's column and line, until columns of that many lines are full."""
        places = []
        column = line = 0
        for _, texts in self.waiting:
            if line + len(texts) > lines:
                column, line = column + 1, 0
            if column == self._count or len(texts) > lines:
                break
            places.append((column, line))
            line += len(texts)
        return places


class PackedColumns:
    """A listing in as little height as can be: each column is only as wide as its longest item."""

    def __init__(self, listing: Listing, width: float, size: float) -> None:
        self._listing, self._width, self._size = listing, width / size, size
        self._widths: list[float] = []
        items = listing.items
        for count in range(_MAX_COLUMNS, 0, -1):
            self._lines = lines = max(-(-len(items) // count), 1)
            columns = (items[at : at + lines] for at in range(0, len(items), lines))
            self._widths = [listing.indent + max(t.width for _, t in each) for each in columns]
            if sum(self._widths) + _PACKED_GUTTER * (len(self._widths) - 1) <= self._width:
                self.height = lines * size * _PACKED_LEADING
                return
        self.height = inf  # Some item needs more than a line.

    def pour(self, frame: Frame) -> Iterator[Text]:
        """The frame must have room for it all."""
        size, widths, spare = self._size, self._widths, self._width - sum(self._widths)
        gutter = max(spare / len(widths), _PACKED_GUTTER) if len(widths) > 1 else 0
        first = (spare - gutter * (len(widths) - 1)) / 2 + self._listing.indent
        starts = list(accumulate((width + gutter for width in widths), initial=first))
        for at, (number, text) in enumerate(self._listing.items):
            column, line = divmod(at, self._lines)
            x, y = frame.x + starts[column] * size, frame.y + size * (1 + line * _PACKED_LEADING)
            if number:
                yield Text(x - size / 3, y, number, size, "right")
            yield Text(x, y, text.text, size)


def _lower(text: str, board: Board) -> str:
    return board.alphabet.lower(text) if board.alphabet.capitals else text.lower()


def _clue(word: HiddenWord, board: Board, *, may_name: bool) -> str:
    """Adds the word's length, unless the clue's author has. With no clue, the length may be all."""
    if may_name and not word.clue:
        return _name(word)
    clue = word.clue or ""
    return clue if _LENGTH_AT_END.search(clue) else f"{clue} ({board.length_of(word.word)})".strip()


def _name(word: HiddenWord) -> str:
    return " / ".join((word.text, *word.also))
