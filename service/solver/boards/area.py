"""The part of a rectangle that a roll or a puzzle is to fill."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from service.solver.boards.padding import padded, set_of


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
