"""Defines sets of dice, and rolls them."""

import struct
from collections.abc import Sequence
from hashlib import shake_128
from math import isqrt
from typing import NamedTuple

from service.errors import read_each
from service.solver.boards.grid import Grid
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import part_count
from service.solver.words.scoring import STANDARD, Scale
from service.solver.words.speller import tile_speller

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


def enough_dice(dice_set: DiceSet, cells: int) -> tuple[Die, ...]:
    """Returns the fewest whole copies of the set that fill the cells."""
    return dice_set.dice * -(-cells // len(dice_set.dice))


def throw(dice_set: DiceSet, cells: int, seed: int) -> Layout:
    """A seed must give the same board for ever, so the numbers come from a standard hash rather
    than from `random`. Sorting by a die's number places it, and the remainder picks its face.
    """
    dice = enough_dice(dice_set, cells)
    stream = shake_128(seed.to_bytes(8, "little")).digest(8 * len(dice))
    numbered = sorted(zip(struct.unpack(f"<{len(dice)}Q", stream), dice, strict=True))
    return [(die, die[number % len(die)]) for number, die in numbered[:cells]]


def roll(dice_set: DiceSet, height: int, width: int, seed: int, budget: Budget) -> Grid:
    budget.spend_on_input(height * width * STEPS_PER_MICROSECOND)
    return Grid(height, width, tuple([face for _, face in throw(dice_set, height * width, seed)]))


def own_dice(
    faces: Sequence[Sequence[str]], language: str, alphabet: Alphabet, budget: Budget
) -> DiceSet:
    """Makes a set from a caller's own faces. A refusal names the die and the face."""
    budget.spend_on_input((len(faces) + sum(map(len, faces)) // 4) * 2 * STEPS_PER_MICROSECOND)
    spell = tile_speller(alphabet, budget, part_count)  # A roll's goals count as the kernel does.
    dice = read_each(lambda die: tuple(read_each(spell, die)), faces)
    return DiceSet("", language, isqrt(len(dice)), 3, "The caller's own.", tuple(dice))
