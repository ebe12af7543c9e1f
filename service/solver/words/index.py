"""A word list in the form that the kernel walks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from service.solver import kernel
from service.solver.kernel import tally, trie
from service.solver.words.letters import alphabetical, split_letters

MAX_ALPHABET = 63
_MOST_BYTES_PER_NODE = 12
# Large texts are handled in pieces, between which other threads get the GIL.
_PIECE_LENGTH = 1 << 16


class TooManyLetters(Exception):
    """The words have more than `MAX_ALPHABET` different letters."""


class _TileCodes(dict[str, int]):
    """Letter codes. Any other tile gets its letters' codes packed, or 0 if it spells nothing."""

    def __missing__(self, tile: str) -> int:
        codes = bytes([self.get(letter, 0) for letter in split_letters(tile)])
        return 0 if 0 in codes else int.from_bytes(codes, "little")


class WordIndex:
    """Never changed once built, so any number of threads can share it."""

    def __init__(self, words: str) -> None:
        """`words` are normalised, in any order, and each is followed by a newline."""
        letters: set[str] = set()
        for piece in pieces(words):
            letters.update(split_letters(piece))
        letters.discard("\n")
        if len(letters) > MAX_ALPHABET:
            raise TooManyLetters
        alphabet = sorted(letters, key=alphabetical)
        self.codes = _TileCodes({letter: code for code, letter in enumerate(alphabet, 1)})
        text = b"".join(self._encoded(piece) for piece in pieces(words))
        self.nodes, self.high_halves, self.word_count = trie.build(text, len(alphabet))
        # Interpreted, the tally's tables cost more than they save.
        can_tally = kernel.COMPILED and len(alphabet) <= tally.MAX_CODE
        self.tally = tally.Tally(self.nodes, self.codes) if can_tally else None

    @property
    def size(self) -> int:
        return sum(len(part) * part.itemsize for part in (self.nodes, self.high_halves))

    @staticmethod
    def largest_size(text_length: int) -> int:
        return text_length * _MOST_BYTES_PER_NODE

    def __contains__(self, word: str) -> bool:
        first, mask = self._node(0)
        for letter in split_letters(word):
            bit = 1 << self.codes.get(letter, 64)
            if not mask & bit:
                return False
            first, mask = self._node(first + (mask & bit - 1).bit_count())
        return bool(mask & 1)

    def text(self) -> Iterator[str]:
        """The words in alphabetical order, a line each, in pieces."""
        letters = ["\n", *self.codes]
        for codes in trie.spell_out(self.nodes, self.high_halves):
            yield codes.decode("latin-1").translate(letters)

    def _node(self, number: int) -> tuple[int, int]:
        first, low = divmod(self.nodes[number], 1 << 32)
        high = self.high_halves[number] if self.high_halves else 0
        return first, high << 32 | low

    def _encoded(self, piece: str) -> bytes:
        with suppress(UnicodeEncodeError):  # English and Spanish take this much quicker way.
            return piece.encode("latin-1").translate(self._codes_of(_LATIN_1))
        return self._codes_of(split_letters(piece))

    def _codes_of(self, letters: Sequence[str]) -> bytes:
        return bytes([self.codes.get(letter, 0) for letter in letters])


_LATIN_1 = bytes(range(256)).decode("latin-1")


def pieces(text: str) -> Iterator[str]:
    """`text` in parts of whole lines."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_LENGTH) + 1 or len(text)
        yield text[start:end]
        start = end
