"""Languages, and their dice."""

from collections.abc import Sequence
from typing import Annotated

from typing_extensions import TypedDict

from service import languages
from service.schemas.fields import DiceName, Language, Query, doc
from service.solver.boards import dice


class LanguageInfo(TypedDict):
    """A language."""

    code: Annotated[Language, doc("What to give as `language`.")]
    name: Annotated[str, doc("In the language itself.")]
    letters: Annotated[list[str], doc("In alphabetical order. Other accents are dropped.")]
    word_count: Annotated[int | None, doc("Of its built-in dictionary; null if none ships.")]
    has_common_words: Annotated[bool, doc("Whether `CODE-common` is built in.")]
    has_offensive_words: Annotated[bool, doc("Whether it can be played `family_friendly`.")]


class LanguageList(TypedDict):
    """The languages."""

    languages: Annotated[list[LanguageInfo], doc("`en` and `es`, then the rest by code.")]


def show_language(language: languages.Language) -> LanguageInfo:
    return {
        "code": language.code,
        "name": language.name,
        "letters": list(language.letters),
        "word_count": language.word_counts.get("words"),
        "has_common_words": "common" in language.word_counts,
        "has_offensive_words": "offensive" in language.word_counts,
    }


class DiceQuery(Query):
    language: Annotated[Language | None, doc("Whose sets to list. Without it, all of them.")] = None


class ShownDiceSet(TypedDict):
    """A set of dice."""

    name: Annotated[DiceName, doc("What to give as `dice`.")]
    language: Annotated[Language, doc("The language it is made for.")]
    size: Annotated[int, doc("The side of its board.")]
    min_length: Annotated[int, doc("The fewest letters in a word.")]
    description: Annotated[str, doc("Where it comes from.")]
    dice: Annotated[Sequence[Sequence[str]], doc("The six faces of each die.")]


class DiceSetList(TypedDict):
    """The sets of dice."""

    sets: Annotated[list[ShownDiceSet], doc("In order of language and size.")]


def show_dice(dice_set: dice.DiceSet) -> ShownDiceSet:
    return {
        "name": dice_set.name,
        "language": dice_set.language,
        "size": dice_set.size,
        "min_length": dice_set.min_length,
        "description": dice_set.origin,
        "dice": dice_set.dice,
    }
