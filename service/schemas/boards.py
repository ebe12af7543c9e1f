"""Making boards, and showing them."""

import json
import re
import secrets
from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, Json, ValidationError, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypeAliasType, TypedDict

from service.errors import InvalidFile, InvalidRequest
from service.languages import DEFAULT_LANGUAGE, LANGUAGES, choose_dice
from service.schemas.fields import (
    CELL_BYTES,
    Cell,
    DiceName,
    ExactLetters,
    Language,
    ListOrStream,
    Request,
    RightToLeft,
    Row,
    Strings,
    TableQuery,
    cells_along,
    doc,
    list_or_stream,
    split_at_commas,
)
from service.schemas.rules import (
    FixedRuleFields,
    PremiumCells,
    RuleFields,
    ScoringRule,
    ShownRules,
    show_rules,
)
from service.schemas.words import SkippedLine
from service.solver.boards import board as boards
from service.solver.boards import rules as board_rules
from service.solver.boards.area import Area
from service.solver.boards.grid import Grid
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.play.goals import (
    EVERY_TILE_USED,
    UNLIMITED,
    Goal,
    common_count_in,
    word_count_in,
)

SEED_BITS = 53  # JavaScript holds no more than this exactly.
_FOR_ROLLS = (
    *("size", "height", "width", "seed", "faces", "contains", "use_every_tile"),
    *("mask", "wildcards"),
    *("min_words", "max_words", "min_common_words", "max_common_words"),
)
DAY = 24 * 60 * 60

BoardKind = TypeAliasType(
    "BoardKind",
    Annotated[
        board_rules.Kind, doc("Rolled or typed-in dice, an uploaded soup, or a generated puzzle.")
    ],
)
Title = Annotated[
    Annotated[str, Field(max_length=boards.MAX_TITLE_LENGTH)] | None, doc("Printed as the heading.")
]
Lifetime = Annotated[int, Field(ge=1, le=366 * DAY)]
Side = Annotated[int, Field(ge=1)]
Faces = Annotated[Strings, Field(min_length=1, max_length=100)]
WordCount = Annotated[int, Field(ge=0, le=10**9)]
Seed = Annotated[
    Annotated[int, Field(ge=0, le=(1 << SEED_BITS) - 1)] | None,
    doc("Makes the result repeatable. Without one, the server picks it and returns it."),
]


class NewBoardFields(RuleFields):
    language: Annotated[
        Language | None,
        doc("Picks the spelling, dice, filler and dictionary. Defaults to the dice's, or `en`."),
    ] = None
    exact_letters: ExactLetters = False
    title: Title = None
    ttl_seconds: Annotated[Lifetime, doc("How long the board is kept: at most a year.")] = DAY

    def blank_board(self, dice_name: str | None = None) -> boards.Board:
        """Makes a board that has its language and any named dice, and no grid or rules yet."""
        dice = choose_dice(dice_name, None, self.language) if dice_name else None
        language = LANGUAGES[dice.language if dice else self.language or DEFAULT_LANGUAGE]
        return boards.Board(
            "dice",
            Grid(0, 0, ()),
            DEFAULT_RULES["dice"],
            language.code,
            dice,
            alphabet=language.spelling(self.exact_letters),
            language_letters=language.letters,
        )


class SizedBoardFields(FixedRuleFields, NewBoardFields):
    size: Side | None = None
    height: Annotated[Side | None, doc("The rows, given with `width` in place of `size`.")] = None
    width: Annotated[Side | None, doc("The columns, given with `height`.")] = None
    seed: Seed = None
    mask: Annotated[
        Strings | None, doc("Your own shape and size: rows of `.` for in and `#` for out.")
    ] = None

    def seed_to_use(self) -> int:
        return secrets.randbits(SEED_BITS) if self.seed is None else self.seed

    def masked_area(self, max_side: int) -> Area | None:
        if (mask := self.mask) is None:
            return None
        if self.size or self.height or self.width:
            raise InvalidRequest("mask_with_size", "mask")
        if not (mask and len(mask) <= max_side and 0 < len(mask[0]) <= max_side):
            raise InvalidRequest("mask_size", "mask", most=max_side)
        for at, row in enumerate(mask):
            if len(row) != len(mask[0]) or not re.fullmatch("[.#]*", row):
                raise InvalidRequest("mask_row", "mask", at, width=len(mask[0]))
        cells = [at for at, mark in enumerate("".join(mask)) if mark == "."]
        return Area(len(mask), len(mask[0]), cells)

    def sides(self, max_side: int) -> tuple[int, int] | None:
        if (self.height is None) != (self.width is None) or (self.size and self.height):
            raise InvalidRequest(
                "sides_disagree", "size" if self.size else "width" if self.height else "height"
            )
        for name in ("size", "height", "width"):
            if (getattr(self, name) or 0) > max_side:
                raise InvalidRequest("side_too_long", name, most=max_side)
        height, width = self.size or self.height, self.size or self.width
        return (height, width) if height and width else None


class BoardRequest(SizedBoardFields, Request):
    """Rolls dice; or, with `rows`, uploads a grid."""

    rows: Annotated[
        # The spec has only the list, so that generated clients give the field one type.
        Annotated[list[Row], Field(fail_fast=True)] | SkipJsonSchema[str] | None,
        doc(
            "The grid. A line break parts rows too. A tile is 1 to 3 letters, `?` for any letter, "
            "`A/I` for either, or `#` or `.` for a blocked cell."
        ),
    ] = None
    words: Annotated[
        Annotated[Strings, Field(max_length=boards.MAX_LISTED_WORDS)] | None,
        doc("With `rows`: the words to find, which make the board a puzzle."),
    ] = None
    dice: Annotated[
        DiceName | None, doc("The set to roll; or, with `rows`, the set whose rules apply.")
    ] = None
    size: Annotated[
        Side | None,
        doc(
            "The side of the roll, 4 by default. One with no set of its own uses copies of the 4×4."
        ),
    ] = None
    min_words: Annotated[WordCount | None, doc("The fewest words that solve must find.")] = None
    max_words: Annotated[WordCount | None, doc("The most words that solve may find.")] = None
    min_common_words: Annotated[WordCount | None, doc("The least `common_count` for solve.")] = None
    max_common_words: Annotated[WordCount | None, doc("The most `common_count` for solve.")] = None
    contains: Annotated[str | None, doc("A word to put on the board, and to require.")] = None
    use_every_tile: Annotated[
        bool, doc("Whether each tile must be in some common word; or any word, with no such list.")
    ] = False
    faces: Annotated[
        Annotated[list[Faces], Field(min_length=1, max_length=4096, fail_fast=True)] | None,
        doc("Your own dice, in place of `dice`: the faces of each."),
    ] = None
    wildcards: Annotated[
        Annotated[int, Field(ge=0)] | None, doc("How many tiles become `?`, which is any letter.")
    ] = None

    @model_validator(mode="after")
    def _check_agreement(self) -> Self:
        if self.rows is not None:
            for name in _FOR_ROLLS:
                if getattr(self, name) is not type(self).model_fields[name].default:
                    raise InvalidRequest("only_for_a_roll", name, field=name)
        elif self.words:
            raise InvalidRequest("words_without_rows", "words")
        if self.faces and self.dice:
            raise InvalidRequest("not_together", "faces", fields=["faces", "dice"])
        return self

    @property
    def common_counts(self) -> range | None:
        return _range(self.min_common_words, self.max_common_words, "common_words")

    @property
    def word_goals(self) -> list[Goal]:
        """Lists the goals that need a dictionary."""
        counts = _range(self.min_words, self.max_words, "words")
        goals = [word_count_in(counts)] if counts else []
        goals += [common_count_in(self.common_counts)] if self.common_counts else []
        return goals + [EVERY_TILE_USED] * self.use_every_tile


def _range(least: int | None, most: int | None, of: str) -> range | None:
    if least is None and most is None:
        return None
    if most is not None and (least or 0) > most:
        raise InvalidRequest("empty_range", f"min_{of}", least=f"min_{of}", most=f"max_{of}")
    return range(least or 0, UNLIMITED if most is None else most + 1)


class _GridFileQuery(NewBoardFields, TableQuery):
    dice: Annotated[DiceName | None, doc("Makes it a dice board, with this set's rules.")] = None
    scoring: Annotated[
        Json[ScoringRule] | None, doc("How words score, as JSON in the form that a body gives it.")
    ] = None


class ImportQuery(FixedRuleFields, _GridFileQuery):
    """The bases are in this order because generated clients take parameters by position."""

    premiums: Annotated[
        Json[PremiumCells] | None, doc("The cells that multiply points, as JSON like a body's.")
    ] = None

    _split = field_validator("directions", *board_rules.WORD_LISTS, mode="before")(split_at_commas)

    @field_validator("premiums", mode="before")
    @classmethod
    def _last_given(cls, value: object) -> object:
        """FastAPI takes any list in a query for a repeated parameter, even one in JSON."""
        return value[-1] if isinstance(value, list) else value

    def over_file(self, fields: dict[str, object]) -> Self:
        """Adds the fields that a JSON file has beside its rows. Those of the query come first."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        taken = {name: value for name, value in fields.items() if value is not None}
        if (taken | given).get("mode") == "horizontal":
            taken.pop("directions", None)  # A board shows them even in this mode, which takes none.
        taken |= {name: json.dumps(taken[name]) for name in taken.keys() & {"scoring", "premiums"}}
        try:
            return self.model_validate(taken, strict=False).model_copy(update=given)
        except ValidationError as error:
            raise InvalidFile("bad_field_in_file", field=error.errors()[0]["loc"][0]) from None


FIELDS_IN_FILES = ("language", "exact_letters", "dice", *board_rules.Rules._fields)


class ShownHiddenWord(TypedDict):
    """A word of a puzzle."""

    text: Annotated[str, doc("As it was typed.")]
    word: Annotated[str, doc("As it is spelled on the grid.")]
    path: Annotated[list[Cell], doc("Its own place, from its first letter; empty if it has none.")]
    clue: Annotated[str | None, doc("Printed in place of the word.")]
    also: Annotated[list[str], doc("Other texts that were given for the same letters.")]


class HiddenMessage(TypedDict):
    """What a puzzle's first left-over cells spell."""

    text: Annotated[str, doc("As it was typed.")]
    path: Annotated[list[Cell], doc("Its cells, in reading order.")]


class _ShownGrid(TypedDict):
    """These fields come before the rules, so that an answer starts with its `id`."""

    id: Annotated[str, doc("It can't be guessed, so keep it.")]
    kind: Annotated[BoardKind, doc("Where the grid came from.")]
    height: Annotated[int, doc("The number of rows.")]
    width: Annotated[int, doc("The number of columns.")]
    rows: Annotated[list[list[str]], doc("Upper-case tiles. They can be posted back.")]
    language: Annotated[Language, doc("It spells the words, and names solve's default dictionary.")]
    exact_letters: ExactLetters
    right_to_left: RightToLeft
    dice: Annotated[DiceName | None, doc("The set whose rules apply, on a dice board.")]
    seed: Annotated[int | None, doc("What it was rolled or generated from.")]


class ShownBoard(_ShownGrid, ShownRules):
    """A grid, and the rules that search, solve and score use on it by default."""

    words: Annotated[ListOrStream[ShownHiddenWord], doc("A puzzle's words; otherwise empty.")]
    title: Annotated[str | None, doc("Printed on its sheet.")]
    message: Annotated[HiddenMessage | None, doc("A puzzle's hidden message, if any.")]
    created_at: Annotated[datetime, doc("When it was made, in UTC.")]
    expires_at: Annotated[datetime, doc("When it will be gone, in UTC.")]


class ImportedBoard(ShownBoard):
    """A board, and how its file was read."""

    skipped: Annotated[list[SkippedLine], doc("What the file has besides tiles, title and words.")]
    encoding: Annotated[str | None, doc("The encoding that was taken; null for a workbook.")]


def show_board(
    board_id: str, board: boards.Board, created_at: datetime, expires_at: datetime
) -> ShownBoard:
    grid, message = board.grid, board.message
    words = (_show_word(word, grid.width) for word in board.words)
    words_size = sum(len(word.path) * CELL_BYTES + len(word.text) for word in board.words)
    return {
        "id": board_id,
        "kind": board.kind,
        "height": grid.height,
        "width": grid.width,
        "rows": list(map(list, grid.rows)),
        "language": board.language,
        "exact_letters": board.alphabet.exact,
        "right_to_left": board.right_to_left,
        "dice": board.dice.name if board.dice else None,
        "seed": board.seed,
        **show_rules(board.rules),
        "words": list_or_stream(words, words_size),
        "title": board.title,
        "message": message
        and {"text": message.text, "path": cells_along(message.path, grid.width)},
        "created_at": created_at,
        "expires_at": expires_at,
    }


def _show_word(word: boards.HiddenWord, width: int) -> ShownHiddenWord:
    path, also = cells_along(word.path, width), list(word.also)
    return {"text": word.text, "word": word.word, "path": path, "also": also, "clue": word.clue}
