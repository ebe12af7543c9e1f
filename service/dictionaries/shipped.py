"""The word lists that ship in the package. Each is a word graph, ready to use."""

import lzma
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from service.languages import DEFAULT_LANGUAGE, LANGUAGES
from service.solver.budget import STEPS_PER_MILLISECOND, Budget
from service.solver.puzzles.draft import Watchlist
from service.solver.puzzles.filling import Filler
from service.solver.words.alphabet import Alphabet
from service.solver.words.index import WordIndex


class ShippedList(NamedTuple):
    """One of a language's lists.

    `offensive` words don't count in a family-friendly game. `unfit` is a broader list. Both are
    kept out of a puzzle's filler.
    """

    language: str
    part: Literal["words", "common", "offensive", "unfit"] = "words"

    @property
    def word_count(self) -> int:
        return LANGUAGES[self.language].word_counts.get(self.part, 0)

    def load(self) -> WordIndex:
        language = LANGUAGES[self.language]
        packed = (language.folder / f"{self.part}.xz").read_bytes()
        return WordIndex.from_bytes(lzma.decompress(packed), language.alphabet)

    def words(self) -> list[str]:
        return "".join(self.load().text()).split()


DICTIONARIES = {
    name: words
    for name, words in (
        *((code, ShippedList(code)) for code in LANGUAGES),
        *((f"{code}-common", ShippedList(code, "common")) for code in LANGUAGES),
    )
    if words.word_count
}


def offensive_lists(language: str) -> list[ShippedList]:
    """Filler avoids English words too, because many pupils know them."""
    lists = (ShippedList(code, "offensive") for code in dict.fromkeys((language, DEFAULT_LANGUAGE)))
    return [words for words in lists if words.word_count]


def filler_for(
    language: str, alphabet: Alphabet, offensive: Sequence[WordIndex], budget: Budget
) -> Filler:
    budget.spend_on_input(2 * STEPS_PER_MILLISECOND)  # This keeps a first use off the event loop.
    unfit = _unfit_for_filler(language, alphabet)
    plain = LANGUAGES[language].alphabet if alphabet.exact else None
    return Filler(LANGUAGES[language].frequencies, unfit, offensive, plain)


@lru_cache(maxsize=4)
def _unfit_for_filler(language: str, alphabet: Alphabet) -> Watchlist:
    english = ShippedList(DEFAULT_LANGUAGE, "unfit").words()
    words = {*ShippedList(language, "unfit").words(), *english}
    return Watchlist().with_words(words | {alphabet.spell(word.lower()) for word in english})
