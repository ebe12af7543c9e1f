"""Looking for words on a board: search, solve and score."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from typing_extensions import TypeAliasType, TypedDict

from service.errors import InvalidRequest
from service.schemas.fields import (
    CELL_BYTES,
    Cell,
    Direction,
    ListOrStream,
    Mode,
    Request,
    Stream,
    Strings,
    cells_along,
    doc,
    list_or_stream,
)
from service.schemas.rules import RuleFields
from service.solver.boards.board import Board
from service.solver.play import rounds, search, solve
from service.solver.play.ruling import Reason
from service.solver.play.solve import Solution
from service.solver.words.scoring import MAX_WORD_LETTERS

MAX_LIMIT = 10**9
DEFAULT_LIMIT = 5000

_RULING_BYTES = 60

SearchReason = TypeAliasType(
    "SearchReason",
    Annotated[
        Literal[Reason, search.PathReason],
        doc(
            "Why a word was not found. With a `path`: `illegal_path` breaks the rules, and "
            "`wrong_path` spells something else. `not_listed` is for a shared puzzle."
        ),
    ],
)
ScoreReason = TypeAliasType(
    "ScoreReason",
    Annotated[
        rounds.RoundReason,
        doc(
            "Why a word scores nothing, in the order checked. `invalid`: not a word at all. "
            "`repeated`: the player gave it before. `not_listed`: only with `as_player`. "
            "`shared`: another player has it too."
        ),
    ],
)
WordOrder = TypeAliasType(
    "WordOrder",
    Annotated[
        solve.WordOrder,
        doc("`length`: longest first, then alphabetical. `points`: highest first, then by length."),
    ],
)
Order = Annotated[WordOrder, doc("How the words are sorted.")]
UsedMode = Annotated[Mode, doc("The mode that was used.")]
UsedDictionary = Annotated[str | None, doc("The dictionary that was used, if any.")]
Word = Annotated[str, doc("In capitals, as the board's language spells it.")]
Path = Annotated[list[Cell], doc("The word's cells, from its first letter.")]
Limit = Annotated[int, doc("The most words to list; 0 for totals alone.", ge=0, le=MAX_LIMIT)]
Offset = Annotated[int, doc("How many words to pass over first.", ge=0, le=10**9)]


class Guess(Request):
    """A word that a player tries."""

    word: Annotated[
        str, doc("Case, Latin accents, spaces, hyphens, apostrophes and a full stop don't matter.")
    ]
    path: Annotated[
        Annotated[list[Cell], Field(min_length=1, max_length=MAX_WORD_LETTERS)] | None,
        doc("Only these cells count, as when a player swipes."),
    ] = None


class SearchRequest(RuleFields, Guess):
    """A word to look for, and any rules that differ from the board's."""

    max_matches: Annotated[int, doc("The most matches to return.", ge=1, le=10_000)] = 1


class Match(TypedDict):
    """One place where the word lies."""

    path: Path
    direction: Annotated[Direction | None, doc("The way it runs; null in `adjacency`.")]


class SearchResult(TypedDict):
    """Whether a word is on the board, and where."""

    word: Word
    length: Annotated[int, doc("Its letters. A QU tile counts as two.")]
    mode: UsedMode
    dictionary: UsedDictionary
    found: Annotated[bool, doc("Whether the word is valid on this board.")]
    reason: Annotated[SearchReason | None, doc("Why not; null if it was found.")]
    detail: Annotated[str, doc("The result in a sentence.")]
    points: Annotated[int, doc("What it scores; 0 for a miss.")]
    matches: Annotated[ListOrStream[Match], doc("Up to `max_matches`. The first scores most.")]
    complete: Annotated[bool, doc("False if more matches may exist.")]
    listed_at: Annotated[int | None, doc("If it was found and is a puzzle's, its index there.")]
    common: Annotated[
        bool | None, doc("Whether the word is common; null with no `dictionary` or no such list.")
    ]
    bonus: Annotated[
        bool,
        doc(
            "Whether it is a real word that players aren't asked to find. On dice or a soup, it "
            "counts and isn't common. On a shared puzzle, it is `not_listed`, but is in the "
            "`dictionary`, on those cells and not offensive."
        ),
    ]


def show_verdict(
    word: str, board: Board, verdict: search.Verdict, is_common: bool | None
) -> SearchResult:
    matches = (
        Match(path=cells_along(path, board.grid.width), direction=direction)
        for path, direction in verdict.matches
    )
    matches_size = len(verdict.matches) * (verdict.length + 2) * CELL_BYTES
    listed_at = (at for at, listed in enumerate(board.words) if listed.word == word)
    return {
        "word": word,
        "length": verdict.length,
        "mode": board.rules.mode,
        "dictionary": board.rules.dictionary,
        "found": verdict.reason is None,
        "reason": verdict.reason,
        "detail": verdict.detail,
        "points": verdict.points,
        "matches": list_or_stream(matches, matches_size),
        "complete": verdict.complete,
        "listed_at": next(listed_at, None) if verdict.reason is None else None,
        "common": is_common,
        "bonus": verdict.is_bonus,
    }


class SolveRequest(RuleFields, Request):
    """Which words to look for. With a dictionary, a `min_length` nobody set is at least 3."""

    words: Annotated[
        Strings | None,
        doc(
            "Look for these. Without them: the request's or board's `dictionary`, or else a "
            "puzzle's own words, or else the board's language."
        ),
    ] = None
    limit: Limit = DEFAULT_LIMIT
    offset: Offset = 0
    order: Order = "length"

    @model_validator(mode="after")
    def _check_agreement(self) -> Self:
        if self.words is not None and "dictionary" in self.given_rules:
            raise InvalidRequest("not_together", "words", fields=["words", "dictionary"])
        return self


class FoundWord(TypedDict):
    """A word that is on the board."""

    word: Word
    points: Annotated[int, doc("What it scores.")]
    path: Path
    common: Annotated[bool | None, doc("Whether it is common; null with no list of those.")]


class SolveResult(TypedDict):
    """The words on a board."""

    mode: UsedMode
    dictionary: UsedDictionary
    word_count: Annotated[int, doc("All the words found, whatever `limit` and `offset` are.")]
    common_count: Annotated[int | None, doc("How many are common; null with no list of those.")]
    total_points: Annotated[int, doc("The points of all of them.")]
    words: Annotated[
        ListOrStream[FoundWord], doc("In the `order` asked for, each on its best path.")
    ]
    missing: Annotated[Sequence[str], doc("The words asked for that are not there.")]


def show_solution(board: Board, solution: Solution) -> SolveResult:
    """Writes the words straight as JSON, because they take most of a solve's time."""
    cell_json = _cell_writer(board.grid.width)
    flags = ("null", "null") if solution.common_count is None else ("false", "true")
    words = [  # A word has only letters, which JSON never escapes.
        f'{{"word":"{word}","points":{points},"path":[{",".join(map(cell_json, path))}],'
        f'"common":{flags[common]}}}'
        for word, points, path, common in solution.words
    ]
    batches = [",".join(words[at : at + 100]).encode() for at in range(0, len(words), 100)]
    return {
        "mode": board.rules.mode,
        "dictionary": board.rules.dictionary,
        "word_count": solution.totals.word_count,
        "common_count": solution.common_count,
        "total_points": solution.totals.points,
        "words": Stream(iter(batches), sum(map(len, batches))),
        "missing": solution.missing,
    }


@lru_cache(maxsize=16)
def _cell_writer(width: int) -> Callable[[int], str]:
    return lru_cache(4096)(lambda cell: f'{{"row":{cell // width},"col":{cell % width}}}')


class Player(Request):
    """A player, and the words they found."""

    name: Annotated[str, doc("Returned as it is.", max_length=200)]
    words: Annotated[Strings, doc("As the player typed them.")]


class ScoreRequest(RuleFields, Request):
    """A round to score."""

    players: Annotated[
        list[Player], doc("Everyone who played.", min_length=1, max_length=1000, fail_fast=True)
    ]
    as_player: Annotated[
        bool | None,
        doc(
            "Judges each word as a share would: on a puzzle just its listed words count, and "
            "elsewhere just real words. Defaults to true on a puzzle, and to false elsewhere."
        ),
    ] = None


class ScoredWord(TypedDict):
    """The ruling on one word."""

    word: Annotated[str, doc("Normalised; or as it was typed, if it is `invalid`.")]
    points: Annotated[int, doc("What it scores.")]
    reason: Annotated[ScoreReason | None, doc("Why it was not counted; null if it was.")]


class PlayerScore(TypedDict):
    """A player's result."""

    name: Annotated[str, doc("As it was given.")]
    points: Annotated[int, doc("The sum over their words.")]
    words: Annotated[ListOrStream[ScoredWord], doc("In the order given.")]


class ScoreResult(TypedDict):
    """A scored round."""

    mode: UsedMode
    dictionary: UsedDictionary
    players: Annotated[ListOrStream[PlayerScore], doc("In the order given.")]


def show_round(
    board: Board, players: Sequence[Player], rulings: Sequence[Sequence[rounds.Ruling]]
) -> ScoreResult:
    size = sum(len(player.words) + 5 for player in players) * _RULING_BYTES

    def show_player(player: Player, ruled: Sequence[rounds.Ruling]) -> PlayerScore:
        words = (ScoredWord(word=word, points=points, reason=why) for word, points, why in ruled)
        return {
            "name": player.name,
            "points": sum(ruling.points for ruling in ruled),
            "words": list_or_stream(words, len(ruled) * _RULING_BYTES),
        }

    return {
        "mode": board.rules.mode,
        "dictionary": board.rules.dictionary,
        "players": list_or_stream(map(show_player, players, rulings), size),
    }
