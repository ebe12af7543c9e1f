"""Looks for one word on a board, and explains the ruling on it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from service.errors import TooHard
from service.solver.boards.board import Board, HiddenWord, listed_words
from service.solver.boards.grid import ALL_DIRECTIONS, Direction, Path
from service.solver.boards.readings import PathReader
from service.solver.boards.rules import Mode
from service.solver.budget import Budget
from service.solver.play.adjacency import adjacent_paths
from service.solver.play.ruling import MESSAGES, Reason, rule_on
from service.solver.play.straight import straight_runs
from service.solver.play.swipe import Swipe, flaw_in, match_along, path_of
from service.solver.play.walking import locate_together
from service.solver.words.lexicon import Lexicon

PathReason = Literal["illegal_path", "wrong_path", "not_listed"]
Match = tuple[Path, Direction | None]

_FEW_MATCHES = 16
_HIT_AND_MISS: dict[Mode, tuple[str, str]] = {
    "horizontal": ("reads left to right in a row", "does not read left to right in any row"),
    "line": ("runs in a straight line", "does not run straight in any allowed direction"),
    "adjacency": ("can be traced through adjacent cells", "can't be traced through adjacent cells"),
}


class Verdict(NamedTuple):
    length: int
    reason: Reason | PathReason | None
    detail: str
    points: int = 0
    matches: Sequence[Match] = ()
    complete: bool = True
    is_bonus: bool = False  # It is a real word, but not one that players are asked to find.


class Question(NamedTuple):
    word: str
    max_matches: int = 1
    swipe: Swipe | None = None  # If it is given, only these cells count.
    as_player: bool = False  # A player gets no hints, and on a puzzle finds only its listed words.


def search(question: Question, board: Board, lexicon: Lexicon, budget: Budget) -> Verdict:
    word, wanted, swipe, as_player = question
    length = board.length_of(word)
    reader = PathReader(board, [word], budget)
    flaw = flaw_in(swipe, word, board, reader) if swipe else None
    if flaw and as_player and board.kind == "puzzle":
        # Only a listed word may be short, so any other reason could tell whether it is listed.
        return Verdict(length, *flaw)
    matches = [match_along(path_of(swipe, board), board)] if swipe and not flaw else []
    complete = True

    def on_board(word: str) -> bool:
        nonlocal matches, complete
        if not swipe:
            matches, complete = find_matches(word, board, wanted, budget)
        return bool(matches)

    hit, miss = _HIT_AND_MISS[board.rules.mode]
    match reason := rule_on(word, board, lexicon, on_board, as_player=as_player):
        case None:
            is_bonus = board.kind != "puzzle" and lexicon.is_common(word) is False
            points = reader.points(word, matches[0][0])
            return Verdict(length, None, f"{word} {hit}.", points, matches, complete, is_bonus)
        case "not_on_board" if flaw:
            return Verdict(length, *flaw)
        case "not_on_board":
            hint = "" if as_player else _hint(word, board, budget)
            return Verdict(length, reason, f"{word} {miss}{hint}.")
    values = {"word": word, "shortest": lexicon.shortest, "dictionary": board.rules.dictionary}
    detail = MESSAGES[reason].format_map(values)
    may_be_a_bonus = reason == "not_listed" and (lexicon.allowed or lexicon.standing_of(word))
    if may_be_a_bonus and not rule_on(word, board, lexicon, on_board, as_player=False):
        return Verdict(length, reason, f"{detail} It is a bonus word.", is_bonus=True)
    return Verdict(length, reason, detail)


def find_matches(word: str, board: Board, wanted: int, budget: Budget) -> tuple[list[Match], bool]:
    """Returns up to `wanted` matches, and whether that is all.

    The first is one that scores most, and among those a listed word's own place.
    """
    if not board.scores_by_path:
        return _first_matches(word, board, wanted, budget)
    # Most words have few paths, which are quicker to compare than to walk the board for.
    matches, complete = _first_matches(word, board, max(wanted, _FEW_MATCHES), budget)
    rivals = matches
    if not complete:
        if not (located := locate_together(board, [word], budget)):
            raise TooHard("too_much_work")
        rivals = [matches[0], match_along(located[word], board)]
    if len(rivals) > 1:
        reader = PathReader(board, [word], budget)
        best = max(rivals, key=lambda match: reader.points(word, match[0]))
        matches = [best, *(match for match in matches if list(match[0]) != list(best[0]))]
    return matches[:wanted], complete and len(matches) < wanted


def _first_matches(
    word: str, board: Board, wanted: int, budget: Budget
) -> tuple[list[Match], bool]:
    rules = board.rules
    by_adjacency = rules.mode == "adjacency"
    own = board.own_places({word}, budget).get(word) if board.words else None
    matches: list[Match] = [(own.path, None if by_adjacency else own.direction)] if own else []
    if len(matches) == wanted:
        return matches, False
    own_path, finished = own.path if own else (), False
    try:
        if by_adjacency:
            paths, finished = adjacent_paths(word, board, wanted, budget)
            matches += [(path, None) for path in paths if path != own_path]
        else:
            for run in straight_runs(word, board, rules.directions, budget, skipped=own_path):
                matches.append(run)
                if len(matches) == wanted:
                    break
            finished = True
    except TooHard:
        if not matches:
            raise
    return matches[:wanted], finished and len(matches) < wanted


def _hint(word: str, board: Board, budget: Budget) -> str:
    if board.rules.mode == "horizontal":
        with suppress(TooHard):  # The hint is not worth losing the answer for.
            for path, way in straight_runs(word, board, ALL_DIRECTIONS, budget):
                row, col = divmod(path[0], board.grid.width)
                return f", but it runs {way} from row {row}, col {col}: the mode `line` finds it"
    return ""


def as_puzzle(
    board: Board, texts: Sequence[str], clues: Sequence[str], max_letters: int, budget: Budget
) -> Board:
    """Makes the board a puzzle with these words. Each gets its first place on the grid, if any."""

    def placed(listed: HiddenWord) -> HiddenWord:
        for path, direction in find_matches(listed.word, board, 1, budget)[0]:
            return listed._replace(path=tuple(path), direction=direction)
        return listed

    board = board._replace(kind="puzzle")
    words = listed_words(texts, board.speller(max_letters), budget, clues)
    return board._replace(words=tuple(map(placed, words)))
