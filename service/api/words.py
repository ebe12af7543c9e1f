"""The route that reads word lists for puzzles."""

from typing import Annotated

from fastapi import Query

from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import file_like, new_router, refusals
from service.errors import InvalidFile, TooHard
from service.operations import words
from service.schemas.words import ImportedWords, WordsQuery

router = new_router("boards")


@router.post(
    "/words/import",
    summary="Read a file's word lists for puzzles",
    responses=refusals(InvalidFile, TooHard),
)
@Policy(uses_store=False)
async def import_words(
    request: ApiRequest,
    query: Annotated[WordsQuery, Query()],
    file: Annotated[bytes, file_like("word,clue\nowl,hoots at night\n")] = b"",
) -> ImportedWords:
    """Reads lists of words, with any clues and titles, from text, CSV, JSON or an .xlsx workbook.

    It stores nothing. A file that could well be in two layouts is refused, and both are named.
    """
    return await words.import_file(request.services, request.caller, query, file)
