"""Expands a Hunspell dictionary into the words that it accepts without compounding."""

import re
import subprocess
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path("/usr/share/hunspell")
NAMES = {"es": "es_ES", "fr": "fr", "pt": "pt_BR"}


def refused(name: str, words: Iterable[str]) -> list[str]:
    """Asks the Hunspell program."""
    command = ["hunspell", "-d", name, "-i", "utf-8", "-l"]
    text = "\n".join(words) + "\n"
    return subprocess.check_output(command, input=text, text=True, env={"LANG": "C.UTF-8"}).split()


class Affix(NamedTuple):
    strip: str
    add: str
    flags: list[str]
    condition: re.Pattern[str]
    combines: bool


class Dictionary:
    def __init__(self, name: str) -> None:
        data = (FOLDER / f"{name}.aff").read_bytes()
        encoding = re.search(rb"^SET (\S+)", data.removeprefix(b"\xef\xbb\xbf"), re.MULTILINE)[
            1
        ].decode()
        rows = [row for line in data.decode(encoding).splitlines() if len(row := line.split()) > 1]
        options = {row[0]: row[1] for row in rows}
        self._flag = re.compile({"num": r"\d+", "long": ".."}.get(options.get("FLAG"), "."))
        self._stems = (FOLDER / f"{name}.dic").read_text(encoding).splitlines()[1:]
        self._barred = {options.get("FORBIDDENWORD"), options.get("ONLYINCOMPOUND")}
        self._no_word = options.get("NEEDAFFIX")
        self._rules = {"PFX": defaultdict(list), "SFX": defaultdict(list)}
        combines = {}
        for kind, flag, *rest in (row for row in rows if row[0] in self._rules):
            if (kind, flag) not in combines:
                combines[kind, flag] = rest[0] == "Y"
                continue
            strip, add, condition = [*rest, "."][:3]
            add, flags = self._split(add)
            pattern = re.compile(f"^{condition}" if kind == "PFX" else f"{condition}$")
            strip, add = ("" if part == "0" else part for part in (strip, add))
            self._rules[kind][flag].append(Affix(strip, add, flags, pattern, combines[kind, flag]))

    def words(self, longest: int) -> Iterator[str]:
        """Without those made from a stem with capitals, which is a name or an abbreviation."""
        for stem, flags in self._entries():
            if stem.islower() and len(stem) <= longest + 3:
                yield from (word for word in self._forms(stem, flags) if len(word) <= longest)

    def names(self) -> set[str]:
        """The stems that have capitals, in small letters."""
        return {stem.lower() for stem, _ in self._entries() if not stem.islower()}

    def headwords(self) -> set[str]:
        """The stems in small letters that take affixes, as abbreviations seldom do."""
        return {stem for stem, flags in self._entries() if stem.islower() and flags}

    def inflections(self, stems: Container[str], depth: int = 1) -> Iterator[tuple[str, str]]:
        """Each of those stems with each form that has no prefix and up to `depth` suffixes."""
        for stem, flags in self._entries():
            if stem in stems:
                yield from ((stem, word) for word, _ in self._suffixed(stem, flags, depth))

    def _entries(self) -> Iterator[tuple[str, list[str]]]:
        return (self._split(re.split(r"\s", line)[0]) for line in self._stems)

    def _split(self, entry: str) -> tuple[str, list[str]]:
        text, _, flags = entry.partition("/")
        return text, self._flag.findall(flags)

    def _forms(self, stem: str, flags: list[str]) -> Iterator[str]:
        prefixes = [rule for flag in flags for rule in self._rules["PFX"].get(flag, ())]
        for word, combines in self._suffixed(stem, flags, depth=2):
            yield word
            for rule in prefixes:
                fits = word.startswith(rule.strip) and rule.condition.search(word)
                if (
                    fits
                    and (word == stem or (combines and rule.combines))
                    and not self._barred & {*rule.flags}
                ):
                    yield rule.add + word[len(rule.strip) :]

    def _suffixed(self, word: str, flags: list[str], depth: int) -> Iterator[tuple[str, bool]]:
        if self._barred.intersection(flags):
            return
        if self._no_word not in flags:
            yield word, True
        for flag in flags if depth else ():
            for rule in self._rules["SFX"].get(flag, ()):
                if word.endswith(rule.strip) and word != rule.strip and rule.condition.search(word):
                    longer = word.removesuffix(rule.strip) + rule.add
                    for form, _ in self._suffixed(longer, rule.flags, depth - 1):
                        yield form, rule.combines
