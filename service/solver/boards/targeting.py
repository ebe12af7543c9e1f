"""Rolls dice until the board holds a wanted number of words."""

from collections.abc import Callable
from random import Random

from service.errors import TooHard
from service.solver.boards.board import Board
from service.solver.boards.dice import Die, throw
from service.solver.boards.grid import Grid
from service.solver.budget import MICROSECOND, Budget

_CELLS_PER_MOVE = 50
# After this many tries with no gain, the climb is on a local peak and takes a step down.
_PATIENCE = 150


def roll_within(
    board: Board, wanted: range, count_words: Callable[[Board, Budget], int], budget: Budget
) -> Board:
    """Climbs from a plain roll by legal moves alone: turn a die, or swap two."""
    dice_set, size, seed = board.dice, board.grid.width, board.seed
    assert dice_set is not None
    assert seed is not None
    budget.spend(size * size * MICROSECOND)
    random = Random(seed)
    moves = 1 + size * size // _CELLS_PER_MOVE
    current = candidate = throw(dice_set, size, seed)
    current_gap = closest = None
    stalled = 0

    def gap_of(count: int) -> int:
        return max(wanted.start - count, count - wanted.stop + 1, 0)

    try:
        while True:
            budget.spend((5 + 2 * moves) * MICROSECOND)
            grid = Grid(size, size, tuple([face for _, face in candidate]))
            board = board._replace(grid=grid)
            count = count_words(board, budget)
            gap = gap_of(count)
            if gap == 0:
                return board
            closest = count if closest is None else min(closest, count, key=gap_of)
            stalled += 1
            if current_gap is None or gap < current_gap or stalled > _PATIENCE:
                current, current_gap, stalled = candidate, gap, 0
            elif gap == current_gap:
                current = candidate
            candidate = _nudged(current, moves, random)
    except TooHard:
        if closest is None:
            raise
        raise TooHard(
            f"No roll with a word count in that range was found; the closest had {closest} words. "
            "Widen the range, or use other dice or another dictionary."
        ) from None


def _nudged(layout: list[tuple[Die, str]], moves: int, random: Random) -> list[tuple[Die, str]]:
    layout = layout.copy()
    for _ in range(moves):
        cell = int(random.random() * len(layout))
        if random.random() < 0.5:
            die = layout[cell][0]
            layout[cell] = die, random.choice(die)
        else:
            other = int(random.random() * len(layout))
            layout[cell], layout[other] = layout[other], layout[cell]
    return layout
