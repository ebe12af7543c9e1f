"""Finds many words on a board: all those of a dictionary, or those of a list."""

import sys
from bisect import insort
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Literal, NamedTuple

from service.solver.boards.board import Board
from service.solver.boards.grid import MOVES, Directions, Path
from service.solver.boards.readings import PathReader
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.kernel.walk import Walk
from service.solver.play.ruling import Reason, rule_on
from service.solver.play.search import find_matches
from service.solver.play.walking import FoundWord, locate_together, mark_words, page_of, walk_index
from service.solver.words.letters import WILDCARD, splitting_steps
from service.solver.words.lexicon import Lexicon
from service.solver.words.scoring import Totals, exact_points

WordOrder = Literal["length", "points"]


class Wanted(NamedTuple):
    """Which of a solution's words to list."""

    offset: int = 0
    limit: int = sys.maxsize
    order: WordOrder = "length"


class Solution(NamedTuple):
    totals: Totals
    common_count: int | None = None
    words: Sequence[FoundWord] = ()
    missing: Sequence[str] = ()


class ValidWords(NamedTuple):
    walk: Walk  # It has the dictionary's words, less the board's own. The common ones are marked.
    own: Sequence[FoundWord]
    common_count: int | None

    @property
    def totals(self) -> Totals:
        points = self.walk.total_points() + sum([points for _, points, _, _ in self.own])
        return Totals(self.walk.word_count + len(self.own), exact_points(points))


def count_words(board: Board, lexicon: Lexicon, budget: Budget) -> Totals:
    """Totals the valid words on the board. The tally is quicker than a walk, where it applies."""
    assert lexicon.allowed
    tally, rules = lexicon.allowed.tally, board.rules
    is_plain = not (rules.scoring or rules.premiums or lexicon.banned or lexicon.own)
    if tally and rules.mode == "adjacency" and is_plain:
        (_, width, tiles), moves = board.grid, _moves_of(rules.directions)
        if tallied := tally.run(
            tiles, width, moves, lexicon.shortest, board.usual_scale, budget.kernel_steps
        ):
            word_count, points, taken = tallied
            budget.spend(taken * 2 + 300)  # Only the compiled kernel has a tally.
            return Totals(word_count, points)
    return valid_words(board, lexicon._replace(common=None), budget).totals


def valid_words(board: Board, lexicon: Lexicon, budget: Budget) -> ValidWords:
    """Finds the words that `rule_on` accepts."""
    assert lexicon.allowed
    walk = walk_index(board, lexicon.allowed, lexicon.shortest, budget)
    for ruled in (*lexicon.banned, lexicon.own):
        if ruled and mark_words(walk, board, ruled.words, budget):
            walk.drop_marked()
    own = _valid_own_words(board, lexicon, budget)
    if not lexicon.common:
        return ValidWords(walk, own, None)
    marked = mark_words(walk, board, lexicon.common, budget)
    return ValidWords(walk, own, marked + sum([is_common for *_, is_common in own]))


def _valid_own_words(board: Board, lexicon: Lexicon, budget: Budget) -> list[FoundWord]:
    if not lexicon.own:
        return []
    walk = walk_index(board, lexicon.own.words, lexicon.shortest, budget)
    found = page_of(walk, 0, walk.word_count, budget)
    banned = {w for ban in lexicon.banned for w in ban.among([word for word, *_ in found], budget)}
    return [
        (word, points, path, standing == "required")
        for word, points, path, _ in found
        if (standing := lexicon.standing_of(word)) != "banned" and word not in banned
    ]


def solve_dictionary(board: Board, lexicon: Lexicon, wanted: Wanted, budget: Budget) -> Solution:
    if board.has_conjuncts:
        return _solve_word_by_word(board, lexicon, wanted, budget)
    (offset, limit, order), valid = wanted, valid_words(board, lexicon, budget)
    if not limit:
        return Solution(valid.totals, valid.common_count)
    # The board's own words may sort anywhere, so the page starts early enough for all of them.
    start = max(0, min(offset, valid.walk.word_count) - len(valid.own))
    words = page_of(valid.walk, start, offset + limit, budget, by_points=order == "points")
    if valid.own:
        key = _sort_key(board, order)
        for own in valid.own:
            budget.spend(len(own[0]) * 10 * STEPS_PER_MICROSECOND + len(words) // 8)
            insort(words, own, key=key)
        words = words[offset - start :][:limit]
    if board.words:
        paths = {word: path for word, _, path, _ in words}
        paths = _preferring_own_places(paths, board, budget)
        words = [(word, points, paths[word], common) for word, points, _, common in words]
    return Solution(valid.totals, valid.common_count, words)


def word_lengths(
    board: Board, lexicon: Lexicon, budget: Budget
) -> tuple[list[int], list[int] | None]:
    """Measures the dictionary's valid words, and the common ones if there is a list of those."""
    board, every, common = board.unscored(), [], []
    if board.has_conjuncts:
        others = _solve_word_by_word(board, lexicon, Wanted(), budget).words
    else:
        walk, others, _ = valid_words(board, lexicon, budget)
        every = walk.lengths()
        walk.keep_marked()
        common = walk.lengths()
    every += [board.length_of(word) for word, *_ in others]
    common += [board.length_of(word) for word, *_, is_common in others if is_common]
    return every, common if lexicon.common else None


def _solve_word_by_word(board: Board, lexicon: Lexicon, wanted: Wanted, budget: Budget) -> Solution:
    """The kernel counts a conjunct's parts, so here it only suggests words for `rule_on`."""
    index, words = lexicon.allowed, list(lexicon.own.standings) if lexicon.own else []
    assert index
    if index.can_walk(board.grid.tiles, budget):
        walk = walk_index(board.unscored(), index, lexicon.shortest, budget)
        words += [word for word, *_ in page_of(walk, 0, walk.word_count, budget)]
    else:
        for piece in index.text():
            budget.spend(len(piece) * STEPS_PER_MICROSECOND // 2)
            words += piece.split()
    return solve_list(board, words, lexicon, wanted, budget)._replace(missing=())


def solve_list(
    board: Board, words: Sequence[str], lexicon: Lexicon, wanted: Wanted, budget: Budget
) -> Solution:
    budget.spend_on_input(len(words) * 4 * STEPS_PER_MICROSECOND)
    # Offensive words go first, so that the answer doesn't even repeat them as missing.
    banned = {word for ban in lexicon.banned for word in ban.among(set(words), budget)}
    distinct = [word for word in dict.fromkeys(words) if word not in banned]
    paths, reasons = rule_on_all(distinct, board, lexicon._replace(banned=()), budget)
    reader = PathReader(board, paths, budget)
    found: list[FoundWord] = [
        (word, reader.points(word, path), path, bool(lexicon.is_common(word)))
        for word, path in paths.items()
        if not reasons[word]
    ]
    found.sort(key=_sort_key(board, wanted.order))
    return Solution(
        Totals(len(found), exact_points(sum(points for _, points, _, _ in found))),
        sum(common for *_, common in found) if lexicon.common else None,
        found[wanted.offset :][: wanted.limit],
        [word for word in distinct if reasons[word]],
    )


def _sort_key(
    board: Board, order: WordOrder
) -> Callable[[FoundWord], tuple[int, int, list[tuple[int, str]]]]:
    """Orders words as the kernel does."""
    place_of = cache(board.alphabet.sort_key)

    def key(found: FoundWord) -> tuple[int, int, list[tuple[int, str]]]:
        letters = board.letters_of(found[0])
        return -found[1] if order == "points" else 0, -len(letters), list(map(place_of, letters))

    return key


def rule_on_all(
    words: Collection[str],
    board: Board,
    lexicon: Lexicon,
    budget: Budget,
    *,
    as_player: bool = False,
) -> tuple[dict[str, Path], dict[str, Literal[Reason, "not_listed"] | None]]:
    """Returns a path for each word that is on the board, and the ruling on every word."""
    paths = _locate(board, words, lexicon.shortest, budget)
    text = "".join(paths)  # Looking up, scoring and sorting each go letter by letter.
    budget.spend(len(text) * STEPS_PER_MICROSECOND // 3 + 3 * splitting_steps(text))
    budget.spend(len(words) * len(board.words) * 3 if as_player else 0)
    banned = tuple(ban.paid_for(paths, budget) for ban in lexicon.banned)
    lexicon, on_board = lexicon._replace(banned=banned), paths.__contains__
    return paths, {
        word: rule_on(word, board, lexicon, on_board, as_player=as_player) for word in words
    }


def _locate(board: Board, words: Collection[str], shortest: int, budget: Budget) -> dict[str, Path]:
    """Finds the best path of each word that has one. It spends no search on one that is too short.

    A walk is far quicker on ordinary grids, but only the one-word search copes with repetitive
    ones. So the walk gets about the steps that the searches would take.
    """
    tiles = board.grid.tiles
    budget.spend(len(words) * STEPS_PER_MICROSECOND + len(tiles) * 3)
    budget.spend(splitting_steps("".join(words)))
    own = {word: listed.path for word, listed in board.own_places(set(words), budget).items()}
    on_board = set("".join(set(tiles)))
    sought = [
        word
        for word in words
        if word not in own
        and (on_board.issuperset(word) or WILDCARD in on_board)
        and board.length_of(word) >= shortest
    ]
    sought += own if board.scores_by_path else ()
    steps = min(len(sought) * (len(tiles) * 10 + 5000), budget.kernel_steps // 2)
    if (found := locate_together(board, sought, budget, steps) if sought else {}) is None:
        searches = ((word, find_matches(word, board, 1, budget)[0]) for word in sought)
        found = {word: matches[0][0] for word, matches in searches if matches}
    return own | (_preferring_own_places(found, board, budget) if own else found)


def _preferring_own_places(paths: dict[str, Path], board: Board, budget: Budget) -> dict[str, Path]:
    """A puzzle's word is shown where it was hidden, unless it scores more somewhere else."""
    places = board.own_places(paths, budget)
    points = PathReader(board, places, budget).points
    return paths | {
        word: listed.path
        for word, listed in places.items()
        if points(word, listed.path) >= points(word, paths[word])
    }


@cache
def _moves_of(directions: Directions) -> int:
    """Gives each move a bit, in a square of 3×3 that is read row by row."""
    return sum(
        1 << 3 * (down + 1) + across + 1 for down, across in map(MOVES.__getitem__, directions)
    )
