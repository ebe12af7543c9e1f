"""Reads the columns that give each list's puzzle its level, size and message."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from service.reading.rows import Row
from service.reading.words.headings import plain
from service.reading.words.parts import SettingName, share
from service.solver.boards.board import MAX_CLUE_LENGTH

_SQUARE = re.compile(r"([1-9]\d{0,2})(?: ?[x×X] ?\1)?")


def setting_named(heading: str) -> SettingName | None:
    name: SettingName | None = _names("headings").get(plain(heading))
    return name


def value_of(name: SettingName, cell: str) -> str | int | None:
    """Returns None if the cell has no such value."""
    if name == "level":
        return None if any(map(str.isdigit, cell)) else _names("levels").get(plain(cell))
    if name == "size":
        return int(square[1]) if (square := _SQUARE.fullmatch(cell)) else None
    return " ".join(cell.split()) if len(cell) <= MAX_CLUE_LENGTH else None


def settings_in(
    heading: Row, body: Sequence[Row], free: Sequence[int], title: int | None
) -> dict[SettingName, int]:
    """A column whose values are about single words, as a level of B2 is, sets up no puzzle."""
    found: dict[SettingName, int] = {}
    for at in free:
        if not (name := setting_named(heading.cell(at))):
            continue
        values: dict[str, set[str | int | None]] = {}
        current = ""
        for row in body:
            current = row.cell(title) or current
            if cell := row.cell(at):
                values.setdefault(current, set()).add(value_of(name, cell))
        if share(len(each) == 1 and None not in each for each in values.values()) >= 0.5:
            found.setdefault(name, at)
    return found


@cache
def _names(table: str) -> dict[str, Any]:
    source = files("service").joinpath("data", "reading", "settings.toml").read_text("utf-8")
    groups = tomllib.loads(source)[table].items()
    return {plain(name): kind for kind, names in groups for name in names.split()}
