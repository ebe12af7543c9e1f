"""The languages' data: against CLDR, and fit to play with."""

import hashlib
import json
import re
import subprocess
import tomllib
import unicodedata
from dataclasses import replace

import pytest

from scripts.languages import __main__ as building
from scripts.languages import everyday, hunspell, sources
from scripts.languages.dice import median_words
from service.dictionaries.shipped import ShippedList
from service.languages import DICE_SETS, LANGUAGES
from service.solver.words.speller import Speller
from tests.support import needs_compiled, new_board, require_file, require_program, search

WITH_LISTS = "en es fr de pt nl pl ru uk tr el ro da sk sr".split()  # noqa: SIM905


def exemplars(code, attribute=""):
    """Single letters alone. Bokmål takes its own from Norwegian."""
    file = require_file(f"/usr/share/unicode/cldr/common/main/{code.replace('nb', 'no')}.xml")
    listing = re.search(rf"<exemplarCharacters{attribute}[^>]*>\[(.*?)\]", file.read_text("utf-8"))
    return [item for item in listing[1].split() if len(item) == 1 and item not in "·ʼ"]


def test_there_are_21_of_which_15_have_lists_that_take_under_15_mb():
    assert len(LANGUAGES) == 21
    assert {code for code in LANGUAGES if ShippedList(code).word_count} == set(WITH_LISTS)
    files = [file for language in LANGUAGES.values() for file in language.folder.iterdir()]
    assert sum(file.stat().st_size for file in files) < 15 * 10**6


@pytest.mark.parametrize("code", LANGUAGES)
def test_letters_are_cldrs(code):
    language = LANGUAGES[code]
    used, indexed = exemplars(code), exemplars(code, ' type="index"')
    spell = language.alphabet.spell
    assert set("".join(map(spell, used))) <= set(language.letters)
    exact = language.spelling(exact=True).spell
    assert set(language.letters) <= {*indexed, *map(exact, used)}
    # Russian word games have no Ё.
    assert set(indexed) - set(language.letters) == ({"Ё"} if code == "ru" else set())


def test_order_and_capitals_are_cldrs():
    """Node's Intl is ICU, which is built from CLDR."""
    program = """
    const asked = JSON.parse(require("fs").readFileSync(0, "utf8"));
    console.log(JSON.stringify(Object.entries(asked).map(([code, [letters, small]]) => [
      [...letters].sort(new Intl.Collator(code).compare).join(""),
      small.map((letter) => letter.toLocaleUpperCase(code)),
    ])));"""
    asked = {code: (each.letters, exemplars(code)) for code, each in LANGUAGES.items()}
    printed = subprocess.check_output(
        [require_program("node"), "-e", program], input=json.dumps(asked).encode()
    )
    for (code, (letters, small)), (in_order, capitals) in zip(
        asked.items(), json.loads(printed), strict=True
    ):
        spell = LANGUAGES[code].alphabet.spell
        assert letters == in_order
        assert list(map(spell, small)) == list(map(spell, capitals)), code


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("code", LANGUAGES)
def test_case_and_form_never_matter(code, exact):
    alphabet = LANGUAGES[code].spelling(exact)
    for letter in exemplars(code):
        word = alphabet.spell(letter)
        forms = (word, alphabet.lower(word), letter)
        forms += tuple(unicodedata.normalize("NFD", form) for form in forms)
        assert set(map(alphabet.spell, forms)) == {word}, letter
        assert {alphabet.spell_lines(f"{form}\n") for form in forms} <= {None, f"{word}\n"}, letter


@pytest.mark.parametrize(
    ("code", "text", "word"),
    [
        ("pl", "łaska", "ŁASKA"),
        ("de", "schöne Straße", "SCHÖNESTRASSE"),
        ("tr", "sıkı siki SIKI kâğıt millî", "SIKISİKİSIKIKAĞITMİLLİ"),
        ("el", "γάτα οδός ΐ", "ΓΑΤΑΟΔΟΣΙ"),
        ("fr", "cœur élève cañon", "COEURELEVECANON"),
        ("ru", "ёлка йод за́мок", "ЕЛКАЙОДЗАМОК"),
        ("uk", "м'яч їжак", "МЯЧЇЖАК"),
        ("ro", "ţară şi", "ȚARĂȘI"),
        ("ca", "col·legi plaça", "COLLEGIPLAÇA"),
        ("da", "æøå Malmö idé", "ÆØÅMALMØIDE"),
    ],
)
def test_spelling(code, text, word):
    assert Speller(256, LANGUAGES[code].alphabet).spell(text) == word


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code not in ("en", "es")])
def test_dice_have_every_letter_that_is_not_borrowed(code):
    language = LANGUAGES[code]
    borrowed = tomllib.loads((language.folder / "language.toml").read_text("utf-8"))["borrowed"]
    for size in (4, 5):
        dice = DICE_SETS[f"{code}-{size}x{size}"].dice
        assert list(map(len, dice)) == [6] * size**2
        assert {face[0] for die in dice for face in die} == set(language.letters) - set(borrowed)


def test_released_dice_never_change():
    faces = json.dumps({name: dice.dice for name, dice in DICE_SETS.items()}, sort_keys=True)
    assert hashlib.sha256(faces.encode()).hexdigest()[:16] == "3c86f11bbd5d2bfa"


@needs_compiled
@pytest.mark.parametrize("code", WITH_LISTS)
def test_lists_load_whole_and_dice_give_enough_words(code):
    index = ShippedList(code).load()
    assert index.word_count == ShippedList(code).word_count
    assert median_words(DICE_SETS[f"{code}-4x4"], index, 300) >= 60
    if ShippedList(code, "common").word_count:
        assert all(word in index for word in ShippedList(code, "common").words())


def searched(api, code, word, **fields):
    """Looks for the word on a board that is nothing else."""
    board = new_board(api, [Speller(256, LANGUAGES[code].alphabet).spell(word)], language=code)
    return search(api, board, word, dictionary=code, min_length=2, **fields)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "app apps tech maths wifi emoji selfies snuck donut"),
        ("es", "internet pizzas blog kilómetros finde adecuadamente"),
        ("es", "irse hacerlo dárselo mírate vámonos sentaos gatito abuelita muchísimo"),
        ("fr", "blog courriel wifi resto ordi télécharger téléchargeait aujourd'hui"),
        ("de", "du zu app selfie rausfinden rauszuholen spurensicherung"),
        ("pt", "gol gols contato registro concepção planejamos câmera garotinha tchau internet"),
        ("nl", "auto's baby'tje zee-egel appje"),
        ("ru", "смартфон блогерами сэндвич окей"),
        ("uk", "м'яч м’ячі сімʼя п'ять комп'ютер здоров'я"),
    ],
)
def test_everyday_words_play(shared_api, code, words):
    assert [word for word in words.split() if not searched(shared_api, code, word)["found"]] == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "fbi dvd govt netflix didn"),
        ("es", "carlitos juanita daniela srta york the"),
        ("fr", "street madison isabelle mme quelqu"),
        ("de", "sarah fbi the"),
        ("pt", "maria japão charles twitter srta"),
        ("ru", "джон сша"),
    ],
)
def test_names_foreign_words_and_initialisms_do_not(shared_api, code, words):
    assert [word for word in words.split() if searched(shared_api, code, word)["found"]] == []


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("en", "sonofabitch"),
        ("es", "joderte"),
        ("fr", "enculé"),
        ("de", "fuck"),
        ("pt", "foder"),
        ("ru", "говнюком"),
    ],
)
def test_added_obscenities_are_offensive(shared_api, code, word):
    assert searched(shared_api, code, word)["found"]
    assert searched(shared_api, code, word, family_friendly=True)["reason"] == "offensive"


@pytest.mark.parametrize("code", ["en", "es", "fr", "de", "pt", "nl", "ru"])
def test_labelled_words_are_shipped_and_not_also_labelled_as_no_words(code):
    labelled = set(everyday.labelled(code))
    assert building.spelled(labelled, LANGUAGES[code]) <= set(ShippedList(code).words())
    assert not labelled & everyday.not_words(code)


def test_released_frequencies_never_change():
    """A seed's filler is drawn by them."""
    counts = json.dumps({code: language.frequencies for code, language in LANGUAGES.items()})
    assert hashlib.sha256(counts.encode()).hexdigest()[:16] == "d607e541e3eb0d78"


def test_a_build_keeps_frequencies_and_other_lists(tmp_path):
    language = replace(LANGUAGES["it"], folder=tmp_path)
    building.write_lists(language, {"words": ["CASA"], "unfit": ["XXX"]}, {"A": 2})
    building.write_lists(language, {"words": ["CASA", "CASE"]}, {"A": 3})
    summary = json.loads((tmp_path / "summary.json").read_bytes())
    assert summary == {"word_counts": {"words": 2, "unfit": 1}, "frequencies": {"A": 2}}


def test_a_build_that_would_lose_a_word_stops(monkeypatch):
    monkeypatch.setitem(sources.SHIPPED, "en", lambda: ["cat"])
    with pytest.raises(SystemExit, match="only gains words"):
        building.playable_words(LANGUAGES["en"], "AEIOU")


def test_the_expander_reads_long_flags(tmp_path, monkeypatch):
    rules = "SET UTF-8\nFLAG long\nSFX S. Y 1\nSFX S. 0 s .\nSFX Sx Y 1\nSFX Sx 0 x .\n"
    (tmp_path / "xx.aff").write_text(rules)
    (tmp_path / "xx.dic").write_text("2\nblog/S. po:nom\njeu/Sx\n")
    monkeypatch.setattr(hunspell, "FOLDER", tmp_path)
    assert set(hunspell.Dictionary("xx").words(9)) == {"blog", "blogs", "jeu", "jeux"}


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("uk", "університет"),
        ("sk", "pravdepodobne"),
        ("sr", "универзитет"),
        ("tr", "öğretmenlerimiz"),
    ],
)
def test_long_words_play(code, word):
    assert LANGUAGES[code].alphabet.spell(word) in ShippedList(code).load()
