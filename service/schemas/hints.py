"""Asking a share for a hint."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from service.schemas.fields import Cell, Request, Strings, cells_along, doc
from service.solver.play import hints

HintKind = TypeAliasType(
    "HintKind",
    Annotated[
        hints.HintKind,
        doc("`tiles`: counts for each tile. `letters`: first letters. `words`: one whole word."),
    ],
)


class HintRequest(Request):
    """A hint to give. Nothing about the player is kept."""

    kind: Annotated[HintKind, doc("The share must allow it.")] = "tiles"
    found: Annotated[Strings, doc("The words that the player has found.", max_length=10_000)] = (
        Field(default_factory=list)
    )


class WordOutline(TypedDict):
    """What a hint tells of one word."""

    first_letter: Annotated[str, doc("In capitals.")]
    length: Annotated[int, doc("Its letters.")]


class Hint(TypedDict):
    """A hint about the required words that are left. Fields of the other kinds are null."""

    kind: Annotated[HintKind, doc("As it was asked for.")]
    left: Annotated[int, doc("How many required words are not yet found.")]
    starts: Annotated[list[list[int]] | None, doc("`tiles`: how many start on each cell.")]
    uses: Annotated[list[list[int]] | None, doc("`tiles`: how many use each cell.")]
    words: Annotated[list[WordOutline] | None, doc("`letters`: by first letter, then by length.")]
    word: Annotated[str | None, doc("`words`: one of the shortest; null if none is left.")]
    path: Annotated[list[Cell] | None, doc("`words`: that word's cells.")]


def show_hint(kind: HintKind, left: hints.WordsLeft) -> Hint:
    outlines = left.outlines() if kind == "letters" else None
    whole = left.easiest() if kind == "words" else None
    return {
        "kind": kind,
        "left": len(left.words),
        "starts": left.starts() if kind == "tiles" else None,
        "uses": left.uses() if kind == "tiles" else None,
        "words": None
        if outlines is None
        else [{"first_letter": letter, "length": length} for letter, length in outlines],
        "word": whole[0] if whole else None,
        "path": cells_along(whole[2], left.board.grid.width) if whole else None,
    }
