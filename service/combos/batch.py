"""The keymap of a batch file, where keys are plain words and their order may not matter."""

from collections.abc import Sequence


class PlainKeymap:
    def __init__(self, any_order: bool) -> None:
        self._any_order = any_order
        self._by_keys: dict[str, str] = {}
        self._by_bag: dict[str, str | None] = {}  # None means that several combos have the keys.

    def define(self, keys: Sequence[str], text: str) -> str:
        """Returns the text that the keys now have. An earlier definition is never replaced."""
        exact = " ".join(keys)
        if exact not in self._by_keys and self._any_order and len(keys) > 1:
            bag = " ".join(sorted(keys))
            self._by_bag[bag] = None if bag in self._by_bag else text
        return self._by_keys.setdefault(exact, text)

    def look_up(self, keys: Sequence[str]) -> str | None:
        return self._by_keys.get(" ".join(keys)) or self._by_bag.get(" ".join(sorted(keys)))
