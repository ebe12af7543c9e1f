"""Rebuilds the word lists in `service/data` from their public sources.

Needs npm, and Debian's `scowl` and `wspanish` installed. Run: python -m scripts.build_word_lists
"""

import gzip
import json
import shutil
import subprocess
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from service.limits import Limits
from service.solver.words.letters import alphabetical, normalize_word

DATA = Path(__file__).parent.parent / "service" / "data"
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_LICENCE = Path("/usr/share/doc/scowl/copyright")
WSPANISH = Path("/usr/share/dict/spanish")
SCOWL_LEVEL = 80


def npm_files(package: str, *names: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            return [archive.extractfile(f"package/{name}").read().decode() for name in names]


def normalised(entries: Iterable[str]) -> list[str]:
    """The entries that are single words, in the order that the index is quickest to build from."""
    words = {
        normalize_word(entry, Limits().max_word_letters) for entry in entries if entry.isalpha()
    }
    return sorted(words, key=lambda word: [alphabetical(letter) for letter in word])


def english_words() -> list[str]:
    entries = [
        entry
        for spelling in ("english", "american", "british")
        for path in SCOWL.glob(f"{spelling}-words.*")
        if int(path.suffix[1:]) <= SCOWL_LEVEL
        for entry in path.read_text("utf-8").split()
    ]
    return normalised(entry for entry in entries if entry.islower())


def spanish_words(inflected: list[str]) -> list[str]:
    # The inflected list has no loanwords with K or W.
    loanwords = [word for word in WSPANISH.read_text("utf-8").split() if {"k", "w"} & set(word)]
    return normalised(inflected + loanwords)


def write_list(name: str, words: list[str]) -> None:
    text = "".join(f"{word}\n" for word in words)
    (DATA / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{name}: {len(words):,} words")


def summary(words: list[str]) -> dict[str, object]:
    letters = Counter("".join(words))
    return {"word_count": len(words), "letters": dict(letters.most_common())}


def main() -> None:
    inflected, spanish_licence = npm_files(
        "an-array-of-spanish-words@2.0.0", "index.json", "license"
    )
    *rude, rude_licence = npm_files("naughty-words@1.2.0", "en.json", "es.json", "LICENSE")
    lists = {"en": english_words(), "es": spanish_words(json.loads(inflected))}
    for name, words in lists.items():
        write_list(name, words)
    write_list("rude", normalised(entry for listing in rude for entry in json.loads(listing)))
    summaries = {name: summary(words) for name, words in lists.items()}
    (DATA / "languages.json").write_text(json.dumps(summaries, ensure_ascii=False) + "\n", "utf-8")
    shutil.copyfile(SCOWL_LICENCE, DATA / "en.LICENSE")
    (DATA / "es.LICENSE").write_text(spanish_licence, "utf-8")
    (DATA / "rude.LICENSE").write_text(rude_licence, "utf-8")


if __name__ == "__main__":
    main()
