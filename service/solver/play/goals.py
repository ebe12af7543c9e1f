"""Defines the goals that a roll can be given, and rolls until it meets them."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from service.errors import InField, InvalidRequest, TooHard, because
from service.solver.boards.area import Area
from service.solver.boards.board import Board
from service.solver.boards.climb import Shortfall, Start, climb
from service.solver.boards.dice import DiceSet, Die, enough_dice, roll, throw
from service.solver.boards.grid import Grid, Path, is_choice
from service.solver.boards.planting import dice_to_spell, planted_starts
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.play.adjacency import adjacent_paths
from service.solver.play.ruling import rule_on
from service.solver.play.solve import ValidWords, count_words, valid_words
from service.solver.play.walking import walk_index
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


class _Lexicons(NamedTuple):
    """Each leaves out the board's own words if they change nothing, since they slow every try."""

    for_count: Lexicon
    for_common: Lexicon

    @classmethod
    def of(cls, lexicon: Lexicon, budget: Budget) -> Self:
        plain, own = lexicon._replace(own=None), lexicon.own.standings if lexicon.own else {}
        budget.spend(sum(map(len, own)) * 2 * STEPS_PER_MICROSECOND)
        allowed = lexicon.allowed or ()
        if any((word in allowed) == (standing == "banned") for word, standing in own.items()):
            return cls(lexicon, lexicon)
        is_same = all(lexicon.is_common(word) == plain.is_common(word) for word in own)
        return cls(plain, plain if is_same else lexicon)


class Survey:
    """Measures a board for the goals, which can then use the same walk."""

    def __init__(
        self,
        board: Board,
        lexicons: _Lexicons,
        offences: Offences | None,
        free_cells: Sequence[int],
        budget: Budget,
    ) -> None:
        self._board, self._lexicons, self._budget = board, lexicons, budget
        self._offences, self._free_cells = offences, free_cells

    def words(self) -> Count:
        return Count(count_words(self._board, self._lexicons.for_count, self._budget).word_count)

    def common_words(self) -> Count:
        return Count(self._required.walk.word_count + len(self._required.own))

    def unused_tiles(self) -> Count:
        self._budget.spend(len(self._board.grid.tiles) * _BLAME_STEPS)
        walk, own, _ = self._required
        used = set(walk.cells_used()).union(*(path for _, _, path, _ in own))
        tiles = enumerate(self._board.grid.tiles)
        unused = [cell for cell, tile in tiles if cell not in used and tile != BLOCKED]
        return Count(len(unused), unused)

    @cached_property
    def _required(self) -> ValidWords:
        """Finds the common words, or all words if there is no list of common ones."""
        valid = valid_words(self._board, self._lexicons.for_common, self._budget)
        if valid.common_count is None:
            return valid
        valid.walk.keep_marked()
        return valid._replace(own=[found for found in valid.own if found[-1]])

    def offensive_words(self) -> Count:
        assert self._offences
        index, excused = self._offences.ban.words, self._offences.excused
        self._budget.spend(len(self._board.grid.tiles) * _BLAME_STEPS)
        board = self._board.to_trace(index.alphabet, self._budget)
        walk = walk_index(board, index, 1, self._budget)
        if not excused:
            return Count(walk.word_count, walk.cells_used())
        self._budget.spend((10 + walk.word_count) * STEPS_PER_MICROSECOND)
        walk.sort()
        traces = [
            self._unexcused(word, board) if word in excused else path
            for word, _, path, _ in walk.page(0, walk.word_count)
        ]
        return Count(sum(map(bool, traces)), [cell for path in traces for cell in path])

    def _unexcused(self, word: str, board: Board) -> Path:
        """Returns a path of an excused word that leaves the caller's own word, if it has one."""
        paths, _ = adjacent_paths(word, board, _MAX_PATHS, self._budget)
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


class RollOrder(NamedTuple):
    area: Area
    wildcards: int
    word: str | None
    goals: Sequence[Goal]
    may_add_dice: bool


def roll_to_order(board: Board, order: RollOrder, lexicon: Lexicon, budget: Budget) -> Grid:
    """Climbs to the goals from the seed's plain roll, or from layouts that have a word on them."""
    assert board.dice
    assert board.seed is not None
    (area, wildcards, word, goals, may_add_dice), index = order, lexicon.allowed
    needs_words = any(goal.wanted.start or goal is EVERY_TILE_USED for goal in goals)
    if needs_words and index and not _has_a_usable_face(board.dice, index, budget):
        raise TooHard("dice_lack_letters")

    offensive = next((ban for ban in lexicon.banned if ban.reason == "offensive"), None)
    offences = offensive and Offences(offensive, _inside(word or "", offensive, budget))
    if offences and not offences.excused:  # The roll will have none, so counting need not look.
        lexicon = lexicon._replace(banned=tuple(b for b in lexicon.banned if b is not offensive))
    lexicons, unscored = _Lexicons.of(lexicon, budget), board.unscored()

    def judge(tiles: tuple[str, ...], free_cells: Sequence[int]) -> list[Shortfall]:
        budget.spend(len(goals[1:]) * _GOAL_STEPS)  # The climb pays for the first.
        tried = unscored._replace(grid=Grid(area.height, area.width, tiles))
        survey = Survey(tried, lexicons, offences, free_cells, budget)
        return [shortfall for goal in goals if (shortfall := goal.shortfall(survey))]

    random = Random(board.seed)
    budget.spend(area.height * area.width * STEPS_PER_MICROSECOND)
    if word is None:
        starts = iter([Start(throw(board.dice, area, board.seed, wildcards), area.cells)])
        return Grid(area.height, area.width, climb(starts, judge, random, budget))
    budget.spend(len(area.cells) * 2 * STEPS_PER_MICROSECOND)
    # What a wildcard can be depends on the script of the other tiles.
    board = board._replace(grid=roll(board.dice, area, board.seed, budget))
    assert board.dice
    with InField("contains"):
        dice: Sequence[Die] = enough_dice(board.dice, len(area.cells))
        dice = dice_to_spell(word, board, area, dice, budget) if may_add_dice else dice
        starts = planted_starts(word, board, area, dice, wildcards, random, budget)
        return Grid(area.height, area.width, climb(starts, judge, random, budget))


def _has_a_usable_face(dice: DiceSet, index: WordIndex, budget: Budget) -> bool:
    faces = set().union(*dice.dice)
    return any(map(is_choice, faces)) or any(map(index.codes_of(faces, budget).__getitem__, faces))


def requiring(word: str, board: Board, lexicon: Lexicon) -> Board:
    """Makes the word that a roll is to contain a required one, if the rules let it count."""
    match rule_on(word, board, lexicon, lambda _: True, as_player=False):
        case "too_short":
            raise InvalidRequest("word_too_short", least=board.min_length)
        case "not_in_dictionary":
            raise InvalidRequest("word_not_in_dictionary", word=word, name=board.rules.dictionary)
        case "offensive":
            raise InvalidRequest("word_not_allowed")
    if (standing := lexicon.standing_of(word)) in ("bonus", "banned"):
        raise InvalidRequest("word_in_two_lists", word=word, other=f"{standing}_words")
    required = board.rules.required_words
    return board if word in required else board.with_rules(required_words=(*required, word))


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
