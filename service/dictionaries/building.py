"""Makes a dictionary's index, and its stored form. These functions run in a worker process."""

import hashlib
import zlib
from typing import NamedTuple

from service.errors import InvalidFile, TooHard
from service.reading.text import UploadedFile
from service.reading.words.dictionary import read_dictionary
from service.reading.words.parts import Options
from service.solver.words.alphabet import Alphabet
from service.solver.words.index import MAX_ALPHABET, TooManyLetters, WordIndex, pieces
from service.solver.words.speller import Speller
from service.store.protocols import DictionaryEntry


class Upload(NamedTuple):
    name: str
    language: str
    file: UploadedFile
    options: Options
    speller: Speller
    max_file_bytes: int


def build_upload(upload: Upload, max_index_bytes: int) -> tuple[DictionaryEntry, bytes, WordIndex]:
    """Returns the entry, the words as they are stored, and the index."""
    words, skipped_count, skipped, encoding, columns = read_dictionary(
        upload.file, upload.options, upload.speller, upload.max_file_bytes
    )
    alphabet = upload.speller.alphabet
    try:
        index = WordIndex.of(pieces(words), alphabet)
    except TooManyLetters:
        raise InvalidFile("too_many_letters", most=MAX_ALPHABET) from None
    if index.size > max_index_bytes:
        raise TooHard("index_too_large", size=index.size, most=max_index_bytes)
    encoded = words.encode()
    digest = hashlib.sha256(encoded).hexdigest()
    entry = DictionaryEntry(
        upload.name,
        digest,
        index.word_count,
        skipped_count,
        skipped,
        upload.language,
        alphabet,
        encoding,
        columns,
    )
    return entry, zlib.compress(encoded, 1), index


def build_stored(packed_words: bytes, alphabet: Alphabet) -> WordIndex:
    return WordIndex.of(pieces(zlib.decompress(packed_words).decode()), alphabet)
