"""Lays out text: lines that wrap, and a puzzle's words or clues in columns."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from service.formats.drawing.marks import Frame, Measure, Text
from service.solver.boards.board import Board, HiddenWord
from service.solver.words.letters import letter_count, visible

Listed = Literal["words", "clues", "none"]

LEADING = 1.4
_GUTTER = 1.6
_MOST_COLUMNS = 6
_CONTROL = re.compile("[\\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")


class Item(NamedTuple):
    text: str
    number: str = ""


def items_of(board: Board, listed: Listed | None, lower_case: bool) -> list[Item]:
    if listed == "none":
        return []
    if listed != "words" and has_clues(board):
        return [
            Item(f"{word.clue} ({letter_count(word.word)})" if word.clue else _name(word), f"{n}.")
            for n, word in enumerate(board.words, 1)
        ]
    names = map(_name, board.words)
    return [Item(_lower(name, board) if lower_case else name) for name in names]


def answers_of(board: Board) -> list[Item]:
    return [Item(_name(word), f"{n}.") for n, word in enumerate(board.words, 1)]


def has_clues(board: Board) -> bool:
    return any(word.clue for word in board.words)


def plain(text: str) -> str:
    """On one line, with nothing that a font or XML can't hold."""
    return _CONTROL.sub(" ", unicodedata.normalize("NFC", visible(text))).strip()


def wrapped(text: str, width: float, measure: Measure) -> list[str]:
    """`width` is in sizes of the font. A word is broken only if it is wider than that."""
    lines: list[str] = []
    for word in plain(text).split(" "):
        if lines and measure(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif measure(word) <= width:
            lines.append(word)
        else:
            lines.append("")
            for character in word:
                if lines[-1] and measure(lines[-1] + character) > width:
                    lines.append("")
                lines[-1] += character
    return lines


class Columns:
    def __init__(self, items: Sequence[Item], width: float, size: float, measure: Measure) -> None:
        self._size = size
        self._indent = max((measure(item.number + " ") for item in items if item.number), default=0)
        widest = self._indent + max((measure(plain(item.text)) for item in items), default=0)
        room = width / size + _GUTTER
        fewest = 2 if room > 40 else 1  # Lines across a whole page are hard to follow.
        self._count = max(min(int(room / (widest + _GUTTER)), _MOST_COLUMNS), fewest)
        self._count = min(self._count, max(-(-len(items) // 3), 1))
        self._pitch = room / self._count
        line_width = self._pitch - _GUTTER - self._indent + 0.01
        self._inset = max(self._pitch - _GUTTER - widest, 0) / 2
        self.waiting = [(item.number, wrapped(item.text, line_width, measure)) for item in items]

    @property
    def height(self) -> float:
        """Of all that is waiting, with the columns balanced."""
        return self._balanced_lines() * self._size * LEADING

    def pour(self, frame: Frame) -> Iterator[Text]:
        """As many whole items as fit. The rest go on waiting."""
        size, step = self._size, self._size * LEADING
        lines = min(self._balanced_lines(), int(frame.height / step + 0.01))
        places = list(self._places(lines))
        for (column, line), (number, texts) in zip(places, self.waiting, strict=False):
            x = frame.x + (column * self._pitch + self._inset + self._indent) * size
            y = frame.y + size + line * step
            if number:
                yield Text(x - size / 3, y, number, size, "end")
            yield from (Text(x, y + at * step, text, size) for at, text in enumerate(texts))
        del self.waiting[: len(places)]

    def _balanced_lines(self) -> int:
        lines = -(-sum(len(texts) for _, texts in self.waiting) // self._count)
        while sum(1 for _ in self._places(lines)) < len(self.waiting):
            lines += 1
        return lines

    def _places(self, lines: int) -> Iterator[tuple[int, int]]:
        """The column and line of each item, until columns of that many lines are full."""
        column = line = 0
        for _, texts in self.waiting:
            if line + len(texts) > lines:
                column, line = column + 1, 0
            if column == self._count or len(texts) > lines:
                return
            yield column, line
            line += len(texts)


def _lower(text: str, board: Board) -> str:
    return board.alphabet.lower(text) if board.alphabet.capitals else text.lower()


def _name(word: HiddenWord) -> str:
    return " / ".join((word.text, *word.also))
