"""Reads word lists for puzzles."""

from functools import partial

from service.languages import LANGUAGES
from service.operations.services import Services
from service.operations.word_files import read_as_shown
from service.reading.text import UploadedFile
from service.reading.words.parts import Options
from service.runtime.caller import Caller
from service.schemas.words import ImportedWords, WordsQuery
from service.solver.words.speller import Speller


async def import_file(
    services: Services, caller: Caller, query: WordsQuery, data: bytes
) -> ImportedWords:
    language, limits = LANGUAGES[query.language], services.limits
    file = UploadedFile(
        data, query.encoding, language.code_pages_of_lists, query.sheet, language.code
    )
    options = Options(**query.model_dump(include=set(Options._fields)))
    speller = Speller(
        limits.max_word_letters, language.alphabet, allows_punctuation=True, allows_digits=True
    )
    job = partial(
        read_as_shown, file, options, query.words_per_list, speller, limits.max_body_bytes
    )
    return await services.workers.run(caller, job, len(data))
