"""The words that a sheet adds to a board: its title, instructions and labels."""

from collections.abc import Mapping

from service.languages import LANGUAGES
from service.printing.design import Wording
from service.printing.listing import plain
from service.solver.boards.board import Board
from service.solver.boards.grid import ALL_DIRECTIONS
from service.solver.words.letters import script_of

_WAYS = {"E": "east", "S": "south", "W": "west", "N": "north"}
_MIRRORED_WAYS = _WAYS | {"E": "west", "W": "east"}


def title_of(board: Board) -> str:
    return plain(board.title or "") or LANGUAGES[board.language].wording[board.kind]


def usual_title(board: Board, wording: Wording) -> str:
    """Gives the title that the board would have if it had none of its own."""
    return phrases_for(board._replace(title=None), wording)["title"]


def phrases_for(board: Board, wording: Wording) -> dict[str, str]:
    """Returns the board's `title`, and a text for each field of `wording`. Any may be empty."""
    given = {name: plain(text) for name, text in wording._asdict().items() if text is not None}
    usual = LANGUAGES[board.language].wording
    phrases = {**usual, "title": title_of(board), "instructions": _instructions(board, usual)}
    if given and _is_in_another_script(board):
        # The caller has worded the sheet, so it goes without what would be in the wrong language.
        phrases |= {"title": plain(board.title or ""), "page": ""}
    return phrases | given


def _instructions(board: Board, phrases: Mapping[str, str]) -> str:
    sentence = phrases["winding"]
    if board.rules.mode != "adjacency":
        sentence = phrases["straight"].format(ways=_ways(board, phrases))
    return f"{sentence} {phrases['message']}" if board.message else sentence


def _ways(board: Board, phrases: Mapping[str, str]) -> str:
    directions = board.rules.directions
    if len(directions) == len(ALL_DIRECTIONS):
        return phrases["any_direction"]
    names = _MIRRORED_WAYS if board.right_to_left else _WAYS
    ways = [phrases[name] for direction, name in names.items() if direction in directions]
    if len(ways) < len(directions):
        ways.append(phrases["diagonal"])
    *others, last = ways
    return f"{', '.join(others)} {phrases['or']} {last}" if others else last


def _is_in_another_script(board: Board) -> bool:
    letter = next((tile for tile in board.grid.tiles if tile[0].isalpha()), None)
    own = LANGUAGES[board.language].letters[0]
    return letter is not None and script_of(letter) != script_of(own)
