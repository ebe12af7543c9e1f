"""The word lists that one request plays by."""

from collections.abc import Collection
from typing import NamedTuple

from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import Spellings
from service.solver.words.index import WordIndex
from service.solver.words.letters import splitting_steps


class Lexicon(NamedTuple):
    dictionary: WordIndex | None = None
    common: WordIndex | None = None
    offensive: WordIndex | None = None
    known: Spellings | None = None

    def paid_for(self, words: Collection[str], budget: Budget) -> "Lexicon":
        """Pays to check these words for offence, and returns the lexicon to check them with."""
        if self.offensive is None:
            return self
        budget.spend(len(words) * 2 * STEPS_PER_MICROSECOND + 2 * splitting_steps("".join(words)))
        return self._replace(known=Spellings(self.offensive.alphabet, budget))

    def is_common(self, word: str) -> bool | None:
        return None if self.common is None else word in self.common

    def is_offensive(self, word: str) -> bool:
        """The word is respelled because a board may keep accents that the list drops."""
        index = self.offensive
        return index is not None and index.alphabet.spell(word, self.known, digits=True) in index

    def offensive_among(self, words: Collection[str], budget: Budget) -> set[str]:
        return set(filter(self.paid_for(words, budget).is_offensive, words))
