"""Whole keymaps, and their conflicts."""

from collections.abc import Sequence
from typing import Annotated, NotRequired

from pydantic import Field, field_validator
from typing_extensions import TypeAliasType, TypedDict

from service.combos import listing
from service.schemas.combos import Fallbacks, KeyFields, PageQuery, ShownCombo, UnknownKeys
from service.schemas.fields import FileQuery, ListOrStream, Query, doc, split_at_commas
from service.schemas.words import SkipCause

ConflictKind = TypeAliasType(
    "ConflictKind",
    Annotated[listing.ConflictKind, doc("The others have the same keys, or start with them.")],
)


class KeymapFileQuery(KeyFields, FileQuery):
    pass


class _LayeredQuery(PageQuery):
    fallbacks: Fallbacks = Field(default_factory=list, examples=[["editor"]])

    _split = field_validator("fallbacks", mode="before")(split_at_commas)


# Generated clients may take parameters by position, so newer ones come after `fallbacks`.
class ConflictQuery(KeyFields, _LayeredQuery):
    prefix: Annotated[
        str | None, doc("Only the conflicts of combos that start with these strokes.")
    ] = None


class KeymapsQuery(Query):
    limit: Annotated[
        Annotated[int, Field(ge=1, le=1000)] | None, doc("The most on a page. Without it, all.")
    ] = None
    cursor: Annotated[str | None, doc("The `next_cursor` of the page before.")] = None


class UnusableEntry(TypedDict):
    """An entry of a file that is kept, listed and exported, but never fires."""

    entry: Annotated[int, doc("Its place in the file, from 1.")]
    reason: Annotated[str, doc("Why, for people to read.")]
    cause: Annotated[SkipCause, doc("Why, for programs to read.")]


class ShownKeymap(TypedDict):
    """A named set of combos."""

    name: Annotated[str, doc("What to give as `keymap`.")]
    combo_count: Annotated[int, doc("The combos in it.")]
    skipped_count: NotRequired[
        Annotated[int, doc("After an import, the entries that had no key on the `platform`.")]
    ]
    unusable: NotRequired[Annotated[list[UnusableEntry], doc("After an import, those at fault.")]]
    unknown_keys: NotRequired[UnknownKeys]


class KeymapList(TypedDict):
    """Your keymaps."""

    keymaps: Annotated[list[ShownKeymap], doc("Those that have any combos, by name.")]
    next_cursor: Annotated[str | None, doc("Gets the next page; null on the last.")]


class ShownConflict(TypedDict):
    """A combo that is in the way of others, in some context."""

    kind: Annotated[ConflictKind, doc("How it is in their way.")]
    keys: Annotated[Sequence[str], doc("Its keys.")]
    combos: Annotated[ListOrStream[ShownCombo], doc("The combo, and then the others.")]


class ConflictPage(TypedDict):
    """A page of conflicts."""

    conflicts: Annotated[ListOrStream[ShownConflict], doc("In order of their keys.")]
    next_cursor: Annotated[str | None, doc("Gets the next page, which may be empty; or null.")]
