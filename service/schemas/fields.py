"""Field types that several schemas use."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Generic, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, WithJsonSchema
from typing_extensions import TypeAliasType, TypedDict

from service.languages import DICE_SETS, LANGUAGES
from service.solver.boards import grid
from service.solver.boards import rules as board_rules
from service.solver.puzzles.puzzle import LevelName

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"
KEYMAP_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.@:+-]{0,63}$"  # It may be a user's id or address.
SHORT_ANSWER_BYTES = 65_536
CELL_BYTES = 20  # A cell of a path takes about this much as JSON.
# The spec's examples have these made-up ids.
EXAMPLE_BOARD = "9f1c2b7e4a6d4f0e8b3a5c7d1e2f4a6b"
EXAMPLE_COMBO = "5be0c1a9d27f3e48.default"
EXAMPLE_TOKEN = "Zk3vQ8mN1xT7bYp2Lr9sWc4e"

Item = TypeVar("Item")


def doc(description: str, **constraints: Any) -> Any:
    return Field(description=description, **constraints)


def split_at_commas(values: object) -> object:
    """A list in a query can be repeated, or have commas."""
    return ",".join(values).split(",") if isinstance(values, list) and values else values


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Query(BaseModel):
    """It is not strict, because every value in a query is text."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class FileQuery(Query):
    encoding: Annotated[
        Annotated[str, Field(max_length=40)] | None,
        doc(
            "The file's text encoding, such as `windows-1251`. Without it: Unicode, or else a "
            "Windows code page that suits the language or the script."
        ),
    ] = None


class TableQuery(FileQuery):
    sheet: Annotated[
        Annotated[str, Field(max_length=100)] | None,
        doc("The sheet to read, in an .xlsx workbook."),
    ] = None


ColumnName = Annotated[str, Field(min_length=1, max_length=100)] | None

# These aliases become named enumerations in generated clients.
Mode = TypeAliasType(
    "Mode",
    Annotated[
        board_rules.Mode,
        doc(
            "How a word is read. `horizontal`: east in one row. `line`: straight, in an "
            "allowed direction. `adjacency`: from neighbour to neighbour, no cell twice."
        ),
    ],
)
Direction = TypeAliasType(
    "Direction", Annotated[grid.Direction, doc("A compass direction. `E` is the way of reading.")]
)
Level = TypeAliasType(
    "Level",
    Annotated[
        LevelName,
        doc(
            "`easy`: E and S, roomy. `medium`: SE and NE too. `hard`: all 8 directions, with "
            "filler that makes false starts."
        ),
    ],
)
if TYPE_CHECKING:
    Language = str
    DiceName = str
else:  # The values come from the data, which a type checker can't see.
    Language = TypeAliasType(
        "Language", Annotated[Literal[*LANGUAGES], doc("A code from `GET /languages`.")]
    )
    DiceName = TypeAliasType("DiceName", Annotated[Literal[*DICE_SETS], doc("A set of dice.")])

RightToLeft = Annotated[
    bool, doc("Whether column 0 is drawn on the right, as in Hebrew. `E` is the way of reading.")
]
ExactLetters = Annotated[
    bool, doc("Whether every accent is kept as a letter of its own, so that PAPÁ isn't PAPA.")
]
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
# With `fail_fast`, a long list of bad items costs one error.
Strings = Annotated[list[str], Field(fail_fast=True)]


def _string_or_list(name: str, description: str) -> Any:
    """Makes a named type that is `oneOf` in the spec, the form that generators handle best."""
    schema: dict[str, Any] = {
        "oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]
    }
    return TypeAliasType(
        name, Annotated[str | Strings, WithJsonSchema(schema | {"description": description})]
    )


if TYPE_CHECKING:
    Keys = str | list[str]
    Row = str | list[str]
else:
    Keys = _string_or_list(
        "Keys",
        "Strokes, as a list or as one string with spaces or commas between them. A stroke is "
        "keys held together, joined by `+`. Order matters between strokes, and not within one.",
    )
    Row = _string_or_list(
        "Row", "A list of tiles, or a string such as `AQAZ`, `A Q A Z` or `E Qu T T`."
    )


class Cell(TypedDict):
    """A place on the grid."""

    row: Annotated[int, doc("Counted from 0 at the top.")]
    col: Annotated[int, doc("Counted from 0 at the start of a row.")]


def cells_along(path: grid.Path, width: int) -> list[Cell]:
    return [{"row": cell // width, "col": cell % width} for cell in path]


@dataclass(frozen=True, slots=True)
class Stream(Generic[Item]):
    """The items of a list, or the bytes of a file, which are made only as they are sent."""

    # In a list, an item of `bytes` is JSON already, for one item or several.
    items: Iterator[Item] | Iterator[bytes]
    held_bytes: int  # This much memory stays in use until the last item is taken.


# Pydantic sees only the list. An answer with a stream is encoded by `api/http/answers.py`.
ListOrStream = Annotated[
    list[Item] | Stream[Item], GetPydanticSchema(lambda union, schema: schema(get_args(union)[0]))
]


def list_or_stream(items: Iterator[Item], size: int) -> ListOrStream[Item]:
    """`size` is about the bytes of the items as JSON."""
    return list(items) if size <= SHORT_ANSWER_BYTES else Stream(items, size)
