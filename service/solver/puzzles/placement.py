"""Chooses a straight spot in a draft for each word of a list."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import sqrt
from random import Random
from typing import NamedTuple

from service.solver.boards.grid import Direction, Directions
from service.solver.boards.padding import members, set_of
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.puzzles.draft import Draft, Letters
from service.solver.puzzles.hiding import Aim, Secret

_SAMPLE_SIZE = 12
_EDGE_PENALTY = 6


class Spot(NamedTuple):
    direction: Direction
    cells: range  # They are in reading order, whichever way the word runs.


class Style(NamedTuple):
    tight: bool  # A tight style seeks crossings and edges, and a loose one seeks empty space.
    slack: int  # A direction may have this many more words than the least used one.


def place_words(
    words: Sequence[Letters],
    draft: Draft,
    directions: Directions,
    style: Style,
    random: Random,
    budget: Budget,
    secret: Secret | None,
) -> dict[Letters, Spot]:
    """Places the words in order, and skips any that has no spot."""
    usage = dict.fromkeys(directions, 0)
    zones = _Zones(draft, len(words))
    badness: Callable[[Spot], int] = (
        (lambda spot: _open_sides(draft, spot.cells)) if style.tight else zones.load_at
    )

    def along_axis(word: Letters, direction: Direction) -> Letters:
        return word if draft.offset_of[direction] > 0 else word[::-1]

    def spots_for(word: Letters, aim: Aim | None) -> Iterator[Spot]:
        untried = sorted(directions, key=lambda direction: (usage[direction], random.random()))
        while untried:
            most = usage[untried[0]] + style.slack
            group = [d for d in untried if usage[d] <= most] if style.tight else untried[:1]
            del untried[: len(group)]
            axes = {d: abs(draft.offset_of[d]) for d in group}
            ends = {d: draft.last_cells(along_axis(word, d), axes[d]) for d in group}
            if not style.tight:
                ends = {direction: [sum(sets)] for direction, sets in ends.items()}
            # Spots through a target are sampled apart, as a sample of all would often miss them.
            aimed = {d: _ends_over(aim.targets, axes[d], len(word)) if aim else 0 for d in group}
            for crossings in reversed(range(max(map(len, ends.values())))):
                spots = [
                    Spot(direction, _run_ending_at(last, axes[direction], len(word)))
                    for direction, sets in ends.items()
                    if crossings < len(sets)
                    for side in (~aimed[direction], aimed[direction])
                    for last in _sample(sets[crossings] & side, random)
                ]
                budget.spend((3 + len(spots)) * (4 if style.tight else 7) * STEPS_PER_MICROSECOND)
                spots.sort(key=badness)
                if aim:
                    budget.spend(len(spots) * (8 + len(word)) * STEPS_PER_MICROSECOND // 8)
                    spots.sort(key=lambda spot: aim.harm(spot.cells))
                yield from spots

    placed = {}
    for at, word in enumerate(words):
        aim = Aim(secret, draft, word, len(words) - at, random) if secret else None
        for spot in spots_for(word, aim):
            if draft.try_word(along_axis(word, spot.direction), spot.cells):
                placed[word] = spot
                usage[spot.direction] += 1
                zones.add(spot)
                break
    return placed


class _Zones:
    """Divides the draft into about one zone for each word, and counts how full each zone is."""

    def __init__(self, draft: Draft, word_count: int) -> None:
        self._stride = draft.stride
        self._edges = (1, draft.height), (1, draft.width)
        across = max(2, round(sqrt(word_count)))
        self._height, self._width = draft.height / across, draft.width / across
        self._load: Counter[tuple[float, float]] = Counter()

    def add(self, spot: Spot) -> None:
        self._load.update(self._under(spot.cells))

    def load_at(self, spot: Spot) -> int:
        """Says how crowded a spot is. An edge counts as crowded, as words there are easy to see."""
        (row, col), (last_row, last_col) = (divmod(spot.cells[at], self._stride) for at in (0, -1))
        is_on_edge = (row == last_row and row in self._edges[0]) or (
            col == last_col and col in self._edges[1]
        )
        return (
            sum(self._load[zone] for zone in self._under(spot.cells)) + _EDGE_PENALTY * is_on_edge
        )

    def _under(self, cells: range) -> Iterator[tuple[float, float]]:
        for cell in (cells[0], cells[len(cells) // 2], cells[-1]):
            row, col = divmod(cell, self._stride)
            yield (row - 1) // self._height, (col - 1) // self._width


def _run_ending_at(last: int, axis: int, length: int) -> range:
    return range(last - axis * (length - 1), last + 1, axis)


def _ends_over(targets: Sequence[int], axis: int, length: int) -> int:
    """Returns the set of cells where a word would end if it ran through one of the targets."""
    cells = ends = set_of(targets)
    for _ in range(length - 1):
        ends = ends << axis | cells
    return ends


def _open_sides(draft: Draft, cells: range) -> int:
    """Counts the free cells around a run. A run with fewer of them wastes less room."""
    surround = _surround(draft.stride, cells.step, len(cells))
    return draft.free_among(surround << (cells.start - draft.stride - 1))


@lru_cache(maxsize=256)
def _surround(stride: int, axis: int, length: int) -> int:
    square = 0b111 | 0b111 << stride | 0b111 << 2 * stride
    cells = 0
    for position in range(length):
        cells |= square << position * axis
    return cells


def _sample(cells: int, random: Random) -> list[int]:
    """Picks a few cells of a set at random."""
    if cells.bit_count() <= 4 * _SAMPLE_SIZE:
        every = list(members(cells))
        return random.sample(every, min(len(every), _SAMPLE_SIZE))
    chosen: dict[int, None] = {}
    lowest, end = (cells & -cells).bit_length() - 1, cells.bit_length()
    for _ in range(_SAMPLE_SIZE):
        start = lowest + int(random.random() * (end - lowest))
        above = cells >> start
        chosen[start + (above & -above).bit_length() - 1] = None
    return list(chosen)
