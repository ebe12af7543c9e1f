"""Checks a swipe, which is a path of (row, col) cells that comes with a word."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from service.solver.boards.board import Board
from service.solver.boards.grid import MOVES, Direction, Path
from service.solver.boards.readings import PathReader
from service.solver.words.letters import BLOCKED, EITHER

Swipe = Sequence[tuple[int, int]]
Flaw = tuple[Literal["illegal_path", "wrong_path"], str]  # A reason, and a sentence about it.

_DIRECTION_OF = {move: direction for direction, move in MOVES.items()}


def flaw_in(swipe: Swipe, word: str, board: Board, reader: PathReader) -> Flaw | None:
    (height, width, tiles), rules = board.grid, board.rules
    ways = [None, *_ways(swipe)]
    for at, ((row, col), way) in enumerate(zip(swipe, ways, strict=True)):
        if not (0 <= row < height and 0 <= col < width):
            flaw = "is off the grid"
        elif tiles[row * width + col] == BLOCKED:
            flaw = "is blocked"
        elif swipe.index((row, col)) < at:
            flaw = "is used twice"
        elif at and way is None:
            flaw = "is not next to the cell before it"
        elif at and way not in rules.directions:
            flaw = f"is a step {way}, which is not allowed here"
        elif at and way != ways[1] and rules.mode != "adjacency":
            flaw = "leaves the straight line"
        else:
            continue
        return "illegal_path", f"Row {row}, col {col} {flaw}."
    if reader.spells(word, path := path_of(swipe, board)):
        return None
    sides = (f"({tiles[cell]})" if EITHER in tiles[cell] else tiles[cell] for cell in path)
    return "wrong_path", f"Those cells spell {''.join(sides)}, not {word}."


def path_of(swipe: Swipe, board: Board) -> Path:
    return [row * board.grid.width + col for row, col in swipe]


def match_along(path: Path, board: Board) -> tuple[Path, Direction | None]:
    """Gives a legal path its direction."""
    if board.rules.mode == "adjacency":
        return path, None
    ways, directions = (
        _ways([divmod(c, board.grid.width) for c in path[:2]]),
        board.rules.directions,
    )
    return path, next(iter(ways), "E" if "E" in directions else directions[0])


def _ways(swipe: Swipe) -> list[Direction | None]:
    return [_DIRECTION_OF.get((r - row, c - col)) for (row, col), (r, c) in pairwise(swipe)]
