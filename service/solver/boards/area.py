"""The part of a rectangle that a roll or a puzzle is to fill."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from service.solver.boards.grid import ALL_DIRECTIONS
from service.solver.boards.padding import offsets_of, padded, set_of


@dataclass(frozen=True)
class Area:
    height: int
    width: int
    cells: Sequence[int]  # The others are blocked.

    @classmethod
    def whole(cls, height: int, width: int) -> Self:
        return cls(height, width, range(height * width))

    @cached_property
    def as_set(self) -> int:
        return set_of(padded(cell, self.width) for cell in self.cells)

    @cached_property
    def largest_part(self) -> int:
        """Counts the cells of the largest part that hangs together."""
        if len(self.cells) == self.height * self.width:
            return len(self.cells)
        unseen, largest = {padded(cell, self.width) for cell in self.cells}, 0
        while unseen:
            part = [unseen.pop()]
            for cell in part:
                near = unseen.intersection(cell + n for n in offsets_of(ALL_DIRECTIONS, self.width))
                unseen -= near
                part += near
            largest = max(largest, len(part))
        return largest
