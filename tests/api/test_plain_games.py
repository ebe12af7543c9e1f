"""With no option given, a game pays for the right words and gives nothing away."""

import io

import pytest
from pypdf import PdfReader

from tests.api.test_share_answers import PAST, along, share
from tests.support import invalid, new_board, ok, refused, search


def guess(api, url, word, path=None):
    return ok(api.post(f"{url}/search", json={"word": word, "path": path}))


def texts(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def reasons_in_a_round(api, board, words, **fields):
    body = {"players": [{"name": "red", "words": words}], **fields}
    (player,) = ok(api.post(f"/boards/{board['id']}/score", json=body))["players"]
    return [ruling["reason"] for ruling in player["words"]]


@pytest.mark.parametrize("fields", [{"seed": 7}, {"rows": ["EGLA", "LATE"]}])
def test_players_are_judged_by_the_list_that_gives_their_answers(api, fields):
    board = new_board(api, **fields)
    url = share(api, board, answers_at=PAST)
    assert ok(api.get(url))["dictionary"] == "en"
    assert guess(api, url, "egla")["reason"] == "not_in_dictionary"
    assert all(guess(api, url, w["word"])["found"] for w in ok(api.get(f"{url}/answers"))["words"])
    assert reasons_in_a_round(api, board, ["egla"], as_player=True) == ["not_in_dictionary"]
    assert search(api, board, "egla")["found"]
    assert reasons_in_a_round(api, board, ["egla"]) == [None]


@pytest.mark.parametrize(
    ("fields", "query"),
    [({"language": "it"}, "it?language=it"), ({"exact_letters": True}, "en?exact_letters=true")],
)
def test_a_share_with_no_list_to_judge_by_is_refused_with_the_cure(api, fields, query):
    board = new_board(api, ["GATTO"], **fields)
    detail = refused(api.post(f"/boards/{board['id']}/shares"), 422, "unknown_dictionary")
    assert query.partition("?")[2] in detail
    ok(api.put(f"/dictionaries/{query}", content="gatto"), 201)
    assert guess(api, share(api, board), "gatto")["found"]


def test_a_round_on_a_puzzle_pays_for_its_listed_words(api):
    board = new_board(api, ["ZELDA"], words=["Zelda"])
    assert reasons_in_a_round(api, board, ["zelda", "zel"]) == [None, "not_listed"]
    assert reasons_in_a_round(api, board, ["zelda", "zel"], as_player=False) == [None, None]


@pytest.mark.parametrize("goals", [{}, {"min_words": 1}])
def test_a_roll_refuses_to_plant_a_word_that_its_dictionary_would_refuse(api, goals):
    order = {"contains": "zelda", "seed": 1, **goals}
    detail = invalid(api.post("/boards", json=order | {"dictionary": "en"}), "/contains")
    assert "not in the dictionary en" in detail
    assert search(api, new_board(api, **order), "zelda")["found"]


def test_a_bonus_on_dice_is_a_word_that_counts_and_is_not_common(api):
    board = new_board(api, seed=7)
    url = share(api, board)
    bonuses = {word: guess(api, url, word)["bonus"] for word in ("gentle", "flotel", "egla", "zax")}
    assert bonuses == {"gentle": False, "flotel": True, "egla": False, "zax": False}
    assert search(api, board, "flotel", dictionary="en")["bonus"]
    polish = new_board(api, ["KOT"], language="pl")  # It has no list of common words.
    assert not guess(api, share(api, polish), "kot")["bonus"]


@pytest.mark.parametrize("family_friendly", [None, False])
def test_an_offensive_word_is_never_a_bonus(api, family_friendly):
    rules = {"dictionary": "en", "family_friendly": family_friendly}
    url = share(api, new_board(api, ["SHIT", "SHIP", "TEAS"], words=["teas"], **rules))
    assert not guess(api, url, "shit", along(0, 0, 4))["bonus"]
    assert guess(api, url, "ship", along(1, 0, 4))["bonus"]


@pytest.mark.parametrize("path", [along(0, 0, 1) * 2, along(0, 2, 4)])
def test_a_short_guess_with_a_bad_path_does_not_tell_whether_it_is_listed(api, path):
    url = share(api, new_board(api, ["OXEN"], words=["ox"], min_length=3), list="none")
    listed, other = (str(guess(api, url, word, path)).replace(word, "") for word in ("OX", "AX"))
    assert listed == other


@pytest.mark.parametrize("clues", [["It swims", ""], None])
def test_a_list_of_clues_never_prints_a_word(api, clues):
    order = {"words": ["otter", "zelda"], "clues": clues}
    board = ok(api.post("/boards/generate", json=order), 201)["id"]
    book = {"boards": [board], "list": "clues", "solution": False}
    for shown in (
        api.get(f"/boards/{board}/image?list=clues").text,
        "".join(texts(api.get(f"/boards/{board}/sheet?list=clues").content)),
        "".join(texts(api.post("/sheets", json=book).content)),
    ):
        assert ("(5)" in shown, "zelda" in shown, "otter" in shown) == (True, False, False)
    assert "zelda" in texts(api.get(f"/boards/{board}/sheet?list=clues&solution=true").content)[-1]


@pytest.mark.parametrize(("before", "after"), [("a:1,b:2", "b:2"), ("a:1", {}), ({}, "b:2")])
def test_a_share_stops_while_nobody_could_revoke_it(make_api, redis_url, before, after):
    api = make_api(redis_url=redis_url, api_keys=before)
    api.headers["authorization"] = "Bearer 1"
    url = share(api, new_board(api), answers_at=PAST)
    later = make_api(redis_url=redis_url, api_keys=after)
    for response in (
        later.get(url),
        later.get(f"{url}/answers"),
        later.post(f"{url}/search", json={"word": "cat"}),
    ):
        refused(response, 404, "share_not_found")
    ok(make_api(redis_url=redis_url, api_keys=before and "a:changed").get(url))


def test_a_share_pays_for_no_word_that_its_counts_leave_out(api):
    assert guess(api, share(api, new_board(api, ["CATS"])), "at")["reason"] == "too_short"
    assert guess(api, share(api, new_board(api, ["CATS"], min_length=2)), "at")["found"]


def test_a_share_in_another_script_than_its_list_is_refused(api):
    response = api.post(f"/boards/{new_board(api, ['кот'])['id']}/shares")
    assert "`language`" in refused(response, 422, "unknown_dictionary")
    assert guess(api, share(api, new_board(api, ["кот"], language="ru")), "кот")["found"]
