"""Defines sets of dice, and rolls them."""

import struct
from collections.abc import Iterable, Sequence
from hashlib import shake_128
from math import isqrt
from typing import NamedTuple

from service.errors import read_each
from service.solver.boards.area import Area
from service.solver.boards.grid import Grid
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import BLOCKED, WILDCARD, part_count
from service.solver.words.scoring import STANDARD, Scale
from service.solver.words.speller import tile_speller

Die = tuple[str, ...]
Layout = list[tuple[Die, str]]  # The die in each cell, and its top face.

WILD_DIE: tuple[Die, str] = (WILDCARD,), WILDCARD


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


def throw(dice_set: DiceSet, area: Area, seed: int, wildcards: int = 0) -> Layout:
    """Sorting by a die's number places it, and the remainder picks its face."""
    dice, count = enough_dice(dice_set, len(area.cells)), len(area.cells)
    numbered = sorted(zip(_numbers(seed, len(dice)), dice, strict=True))
    thrown = [(die, die[number % len(die)]) for number, die in numbered[:count]]
    if wildcards:
        for _, at in sorted(zip(_numbers(seed, count, b"?"), range(count), strict=True))[
            :wildcards
        ]:
            thrown[at] = WILD_DIE
    return thrown if count == area.height * area.width else laid_out(area, thrown)


def laid_out(area: Area, dice: Iterable[tuple[Die, str]]) -> Layout:
    """Puts the dice on the area's cells, and blocks the others."""
    placed = dict(zip(area.cells, dice, strict=True))
    return [placed.get(cell, ((BLOCKED,), BLOCKED)) for cell in range(area.height * area.width)]


def roll(dice_set: DiceSet, area: Area, seed: int, budget: Budget, wildcards: int = 0) -> Grid:
    budget.spend_on_input(
        area.height * area.width * (2 if wildcards else 1) * STEPS_PER_MICROSECOND
    )
    layout = throw(dice_set, area, seed, wildcards)
    return Grid(area.height, area.width, tuple([face for _, face in layout]))


def _numbers(seed: int, count: int, purpose: bytes = b"") -> tuple[int, ...]:
    """A seed must give the same board for ever, so this uses a standard hash and not `random`."""
    stream = shake_128(seed.to_bytes(8, "little") + purpose).digest(8 * count)
    return struct.unpack(f"<{count}Q", stream)


def own_dice(
    faces: Sequence[Sequence[str]], language: str, alphabet: Alphabet, budget: Budget
) -> DiceSet:
    """Makes a set from a caller's own faces. A refusal names the die and the face."""
    budget.spend_on_input((len(faces) + sum(map(len, faces)) // 4) * 2 * STEPS_PER_MICROSECOND)
    spell = tile_speller(alphabet, budget, part_count)  # A roll's goals count as the kernel does.
    dice = read_each(lambda die: tuple(read_each(spell, die)), faces)
    return DiceSet("", language, isqrt(len(dice)), 3, "The caller's own.", tuple(dice))
