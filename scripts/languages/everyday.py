"""The everyday words that a language's main source lacks.

Two folders of model-labelled lists go with this. In `everyday/`, a line is words to add, or
`endings: stems` for each stem with each ending, where `-` is no ending. `not_words/` has what
subtitles hold that is no word of the language: names, brands, foreign words, initialisms,
fragments and misspellings. The rules here never add those, and `coverage` doesn't count them.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from scripts.languages import hunspell, sources

_FOLDER = Path(__file__).parent
_SHORTEST = 4  # Most shorter entries that a list lacks are abbreviations.
_LONGEST_UNHEARD = 15
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_PRONOUNS = re.compile("(?:me|te|se|nos|os)?(?:me|te|nos|l[aeo]s?)?")
# Each suffix, with the endings that it replaces.
_SUFFIXES = {
    "es": {
        "it([oa])s?": ("{}", "e"),
        "quit([oa])s?": ("c{}",),
        "guit([oa])s?": ("g{}",),
        "cit([oa])s?": ("", "z{}"),
        "ecit([oa])s?": ("", "{}"),
        "ísim([oa])s?": ("{}", "e", ""),
        "quísim([oa])s?": ("c{}",),
        "mente()": ("",),
    },
    "pt": {
        "inh([oa])s?": ("{}", "e"),
        "quinh([oa])s?": ("c{}",),
        "guinh([oa])s?": ("g{}",),
        "zinh([oa])s?": ("",),
        "íssim([oa])s?": ("{}", "e", ""),
        "mente()": ("",),
    },
}
_TENSES = (
    "(?:[oae]|[ae](?:s|m|mos)|ei|ou|aste|ando|ad[oa]s?|(?:ava|asse|aria)[sm]?"
    "|(?:áva|ásse|aría)mos|ar(?:|am|em|mos|ei|á|ás|emos|ão))"
)
_LITERARY_TENSES = re.compile("(?:ass(?:es?|ent|ions|iez)|â(?:t|mes|tes)|èrent|(?<!r)a[is]?)$")
_SOUNDED_IN_BRAZIL = re.compile("(?<=e)[cp](?=[cçt])")
_GERMAN_PARTICLES = re.compile(
    "(?:raus|rein|rum|runter|rüber|rauf|ran|drauf|dran|hierher|zurück)(?:zu)?(.{4,})"
)


def _lines(folder: str, code: str) -> list[str]:
    file = _FOLDER / folder / f"{code}.txt"
    lines = file.read_text("utf-8").splitlines() if file.exists() else []
    return [line for line in lines if not line.startswith("#")]


def labelled(code: str) -> Iterator[str]:
    for line in _lines("everyday", code):
        endings, _, stems = line.rpartition(":")
        for stem in stems.split():
            yield from (stem + ending.strip("-") for ending in endings.split() or [""])


def not_words(code: str) -> set[str]:
    return {word for line in _lines("not_words", code) for word in line.split()}


def in_use(code: str, entries: Iterable[str]) -> set[str]:
    """Words from a spelling dictionary, and words of subtitles that are regularly derived."""
    if code not in (*hunspell.NAMES, "de"):
        return set()
    known = set(map(_unstressed, entries))
    name = hunspell.NAMES.get(code)
    dictionary = hunspell.Dictionary(name) if name else None
    # Dictionaries have rare words that are spelled like names and English words, and it is those
    # that subtitles mean. So these come in only by a label.
    doubtful = {*sources.by_frequency("en"), *sources.first_names(code), *not_words(code)}
    doubtful = set(map(_unstressed, doubtful | (dictionary.names() if dictionary else set())))
    doubtful -= known
    heard = {w for w in sources.by_frequency(code) if w.isalpha() and len(w) >= _SHORTEST}
    heard = {word for word in heard if _unstressed(word) not in doubtful}
    found = set()
    if name and dictionary:
        stems = set(heard)
        if code == "pt":  # The whole Brazilian dictionary would multiply the list.
            found.update(_brazilian_spellings(dictionary, known))
        else:
            long = (stem for stem in dictionary.headwords() if len(stem) > _SHORTEST)
            stems.update(stem for stem in long if _unstressed(stem) not in doubtful)
        pairs = dictionary.inflections(stems, depth=2 if code == "es" else 1)
        forms = (pair[1] for pair in pairs if _is_usual(code, *pair, heard))
        found.update(sources.checked(name, filter(str.isalpha, forms)))
        found |= heard - set(hunspell.refused(name, sorted(heard)))
    known.update(map(_unstressed, found))
    found |= {word for word in heard if _is_derived(code, word, known)}
    return found - not_words(code)


def _unstressed(word: str) -> str:
    return word.lower().translate(_UNSTRESSED)


def _brazilian_spellings(dictionary: hunspell.Dictionary, known: set[str]) -> Iterator[str]:
    """Listed words with the C or P that Brazil sounds and Portugal drops: respectivo, recepção."""
    stems = set(filter(_SOUNDED_IN_BRAZIL.search, dictionary.headwords()))
    for _, form in dictionary.inflections(stems):
        if _unstressed(_SOUNDED_IN_BRAZIL.sub("", form)) in known:
            yield form


def _is_usual(code: str, stem: str, form: str, heard: set[str]) -> bool:
    """Keeps the lists small, by leaving out forms that hardly anyone says."""
    if code == "fr":
        is_literary = stem.endswith("er") and _LITERARY_TENSES.search(form)
        return stem in heard or (len(form) <= _LONGEST_UNHEARD and not is_literary)
    if code != "pt":
        return True
    # The Brazilian dictionary derives without end, so take only its tenses and plurals.
    is_verb = stem.endswith("ar") and not heard.isdisjoint((f"{stem[:-2]}ou", f"{stem[:-1]}ndo"))
    if is_verb and re.fullmatch(f"{stem[:-3]}(?:{stem[-3]}u?|qu|c){_TENSES}", form):
        return True
    return form.endswith("s") and form.startswith(stem[:-2]) and len(form) == len(stem) + 1


def _is_derived(code: str, word: str, known: set[str]) -> bool:
    if code == "de":
        return bool(verb := _GERMAN_PARTICLES.fullmatch(word)) and verb[1] in known
    for suffix, endings in _SUFFIXES.get(code, {}).items():
        if match := re.fullmatch(f"(.{{3,}}){suffix}", word):
            bases = (match[1] + ending.format(match[2]) for ending in endings)
            if not known.isdisjoint(map(_unstressed, bases)):
                return True
    return code == "es" and _has_pronouns(word, known)


def _has_pronouns(word: str, known: set[str]) -> bool:
    """Whether it is a Spanish infinitive, gerund or imperative with pronouns attached."""
    plain = _unstressed(word)
    for at in range(2, len(word) - 1):
        verb, pronouns = plain[:at], plain[at:]
        if not _PRONOUNS.fullmatch(pronouns):
            continue
        if pronouns.startswith("nos") and verb.endswith("mo"):  # Vámonos is vamos and nos.
            verb += "s"
        is_infinitive = verb.endswith(("ar", "er", "ir")) and f"{verb}ia" in known
        is_plural_order = verb.endswith(("ad", "ed", "id")) and f"{verb[:-1]}ria" in known
        # Other forms gain a written accent, which tells them from names such as Daniela.
        is_stressed = word[:at] != plain[:at] and verb.endswith(("a", "e", "n", "ndo", "mos"))
        if verb in known and (is_infinitive or is_plural_order or is_stressed):
            return True
    return False
