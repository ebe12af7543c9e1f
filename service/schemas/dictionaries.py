"""Dictionaries."""

from typing import Annotated

from typing_extensions import TypedDict

from service.schemas.fields import doc


class Dictionary(TypedDict):
    """A word list."""

    name: Annotated[str, doc("What to give as `dictionary`.")]
    word_count: Annotated[int, doc("Its distinct words.")]
    skipped_count: Annotated[
        int, doc("Lines of its file with something that is no word. Not blank lines or comments.")
    ]
    skipped: Annotated[list[str], doc("The first few of those lines.")]


class DictionaryList(TypedDict):
    """The dictionaries that you can use."""

    dictionaries: Annotated[list[Dictionary], doc("`en` and `es`, then your own by name.")]
