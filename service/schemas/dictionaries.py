"""Dictionaries."""

from typing import Annotated, Literal

from typing_extensions import TypeAliasType, TypedDict

from service.schemas.fields import ExactLetters, Language, doc
from service.schemas.words import Encoding, ListQuery, ShownColumn

Take = TypeAliasType(
    "Take",
    Annotated[
        Literal["all", "first_column", "first_word"],
        doc("What on each line is a word: every entry, the first, or the first up to a space."),
    ],
)


class DictionaryQuery(ListQuery):
    take: Annotated[
        Take | None, doc("It settles a file whose structure doesn't show where the words are.")
    ] = None
    language: Annotated[Language, doc("It spells the words, and must suit a board's.")] = "en"
    exact_letters: ExactLetters = False


class Dictionary(TypedDict):
    """A word list."""

    name: Annotated[str, doc("What to give as `dictionary`.")]
    language: Annotated[Language, doc("The language that spells its words.")]
    exact_letters: ExactLetters
    built_in: Annotated[bool, doc("False if it is your own.")]
    word_count: Annotated[int, doc("Its distinct words.")]
    skipped_count: Annotated[
        int, doc("Lines and cells of its file that gave no word. Not blank lines or comments.")
    ]
    skipped: Annotated[list[str], doc("The first few of those.")]
    columns: Annotated[list[ShownColumn], doc("The first 50 columns of its file, if it had any.")]
    encoding: Encoding


class DictionaryList(TypedDict):
    """The dictionaries that you can use."""

    dictionaries: Annotated[list[Dictionary], doc("The built-in ones, then your own by name.")]
