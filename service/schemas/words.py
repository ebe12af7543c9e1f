"""Reading word lists for puzzles."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from service.schemas.fields import ColumnName, Language, Level, TableQuery, doc
from service.schemas.status import Reason, Values
from service.solver.boards.board import MAX_LISTED_WORDS

Layout = TypeAliasType(
    "Layout",
    Annotated[
        Literal["words", "clues", "table", "rows", "columns"],
        doc(
            "`words`: only words. `clues`: a word and its clue on each line. `table`: headed "
            "columns. `rows`: a list on each row, its title first. `columns`: a list in each "
            "column, its title on top."
        ),
    ],
)


Encoding = Annotated[
    str | None, doc("The text encoding that the file was read in. A workbook has none.")
]


class ListQuery(TableQuery):
    separator: Annotated[
        Annotated[str, Field(min_length=1, max_length=20)] | None,
        doc("The text between cells, such as `/`. `space` parts a list of words at spaces."),
    ] = None
    heading: Annotated[bool | None, doc("Whether the first row names the columns.")] = None
    word_column: Annotated[
        ColumnName, doc("A table's column of words: its heading, or its number from 1.")
    ] = None


class WordsQuery(ListQuery):
    layout: Annotated[Layout | None, doc("Without it, the file's structure decides.")] = None
    clue_column: Annotated[ColumnName, doc("A table's column of clues.")] = None
    title_column: Annotated[ColumnName, doc("A table's column of titles: a list for each.")] = None
    language: Annotated[Language, doc("It spells the words, and picks a code page.")] = "en"
    words_per_list: Annotated[
        int,
        Field(ge=1, le=MAX_LISTED_WORDS),
        doc("A longer list is split evenly into numbered parts."),
    ] = MAX_LISTED_WORDS


class ShownColumn(TypedDict):
    """A column of a file, and what was made of it."""

    number: Annotated[int, doc("Counted from 1, as `word_column` takes it.")]
    heading: Annotated[str | None, doc("Null if it has none.")]
    role: Annotated[
        Literal["word", "clue", "title", "level", "size", "message"] | None,
        doc("Null if it was not used."),
    ]


class ShownWordList(TypedDict):
    """A puzzle's words. It can be sent as it is to `POST /boards/generate`."""

    title: Annotated[str | None, doc("Null if it has none.")]
    words: Annotated[list[str], doc("As they were typed.")]
    clues: Annotated[list[str] | None, doc("One for each word, or null if none has a clue.")]
    level: Annotated[Level | None, doc("From a column so headed, if the file has one.")]
    size: Annotated[int | None, doc("The side of its grid, from a column so headed.")]
    message: Annotated[str | None, doc("Its hidden message, from a column so headed.")]


class SkipCause(TypedDict):
    """Why a line was passed over, in the form that an error gives its cause."""

    reason: Reason
    values: Values


class SkippedLine(TypedDict):
    """A line, or a part of one, that was passed over."""

    line: Annotated[int, doc("Counted from 1. In a workbook it is the row, and in JSON the item.")]
    text: Annotated[str, doc("The start of what was passed over.")]
    reason: Annotated[str, doc("Why, for people to read.")]
    cause: Annotated[SkipCause, doc("Why, for programs to read.")]


class ImportedWords(TypedDict):
    """What a file of words was understood to hold."""

    layout: Annotated[Layout, doc("The layout that was taken; in a workbook, its first sheet's.")]
    lists: Annotated[list[ShownWordList], doc("In the order of the file.")]
    skipped: Annotated[list[SkippedLine], doc("All that was passed over, but for blank lines.")]
    lines: Annotated[list[list[int]], doc("For each list, the line that each of its words is on.")]
    columns: Annotated[list[ShownColumn], doc("The columns of its tables, if it has any.")]
    encoding: Encoding
    merged: Annotated[
        list[list[str]], doc("Words of one list that have the same letters. A puzzle hides one.")
    ]
