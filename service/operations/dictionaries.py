"""Uploads, lists and removes word lists."""

from service.dictionaries.building import Upload
from service.languages import LANGUAGES
from service.operations.services import Services
from service.operations.word_files import show_columns
from service.reading.text import UploadedFile
from service.reading.words.parts import Options
from service.runtime.caller import Caller
from service.schemas.dictionaries import Dictionary, DictionaryList, DictionaryQuery
from service.schemas.fields import Stream
from service.solver.words.speller import Speller
from service.store.protocols import DictionaryEntry


async def list_all(services: Services, caller: Caller) -> DictionaryList:
    return {"dictionaries": list(map(_show, await services.dictionaries.entries(caller.owner)))}


async def upload(
    services: Services, caller: Caller, name: str, query: DictionaryQuery, data: bytes
) -> tuple[Dictionary, bool]:
    """Returns the dictionary, and whether its name is new."""
    language = LANGUAGES[query.language]
    speller = Speller(services.limits.max_word_letters, language.spelling(query.exact_letters))
    file = UploadedFile(
        data, query.encoding, language.code_pages_of_lists, query.sheet, language.code
    )
    most = services.limits.max_file_bytes
    options = Options(**query.model_dump(include=set(Options._fields)))
    sent = Upload(name, language.code, file, options, speller, most)
    entry, is_new = await services.dictionaries.upload(caller, sent)
    return _show(entry), is_new


async def get(services: Services, caller: Caller, name: str) -> Dictionary:
    return _show(await services.dictionaries.entry(caller.owner, name))


async def download(services: Services, caller: Caller, name: str) -> Stream[bytes]:
    entry = await services.dictionaries.entry(caller.owner, name)
    index = await services.dictionaries.index(caller.owner, entry)
    return Stream(map(str.encode, index.text()), index.size)


async def delete(services: Services, caller: Caller, name: str) -> None:
    await services.dictionaries.delete(caller.owner, name)


def _show(entry: DictionaryEntry) -> Dictionary:
    return {
        "name": entry.name,
        "language": entry.language,
        "exact_letters": entry.alphabet.exact,
        "built_in": entry.is_built_in,
        "word_count": entry.word_count,
        "skipped_count": entry.skipped_count,
        "skipped": entry.skipped,
        "columns": show_columns(entry.columns),
        "encoding": entry.encoding,
    }
