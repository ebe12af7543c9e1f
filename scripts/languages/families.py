"""Groups the ordinary inflections of Spanish, French, German and Portuguese words.

Ordinary forms are those of everyday speech. So there is no French past historic here, and no form
for the Portuguese vós. Irregular forms are left to be heard for themselves.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from functools import cache
from typing import NamedTuple

from scripts.languages import hunspell, sources

# Each ending of a headword, with the endings that replace it.
_VERBS = {
    "es": {
        "ar": "o as a amos an e es en é aste ó aron aba abas aban ará aré aría ando "
        "ado ada ados adas",
        "er": "o es e emos en a as an í iste ió ieron ía ías ían erá eré ería iendo "
        "ido ida idos idas",
        "ir": "o es e imos en a as an í iste ió ieron ía ías ían irá iré iría iendo "
        "ido ida idos idas",
    },
    "fr": {
        "er": "e es ons ez ent ais ait aient era erai erait ant é ée és ées",
        "ir": "is it issons issez issent issait ira irai irait i s t ons ez ent ais ait",
        "re": "s t ons ez ent ais ait ra rai rait ant u us",
    },
    "de": {
        "en": "e st t te ten",
        "ten": "test tet tete teten",
        "den": "dest det dete deten",
        "rn": "re rst rt rte rten",
        "ln": "lst lt lte lten",
    },
    "pt": {
        "ar": "o as a amos am e em ei ou aram ava avam ará aria ando ado ada ados adas",
        "er": "o es e emos em a am i eu eram ia iam erá eria endo ido ida idos idas",
        "ir": "o es e imos em a am i iu iram ia iam irá iria indo ido ida idos idas",
    },
}
_NOUNS_AND_ADJECTIVES = {
    "es": {"": "s es", "o": "a as", "z": "ces", "ón": "ones"},
    "fr": {"": "s x e es", "al": "aux", "eux": "euse euses", "if": "ive ives"},
    "de": {"": "e n en"},
    "pt": {"": "s es", "o": "a as", "l": "is", "m": "ns", "ão": "ões"},
}
_GERMAN_ADJECTIVES = {"": "e em en er es"}
# A verb's form with one of these endings may well be a noun, as NORMAS is.
_AMBIGUOUS = {"o", "a", "e", "as", "es", "s", "is", "i"}


class Family(NamedTuple):
    headword: str
    forms: set[str]
    # The forms that could hardly be another word. A noun has too few forms to have any.
    witnesses: Set[str] = frozenset()


def families(code: str, headwords: Collection[str]) -> Iterator[Family]:
    """A family for each of those words that the language's dictionary inflects."""
    if code == "de":
        yield from _german(headwords)
        return
    inflected = defaultdict(set)
    for stem, form in hunspell.Dictionary(hunspell.NAMES[code]).inflections(headwords):
        inflected[stem].add(form)
    for stem, listed in inflected.items():
        verb = _verb(code, stem, listed)
        yield verb or Family(stem, set(_forms(stem, _NOUNS_AND_ADJECTIVES[code], listed)))


@cache
def german_spellings() -> set[str]:
    """Nouns have their capital. Tanglet gives other words in capitals alone, if it can."""
    return {word.lower() if word.isupper() else word for word in sources.tanglet("de")}


def _german(headwords: Collection[str]) -> Iterator[Family]:
    """German's spelling dictionary is under the GPL, so this goes by the word list's capitals."""
    listed = german_spellings()
    for word in headwords:
        if word.capitalize() in listed:
            forms = _forms(word.capitalize(), _NOUNS_AND_ADJECTIVES["de"], listed)
            yield Family(word, {form.lower() for form in forms})
        if word not in listed:
            continue
        if f"{word}em" in listed:
            declined = set(_forms(word, _GERMAN_ADJECTIVES, listed))
            yield Family(word, declined, declined)
        elif f"{word}d" in listed and (verb := _verb("de", word, listed)):
            yield verb


def _verb(code: str, headword: str, listed: Collection[str]) -> Family | None:
    forms = _forms(headword, _VERBS[code], listed)
    verbal = {form for form, ending in forms.items() if ending not in _AMBIGUOUS}
    return Family(headword, set(forms), verbal) if verbal else None


def _forms(headword: str, table: Mapping[str, str], listed: Collection[str]) -> dict[str, str]:
    """The listed forms that the table gives, each with its ending."""
    return {
        form: ending
        for old, endings in table.items()
        if headword.endswith(old)
        for ending in endings.split()
        if (form := headword.removesuffix(old) + ending) in listed and form != headword
    }
