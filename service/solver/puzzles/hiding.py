"""Keeps a puzzle's message from being read at a glance.

The message takes the first cells left over, so only the listed words can break it up. A few of them
are aimed at the runs where its words would otherwise stand whole.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from service.errors import InvalidRequest
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.puzzles.draft import MIN_UNIQUE_LENGTH, Draft, Letters
from service.solver.words.letters import APOSTROPHES, letter_count, unpunctuated
from service.solver.words.speller import Speller

_HALVED_FROM = 8  # Half of a word this long is enough to catch the eye.
_AIMS_PER_PART = 4  # An aimed word may run the wrong way, find no spot, or have its work undone.
_FADING = 0.8  # A part weighs this much less for each letter that comes before it.


def _word_lengths(text: str, speller: Speller) -> Iterator[int]:
    """Counts each word's letters. Any punctuation but an apostrophe ends a word."""
    spaced = "".join(c if c in APOSTROPHES else unpunctuated(c) or " " for c in text)
    for word in spaced.split():
        with suppress(InvalidRequest):  # A lone apostrophe has no letters.
            yield letter_count(speller.spell(word))


def _exposure(whole: Sequence[range]) -> float:
    """Early parts weigh more, because cutting one moves all that follows, and may undo its cuts."""
    return sum(_FADING**part.start for part in whole)


class Secret:
    """A message, and the *parts* of it that would give it away if they stood whole in a row."""

    def __init__(self, text: str, letters: Letters, speller: Speller, budget: Budget) -> None:
        budget.spend(len(text) * 3 * STEPS_PER_MICROSECOND)
        self.letters, self._budget = letters, budget
        self._parts: list[range] = []
        start = 0
        for length in _word_lengths(text, speller):
            word = range(len(letters))[start : start + length]
            if len(word) >= MIN_UNIQUE_LENGTH:
                self._parts.append(word)
            if len(word) >= _HALVED_FROM:
                self._parts += word[: len(word) // 2], word[len(word) // 2 :]
            start += length

    def whole_on(self, cells: Sequence[int]) -> list[range]:
        """Returns the parts that nothing would interrupt, if the message took these cells."""
        self._budget.spend((10 + len(cells) + 3 * len(self._parts)) * STEPS_PER_MICROSECOND // 8)
        return [
            part
            for part in self._parts
            if part[-1] < len(cells) and cells[part[-1]] - cells[part[0]] == len(part) - 1
        ]

    def letters_shown(self, draft: Draft, cells: Sequence[int]) -> int:
        """Measures a written message. A word that cuts a part may happen to have its letter too."""
        self._budget.spend(len(cells) * 2 * STEPS_PER_MICROSECOND)
        return sum(
            len(part)
            for part in self._parts
            if any(
                all(draft.letter_at(cells[end] + at - end) == self.letters[at] for at in part)
                for end in (part[0], part[-1])
            )
        )


class Aim:
    """What laying one more word would do to the message."""

    def __init__(
        self, secret: Secret, draft: Draft, word: Letters, words_left: int, random: Random
    ) -> None:
        self._secret = secret
        self._free = list(islice(draft.free_cells(), len(secret.letters) + len(word)))
        whole = secret.whole_on(self._free)
        # Any word may be the one that is aimed, or else the longest would always be in the top row.
        is_aimed = random.random() * words_left < _AIMS_PER_PART * len(whole)
        # Taking the first cell of a part would only move it along.
        self.targets = [self._free[at] for at in whole[0][1:]] if is_aimed else []
        self._exposure = _exposure(whole)
        self._is_last_chance = words_left <= len(whole)

    def harm(self, cells: Collection[int]) -> float:
        """Says how much more would show. Only an aimed word gets credit for showing less."""
        taken = set(cells)
        if taken.isdisjoint(self._free):
            return 0
        whole = self._secret.whole_on([cell for cell in self._free if cell not in taken])
        more = _exposure(whole) - self._exposure
        # A word that lies along the message's row is easy to see itself, so it is a last resort.
        is_along_row = max(cells) - min(cells) == len(cells) - 1
        has_credit = self.targets and (self._is_last_chance or not is_along_row)
        return more if has_credit else max(more, 0)

    def is_met_by(self, cells: Collection[int]) -> bool:
        """An aimed word must hide more of the message, and any other must not hide less."""
        return self.harm(cells) < 0 if self.targets else self.harm(cells) == 0
