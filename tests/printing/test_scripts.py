"""Sheets and pictures in scripts other than Latin, Greek and Cyrillic."""

import pathlib
import re

import pytest

from service.printing.fonts import fonts_with
from service.printing.shaping import Shaper
from tests.printing.printed import book, fonts_of, shaped, sheet
from tests.printing.test_svg import found, picture
from tests.solver.puzzles.test_puzzles import generate
from tests.support import invalid, new_board, require_file

WORDS = {
    "Hebrew": ["כלב", "חתול", "תרנגול"],
    "Arabic": ["كلب", "حصان", "دجاجة"],
    "Devanagari": ["क्षति", "विद्यालय", "राष्ट्र"],
    "Tamil": ["கோயில்", "கௌரவம்", "தொலைபேசி"],
    "Telugu": ["కృష్ణ", "పుస్తకం", "విద్యార్థి"],
    "Thai": ["สุนัข", "ช้าง", "น้ำ"],
}
CJK_FONT = pathlib.Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")


@pytest.fixture
def shaper():
    return Shaper(fonts_with(None))


@pytest.mark.parametrize("script", WORDS)
def test_a_script_prints_in_its_shipped_font_and_fits_its_cells(api, shaper, script):
    puzzle = generate(api, WORDS[script], size=8)
    (page,) = sheet(api, puzzle)
    pieces = shaped(page)
    tiles = [tile for row in puzzle["rows"] for tile in row]
    assert sorted(piece.text for piece in pieces) == sorted(tiles + WORDS[script])
    assert any(script in font["/BaseFont"] for font in fonts_of(page))
    for text in found(picture(api, puzzle), "text")[: len(tiles)]:
        assert sum(shaper.measure(text.text)) * float(text.get("font-size")) < 36


def test_letters_are_joined_and_stacked(shaper):
    def glyphs(text):
        return [glyph.id for glyph in shaper.shape(text, False, False)]

    assert len(glyphs("क्ष")) == 1
    assert not set(glyphs("بعب")) & set(glyphs("ب ع"))
    assert glyphs("அ" + "கோ")[2] == glyphs("க")[0]  # The vowel is written on both sides.
    assert len(glyphs("אל")) == 2  # Noto has a ligature for these, which is not for ordinary text.


def test_a_number_keeps_its_order_in_a_title_that_reads_from_the_right(shaper):
    text = "حيوانات 12"
    drawn = "".join(text[glyph.source] for glyph in shaper.shape(text, True, True))
    assert re.sub(r"(.)\1+", r"\1", drawn) == "12 " + "حيوانات"[::-1]


@pytest.mark.parametrize("script", ["Hebrew", "Arabic"])
def test_words_read_from_the_right_on_paper_and_on_screen(api, script):
    word = WORDS[script][1]
    puzzle = generate(api, [word], directions=["E"], height=1, width=len(word))
    assert (puzzle["right_to_left"], puzzle["rows"]) == (True, [list(word)])
    (page,) = sheet(api, puzzle)
    on_paper = [(piece.x, piece.text) for piece in shaped(page)[: len(word)]]
    svg = picture(api, puzzle, solution=True)
    on_screen = [(float(text.get("x")), text.text) for text in found(svg, "text")[: len(word)]]
    for letters in (on_paper, on_screen):
        assert "".join(letter for _, letter in sorted(letters, reverse=True)) == word
    start = float(found(svg, "polyline")[0].get("points").partition(",")[0])
    assert start == pytest.approx(max(on_screen)[0], abs=1)
    assert "Words run right to left." in page.extract_text()


def test_a_list_that_reads_from_the_right_starts_there(api):
    words = [first + second for first in "אבג" for second in "דהוז"]
    (page,) = sheet(api, generate(api, words, clues=[f"רמז {word}" for word in words]))
    x_of = {piece.text: piece.x for piece in shaped(page)}
    assert x_of["1."] > x_of["רמז אד (2)"] > x_of["12."] > x_of["רמז גז (2)"]


def test_a_book_that_reads_from_the_right_is_bound_on_the_right(api):
    first, second = book(api, [generate(api, WORDS["Hebrew"])] * 2, style="book", solution=False)
    assert shaped(first)[-1].x < shaped(second)[-1].x


@pytest.mark.parametrize("style", ["worksheet", "book"])
def test_with_wording_a_sheet_has_no_english(api, style):
    wording = {"instructions": "शब्द खोजो", "name": "नाम", "date": "दिनांक", "answers": "उत्तर"}
    puzzle = generate(api, WORDS["Devanagari"])
    printed = book(api, [puzzle] * 2, wording=wording, style=style)
    assert not re.search("[A-Za-z]", "".join(page.extract_text() for page in printed))
    typed = " ".join(piece.text for page in printed for piece in shaped(page))
    expected = ["instructions", "answers"] if style == "book" else wording
    assert all(wording[name] in typed for name in expected)


def test_emoji_and_arrows_print(api):
    puzzle = generate(api, ["gato"], title="Animales 🐱", clues=["miau → felino 👩🏽‍🌾"])
    (page,) = sheet(api, puzzle)
    title, clue = shaped(page)
    assert (title.text, len(title.glyphs)) == ("Animales 🐱", 10)
    assert "→" in clue.text


def test_a_refusal_names_the_text_that_has_the_character(api):
    puzzle = generate(api, ["cat", "dog"], clues=["purrs", "in Chinese, 犬"])
    response = api.get(f"/boards/{puzzle['id']}/sheet")
    assert all(part in response.json()["detail"] for part in ["U+72AC", "in Chinese", "FONTS"])
    asked = {"boards": [generate(api, ["cat"])["id"]]}
    invalid(api.post("/sheets", json=asked | {"title": "犬"}), "/title")
    invalid(api.post("/sheets", json=asked | {"wording": {"name": "犬"}}), "/wording/name")


def test_the_fonts_folder_adds_scripts_and_a_damaged_file_does_no_harm(make_api, tmp_path):
    require_file(CJK_FONT)
    (tmp_path / "damaged.ttf").write_bytes(CJK_FONT.read_bytes()[:5000])
    (tmp_path / "empty.ttf").touch()
    (tmp_path / "korean.ttc").symlink_to(CJK_FONT)
    api = make_api(fonts=tmp_path)
    (page,) = sheet(api, new_board(api, ["고양이", "ねこ猫"], title="Cats"))
    assert [piece.text for piece in shaped(page)] == list("고양이ねこ猫")
    assert any("WenQuanYi" in font["/BaseFont"] for font in fonts_of(page))
