"""Internal. Loads each language from its folder in `data`. See `scripts/languages/README.md`."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from math import isqrt
from typing import Any

from service.errors import InvalidRequest
from service.solver.boards.dice import DiceSet
from service.solver.words.alphabet import Alphabet
from service.solver.words.scoring import LONG_WORD_BONUS, STANDARD

DEFAULT_LANGUAGE = "en"
FIRST_LANGUAGES = ("en", "es")  # The page and the command speak these, so they lead every list.


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    letters: str
    alphabet: Alphabet
    code_page: str
    wording: Mapping[str, str]
    folder: Traversable

    @property
    def code_pages_of_lists(self) -> tuple[str, ...]:
        """English is the default, so its lists may be in any script. Whole words show which."""
        return (self.code_page, "cp1251", "cp1253") if self.code == "en" else (self.code_page,)

    def spelling(self, exact: bool) -> Alphabet:
        return replace(self.alphabet, exact=True) if exact else self.alphabet

    @cached_property
    def word_counts(self) -> Mapping[str, int]:
        """Counts the words in each shipped list: `words`, `common`, `offensive` and `unfit`."""
        return dict(self._summary["word_counts"])

    @cached_property
    def frequencies(self) -> Mapping[str, int]:
        return dict(self._summary["frequencies"])

    @cached_property
    def _summary(self) -> Any:
        return json.loads((self.folder / "summary.json").read_bytes())


def _table(file: Traversable) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def _language(folder: Traversable) -> Language:
    data = _table(folder / "language.toml")
    alphabet = Alphabet(
        data.get("spelled_with", data["letters"]),
        tuple(data.get("capitals", {}).items()),
        tuple(data.get("folds", {}).items()),
    )
    name, letters, code_page = data["name"], data["letters"], data["code_page"]
    return Language(folder.name, name, letters, alphabet, code_page, data["wording"], folder)


def _dice_set(name: str, language: str, data: Mapping[str, Any]) -> DiceSet:
    dice = tuple(tuple(die.split()) for die in data["dice"].split(","))
    scale = LONG_WORD_BONUS if data.get("long_word_bonus") else STANDARD
    size = isqrt(len(dice))
    return DiceSet(name, language, size, data["min_length"], data["origin"], dice, scale)


_FOLDERS = [f for f in (files("service") / "data").iterdir() if (f / "language.toml").is_file()]
_FOLDERS.sort(key=lambda folder: (folder.name not in FIRST_LANGUAGES, folder.name))

LANGUAGES = {folder.name: _language(folder) for folder in _FOLDERS}
DICE_SETS = {
    name: _dice_set(name, folder.name, data)
    for folder in _FOLDERS
    for name, data in _table(folder / "dice.toml").items()
}


def choose_dice(name: str | None, size: int | None, language: str | None) -> DiceSet:
    """Returns the set with that name or, given no name, the one for the size and language."""
    if name is None:
        language = language or DEFAULT_LANGUAGE
        return DICE_SETS.get(f"{language}-{size}x{size}") or DICE_SETS[f"{language}-4x4"]
    dice_set = DICE_SETS[name]
    for field, given in (("size", size), ("language", language)):
        if given not in (None, own := getattr(dice_set, field)):
            raise InvalidRequest(
                "dice_disagree", field, dice=name, field=field, own=own, given=given
            )
    return dice_set
