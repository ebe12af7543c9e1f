"""Defines the goals that a roll can be given, and rolls until it meets them."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from service.errors import InField, InvalidRequest, TooHard, because
from service.solver.boards.board import Board
from service.solver.boards.climb import Shortfall, Start, climb
from service.solver.boards.dice import DiceSet, Die, enough_dice, throw
from service.solver.boards.grid import ALL_DIRECTIONS, Grid, Path
from service.solver.boards.planting import dice_to_spell, planted_starts
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.kernel.walk import Walk
from service.solver.play.adjacency import adjacent_paths
from service.solver.play.ruling import rule_on
from service.solver.play.solve import count_words, walk_index, walk_valid_words
from service.solver.words.index import WordIndex
from service.solver.words.letters import BLOCKED, split_letters
from service.solver.words.lexicon import Ban, Lexicon

UNLIMITED = 2**31

_LONGEST_RUDE_WORD = 12
_MAX_PATHS = 1000
_GOAL_STEPS = 15 * STEPS_PER_MICROSECOND
_BLAME_STEPS = 30  # Finding and choosing the cells to blame costs this much for each cell.


class Count(NamedTuple):
    value: int
    culprits: Sequence[int] = ()


class Offences(NamedTuple):
    """The offensive words to keep off a roll."""

    ban: Ban
    excused: Collection[str]  # These are inside the caller's word, and may stay on its cells alone.


class Survey:
    """Measures a board for the goals, which can then use the same walk."""

    def __init__(
        self,
        board: Board,
        lexicon: Lexicon,
        offences: Offences | None,
        free_cells: Sequence[int],
        budget: Budget,
    ) -> None:
        self._board, self._lexicon, self._budget = board, lexicon, budget
        self._offences, self._free_cells = offences, free_cells

    def words(self) -> Count:
        return Count(count_words(self._board, self._lexicon, self._budget).word_count)

    def common_words(self) -> Count:
        return Count(self._common_walk.word_count)

    def unused_tiles(self) -> Count:
        self._budget.spend(len(self._board.grid.tiles) * _BLAME_STEPS)
        used = set(self._common_walk.cells_used())
        tiles = enumerate(self._board.grid.tiles)
        unused = [cell for cell, tile in tiles if cell not in used and tile != BLOCKED]
        return Count(len(unused), unused)

    @cached_property
    def _common_walk(self) -> Walk:
        """Finds the common words, or all words if there is no list of common ones."""
        walk, common_count = walk_valid_words(self._board, self._lexicon, self._budget)
        if common_count is not None:
            walk.keep_marked()
        return walk

    def offensive_words(self) -> Count:
        assert self._offences
        board, index, excused = self._board, self._offences.ban.words, self._offences.excused
        self._budget.spend(len(board.grid.tiles) * _BLAME_STEPS)
        grid = board.grid._replace(tiles=board.tiles_in(index.alphabet, self._budget))
        walk = walk_index(
            board._replace(grid=grid, rules=DEFAULT_RULES["dice"]), index, 1, self._budget
        )
        if not excused:
            return Count(walk.word_count, walk.cells_used())
        self._budget.spend((10 + walk.word_count) * STEPS_PER_MICROSECOND)
        walk.sort()
        traces = [
            self._unexcused(word, grid) if word in excused else path
            for word, _, path, _ in walk.page(0, walk.word_count)
        ]
        return Count(sum(map(bool, traces)), [cell for path in traces for cell in path])

    def _unexcused(self, word: str, grid: Grid) -> Path:
        """Returns a path of an excused word that leaves the caller's own word, if it has one."""
        paths, _ = adjacent_paths(word, grid, ALL_DIRECTIONS, _MAX_PATHS, self._budget)
        others = set(self._free_cells)
        return next((each for each in paths if not others.isdisjoint(each)), ())


class Goal(NamedTuple):
    reason: str  # It names the goal in a refusal.
    measure: Callable[[Survey], Count]
    wanted: range
    weight: float = 1  # Missing this goal by one is as bad as missing a count by so many words.

    def shortfall(self, survey: Survey) -> Shortfall | None:
        value, culprits = self.measure(survey)
        too_few, too_many = self.wanted.start - value, value - self.wanted.stop + 1
        if (gap := max(too_few, too_many)) <= 0:
            return None
        miss = {"too_few" if too_few > 0 else "too_many": gap}
        return Shortfall(gap * self.weight, because(self.reason, count=value, **miss), culprits)


NOTHING_OFFENSIVE = Goal("missed_family_friendly", Survey.offensive_words, range(1), weight=10)
EVERY_TILE_USED = Goal("missed_every_tile", Survey.unused_tiles, range(1), weight=6)


def word_count_in(wanted: range) -> Goal:
    return Goal("missed_words", Survey.words, wanted)


def common_count_in(wanted: range) -> Goal:
    return Goal("missed_common_words", Survey.common_words, wanted)


def roll_to_order(
    board: Board,
    word: str | None,
    goals: Sequence[Goal],
    lexicon: Lexicon,
    budget: Budget,
    *,
    may_add_dice: bool,
) -> Board:
    """Climbs to the goals from the seed's plain roll, or from layouts that have `word` on them."""
    assert board.dice
    assert board.seed is not None
    height, width, tiles = board.grid
    index = lexicon.allowed
    needs_words = any(goal.wanted.start or goal is EVERY_TILE_USED for goal in goals)
    if needs_words and index and not _has_a_usable_face(board.dice, index, budget):
        raise TooHard("dice_lack_letters")

    offensive = next((ban for ban in lexicon.banned if ban.reason == "offensive"), None)
    offences = offensive and Offences(offensive, _inside(word or "", offensive, budget))
    counted = lexicon
    if offences and not offences.excused:  # The roll will have none, so counting need not look.
        counted = lexicon._replace(banned=tuple(b for b in lexicon.banned if b is not offensive))

    def with_tiles(tiles: tuple[str, ...]) -> Board:
        return board._replace(grid=Grid(height, width, tiles))

    def judge(tiles: tuple[str, ...], free_cells: Sequence[int]) -> list[Shortfall]:
        budget.spend(len(goals[1:]) * _GOAL_STEPS)  # The climb pays for the first.
        survey = Survey(with_tiles(tiles), counted, offences, free_cells, budget)
        return [shortfall for goal in goals if (shortfall := goal.shortfall(survey))]

    random = Random(board.seed)
    budget.spend(len(tiles) * STEPS_PER_MICROSECOND)
    if word is None:
        starts = iter([Start(throw(board.dice, len(tiles), board.seed), range(len(tiles)))])
        return with_tiles(climb(starts, judge, random, budget))
    with InField("contains"):
        _check_playable(word, board, lexicon)
        dice: Sequence[Die] = enough_dice(board.dice, len(tiles))
        dice = dice_to_spell(word, board, dice, budget) if may_add_dice else dice
        starts = planted_starts(word, board, dice, random, budget)
        return with_tiles(climb(starts, judge, random, budget))


def _has_a_usable_face(dice: DiceSet, index: WordIndex, budget: Budget) -> bool:
    faces = set().union(*dice.dice)
    return any(map(index.codes_of(faces, budget).__getitem__, faces))


def _check_playable(word: str, board: Board, lexicon: Lexicon) -> None:
    """The board's own rules decide, since the lexicon may be the one that goals count by."""
    allowed = lexicon.allowed if board.rules.dictionary else None
    lexicon = lexicon._replace(shortest=board.min_length, allowed=allowed)
    match rule_on(word, board, lexicon, lambda _: True, as_player=False):
        case "too_short":
            raise InvalidRequest("word_too_short", least=board.min_length)
        case "not_in_dictionary":
            raise InvalidRequest("word_not_in_dictionary", word=word, name=board.rules.dictionary)
        case str():
            raise InvalidRequest("word_not_allowed")


def _inside(word: str, ban: Ban, budget: Budget) -> set[str]:
    """Finds the banned words that any path of the word has, as their list spells them."""
    letters = split_letters(word)
    parts = {
        "".join(way[start:end])
        for way in (letters, letters[::-1])
        for start in range(len(way))
        for end in range(start + 2, min(start + _LONGEST_RUDE_WORD, len(way)) + 1)
    }
    return set(map(ban.words.alphabet.spell, ban.among(parts, budget)))
