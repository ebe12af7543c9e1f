"""What scenarios are made of."""

from collections.abc import Awaitable, Callable
from random import Random
from string import ascii_uppercase
from typing import Any, NamedTuple

import httpx

LANGUAGES = ("en", "el")
SCRIPTS = {
    "latin": ascii_uppercase,
    "common": "AEINRST",
    "one": "A",
    "two": "AAAAAAAB",
    "accented": "áéíñøß",
    "greek": "αβγδεζηθ",
    "arabic": "ابتجحدرسعلمن",
    "marked": ["क़ि", "षि", "e\u0301\u0323", "ก้"],
    "hangul": [chr(0xAC00 + n) for n in range(11_000)],
}


class Choices:
    """Named choices. One that isn't kept is drawn; or, with no `random`, is the first option."""

    def __init__(self, kept: dict[str, object], random: Random | None = None) -> None:
        self._kept, self._random = kept, random
        self.made: dict[str, object] = {}

    def __call__(self, name: str, *options: Any) -> Any:
        drawn = self._random.choice(options) if self._random else options[0]
        return self.made.setdefault(name, self._kept.get(name, drawn))

    def fields(self, **options: tuple[object, ...]) -> dict[str, Any]:
        """Chooses optional fields. Each is left out by default, and in half of the draws."""
        chosen = {name: self(name, *[None] * len(some), *some) for name, some in options.items()}
        return {name: value for name, value in chosen.items() if value is not None}


class Scenario(NamedTuple):
    prepare: Callable[[httpx.AsyncClient, Choices], Awaitable[httpx.Request]]
    starts: tuple[dict[str, object], ...]  # Choices that have been costly before.


class Scenarios(dict[str, Scenario]):
    def add(self, *starts: dict[str, object]):
        """Decorates a function that sets up and returns a request. Its name is the operation's."""
        return lambda prepare: self.setdefault(prepare.__name__, Scenario(prepare, starts))


def texts(script: str, count: int, length: int, most_letters: int = 250_000) -> list[str]:
    """Fewer than `count`, if they would not fit in a request."""
    random = Random(length)
    count = min(count, most_letters // length)
    return ["".join(random.choices(SCRIPTS[script], k=length)) for _ in range(count)]


def words(choose: Choices, most: int = 100_000) -> list[str]:
    count = min(choose("count", 4, 40, 200, 500, 5000, 100_000), most)
    return texts(choose("script", *SCRIPTS), count, choose("length", 5, 2, 9, 20, 100, 256))


async def created(api: httpx.AsyncClient, path: str, body: object) -> str:
    """The path of what it made."""
    return (await api.post(path, json=body)).raise_for_status().headers["location"]
