"""Chooses the common words: those that a daily puzzle may require of every player.

Frequency proposes them, with the checks of `familiar.py` where a language has those. The
model-labelled lists in `common_labels/` correct it. They use the patterns of `rude.py`, under these
headings:

- `[unfit]`: sexual, violent or insulting in their main sense. A form that is also an innocent
  everyday word is left out, as the Spanish MATA is a bush. So is a word as mild as SILLY.
- `[names]`: frequent only as a name, a foreign word, an abbreviation or a scrap of a word.
- `[obscure]`: words and inflections that most speakers wouldn't know.
- `[everyday]`: well known, though rare in subtitles or spelled like a name. The other
  headings overrule this one.
"""

import re
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from scripts.languages import familiar, rude, sources
from service.languages import LANGUAGES

LABELS = Path(__file__).with_name("common_labels")

# SCOWL's levels alone let in too many rare words, so those above the first must be in subtitles.
_SURE_LEVEL, _LIKELY_LEVEL, _LAST_LEVEL = 20, 35, 50
# Further down, a short word is mostly there as a name or a slip of the keys.
_LAST_SHORT_RANK, _LONG = 30_000, 7
_ENDINGS = {"s": [""], "es": [""], "ies": ["y"], "ied": ["y"], "ed": ["", "e"], "ing": ["", "e"]}


def _stems(word: str) -> Iterator[str]:
    for ending, restored in _ENDINGS.items():
        if (stem := word.removesuffix(ending)) != word:
            yield from (stem + letters for letters in restored)
            if ending in ("ed", "ing") and stem[-1:] == stem[-2:-1]:
                yield stem[:-1]


def _english() -> list[str]:
    ranked = sources.by_frequency("en")
    trusted = {w for rank, w in enumerate(ranked) if rank < _LAST_SHORT_RANK or len(w) >= _LONG}
    listed = sources.scowl(_LAST_LEVEL)
    known = {
        *sources.scowl(_SURE_LEVEL),
        *set(ranked).intersection(sources.scowl(_LIKELY_LEVEL)),
        *trusted.intersection(listed),
    }
    # Whoever knows OTTER knows OTTERS. A shorter stem is mostly chance, as HI is in HIES.
    stems = {word for word in known if len(word) > 2}
    inflected = (word for word in listed if not stems.isdisjoint(_stems(word)))
    return [*known, *inflected]


_FREQUENT: dict[str, sources.Source] = {
    "en": _english,
    "nl": partial(sources.counted, "nl", 200),
    "ru": partial(sources.counted, "ru", 51),
}


def labelled(code: str, heading: str, words: Collection[str]) -> set[str]:
    """Those of the words that the language's labels put under a heading."""
    _, *parts = re.split(r"^\[(\w+)\]$", (LABELS / f"{code}.txt").read_text("utf-8"), flags=re.M)
    listing = dict(zip(parts[::2], parts[1::2], strict=True)).get(heading, "")
    return rude.expanded(listing, LANGUAGES[code].alphabet, "\n".join(words)).intersection(words)


def common_entries(code: str, playable: Collection[str]) -> set[str]:
    """The common ones among the playable words, which are given as the language spells them."""
    if code not in (*_FREQUENT, *familiar.CODES):
        return set()
    alphabet = LANGUAGES[code].alphabet
    offensive, _ = rude.own_lists(code, alphabet, list(playable))
    headings = ("unfit", "names", "obscure")
    refused = offensive.union(*(labelled(code, heading, playable) for heading in headings))
    if code in familiar.CODES:
        proposed = familiar.familiar_words(code, lambda word: alphabet.spell(word) in refused)
    else:
        proposed = set(_FREQUENT[code]())
    words = {alphabet.spell(entry) for entry in proposed if entry.isalpha()}.intersection(playable)
    return (words | labelled(code, "everyday", playable)) - refused
