"""Reads word lists for puzzles."""

from service.languages import LANGUAGES
from service.operations.services import Services
from service.reading.lists import reader
from service.reading.lists.columns import ColumnNames
from service.reading.lists.files import read_lists
from service.reading.tables import read_tables
from service.reading.text import UploadedFile
from service.reasons import in_words
from service.runtime.caller import Caller
from service.schemas.words import ImportedWords, ShownWordList, WordsQuery
from service.solver.budget import Budget
from service.solver.words.speller import Speller


async def import_file(
    services: Services, caller: Caller, query: WordsQuery, data: bytes
) -> ImportedWords:
    language, limits = LANGUAGES[query.language], services.limits
    file = UploadedFile(data, query.encoding, language.code_page, query.sheet)
    columns = ColumnNames(query.word_column, query.clue_column, query.title_column)
    speller = Speller(
        limits.max_word_letters, language.alphabet, allows_punctuation=True, allows_digits=True
    )

    def read(budget: Budget) -> ImportedWords:
        tables = read_tables(file, limits.max_body_bytes)
        layout, lists, skipped = read_lists(tables, query.layout, columns, speller)
        return {
            "layout": layout,
            "lists": list(map(_show, lists)),
            "skipped": [
                {
                    "line": row.line,
                    "text": row.text,
                    "reason": in_words(row.cause),
                    "cause": row.cause,
                }
                for row in skipped
            ],
            "lines": [[entry.line for entry in each.entries] for each in lists],
        }

    return await services.scheduler.run(caller, read)


def _show(words: reader.WordList) -> ShownWordList:
    clues = [entry.clue for entry in words.entries]
    return {
        "title": words.title,
        "words": [entry.word for entry in words.entries],
        "clues": clues if any(clues) else None,
    }
