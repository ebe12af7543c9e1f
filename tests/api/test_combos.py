from concurrent.futures import ThreadPoolExecutor
from itertools import permutations, product
from unittest.mock import ANY

import pytest

from tests.support import bulk, invalid, ok, refused, register, resolve


@pytest.fixture
def api(any_store):
    return any_store


def texts(combos):
    return [combo["text"] for combo in combos]


def listed(api, **query):
    return texts(ok(api.get("/combos", params=query))["combos"])


def test_a_combo_is_registered_replaced_and_deleted(api):
    body = {"keys": "alt+ctrl+del", "text": "reboot"}
    response = api.post("/combos", json=body)
    combo, url = ok(response, 201), response.headers["location"]
    assert (combo["keys"], combo["keymap"]) == (["Ctrl+Alt+Delete"], "default")
    assert ok(api.get(url)) == ok(api.post("/combos", json=body)) == combo
    assert resolve(api, ["Ctrl+Alt+Supr"])["combo"] == combo

    other = body | {"text": "lock <b>\n"}
    assert "reboot" in refused(api.post("/combos", json=other), 409, "combo_exists", "/keys")
    replaced = ok(api.post("/combos", json=other | {"replace": True}))
    assert replaced == combo | {"text": "lock <b>\n", "etag": ANY}

    ok(api.delete(url), 204)
    for response in (api.get(url), api.delete(url), api.get("/combos/x"), api.get("/combos/x.a:b")):
        refused(response, 404, "combo_not_found")
    assert not resolve(api, "ctrl+alt+del")["found"]


def test_only_the_whole_combo_in_its_order_matches(api):
    ok(bulk(api, {"UP UP DOWN": "code", "Ctrl+Shift+S": "save as"}))
    for keys in ("UP DOWN UP", "UP UP", "UP DOWN", "UP UP DOWN DOWN", "Ctrl+S", "Ctrl Shift S"):
        assert not resolve(api, keys)["found"]
    assert resolve(api, "up up down")["combo"]["text"] == "code"


def test_keys_that_libraries_confuse_are_all_different(api):
    keys = ["Ctrl++", "Ctrl+=", "Ctrl+-", "Shift", [" "], "?", "Shift+/"]
    ids = [register(api, each)["id"] for each in keys]
    assert [resolve(api, each)["combo"]["id"] for each in keys] == ids


def test_a_combo_may_be_a_prefix_of_another(api):
    result = ok(bulk(api, {"Ctrl+K": "short", "Ctrl+K Ctrl+C": "long"}))
    assert (texts(result["combos"]), texts(result["prefixes"])) == (["short", "long"], ["short"])
    hit = resolve(api, "ctrl+k")
    assert (hit["found"], hit["next"], hit["truncated"]) == (True, ["Ctrl+C"], False)


def test_a_deleted_combo_leaves_nothing_in_next(api):
    register(api, "Space X")
    combo = register(api, "Space W W")
    assert resolve(api, "Space W")["next"] == ["W"]
    ok(api.delete(f"/combos/{combo['id']}"), 204)
    assert (resolve(api, "Space W")["next"], resolve(api, "Space")["next"]) == ([], ["X"])


def test_similar_and_any_order(api):
    register(api, "Ctrl+S", "save")
    assert texts(resolve(api, "S Ctrl")["similar"]) == ["save"]
    assert resolve(api, "S Ctrl", any_order=True)["combo"]["text"] == "save"
    register(api, "Ctrl S", "other")
    ambiguous = resolve(api, "S Ctrl", any_order=True)
    assert (ambiguous["found"], texts(ambiguous["similar"])) == (False, ["other", "save"])
    exact = resolve(api, "Ctrl+S", any_order=True)
    assert (exact["combo"]["text"], exact["similar"]) == ("save", [])


@pytest.mark.parametrize("count", [100, 101, 500])
def test_next_is_capped(api, count):
    ok(bulk(api, {f"A K{n:03} {last}": "text" for n in range(count) for last in "XY"}))
    result = resolve(api, "A")
    assert (result["next"], result["truncated"]) == ([f"K{n:03}" for n in range(100)], count > 100)


def test_similar_is_capped(api):
    ok(bulk(api, {" ".join(keys): "text" for keys in permutations("ABCD")}))
    result = resolve(api, "A+B+C+D")
    assert (len(result["similar"]), result["truncated"]) == (20, True)


def test_the_earliest_keymap_wins(api):
    ok(bulk(api, {"A": "user", "B C": "user"}, keymap="user"))
    ok(bulk(api, {"A": "base", "B C": "base", "B A": "base", "Z": "base"}, keymap="base"))
    layers = {"keymap": "none", "fallbacks": ["user", "base"]}
    assert [resolve(api, keys, **layers)["combo"]["keymap"] for keys in "AZ"] == ["user", "base"]
    assert resolve(api, "B", **layers)["next"] == ["A", "C"]
    assert texts(resolve(api, "C B", **layers)["similar"]) == ["user"]
    assert not resolve(api, "A")["found"]


def test_an_editors_keymap_loads_in_one_call(api):
    names = [
        "numpad_add",
        "oem_2",
        "[IntlBackslash]",
        "\\",
        "[",
        "-",
        "=",
        "f12",
        *"abcdefghijklmnopqrstuvwxyz",
    ]
    modifiers = ["", "ctrl+", "alt+", "ctrl+shift+", "shift+alt+", "meta+"]
    bindings = {
        "".join(parts): "".join(parts) for parts in product(["", "ctrl+k "], modifiers, names)
    }
    result = ok(bulk(api, bindings))
    assert len({combo["id"] for combo in result["combos"]}) == 408
    assert texts(result["prefixes"]) == ["ctrl+k"]
    assert all(resolve(api, keys)["combo"]["text"] == keys for keys in bindings)


def test_bulk_is_all_or_nothing(api):
    register(api, "A", "old")
    invalid(bulk(api, {"B": "b", "Ctrl+": "bad"}, clear=True), "/combos/1/keys")
    invalid(bulk(api, {"B": "b", "C": "x" * 10_001}), "/combos/1/text")
    invalid(bulk(api, {"Esc": "one", "Escape": "two"}, replace=True), "/combos/1/keys")
    refused(bulk(api, {"B": "b", "A": "new"}), 409, "combo_exists", "/combos/1/keys")
    assert listed(api) == ["old"]


def test_bulk_replaces_and_clears(api):
    kept = register(api, "A", "old")
    assert len(ok(bulk(api, {"A": "new", "Esc": "e", "Escape": "e"}, replace=True))["combos"]) == 2
    assert listed(api) == ["new", "e"]
    assert ok(bulk(api, {"A": "only"}, clear=True))["combos"] == [
        kept | {"text": "only", "etag": ANY}
    ]
    assert listed(api) == ["only"]


def test_listing_and_clearing(api):
    ok(bulk(api, {"G": "go", "G I": "inbox", "GO": "go", "H": "help"}))
    register(api, "G", "elsewhere", keymap="other")
    assert listed(api, prefix="g") == ["go", "inbox"]
    assert listed(api, text="go") == ["go", "go"]
    assert listed(api, keymap="unknown", prefix="", cursor="") == []
    invalid(api.get("/combos?cursor=ñ"), "/cursor")
    invalid(api.get("/combos?prefix=ctrl%2B"), "/prefix")
    invalid(api.delete("/combos"), "/keymap")
    ok(api.delete("/combos?keymap=default"), 204)
    assert (listed(api), listed(api, keymap="other")) == ([], ["elsewhere"])


def test_paging_during_writes_neither_repeats_nor_skips(api):
    steady = {f"K{n:02}": f"steady {n}" for n in range(40)}
    ok(bulk(api, steady))
    seen, cursor = [], ""
    while cursor is not None:
        page = ok(api.get("/combos", params={"limit": 7, "cursor": cursor}))
        seen += texts(page["combos"])
        cursor = page["next_cursor"]
        ok(api.delete(f"/combos/{page['combos'][-1]['id']}"), 204)
        ok(
            bulk(
                api,
                {f"A{len(seen)}": "early", f"K{len(seen) + 3:02} X": "late"}
                if len(seen) < 30
                else {},
            )
        )
    assert [text for text in seen if text.startswith("steady")] == list(steady.values())


def test_of_clients_racing_for_the_same_keys_one_wins(make_api, store_settings):
    api = make_api(**store_settings)  # A file can't be reopened while requests are under way.

    def race(number):
        return api.post("/combos", json={"keys": "F5", "text": f"client {number}"}).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(race, range(8))) == [201] + [409] * 7


def test_a_prefix_whose_plus_signs_became_spaces(api):
    chord, taps = register(api, "Ctrl+Shift+K Ctrl+C"), register(api, "Shift Shift A")
    for prefix, combo in (
        ("ctrl+shift+k", chord),
        ("ctrl+shift+k%20ctrl+c", chord),
        ("shift+shift", taps),
    ):
        assert ok(api.get(f"/combos?prefix={prefix}"))["combos"] == [combo]


@pytest.mark.parametrize(("count", "pointed_at"), [(3, 3), (600, 500)])
def test_every_conflict_in_a_bulk_is_pointed_at_up_to_a_cap(api, count, pointed_at):
    old, new = ([{"keys": f"K{n}", "text": text} for n in range(count)] for text in ("old", "new"))
    assert (
        len(ok(api.post("/combos/bulk", json={"combos": old + new}), 422)["errors"]) == pointed_at
    )
    ok(api.post("/combos/bulk", json={"combos": old}))
    assert len(ok(api.post("/combos/bulk", json={"combos": new}), 409)["errors"]) == pointed_at


def test_args_of_true_are_not_the_same_as_args_of_one(api):
    register(api, "A", args={"x": 1})
    same, other = ({"keys": "A", "text": "text", "args": {"x": x}} for x in (1.0, True))
    ok(api.post("/combos", json=same))
    assert ok(api.post("/combos", json=other | {"replace": True}))["args"]["x"] is True


def test_commas_part_strokes_wherever_keys_are_read(api):
    combo = register(api, "up,up,down", "code")
    assert combo["keys"] == ["Up", "Up", "Down"]
    assert ok(bulk(api, {"up, up, down": "code"}))["combos"] == [combo]
    assert resolve(api, "up,up, down")["combo"] == combo
    assert listed(api, prefix="up,up") == ["code"]
    scanned = ok(api.post("/combos/scan", json={"keys": "a,up,up,down"}))
    assert scanned["matches"] == [{"combo": combo, "start": 1, "end": 4}]


def test_a_name_with_a_comma_is_loaded_listed_exported_and_deleted(api):
    file = '[{"key": "up,down", "command": "a"}, {"key": "ctrl+k, ?", "command": "b"}]'
    for _ in range(2):
        ok(api.put("/keymaps/default", content=file))
        first = ok(api.get("/combos?limit=1"))
        combos = first["combos"] + ok(api.get(f"/combos?cursor={first['next_cursor']}"))["combos"]
        assert [combo["keys"] for combo in combos] == [["Ctrl+K,", "?"], ["UP,DOWN"]]
        file = api.get("/keymaps/default/export").text
    assert [combo["unknown_keys"] for combo in combos] == [["K,"], ["UP,DOWN"]]
    for combo in combos:
        ok(api.delete(f"/combos/{combo['id']}"), 204)
    assert listed(api) == []


@pytest.mark.parametrize(
    ("keys", "notation", "unknown"),
    [("crtl+s", None, ["CRTL"]), ("ctrl+s f5 ñ", None, []), ("<leader>f", "vim", [])],
)
def test_a_combo_names_its_unknown_keys(api, keys, notation, unknown):
    combo = register(api, keys, notation=notation)
    assert combo["unknown_keys"] == unknown
    assert ok(api.get(f"/combos/{combo['id']}")) == combo


def test_the_platform_is_known_to_conditions(api):
    register(api, "a", when="isMac && !isLinux")
    assert resolve(api, "a", platform="mac")["found"]
    assert not resolve(api, "a", platform="linux")["found"]
    assert not resolve(api, "a", platform="mac", context={"isMac": False})["found"]


def test_a_conflict_gives_the_other_combos_id_and_whole_text(api):
    old = register(api, "A", "long " * 100)
    problem = ok(api.post("/combos", json={"keys": "a", "text": "new"}), 409)
    assert problem["reason"] == "combo_exists"
    assert problem["values"] == {"keys": "A", "id": old["id"], "text": old["text"]}
