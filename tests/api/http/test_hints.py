"""A first guess that is wrong gets an error that says what is right."""

import re

import pytest

from service.languages import LANGUAGES
from service.schemas.boards import BoardRequest
from tests.support import invalid, new_board, ok, refused


def names_in(message):
    return re.findall("`(.+?)`", message)


@pytest.mark.parametrize(
    ("path", "body", "pointer", "meant"),
    [
        ("/boards", {"grid": ["cat"]}, "/grid", "rows"),
        ("/boards", {"Board": ["cat"]}, "/Board", "rows"),
        ("/boards", {"minLength": 3}, "/minLength", "min_length"),
        ("/boards", {"dictonary": "en"}, "/dictonary", "dictionary"),
        ("/boards", {"ttl": 60}, "/ttl", "ttl_seconds"),
        ("/boards", {"scoring": {"length": [1]}}, "/scoring/length", "by_length"),
        ("/boards/x/search", {"needle": "cat"}, "/needle", "word"),
        ("/boards/x/score", {"players": [{"name": "a", "word": []}]}, "/players/0/word", "words"),
        ("/combos", {"sequence": "a", "text": "b"}, "/sequence", "keys"),
        ("/combos/resolve", {"sequence": "a"}, "/sequence", "keys"),
        ("/combos/scan", {"events": [{"ctrlKey": True}]}, "/events/0/ctrlKey", "ctrl"),
        ("/combos/bulk", {"combos": [{"keys": "a", "command": "b"}]}, "/combos/0/command", "text"),
        ("/boards/import?lang=es", None, "/lang", "language"),
        ("/boards?grid=cat", None, "/grid", "rows"),
    ],
)
def test_an_unknown_field_leads_to_the_likeliest(shared_api, path, body, pointer, meant):
    detail = invalid(shared_api.post(path, json=body), pointer)
    assert detail.startswith(f"{pointer}: There is no such field.")
    assert names_in(detail)[0] == meant


def test_the_fields_that_exist_are_all_named(shared_api):
    detail = invalid(shared_api.post("/boards", json={"zzz" * 9999: 1}), "/" + "z" * 64)
    assert names_in(detail) == sorted(BoardRequest.model_fields)
    assert names_in(invalid(shared_api.get("/boards/x/image?zzz=1"), "/zzz")).count("id") == 0
    assert names_in(invalid(shared_api.get("/dice?zzz=1"), "/zzz")) == ["language"]
    assert invalid(shared_api.get("/languages?zzz=1"), "/zzz").endswith("There is no such field.")


def test_a_field_of_the_body_sent_in_the_query(api):
    board = f"/boards/{new_board(api, ['cat'])['id']}"
    token = ok(api.post(f"{board}/shares"), 201)["token"]
    for path in (board, f"/shares/{token}"):
        assert "goes in the JSON body" in invalid(api.post(f"{path}/search?word=cat"), "/word")
    assert "JSON body's fields" in invalid(api.post(f"{board}/search?q=cat"), "/q")


@pytest.mark.parametrize(
    ("method", "path", "meant"),
    [
        ("POST", "/boards/", ["/boards"]),
        ("GET", "/boards//", ["/boards"]),
        ("POST", "/boards/x/search/", ["/boards/{id}/search"]),
        ("GET", "/docs/", ["/docs"]),
        ("GET", "/nowhere/", []),
        ("GET", "/play/boards/", []),
        ("GET", "/play/nowhere/", []),
    ],
)
def test_a_trailing_slash(shared_api, method, path, meant):
    assert names_in(refused(shared_api.request(method, path), 404, "not_found")) == meant


@pytest.mark.parametrize("field", ["dictionary", "language"])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((name, "en") for name in ("english", "English", "EN", "en-US", "en_UK", "UK English")),
        *((name, "en") for name in ("eng", "englsh", "inglés", "en-Latn-US")),
        *((name, "es") for name in ("español", "espanol", "spanish", "es-419", "spa")),
        ("Русский", "ru"),
        ("pt-BR", "pt"),
        ("pets", None),
        ("ja-JP", None),
        ("", None),
    ],
)
def test_another_name_for_a_language(shared_api, field, written, meant):
    problem = ok(shared_api.post("/boards", json={field: written}), 422)
    assert problem["errors"][0]["pointer"] == f"/{field}"
    assert re.findall("Did you mean `(.+?)`", problem["detail"]) == ([meant] if meant else [])


def test_each_language_is_known_by_its_own_name(shared_api):
    for code, language in LANGUAGES.items():
        response = shared_api.get("/dice", params={"language": language.name})
        assert f"Did you mean `{code}`" in invalid(response, "/language")


def test_a_dictionary_is_suggested_wherever_one_is_named(shared_api):
    for response, meant in (
        (shared_api.get("/dictionaries/english"), "en"),
        (shared_api.get("/dictionaries/english-common"), "en-common"),
        (shared_api.post("/boards", json={"common_dictionary": "english"}), "en-common"),
        (shared_api.post("/boards", json={"common_dictionary": "español"}), "es-common"),
    ):
        assert names_in(response.json()["detail"]) == [meant]
