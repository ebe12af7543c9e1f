from itertools import pairwise
from xml.etree import ElementTree

from tests.support import invalid, new_board, ok


def picture(api, board, **query):
    response = api.get(f"/boards/{board['id']}/image", params=query)
    assert response.headers["content-type"] == "image/svg+xml"
    return ElementTree.fromstring(response.content)


def found(svg, tag):
    return svg.findall(f".//{{http://www.w3.org/2000/svg}}{tag}")


def test_tiles_are_drawn_and_a_path_goes_through_its_letters(api):
    board = new_board(api, ["Qu I #", "Ñ T A"], dice="es-4x4")
    svg = picture(api, board, word="quita")
    x_of = {text.text: text.get("x") for text in found(svg, "text")}
    assert list(x_of) == ["QU", "I", "Ñ", "T", "A"]
    (band,) = found(svg, "polyline")
    xs = [point.split(",")[0] for point in band.get("points").split()]
    assert xs == [x_of[tile] for tile in ("QU", "I", "T", "A")]
    assert found(picture(api, board, word="quita", mode="horizontal"), "polyline") == []
    invalid(api.get(f"/boards/{board['id']}/image?word=<b>"), "/word")


def test_a_puzzle_lists_its_words_as_typed_and_hides_the_answers_until_asked(api):
    words = ["Nueva York", "pingüino", "l'eau", "a\x1fb"]
    puzzle = ok(api.post("/boards/generate", json={"words": words, "size": 10}), 201)
    sheet = picture(api, puzzle)
    assert [text.text for text in found(sheet, "text")[100:]] == [*words[:3], "a b"]
    assert found(sheet, "polyline") == []
    assert len(found(picture(api, puzzle, solution=True), "polyline")) == 4


def test_a_message_has_a_blank_for_each_letter_in_words(api):
    body = {"words": ["cat", "dog"], "message": "Well done, you!"}
    blanks = found(picture(api, ok(api.post("/boards/generate", json=body), 201)), "path")[-1]
    starts = [float(run.partition(",")[0]) for run in blanks.get("d").split("M")[1:]]
    gaps = [after - before for before, after in pairwise(starts)]
    drawn = "_" + "".join(" _" if gap != min(gaps, key=abs) else "_" for gap in gaps)
    assert drawn == "____ ____ ___"
