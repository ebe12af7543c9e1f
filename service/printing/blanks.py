"""Draws lines to write on."""

from itertools import accumulate

from service.printing.listing import Paragraph
from service.printing.marks import INK, Frame, Lines, Mark
from service.solver.boards.board import Board

_WRITING_LINE = 26
_GAP = 18


def writing_lines(frame: Frame) -> Lines:
    """Fills the frame with three columns of lines, for the words that a player finds."""
    width = (frame.width - 2 * _GAP) / 3
    starts = [frame.x + column * (width + _GAP) for column in range(3)]
    count = int(frame.height / _WRITING_LINE)
    rows = [frame.y + row * _WRITING_LINE for row in range(1, count + 1)]
    return Lines([((x, y), (x + width, y)) for x in starts for y in rows], "#9aa5b1", 0.6)


def message_blanks(board: Board, size: float, frame: Frame, marks: list[Mark]) -> Frame:
    """Adds a blank for each letter of the message, in words. Returns the frame left below them."""
    if not board.message:
        return frame
    pitch = 1.5 * size
    pattern = " ".join("_" * length for length in _word_lengths(board, board.message.text))
    blanks = []
    for line in Paragraph(pattern, lambda text: [pitch] * len(text)).wrapped(frame.width):
        frame = frame.below(1.8 * size)
        starts = accumulate([pitch] * len(line), initial=(frame.width - len(line) * pitch) / 2)
        xs = [frame.x + start for start, mark in zip(starts, line, strict=False) if mark == "_"]
        blanks += [((x + pitch / 8, frame.y), (x + pitch * 7 / 8, frame.y)) for x in xs]
    marks.append(Lines(blanks, INK, 0.6))
    return frame.below(size / 2)


def _word_lengths(board: Board, message: str) -> list[int]:
    """Counts letters as the grid spells them, so ß takes two blanks and a dash takes none."""
    spelled = map(board.speller(max_letters=3 * len(message)).word_or_none, message.split())
    return [board.length_of(word) for word in spelled if word]
