"""Measures how many frequent words play. Run: python -m scripts.languages.coverage [CODE ...]

It takes the 10,000 most frequent words of subtitles, passing over those that `not_words/` labels.
Entries of one letter, or with anything but the language's letters, are passed over too. A miss
with no label counts against the list.
"""

import sys
from itertools import islice

from scripts.languages import everyday, sources
from scripts.languages.__main__ import spelled
from service.dictionaries.shipped import ShippedList
from service.languages import LANGUAGES

MEASURED = ("en", "es", "fr", "de", "pt", "nl", "ru")
WORDS = 10_000
GOAL = 0.995


def frequent_words(code: str) -> list[str]:
    language, refused = LANGUAGES[code], everyday.not_words(code)
    words = (word for word in sources.by_frequency(code) if len(word) > 1 and word not in refused)
    return list(islice((word for word in words if spelled([word], language)), WORDS))


def main() -> None:
    is_short = False
    for code in sys.argv[1:] or MEASURED:
        playable, words = set(ShippedList(code).words()), frequent_words(code)
        missed = [word for word in words if not spelled([word], LANGUAGES[code]) <= playable]
        share = 1 - len(missed) / len(words)
        print(f"{code}: {share:.2%} of {len(words):,} play. Refused: {' '.join(missed) or 'none'}")
        is_short |= share < GOAL
    sys.exit(is_short)


if __name__ == "__main__":
    main()
