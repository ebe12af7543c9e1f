"""The word lists that one request plays by."""

from typing import NamedTuple

from service.solver.words.index import WordIndex


class Lexicon(NamedTuple):
    dictionary: WordIndex | None = None
    common: WordIndex | None = None
    offensive: WordIndex | None = None

    def lacks(self, word: str) -> bool:
        return self.dictionary is not None and word not in self.dictionary

    def is_common(self, word: str) -> bool | None:
        return None if self.common is None else word in self.common

    def is_offensive(self, word: str) -> bool:
        """Whatever accents it has, on a board that keeps them."""
        return self.offensive is not None and self.offensive.alphabet.spell(word) in self.offensive
