"""Routes for word lists: the built-in ones, and users' own."""

from typing import Annotated

from fastapi import Query, Response
from fastapi.responses import PlainTextResponse

from service.api.http.answers import streamed
from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import file_like, new_router, refusals
from service.api.ids import DictionaryName
from service.errors import Busy, DictionaryNotFound, InvalidFile, TooHard
from service.operations import dictionaries
from service.schemas.dictionaries import Dictionary, DictionaryList, DictionaryQuery

router = new_router("dictionaries")

_REPLACED = {"model": Dictionary, "description": "It replaced one of that name."}


@router.get("/dictionaries", summary="List the built-in dictionaries and your own")
async def list_dictionaries(request: ApiRequest) -> DictionaryList:
    """The built-in dictionaries, and your own."""
    return await dictionaries.list_all(request.services, request.caller)


@router.put(
    "/dictionaries/{name}",
    summary="Upload a word list as a dictionary",
    status_code=201,
    responses={200: _REPLACED, **refusals(InvalidFile, TooHard)},
)
@Policy(large_body=True, writes=True)
async def upload_dictionary(
    request: ApiRequest,
    response: Response,
    name: DictionaryName,
    query: Annotated[DictionaryQuery, Query()],
    file: Annotated[bytes, file_like("cat\ndog\nratón\nr2d2\n")] = b"",
) -> Dictionary:
    """Saves words from text, CSV, JSON or an .xlsx workbook. Comments and counts are ignored."""
    saved, is_new = await dictionaries.upload(request.services, request.caller, name, query, file)
    if is_new:
        response.headers["Location"] = request.path_to(f"/dictionaries/{name}")
    else:
        response.status_code = 200
    return saved


@router.get(
    "/dictionaries/{name}",
    summary="Get a dictionary's language and size",
    responses=refusals(DictionaryNotFound),
)
async def get_dictionary(request: ApiRequest, name: DictionaryName) -> Dictionary:
    """One dictionary's counts."""
    return await dictionaries.get(request.services, request.caller, name)


@router.get(
    "/dictionaries/{name}/words",
    summary="Download a dictionary's words",
    response_class=PlainTextResponse,
    response_description="The words.",
    responses=refusals(DictionaryNotFound, Busy),
)
async def download_dictionary(request: ApiRequest, name: DictionaryName) -> Response:
    """The words as text, one a line: in capitals, each once, in alphabetical order."""
    words = await dictionaries.download(request.services, request.caller, name)
    return streamed(words, media_type="text/plain")


@router.delete(
    "/dictionaries/{name}",
    summary="Delete a dictionary that you uploaded",
    status_code=204,
    responses=refusals(DictionaryNotFound),
)
@Policy(writes=True)
async def delete_dictionary(request: ApiRequest, name: DictionaryName) -> None:
    """Boards that name it then use the built-in one of that name, or get `unknown_dictionary`."""
    await dictionaries.delete(request.services, request.caller, name)
