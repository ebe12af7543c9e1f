"""Rebuilds the data in `service/data`. Run: python -m scripts.languages [CODE ...]

It needs npm, and the packages of Debian 12 that `sources.DEBIAN_PACKAGES` names.
"""

import json
import lzma
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from scripts.languages import dice, licences, rude, sources
from service.languages import FIRST_LANGUAGES, LANGUAGES, Language
from service.limits import Limits
from service.solver.words.index import WordIndex, pieces
from service.solver.words.speller import Speller

_MOST_SHARED_BYTES = 31


def spelled(entries: Iterable[str], language: Language) -> set[str]:
    """The entries that are single words in the language's own letters."""
    speller = Speller(Limits().max_word_letters, language.alphabet)
    own = re.compile(f"[{language.alphabet.letters}]+")
    plain = (entry for entry in entries if entry.replace("·", "").isalpha())
    return {word for word in map(speller.word_or_none, plain) if word and own.fullmatch(word)}


def without_abbreviations(words: set[str], language: Language, vowels: str) -> set[str]:
    """A word needs a vowel; but in some languages R and L can be one."""
    if language.code in FIRST_LANGUAGES:  # These lists are released, and so stay as they are.
        return words
    syllabic = re.compile(
        f"[{vowels}Y]" + ("|.[RLŔĹР]." if language.code in ("cs", "sk", "sr") else "")
    )
    return {word for word in words if len(word) > 1 and syllabic.search(word)}


def folded(words: Sequence[str]) -> bytes:
    """The reverse of the kernel's `unfold`."""
    data, previous = bytearray(), b""
    for word in map(str.encode, words):
        shared = min(len(previous), _MOST_SHARED_BYTES)
        while not word.startswith(previous[:shared]):
            shared -= 1
        data += bytes([shared]) + word[shared:]
        previous = word
    return bytes(data)


def write_dice(file: Path, language: Language, words: Sequence[str], rules: dict[str, str]) -> None:
    index = WordIndex(pieces("\n".join(words) + "\n"), language.alphabet)
    letters = "".join(letter for letter in language.letters if letter not in rules["borrowed"])
    text = "# Never change a set: a seed must give the same roll in every release.\n"
    for size, min_length in dice.MIN_LENGTHS.items():
        derived = dice.derive(words, index, letters, rules["vowels"], size)
        median = dice.median_words(dice.as_set(derived, size), index)
        print(f"  {size}×{size}: a median of {median:g} words")
        rows = (", ".join(map(" ".join, derived[at : at + size])) for at in range(0, size**2, size))
        listing = ",\n".join(rows)
        text += (
            f"\n[{language.code}-{size}x{size}]\nmin_length = {min_length}\n"
            'origin = "Letter Soup\'s own set, derived from the letter counts of a word list."\n'
            f'dice = """\n{listing}\n"""\n'
        )
    file.write_text(text, "utf-8")


def build(language: Language) -> None:
    code, folder = language.code, Path(str(language.folder))
    rules = tomllib.loads((folder / "language.toml").read_text("utf-8"))
    entries = (sources.SHIPPED | sources.COUNTED)[code]()
    every = without_abbreviations(spelled(entries, language), language, rules["vowels"])
    places = {ord(letter): place for place, letter in enumerate(language.alphabet.letters)}

    def in_order(words: Iterable[str]) -> list[str]:
        """Which is the order that an index is quickest to build from."""
        return sorted(words, key=lambda word: word.translate(places))

    words = in_order(every)
    offensive, unfit = rude.own_lists(
        code, language.alphabet, words if code in sources.SHIPPED else []
    )
    public = spelled(sources.public_rude_words(code), language)
    lists = {
        "words": words if code in sources.SHIPPED else [],
        "common": in_order(every & spelled(sources.COMMON.get(code, list)(), language)),
        "offensive": in_order(offensive),
        "unfit": in_order(rude.shortest_forms(offensive | unfit | public)),
    }
    counts = {part: len(listed) for part, listed in lists.items() if listed}
    for part in counts:
        (folder / f"{part}.xz").write_bytes(
            lzma.compress(folded(lists[part]), preset=7 | lzma.PRESET_EXTREME)
        )
    frequencies = Counter("".join(words))
    for letter in rules["borrowed"]:
        del frequencies[letter]
    summary = {"word_counts": counts, "frequencies": dict(frequencies.most_common())}
    (folder / "summary.json").write_text(json.dumps(summary, ensure_ascii=False) + "\n", "utf-8")
    print(f"  {counts}")
    licences.write_licences(code, folder)
    if not (folder / "dice.toml").exists():
        write_dice(folder / "dice.toml", language, words, rules)


if __name__ == "__main__":
    licences.write_shared_licences(Path("service/data/licenses"))
    for wanted in sys.argv[1:] or LANGUAGES:
        print(wanted, flush=True)
        build(LANGUAGES[wanted])
