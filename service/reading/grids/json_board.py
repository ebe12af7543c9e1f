"""Reads a grid from JSON: a list of rows, or an object such as the service's own boards."""

from collections.abc import Collection
from itertools import zip_longest
from typing import Any

from service.errors import InvalidFile, because, excerpt
from service.limits import Limits
from service.reading.grids.tiles import GridFile, check_shape, grid_of
from service.reading.rows import Skipped
from service.reading.words.parts import Entry
from service.solver.boards.board import MAX_TITLE_LENGTH, Board

_GRID_KEYS = ("rows", "grid", "board", "puzzle", "letters", "matrix")


def read_json_board(
    document: Any, blank: Board, limits: Limits, field_names: Collection[str]
) -> GridFile:
    board = dict(document) if isinstance(document, dict) else {"grid": document}
    key = next((key for key in _GRID_KEYS if isinstance(board.get(key), str | list)), "")
    rows = board.pop(key, None)
    if isinstance(rows, str):
        rows = [line for line in rows.splitlines() if line.strip()]
        if len(rows) == 1 and min(map(len, rows[0].split())) > 1 < len(rows[0].split()):
            raise InvalidFile("rows_or_tiles")
    if not rows or not all(isinstance(row, str) or _are_texts(row) for row in rows):
        raise InvalidFile("json_not_a_grid")
    grid = grid_of(rows, [{"row": at} for at, _ in enumerate(rows, 1)], blank, limits)
    if key != "rows":
        check_shape(grid, {})
    title = board.get("title")
    title = (
        board.pop("title") if isinstance(title, str) and len(title) <= MAX_TITLE_LENGTH else None
    )
    words = _entries(board.pop("words", None) or [], board.pop("clues", None) or [])
    fields = {name: board.pop(name) for name in field_names if name in board}
    skipped = [
        Skipped(1, excerpt(name), because("skipped_board_key"))
        for name, value in board.items()
        if value is not None
    ]
    return GridFile(grid, title, words, skipped, fields=fields if key == "rows" else None)


def _entries(words: Any, clues: Any) -> list[Entry]:
    """A word is a string, or an object with its `text` and `clue`."""
    if not (isinstance(words, list) and isinstance(clues, list)) or len(clues) > len(words):
        raise InvalidFile("json_not_listed_words")
    entries = []
    for number, (item, given_clue) in enumerate(zip_longest(words, clues), 1):
        word: Any = item if isinstance(item, dict) else {"text": item}
        text, also = word.get("text", word.get("word")), word.get("also", [])
        clue = word.get("clue", given_clue) or ""
        if not (_are_texts([text, clue]) and _are_texts(also)):
            raise InvalidFile("json_not_listed_words", entry=number)
        entries += [Entry(number, each, clue) for each in (text, *also)]
    return entries


def _are_texts(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(item, str) for item in items)
