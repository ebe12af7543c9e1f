"""The word lists that ship in the package. A process loads each on first use, and keeps the
latest used.
"""

import lzma
from collections.abc import Iterator
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from service.languages import DEFAULT_LANGUAGE, LANGUAGES
from service.limits import MIB
from service.solver.budget import MILLISECOND, Budget
from service.solver.kernel.trie import unfold
from service.solver.puzzles.draft import Watchlist
from service.solver.puzzles.filling import Filler
from service.solver.words.alphabet import Alphabet
from service.solver.words.index import WordIndex

MAX_LOADED_BYTES = 160 * MIB


class ShippedList(NamedTuple):
    language: str
    part: str = "words"  # Or `common`; `offensive`, a narrow list; or `unfit`, a broad one.

    @property
    def word_count(self) -> int:
        return LANGUAGES[self.language].word_counts.get(self.part, 0)

    def text(self) -> Iterator[str]:
        file = LANGUAGES[self.language].folder / f"{self.part}.xz"
        return map(bytes.decode, unfold(lzma.decompress(file.read_bytes())))

    def words(self) -> list[str]:
        return "".join(self.text()).split()


DICTIONARIES = {
    name: words
    for part, suffix in (("words", ""), ("common", "-common"))
    for code in LANGUAGES
    for name, words in [(code + suffix, ShippedList(code, part))]
    if words.word_count
}

_loaded: LRUCache[ShippedList, WordIndex] = LRUCache(MAX_LOADED_BYTES, lambda index: index.size)
_lock = Lock()


def if_loaded(words: ShippedList) -> WordIndex | None:
    with _lock:
        return _loaded.get(words)


def index_of(words: ShippedList) -> WordIndex:
    if (index := if_loaded(words)) is None:
        index = WordIndex(words.text(), LANGUAGES[words.language].alphabet)
        with _lock:
            _loaded[words] = index
    return index


def filler_for(language: str, alphabet: Alphabet, budget: Budget) -> Filler:
    budget.spend_on_input(2 * MILLISECOND)  # So that a first use is never on the event loop.
    narrow = [
        ShippedList(code, "offensive") for code in dict.fromkeys((language, DEFAULT_LANGUAGE))
    ]
    offensive = [index_of(words) for words in narrow if words.word_count]
    return Filler(LANGUAGES[language].frequencies, _unfit_for_filler(language, alphabet), offensive)


@lru_cache(maxsize=4)
def _unfit_for_filler(language: str, alphabet: Alphabet) -> Watchlist:
    """The language's own, and the English ones, which many pupils know too."""
    english = ShippedList(DEFAULT_LANGUAGE, "unfit").words()
    words = {*ShippedList(language, "unfit").words(), *english}
    return Watchlist().with_words(words | {alphabet.spell(word.lower()) for word in english})
