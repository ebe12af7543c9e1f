"""Sets of dice, and rolling them."""

import struct
from hashlib import shake_128
from typing import NamedTuple

from service.solver.boards.grid import Grid
from service.solver.budget import MICROSECOND, Budget
from service.solver.words.scoring import STANDARD, Scale

Die = tuple[str, ...]
Layout = list[tuple[Die, str]]  # The die in each cell, and its top face.


class DiceSet(NamedTuple):
    name: str
    language: str
    size: int
    min_length: int
    origin: str
    dice: tuple[Die, ...]
    scale: Scale = STANDARD


def throw(dice_set: DiceSet, cells: int, seed: int) -> Layout:
    """The dice are drawn from as few whole sets as will do.

    A seed must give the same board for ever, so the numbers come from a standard hash rather
    than from `random`. Sorting by a die's number places it, and the remainder picks its face.
    """
    dice = dice_set.dice * -(-cells // len(dice_set.dice))
    stream = shake_128(seed.to_bytes(8, "little")).digest(8 * len(dice))
    numbered = sorted(zip(struct.unpack(f"<{len(dice)}Q", stream), dice, strict=True))
    return [(die, die[number % len(die)]) for number, die in numbered[:cells]]


def roll(dice_set: DiceSet, size: int, seed: int, budget: Budget) -> Grid:
    budget.spend_on_input(size * size * MICROSECOND)
    return Grid(size, size, tuple([face for _, face in throw(dice_set, size * size, seed)]))
