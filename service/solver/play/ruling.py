"""Decides whether a word counts.

Search, a player's guess, score and the solve of a list all call `rule_on`. A dictionary has too
many words to ask about each, so `solve.py` gives the kernel the same lexicon.
"""

from collections.abc import Callable
from typing import Literal

from service.solver.boards.board import Board
from service.solver.words.lexicon import BanReason, Lexicon

Reason = Literal["too_short", "not_on_board", BanReason, "banned", "not_in_dictionary"]

# A search explains `not_on_board` itself, as that depends on the mode.
MESSAGES: dict[Literal[Reason, "not_listed"], str] = {
    "too_short": "{word} is too short: a word needs {shortest} letters here.",
    "offensive": "That word is not allowed in a family-friendly game.",
    "banned": "{word} does not count on this board.",
    "not_in_dictionary": "{word} is on the board, but not in the dictionary {dictionary}.",
    "not_listed": "{word} is not one of this puzzle's words.",
}


def rule_on(
    word: str, board: Board, lexicon: Lexicon, on_board: Callable[[str], bool], *, as_player: bool
) -> Literal[Reason, "not_listed"] | None:
    """Returns the first reason against the word, or None if it counts.

    `on_board` is a function because looking can be costly, and a short word is not worth it.
    """
    has_a_list = as_player and board.kind == "puzzle"
    # Players are told to find the listed words, so no rule may refuse one, such as OX or ZELDA.
    if has_a_list and any(listed.word == word and listed.path for listed in board.words):
        return None if on_board(word) else "not_on_board"
    if board.length_of(word) < lexicon.shortest:
        return "too_short"
    if not on_board(word):
        return "not_on_board"
    if has_a_list:
        return "not_listed"
    for ban in lexicon.banned:
        if ban.covers(word):
            return ban.reason
    if standing := lexicon.standing_of(word):
        return "banned" if standing == "banned" else None
    if lexicon.allowed and word not in lexicon.allowed:
        return "not_in_dictionary"
    return None
