"""What a roll can be asked to have, and rolling until it does."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from service.errors import TooHard
from service.solver.boards.board import DEFAULT_RULES, Board
from service.solver.boards.climb import Shortfall, Start, climb
from service.solver.boards.dice import throw
from service.solver.boards.grid import Grid
from service.solver.budget import MICROSECOND, Budget
from service.solver.play.solve import count_words, walked
from service.solver.words.lexicon import Lexicon

NONE = range(1)
UNLIMITED = 2**31

_ANY_TRACE = DEFAULT_RULES["dice"]._replace(min_length=1)


class Count(NamedTuple):
    value: int
    culprits: Sequence[int] = ()


class Survey:
    """What can be counted on a board."""

    def __init__(self, board: Board, lexicon: Lexicon, budget: Budget) -> None:
        self._board = board
        self._lexicon = lexicon
        self._budget = budget

    def words(self) -> Count:
        assert self._lexicon.dictionary
        return Count(count_words(self._board, self._lexicon.dictionary, self._budget).word_count)

    def offensive_words(self) -> Count:
        board, index = self._board, self._lexicon.offensive
        assert index
        grid = board.grid._replace(tiles=board.tiles_in(index.alphabet))
        walk = walked(board._replace(grid=grid, rules=_ANY_TRACE), index, self._budget)
        return Count(walk.word_count, walk.cells_used())


class Goal(NamedTuple):
    what: str
    measure: Callable[[Survey], Count]
    wanted: range
    weight: float = 1  # Of being one off, against being one word off.

    def shortfall(self, survey: Survey) -> Shortfall | None:
        value, culprits = self.measure(survey)
        under, over = self.wanted.start - value, value - self.wanted.stop + 1
        if under <= 0 and over <= 0:
            return None
        off = f"{under} too few" if under > 0 else f"{over} too many"
        return Shortfall(max(under, over) * self.weight, f"{value} {self.what}, {off}", culprits)


NOTHING_OFFENSIVE = Goal("offensive words", Survey.offensive_words, NONE, weight=10)


def word_count_in(wanted: range) -> Goal:
    return Goal("words", Survey.words, wanted)


def roll_to_order(board: Board, goals: Sequence[Goal], lexicon: Lexicon, budget: Budget) -> Board:
    """`board` has the plain roll of its seed, which is kept if it will do."""
    assert board.dice
    assert board.seed is not None
    height, width, tiles = board.grid
    index = lexicon.dictionary
    needs_words = any(goal.wanted.start for goal in goals)
    if needs_words and index and not any(index.codes[f] for die in board.dice.dice for f in die):
        raise TooHard(
            "No roll can hold a word: the dictionary shares no letter with the dice. "
            "Use other dice or another dictionary."
        )

    def showing(tiles: tuple[str, ...]) -> Board:
        return board._replace(grid=Grid(height, width, tiles))

    def judge(tiles: tuple[str, ...]) -> list[Shortfall]:
        survey = Survey(showing(tiles), lexicon, budget)
        return [shortfall for goal in goals if (shortfall := goal.shortfall(survey))]

    random = Random(board.seed)
    budget.spend(len(tiles) * MICROSECOND)
    starts = iter([Start(throw(board.dice, len(tiles), board.seed), range(len(tiles)))])
    return showing(climb(starts, judge, random, budget))
