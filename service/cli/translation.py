"""Puts the command line's help, usage and errors in Spanish."""

import argparse
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from gettext import gettext
from importlib.resources import files

Translate = Callable[[str], str]


@contextmanager
def translating(language: str | None) -> Iterator[Translate]:
    """argparse passes its own texts through its `_`, so they are translated along with ours."""
    texts = spanish_texts() if language == "es" else {}

    def translate(text: str) -> str:
        return texts.get(text, text)

    vars(argparse)["_"] = translate
    try:
        yield translate
    finally:
        vars(argparse)["_"] = gettext


def spanish_texts() -> dict[str, str]:
    return tomllib.loads(files("service").joinpath("data", "help", "es.toml").read_text("utf-8"))
