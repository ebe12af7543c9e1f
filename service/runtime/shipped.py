"""The word lists that ship in the package. They never change, so a process reads each once."""

import gzip
import json
from functools import cache
from importlib.resources import files
from typing import TypedDict, get_args

from service.solver.words.index import WordIndex
from service.solver.words.letters import Language

LANGUAGES: tuple[Language, ...] = get_args(Language)

_DATA = files("service") / "data"


class Summary(TypedDict):
    word_count: int
    letters: dict[str, int]


def read_words(name: str) -> str:
    return gzip.decompress((_DATA / f"{name}.txt.gz").read_bytes()).decode()


@cache
def index_of(language: str) -> WordIndex:
    return WordIndex(read_words(language))


@cache
def summary_of(language: str) -> Summary:
    summaries: dict[str, Summary] = json.loads((_DATA / "languages.json").read_bytes())
    return summaries[language]


@cache
def rude_words() -> frozenset[str]:
    return frozenset(read_words("rude").split())
