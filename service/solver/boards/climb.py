"""Climbs from a roll to one that meets some goals, by legal moves: turn a die, or swap two."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from service.errors import Cause, TooHard
from service.solver.boards.dice import Layout
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

_CELLS_PER_MOVE = 50
_PATIENCE = 150  # After this many tries with no gain, the climb is on a local peak.
_MOST_REPEATS = 1000  # After this many tries with no new roll, a tiny board has no more to give.


class Start(NamedTuple):
    layout: Layout
    free_cells: Sequence[int]  # The others must stay as they are.


class Shortfall(NamedTuple):
    gap: float
    cause: Cause
    culprits: Sequence[int] = ()  # Cells that are likely to blame.


# It takes a roll's tiles and its free cells, and returns a shortfall for each goal that is missed.
Judge = Callable[[tuple[str, ...], Sequence[int]], Sequence[Shortfall]]


def climb(starts: Iterator[Start], judge: Judge, random: Random, budget: Budget) -> tuple[str, ...]:
    """When the climb stalls, it takes the next start. If there is none, it accepts a worse roll."""
    candidate, free_cells = next(starts)
    moves = 1 + len(candidate) // _CELLS_PER_MOVE
    current, current_gap, stalled = candidate, float("inf"), 0
    closest: Sequence[Shortfall] = ()
    closest_gap = float("inf")
    culprits: list[int] = []
    seen: set[int] = set()
    repeats = 0
    try:
        while repeats < _MOST_REPEATS:
            budget.spend((20 + 2 * moves) * STEPS_PER_MICROSECOND + len(candidate) * 5)
            tiles = tuple([face for _, face in candidate])
            if not (shortfalls := judge(tiles, free_cells)):
                return tiles
            repeats = repeats + 1 if hash(tiles) in seen else 0
            seen.add(hash(tiles))
            gap = sum([shortfall.gap for shortfall in shortfalls])
            if gap < closest_gap:
                closest, closest_gap = shortfalls, gap
            stalled = 0 if gap < current_gap else stalled + 1
            if (stalled > _PATIENCE // 5 or not free_cells) and (start := next(starts, None)):
                (candidate, free_cells), current_gap = start, float("inf")
                continue
            if gap <= current_gap or stalled > _PATIENCE:
                current, current_gap, stalled = candidate, gap, stalled % (_PATIENCE + 1)
                blamed = {cell for shortfall in shortfalls for cell in shortfall.culprits}
                culprits = sorted(blamed.intersection(free_cells)) if blamed else []
            candidate = _nudged(current, free_cells, culprits, moves, random)
    except TooHard:
        if not closest:
            raise
    raise TooHard("goals_not_met", closest=[each.cause for each in closest])


def _nudged(
    layout: Layout, free_cells: Sequence[int], culprits: Sequence[int], moves: int, random: Random
) -> Layout:
    layout = layout.copy()
    is_aimed = culprits and random.random() < 0.5
    for _ in range(min(moves, len(culprits if is_aimed else free_cells))):
        cell = random.choice(culprits if is_aimed else free_cells)
        if random.random() < 0.5:
            die = layout[cell][0]
            layout[cell] = die, random.choice(die)
        else:
            other = random.choice(free_cells)
            layout[cell], layout[other] = layout[other], layout[cell]
    return layout
