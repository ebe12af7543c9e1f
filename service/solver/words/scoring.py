"""Works out what a word is worth."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from service.errors import InField, InvalidRequest, excerpt
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import letter_count, split_parts

_POINTS_BY_LENGTH = (0, 0, 0, 1, 1, 2, 3, 5, 11)
MAX_WORD_LETTERS = 512  # No setting may go higher, since the kernel recurses once a letter.

Scale = tuple[int, ...]  # Item n is the points for a word of n letters.

STANDARD: Scale = tuple(_POINTS_BY_LENGTH[min(n, 8)] for n in range(MAX_WORD_LETTERS + 1))
LONG_WORD_BONUS: Scale = tuple(2 * n if n >= 9 else points for n, points in enumerate(STANDARD))


class Scoring(NamedTuple):
    """The scoring rule as the caller gave it. `scorer_of` checks it and makes a `Scorer`."""

    by_length: tuple[int, ...] | None = None
    letter_values: tuple[tuple[str, int], ...] | None = None
    keep_shared: bool = False


class Scorer(NamedTuple):
    scale: Scale
    letter_values: Mapping[str, int] | None = None
    split: Callable[[str], Sequence[str]] = split_parts

    def points(self, word: str) -> int:
        points = self.scale[len(self.split(word))]
        return points + self._letters_worth(word) if self.letter_values else points

    def by_cell(self, tiles: Sequence[str]) -> list[int] | None:
        return list(map(cache(self._letters_worth), tiles)) if self.letter_values else None

    def _letters_worth(self, text: str) -> int:
        """A conjunct with no value of its own is worth its parts."""
        values = self.letter_values or {}
        return sum(
            values[letter]
            if letter in values
            else sum(values.get(p, 0) for p in split_parts(letter))
            for letter in self.split(text)
        )


@lru_cache(maxsize=64)
def scorer_of(scoring: Scoring, usual: Scale, alphabet: Alphabet, digits: bool) -> Scorer:
    by_length = scoring.by_length or (usual if scoring.letter_values is None else (0,))
    values: dict[str, int] = {}
    for text, value in scoring.letter_values or ():
        with InField("scoring", "letter_values"):
            letter = alphabet.spell(text, digits=digits)
            if letter_count(letter) != 1:
                raise InvalidRequest("not_one_letter", text=excerpt(text))
            if values.setdefault(letter, value) != value:
                raise InvalidRequest("letter_valued_twice", text=excerpt(text), letter=letter)
    scale = tuple(by_length[min(n, len(by_length) - 1)] for n in range(MAX_WORD_LETTERS + 1))
    return Scorer(scale, values)


class Totals(NamedTuple):
    word_count: int
    points: int
