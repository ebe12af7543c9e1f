"""Rebuilds the data in `service/data`. Run: python -m scripts.languages [--labels] [CODE ...]

It needs npm, pip, and the packages of Debian 12 that `sources.DEBIAN_PACKAGES` names.
"""

import argparse
import json
import lzma
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from scripts.languages import common, dice, everyday, licences, rude, sources
from service.dictionaries.shipped import ShippedList
from service.languages import FIRST_LANGUAGES, LANGUAGES, Language
from service.limits import Limits
from service.solver.words.index import WordIndex, pieces
from service.solver.words.speller import Speller

_PARTS = ("words", "common", "offensive", "unfit")


def spelled(entries: Iterable[str], language: Language) -> set[str]:
    """The entries that are single words in the language's own letters."""
    speller = Speller(Limits().max_word_letters, language.alphabet)
    own = re.compile(f"[{language.alphabet.letters}]+")
    plain = (entry for entry in entries if entry.replace("·", "").isalpha())
    return {word for word in map(speller.word_or_none, plain) if word and own.fullmatch(word)}


def without_abbreviations(words: set[str], language: Language, vowels: str) -> set[str]:
    """A word needs a vowel; but in some languages R and L can be one."""
    syllabic = re.compile(
        f"[{vowels}Y]" + ("|.[RLŔĹР]." if language.code in ("cs", "sk", "sr") else "")
    )
    return {word for word in words if len(word) > 1 and syllabic.search(word)}


def packed(words: Sequence[str], language: Language) -> bytes:
    """Returns what `ShippedList.load` reads. The filter's options suit numbers of four bytes."""
    index = WordIndex.of(pieces("\n".join(words) + "\n"), language.alphabet)
    options = {"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "lc": 0, "lp": 2}
    return lzma.compress(index.to_bytes(), filters=[options])


def write_dice(file: Path, language: Language, words: Sequence[str], rules: dict[str, str]) -> None:
    index = WordIndex.of(pieces("\n".join(words) + "\n"), language.alphabet)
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


def shipped_words(language: Language) -> set[str]:
    is_built = (language.folder / "words.xz").is_file()
    return set(ShippedList(language.code).words()) if is_built else set()


def playable_words(language: Language, vowels: str) -> set[str]:
    code = language.code
    entries = list((sources.SHIPPED | sources.COUNTED)[code]())
    words = spelled(entries, language)
    if code not in FIRST_LANGUAGES:  # These were released with their abbreviations.
        words = without_abbreviations(words, language, vowels)
    in_use = spelled(everyday.in_use(code, entries), language)
    if code == "pt":  # The Brazilian dictionary writes some names in small letters.
        in_use -= common.labelled(code, "names", in_use)
    words |= without_abbreviations(in_use, language, vowels)
    words |= spelled(everyday.labelled(code), language)
    if lost := shipped_words(language) - words:
        sys.exit(f"A list only gains words, but {code} would lose {len(lost)}: {sorted(lost)[:20]}")
    return words


def write_lists(
    language: Language, lists: Mapping[str, Iterable[str]], frequencies: Mapping[str, int]
) -> None:
    """Frequencies are kept once written, since a seed's filler depends on them."""
    folder = Path(str(language.folder))
    file = folder / "summary.json"
    summary = {"word_counts": {}, "frequencies": frequencies}
    if file.exists():
        summary = json.loads(file.read_bytes())
    counts = summary["word_counts"]
    for part, listed in lists.items():
        words = list(listed)
        counts[part] = len(words)
        if words:
            (folder / f"{part}.xz").write_bytes(packed(words, language))
        else:
            (folder / f"{part}.xz").unlink(missing_ok=True)
    summary["word_counts"] = {part: counts[part] for part in _PARTS if counts.get(part)}
    file.write_text(json.dumps(summary, ensure_ascii=False) + "\n", "utf-8")
    print(f"  {summary['word_counts']}")


def labelled_lists(language: Language, words: Sequence[str]) -> dict[str, set[str]]:
    """The lists that depend on our labels. `words` are those that ship."""
    code = language.code
    offensive, unfit = rude.own_lists(code, language.alphabet, words)
    public = spelled(sources.public_rude_words(code), language)
    return {
        "common": common.common_entries(code, set(words)),
        "offensive": offensive,
        "unfit": rude.shortest_forms(offensive | unfit | public),
    }


def build(language: Language) -> None:
    code, folder = language.code, Path(str(language.folder))
    rules = tomllib.loads((folder / "language.toml").read_text("utf-8"))
    words = sorted(playable_words(language, rules["vowels"]))
    shipped = words if code in sources.SHIPPED else []
    lists = {"words": shipped, **labelled_lists(language, shipped)}
    frequencies = Counter("".join(words))
    for letter in rules["borrowed"]:
        del frequencies[letter]
    write_lists(language, lists, dict(frequencies.most_common()))
    licences.write_licences(code, folder)
    licences.write_shared_licences(folder.parent / "licenses")
    if not (folder / "dice.toml").exists():
        write_dice(folder / "dice.toml", language, words, rules)


def relabel(language: Language) -> None:
    lists = labelled_lists(language, list(shipped_words(language)))
    write_lists(language, lists, language.frequencies)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.languages", description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="by default, every language")
    parser.add_argument(
        "--labels",
        action="store_true",
        help="only the common, offensive and unfit lists, from the shipped words",
    )
    asked = parser.parse_args()
    if unknown := set(asked.codes) - set(LANGUAGES):
        parser.error(f"no such language: {', '.join(sorted(unknown))}")
    for code in asked.codes or LANGUAGES:
        print(code, flush=True)
        (relabel if asked.labels else build)(LANGUAGES[code])


if __name__ == "__main__":
    main()
