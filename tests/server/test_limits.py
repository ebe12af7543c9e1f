"""Input at each limit is served, and just past it refused, by a process capped at 1 GiB."""

import json
import socket

import httpx
import pytest

from scripts import servers
from scripts.bench.samples import random_lines
from tests.support import (
    invalid,
    needs_compiled,
    new_board,
    ok,
    refused,
    register,
    require_program,
    search,
    solve,
)

MIB = 1 << 20

pytestmark = [needs_compiled, pytest.mark.release]


@pytest.fixture(scope="module")
def api():
    cap = [require_program("prlimit"), f"--as={1024 * MIB}"]
    with (
        servers.service(wrapper=cap) as server,
        httpx.Client(base_url=server.url, timeout=120) as client,
    ):
        yield client


def test_grid_and_word(api):
    board = new_board(api, ["A" * 256] * 256, mode="line")
    assert len(search(api, board, "A" * 256, max_matches=10_000)["matches"]) == 514
    assert len(search(api, board, "A" * 200, max_matches=10_000)["matches"]) == 10_000
    assert (
        len(search(api, board, "A" * 256, mode="adjacency", max_matches=10_000)["matches"])
        == 10_000
    )
    invalid(api.post(f"/boards/{board['id']}/search", json={"word": "A" * 257}), "/word")
    invalid(api.post("/boards", json={"size": 257}), "/size")


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_largest_roll_is_solved_and_drawn(api, language):
    board = new_board(api, size=256, language=language, seed=1)
    assert len(solve(api, board)["words"]) == 5000
    assert api.get(f"/boards/{board['id']}/image").text.count("<text") == 256 * 256


def test_combo_and_stream(api):
    register(api, "A " * 99 + "B", "x" * 10_000)
    invalid(api.post("/combos", json={"keys": "A " * 101, "text": "x"}), "/keys")
    invalid(api.post("/combos", json={"keys": "A", "text": "x" * 10_001}), "/text")
    (match,) = ok(api.post("/combos/scan", json={"keys": "A " * 49_999 + "B"}))["matches"]
    assert match["start"] == 49_900


def test_answer(api):
    register(api, "Z", "x" * 10_000)
    with api.stream("POST", "/combos/scan", json={"keys": "Z " * 13_000}) as response:
        assert sum(map(len, response.iter_bytes())) > 13_000 * 10_000
    too_many = api.post("/combos/scan", json={"keys": "Z " * 13_500})
    assert "134,217,728 bytes" in refused(too_many, 422, "too_hard")


def test_json_body(api):
    combos = [{"keys": f"K{n}", "text": "t"} for n in range(60_000)]
    body = json.dumps({"keymap": "full", "combos": combos}).encode().ljust(2 * MIB)
    assert len(ok(api.post("/combos/bulk", content=body))["combos"]) == 60_000
    ok(api.delete("/combos?keymap=full"), 204)
    refused(api.post("/combos/bulk", content=body + b" "), 413, "body_too_large")
    refused(api.post("/combos/bulk", content=iter([body, b" "])), 413, "body_too_large")


def test_grid_file(api):
    content = (("A," * 256 + "\n") * 256).encode().ljust(2 * MIB, b"\n")
    assert ok(api.post("/boards/import", content=content), 201)["width"] == 256
    refused(api.post("/boards/import", content=content + b"\n"), 413, "body_too_large")


@pytest.mark.parametrize(("size", "word_length"), [(32 * MIB, 8), (12 * MIB, 256)])
def test_word_list(api, size, word_length):
    content = random_lines(size, word_length).ljust(32 * MIB, b"\n")
    word = content[:word_length].decode()
    assert api.put("/dictionaries/full", content=content).is_success
    assert search(api, new_board(api, [word]), word, dictionary="full")["found"]
    refused(api.put("/dictionaries/full", content=iter([content, b"\n"])), 413, "body_too_large")


def test_index(api):
    response = api.put("/dictionaries/full", content=random_lines(32 * MIB, 256))
    assert "index takes" in refused(response, 422, "too_hard")


def test_batch_file(api):
    definitions = b"".join(b"X%d Y\ntext %d\n" % (n, n) for n in range(1_000_000))
    head = b"1000000\n" + definitions + b"1000000\n"
    content = (head + b"".join(b"Y X%d\n" % n for n in range(1_000_000))).ljust(32 * MIB)
    assert ok(api.post("/combos/batch", content=content))["answers"][-1] == "text 999999"
    refused(api.post("/combos/batch", content=content + b" "), 413, "body_too_large")


def test_a_body_declared_too_large_is_refused_before_it_is_sent(api):
    with socket.create_connection(("127.0.0.1", api.base_url.port), timeout=10) as connection:
        connection.sendall(
            b"POST /boards HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
