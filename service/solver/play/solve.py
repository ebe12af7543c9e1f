"""Finds many words on a board: all those of a dictionary, or those of a list."""

import sys
from collections.abc import Collection, Sequence
from functools import cache
from typing import Literal, NamedTuple

from service.solver.boards.board import Board
from service.solver.boards.grid import MOVES, Directions, Path
from service.solver.boards.padding import offsets_of
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.kernel.walk import Walk
from service.solver.play.ruling import Reason, rule_on
from service.solver.play.search import find_matches
from service.solver.words.index import TooManyLetters, WordIndex
from service.solver.words.letters import splitting_steps
from service.solver.words.lexicon import Lexicon
from service.solver.words.scoring import Totals

FoundWord = tuple[str, int, Path, bool]  # A word, its points, its path and whether it is common.

_LISTED_CELL_STEPS = STEPS_PER_MICROSECOND // 3  # This cost is what bounds the size of an answer.
_WORDS_AT_ONCE = 500


class Solution(NamedTuple):
    totals: Totals
    common_count: int | None = None
    words: Sequence[FoundWord] = ()
    missing: Sequence[str] = ()


def count_words(board: Board, lexicon: Lexicon, budget: Budget) -> Totals:
    """Totals the valid words on the board. The tally is quicker than a walk, where it applies."""
    assert lexicon.allowed
    tally, rules = lexicon.allowed.tally, board.rules
    if tally and rules.mode == "adjacency" and not (rules.scoring or lexicon.banned):
        (_, width, tiles), moves = board.grid, _moves_of(rules.directions)
        if tallied := tally.run(
            tiles, width, moves, lexicon.shortest, board.usual_scale, budget.kernel_steps
        ):
            word_count, points, taken = tallied
            budget.spend(taken * 2 + 300)  # Only the compiled kernel has a tally.
            return Totals(word_count, points)
    walk, _ = walk_valid_words(board, lexicon._replace(common=None), budget)
    return _totals(walk, board, budget)


def walk_index(board: Board, index: WordIndex, shortest: int, budget: Budget) -> Walk:
    """Finds every word of the index that is on the board and long enough."""
    walk = _walk_of(board, index, shortest, budget)
    _run(walk, board, budget.kernel_steps, budget)
    return walk


def walk_valid_words(board: Board, lexicon: Lexicon, budget: Budget) -> tuple[Walk, int | None]:
    """Finds the dictionary's words that `rule_on` accepts. Marks and counts the common ones."""
    assert lexicon.allowed
    walk = walk_index(board, lexicon.allowed, lexicon.shortest, budget)

    def mark(index: WordIndex) -> int:
        budget.spend_in_kernel(walk.word_count * 10 + len(board.grid.tiles) * 10)
        budget.spend(5 * STEPS_PER_MICROSECOND)
        tiles = board.tiles_in(index.alphabet, budget)
        codes = index.codes_of(tiles, budget)
        return walk.mark(index.nodes, index.node_size, [codes[tile] for tile in tiles])

    for ban in lexicon.banned:
        if mark(ban.words):
            walk.drop_marked()
    return walk, mark(lexicon.common) if lexicon.common else None


def solve_dictionary(
    board: Board, lexicon: Lexicon, offset: int, limit: int, budget: Budget
) -> Solution:
    if board.has_conjuncts:
        return _solve_word_by_word(board, lexicon, offset, limit, budget)
    walk, common_count = walk_valid_words(board, lexicon, budget)
    totals = _totals(walk, board, budget)
    words = _page_of(walk, offset, offset + limit, budget) if limit else []
    if board.words:
        own = board.own_places({word for word, *_ in words}, budget)
        words = [(w, n, own[w].path if w in own else path, common) for w, n, path, common in words]
    return Solution(totals, common_count, words)


def word_lengths(
    board: Board, lexicon: Lexicon, budget: Budget
) -> tuple[list[int], list[int] | None]:
    """Measures the dictionary's valid words, and the common ones if there is a list of those."""
    if board.has_conjuncts:
        found = _solve_word_by_word(board, lexicon, 0, sys.maxsize, budget).words
        every = [board.length_of(word) for word, *_ in found]
        common = [n for n, (*_, is_common) in zip(every, found, strict=True) if is_common]
    else:
        walk, _ = walk_valid_words(board, lexicon, budget)
        every = walk.lengths()
        walk.keep_marked()
        common = walk.lengths()
    return every, common if lexicon.common else None


def _solve_word_by_word(
    board: Board, lexicon: Lexicon, offset: int, limit: int, budget: Budget
) -> Solution:
    """The kernel counts a conjunct's parts, so here it only suggests words for `rule_on`."""
    index = lexicon.allowed
    assert index
    if index.can_walk(board.grid.tiles, budget):
        walk = walk_index(board, index, lexicon.shortest, budget)
        words = [word for word, *_ in _page_of(walk, 0, walk.word_count, budget)]
    else:
        words = []
        for piece in index.text():
            budget.spend(len(piece) * STEPS_PER_MICROSECOND // 2)
            words += piece.split()
    return solve_list(board, words, lexicon, offset, limit, budget)._replace(missing=())


def solve_list(
    board: Board, words: Sequence[str], lexicon: Lexicon, offset: int, limit: int, budget: Budget
) -> Solution:
    def longest_first(word: str) -> tuple[int, list[tuple[int, str]]]:
        letters = board.letters_of(word)
        return -len(letters), list(map(sort_key, letters))

    sort_key, scorer = cache(board.alphabet.sort_key), board.scorer
    budget.spend_on_input(len(words) * 4 * STEPS_PER_MICROSECOND)
    # Banned words go first, so that the answer doesn't even repeat them as missing.
    banned = {word for ban in lexicon.banned for word in ban.among(set(words), budget)}
    distinct = [word for word in dict.fromkeys(words) if word not in banned]
    paths, reasons = rule_on_all(distinct, board, lexicon._replace(banned=()), budget)
    found = [
        (word, scorer.points(word), paths[word], bool(lexicon.is_common(word)))
        for word in sorted((word for word in paths if not reasons[word]), key=longest_first)
    ]
    return Solution(
        Totals(len(found), sum(points for _, points, _, _ in found)),
        sum(common for *_, common in found) if lexicon.common else None,
        found[offset : offset + limit],
        [word for word in distinct if reasons[word]],
    )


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
    """Finds a path for each word that has one. It spends no search on a word that is too short."""
    budget.spend(len(words) * STEPS_PER_MICROSECOND + len(board.grid.tiles) * 3)
    budget.spend(splitting_steps("".join(words)))
    own = board.own_places(set(words), budget)
    on_board = set("".join(set(board.grid.tiles)))
    possible = [w for w in words if on_board.issuperset(w) and board.length_of(w) >= shortest]
    paths = {word: listed.path for word, listed in own.items()}
    sought = [word for word in possible if word not in own]
    if (found := _locate_together(board, sought, budget) if sought else {}) is None:
        searches = ((word, find_matches(word, board, 1, budget)[0]) for word in sought)
        found = {word: matches[0][0] for word, matches in searches if matches}
    return paths | found


def _locate_together(board: Board, words: Sequence[str], budget: Budget) -> dict[str, Path] | None:
    """Finds all the words in one walk. Returns None if a search for each would be better.

    A walk is far quicker on ordinary grids, but only the one-word search copes with repetitive
    ones. So the walk gets about the steps that the searches would take.
    """
    text = "\n".join(words) + "\n"
    budget.spend_in_kernel(len(text) * 4)
    budget.spend(splitting_steps(text))
    try:
        index = WordIndex.of([text], board.alphabet)
    except TooManyLetters:
        return None
    if board.has_conjuncts and not index.can_walk(board.grid.tiles, budget):
        return None
    walk = _walk_of(board, index, 1, budget)
    steps = min(len(words) * (len(board.grid.tiles) * 10 + 5000), budget.kernel_steps // 2)
    if not _run(walk, board, steps, budget):
        return None
    return {word: path for word, _, path, _ in _page_of(walk, 0, len(words), budget)}


def _walk_of(board: Board, index: WordIndex, min_length: int, budget: Budget) -> Walk:
    _, width, tiles = board.grid
    budget.spend_in_kernel(len(tiles) * 8)
    budget.spend(index.word_count // 2500 + 15 * STEPS_PER_MICROSECOND)
    offsets, codes = offsets_of(board.rules.directions, width), index.codes_of(tiles, budget)
    return Walk(
        index.nodes, index.node_size, index.word_count, codes, tiles, width, offsets, min_length
    )


def _run(walk: Walk, board: Board, steps: int, budget: Budget) -> bool:
    """Returns whether the walk finished within `steps`."""
    taken = walk.run(board.rules.mode != "adjacency", steps, budget.cancelled)
    budget.spend_in_kernel(taken)
    return taken <= steps


def _totals(walk: Walk, board: Board, budget: Budget) -> Totals:
    scorer = board.scorer
    if scorer.letter_values:
        budget.spend(
            (10 + len(set(board.grid.tiles))) * STEPS_PER_MICROSECOND + len(board.grid.tiles) * 5
        )
    return Totals(walk.word_count, walk.score(scorer.scale, scorer.by_cell(board.grid.tiles)))


def _page_of(walk: Walk, start: int, stop: int, budget: Budget) -> list[FoundWord]:
    budget.spend_in_kernel(walk.word_count * walk.word_count.bit_length())
    walk.sort()
    words: list[FoundWord] = []
    for first in range(start, min(stop, walk.word_count), _WORDS_AT_ONCE):
        page = walk.page(first, min(stop, first + _WORDS_AT_ONCE))
        budget.spend(len(page) * len(page[len(page) // 2][2]) * _LISTED_CELL_STEPS)
        words += page
    return words


@cache
def _moves_of(directions: Directions) -> int:
    """Gives each move a bit, in a square of 3×3 that is read row by row."""
    return sum(
        1 << 3 * (down + 1) + across + 1 for down, across in map(MOVES.__getitem__, directions)
    )
