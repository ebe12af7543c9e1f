"""Works out which language, or which built-in dictionary, a caller meant by another name."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache

from service.dictionaries.shipped import DICTIONARIES
from service.languages import LANGUAGES

_COMPARED_CHARACTERS = 64
_MIN_LIKENESS = 0.8
# A language is known by its code and its own name too. These are in English and in Spanish.
_OTHER_NAMES = {
    "ca": "catalan",
    "cs": "czech checo",
    "da": "danish danes",
    "de": "german aleman",
    "el": "greek griego",
    "en": "ingles",
    "es": "spanish castellano",
    "fi": "finnish finlandes",
    "fr": "french frances",
    "it": "italian",
    "nb": "norwegian noruego no",
    "nl": "dutch neerlandes holandes",
    "pl": "polish polaco",
    "pt": "portuguese",
    "ro": "romanian rumano",
    "ru": "russian ruso",
    "sk": "slovak eslovaco",
    "sr": "serbian serbio",
    "sv": "swedish sueco",
    "tr": "turkish turco",
    "uk": "ukrainian ucraniano",
}


def language_meant(text: str) -> str | None:
    """Gives the code for a name or a locale, such as `Español`, `spa` or `en-US`."""
    codes, words = _codes_by_name(), _words_in(text)
    # A name counts before a code, since `UK English` is not Ukrainian.
    for word in (word for word in words if len(word) > 2):
        if name := next((name for name in codes if name.startswith(word)), None):
            return codes[name]
    if words and words[0] in codes:
        return codes[words[0]]
    alike = get_close_matches("".join(words), [n for n in codes if len(n) > 2], 1, _MIN_LIKENESS)
    return codes[alike[0]] if alike else None


def dictionary_meant(text: str, field: str) -> str | None:
    """Gives the name of a built-in dictionary that would suit the field."""
    is_common = field == "common_dictionary" or "common" in _words_in(text)
    name = f"{language_meant(text)}{'-common' * is_common}"
    return name if name in DICTIONARIES else None


@cache
def _codes_by_name() -> dict[str, str]:
    return {
        name: code
        for code, language in LANGUAGES.items()
        for name in _words_in(f"{code} {language.name} {_OTHER_NAMES.get(code, '')}")
    }


def _words_in(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text[:_COMPARED_CHARACTERS].casefold())
    return re.findall(r"[^\W\d_]+", "".join(c for c in decomposed if not unicodedata.combining(c)))
