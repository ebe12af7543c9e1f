"""Runs the kernel's walk over a board, and pays for it."""

from collections.abc import Sequence
from itertools import chain

from service.solver.boards.board import Board
from service.solver.boards.grid import Path
from service.solver.boards.padding import offsets_of
from service.solver.boards.readings import choices_on, multipliers_of
from service.solver.budget import STEPS_PER_MICROSECOND, UNLIMITED, Budget
from service.solver.kernel.walk import Walk
from service.solver.words.index import TooManyLetters, WordIndex
from service.solver.words.letters import WILDCARD, splitting_steps

FoundWord = tuple[str, int, Path, bool]  # A word, its points, its path and whether it is common.

_LISTED_CELL_STEPS = STEPS_PER_MICROSECOND // 3  # This cost is what bounds the size of an answer.
_WORDS_AT_ONCE = 500


def walk_index(board: Board, index: WordIndex, shortest: int, budget: Budget) -> Walk:
    """Finds every word of the index that is on the board and long enough, with its best path."""
    walk = _walk_of(board, index, shortest, budget)
    _run(walk, board, budget.kernel_steps, budget)
    return walk


def locate_together(
    board: Board, words: Sequence[str], budget: Budget, most_steps: int = UNLIMITED
) -> dict[str, Path] | None:
    """Finds the words' best paths in one walk. Returns None if that can't be done in the steps."""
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
    if not _run(walk, board, min(most_steps, budget.kernel_steps), budget):
        return None
    return {word: path for word, _, path, _ in page_of(walk, 0, len(words), budget)}


def mark_words(walk: Walk, board: Board, index: WordIndex, budget: Budget) -> int:
    """Marks and counts the walk's words that the index has too."""
    budget.spend_in_kernel(walk.word_count * 10 + len(walk.texts) * 10)
    budget.spend(5 * STEPS_PER_MICROSECOND)
    texts = board.respelled(walk.texts, index.alphabet, budget)
    codes = index.codes_of(texts, budget)
    return walk.mark(index.nodes, index.node_size, [codes[text] for text in texts])


def page_of(
    walk: Walk, start: int, stop: int, budget: Budget, *, by_points: bool = False
) -> list[FoundWord]:
    budget.spend_in_kernel(walk.word_count * walk.word_count.bit_length() * (1 + 4 * by_points))
    walk.sort()
    if by_points:
        walk.sort_by_points()
    words: list[FoundWord] = []
    for first in range(start, min(stop, walk.word_count), _WORDS_AT_ONCE):
        page = walk.page(first, min(stop, first + _WORDS_AT_ONCE))
        budget.spend(len(page) * len(page[len(page) // 2][2]) * _LISTED_CELL_STEPS)
        words += page
    return words


def _walk_of(board: Board, index: WordIndex, min_length: int, budget: Budget) -> Walk:
    (_, width, tiles), scorer = board.grid, board.scorer
    texts, readings = tiles, len(tiles)
    if choices := choices_on(board, index.codes, budget):
        texts += tuple(chain.from_iterable(choices.values()))
        readings += 3 * len(tiles) + tiles.count(WILDCARD) * len(index.codes)
    budget.spend_in_kernel(readings * 8)
    budget.spend(15 * STEPS_PER_MICROSECOND)
    offsets, codes = offsets_of(board.rules.directions, width), index.codes_of(texts, budget)
    graph = index.nodes, index.node_size, index.word_count
    walk = Walk(*graph, codes, tiles, choices, width, offsets, min_length)
    walk.price(scorer.times, scorer.plus)
    if scorer.letter_values is not None or board.rules.premiums:
        budget.spend((10 + len(set(texts))) * STEPS_PER_MICROSECOND)
        budget.spend_in_kernel(readings * 10)
        walk.weigh(scorer.letter_values, scorer.value_of, multipliers_of(board, budget))
    return walk


def _run(walk: Walk, board: Board, steps: int, budget: Budget) -> bool:
    """Returns whether the walk finished within `steps`."""
    is_straight = board.rules.mode != "adjacency"
    taken = walk.run(is_straight, board.scores_by_path, steps, budget.cancelled)
    budget.spend_in_kernel(taken)
    return taken <= steps
