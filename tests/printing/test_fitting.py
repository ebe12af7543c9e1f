"""Grids and lists fit their pages, alike throughout a book."""

import json
from collections import Counter
from math import hypot
from xml.etree import ElementTree

import pytest

from scripts.bench.samples import STATES
from tests.printing.printed import book, fonts_of, operands, sheet, type_sizes
from tests.solver.puzzles.test_puzzles import generate

LARGE = {"style": "book", "page_size": "6x9in", "large_print": True}
JOBS = [
    *("carpintero", "enfermera", "periodista", "electricista", "panadero", "abogada", "bombero"),
    *("arquitecta", "fontanero", "peluquera", "veterinario", "cocinero", "maestra", "jardinero"),
]
WAYS = "Las palabras se leen"


def jobs(api, count=14, turn=0, **fields):
    return generate(
        api, [*JOBS[turn:], *JOBS[:turn]][:count], language="es", **{"size": 15, "seed": 1} | fields
    )


def grid_type(page):
    """A grid has more letters than the rest of its page has lines."""
    sizes, size = Counter(), None
    for found, name in page.get_contents().operations:
        if name == b"Tf":
            size = float(found[1])
        sizes[size] += name == b"Tj"
    return sizes.most_common(1)[0][0]


@pytest.mark.parametrize("style", ["book", "worksheet"])
def test_lists_stay_on_their_pages_and_instructions_are_given_at_least_once(api, style):
    puzzles = [
        jobs(api, 14, n, level="medium", size=15 if style == "book" else 14) for n in range(6)
    ]
    printed = book(api, puzzles, solution=False, **LARGE | {"style": style})
    assert len(printed) <= 7
    assert WAYS in printed[0].extract_text()
    assert all(word in page.extract_text() for page in printed[-6:] for word in JOBS)


def test_each_of_a_classes_copies_has_its_instructions(api):
    copies = [jobs(api, level="medium", size=16, seed=seed) for seed in range(3)]
    printed = book(api, copies, solution=False, **LARGE | {"style": "worksheet"})
    assert [WAYS in page.extract_text() for page in printed] == [True, False] * 3


def test_fewer_keys_than_were_asked_for_are_reported(api):
    asked = {"boards": [jobs(api, size=16)["id"]] * 6, **LARGE}
    for count, header in ((6, "4"), (4, None), (None, None)):
        response = api.post("/sheets", json=asked | {"keys_per_page": count})
        assert response.headers.get("keys-per-page") == header


def test_instructions_are_repeated_where_they_cost_nothing(api):
    printed = book(api, [jobs(api, 6, level="medium")] * 3, solution=False, **LARGE)
    assert [WAYS in page.extract_text() for page in printed] == [True] * 3


def test_instructions_in_front_say_which_puzzles_they_are_for(api):
    puzzles = [
        jobs(api, 14, n, level=level, size=16)
        for n, level in enumerate(("medium", "medium", "hard", "medium"))
    ]
    front, *others = book(api, puzzles, solution=False, **LARGE | {"style": "worksheet"})
    assert f"1–2, 4: {WAYS}" in front.extract_text()
    assert f"3: {WAYS}" in front.extract_text()
    assert len(others) == 4


def test_a_list_that_runs_over_is_reported_with_what_would_fit(api):
    def continued(count, size):
        puzzles = [generate(api, STATES[:2], size=9), generate(api, words[:count], size=size)]
        response = api.post("/sheets", json={"boards": [each["id"] for each in puzzles], **LARGE})
        return json.loads(response.headers.get("continued-lists", "[]"))

    words = [first + second + "ox" for first in "bcdfgh" for second in "aeiouy"] + ["abracadabras"]
    ((place, fitting, side),) = continued(len(words), 16)
    assert (place, 0 < fitting < len(words), 0 < side < 16) == (1, True, True)
    assert continued(fitting, 16) == continued(len(words), side) == []


@pytest.mark.parametrize("page_size", ["8.5x11in", "6x9in", "11x8.5in"])
@pytest.mark.parametrize("size", [9, 15])
@pytest.mark.parametrize("count", [4, 14, 30])
def test_large_print_never_shrinks_a_grids_letters(shared_api, page_size, size, count):
    words = [first + second + "b" for first in "cdfhjl" for second in "aeiou"][:count]
    puzzle = generate(shared_api, words, size=size, seed=1)
    usual, large = (
        grid_type(sheet(shared_api, puzzle, page_size=page_size, large_print=is_large)[0])
        for is_large in (False, True)
    )
    assert large >= max(usual - 0.01, 16)


def test_keys_per_page_wins_over_large_print_if_it_is_given(api):
    puzzles = [jobs(api)] * 4
    *_, keys = printed = book(api, puzzles, keys_per_page=4, **LARGE)
    assert len(printed) == 5
    assert 7 <= grid_type(keys) < 16 <= grid_type(printed[0])
    assert all(min(type_sizes(page)) >= 16 for page in book(api, puzzles, **LARGE))


@pytest.mark.parametrize("large_print", [False, True])
def test_grids_of_one_size_have_one_size_and_place(api, large_print):
    puzzles = [
        generate(api, STATES[:3], size=17),
        generate(api, STATES[:24], size=17, title="A title so long that it is wrapped " * 2),
        generate(api, STATES[:9], size=17, message="well done"),
    ]
    printed = book(api, puzzles, page_size="8.5x11in", large_print=large_print, keys_per_page=1)
    for same_kind in (printed[:3], printed[3:]):
        outlines = [operands(page, b"m") for page in same_kind]
        corners = [{tuple(point) for point in outline} for outline in outlines]
        assert len(set.intersection(*corners)) >= 3
        assert len({grid_type(page) for page in same_kind}) == 1


def test_a_sorted_list_is_in_the_languages_order(api):
    words = ["oso", "ñu", "Águila", "nutria", "zorro"]
    puzzle, expected = (
        generate(api, words, language="es"),
        ["Águila", "nutria", "ñu", "oso", "zorro"],
    )
    image = api.get(f"/boards/{puzzle['id']}/image", params={"sort": True}).text
    in_image = [text.strip() for text in ElementTree.fromstring(image).itertext()]
    assert [text for text in in_image if text in words] == expected
    for page in (sheet(api, puzzle, sort=True)[0], book(api, [puzzle], sort=True)[0]):
        assert [word for word in page.extract_text().split() if word in words] == expected


def test_sorted_clues_keep_their_answers_and_tell_nothing_of_them(api):
    puzzle = generate(api, ["ant", "bee", "cow"], clues=["Works hard", "Stings", "Moos"])
    clues, key = (page.extract_text() for page in sheet(api, puzzle, sort=True, solution=True))
    assert clues.index("Moos") < clues.index("Stings") < clues.index("Works")
    assert key.index("cow") < key.index("bee") < key.index("ant")


def test_bold_letters_and_a_grid_without_lines(api):
    puzzle = generate(api, STATES[:3], size=9)
    path = f"/boards/{puzzle['id']}/image"
    usual, changed = api.get(path).text, api.get(f"{path}?bold=true&grid_lines=false").text
    assert (usual.count("bold"), changed.count("bold")) == (0, 81)
    assert (usual.count("<path"), changed.count("<path")) == (2, 1)
    (lined,), (bare,) = sheet(api, puzzle), sheet(api, puzzle, grid_lines=False, bold=True)
    assert len(operands(lined, b"m")) - len(operands(bare, b"m")) == 16
    assert any("Bold" in font["/BaseFont"] for font in fonts_of(bare))
    assert operands(lined, b"Tf") != operands(bare, b"Tf")


@pytest.mark.parametrize("size", range(12, 24))
def test_an_answers_loop_is_thick_enough_for_a_press(shared_api, size):
    puzzles = [generate(shared_api, STATES[:8], size=size, seed=1)] * 2
    key = book(shared_api, puzzles, style="book", page_size="6x9in")[-1]
    widths, scale = [], 1
    for found, name in key.get_contents().operations:
        scale = hypot(*found[:2]) if name == b"cm" else 1 if name == b"Q" else scale
        widths += [found[0] * scale] if name == b"w" else []
    assert min(widths) >= 0.75
