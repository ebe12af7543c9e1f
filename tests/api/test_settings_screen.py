"""What a screen for changing shortcuts needs: safe edits, and lists that agree with resolve."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import invalid, ok, refused, resolve


def add(api, keys, text, **fields):
    return ok(api.post("/combos", json={"keys": keys, "text": text, **fields}), 201)


def edit(api, combo, if_match=None, **changes):
    headers = {"if-match": if_match} if if_match else {}
    return api.patch(f"/combos/{combo['id']}", json=changes, headers=headers)


def load(api, name, entries, **options):
    return api.put(f"/keymaps/{name}", content=json.dumps(entries), **options)


def texts(api, **query):
    return [combo["text"] for combo in ok(api.get("/combos", params=query))["combos"]]


def fired(api, keys, **fields):
    combo = resolve(api, keys, **fields)["combo"]
    return combo and combo["text"]


def test_an_edit_changes_only_what_it_says(any_store):
    api = any_store
    save = add(api, "ctrl+s", "save", args={"all": True})
    add(api, "ctrl+s", "term", when="term")
    renamed = ok(edit(api, save, text="store"))
    assert renamed == save | {"text": "store", "etag": renamed["etag"]}
    ok(api.post("/combos", json={"keys": "ctrl+s", "text": "keep", "replace": True}))
    assert fired(api, "ctrl+s", context={"term": True}) == "term"
    moved = ok(edit(api, save, keys="f2 f3", when="x", args=[1]))
    assert (fired(api, "ctrl+s"), fired(api, "f2 f3", context={"x": True})) == (None, "keep")
    assert ok(api.get(f"/combos/{save['id']}")) == moved
    cleared = ok(edit(api, save, when=None, args=None))
    assert (cleared["when"], cleared["args"], cleared["keys"]) == (None, None, ["F2", "F3"])


def test_an_unbinding_can_be_edited(api):
    add(api, "a", "one", keymap="base")
    add(api, "b", "two", keymap="base")
    mine = add(api, "a", "one")
    for changes, shown in [
        ({"unbind": True, "keys": ""}, ["two"]),
        ({"text": "two"}, ["one"]),
        ({"unbind": False, "keys": "c"}, ["one", "two", "two"]),
    ]:
        ok(edit(api, mine, **changes))
        assert texts(api, fallbacks="base") == shown


def test_an_edit_that_cannot_be_made_changes_nothing(api):
    save, other = add(api, "ctrl+s", "save"), add(api, "f1", "help")
    assert ok(edit(api, save, keys="f1"), 409)["values"]["id"] == other["id"]
    invalid(edit(api, save, keys=""), "/keys")
    invalid(edit(api, save, text="new", when="a &&"), "/when")
    invalid(edit(api, save, text=""), "/text")
    refused(edit(api, {"id": "0.default"}, text="x"), 404, "combo_not_found")
    assert ok(edit(api, save)) == save


def test_editing_one_of_a_files_twins_leaves_the_others(any_store):
    api = any_store
    twins = [{"key": "escape", "command": name, "when": "x"} for name in ("a", "b", "c")]
    ok(load(api, "default", twins))
    (middle,) = ok(api.get("/combos?text=b"))["combos"]
    ok(edit(api, middle, text="edited"))
    twins[1]["command"] = "edited"
    assert json.loads(api.get("/keymaps/default/export").text) == twins


def test_other_args_are_named_as_the_cause(api):
    add(api, "a", "go", args=1)
    response = api.post("/combos", json={"keys": "a", "text": "go", "args": 2})
    assert "other `args`" in refused(response, 409, "combo_exists")


def test_a_stale_combo_is_neither_edited_nor_deleted(any_store):
    api = any_store
    combo = add(api, "a", "one", args=[1])
    url = f"/combos/{combo['id']}"
    assert api.get(url).headers["etag"] == combo["etag"]
    assert ok(api.get("/combos"))["combos"] == [combo]
    new = edit(api, combo, f'"other", W/{combo["etag"]}', text="two").headers["etag"]
    refused(edit(api, combo, combo["etag"], text="three"), 412, "precondition_failed")
    refused(api.delete(url, headers={"if-match": combo["etag"]}), 412, "precondition_failed")
    assert api.delete(url, headers={"if-match": new}).status_code == 204


@pytest.mark.parametrize(
    "write",
    [
        lambda api, headers: load(api, "default", [], headers=headers),
        lambda api, headers: api.post(
            "/combos/bulk", json={"combos": [], "clear": True}, headers=headers
        ),
        lambda api, headers: api.delete("/combos?keymap=default", headers=headers),
    ],
)
def test_a_stale_keymap_is_not_written(any_store, write):
    api = any_store
    combo = add(api, "a", "one")
    stale = api.get("/combos").headers["etag"]
    assert api.get("/keymaps/default/export").headers["etag"] == stale
    ok(edit(api, combo, text="two"))
    refused(write(api, {"if-match": stale}), 412, "precondition_failed")
    assert texts(api) == ["two"]
    assert write(api, {"if-match": api.get("/combos").headers["etag"]}).is_success
    assert texts(api) == []


def test_of_edits_on_several_replicas_at_once_just_one_is_made(make_api, redis_url):
    replicas = [make_api(redis_url=redis_url) for _ in range(3)]
    combo = add(replicas[0], "a", "start")
    for turn in range(10):
        etag = replicas[0].get(f"/combos/{combo['id']}").headers["etag"]
        with ThreadPoolExecutor() as pool:
            sent = [
                pool.submit(edit, api, combo, etag, text=f"{turn} {n}")
                for n, api in enumerate(replicas)
            ]
        assert sorted(each.result().status_code for each in sent) == [200, 412, 412]


def test_a_users_keymap_is_listed_over_the_defaults(any_store):
    api, user = any_store, "auth:ana+work@example.com"
    ok(load(api, "base", [{"key": key, "command": f"do {key}"} for key in "abc"]))
    ok(load(api, user, [{"key": "b", "command": "-do b"}, {"key": "c", "command": "mine"}]))
    query, pages = {"keymap": user, "fallbacks": "base", "limit": 1, "cursor": None}, []
    while not pages or query["cursor"]:
        page = ok(api.get("/combos", params=query))
        pages += page["combos"]
        query["cursor"] = page["next_cursor"]
    assert sorted(combo["text"] for combo in pages) == ["do a", "do c", "mine"]
    assert all(ok(api.get(f"/combos/{combo['id']}")) == combo for combo in pages)


def test_keymaps_come_in_pages(any_store):
    api, names = any_store, ["a:1", "a:2", "b@x.org"]
    for name in names:
        add(api, "a", "x", keymap=name)
    first = ok(api.get("/keymaps?limit=2"))
    last = ok(api.get("/keymaps", params={"limit": 2, "cursor": first["next_cursor"]}))
    assert [each["name"] for each in first["keymaps"] + last["keymaps"]] == names
    assert last["next_cursor"] is ok(api.get("/keymaps"))["next_cursor"] is None
    assert "@" in invalid(api.get("/combos?keymap=a/b"), "/keymap")


BRACE = {"key": "{", "code": "BracketLeft", "ctrl": True, "shift": True}
PRESSES = {
    "brace": (BRACE, ["ctrl+shift+[", "Ctrl+{", "ctrl+shift+[BracketLeft]", "ctrl+shift+oem_4"]),
    "bracket": (
        {"key": "[", "code": "BracketLeft", "ctrl": True},
        ["ctrl+[", "ctrl+[BracketLeft]"],
    ),
    "letter": ({"key": "k", "code": "KeyK"}, ["k", "[KeyK]"]),
    "plus": ({"key": "+", "code": "Equal", "shift": True}, ["plus", "shift+=", "shift+[Equal]"]),
    "named": ({"key": "PageUp", "code": "PageUp"}, ["pageup", "[PageUp]"]),
    "keypad": ({"key": "1", "code": "Numpad1"}, ["numpad1", "[Numpad1]"]),
}


@st.composite
def spelled_combos(draw):
    presses = draw(
        st.lists(st.sampled_from(list(PRESSES)[: draw(st.integers(1, 6))]), min_size=1, max_size=2)
    )
    keys = [draw(st.sampled_from(PRESSES[name][1])) for name in presses]
    return presses, keys, draw(st.sampled_from(["mine", "base"])), draw(st.sampled_from("xy"))


@given(st.lists(spelled_combos(), min_size=2, max_size=5))
def test_conflicts_and_prefixes_agree_with_resolve(shared_api, combos):
    api, layers = shared_api, {"keymap": "mine", "fallbacks": ["base"]}
    for keymap in ("mine", "base"):
        entries = [
            {"key": " ".join(keys), "command": str(n), "when": f"mode == {mode} && on{n}"}
            for n, (_, keys, where, mode) in enumerate(combos)
            if where == keymap
        ]
        ok(load(api, keymap, entries))
    expected = set()
    for (n, one), (m, other) in permutations(enumerate(combos), 2):
        if one[3] == other[3] and one[0] == other[0]:
            body = {"events": [PRESSES[name][0] for name in one[0]], **layers}
            body["context"] = {"mode": one[3], f"on{n}": True, f"on{m}": True}
            if ok(api.post("/combos/resolve", json=body))["combo"]["text"] == str(n):
                expected.add(("same_keys", str(n), str(m)))
        elif one[3] == other[3] and one[0] == other[0][:1]:
            expected.add(("prefix", str(n), str(m)))
    found = ok(api.get("/keymaps/mine/conflicts?fallbacks=base"))["conflicts"]
    pairs = [(c["kind"], c["combos"][0]["text"], o["text"]) for c in found for o in c["combos"][1:]]
    assert sorted(pairs) == sorted(expected)
    presses, keys, *_ = combos[0]
    starting = [str(n) for n, each in enumerate(combos) if each[0][0] == presses[0]]
    assert sorted(texts(api, prefix=keys[0], **layers)) == starting
    query = {"fallbacks": "base", "prefix": keys[0]}
    narrowed = ok(api.get("/keymaps/mine/conflicts", params=query))["conflicts"]
    assert narrowed == [each for each in found if each["combos"][0]["text"] in starting]


ODD_ENTRIES = [
    {"key": "x", "command": "row.delete", "when": "mode =~ /^(?!search).*$/", "note": "kept"},
    {"key": "y"},
    {"key": "ctrl+", "command": "half"},
    {"key": "z", "command": "-save", "when": 7},
    None,
]


def test_odd_entries_are_kept_listed_and_exported_but_never_fire(any_store):
    api, entries = any_store, [*ODD_ENTRIES, {"key": "crtl+s", "command": "typo"}]
    answer = ok(load(api, "default", entries))
    assert (answer["combo_count"], answer["unknown_keys"]) == (6, ["CRTL"])
    assert [each["entry"] for each in answer["unusable"]] == [1, 2, 3, 4, 5]
    assert json.loads(api.get("/keymaps/default/export").text) == entries
    listed = [combo["unusable"] for combo in ok(api.get("/combos?fallbacks=base"))["combos"]]
    assert sorted(filter(None, listed)) == sorted(each["reason"] for each in answer["unusable"])
    add(api, "z", "save", keymap="base")
    found = [fired(api, key, context={"mode": "a"}, fallbacks=["base"]) for key in "xyz"]
    assert found == [None, None, "save"]
    add(api, "y", "free")
    assert ok(api.get("/keymaps/default/conflicts"))["conflicts"] == []


def test_an_edit_can_mend_an_unusable_entry(api):
    ok(load(api, "default", [*ODD_ENTRIES[:2], {"key": "f1", "command": "help"}]))
    (x,), (y,) = (ok(api.get(f"/combos?prefix={key}"))["combos"] for key in "xy")
    invalid(edit(api, x, text="renamed"), "/when")
    invalid(edit(api, y, args=1), "/text")
    assert ok(edit(api, x, when="mode != search"))["unusable"] is None
    ok(edit(api, y, text="named"))
    assert [fired(api, key) for key in "xy"] == ["row.delete", "named"]


def test_not_may_be_a_quoted_value(api):
    add(api, "a", "go", when="a == 'not'")
    assert [fired(api, "a", context={"a": value}) for value in ("not", "")] == ["go", None]


@pytest.mark.parametrize(
    ("entry", "mend"),
    [
        ({"key": "f2", "command": "odd", "when": ["a"]}, {"when": "a"}),
        ({"key": "ctrl+", "command": "-odd"}, {"keys": "f2"}),
        ({"key": 2, "command": "-odd"}, {"keys": "f2"}),
        ({"key": "f2"}, {"text": "odd"}),
    ],
)
def test_an_edit_must_send_what_could_not_be_read(api, entry, mend):
    ok(load(api, "default", [{"key": "f1", "command": "sound"}, entry]))
    (odd,) = [combo for combo in ok(api.get("/combos"))["combos"] if combo["unusable"]]
    (error,) = ok(edit(api, odd, args=1), 422)["errors"]
    assert (error["pointer"], error["reason"]) == (f"/{next(iter(mend))}", "missing_field")
    assert ok(api.get(f"/combos/{odd['id']}")) == odd
    assert ok(edit(api, odd, **mend))["unusable"] is None


def test_an_entry_that_switches_a_key_off_can_be_edited(api):
    ok(load(api, "default", [{"key": "f1", "command": ""}]))
    (off,) = ok(api.get("/combos"))["combos"]
    assert ok(edit(api, off, keys="f2"))["keys"] == ["F2"]
    assert fired(api, "f2") == ""


@pytest.mark.parametrize("of_the_keymap", [False, True])
def test_a_stale_replace_changes_nothing(any_store, of_the_keymap):
    api = any_store
    save = add(api, "ctrl+s", "save")
    headers = {"if-match": api.get("/combos").headers["etag"] if of_the_keymap else save["etag"]}
    body = {"keys": "ctrl+s", "replace": True}
    ok(api.post("/combos", json=body | {"text": "mine"}, headers=headers))
    late = api.post("/combos", json=body | {"text": "theirs"}, headers=headers)
    assert (late.status_code, texts(api)) == (412, ["mine"])


def test_the_defaults_over_themselves_list_no_unbinding(api):
    add(api, "f1", "help")
    add(api, "f2", "rename", unbind=True)
    assert texts(api, fallbacks="default") == ["help"]
