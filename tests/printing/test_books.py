"""Books must meet Amazon KDP's rules for an interior. Lengths are in points."""

import re
import subprocess

import pytest
from PIL import Image, ImageOps

from scripts.bench.samples import STATES
from tests.printing.printed import book, fonts_of, operands, sheet, texts, type_sizes
from tests.solver.puzzles.test_puzzles import generate
from tests.support import invalid, require_program

INCH = 72
SIX_BY_NINE = {"style": "book", "page_size": "6x9in"}


@pytest.fixture
def puzzles(api):
    clues = [f"the state that was the {n}th in a list of them" for n in range(8)]
    return [
        generate(api, STATES[:8], size=15, title="Eight", clues=clues, message="well done"),
        generate(api, STATES[8:20], size=17, title="A title so long that it must be wrapped " * 2),
        generate(api, STATES[20:26], winding=True),
        generate(api, STATES[26:32], shape="heart"),
        generate(api, STATES[32:40]),
    ]


def inked_margins(content, folder):
    """Renders each page, and returns its blank margins: left, top, right and bottom."""
    require_program("pdftoppm")
    subprocess.run(["pdftoppm", "-r", "72", "-gray", "-", folder / "p"], input=content, check=True)
    for path in sorted(folder.glob("p-*")):
        with Image.open(path) as page:
            left, top, right, bottom = ImageOps.invert(page).getbbox()
            yield left, top, page.width - right, page.height - bottom


@pytest.mark.parametrize(
    ("first_page", "gutter"), [(1, 0.375), (148, 0.5), (299, 0.625), (501, 0.75), (800, 0.875)]
)
def test_nothing_is_printed_in_a_margin_or_the_gutter(api, puzzles, tmp_path, first_page, gutter):
    asked = {"boards": [each["id"] for each in puzzles], "title": "Fifty States " * 7}
    response = api.post("/sheets", json=asked | SIX_BY_NINE | {"first_page": first_page})
    margins = list(inked_margins(response.content, tmp_path))
    assert len(margins) >= 7
    for number, (left, top, right, bottom) in enumerate(margins, first_page):
        inside, outside = (left, right) if number % 2 else (right, left)
        assert inside >= (gutter + 0.2) * INCH
        assert min(outside, top, bottom) >= 0.25 * INCH


def test_the_gutter_allows_for_pages_that_long_lists_add(api):
    puzzle = generate(api, STATES, clues=["lorem ipsum " * 16] * 50, size=25)
    printed = book(api, [puzzle] * 110, solution=False, **SIX_BY_NINE)
    assert 500 < len(printed) <= 700
    assert min(x for _, x, _ in texts(printed[0])) >= 0.875 * INCH


def test_a_book_has_embedded_fonts_legible_type_and_one_ink(api, puzzles):
    for page in book(api, puzzles, keys_per_page=6, **SIX_BY_NINE):
        assert (page.mediabox.width, page.mediabox.height) == (6 * INCH, 9 * INCH)
        assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts_of(page))
        assert min(type_sizes(page)) >= 7
        assert all(len(set(colour)) == 1 for colour in operands(page, b"RG"))
        assert not re.search("Name:|Date:", page.extract_text())


def test_each_key_gives_the_page_of_its_puzzle(api, puzzles):
    long = generate(api, STATES[:20], clues=["lorem ipsum " * 16] * 20, title="Long")
    printed = book(api, [puzzles[0], long, puzzles[4]], first_page=5, **SIX_BY_NINE)
    lines = {n: page.extract_text().splitlines() for n, page in enumerate(printed, 5)}
    assert all(page[-1].endswith(str(number)) for number, page in lines.items())
    keys = re.findall(r"(\d\. [\w ]+) ·.*? p\. (\d+)", "\n".join(map("\n".join, lines.values())))
    assert [title for title, _ in keys] == ["1. Eight", "2. Long", "3. Word search"]
    assert all(lines[int(number)][0] == title for title, number in keys)
    assert int(keys[2][1]) > 7


def test_a_list_that_goes_on_to_another_page_faces_its_grid(api):
    clues = [f"clue {n} is long enough for two lines of large print" for n in range(10)]
    puzzle = generate(api, STATES[:10], clues=clues, size=13)
    printed = book(api, [puzzle] * 2, large_print=True, solution=False, **SIX_BY_NINE)
    blank, *others = (page.extract_text() for page in printed)
    assert blank.strip() == "1"
    titles = ["1. Word search", "1. Word search (2)", "2. Word search", "2. Word search (2)"]
    assert [page.splitlines()[0] for page in others] == titles


@pytest.mark.parametrize(("keys_per_page", "key_pages"), [(1, 6), (2, 3), (4, 2), (6, 1)])
def test_keys_per_page(api, keys_per_page, key_pages):
    printed = book(api, [generate(api, STATES[:6])] * 6, keys_per_page=keys_per_page)
    assert len(printed) == 6 + key_pages


def test_large_print_has_no_small_letter_anywhere(api, puzzles):
    large = {"large_print": True, "page_size": "8.5x11in"}
    printed = book(api, puzzles, style="book", title="States", **large)
    printed = [*printed, *sheet(api, puzzles[0], solution=True, **large)]
    assert min(size for page in printed for size in type_sizes(page)) >= 16


def test_a_grid_too_large_for_large_print_is_told_what_would_fit(api):
    puzzle = generate(api, STATES[:8], size=24)
    asked = {"large_print": True, **SIX_BY_NINE}
    detail = invalid(api.post("/sheets", json={"boards": [puzzle["id"]], **asked}), "/boards/0")
    height, width, page_size = re.search(r"holds (\d+)×(\d+).* of (\S+) or more", detail).groups()
    assert book(api, [generate(api, STATES[:8], height=int(height), width=int(width))], **asked)
    assert book(api, [puzzle], **asked | {"page_size": page_size})


def test_every_board_that_cannot_be_printed_is_named(api):
    good, large = generate(api, STATES[:4]), generate(api, STATES[:4], size=50)
    asked = {"boards": [large["id"], good["id"], large["id"]], **SIX_BY_NINE}
    errors = api.post("/sheets", json=asked).json()["errors"]
    assert [error["pointer"] for error in errors] == ["/boards/0", "/boards/2"]


@pytest.mark.parametrize(
    ("page_size", "points"),
    [("8.5x11in", (612, 792)), ("148x210mm", (420, 595)), ("11 × 8.5 IN", (792, 612))],
)
def test_both_routes_take_a_page_size(api, page_size, points):
    puzzle = generate(api, STATES[:4])
    for page in (
        *sheet(api, puzzle, page_size=page_size),
        *book(api, [puzzle], page_size=page_size),
    ):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == points


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("page_size", size) for size in ("6x9", "a5", "0x9in", "6x900in", "")],
        *[("keys_per_page", count) for count in (0, 3, 5)],
        ("first_page", 0),
    ],
)
def test_a_bad_page_option_is_named(api, field, value):
    asked = {"boards": [generate(api, STATES[:4])["id"]], field: value}
    invalid(api.post("/sheets", json=asked), f"/{field}")


@pytest.mark.parametrize("style", ["worksheet", "book"])
@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("page_size", ["4x4in", "48x4in", "4x48in"])
def test_the_longest_texts_on_the_smallest_pages_print_or_are_refused(
    api, style, large_print, page_size
):
    clues, title = ["W" * 200] * 2, "W" * 100
    puzzle = generate(api, ["ox", "emu"], clues=clues, title=title, message="a b c " * 5, size=5)
    asked = {"style": style, "large_print": large_print, "page_size": page_size, "title": title}
    for wording in (None, {"instructions": "W" * 400, "answers": "W" * 40}):
        response = api.post(
            "/sheets", json={"boards": [puzzle["id"]] * 2, "wording": wording, **asked}
        )
        assert response.is_success or "`page_size`" in invalid(response, "/boards/0")
