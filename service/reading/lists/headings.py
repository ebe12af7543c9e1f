"""Knows the usual headings of columns, in the languages that we have."""

import re
from collections.abc import Sequence
from typing import Literal

Role = Literal["word", "clue", "title"]

_NAMES: dict[Role, str] = {
    "word": """word words keyword keywords term terms answer answers entry entries vocabulary front
        lemma lema headword
        palabra palabras término respuesta vocabulario mot mots terme réponse wort wörter begriff
        antwort palavra palavras resposta parola parole paraula paraules woord woorden ord sana
        sanat słowo słowa slovo slova cuvânt cuvinte kelime kelimeler λέξη
        λέξεις слово слова реч речи""",
    "clue": """clue clues hint hints definition definitions meaning description question sentence
        translation back pista pistas definición significado descripción pregunta traducción
        indice définition traduction hinweis bedeutung erklärung frage übersetzung dica
        definição indizio definizione definició aanwijzing omschrijving ledtråd vihje wskazówka
        definicja nápověda nápoveda indiciu ipucu ορισμός подсказка определение підказка""",
    "title": """title titles theme themes topic topics category puzzle list group subject título
        tema temas categoría titre thème catégorie titel thema kategorie titolo títol categoria
        aihe otsikko tytuł temat téma titlu temă konu başlık θέμα τίτλος тема заголовок наслов""",
}
_ROLES = {name.casefold(): role for role, names in _NAMES.items() for name in names.split()}
# These may head a column, but may just as well be words to find.
_EVERYDAY_WORDS = re.compile(
    "(?i)terms?|answers?|entry|entries|front|término|respuesta|lema|terme|réponse|begriff|antwort"
    "|resposta|parole|sana|group|list|subject|puzzle|question"
)
# As in "Word 3", "Word list", "Puzzle title", "Clue (English)" and "Lista de palabras".
_QUALIFIER = re.compile(
    r"^(?:puzzle|lista de|liste de|hidden|spelling|vocabulary|vocab|sight|target) "
    r"| (?:list|name|bank|to find)$| ?\d+$| ?\(.*\)$"
)
_OF_CLUES = re.compile(
    r"(?:[\w-]+ (?=defini))?"
    r"(?:defini[ctzç]|tradu[cçz]|translation|meaning|significado|clue)\w*(?: .*)?"
)
_TOTAL = re.compile(r"(?i)\W*(?:grand )?(?:total|totals|totales|sum|suma)\W+\d")
_ABOVE_COUNTS = re.compile(r"(?i)term|lema|count|rank|fre[qc]\w*")


def role_of(heading: str) -> Role | None:
    name = _plain(heading)
    return _ROLES.get(name) or ("clue" if _OF_CLUES.fullmatch(name) else None)


def is_everyday_word(heading: str) -> bool:
    return bool(_EVERYDAY_WORDS.fullmatch(_plain(heading)))


def are_headings(cells: Sequence[str]) -> bool:
    """Says whether cells name a column of words and another, and could hardly be a list's words."""
    roles = [role_of(cell) for cell in cells if cell]
    if "word" not in roles or not ("clue" in roles or "title" in roles):
        return False
    names = [cell for cell in cells if role_of(cell)]
    are_many = 2 * len(names) >= len(roles) or roles[:2] == ["word", "clue"]
    return are_many and not all(map(is_everyday_word, names))


def is_a_total(line: str) -> bool:
    """Says whether a line is like "Total,35", with which a spreadsheet may end."""
    return bool(_TOTAL.match(line))


def names_words_or_counts(line: str) -> bool:
    """Says whether a line could head a table of words and their counts, however it is parted."""
    return any(
        _ABOVE_COUNTS.fullmatch(name) or (role_of(name) == "word" and not is_everyday_word(name))
        for name in re.findall(r"\w+", line)
    )


def _plain(heading: str) -> str:
    name = " ".join(heading[:60].replace("_", " ").split()).strip(' :*#"').casefold()
    return _QUALIFIER.sub("", name)
