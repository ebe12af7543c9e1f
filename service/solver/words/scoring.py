"""Works out what a word is worth."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from service.errors import InField, InvalidRequest, TooHard, excerpt
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import letter_count, split_parts

_POINTS_BY_LENGTH = (0, 0, 0, 1, 1, 2, 3, 5, 11)
MAX_WORD_LETTERS = 512  # No setting may go higher, since the kernel recurses once a letter.

Scale = tuple[int, ...]  # Item n is the points for a word of n letters.

STANDARD: Scale = tuple(_POINTS_BY_LENGTH[min(n, 8)] for n in range(MAX_WORD_LETTERS + 1))
LONG_WORD_BONUS: Scale = tuple(2 * n if n >= 9 else points for n, points in enumerate(STANDARD))


_ZEROS: Scale = (0,) * (MAX_WORD_LETTERS + 1)
_MOST_POINTS = 2**53 - 1  # JavaScript holds no more than this exactly, and nor does the kernel.


class Scoring(NamedTuple):
    """The scoring rule as the caller gave it. `scorer_of` checks it and makes a `Scorer`."""

    by_length: tuple[int, ...] | None = None
    letter_values: tuple[tuple[str, int], ...] | None = None
    keep_shared: bool = False
    times_by_length: tuple[int, ...] | None = None


class Scorer(NamedTuple):
    """A word of n letters scores its worth by `times[n]`, and `plus[n]` more.

    Its worth is the sum of its letters' values, or 1 with no values, and premiums multiply that.
    """

    times: Scale
    plus: Scale = _ZEROS
    letter_values: dict[str, int] | None = None
    split: Callable[[str], Sequence[str]] = split_parts

    def points(self, word: str, worth: int | None = None) -> int:
        if worth is None:
            worth = 1 if self.letter_values is None else self.value_of(word)
        length = len(self.split(word))
        return exact_points(worth * self.times[length] + self.plus[length])

    def value_of(self, text: str) -> int:
        """A conjunct with no value of its own is worth its parts."""
        values = self.letter_values or {}
        if text in values:
            return values[text]
        return sum(
            values[letter]
            if letter in values
            else sum(values.get(p, 0) for p in split_parts(letter))
            for letter in self.split(text)
        )


def exact_points(points: float) -> int:
    if points > _MOST_POINTS:
        raise TooHard("too_many_points", most=_MOST_POINTS)
    return int(points)


def scorer_of(scoring: Scoring, usual: Scale, alphabet: Alphabet, digits: bool) -> Scorer:
    by_length = scoring.by_length or (usual if scoring.letter_values is None else (0,))
    return _scorer_of(scoring, by_length, alphabet, digits)


@lru_cache(maxsize=64)
def _scorer_of(scoring: Scoring, by_length: Scale, alphabet: Alphabet, digits: bool) -> Scorer:
    values: dict[str, int] = {}
    for text, value in scoring.letter_values or ():
        with InField("scoring", "letter_values"):
            letter = alphabet.spell(text, digits=digits)
            if letter_count(letter) != 1:
                raise InvalidRequest("not_one_letter", text=excerpt(text))
            if values.setdefault(letter, value) != value:
                raise InvalidRequest("letter_valued_twice", text=excerpt(text), letter=letter)
    scale, times = _scale_of(by_length), _scale_of(scoring.times_by_length or (1,))
    if scoring.letter_values is None:
        return Scorer(tuple(map(mul, scale, times)))
    return Scorer(times, scale, values)


def _scale_of(items: Sequence[int]) -> Scale:
    """The last item serves for all longer words."""
    return tuple(items[min(n, len(items) - 1)] for n in range(MAX_WORD_LETTERS + 1))


class Totals(NamedTuple):
    word_count: int
    points: int
