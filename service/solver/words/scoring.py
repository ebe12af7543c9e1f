"""What a word is worth."""

from typing import NamedTuple

_POINTS_BY_LENGTH = (0, 0, 0, 1, 1, 2, 3, 5, 11)
MAX_WORD_LETTERS = 512  # The most that the setting allows: the kernel recurses once a letter.

# Points, indexed by a word's letters.
Scale = tuple[int, ...]

STANDARD: Scale = tuple(_POINTS_BY_LENGTH[min(n, 8)] for n in range(MAX_WORD_LETTERS + 1))
LONG_WORD_BONUS: Scale = tuple(2 * n if n >= 9 else points for n, points in enumerate(STANDARD))


class Totals(NamedTuple):
    word_count: int
    points: int
