"""What a board's rules ask of a word, in the one form that `rule_on` and the kernel both take."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import Spellings
from service.solver.words.index import WordIndex
from service.solver.words.letters import splitting_steps

BanReason = Literal["offensive"]


class Ban(NamedTuple):
    reason: BanReason
    words: WordIndex
    known: Spellings | None = None

    def covers(self, word: str) -> bool:
        """The word is respelled because a board may keep accents that the list drops."""
        return self.words.alphabet.spell(word, self.known, digits=True) in self.words

    def paid_for(self, words: Collection[str], budget: Budget) -> "Ban":
        """Pays to check these words, and returns the ban to check them with."""
        budget.spend(len(words) * 2 * STEPS_PER_MICROSECOND + 2 * splitting_steps("".join(words)))
        return self._replace(known=Spellings(self.words.alphabet, budget))

    def among(self, words: Collection[str], budget: Budget) -> set[str]:
        return set(filter(self.paid_for(words, budget).covers, words))


class Lexicon(NamedTuple):
    shortest: int = 1
    allowed: WordIndex | None = None  # Without it, any letters are a word.
    banned: tuple[Ban, ...] = ()
    common: WordIndex | None = None

    def is_common(self, word: str) -> bool | None:
        return None if self.common is None else word in self.common
