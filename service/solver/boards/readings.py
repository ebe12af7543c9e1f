"""Works out what wildcards and either-or tiles can stand for, and what a path then scores."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property
from math import prod

from service.solver.boards.board import Board
from service.solver.boards.grid import Path, is_choice
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.letters import EITHER, WILDCARD, script_of, split_parts, splitting_steps

Choices = dict[str, tuple[str, ...]]  # The texts of each tile that doesn't simply spell itself.

_NO_PREMIUM = (1, 1)


def readings_of(tile: str, board: Board, letters: Iterable[str]) -> tuple[str, ...]:
    """Gives the texts that a tile can stand for. A wildcard's are drawn from `letters`.

    They are those of the board's language, or on a grid in another script, those of that script.
    """
    if tile != WILDCARD:
        return tuple(tile.split(EITHER))
    own = board.language_letters
    first = next((tile for tile in board.grid.tiles if tile[0].isalpha()), own)
    other_script = script_of(first) != script_of(own) and script_of(first)
    return tuple(
        letter
        for letter in dict.fromkeys(letters)
        if letter in own
        or (board.alphabet.exact and unicodedata.normalize("NFD", letter)[0] in own)
        or (other_script and script_of(letter) == other_script)
    )


def choices_on(board: Board, letters: Iterable[str], budget: Budget) -> Choices:
    if not board.grid.has_choices:
        return {}
    tiles = set(board.grid.tiles)
    budget.spend((20 + len(tiles)) * STEPS_PER_MICROSECOND + len(board.grid.tiles) * 15)
    return {tile: readings_of(tile, board, letters) for tile in tiles if is_choice(tile)}


def multipliers_of(board: Board, budget: Budget) -> dict[int, tuple[int, int]]:
    """Maps cells to what they multiply their letter and the word by. A wildcard is worth 0."""
    (_, width, tiles), premiums = board.grid, board.rules.premiums
    budget.spend(len(premiums) * 20 + len(tiles) * 2)
    found = {row * width + col: (letter, word) for row, col, letter, word in premiums}
    if WILDCARD in tiles:
        budget.spend(len(tiles) * 20)
        wild = (cell for cell, tile in enumerate(tiles) if tile == WILDCARD)
        found |= {cell: (0, found.get(cell, _NO_PREMIUM)[1]) for cell in wild}
    return found


class PathReader:
    """Reads some words along paths of one board, in one job."""

    def __init__(self, board: Board, words: Iterable[str], budget: Budget) -> None:
        self._board, self._words, self._budget = board, words, budget
        self._scorer, self._scores_by_path = board.scorer, board.scores_by_path

    def spells(self, word: str, path: Path) -> bool:
        if self._choices:
            return self._value(word, path) is not None
        return "".join([self._board.grid.tiles[cell] for cell in path]) == word

    def points(self, word: str, path: Path) -> int:
        """Scores a path that spells the word."""
        if not self._scores_by_path:
            return self._scorer.points(word)
        self._budget.spend((2 + len(path) // 4) * STEPS_PER_MICROSECOND)
        worth = 1 if self._scorer.letter_values is None else self._value(word, path) or 0
        factor = prod(self._multipliers.get(cell, _NO_PREMIUM)[1] for cell in path)
        return self._scorer.points(word, worth * factor)

    @cached_property
    def _choices(self) -> Choices:
        letters = (letter for word in self._words for letter in split_parts(word))
        return choices_on(self._board, letters, self._budget)

    @cached_property
    def _multipliers(self) -> dict[int, tuple[int, int]]:
        return multipliers_of(self._board, self._budget)

    def _value(self, word: str, path: Path) -> int | None:
        """Gives the most that the word's letters are worth on the path, if it can spell them."""
        reached = {0: 0}  # It maps each position in the word to the best value up to there.
        for cell in path:
            tile, times = self._board.grid.tiles[cell], self._multipliers.get(cell, _NO_PREMIUM)[0]
            texts = self._choices.get(tile, (tile,))
            each_way = 2 * STEPS_PER_MICROSECOND + 10 * len(texts) + 3 * splitting_steps(tile)
            self._budget.spend(len(reached) * each_way)
            onward = sorted(
                (value + self._scorer.value_of(text) * times, at + len(text))
                for at, value in reached.items()
                for text in texts
                if word.startswith(text, at)
            )
            reached = {at: value for value, at in onward}
        return reached.get(len(word))
