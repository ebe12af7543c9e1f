"""Gives hints about the words that a player has yet to find."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from service.solver.boards.board import Board
from service.solver.play.walking import FoundWord

HintKind = Literal["tiles", "letters", "words"]
HintLevel = Literal["none", HintKind]


def allows(level: HintLevel, kind: HintKind) -> bool:
    return get_args(HintLevel).index(kind) <= get_args(HintLevel).index(level)


class WordsLeft(NamedTuple):
    """Each word counts on one path, which is the one that the answers give."""

    board: Board
    words: Sequence[FoundWord]

    def starts(self) -> list[list[int]]:
        return self._grid_of(path[0] for _, _, path, _ in self.words)

    def uses(self) -> list[list[int]]:
        return self._grid_of(cell for _, _, path, _ in self.words for cell in path)

    def outlines(self) -> list[tuple[str, int]]:
        """Gives each word's first letter and length, in an order that tells no more than those."""
        spelled = (self.board.letters_of(word) for word, *_ in self.words)
        counts = Counter((letters[0], len(letters)) for letters in spelled)
        in_order = sorted(counts, key=lambda each: (self.board.alphabet.sort_key(each[0]), each[1]))
        return [outline for outline in in_order for _ in range(counts[outline])]

    def easiest(self) -> FoundWord | None:
        return min(self.words, key=lambda found: self.board.length_of(found[0]), default=None)

    def _grid_of(self, cells: Iterable[int]) -> list[list[int]]:
        (height, width, _), counts = self.board.grid, Counter(cells)
        rows = [[0] * width for _ in range(height)]
        for cell, count in counts.items():
            rows[cell // width][cell % width] = count
        return rows
