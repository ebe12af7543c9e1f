"""Expands our own lists of rude words, in `rude/`, and joins them with the public ones.

The lists are model-labelled. Slurs and obscenities come first, and then words whose main sense is
sexual. Words after the line `---` are kept out of filler alone. `stem/a,b` stands for the stem with
each ending. `*` stands for any letters, and is matched against the language's word list. `!pattern`
excepts the ordinary words that it matches.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from service.solver.words.alphabet import Alphabet

FOLDER = Path(__file__).with_name("rude")
_SHORTEST = 3


def own_lists(code: str, alphabet: Alphabet, words: Sequence[str]) -> tuple[set[str], set[str]]:
    """The offensive words, and those that are only unfit for filler."""
    offensive, _, unfit = (FOLDER / f"{code}.txt").read_text("utf-8").partition("---")
    text = "\n".join(words)
    return expanded(offensive, alphabet, text), expanded(unfit, alphabet, text)


def shortest_forms(words: Iterable[str]) -> set[str]:
    """Filler that is free of these is free of every longer form too."""
    every = {word for word in words if len(word) >= _SHORTEST}

    def has_a_shorter(word: str) -> bool:
        spans = ((a, b) for a in range(len(word)) for b in range(a + _SHORTEST, len(word) + 1))
        return any(word[a:b] in every for a, b in spans if b - a < len(word))

    return {word for word in every if not has_a_shorter(word)}


def expanded(listing: str, alphabet: Alphabet, text: str) -> set[str]:
    found, excepted = set(), set()
    for entry in listing.split():
        stem, _, endings = entry.lstrip("!").partition("/")
        for ending in endings.split(","):
            parts = [alphabet.spell(part) for part in (stem + ending).split("*")]
            forms = {"".join(parts)} if len(parts) == 1 else set()
            if len(parts) > 1:
                pattern = re.compile(".*".join(parts))
                lines = _lines_with(max(parts, key=len), text)
                forms = {line for line in lines if pattern.fullmatch(line)}
            (excepted if entry.startswith("!") else found).update(forms)
    return found - excepted


def _lines_with(part: str, text: str) -> Iterable[str]:
    for match in re.finditer(f"{part}.*", text):
        yield text[text.rfind("\n", 0, match.start()) + 1 : match.end()]
