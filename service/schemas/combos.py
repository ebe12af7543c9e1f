"""Registering and listing combos."""

import base64
from collections.abc import Iterable, Sequence
from typing import Annotated

from typing_extensions import TypedDict

from service.errors import InvalidRequest
from service.schemas.fields import Name, Query, Request, Strings, doc
from service.solver.combos import keymap, keys

DEFAULT_KEYMAP = "default"

Keys = Annotated[
    str | Strings,
    doc(
        "Strokes, as a list or as one string with spaces between them. A stroke is keys held "
        "together, joined by `+`. Order matters between strokes, and not within one."
    ),
]
KeymapName = Annotated[Name, doc("The keymap: any name. An unknown one is empty.")]
Replace = Annotated[bool, doc("Whether to change the text of keys that already have another.")]


class ComboEntry(Request):
    """Keys, and what they stand for."""

    keys: Keys
    text: Annotated[str, doc("What the keys resolve to.", min_length=1)]


class ComboRequest(ComboEntry):
    """A combo to register. It may be a prefix of another."""

    keymap: KeymapName = DEFAULT_KEYMAP
    replace: Replace = False


class BulkRequest(Request):
    """Combos to register: all of them, or none."""

    keymap: KeymapName = DEFAULT_KEYMAP
    combos: Annotated[list[ComboEntry], doc("They may not contradict each other.", fail_fast=True)]
    replace: Replace = False
    clear: Annotated[bool, doc("Whether these become the whole keymap.")] = False


class ComboQuery(Query):
    keymap: KeymapName = DEFAULT_KEYMAP
    prefix: Annotated[str | None, doc("Only combos that start with these strokes.")] = None
    text: Annotated[str | None, doc("Only combos with exactly this text.")] = None
    limit: Annotated[int, doc("The most combos on a page.", ge=1, le=1000)] = 100
    cursor: Annotated[str | None, doc("The `next_cursor` of the page before.")] = None


class KeymapQuery(Query):
    keymap: Annotated[Name, doc("The keymap to empty.")]


class Combo(TypedDict):
    """Keys, and the text that they resolve to."""

    id: Annotated[str, doc("Stays the same when the text is replaced.")]
    keys: Annotated[Sequence[str], doc("The strokes, in their standard spelling.")]
    text: Annotated[str, doc("What they resolve to.")]
    keymap: Annotated[str, doc("The keymap that it is in.")]


class ComboPage(TypedDict):
    """A page of a keymap."""

    combos: Annotated[list[Combo], doc("In order of their keys.")]
    next_cursor: Annotated[str | None, doc("Gets the next page; null on the last.")]


class BulkResult(TypedDict):
    """What a bulk registration left in the keymap."""

    combos: Annotated[list[Combo], doc("One for each distinct entry, in the order given.")]
    prefixes: Annotated[list[Combo], doc("The keymap's combos that a longer one starts with.")]


def show_combo(combo: keymap.Combo) -> Combo:
    return {"id": combo.id, "keys": combo.keys, "text": combo.text, "keymap": combo.keymap}


def show_combos(combos: Iterable[keymap.Combo]) -> list[Combo]:
    return list(map(show_combo, combos))


def cursor_after(last: keys.Keys) -> str:
    """A cursor holds keys, not a position, so that writes between pages can't shift it."""
    return base64.urlsafe_b64encode(f"after {' '.join(last)}".encode()).decode().rstrip("=")


def keys_in(cursor: str) -> keys.Keys:
    try:
        mark, *strokes = base64.urlsafe_b64decode(cursor + "==").decode().split(" ")
    except ValueError:
        mark = ""
    if mark != "after":
        raise InvalidRequest("This is not a cursor. Use a page's `next_cursor`.", "/cursor")
    return tuple(strokes)
