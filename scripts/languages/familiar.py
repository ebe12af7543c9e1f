"""Finds the words that speakers of Spanish, French, German or Portuguese know.

Subtitles are counted without capitals, and they are full of names and English. So a rare word that
is spelled like one of those seems frequent, as the French CARTER does. Such a word is doubted,
and comes in only if its other forms are heard. Those also bring in the ordinary forms that
subtitles happen to lack, as EDUCAR and EDUCADO bring in EDUCA.
"""

import math
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from scripts.languages import everyday, families, hunspell, sources

CODES = ("es", "fr", "de", "pt")

# A name is about as frequent in the subtitles of any language: its ranks are within this factor.
_SAME_RANK = 2.5
# Up to this rank, a word is too frequent to be only a name.
_SURE_RANK = 400
# Past this rank, the other languages' lists are too short to compare with, but English's isn't.
_RARE_RANK = 10_000
# Past this rank, a word is not known well enough for its unheard plural to be required.
_LAST_SINGULAR_RANK = 15_000
# A long word is seldom spelled like something else by chance, and a short one often is.
_SHORT, _LONG = 4, 7
_WITNESSES_NEEDED = 2
_LEAST_IN_PORTUGAL = 200


def familiar_words(code: str, is_refused: Callable[[str], bool]) -> set[str]:
    """In their real spellings. A word that our labels refuse brings in no others."""
    ranks = _ranks(sources.by_frequency(code))
    if code == "pt":  # Those were Brazil's subtitles.
        portugal = _ranks(sources.counted("pt", _LEAST_IN_PORTUGAL))
        ranks |= {word: min(rank, ranks.get(word, rank)) for word, rank in portugal.items()}
    ranks = {word: rank for word, rank in ranks.items() if not is_refused(word)}
    abroad = [_ranks(sources.by_frequency(other)) for other in CODES if other != code]
    english = _ranks(sources.by_frequency("en"))
    names = {*sources.first_names(code), *sources.first_names("en"), *everyday.not_words(code)}
    evidence = Evidence(ranks, english, abroad, names, _surnames(code), _unlisted(code, ranks))
    return evidence.words(families.families(code, ranks))


@dataclass(frozen=True)
class Evidence:
    """Ranks in subtitles, at home and elsewhere, and what lists say of the words."""

    ranks: Mapping[str, int]
    english: Mapping[str, int]
    abroad: Sequence[Mapping[str, int]]
    names: Container[str]
    surnames: Container[str]
    unlisted: Container[str]

    def words(self, related: Iterable[families.Family]) -> set[str]:
        trusted = {word for word in self.ranks if not self._is_doubted(word)}
        return trusted.union(*(self._vouched_for(family, trusted) for family in related))

    def _is_doubted(self, word: str) -> bool:
        """Whether the word's frequency may belong to something else."""
        rank, english = self.ranks[word], self.english.get(word, math.inf)
        if rank <= _SURE_RANK:
            return False
        if word in self.unlisted:  # The rest are mostly regular derivations, such as DÁMELAS.
            is_name = word in self.names or word in self.surnames
            return is_name or len(word) < _SHORT or english < rank * _SAME_RANK
        # One other language may simply share the word, so it takes two.
        second = sorted([english, *(other.get(word, math.inf) for other in self.abroad)])[1]
        is_international, is_rare = second < rank * _SAME_RANK, rank > _RARE_RANK
        if word in self.names:
            return is_international or is_rare
        # Many a plain word is a surname or a place too, but only as that does it travel.
        if word in self.surnames and (is_international or (is_rare and word in self.english)):
            return True
        if is_international and english * _SAME_RANK < rank and len(word) < _LONG:
            return True  # It is in these subtitles as untranslated English.
        is_scrap = len(word) < _SHORT and word.isascii()
        is_english = len(word) <= _SHORT and english < rank * _SAME_RANK
        return is_rare and (is_scrap or is_english)

    def _vouched_for(self, family: families.Family, trusted: set[str]) -> set[str]:
        """The members of a family that come in on the evidence of the others."""
        members = {family.headword, *family.forms}
        if family.witnesses:
            return members if len(family.witnesses & trusted) >= _WITNESSES_NEEDED else set()
        heard = members & self.ranks.keys()
        if heard.isdisjoint(trusted):
            return set()
        # The plural of a short word is often another word.
        singulars = (word for word in heard & trusted if len(word) > _SHORT)
        known = (word for word in singulars if self.ranks[word] <= _LAST_SINGULAR_RANK)
        return heard | members & {word + ending for word in known for ending in ("s", "es")}


def _surnames(code: str) -> set[str]:
    """With the places, and whatever else the spelling dictionary writes with a capital."""
    names = {*sources.last_names(code), *sources.last_names("en")}
    if code in hunspell.NAMES:
        names |= hunspell.Dictionary(hunspell.NAMES[code]).names()
    return names


def _unlisted(code: str, words: Collection[str]) -> set[str]:
    """Those that no dictionary has as they are written: ETIOPÍA is not the rare word ETIOPIA."""
    if code == "de":
        return set(words) - {word.lower() for word in families.german_spellings()}
    unlisted = set(hunspell.refused(hunspell.NAMES[code], words))
    return unlisted.difference(sources.SHIPPED["pt"]()) if code == "pt" else unlisted


def _ranks(words: Iterable[str]) -> dict[str, int]:
    return {word: rank for rank, word in enumerate(words, 1) if word.isalpha()}
