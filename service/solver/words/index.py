"""A word list in the form that the kernel walks.

Its letters are what `letters.py` calls parts, so one index serves every way to tile a conjunct.
"""

import codecs
import sys
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Self

from service.solver import kernel
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.kernel import graph, tally
from service.solver.words.alphabet import Alphabet
from service.solver.words.letters import EITHER, split_parts, splitting_steps

MAX_ALPHABET = 63
# Large texts are handled in pieces, between which other threads get the GIL.
_PIECE_LENGTH = 1 << 16
_KEPT_TILES = 48  # A climb tallies nearly the same few tiles again and again.
_MOST_PACKED = 4  # The kernel holds a tile's codes in 32 bits.
_ONE_LESS = bytes([0, *range(255)])


class TooManyLetters(Exception):
    """The words have more than `MAX_ALPHABET` different letters."""


class _TileCodes(dict[str, int]):
    """Maps a tile to its letters' codes, packed a byte each, or to 0 if no word can use it."""

    def __init__(self, letters: Mapping[str, int]) -> None:
        super().__init__(letters)
        self._packed = lru_cache(_KEPT_TILES)(partial(_packed, letters))

    def __missing__(self, tile: str) -> int:
        return self._packed(tile)


def _packed(letters: Mapping[str, int], tile: str) -> int:
    codes = bytes([letters.get(letter, 0) for letter in split_parts(tile)])
    return 0 if 0 in codes or len(codes) > _MOST_PACKED else int.from_bytes(codes, "little")


class WordIndex:
    """An index never changes once it is built, so any number of threads can use it."""

    def __init__(
        self, nodes: "array[int]", word_count: int, letters: Sequence[str], alphabet: Alphabet
    ) -> None:
        """`nodes` are those of a word graph whose codes stand for `letters`, from 1."""
        self.nodes, self.word_count, self.alphabet = nodes, word_count, alphabet
        self.node_size = _node_size(letters)
        self.codes = _TileCodes({letter: code for code, letter in enumerate(letters, 1)})
        # Interpreted, the tally's tables cost more than they save.
        self.tally = (
            tally.Tally(nodes, self.node_size, word_count, self.codes) if kernel.COMPILED else None
        )

    @classmethod
    def of(cls, words: Iterable[str], alphabet: Alphabet) -> Self:
        """Each piece of `words` holds spelled words in any order, each ended by a newline."""
        text, seen = bytearray(), ["\n"]
        for piece in words:
            text += _encoded(piece, seen)
        letters = sorted(seen[1:], key=alphabet.sort_key)
        text = text.translate(bytes(map(["\n", *letters].index, seen)).ljust(256))
        return cls(*graph.build(text, _node_size(letters)), letters, alphabet)

    @classmethod
    def from_bytes(cls, data: bytes, alphabet: Alphabet) -> Self:
        """The kernel trusts its nodes, so `data` must come from `to_bytes`, and never a user."""
        start = data.index(b"\n") + 1
        word_count, *letters = data[:start].decode().split()
        nodes = array("I")
        nodes.frombytes(memoryview(data)[start:])
        return cls(_little_endian(nodes), int(word_count), letters, alphabet)

    def to_bytes(self) -> bytes:
        """Writes a line that has the word count and the letters, and then the nodes."""
        heading = " ".join([str(self.word_count), *self.codes])
        return f"{heading}\n".encode() + _little_endian(self.nodes[:]).tobytes()

    @property
    def size(self) -> int:
        return len(self.nodes) * self.nodes.itemsize

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        """Lets a worker process hand over the index that it has built."""
        return type(self), (self.nodes, self.word_count, list(self.codes), self.alphabet)

    def codes_of(self, tiles: Iterable[str], budget: Budget) -> Mapping[str, int]:
        """Returns codes for these tiles. It pays once for each that isn't a letter of the index."""
        if not (others := set(tiles).difference(self.codes)):
            return self.codes
        budget.spend(len(others) * STEPS_PER_MICROSECOND + splitting_steps("".join(others)))
        return {**self.codes, **{tile: self.codes[tile] for tile in others}}

    def can_walk(self, tiles: Iterable[str], budget: Budget) -> bool:
        """Says whether the kernel can hold every one of these tiles that a word could use."""
        sides = (side for tile in set(tiles) for side in tile.split(EITHER))
        long = [side for side in sides if len(side) > _MOST_PACKED]
        budget.spend(len(long) * STEPS_PER_MICROSECOND + splitting_steps("".join(long)))
        return not any(
            len(parts) > _MOST_PACKED and all(part in self.codes for part in parts)
            for parts in map(split_parts, long)
        )

    def __contains__(self, word: str) -> bool:
        first, mask = self._node(0)
        for letter in split_parts(word):
            bit = 1 << self.codes.get(letter, 64)
            if not mask & bit:
                return False
            first, mask = self._node(first + self.node_size * (mask & bit - 1).bit_count())
        return bool(mask & 1)

    def text(self) -> Iterator[str]:
        """Yields the words in alphabetical order, one a line, a piece at a time."""
        letters = ["\n", *self.codes]
        table = "".join(letters)  # A table is far quicker, but needs one character a letter.
        for codes in graph.spell_out(self.nodes, self.node_size):
            if len(table) == len(letters):
                yield codecs.charmap_decode(codes, "strict", table)[0]
            else:
                yield codes.decode("latin-1").translate(letters)

    def _node(self, at: int) -> tuple[int, int]:
        high = self.nodes[at + 3] if self.node_size == 4 else 0
        return self.nodes[at + 1], high << 32 | self.nodes[at]


def _little_endian(numbers: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _node_size(letters: Sequence[str]) -> int:
    return 4 if len(letters) > 31 else 3


def _encoded(piece: str, seen: list[str]) -> bytes:
    """Replaces each letter by its index in `seen`, to which it adds any new letters."""
    # Python's fast table must start with a NUL, so every code comes out one too high.
    table = codecs.charmap_build("\0" + "".join(c if len(c) == 1 else "\ufffe" for c in seen))
    with suppress(UnicodeEncodeError):  # It fails on a new letter, or one of several characters.
        return codecs.charmap_encode(piece, "strict", table)[0].translate(_ONE_LESS)
    letters = split_parts(piece)
    seen += set(letters).difference(seen)
    if len(seen) > 1 + MAX_ALPHABET:
        raise TooManyLetters
    codes = {letter: code for code, letter in enumerate(seen)}
    return bytes(map(codes.__getitem__, letters))


def pieces(text: str) -> Iterator[str]:
    """Splits `text` into pieces of whole lines."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE_LENGTH) + 1 or len(text)
        yield text[start:end]
        start = end
