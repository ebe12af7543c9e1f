"""Handing a board to players."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from service.schemas.boards import DAY, BoardKind
from service.schemas.fields import Direction, ExactLetters, Language, Mode, Request, doc
from service.schemas.rules import ScoringRule
from service.solver.boards.board import Board


class ShareRequest(Request):
    """A share to make."""

    ttl_seconds: Annotated[
        Annotated[int, Field(ge=1, le=366 * DAY)] | None, doc("Ends it sooner than its board.")
    ] = None


class Share(TypedDict):
    """Lets whoever has it play one board, with no API key."""

    token: Annotated[str, doc("For the `/shares` routes. It can't be had again, so keep it.")]
    url: Annotated[str, doc("Opens the board in the play page.")]
    expires_at: Annotated[datetime, doc("When it will end, in UTC.")]


class LengthCount(TypedDict):
    """The words of one length."""

    length: Annotated[int, doc("Their letters.")]
    count: Annotated[int, doc("How many there are.")]


class SharedBoard(TypedDict):
    """What a player may know of a board."""

    kind: Annotated[BoardKind, doc("Where the grid came from.")]
    title: Annotated[str | None, doc("If it has one.")]
    rows: Annotated[Sequence[Sequence[str]], doc("Upper-case tiles. `#` is a blocked cell.")]
    language: Annotated[Language, doc("It spells the words.")]
    exact_letters: ExactLetters
    mode: Annotated[Mode, doc("How words are read.")]
    directions: Annotated[Sequence[Direction], doc("The ways words may go.")]
    min_length: Annotated[int, doc("The fewest letters in a word.")]
    dictionary: Annotated[str | None, doc("The dictionary that words must be in, if any.")]
    family_friendly: Annotated[bool, doc("Whether slurs and obscenities are refused.")]
    scoring: Annotated[ScoringRule | None, doc("How words score, if it was set.")]
    clues: Annotated[
        list[str], doc("A puzzle's, if it has any. A word with none stands for itself.")
    ]
    words: Annotated[list[str], doc("A puzzle's, as typed, unless it has clues.")]
    word_counts: Annotated[
        list[LengthCount] | None,
        doc("The words to find, shortest first. Null with no dictionary, or too large a board."),
    ]
    expires_at: Annotated[datetime, doc("When the share will end, in UTC.")]


def show_shared(board: Board, lengths: Iterable[int] | None, expires_at: datetime) -> SharedBoard:
    rules, has_clues = board.rules, any(word.clue for word in board.words)
    listed = [word.clue or word.text for word in board.words]
    counts = None if lengths is None else sorted(Counter(lengths).items())
    return {
        "kind": board.kind,
        "title": board.title,
        "rows": board.grid.rows,
        "language": board.language,
        "exact_letters": board.alphabet.exact,
        "mode": rules.mode,
        "directions": rules.directions,
        "min_length": board.min_length,
        "dictionary": rules.dictionary,
        "family_friendly": rules.family_friendly,
        "scoring": ScoringRule.of(rules.scoring) if rules.scoring else None,
        "clues": listed if has_clues else [],
        "words": [] if has_clues else listed,
        "word_counts": None if counts is None else [{"length": n, "count": c} for n, c in counts],
        "expires_at": expires_at,
    }
