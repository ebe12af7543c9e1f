"""Handing a board to players."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, NamedTuple

from pydantic import AwareDatetime, BeforeValidator, Field, ValidationInfo
from typing_extensions import TypeAliasType, TypedDict

from service.errors import InvalidRequest
from service.schemas.boards import BoardKind, Lifetime
from service.schemas.fields import (
    ExactLetters,
    Language,
    Query,
    Request,
    RightToLeft,
    doc,
)
from service.schemas.play import DEFAULT_LIMIT, Limit, Offset, Order
from service.schemas.rules import SharedRules, show_shared_rules
from service.schemas.sheets import Listing
from service.solver.boards.board import Board
from service.solver.play import hints


def _check_is_a_date(value: object, info: ValidationInfo) -> object:
    """Pydantic would take 20270101 for a count of seconds, which is a time long past."""
    if not (isinstance(value, str) and value[4:5] == "-"):
        raise InvalidRequest("bad_time", info.field_name or "")
    return value


Time = Annotated[AwareDatetime, Field(strict=False), BeforeValidator(_check_is_a_date)]
HintLevel = TypeAliasType(
    "HintLevel",
    Annotated[
        hints.HintLevel, doc("The hints that players may ask for. Each allows those before.")
    ],
)

AllowedHints = Annotated[HintLevel, doc("The most that players may ask for.")]


class ShareRequest(Request):
    """A share to make."""

    ttl_seconds: Annotated[
        Lifetime | None,
        doc(
            "Its own lifetime. It never outlasts its board, and without this it follows the board."
        ),
    ] = None
    list: Annotated[
        Listing | None,
        doc(
            "What players are shown of a puzzle's list. Without it: each word's clue, or else the "
            "word. With `clues`, a missing clue is empty."
        ),
    ] = None
    answers_at: Annotated[
        Time | None,
        doc("From this time, players may see the answers. Without it, they never may."),
    ] = None
    opens_at: Annotated[Time | None, doc("Before this time, the share shows nothing.")] = None
    hints: AllowedHints = "none"


class AnswersQuery(Query):
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0
    order: Order = "length"


ShareId = Annotated[str, doc("Revokes the share as its token does, but can't play it.")]


class ShownShare(TypedDict):
    """Lets whoever has it play one board, with no API key."""

    token: Annotated[str, doc("For the `/shares` routes. It can't be had again, so keep it.")]
    url: Annotated[str, doc("Opens the board in the play page.")]
    expires_at: Annotated[datetime, doc("When it will end, in UTC.")]
    id: ShareId


class ListedShare(TypedDict):
    """A share, without its token."""

    id: ShareId
    list: Annotated[
        Listing | None, doc("What players are shown of a puzzle's list, if it was set.")
    ]
    answers_at: Annotated[datetime | None, doc("When the answers are shown, in UTC; if ever.")]
    follows_board: Annotated[bool, doc("Whether it has no lifetime of its own.")]
    expires_at: Annotated[datetime, doc("When it will end, in UTC.")]
    opens_at: Annotated[datetime | None, doc("When it opens, in UTC, if that was set.")]
    hints: AllowedHints


class ShareList(TypedDict):
    """A board's shares."""

    shares: Annotated[list[ListedShare], doc("In order of their ids.")]


class LengthCount(TypedDict):
    """The words of one length."""

    length: Annotated[int, doc("Their letters.")]
    count: Annotated[int, doc("How many there are.")]
    common_count: Annotated[int | None, doc("How many are common; null with no list of those.")]


class _SharedGrid(TypedDict):
    kind: Annotated[BoardKind, doc("Where the grid came from.")]
    title: Annotated[str | None, doc("If it has one.")]
    rows: Annotated[
        Sequence[Sequence[str]],
        doc("Upper-case tiles. `#` is blocked, `?` is any letter, `A/I` either."),
    ]
    language: Annotated[Language, doc("It spells the words.")]
    exact_letters: ExactLetters
    right_to_left: RightToLeft


class SharedBoard(_SharedGrid, SharedRules):
    """What a player may know of a board."""

    min_length: Annotated[int, doc("The fewest letters in a word.")]
    clues: Annotated[list[str], doc("A puzzle's, if it has any and the share's `list` shows them.")]
    clue_lengths: Annotated[list[int], doc("For each of `clues`, the letters in its answer.")]
    words: Annotated[
        list[str], doc("A puzzle's, as typed, unless the share shows clues or nothing.")
    ]
    word_counts: Annotated[
        list[LengthCount] | None,
        doc("The words to find, shortest first. Null if there is no word list, or too many."),
    ]
    expires_at: Annotated[datetime, doc("When the share will end, in UTC.")]
    answers_at: Annotated[datetime | None, doc("When the answers are shown, in UTC; if ever.")]
    hints: AllowedHints


class WordLengths(NamedTuple):
    """The number of letters in each word that there is to find."""

    every: Sequence[int]
    common: Sequence[int] | None


def show_shared(
    board: Board,
    lengths: WordLengths | None,
    listing: Listing | None,
    expires_at: datetime,
    answers_at: datetime | None,
    hint_level: HintLevel,
) -> SharedBoard:
    words, clues = _words_and_clues(board, listing)
    return {
        "kind": board.kind,
        "title": board.title,
        "rows": board.grid.rows,
        "language": board.language,
        "exact_letters": board.alphabet.exact,
        "right_to_left": board.right_to_left,
        **show_shared_rules(board.rules),
        "min_length": board.min_length,
        "clues": clues,
        "clue_lengths": [board.length_of(listed.word) for listed in board.words] if clues else [],
        "words": words,
        "word_counts": _by_length(lengths) if lengths else None,
        "expires_at": expires_at,
        "answers_at": answers_at,
        "hints": hint_level,
    }


def _words_and_clues(board: Board, listing: Listing | None) -> tuple[list[str], list[str]]:
    if listing == "none":
        return [], []
    if listing == "clues":
        return [], [word.clue or "" for word in board.words]
    if listing is None and any(word.clue for word in board.words):
        return [], [word.clue or word.text for word in board.words]
    return [word.text for word in board.words], []


def _by_length(lengths: WordLengths) -> list[LengthCount]:
    common = None if lengths.common is None else Counter(lengths.common)
    return [
        {
            "length": length,
            "count": count,
            "common_count": None if common is None else common[length],
        }
        for length, count in sorted(Counter(lengths.every).items())
    ]
