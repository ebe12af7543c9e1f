import re
import subprocess
from collections import Counter
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts import servers
from scripts.bench.samples import ELEMENTS, STATES
from service.languages import LANGUAGES
from tests.printing.printed import pages, read, sheet, texts
from tests.solver.puzzles.test_puzzles import generate
from tests.support import invalid, new_board, refused


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
@pytest.mark.parametrize(("words", "side"), [(STATES[:5], 10), (STATES + ELEMENTS[:10], 30)])
def test_a_sheet_fills_one_page(api, paper, size, words, side):
    puzzle = generate(api, words, size=side, title="States <&>")
    (page,) = sheet(api, puzzle, paper=paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    text = page.extract_text()
    assert all(part in text for part in ["States <&>", "Name:", "Date:", "any direction", *words])
    assert Counter(text) >= Counter("".join(map("".join, puzzle["rows"])))
    heights = [y for _, _, y in texts(page)]
    assert 35 < min(heights) < 170
    assert size[1] - 90 < max(heights) < size[1] - 35
    fonts = page["/Resources"]["/Font"].values()
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_long_clues_go_on_to_more_pages_and_the_key_has_their_answers(api):
    clues = [f"start{n} " + "lorem ipsum " * 14 + f"end{n}" for n in range(50)]
    puzzle = generate(api, STATES, clues=clues, message="Bravo!")
    printed = [page.extract_text() for page in sheet(api, puzzle, solution=True)]
    for n in range(50):
        (page,) = [text for text in printed if f"start{n} " in text]
        assert f"end{n}" in page
    assert [at for at, text in enumerate(printed) if "Wyoming" in text] == [len(printed) - 1]
    assert "Bravo!" in printed[-1]
    assert "wyoming" in sheet(api, puzzle, list="words", lower_case=True)[0].extract_text()
    (bare,) = sheet(api, puzzle, list="none")
    assert "lorem" not in bare.extract_text()
    picture = api.get(f"/boards/{puzzle['id']}/image").text
    assert ("lorem" in picture, "Wyoming" in picture) == (True, False)


def check_prints_whole(api, puzzle, entries, **query):
    """Each entry is on the sheet, within its margins, and in the picture."""
    printed = sheet(api, puzzle, **query)
    assert all(40 < x < 570 and 35 < y < 800 for page in printed for _, x, y in texts(page))
    placed = []
    for page in map(texts, printed):  # The heading of a later page may fall inside a long entry.
        ends = [at for at, (text, *_) in enumerate(page[:6], 1) if re.search(r"\(\d+\)$", text)]
        is_later_page = placed and ends and not re.match(r"\d+\.$", page[0][0])
        placed += page[ends[0] :] if is_later_page else page
    picture = api.get(f"/boards/{puzzle['id']}/image").text
    for text in ("".join(text for text, *_ in placed), unescape(re.sub("<.*?>", "", picture))):
        unspaced = "".join(text.split())
        assert all("".join(entry.split()) in unspaced for entry in entries)


def test_an_entry_taller_than_a_page_flows_on(api):
    words = ["cat" + "—" * 1700, "dog", "pig", "hen"]
    check_prints_whole(api, generate(api, words), words)
    clues = [f"{n} " + "lorem ipsum " * 16 for n in range(40)]
    check_prints_whole(api, generate(api, ["cat"] * 40, clues=clues), clues)


repeated = st.builds(
    lambda text, times: (text * times)[:200], st.text("Wi жé—", max_size=9), st.integers(1, 200)
)


@settings(max_examples=30)
@given(
    st.lists(st.tuples(st.sampled_from(STATES[:4]), st.integers(0, 2000), repeated), min_size=1),
    st.booleans(),
    repeated,
    st.sampled_from([12, 56, 60]),
    st.sampled_from(["a4", "letter"]),
)
def test_any_list_prints_whole_or_is_refused_with_a_cause(
    shared_api, entries, has_clues, title, side, paper
):
    words = [word + "—" * dashes for word, dashes, _ in entries]
    clues = [f"¿{clue[:198]}?" for *_, clue in entries] if has_clues else None
    puzzle = generate(shared_api, words, clues=clues, title=title[:100] or None, size=side)
    if side == 60:
        response = shared_api.get(f"/boards/{puzzle['id']}/sheet")
        assert "too small to read" in refused(response, 422, "invalid_request")
    else:
        check_prints_whole(shared_api, puzzle, clues or words, paper=paper, solution=True)


def test_more_characters_than_one_subset_of_the_font_holds(api):
    letters = "".join(map(chr, [*range(0x100, 0x149), *range(0x400, 0x482)]))
    clues = [letters[:100], letters[100:]]
    check_prints_whole(api, generate(api, ["cat", "dog"], clues=clues), clues)


def test_a_full_book_of_large_puzzles_with_clues_prints(api):
    clues = ["a large animal that lives on the farm and gives milk"] * 60
    puzzle = generate(api, ELEMENTS[:60], clues=clues, size=30)
    assert len(pages(api.post("/sheets", json={"boards": [puzzle["id"]] * 200}))) >= 250


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_prints_in_its_own_words(shared_api, code):
    language = LANGUAGES[code]
    puzzle = generate(
        shared_api, [language.letters], language=code, directions=["E"], height=1, width=50
    )
    for lower_case in (False, True):
        page, key = sheet(shared_api, puzzle, solution=True, lower_case=lower_case)
        assert language.wording["east"] in page.extract_text()
        assert language.wording["answers"] in key.extract_text()


@pytest.mark.parametrize(
    ("directions", "ways"),
    [
        (["E"], "left to right"),
        (["E", "S"], "left to right or downward"),
        (["E", "S", "SE"], "left to right, downward or diagonally"),
        (None, "in any direction"),
    ],
)
def test_the_directions_are_given_in_a_sentence(api, directions, ways):
    (page,) = sheet(api, generate(api, STATES[:4], directions=directions))
    assert f"Words run {ways}." in page.extract_text()


def test_a_clue_has_its_length_once(api):
    (page,) = sheet(api, generate(api, ["owl", "red fox"], clues=["hoots", "sly (3,3)"]))
    assert re.findall("hoots.*|sly.*", page.extract_text()) == ["hoots (3)", "sly (3,3)"]


def test_dice_and_soups_print_too(api):
    for board in (new_board(api, dice="en-6x6", seed=2**53 - 1), new_board(api, ["Qu A #"])):
        (page,) = sheet(api, board, solution=True)
        assert "QU" in page.extract_text()


def test_what_cannot_be_printed_points_to_the_svg(api):
    for board in (new_board(api, ["猫犬"]), new_board(api, size=60)):
        response = api.get(f"/boards/{board['id']}/sheet")
        assert "SVG" in refused(response, 422, "invalid_request")
        assert api.get(f"/boards/{board['id']}/image").is_success


def test_a_book_is_numbered_and_has_its_keys_at_the_back_four_to_a_page(api):
    ids = [generate(api, STATES[:8], seed=seed)["id"] for seed in range(5)]
    book = [
        p.extract_text() for p in pages(api.post("/sheets", json={"boards": ids, "title": "Mine"}))
    ]
    assert [page.count("Answers") for page in book] == [0] * 5 + [4, 1]
    assert all(
        f"{n}. Word search" in page and f"Mine · {n}" in page for n, page in enumerate(book[:5], 1)
    )
    assert len(pages(api.post("/sheets", json={"boards": ids, "solution": False}))) == 5
    refused(
        api.post("/sheets", json={"boards": [ids[0], "x"]}), 404, "board_not_found", "/boards/1"
    )
    invalid(api.post("/sheets", json={"boards": ids * 41}), "/boards")
    invalid(
        api.post("/sheets", json={"boards": [ids[0], new_board(api, size=60)["id"]]}), "/boards/1"
    )


@pytest.mark.parametrize(("copies", "page_count"), [(1, 2), (6, 8)])
def test_the_command_makes_a_sheet_or_a_grid_for_each_pupil(tmp_path, copies, page_count):
    (tmp_path / "words.txt").write_bytes("ratón: come queso\r\noso polar\r\n".encode("cp1252"))
    command = [*servers.COMMAND, "puzzle", tmp_path / "words.txt", "-o", tmp_path / "out.pdf"]
    command += ["--language", "es", "--shape", "heart", "--copies", str(copies)]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    printed = [page.extract_text() for page in read((tmp_path / "out.pdf").read_bytes())]
    assert (len(printed), "6/6" in result.stderr) == (page_count, copies == 6)
    assert "come queso (5)" in printed[0]
    assert len({text.partition("\n")[2] for text in printed}) == page_count


def test_a_book_of_too_many_cells_is_an_invalid_request(api):
    board = new_board(api, size=50)
    assert "400,000" in invalid(
        api.post("/sheets", json={"boards": [board["id"]] * 161}), "/boards"
    )


@pytest.mark.parametrize("words", [["owl", "zebra", "bee"], ["zebra"]])
def test_a_listed_word_that_is_not_on_the_grid_is_left_off(api, words):
    board = new_board(api, rows=["OWLX", "QBEE"], words=words)
    assert [word["text"] for word in board["words"] if not word["path"]] == ["zebra"]
    book = pages(api.post("/sheets", json={"boards": [board["id"]] * 2}))
    for drawn in (
        api.get(f"/boards/{board['id']}/image", params={"solution": True}).text,
        " ".join(page.extract_text() for page in sheet(api, board, solution=True)),
        " ".join(page.extract_text() for page in book),
    ):
        assert set(re.findall("owl|zebra|bee", drawn)) == set(words) - {"zebra"}
