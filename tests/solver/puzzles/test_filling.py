"""No letter of a word stands out from the filler."""

import pytest

from tests import reference
from tests.solver.puzzles.test_puzzles import check, generate, runs_spelling, unfit
from tests.support import cells


def filler_of(puzzle):
    taken = {cell for hidden in puzzle["words"] for cell in cells(hidden["path"])}
    rows = enumerate(puzzle["rows"])
    return [tile for r, row in rows for c, tile in enumerate(row) if (r, c) not in taken]


@pytest.mark.parametrize(
    ("language", "words", "telltale"),
    [
        ("es", "ratón perro caballo gallina conejo oveja", "Ó"),
        ("es", "araña perro caballo gallina conejo oveja", "Ñ"),
        ("fr", "éléphant cheval mouton lapin canard poule", "É"),
        ("el", "γάτα σκύλος άλογο πρόβατο κότα", "Ύ"),
        ("en", "H2O oxygen carbon helium sodium copper", "2"),
    ],
)
def test_an_accent_or_a_digit_gives_no_word_away(api, language, words, telltale):
    options = {"language": language, "exact_letters": True, "level": "easy"}
    puzzles = [generate(api, words.split(), seed=seed, **options) for seed in range(20)]
    assert sum(telltale in filler_of(puzzle) for puzzle in puzzles) >= 17


def test_filler_has_no_accents_unless_letters_are_exact(api):
    puzzle = generate(api, ["éléphant", "bébé"], language="fr", size=20)
    assert "".join(filler_of(puzzle)).isascii()


def test_accented_filler_repeats_no_word(api):
    check(generate(api, ["été", "éte", "tée"], language="fr", exact_letters=True, size=20))


def test_an_accent_disguises_no_rude_word(api):
    puzzle = generate(api, ["zázázáz"], exact_letters=True, size=60)
    assert "Á" in filler_of(puzzle)
    plain = [[tile.replace("Á", "A") for tile in row] for row in puzzle["rows"]]
    assert not list(runs_spelling(plain, unfit("en"), reference.MOVES))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(
    ("language", "word", "letter"),
    [("en", "piñata", "Ñ"), ("es", "kiwi", "W"), ("es", "baño", "Ñ")],
)
def test_a_letter_that_catches_the_eye_is_in_the_filler(shared_api, language, word, letter, seed):
    puzzle = generate(shared_api, [word, "cake", "fiesta"], language=language, size=8, seed=seed)
    assert sum(row.count(letter) for row in puzzle["rows"]) >= 3


def test_too_many_winding_letters_are_counted_against_the_cells(api):
    words = ["breakfast", "toasts", "eggs", "juice", "cereal", "bacon", "waffle", "porridge"]
    body = {"words": words, "winding": True, "height": 8, "width": 6}
    problem = api.post("/boards/generate", json=body).json()
    assert (problem["code"], problem["values"]) == (
        "words_do_not_fit",
        {"letters": 49, "cells": 48},
    )
    assert [error["pointer"] for error in problem["errors"]] == ["/words"]
