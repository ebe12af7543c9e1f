"""Finding boards again, and keeping them."""

from datetime import datetime
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from service.schemas.boards import BoardKind, Lifetime, Title
from service.schemas.fields import Language, Query, Request, doc


class BoardChanges(Request):
    """What to change. A field that is left out stays as it is."""

    title: Annotated[Title, doc("The new title. Null removes it.")] = None
    ttl_seconds: Annotated[Lifetime | None, doc("How long it is kept, from now.")] = None


class BoardQuery(Query):
    limit: Annotated[int, doc("The most on a page.", ge=1, le=1000)] = 100
    cursor: Annotated[
        Annotated[str, Field(pattern=r"^(\d{17}-[0-9a-f]{32})?$")] | None,
        doc("The `next_cursor` of the page before."),
    ] = None
    kind: Annotated[BoardKind | None, doc("Only boards of this kind.")] = None
    q: Annotated[
        Annotated[str, Field(max_length=200)] | None,
        doc("Only boards whose title has this in it, in any case."),
    ] = None


class ListedBoard(TypedDict):
    """A board, without its grid or its words."""

    id: Annotated[str, doc("What to give as its `id`.")]
    kind: Annotated[BoardKind, doc("Where the grid came from.")]
    title: Annotated[str | None, doc("If it has one.")]
    language: Annotated[Language, doc("It spells the words.")]
    height: Annotated[int, doc("The number of rows.")]
    width: Annotated[int, doc("The number of columns.")]
    created_at: Annotated[datetime, doc("When it was made, in UTC.")]
    expires_at: Annotated[datetime, doc("When it will be gone, in UTC.")]


class BoardPage(TypedDict):
    """A page of your boards."""

    boards: Annotated[list[ListedBoard], doc("Newest first.")]
    next_cursor: Annotated[
        str | None, doc("Gets the next page; null on the last. With `q`, a page may be empty.")
    ]
