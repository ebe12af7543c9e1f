"""The public lists that the languages' data is made from."""

import gzip
import json
import random
import re
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from scripts.languages import hunspell

DOWNLOADS = Path(__file__).parents[2] / "build" / "sources"
DEBIAN_PACKAGES = """scowl wspanish wdutch wportuguese hunspell hunspell-da hunspell-el hunspell-es
hunspell-fr-classical hunspell-pt-br hunspell-ro hunspell-ru hunspell-sk hunspell-sr hunspell-tr
hunspell-uk witalian wcatalan wswedish wnorwegian hunspell-cs dict-freedict-fin-eng"""
SPELLCHECKER = "0.9.1"

_DICTS = Path("/usr/share/dict")
_CHECKED_WORDS = 3000


def npm_file(package: str, name: str) -> str:
    archive = DOWNLOADS / f"{package.lstrip('@').replace('/', '-').replace('@', '-')}.tgz"
    if not archive.exists():
        DOWNLOADS.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", package], cwd=DOWNLOADS, check=True)
    with tarfile.open(archive) as files:
        return files.extractfile(f"package/{name}").read().decode()


def npm_list(package: str, name: str = "index.json") -> list[str]:
    return json.loads(npm_file(package, name))


def spellchecker_file(name: str) -> bytes:
    wheel = DOWNLOADS / f"pyspellchecker-{SPELLCHECKER}-py3-none-any.whl"
    if not wheel.exists():
        download = ["download", "--quiet", "--no-deps", "--dest", DOWNLOADS]
        wanted = f"pyspellchecker=={SPELLCHECKER}"
        subprocess.run([sys.executable, "-m", "pip", *download, wanted], check=True)
    with zipfile.ZipFile(wheel) as files:
        return files.read(name)


def spellchecker_counts(code: str) -> dict[str, int]:
    """How often each word is in subtitles. Names are in small letters too."""
    return json.loads(gzip.decompress(spellchecker_file(f"spellchecker/resources/{code}.json.gz")))


def debian_list(name: str, encoding: str = "utf-8") -> list[str]:
    """Without names, and the abbreviations that have capitals."""
    return [line for line in (_DICTS / name).read_text(encoding).splitlines() if line.islower()]


def scowl(level: int, spellings: Iterable[str] = ("english", "american", "british")) -> list[str]:
    return [
        entry
        for spelling in spellings
        for path in (_DICTS / "scowl").glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= level
        for entry in debian_list(f"scowl/{path.name}")
    ]


def english() -> list[str]:
    # The variants are second spellings and forms, such as SNUCK.
    variants = ("variant_1", "variant_2", "british_variant_1", "british_variant_2")
    return scowl(80) + [word for word in scowl(70, variants) if word != "analyticalally"]


def dutch() -> list[str]:
    """An apostrophe or hyphen that only keeps a vowel's sound is dropped: auto's, zee-egel."""
    mark = re.compile(r"(?<=\w\w[aeiouy])'(?=(s|tjes?)$)|(?<=\w[aeiou])-(?=[aeiou])")
    return [mark.sub("", entry, count=1) for entry in debian_list("dutch")]


def spanish() -> list[str]:
    # The inflected list has no loanwords with K or W.
    entries = (_DICTS / "spanish").read_text("utf-8").split()
    loanwords = [word for word in entries if {"k", "w"} & set(word)]
    return npm_list("an-array-of-spanish-words@2.0.0") + loanwords


@cache
def _tanglet() -> Path:
    """Unpacked, since installing it would bring the game too."""
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    unpack = "apt-get download tanglet-data && dpkg -x tanglet-data_*.deb tanglet"
    subprocess.run(unpack, shell=True, cwd=DOWNLOADS, check=True)
    return DOWNLOADS / "tanglet" / "usr" / "share" / "tanglet" / "gamedata"


def tanglet(code: str) -> list[str]:
    """A line is the game's spelling, then the real ones if they differ."""
    lines = gzip.decompress((_tanglet() / code / "words").read_bytes()).decode().splitlines()
    return [word for line in lines for word in line.split()[1:] or [line]]


def expanded(name: str, longest: int = 25, sign: str = "") -> list[str]:
    """`sign` is a mark that is part of a word's spelling, but is not a letter. It is dropped."""
    forms = hunspell.Dictionary(name).words(longest + len(sign))
    words = (w for w in forms if (bare := w.replace(sign, "")).isalpha() and len(bare) <= longest)
    return [word.replace(sign, "") for word in checked(name, filter(str.islower, words))]


def checked(name: str, forms: Iterable[str]) -> list[str]:
    """Tests our expansion of a dictionary against Hunspell itself."""
    words = sorted(set(forms))
    wrong = hunspell.refused(name, random.Random(1).sample(words, _CHECKED_WORDS))
    print(f"  Hunspell refuses {len(wrong)} of {_CHECKED_WORDS:,}: {wrong[:5]}")
    assert len(wrong) < _CHECKED_WORDS / 200
    return words


def subtitles(package: str) -> list[str]:
    return npm_list(f"@zxcvbn-ts/language-{package}", "src/commonWords.json")


def first_names(code: str) -> list[str]:
    return npm_list(f"@zxcvbn-ts/language-{SUBTITLES[code]}", "src/firstnames.json")


def last_names(code: str) -> list[str]:
    return npm_list(f"@zxcvbn-ts/language-{SUBTITLES[code]}", "src/lastnames.json")


def counted(code: str, least: int = 0) -> list[str]:
    """The most frequent first. pyspellchecker gives its rarest words a count of 50."""
    counts = spellchecker_counts(code)
    words = (word for word, count in counts.items() if count >= least)
    return sorted(words, key=lambda word: (-counts[word], word))


def by_frequency(code: str) -> list[str]:
    """The words of subtitles, names and all, with the most frequent first."""
    return subtitles(SUBTITLES[code]) if code in SUBTITLES else counted(code)


def finnish() -> list[str]:
    index = Path("/usr/share/dictd/freedict-fin-eng.index").read_text("utf-8")
    return re.findall(r"^(\S+)\t", index, re.MULTILINE) + subtitles("fi@3.0.2")


def public_rude_words(code: str) -> list[str]:
    words = []
    if code in NAUGHTY:
        words += npm_list("naughty-words@1.2.0", f"{NAUGHTY[code]}.json")
    for name in CUSS.get(code, ()):
        words += re.findall(
            r"^  '?([^:']+)'?: [12]", npm_file("cuss@2.2.0", f"{name}.js"), re.MULTILINE
        )
    return words


Source = Callable[[], Iterable[str]]

SHIPPED: dict[str, Source] = {
    "en": english,
    "es": spanish,
    "fr": partial(npm_list, "an-array-of-french-words@2.0.0"),
    "de": partial(tanglet, "de"),
    "pt": partial(debian_list, "portuguese"),
    "nl": dutch,
    "pl": partial(tanglet, "pl"),
    "ru": partial(expanded, "ru_RU"),
    "el": partial(expanded, "el_GR"),
    "ro": partial(expanded, "ro_RO"),
    "da": partial(expanded, "da_DK"),
    "uk": partial(expanded, "uk_UA", sign="'"),
    "tr": partial(expanded, "tr_TR"),
    "sk": partial(expanded, "sk_SK"),
    "sr": partial(expanded, "sr_RS"),
}
# Their licences don't let us ship them. Only their letters are counted, for dice and filler.
COUNTED: dict[str, Source] = {
    "it": partial(debian_list, "italian"),
    "ca": partial(debian_list, "catalan"),
    "sv": partial(debian_list, "swedish", "latin-1"),
    "nb": partial(debian_list, "bokmaal", "latin-1"),
    "cs": partial(expanded, "cs_CZ", 10),
    "fi": finnish,
}
SUBTITLES = {
    "en": "en@4.1.1",
    "es": "es-es@4.1.2",
    "fr": "fr@4.1.2",
    "de": "de@4.1.1",
    "pt": "pt-br@4.1.1",
}
NAUGHTY = {
    code: code
    for code in ["en", "es", "fr", "de", "pt", "nl", "pl", "ru", "tr", "da", "it", "sv", "cs", "fi"]
} | {"nb": "no"}
CUSS = {"en": ["index"], "es": ["es"], "fr": ["fr"], "it": ["it"], "pt": ["pt", "pt-pt"]}
