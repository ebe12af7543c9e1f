import sys
import unicodedata
from contextlib import suppress

import pytest

from service.errors import InvalidRequest
from service.solver.words.letters import letter_count
from service.solver.words.speller import Speller


@pytest.mark.parametrize(
    ("text", "word", "length"),
    [
        ("ratón", "RATON", 5),
        ("an\u0303o", "AÑO", 3),
        ("pingüino", "PINGUINO", 8),
        ("São", "SAO", 3),
        ("Straße", "STRASSE", 7),
        ("ẞ", "SS", 2),
        ("œuf", "OEUF", 4),
        ("Æon", "AEON", 4),
        ("Łódź", "LODZ", 4),
        ("İı", "II", 2),
        ("ﬁｎ", "FIN", 3),
        (" ice-cream. ", "ICECREAM", 8),
        ("l’eau", "LEAU", 4),
        ("и\u0306од", "ЙОД", 3),
        ("οδός", "ΟΔΌΣ", 4),
        ("किताब", "किताब", 3),
        ("น้ำ", "น้ำ", 2),
        (unicodedata.normalize("NFD", "한글"), "한글", 2),
    ],
)
def test_spelling(text, word, length):
    assert Speller(256).spell(text) == word
    assert letter_count(word) == length


@pytest.mark.parametrize(
    "text",
    [
        "",
        " - ",
        "r2d2",
        "a.b",
        "a..",
        "😀",
        "ℹ️",
        "™",
        "Ⅳ",
        "a\0",
        "\u0301a",
        "#",
        "я" + "\u0301" * 20,
    ],
)
def test_what_is_no_word(text):
    with pytest.raises(InvalidRequest):
        Speller(256).spell(text)


def test_every_letter_has_one_spelling_whatever_its_form():
    checked = 0
    for letter in filter(str.isalpha, map(chr, range(min(sys.maxunicode, 0x20000)))):
        with suppress(InvalidRequest):
            word = Speller(256).spell(letter)
            forms = (word, unicodedata.normalize("NFD", letter), unicodedata.normalize("NFD", word))
            assert {Speller(256).spell(form) for form in forms} == {word}, ascii(letter)
            checked += 1
    assert checked > 60_000
