"""Chooses among attempts at one size: first one that fits, then one that hides the message."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from service.errors import TooHard
from service.solver.boards.area import Area
from service.solver.budget import STEPS_PER_MICROSECOND, STEPS_PER_MILLISECOND, Budget
from service.solver.puzzles.draft import Attempt
from service.solver.puzzles.hiding import Secret
from service.solver.puzzles.straight_words import EVEN_ATTEMPTS, LOOSE_ATTEMPTS

_MAX_ATTEMPTS = 300
_STEPS_TO_HIDE = 40 * STEPS_PER_MILLISECOND
_STEPS_TO_FILL = 40 * STEPS_PER_MICROSECOND  # This is ample for one cell.


class Layout(NamedTuple):
    area: Area
    attempt: Attempt
    room: int  # This counts the free cells, up to the length of the message.
    message_cells: Sequence[int] | None  # This is None unless the words and the message all fit.

    @property
    def progress(self) -> tuple[int, int]:
        return len(self.attempt.paths), self.room


def first_complete(layouts: Iterator[Layout], steps: int | None, budget: Budget) -> Layout:
    """Returns the first complete layout, or else the best one found in about `steps`."""
    steps_before = budget.left
    best: Layout | None = None
    for layout in islice(layouts, _MAX_ATTEMPTS):
        if layout.message_cells is not None:
            return layout
        if not best or layout.progress > best.progress:
            best = layout
        # Stop while enough budget is left to report what doesn't fit.
        if steps_before - budget.left > (2 * budget.left if steps is None else steps):
            break
    assert best
    return best


def best_hidden(best: Layout, others: Iterator[Layout], secret: Secret, budget: Budget) -> Layout:
    """Returns a complete layout that shows less of the message than `best`, or else `best`."""
    spare = max(budget.left - len(best.area.cells) * _STEPS_TO_FILL, 0) // 2
    with _at_most(spare, budget):
        least = secret.letters_shown(best.attempt.draft, best.message_cells or ())
        compared = 0
        # Later attempts would pack a roomy puzzle tightly, and then use directions unevenly.
        for layout in islice(others, EVEN_ATTEMPTS if least else 0):
            if layout.message_cells is not None:
                compared += 1
                shown = secret.letters_shown(layout.attempt.draft, layout.message_cells)
                if shown < least:
                    best, least = layout, shown
            if not least or compared == LOOSE_ATTEMPTS or spare - budget.left > _STEPS_TO_HIDE:
                break
    return best


@contextmanager
def _at_most(steps: int, budget: Budget) -> Iterator[None]:
    """Abandons work that needs more than `steps`, so that the rest of the budget is still there."""
    kept = budget.left - steps
    budget.left = steps
    try:
        with suppress(TooHard):
            yield
    finally:
        budget.left = kept + max(budget.left, 0)
