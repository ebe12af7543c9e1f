"""What holds on every route."""

import logging

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from service import __version__
from service.solver import kernel
from tests.support import invalid, new_board, ok, refused, register, resolve

JSON = {"content-type": "application/json"}


def test_health(any_store, store_settings, pytestconfig):
    expected = pytestconfig.getoption("kernel") or (
        "compiled" if kernel.COMPILED else "interpreted"
    )
    store = "redis" if "redis_url" in store_settings else "memory"
    health = {"status": "ok", "version": __version__, "store": store, "kernel": expected}
    assert ok(any_store.get("/health")) == health | {"durable": "data_file" in store_settings}


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b'{"rows": ["\\ud800"]}',
        b'{"size": NaN}',
        b"[" * 100_000,
        b'{"a": "\xff"}',
        b"{}{}",
        b" ",
    ],
)
@pytest.mark.parametrize("headers", [JSON, {}])
def test_broken_json(api, body, headers):
    assert (
        len(refused(api.post("/boards", content=body, headers=headers), 400, "invalid_json")) < 200
    )


@pytest.mark.parametrize(
    "body",
    [
        b"[]",
        b"null",
        b'"x"',
        b'{"size": 1e999}',
        b'{"size": "4"}',
        b'{"seed": 1' + b"0" * 999 + b"}",
    ],
)
def test_json_of_the_wrong_shape(api, body):
    response = api.post("/boards", content=body, headers=JSON)
    refused(response, 422, "invalid_request")
    assert len(response.content) < 500


def test_media_types(api):
    ok(
        api.post(
            "/boards",
            content=b"\xef\xbb\xbf{}",
            headers={"content-type": "Application/JSON; charset=utf-8"},
        ),
        201,
    )
    refused(api.post("/boards", data={"size": 4}), 415, "unsupported_media_type")
    refused(api.post("/boards/import", files={"file": b"AB"}), 415, "unsupported_media_type")
    ok(api.post("/boards/import", content=b"AB", headers=JSON), 201)


def test_unknown_and_repeated_parameters_are_refused(api):
    invalid(api.post("/boards?size=5"), "/size")
    invalid(api.get("/combos?keymaps=a"), "/keymaps")
    invalid(api.get("/combos?keymap=a&keymap=b"), "/keymap")
    invalid(api.get("/combos?text=%ff"), "")


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("PUT", "/boards/x", "DELETE, GET, HEAD, PATCH"),
        ("PUT", "/boards", "GET, HEAD, POST"),
        ("GET", "/boards/import", "POST"),
        ("DELETE", "/combos/resolve", "POST"),
        ("PATCH", "/combos", "DELETE, GET, HEAD, POST"),
    ],
)
def test_wrong_methods(api, method, path, allowed):
    response = api.request(method, path)
    refused(response, 405, "method_not_allowed")
    assert response.headers["allow"] == allowed


def test_head_unknown_routes_and_the_root(api):
    assert api.head("/health").headers["content-length"] == str(len(api.get("/health").content))
    refused(api.get("/nowhere"), 404, "not_found")
    refused(api.delete("/combos/"), 404, "not_found")
    assert "swagger-ui" in api.get("/", follow_redirects=True).text


def test_request_ids_are_in_answers_and_the_log(api, caplog):
    caplog.set_level(logging.INFO, "letter_soup.access")
    ids = [api.get(path).headers["x-request-id"] for path in ("/health", "/a%0Ab%1B?secret")]
    assert ids[0] != ids[1]
    assert caplog.messages[1].startswith(f"127.0.0.1 - {ids[1]} GET /a%0Ab%1B 404 ")
    assert api.get("/health", headers={"x-request-id": "abc-1"}).headers["x-request-id"] == "abc-1"
    assert api.get("/health", headers={"x-request-id": "a b"}).headers["x-request-id"] != "a b"


def test_cors_is_off_unless_set(make_api):
    origin = {"origin": "https://game.example"}
    assert "access-control-allow-origin" not in make_api().get("/dice", headers=origin).headers
    api = make_api(cors_origins="https://game.example/", api_keys="a:secret")
    asking = {
        "access-control-request-method": "POST",
        "access-control-request-headers": "authorization",
    }
    assert api.options("/boards", headers=origin | asking).status_code == 200
    assert (
        api.get("/dice", headers=origin).headers["access-control-allow-origin"] == origin["origin"]
    )
    assert (
        "access-control-allow-origin"
        not in api.get("/dice", headers={"origin": "https://x.example"}).headers
    )


def test_api_keys_are_needed_on_all_but_health_and_docs(make_api):
    api = make_api(api_keys="red:one")
    for path, methods in ok(api.get("/openapi.json"))["paths"].items():
        for method in methods if not path.startswith(("/health", "/shares")) else ():
            refused(api.request(method, path), 401, "unauthorized")
    for value in (b"Bearer two", b"Bearer ", b"Basic one", b"one", b"Bearer \xff"):
        assert (
            api.get("/dice", headers={"authorization": value}).headers["www-authenticate"]
            == "Bearer"
        )
    ok(api.get("/dice", headers={"authorization": "bearer one"}))
    ok(api.get("/health"))
    assert api.get("/docs").status_code == 200


def test_each_key_sees_only_its_own_data(make_api, store_settings):
    api = make_api(api_keys="red:one, blue:two", **store_settings)
    api.headers["authorization"] = "Bearer one"
    ok(api.put("/dictionaries/pets", content="cat"), 201)
    urls = [
        f"/boards/{new_board(api)['id']}",
        f"/combos/{register(api, 'A')['id']}",
        "/dictionaries/pets",
    ]
    api.headers["authorization"] = "Bearer two"
    assert {
        api.request(method, url).status_code for url in urls for method in ("GET", "DELETE")
    } == {404}
    assert not resolve(api, "A")["found"]
    assert all(entry["built_in"] for entry in ok(api.get("/dictionaries"))["dictionaries"])
    refused(api.post("/boards", json={"dictionary": "pets"}), 422, "unknown_dictionary")
    ok(api.delete("/combos?keymap=default"), 204)
    api.headers["authorization"] = "Bearer one"
    assert {api.get(url).status_code for url in urls} == {200}


def test_requests_are_traced_by_route(api, monkeypatch):
    spans, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    monkeypatch.setattr("opentelemetry.trace.get_tracer_provider", lambda: provider)
    api.get("/boards/missing")
    span = spans.get_finished_spans()[-1]
    assert (span.name, span.attributes["http.response.status_code"]) == ("GET /boards/{id}", 404)


def test_a_failure_is_a_problem_with_cors_headers_and_the_requests_id(make_api, caplog):
    api = make_api(cors_origins="*")
    api.app.get("/broken")(lambda: 1 / 0)
    response = api.get("/broken", headers={"origin": "https://game.example"})
    request_id = response.headers["x-request-id"]
    assert request_id in refused(response, 500, "internal_error")
    assert request_id in caplog.text
    assert response.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize(
    ("allowed", "origin", "matches"),
    [
        ("HTTPS://Game.Example:443", "https://game.example", True),
        (["http://game.example"], "http://GAME.example:80", True),
        ("https://game.example", "https://game.example:80", False),
        ("https://game.example:8443", "https://game.example", False),
        ("https://game.example", "https://gameXexample", False),
    ],
)
def test_origins_match_whatever_their_case_or_default_port(make_api, allowed, origin, matches):
    headers = make_api(cors_origins=allowed).get("/dice", headers={"origin": origin}).headers
    assert (headers.get("access-control-allow-origin") == origin) == matches


def test_head_of_the_docs(api):
    assert api.head("/docs").status_code == 200


@pytest.mark.parametrize(
    "headers", [{"content-length": "20"}, {"transfer-encoding": "chunked", "upgrade": "h2c"}]
)
def test_a_body_that_is_declared_and_not_delivered_is_refused(api, headers):
    assert "did not arrive" in invalid(api.post("/boards", headers=headers), "")


def test_no_body_is_an_empty_object_whatever_its_type(api):
    ok(api.post("/boards", headers={"content-type": "application/x-www-form-urlencoded"}), 201)


def test_the_play_page_is_public_and_has_a_strict_policy(make_api):
    api = make_api(api_keys="red:one")
    for path in ("/play", "/play/main.js"):
        assert api.get(path).headers["content-security-policy"].startswith("default-src 'none';")
    refused(api.get("/play/none.js"), 404, "not_found")


def test_long_answers_and_the_pages_files_are_compressed(api):
    board = f"/boards/{new_board(api, size=12, seed=1)['id']}"
    for method, path, encoding in (
        ("POST", f"{board}/solve", "gzip"),
        ("GET", f"{board}/image", "gzip"),
        ("GET", "/play/game.js", "gzip"),
        ("GET", f"{board}/sheet", None),
        ("GET", "/health", None),
    ):
        answer = api.request(method, path, headers={"Accept-Encoding": "gzip"})
        plain = api.request(method, path, headers={"Accept-Encoding": "identity"})
        assert answer.headers.get("content-encoding") == encoding
        assert (answer.content, plain.headers.get("content-encoding")) == (plain.content, None)
