import pytest

from tests.support import invalid, new_board, ok, refused, search


def test_a_dictionary_is_uploaded_replaced_and_deleted(any_store):
    api, url = any_store, "/dictionaries/pets"
    response = api.put(url, content="cat\nCAT\nr2d2\n")
    entry = {
        "name": "pets",
        "word_count": 1,
        "skipped_count": 1,
        "skipped": ["r2d2"],
        "columns": [],
        "encoding": "utf-8",
    }
    entry |= {"language": "en", "exact_letters": False, "built_in": False}
    assert ok(response, 201) == ok(api.get(response.headers["location"])) == entry
    names = [each["name"] for each in ok(api.get("/dictionaries"))["dictionaries"]]
    assert (names[:2], names[-1]) == (["en", "es"], "pets")
    board = new_board(api, ["CATDOG"], dictionary="pets")
    assert [search(api, board, word)["found"] for word in ("cat", "dog", "ca")] == [
        True,
        False,
        False,
    ]

    refused(api.put(url, content="123\n"), 422, "invalid_file")
    assert ok(api.get(url)) == entry
    ok(api.put(url, content="dog"), 200)
    assert [search(api, board, word)["found"] for word in ("cat", "dog")] == [False, True]

    ok(api.delete(url), 204)
    refused(api.get(url), 404, "dictionary_not_found")
    refused(api.delete(url), 404, "dictionary_not_found")
    refused(api.post(f"/boards/{board['id']}/solve"), 422, "unknown_dictionary")


def test_an_index_dropped_from_the_cache_is_built_again(make_api, store_settings):
    api = make_api(max_cache_bytes=1, **store_settings)
    board = new_board(api, ["CATDOG"])
    for word in ("cat", "dog"):
        ok(api.put(f"/dictionaries/{word}", content=word), 201)
    found = [search(api, board, "cat", dictionary=name)["found"] for name in ("cat", "dog", "cat")]
    assert found == [True, False, True]


@pytest.mark.parametrize("name", ["en", "es"])
def test_an_upload_hides_a_built_in_dictionary_until_it_is_deleted(any_store, name):
    api, url = any_store, f"/dictionaries/{name}"
    board = new_board(api, ["SOLZZZ"], dictionary=name)
    ok(api.put(url, content="zzz"), 201)
    assert [search(api, board, word)["found"] for word in ("sol", "zzz")] == [False, True]
    ok(api.delete(url), 204)
    assert search(api, board, "sol")["found"]
    refused(api.delete(url), 404, "dictionary_not_found")
    assert ok(api.get(url))["built_in"]


def test_names(api):
    for name in (".hidden", "a:b", "a" * 65, "a%0A"):
        assert "1 to 64" in invalid(api.put(f"/dictionaries/{name}", content="cat"), "/name")
