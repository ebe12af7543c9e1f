import gc
import tracemalloc

import pytest

from scripts.bench.samples import STATES
from tests.support import bulk, new_board, ok, pass_time, refused, register


def test_a_full_store_refuses_writes_and_evicts_nothing(make_api):
    api = make_api(max_store_bytes=20_000)
    combo = register(api, "A")
    boards = []
    while (response := api.post("/boards")).is_success:
        boards.append(f"/boards/{response.json()['id']}")
    refused(response, 507, "store_full")
    refused(bulk(api, {"B": "b", "C": "c" * 1000}), 507, "store_full")
    refused(api.put("/dictionaries/pets", content="cat\nr2d2\n" * 10), 507, "store_full")
    assert ok(api.get("/combos"))["combos"] == [combo]
    assert {api.get(url).status_code for url in boards} == {200}
    ok(api.delete(boards[0]), 204)
    new_board(api)


def test_expired_boards_make_room(make_api):
    api = make_api(max_store_bytes=20_000)
    while api.post("/boards", json={"ttl_seconds": 60}).is_success:
        pass
    pass_time(api, 60)
    new_board(api, size=30)


def test_deleting_everything_frees_everything(api):
    ok(api.put("/dictionaries/pets", content="cat"), 201)
    ok(api.put("/dictionaries/pets", content="cat\ndog"))
    ok(bulk(api, {"A B": "one", "A": "two"}))
    ok(bulk(api, {"A B": "longer", "C": "three"}, clear=True))
    for url in (f"/boards/{new_board(api)['id']}", "/dictionaries/pets", "/combos?keymap=default"):
        ok(api.delete(url), 204)
    assert api.app.state.services.store.ledger.used_bytes == 0


WRITES = {
    "dice": lambda api, n: [new_board(api) for _ in range(8)],
    "large soups": lambda api, n: new_board(api, ["ABCDÑ" * 12] * 60),
    "other scripts": lambda api, n: new_board(
        api, ["".join(chr(0x4E00 + 30 * r + c) for c in range(30)) for r in range(30)]
    ),
    "distinct tiles": lambda api, n: new_board(
        api, [[chr(0x4E00 + row) + chr(0x4E00 + col) for col in range(30)] for row in range(30)]
    ),
    "puzzles": lambda api, n: ok(
        api.post("/boards/generate", json={"words": STATES[:20], "size": 22}), 201
    ),
    "short combos": lambda api, n: ok(
        bulk(api, {f"Ctrl+K{n} K{k}": f"do {n} {k}" for k in range(200)})
    ),
    "long combos": lambda api, n: ok(
        bulk(api, {f"K{n}.{k} " + "A " * 99: "text" for k in range(5)})
    ),
    "long texts": lambda api, n: register(api, f"K{n}", f"{n}😀" + "x" * 9000),
    "small keymaps": lambda api, n: [register(api, "A", keymap=f"map{n}.{k}") for k in range(5)],
    "dictionaries": lambda api, n: [
        ok(api.put(f"/dictionaries/d{n}.{k}", content="cat"), 201) for k in range(5)
    ],
}


@pytest.mark.parametrize("kind", WRITES)
def test_the_count_of_bytes_tracks_real_memory_within_a_factor_of_two(api, kind):
    store = api.app.state.services.store
    WRITES[kind](api, -1)

    def counted_over_real(numbers):
        gc.collect()
        before = store.ledger.used_bytes
        tracemalloc.start()
        try:
            for number in numbers:
                WRITES[kind](api, number)
            gc.collect()
            return (store.ledger.used_bytes - before) / tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    # One of Python's own tables may grow during a batch, but not during both.
    assert 0.5 < max(counted_over_real(range(30)), counted_over_real(range(30, 60))) < 2
