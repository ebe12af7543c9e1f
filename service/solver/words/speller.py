"""Turns text as people type it into the one spelling that words and tiles are compared in."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from service.errors import InvalidRequest, excerpt, read_each
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import CLASSIC, Alphabet, Spellings
from service.solver.words.letters import (
    APOSTROPHES,
    BLOCKED,
    EITHER,
    INVISIBLE,
    MAX_PART_CHARACTERS,
    MAX_TILE_CHARACTERS,
    MAX_TILE_LETTERS,
    MAX_TILE_SIDES,
    WILDCARD,
    letter_count,
    part_count,
    split_parts,
    splitting_steps,
    unpunctuated,
    visible,
)

_SIGNS = {BLOCKED: BLOCKED, ".": BLOCKED, WILDCARD: WILDCARD, "？": WILDCARD}
_DROPPED = re.compile(rf"[\s{INVISIBLE}\-\u2010-\u2015{APOSTROPHES}]+")


class Speller(NamedTuple):
    max_letters: int  # It counts parts, since the kernel recurses once for each.
    alphabet: Alphabet = CLASSIC
    allows_punctuation: bool = False
    allows_digits: bool = False
    known: Spellings | None = None

    def paid_by(self, budget: Budget) -> "Speller":
        """Returns a speller for a job with many words, which pays for each new letter it meets."""
        return self._replace(known=Spellings(self.alphabet, budget))

    def spell(self, text: str) -> str:
        most = self.max_letters
        if len(text) <= (most + 1) * MAX_PART_CHARACTERS:
            letters = text
            if not (text.isascii() and text.isalpha()):
                letters = unpunctuated(text) if self.allows_punctuation else text
                letters = _DROPPED.sub("", letters).removesuffix(".")
            if len(letters) > most:  # One letter over the limit is enough to refuse the word.
                letters = "".join(split_parts(letters)[: most + 1])
            word = self.alphabet.spell(letters, self.known, digits=self.allows_digits)
            if not word:
                raise InvalidRequest("empty_word")
            if len(word) <= most or part_count(word) <= most:
                return word
        raise InvalidRequest("word_too_long", most=most, text=excerpt(text))

    def spell_all(self, texts: Sequence[str], budget: Budget) -> list[str]:
        budget.spend_on_input((len(texts) + sum(map(len, texts)) // 4) * STEPS_PER_MICROSECOND)
        budget.spend(splitting_steps("".join(texts)))
        return read_each(self.paid_by(budget).spell, texts)

    def words_or_none(self, texts: Iterable[str], budget: Budget) -> dict[str, str | None]:
        """Spells each different text. One that is not a word has None."""
        distinct, speller = set(texts), self.paid_by(budget)
        typed = "".join(distinct)
        budget.spend((len(distinct) + len(typed) // 4) * STEPS_PER_MICROSECOND)
        budget.spend(2 * splitting_steps(typed))
        return {text: speller.word_or_none(text) for text in distinct}

    def word_or_none(self, text: str) -> str | None:
        try:
            return self.spell(text)
        except InvalidRequest:
            return None


def tile_speller(
    alphabet: Alphabet, budget: Budget, count: Callable[[str], int] = letter_count
) -> Callable[[str], str]:
    """Returns a function that spells one job's tiles. Equal tiles become one string object."""
    known = Spellings(alphabet, budget)

    def spell_side(side: str, text: str) -> str:
        if len(side) <= MAX_TILE_CHARACTERS:
            letters = alphabet.spell(side, known)
            if 0 < count(letters) <= MAX_TILE_LETTERS:
                return letters
        raise InvalidRequest("bad_tile", most=MAX_TILE_LETTERS, text=excerpt(text))

    @cache
    def spell(text: str) -> str:
        budget.spend(2 * STEPS_PER_MICROSECOND + 2 * splitting_steps(text))
        text = visible(text)
        if text in _SIGNS:
            return _SIGNS[text]
        sides = text.split(EITHER, MAX_TILE_SIDES)
        if len(sides) > MAX_TILE_SIDES or (len(sides) > 1 and not all(sides)):
            raise InvalidRequest("bad_either_or", most=MAX_TILE_SIDES)
        tile = EITHER.join(dict.fromkeys(spell_side(side, text) for side in sides))
        return sys.intern(tile) if len(tile) == 1 else tile  # Interning saves memory.

    return spell
