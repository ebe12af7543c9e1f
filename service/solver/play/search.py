"""Judges one word on a board."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from service.errors import TooHard
from service.solver.boards.board import Board, HiddenWord, Mode, listed_words
from service.solver.boards.grid import ALL_DIRECTIONS, Direction, Path
from service.solver.budget import Budget
from service.solver.play.adjacency import adjacent_paths
from service.solver.play.straight import straight_runs
from service.solver.words.letters import letter_count
from service.solver.words.lexicon import Lexicon

Reason = Literal["too_short", "not_on_board", "offensive", "not_in_dictionary"]
Match = tuple[Path, Direction | None]

_HIT: dict[Mode, str] = {
    "horizontal": "reads left to right in a row",
    "line": "runs in a straight line",
    "adjacency": "can be traced through adjacent cells",
}
_MISS: dict[Mode, str] = {
    "horizontal": "does not read left to right in any row",
    "line": "does not run straight in any allowed direction",
    "adjacency": "can't be traced through adjacent cells",
}


class Verdict(NamedTuple):
    length: int
    reason: Reason | None
    detail: str
    points: int = 0
    matches: Sequence[Match] = ()
    complete: bool = True


def search(word: str, board: Board, lexicon: Lexicon, wanted: int, budget: Budget) -> Verdict:
    length = letter_count(word)
    if length < board.min_length:
        detail = f"{word} is too short: a word needs {board.min_length} letters here."
        return Verdict(length, "too_short", detail)
    matches, complete = find_matches(word, board, wanted, budget)
    if not matches:
        return Verdict(length, "not_on_board", _explain_miss(word, board, budget))
    if lexicon.is_offensive(word):
        return Verdict(length, "offensive", "That word is not allowed in a family-friendly game.")
    if lexicon.lacks(word):
        detail = f"{word} is on the board, but not in the dictionary {board.rules.dictionary}."
        return Verdict(length, "not_in_dictionary", detail)
    detail = f"{word} {_HIT[board.rules.mode]}."
    return Verdict(length, None, detail, board.scale[length], matches, complete)


def find_matches(word: str, board: Board, wanted: int, budget: Budget) -> tuple[list[Match], bool]:
    """Up to `wanted` matches, a puzzle word's own place first, and whether that is all of them."""
    grid, rules = board.grid, board.rules
    by_adjacency = rules.mode == "adjacency"
    own = board.own_places().get(word) if board.words else None
    matches: list[Match] = [(own.path, None if by_adjacency else own.direction)] if own else []
    if len(matches) == wanted:
        return matches, False
    finished = False
    try:
        if by_adjacency:
            paths, finished = adjacent_paths(word, grid, rules.directions, wanted, budget)
            matches += [(path, None) for path in paths if not own or tuple(path) != own.path]
        else:
            for run in straight_runs(word, grid, rules.directions, budget):
                if not own or set(run[0]) != set(own.path):
                    matches.append(run)
                if len(matches) == wanted:
                    break
            finished = True
    except TooHard:
        if not matches:
            raise
    return matches[:wanted], finished and len(matches) < wanted


def _explain_miss(word: str, board: Board, budget: Budget) -> str:
    miss = f"{word} {_MISS[board.rules.mode]}"
    if board.rules.mode == "horizontal":
        with suppress(TooHard):  # The hint is not worth losing the answer for.
            for path, direction in straight_runs(word, board.grid, ALL_DIRECTIONS, budget):
                row, col = divmod(path[0], board.grid.width)
                return (
                    f"{miss}, but it runs {direction} from row {row}, col {col}: "
                    "the mode `line` finds it."
                )
    return f"{miss}."


def with_words(board: Board, texts: Sequence[str], max_letters: int, budget: Budget) -> Board:
    """The board as a puzzle with these words, each with its first place on the grid, if any."""

    def placed(listed: HiddenWord) -> HiddenWord:
        for path, direction in find_matches(listed.word, board, 1, budget)[0]:
            return listed._replace(path=tuple(path), direction=direction)
        return listed

    board = board._replace(kind="puzzle")
    words = listed_words(texts, board.speller(max_letters), budget)
    return board._replace(words=tuple(map(placed, words)))
