"""Decides which letters count as the same, and how they sort."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache, partial

from service.errors import InvalidRequest, excerpt
from service.solver.budget import STEPS_PER_MICROSECOND, Budget
from service.solver.words.letters import (
    MAX_PART_CHARACTERS,
    as_digit,
    is_letter,
    script_of,
    split_parts,
)

Pairs = tuple[tuple[str, str], ...]

_FREE_LETTERS = 256  # No real alphabet has more, even counting capitals and small letters.
_NEW_LETTER_STEPS = 25 * STEPS_PER_MICROSECOND
_SAMPLE_LENGTH = 4000
_MOST_NEW_LETTERS = 100
_LIGATURES = {"Æ": "AE", "Œ": "OE"}
_STROKED_LATIN = re.compile(r"LATIN CAPITAL LETTER (\w) WITH ")


@dataclass(frozen=True, slots=True)
class Alphabet:
    """A marked letter that is not in `letters` loses its marks if it is Latin, or if that turns
    it into one of `letters`. Any other letter keeps its marks.
    """

    letters: str  # Capitals, in order.
    capitals: Pairs = ()  # The capitals that differ from Unicode's, such as that of Turkish i.
    folds: Pairs = ()  # The marked capitals that stand for a letter other than their base.
    exact: bool = False  # If it is true, every mark is kept.

    def spell(self, text: str, known: "Spellings | None" = None, *, digits: bool = False) -> str:
        """Returns the text in this alphabet's capitals. Refuses all but letters, or `digits`."""
        if text.isascii() and text.isalpha() and not self.capitals:
            return text.upper()
        if digits and any(map(str.isdigit, text)):
            spell = partial(_spelled, alphabet=self) if known is None else known.__getitem__
            return "".join([as_digit(part) or spell(part) for part in split_parts(text)])
        if known is not None:
            return "".join(map(known.__getitem__, split_parts(text)))
        return "".join([_spelled(letter, self) for letter in split_parts(text)])

    def spell_lines(self, lines: str) -> str | None:
        """Spells many lines far faster than `spell`. Returns None unless all are plain letters."""
        for small, capital in self.capitals:
            lines = lines.replace(small, capital)
        lines = lines.upper()
        known = set(self.letters)
        while found := re.search(f"[^\n{''.join(sorted(known))}]", lines):
            # A list in another script has many new letters, and a pattern for each would be slow.
            sample = lines[found.start() :: len(lines) // _SAMPLE_LENGTH + 1]
            for letter in set(sample) - known - {"\n"}:
                if not is_letter(letter) or len(known) > len(self.letters) + _MOST_NEW_LETTERS:
                    return None
                spelled = _spelled(letter, self)
                lines = lines.replace(letter, spelled) if spelled != letter else lines
                known.update(spelled)
        return lines

    def sort_key(self, letter: str) -> tuple[int, str]:
        """A foreign letter sorts after its base letter, or last if that is foreign too."""
        places = map(self.letters.find, (letter, unicodedata.normalize("NFD", letter)[0]))
        place = next((place for place in places if place >= 0), len(self.letters))
        return place, "" if letter in self.letters else letter

    def lower(self, text: str) -> str:
        """Goes letter by letter, so that a Greek sigma in a grid never takes its final form."""
        small = {capital: small for small, capital in self.capitals if small.islower()}
        return "".join(small.get(character) or character.lower() for character in text)


class Spellings(dict[str, str]):
    """Remembers one job's letters. The job pays for each, since no cache can hold all Unicode."""

    def __init__(self, alphabet: Alphabet, budget: Budget) -> None:
        self._alphabet, self._budget = alphabet, budget

    def __missing__(self, letter: str) -> str:
        spelled = self[letter] = _spelled(letter, self._alphabet)
        if len(self) > _FREE_LETTERS:
            self._budget.spend(_NEW_LETTER_STEPS)
        return spelled


# English and Spanish use this alphabet.
CLASSIC = Alphabet("ABCDEFGHIJKLMNÑOPQRSTUVWXYZ")


@lru_cache(maxsize=8192)
def _spelled(letter: str, alphabet: Alphabet) -> str:
    """Returns a letter's standard spelling, which may be longer: ß is SS."""
    if len(letter) <= MAX_PART_CHARACTERS:
        for small, capital in alphabet.capitals:
            if unicodedata.normalize("NFC", letter) == small:
                return capital
    if not is_letter(letter[0]) or len(letter) > MAX_PART_CHARACTERS:
        raise InvalidRequest("not_a_letter", text=excerpt(letter))
    parts = unicodedata.normalize("NFKD", letter)
    # Some compatibility forms, such as Thai AM, would turn a letter into marks or signs.
    if not all(is_letter(part[0]) for part in split_parts(parts)):
        parts = unicodedata.normalize("NFD", letter)
    capitals = unicodedata.normalize("NFD", parts.casefold().upper())
    return "".join(_folded(part, alphabet) for part in split_parts(capitals) if is_letter(part[0]))


def _folded(decomposed: str, alphabet: Alphabet) -> str:
    whole, base = unicodedata.normalize("NFC", decomposed), decomposed[0]
    if alphabet.exact:
        return whole
    for mark in (*decomposed[1:], ""):
        marked = unicodedata.normalize("NFC", base + mark)
        if len(marked) == 1 and marked in alphabet.letters:
            return marked
        if folded := dict(alphabet.folds).get(marked):
            return folded
    if script_of(base) != "LATIN":
        return whole
    # Ø and Ł have no decomposition: only their names tell the base letter.
    stroked = _STROKED_LATIN.match(unicodedata.name(base))
    return stroked[1] if stroked else _LIGATURES.get(base, base)
