"""Judges a path that a player gives."""

from collections.abc import Sequence
from itertools import pairwise

from service.solver.boards.board import Board
from service.solver.boards.grid import MOVES, Direction, Path
from service.solver.words.letters import BLOCKED

Swipe = Sequence[tuple[int, int]]

_DIRECTION_OF = {move: direction for direction, move in MOVES.items()}


def flaw_in(swipe: Swipe, board: Board) -> str | None:
    """The first thing that breaks the board's rules, as a sentence."""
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
        return f"Row {row}, col {col} {flaw}."
    return None


def swiped_match(swipe: Swipe, board: Board) -> tuple[Path, Direction | None]:
    """Of a swipe with no flaw."""
    path, directions = [row * board.grid.width + col for row, col in swipe], board.rules.directions
    if board.rules.mode == "adjacency":
        return path, None
    return path, next(iter(_ways(swipe)), "E" if "E" in directions else directions[0])


def _ways(swipe: Swipe) -> list[Direction | None]:
    return [_DIRECTION_OF.get((r - row, c - col)) for (row, col), (r, c) in pairwise(swipe)]
