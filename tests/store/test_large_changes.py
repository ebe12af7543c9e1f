"""A large change to a keymap is built on a thread, while other requests go on."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event, get_ident
from unittest.mock import ANY

import pytest

from service.combos.keymap import Change, Combo, Keymap
from service.runtime.scheduler import Scheduler
from service.store.changes import Edit
from tests.support import bulk, ok, refused, register, resolve

MANY = {f"K{n}": "new" for n in range(3000)}


@pytest.fixture
def paused_build(monkeypatch):
    """Holds a request in the middle of building its keymap, and gives threads for more requests."""
    started, go_on, rebuilt_with = Event(), Event(), Keymap.rebuilt_with

    def pausing(*arguments):
        started.set()
        assert go_on.wait(20)
        return rebuilt_with(*arguments)

    @contextmanager
    def during(request):
        monkeypatch.setattr(Keymap, "rebuilt_with", pausing)
        with ThreadPoolExecutor() as threads:
            answer = threads.submit(request)
            assert started.wait(20)
            try:
                yield threads
            finally:
                go_on.set()
        assert answer.result().is_success

    return during


def test_other_keymaps_are_served_and_this_ones_requests_wait_their_turn(
    make_api, store_settings, paused_build
):
    api = make_api(redis_timeout_seconds=1, **store_settings)
    with paused_build(lambda: bulk(api, MANY)) as threads:
        register(api, "A", keymap="other")
        assert resolve(api, "A", keymap="other")["found"]
        rival = threads.submit(bulk, api, {"K1": "rival"})
        reader = threads.submit(resolve, api, "K1")
        assert wait([rival], timeout=1.2).not_done
    refused(rival.result(), 409, "combo_exists")
    assert reader.result()["found"] == (
        "redis_url" in store_settings
    )  # Redis had the write already.


def test_a_keymap_is_whole_until_it_is_cleared(api, paused_build):
    ok(bulk(api, MANY))
    with paused_build(lambda: api.delete("/combos?keymap=default")):
        assert all(resolve(api, keys)["found"] for keys in ("K0", "K2999"))
    assert ok(api.get("/combos"))["combos"] == []
    assert api.app.state.services.store.ledger.used_bytes == 0


def test_its_room_in_the_store_is_kept_for_it(make_api, paused_build):
    api = make_api(max_store_bytes=3_000_000)
    long_texts = {f"K{n}": "x" * 10_000 for n in range(100)}
    ok(bulk(api, long_texts, keymap="other"))
    refused(bulk(api, MANY), 507, "store_full")
    ok(api.delete("/combos?keymap=other"), 204)
    with paused_build(lambda: bulk(api, MANY)):
        refused(bulk(api, long_texts, keymap="other"), 507, "store_full")


def test_it_replaces_and_clears_as_a_small_one_does(any_store):
    replaced, kept = register(any_store, "K1", "old"), register(any_store, "K2", "new")
    register(any_store, "Gone")
    ok(bulk(any_store, MANY | {"K1 A": "longer"}, clear=True))
    assert resolve(any_store, "K1")["combo"] == replaced | {"text": "new", "etag": ANY}
    assert resolve(any_store, "K1")["next"] == ["A"]
    assert ok(any_store.get(f"/combos/{kept['id']}")) == kept
    assert not resolve(any_store, "Gone")["found"]


@pytest.mark.anyio
@pytest.mark.parametrize(("size", "on_the_loop"), [(10, True), (10_001, False)])
async def test_an_edit_of_a_large_keymap_is_planned_off_the_event_loop(size, on_the_loop):
    keymap = Keymap(Combo(str(n), (f"K{n}",), "text", "map") for n in range(size))
    threads = []
    await Edit.planned(
        lambda _: threads.append(get_ident()) or Change(), keymap, Scheduler(1, 1, 1)
    )
    assert (threads == [get_ident()]) == on_the_loop
