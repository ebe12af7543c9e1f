import json
import re

import jsonschema_rs
import pytest

from scripts.write_openapi import SPEC
from service.schemas.examples import ANSWERS
from tests.support import new_board, search

COMMITTED = json.loads(SPEC.read_text("utf-8"))
SCHEMAS = COMMITTED["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: (method, path, operation)
    for path, methods in COMMITTED["paths"].items()
    for method, operation in methods.items()
}
VARYING = {"id", "etag", "token", "url", "created_at", "expires_at", "kernel", "version"}


def test_the_committed_spec_is_current(api):
    assert api.get("/openapi.json").json() == COMMITTED, "run `make openapi`"


def test_operation_ids_are_frozen():
    assert set(OPERATIONS) >= {
        *("create_board", "import_board", "generate_board", "get_board", "delete_board"),
        *("draw_board", "list_dice", "search_board", "solve_board", "score_board", "get_health"),
        *("list_dictionaries", "upload_dictionary", "get_dictionary", "delete_dictionary"),
        *("create_combo", "create_combos", "list_combos", "get_combo", "delete_combo"),
        *("clear_keymap", "resolve_combo", "scan_keys", "resolve_batch"),
    }


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_operation_is_described(name):
    _, _, operation = OPERATIONS[name]
    assert all(operation[field] for field in ("tags", "summary", "description"))
    assert operation["summary"].lower() != name.replace("_", " ")
    assert all(parameter["description"] for parameter in operation.get("parameters", ()))
    errors = [answer for status, answer in operation["responses"].items() if status >= "400"]
    assert {media for answer in errors for media in answer["content"]} == {
        "application/problem+json"
    }
    for part in (operation.get("requestBody", {}), *operation["responses"].values()):
        for media, content in part.get("content", {}).items():
            assert "json" not in media or list(content["schema"]) == ["$ref"]


@pytest.mark.parametrize("name", SCHEMAS)
def test_each_schema_has_a_plain_name_and_its_fields_are_described(name):
    assert re.fullmatch("[A-Z][A-Za-z]+", name)
    for part in (SCHEMAS[name], *SCHEMAS[name].get("properties", {}).values()):
        assert part["description"]
        assert part is SCHEMAS[name] or "properties" not in json.dumps(part)


def like(answer, example):
    """The answer without what varies, and with its lists cut to the example's length."""
    if isinstance(answer, dict):
        return {
            key: like(value, example[key]) for key, value in answer.items() if key not in VARYING
        }
    if isinstance(answer, list):
        return [like(item, shown) for item, shown in zip(answer, example, strict=False)]
    return answer


def first_example(content):
    return next(iter(content["examples"].values()))["value"]


def body_of(name):
    return OPERATIONS[name][2]["requestBody"]["content"]["application/json"]


def test_the_core_comes_first():
    assert list(COMMITTED["paths"])[:4] == [
        "/boards",
        "/boards/{id}/search",
        "/combos",
        "/combos/resolve",
    ]
    assert [tag["name"] for tag in COMMITTED["tags"]][:3] == ["boards", "play", "combos"]


def test_the_example_of_a_search_finds_its_word_on_each_example_of_a_board(api):
    examples = body_of("create_board")["examples"]
    boards = [new_board(api, **example["value"]) for example in examples.values()]
    assert [board["kind"] for board in boards] == ["dice", "soup"]
    assert all(
        search(api, board, **first_example(body_of("search_board")))["found"] for board in boards
    )


def test_every_example_works(make_api):
    api = make_api(api_keys="red:one")
    api.headers["authorization"] = "Bearer one"
    assert set(ANSWERS) == set(OPERATIONS)
    real_ids = {}

    def with_real_ids(example):
        text = re.sub(r"[\w.]{16,}", lambda id: real_ids.get(id[0], id[0]), json.dumps(example))
        return json.loads(text)

    for name in ANSWERS:
        method, path, operation = OPERATIONS[name]
        given = {"path": {}, "query": {}}
        for parameter in operation.get("parameters", ()):
            if parameter["in"] == "path":
                given["path"][parameter["name"]] = with_real_ids(first_example(parameter))
            for value in parameter["schema"].get("examples", ()):
                given["query"][parameter["name"]] = value
        body = {
            "json" if "json" in media else "content": with_real_ids(first_example(content))
            for media, content in operation.get("requestBody", {}).get("content", {}).items()
        }
        response = api.request(method, path.format(**given["path"]), params=given["query"], **body)
        assert response.is_success, name
        if (
            shown := operation["responses"][str(response.status_code)]
            .get("content", {})
            .get("application/json")
        ):
            example = shown["example"]
            jsonschema_rs.validate(
                shown["schema"] | {"components": COMMITTED["components"]}, example
            )
            assert like(response.json(), example) == like(example, example), name
            for field in {"id", "token"} & set(example):
                real_ids[example[field]] = response.json()[field]


def test_a_route_with_no_example_still_has_its_errors(api, monkeypatch):
    monkeypatch.delitem(ANSWERS, "create_board")
    responses = api.app.openapi()["paths"]["/boards"]["post"]["responses"]
    assert list(responses) == list(OPERATIONS["create_board"][2]["responses"])
