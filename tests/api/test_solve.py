import pytest

from scripts.bench.samples import BEST_4X4, BEST_5X5
from service.dictionaries import shipped
from tests.support import enable2k, invalid, new_board, ok, search, solve


def words_of(result):
    return [found["word"] for found in result["words"]]


def test_published_scores(api):
    assert ok(api.put("/dictionaries/enable2k", content=enable2k()), 201)["word_count"] == 173_528
    for rows, points, count in [
        (["STR", "EAE", "DLP"], 545, 267),
        (["ABCD", "EFGH", "IJKL", "MNOP"], 18, 16),
        (BEST_4X4, 3625, 1045),
        (BEST_5X5, 10406, 2344),
    ]:
        board = new_board(api, rows, mode="adjacency", dictionary="enable2k")
        for limit in (0, 5000):
            result = solve(api, board, limit=limit)
            assert (result["total_points"], result["word_count"]) == (points, count)


@pytest.mark.parametrize(
    ("language", "real", "unreal"),
    [
        ("en", "blog zen qat colour color", "frin london"),
        ("es", "kilo año pingüino cantábamos", "the"),
    ],
)
def test_built_in_dictionaries(api, language, real, unreal):
    for word in f"{real} {unreal}".split():
        board = new_board(api, [word], dictionary=language)
        assert search(api, board, word)["found"] == (word in real.split())
    listed = ok(api.get(f"/dictionaries/{language}"))["word_count"]
    assert listed == shipped.ShippedList(language).load().word_count


def test_where_the_words_come_from(api):
    puzzle = ok(api.post("/boards/generate", json={"words": ["zzyzx", "ox"], "size": 6}), 201)
    own = solve(api, puzzle)
    assert (own["dictionary"], words_of(own)) == (None, ["ZZYZX", "OX"])
    assert solve(api, puzzle, dictionary="es")["dictionary"] == "es"
    soup = new_board(api, ["GATOS"], language="es")
    assert solve(api, soup)["dictionary"] == "es"
    assert min(map(len, words_of(solve(api, soup)))) == 3
    assert "OS" in words_of(solve(api, soup, min_length=2))
    asked = solve(api, soup, words=["perro", "gato", "Gató", "at"])
    assert (words_of(asked), asked["missing"]) == (["GATO", "AT"], ["PERRO"])
    assert solve(api, soup, words=[])["word_count"] == 0


def test_pages_share_their_totals(api):
    board = new_board(api, BEST_4X4, mode="adjacency")
    whole, page = solve(api, board), solve(api, board, offset=490, limit=600)
    assert page == whole | {"words": whole["words"][490:1090]}
    assert solve(api, board, offset=10**6) == whole | {"words": []}


@pytest.mark.parametrize("letters", [40, 63, 100])
def test_large_alphabets(api, letters):
    row = "".join(chr(0x4E00 + n) for n in range(letters))
    words = [row[at : at + 3] for at in range(letters - 2)]
    board = new_board(api, [row], mode="adjacency")
    assert words_of(solve(api, board, words=words)) == words
    upload = api.put("/dictionaries/wide", content="\n".join(words))
    assert upload.status_code == (201 if letters <= 63 else 422)
    if upload.is_success:
        assert words_of(solve(api, board, dictionary="wide")) == words
        assert search(api, board, words[-1], dictionary="wide")["found"]
        assert not search(api, board, words[-1][::-1], dictionary="wide")["found"]


def test_bad_solves(api):
    url = f"/boards/{new_board(api)['id']}/solve"
    invalid(api.post(url, json={"words": ["cat"], "dictionary": "en"}), "/words")
    invalid(api.post(url, json={"words": ["cat", "c4t"]}), "/words/1")
    invalid(api.post(url, json={"limit": -1}), "/limit")


def test_a_round_is_scored_with_reasons_in_order(api):
    board = new_board(api, ["CATS", "XZRE"], dice="en-4x4", dictionary="en")
    players = [
        {"name": "one", "words": ["c4t", "cat", "CAT.", "at", "at", "dog", "cxz", "cares"]},
        {"name": "two", "words": ["cat", "dog", "cxz", "cats"]},
    ]
    one, two = ok(api.post(f"/boards/{board['id']}/score", json={"players": players}))["players"]
    assert [(word["word"], word["reason"]) for word in one["words"]] == [
        ("c4t", "invalid"),
        ("CAT", "shared"),
        ("CAT", "repeated"),
        ("AT", "too_short"),
        ("AT", "repeated"),
        ("DOG", "not_on_board"),
        ("CXZ", "not_in_dictionary"),
        ("CARES", None),
    ]
    assert (one["points"], two["points"], two["name"]) == (2, 1, "two")
