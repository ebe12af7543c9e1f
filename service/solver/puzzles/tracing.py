"""Finds the words that can be traced on a winding puzzle's draft, and those that would offend."""

from collections.abc import Iterable, Iterator, Sequence

from service.solver.boards.board import Board
from service.solver.boards.grid import ALL_DIRECTIONS, Directions, Grid
from service.solver.boards.padding import padded, unpadded
from service.solver.boards.rules import DEFAULT_RULES, Rules
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.play.adjacency import adjacent_paths
from service.solver.play.walking import walk_index
from service.solver.puzzles.draft import Draft
from service.solver.words.alphabet import Alphabet
from service.solver.words.index import WordIndex

_MAX_PATHS = 200
_SHORTEST_OFFENCE = 4  # Hardly any tight layout is free of every shorter one.


def traces(word: str, grid: Grid, directions: Directions, budget: Budget) -> list[list[int]]:
    paths, _ = adjacent_paths(
        word, Board("puzzle", grid, Rules("adjacency", directions), ""), _MAX_PATHS, budget
    )
    budget.spend(sum(len(path) + 3 for path in paths) * STEPS_PER_MICROSECOND)
    return [[padded(cell, grid.width) for cell in path] for path in paths]


def traces_in(
    draft: Draft, index: WordIndex, shortest: int, alphabet: Alphabet, budget: Budget
) -> Iterator[tuple[str, list[int], Grid]]:
    """Yields each word of the index with each of its paths, and the grid as the index spells it."""
    board = Board("puzzle", draft.grid(), DEFAULT_RULES["dice"], "", alphabet=alphabet)
    board = board.to_trace(index.alphabet, budget)
    walk, grid = walk_index(board, index, shortest, budget), board.grid
    walk.sort()
    for word, *_ in walk.page(0, walk.word_count):
        for path in traces(word, grid, ALL_DIRECTIONS, budget):
            yield word, path, grid


class OffenceCheck:
    """It is asked only about layouts that are otherwise sound, so it knows when it is to blame."""

    def __init__(self, lists: Sequence[WordIndex], alphabet: Alphabet, budget: Budget) -> None:
        self._lists, self._alphabet, self._budget = lists, alphabet, budget
        self.has_objected = False

    def offences(
        self, draft: Draft, words: Iterable[Sequence[int]], message: Sequence[int] = ()
    ) -> list[list[int]]:
        """Returns the paths of offensive words, given the cells of the words and of the message.

        A path within one word is no offence. Nor is one in the message that the client wrote there.
        """
        owner = {cell: number for number, cells in enumerate(words) for cell in cells}
        self._budget.spend((len(owner) + len(message)) * STEPS_PER_MICROSECOND // 8)

        def is_excused(word: str, path: Sequence[int], grid: Grid) -> bool:
            owners = set(map(owner.get, path))
            if owners != {None}:
                return len(owners) == 1
            self._budget.spend(len(message) * STEPS_PER_MICROSECOND // 4)
            text = "".join(grid.tiles[unpadded(cell, grid.width)] for cell in message)
            return word in text or word[::-1] in text

        found = [
            path
            for index in self._lists
            for word, path, grid in traces_in(
                draft, index, _SHORTEST_OFFENCE, self._alphabet, self._budget
            )
            if not is_excused(word, path, grid)
        ]
        self.has_objected |= bool(found)
        return found
