"""Word lists: the built-in ones, and users' own."""

from typing import Annotated

from fastapi import Path

from service.api.http.route import Calling, File, Reply, new_router, refusals
from service.errors import (
    Busy,
    DictionaryNotFound,
    DictionaryReadOnly,
    InvalidFile,
    StoreFull,
)
from service.schemas.dictionaries import Dictionary, DictionaryList
from service.schemas.fields import NAME_PATTERN
from service.store.protocol import DictionaryEntry

router = new_router("dictionaries")

DictionaryName = Annotated[str, Path(description="The dictionary's name.", pattern=NAME_PATTERN)]


@router.get("/dictionaries")
async def list_dictionaries(caller: Calling) -> DictionaryList:
    """The built-in dictionaries, and your own."""
    return {"dictionaries": list(map(_shown, await caller.dictionaries.entries(caller.owner)))}


@router.put(
    "/dictionaries/{name}",
    status_code=201,
    responses={200: {"model": Dictionary, "description": "It replaced one of that name."}},
    openapi_extra=refusals(InvalidFile, DictionaryReadOnly, Busy, StoreFull),
)
async def upload_dictionary(
    caller: Calling, reply: Reply, name: DictionaryName, large_file: File
) -> Dictionary:
    """Saves a file of words: one a line or with commas between. Comments and counts are ignored."""
    entry, is_new = await caller.dictionaries.upload(caller.owner, name, large_file)
    if is_new:
        reply.location = f"/dictionaries/{name}"
    else:
        reply.code = 200
    return _shown(entry)


@router.get("/dictionaries/{name}", openapi_extra=refusals(DictionaryNotFound))
async def get_dictionary(caller: Calling, name: DictionaryName) -> Dictionary:
    """One dictionary's counts."""
    return _shown(await caller.dictionaries.entry(caller.owner, name))


@router.delete(
    "/dictionaries/{name}",
    status_code=204,
    openapi_extra=refusals(DictionaryNotFound, DictionaryReadOnly),
)
async def delete_dictionary(caller: Calling, name: DictionaryName) -> None:
    """Removes one of your own. Boards that name it then answer `unknown_dictionary`."""
    await caller.dictionaries.delete(caller.owner, name)


def _shown(entry: DictionaryEntry) -> Dictionary:
    return {
        "name": entry.name,
        "word_count": entry.word_count,
        "skipped_count": entry.skipped_count,
        "skipped": entry.skipped,
    }
