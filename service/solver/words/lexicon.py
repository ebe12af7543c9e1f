"""What a board's rules ask of a word, in the one form that `rule_on` and the kernel both take."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from service.errors import InvalidRequest
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.alphabet import Alphabet, Spellings
from service.solver.words.index import MAX_ALPHABET, TooManyLetters, WordIndex
from service.solver.words.letters import splitting_steps

BanReason = Literal["offensive"]
Standing = Literal["required", "bonus", "banned"]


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


class OwnWords(NamedTuple):
    """The words that one board rules on itself, whatever its dictionaries say."""

    standings: Mapping[str, Standing]
    words: WordIndex


@lru_cache(maxsize=64)
def own_words(alphabet: Alphabet, **lists: tuple[str, ...]) -> OwnWords:
    """Takes spelled words under the name of each standing."""
    standings: dict[str, Standing] = {}
    for standing in get_args(Standing):
        for word in lists[standing]:
            if (other := standings.setdefault(word, standing)) != standing:
                field = f"{standing}_words"
                raise InvalidRequest("word_in_two_lists", field, word=word, other=f"{other}_words")
    try:
        return OwnWords(standings, WordIndex.of(["\n".join([*standings, ""])], alphabet))
    except TooManyLetters:
        raise InvalidRequest("own_words_letters", most=MAX_ALPHABET) from None


class Lexicon(NamedTuple):
    shortest: int = 1
    allowed: WordIndex | None = None  # Without it, any letters are a word.
    banned: tuple[Ban, ...] = ()
    common: WordIndex | None = None
    own: OwnWords | None = None

    def standing_of(self, word: str) -> Standing | None:
        return self.own.standings.get(word) if self.own else None

    def is_common(self, word: str) -> bool | None:
        if self.common is None:
            return None
        standing = self.standing_of(word)
        return standing == "required" if standing else word in self.common
