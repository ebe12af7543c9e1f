"""Reads word lists for puzzles."""

from functools import partial

from service.languages import LANGUAGES
from service.operations.services import Services
from service.operations.word_files import read_as_shown
from service.reading.lists.columns import ColumnNames
from service.reading.text import UploadedFile
from service.runtime.caller import Caller
from service.schemas.words import ImportedWords, WordsQuery
from service.solver.words.speller import Speller


async def import_file(
    services: Services, caller: Caller, query: WordsQuery, data: bytes
) -> ImportedWords:
    language, limits = LANGUAGES[query.language], services.limits
    file = UploadedFile(data, query.encoding, language.code_pages_of_lists, query.sheet)
    columns = ColumnNames(query.word_column, query.clue_column, query.title_column)
    speller = Speller(
        limits.max_word_letters, language.alphabet, allows_punctuation=True, allows_digits=True
    )
    job = partial(read_as_shown, file, limits.max_body_bytes, query.layout, columns, speller)
    return await services.workers.run(caller, job, len(data))
