from datetime import datetime, timedelta
from unittest.mock import Mock

import pytest

from service.api.http import answers
from tests.support import FIGURE, invalid, new_board, ok, refused


def test_no_body_rolls_the_default_dice(any_store):
    response = any_store.post("/boards")
    board = ok(response, 201)
    assert ok(any_store.get(response.headers["location"])) == board
    expected = {"kind": "dice", "dice": "en-4x4", "height": 4, "width": 4, "language": "en"}
    assert (
        board.items() >= (expected | {"mode": "adjacency", "min_length": None, "words": []}).items()
    )
    assert new_board(any_store, seed=board["seed"])["rows"] == board["rows"]
    created, expires = (datetime.fromisoformat(board[f]) for f in ("created_at", "expires_at"))
    assert expires - created == timedelta(days=1)
    assert board["created_at"].endswith("Z")


@pytest.mark.parametrize(
    ("path", "body"),
    [
        (
            "/boards",
            {"rows": [["Qu", "ñ", "#"], ["कि", "й", "ß"]], "mode": "line", "directions": ["S"]},
        ),
        ("/boards", {"dice": "en-6x6", "min_length": 5, "dictionary": "es"}),
        ("/boards/generate", {"words": ["Nueva York", "pingüino"], "language": "es"}),
    ],
)
def test_a_board_is_kept_whole_until_it_is_deleted(any_store, path, body):
    board = ok(any_store.post(path, json=body), 201)
    url = f"/boards/{board['id']}"
    assert ok(any_store.get(url)) == board
    assert new_board(any_store, board["rows"])["rows"] == board["rows"]
    ok(any_store.delete(url), 204)
    for response in (any_store.get(url), any_store.delete(url), any_store.post(f"{url}/solve")):
        refused(response, 404, "board_not_found")


@pytest.mark.parametrize(
    ("row", "tiles"),
    [
        ("AQAZ", "A Q A Z"),
        (" a q  a z ", "A Q A Z"),
        ("E Qu T T", "E QU T T"),
        ("EQuTT", "E QU T T"),
        ("Queso", "Q U E S O"),
        ("QUIT", "Q U I T"),
        ("an\u0303ó#", "A Ñ O #"),
        ("a,b,th", "A B TH"),
    ],
)
def test_ways_to_write_a_row(api, row, tiles):
    assert new_board(api, [row])["rows"] == [tiles.split()]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"])
def test_a_line_break_parts_rows(api, end):
    expected = [list("CAT"), list("DOG"), list("XYZ")]
    for rows in (
        f"cat{end}dog{end}xyz",
        [f"cat{end}dog{end}xyz"],
        [f"c a t{end}d,o,g{end}", list("xyz")],
        f"{end}  cat{end} {end}  dog{end}  xyz{end}{end}",
    ):
        assert new_board(api, rows)["rows"] == expected


def test_one_string_with_no_line_break_is_one_row(api):
    assert new_board(api, "cat")["rows"] == [list("CAT")]


def test_a_soup_need_not_be_square(api):
    board = new_board(api, FIGURE)
    assert (board["kind"], board["height"], board["width"], board["seed"]) == ("soup", 10, 7, None)
    assert board["rows"][4] == list("RDQÑAYI")


@pytest.mark.parametrize(
    ("fields", "dice"),
    [
        ({"size": 5}, "en-5x5"),
        ({"size": 6}, "en-6x6"),
        ({"language": "es"}, "es-4x4"),
        ({"size": 5, "language": "es"}, "es-5x5"),
    ],
)
def test_size_and_language_pick_the_dice(api, fields, dice):
    assert new_board(api, **fields)["dice"] == dice


@pytest.mark.parametrize(
    ("body", "pointer", "cause"),
    [
        ({"rows": []}, "/rows", "1 to 256 rows"),
        ({"rows": [""]}, "/rows/0", "1 to 256 tiles"),
        ({"rows": ["AB", "CDE", "FGH"]}, "/rows/0", "ragged"),
        ({"rows": ["ABC", "DE"]}, "/rows/1", "ragged"),
        ({"rows": ["AB\nCD", "E"]}, "/rows/1", "/rows/1: The grid is ragged"),
        ({"rows": ["AB", "CD\n\nE"]}, "/rows/1", "Line 3: The grid is ragged"),
        ({"rows": ["AB\nCD", ["E", "1"]]}, "/rows/1/1", "not a letter"),
        ({"rows": [["A\nB"]]}, "/rows/0/0", "not a letter"),
        ({"rows": "AB\nC1"}, "/rows", "/rows: Line 2: '1' is not a letter"),
        ({"rows": "\n\n"}, "/rows", "1 to 256 tiles"),
        ({"rows": "A\n" * 300}, "/rows", "1 to 256 rows, not 300"),
        ({"rows": 1}, "/rows", "list"),
        ({"rows": ["A1"]}, "/rows/0", "'1' is not a letter"),
        ({"rows": [["A", "😀"]]}, "/rows/0/1", "not a letter"),
        ({"rows": [["A", ""]]}, "/rows/0/1", "1 to 3 letters"),
        ({"rows": [["ABCD"]]}, "/rows/0/0", "1 to 3 letters"),
        ({"rows": [["A", 1]]}, "/rows/0/1", "string"),
        ({"rows": ["A" * 257]}, "/rows/0", "256"),
        ({"rows": ["A"] * 257}, "/rows", "256"),
        ({"rows": ["A"], "seed": 1}, "/seed", "for a roll"),
        ({"rows": ["A"], "directions": ["E"]}, "/directions", "horizontal"),
        ({"dice": "en-5x5", "size": 4}, "/size", "not 4"),
        ({"dice": "es-4x4", "language": "en"}, "/language", "not en"),
        ({"dice": "xx-4x4"}, "/dice", "en-4x4"),
        ({"size": 257}, "/size", "256"),
        ({"size": True}, "/size", "integer"),
        ({"seed": 2**53}, "/seed", "at most"),
        ({"directions": []}, "/directions", "too few"),
        ({"ttl_seconds": 10**8}, "/ttl_seconds", "at most"),
        ({"a/b": 1}, "/a~1b", "no such field"),
    ],
)
def test_a_bad_board_is_refused_and_not_stored(api, body, pointer, cause):
    assert cause in invalid(api.post("/boards", json=body), pointer)
    assert api.app.state.services.store.ledger.used_bytes == 0


def test_a_board_needs_its_dictionary_to_exist(api):
    refused(
        api.post("/boards", json={"dictionary": "nope"}), 422, "unknown_dictionary", "/dictionary"
    )


def test_a_few_long_paths_are_sent_in_slices(api, monkeypatch):
    monkeypatch.setattr(answers, "streamed", streamed := Mock(wraps=answers.streamed))
    rows = ["A" * 99 + letter for letter in "BCDEFGHIJKLMNOPQRSTUVWXYZ"] * 2
    words = [*rows[:25], *(row[1:] for row in rows[:25])]
    made = api.post("/boards", json={"rows": rows, "words": words})
    fetched = api.get(made.headers["location"])
    found = api.post(
        f"{made.headers['location']}/search", json={"word": "A" * 50, "max_matches": 99}
    )
    assert ok(made, 201) == ok(fetched)
    assert ok(fetched)["words"][1]["path"] == [{"row": 1, "col": col} for col in range(100)]
    assert [len(match["path"]) for match in ok(found)["matches"]] == [50] * 99
    assert streamed.call_count == 3


def test_all_the_work_of_a_request_is_one_job_with_one_budget(api, monkeypatch):
    board, scheduler = new_board(api, ["CAT"]), api.app.state.services.scheduler
    monkeypatch.setattr(scheduler, "run", run := Mock(wraps=scheduler.run))
    ok(api.post("/boards/import", content="CAT\nDOG\nWords:\ncat"), 201)
    new_board(api, ["CAT"], words=["cat"])
    new_board(api, faces=[["A"]] * 4, contains="aaa")
    ok(api.post(f"/boards/{board['id']}/solve", json={"words": ["cat"]}))
    assert run.call_count == 4


@pytest.mark.parametrize("rows", ["sun mop hat", "sun,mop", "ab;cd"])
def test_one_line_that_could_be_several_rows_is_refused(api, rows):
    assert "line breaks" in invalid(api.post("/boards", json={"rows": rows}), "/rows")
    assert new_board(api, [rows])["height"] == 1


def test_a_listed_word_of_several_lines_is_refused(api):
    invalid(api.post("/boards/generate", json={"words": ["emu", "cat\ndog"]}), "/words/1")
    invalid(api.post("/boards", json={"rows": ["CATDOG"], "words": ["cat\r\ndog"]}), "/words/0")
