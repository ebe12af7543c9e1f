"""Internal. Puts the cause of a refusal in words, for the API, the command and the page.

Each file in `data/reasons` gives some reasons their wording in English and in Spanish. A wording is
one text, or a list of them. A text is left out if a value that it mentions is absent or empty.

`{name}` gives a value, `{name!r}` quotes it, `{name:code}` puts it in backticks and `{name:,}`
groups its digits. A list is given item by item, and a further cause in its own words. Any cause may
also have the values that `place` mentions.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from service.errors import Cause, excerpt

PLACEHOLDER = re.compile(r"\{(\w+)(!r|:code|:,)?\}")


@cache
def wordings(language: str) -> dict[str, list[str]]:
    """Gives the texts for each reason, in `en` or `es`."""
    tables = (
        tomllib.loads(f.read_text("utf-8"))
        for f in files("service").joinpath("data", "reasons").iterdir()
    )
    found = {reason: each[language] for table in tables for reason, each in table.items()}
    return {reason: [text] if isinstance(text, str) else text for reason, text in found.items()}


def in_words(cause: Cause, language: str = "en") -> str:
    values, known = cause["values"], wordings(language)
    texts = [
        PLACEHOLDER.sub(lambda name: _shown(values[name[1]], name[2], language), text)
        for text in (*known["place"], *known[cause["reason"]])
        if all(values.get(name) not in (None, []) for name, _ in PLACEHOLDER.findall(text))
    ]
    return " ".join(texts)


def _shown(value: Any, style: str | None, language: str) -> str:
    if isinstance(value, list):
        between = " " if isinstance(value[0], Mapping) else ", "
        return between.join(_shown(item, style, language) for item in value)
    if isinstance(value, Mapping):
        return in_words({"reason": value["reason"], "values": value["values"]}, language)
    match style:
        case "!r":
            return repr(excerpt(value))  # This escapes control characters too.
        case ":code":
            return f"`{value}`"
        case ":,":
            return f"{value:,}".replace(",", "," if language == "en" else " ")
    return str(value)
