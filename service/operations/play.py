"""Looks for words on a board."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from service.errors import InField
from service.operations import boards
from service.operations.lexicons import lexicon_for, with_any_common, with_common
from service.operations.services import Services
from service.runtime.caller import Caller
from service.schemas import play as schemas
from service.schemas.play import ScoreRequest, SearchRequest, SolveRequest
from service.schemas.rules import RuleFields
from service.solver.boards.board import Board
from service.solver.budget import Budget
from service.solver.play import search as searching
from service.solver.play.rounds import score_round
from service.solver.play.solve import Solution, Wanted, solve_dictionary, solve_list

Answer = TypeVar("Answer")


async def search(
    services: Services, caller: Caller, board_id: str, request: SearchRequest
) -> schemas.SearchResult:
    board = await _board_with_rules(services, caller, board_id, request)
    return await judge(services, caller, board, request, request.max_matches)


async def judge(
    services: Services, caller: Caller, board: Board, guess: schemas.Guess, max_matches: int = 1
) -> schemas.SearchResult:
    """Judges one word, for the board's owner or for a player."""
    with InField("word"):
        word = board.speller(services.limits.max_word_letters).spell(guess.word)
    lexicon = await lexicon_for(services, caller.owner, board)
    if lexicon.allowed or lexicon.standing_of(word):
        lexicon = await with_any_common(services, caller.owner, board, lexicon)
    swipe = [(cell["row"], cell["col"]) for cell in guess.path] if guess.path else None
    question = searching.Question(word, max_matches, swipe, caller.share is not None)
    job = partial(searching.search, question, board, lexicon)
    verdict = await services.scheduler.run(caller, job)
    if verdict.reason not in (None, "banned"):  # A miss must not tell a player the board's lists.
        lexicon = lexicon._replace(own=None)
    return schemas.show_verdict(word, board, verdict, lexicon.is_common(word))


async def solve(
    services: Services, caller: Caller, board_id: str, request: SolveRequest
) -> schemas.SolveResult:
    board = await _board_with_rules(services, caller, board_id, request)
    return await find_all(services, caller, board, request, show_solution)


async def find_all(
    services: Services,
    caller: Caller,
    board: Board,
    request: SolveRequest,
    show: Callable[[Board, Solution, Budget], Answer],
) -> Answer:
    """Solves a board, for its owner or for a player. `show` makes the answer, in the same job."""
    has_list = request.words is not None or (board.words and not board.rules.dictionary)
    board = board.with_rules(dictionary=None) if has_list else board.with_a_dictionary()
    lexicon = await lexicon_for(services, caller.owner, board)
    lexicon = await with_common(services, caller.owner, board, lexicon)

    def listed_words(budget: Budget) -> list[str]:
        if request.words is None:
            return [hidden.word for hidden in board.words]
        with InField("words"):
            return board.speller(services.limits.max_word_letters).spell_all(request.words, budget)

    def find(budget: Budget) -> Answer:
        wanted = Wanted(request.offset, request.limit, request.order)
        if has_list:
            solution = solve_list(board, listed_words(budget), lexicon, wanted, budget)
        else:
            solution = solve_dictionary(board, lexicon, wanted, budget)
        return show(board, solution, budget)

    return await services.scheduler.run(caller, find)


def show_solution(board: Board, solution: Solution, _: Budget) -> schemas.SolveResult:
    """Listing the words has paid for showing them."""
    return schemas.show_solution(board, solution)


async def score(
    services: Services, caller: Caller, board_id: str, request: ScoreRequest
) -> schemas.ScoreResult:
    board = await _board_with_rules(services, caller, board_id, request)
    as_player = board.kind == "puzzle" if request.as_player is None else request.as_player
    board = for_players(board) if as_player else board
    lexicon = await lexicon_for(services, caller.owner, board)
    words = [player.words for player in request.players]
    speller = board.speller(services.limits.max_word_letters)
    job = partial(score_round, board, words, lexicon, speller, as_player=as_player)
    return schemas.show_round(board, request.players, await services.scheduler.run(caller, job))


def for_players(board: Board) -> Board:
    """Gives the board as players have it, who score only for the words that it says are there.

    On a puzzle those are its listed words, less any that are not on the grid. Elsewhere they are
    the words that a solve finds.
    """
    return board.with_placed_words() if board.kind == "puzzle" else board.with_a_dictionary()


async def _board_with_rules(
    services: Services, caller: Caller, board_id: str, overrides: RuleFields
) -> Board:
    board = (await boards.fetch(services, caller, board_id)).board
    if (rules := overrides.over(board.rules)) != board.rules:
        board = board._replace(rules=rules)
        board.check_scoring()
    return board
