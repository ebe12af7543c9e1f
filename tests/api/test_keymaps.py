"""Conditions, files and conflicts, on both stores."""

import json

import pytest

from tests.support import bulk, invalid, ok, refused, register, resolve

FILE = """\ufeff// Place your key bindings in this file
[
  {"key": "ctrl+c", "command": "copy"},
  {"key": "ctrl+c", "command": "copy again"}, /* the same keys and no condition */
  {"key": "ctrl+c", "command": "interrupt", "when": "terminalFocus", "args": {"text": "\\u0003"},},
  {"key": "ctrl+k ctrl+\\\\", "command": "split", "args": "http://example.com//x"},
  {"key": "f1", "command": ""},
  {"key": "ctrl+w", "command": "-close", "when": "editorFocus"},
  {"command": "-quit"},
]
"""


def text_of(api, keys, **fields):
    return (resolve(api, keys, **fields)["combo"] or {}).get("text")


def contents(api, keymap):
    combos = ok(api.get(f"/combos?keymap={keymap}"))["combos"]
    return sorted(str(combo | {"id": "", "keymap": ""}) for combo in combos)


def test_the_last_registered_whose_condition_holds_wins(any_store):
    api = any_store
    register(api, "A", "always")
    first = register(api, "A", "typing", when="focus", args=[1, {"x": None}])
    register(api, "A", "python", when="focus && lang == py")
    register(api, "A B", "chord", when="focus")
    assert [
        text_of(api, "A", context=c) for c in ({}, {"focus": 1}, {"focus": 1, "lang": "py"})
    ] == ["always", "typing", "python"]
    assert resolve(api, "A", context={"focus": True})["combo"] == first
    for context, count in (({}, 0), ({"focus": True}, 1)):
        assert len(resolve(api, "A", context=context)["next"]) == count
        assert len(resolve(api, "B A", context=context)["similar"]) == count
    same_slot = {"keys": "a", "text": "other", "when": " focus "}
    refused(api.post("/combos", json=same_slot), 409, "combo_exists")
    assert ok(api.post("/combos", json=same_slot | {"replace": True}))["id"] == first["id"]
    assert text_of(api, "A", context={"focus": 1, "lang": "py"}) == "python"
    assert text_of(api, "A", context={"focus": 1}) == "other"


def test_a_file_is_kept_whole_and_survives_export(make_api, store_settings):
    api = make_api(**store_settings)
    reader = make_api(**store_settings) if "redis_url" in store_settings else api
    register(api, "ctrl+c", "old", keymap="user")
    assert text_of(reader, "ctrl+c", keymap="user") == "old"
    assert ok(api.put("/keymaps/user", content=FILE)) == {
        "name": "user",
        "combo_count": 7,
        "skipped_count": 0,
        "unusable": [],
        "unknown_keys": [],
    }
    ok(api.put("/keymaps/copy", content=reader.get("/keymaps/user/export").content))
    assert api.get("/keymaps/copy/export").text == api.get("/keymaps/user/export").text
    assert contents(reader, "copy") == contents(reader, "user")
    assert [k["combo_count"] for k in ok(reader.get("/keymaps"))["keymaps"]] == [7, 7]
    assert [text_of(reader, keys, keymap="user") for keys in ("ctrl+c", "f1", "ctrl+w")] == [
        "copy again",
        "",
        None,
    ]
    found = resolve(reader, "ctrl+c", keymap="copy", context={"terminalFocus": True})
    assert found["combo"]["args"] == {"text": "\x03"}
    ok(api.delete(f"/combos/{resolve(api, 'ctrl+c', keymap='user')['combo']['id']}"), 204)
    assert text_of(reader, "ctrl+c", keymap="user") == "copy"


EXTENSION = [
    {"command": "run", "key": "ctrl+r", "mac": "cmd+r", "linux": ""},
    {"command": "dock", "mac": "cmd+d"},
    {"command": "tray", "win": "win+t", "key": " "},
    {"command": "unassigned"},
    {"command": "-quit"},
    {"command": "-hide", "mac": "cmd+h"},
]


@pytest.mark.parametrize(
    ("query", "loaded"),
    [
        ("", {"run": ["Ctrl+R"], "quit": []}),
        ("platform=linux", {"run": ["Ctrl+R"], "quit": []}),
        ("platform=windows", {"run": ["Ctrl+R"], "tray": ["Meta+T"], "quit": []}),
        ("platform=mac", {"run": ["Meta+R"], "dock": ["Meta+D"], "quit": [], "hide": ["Meta+H"]}),
    ],
)
def test_an_extension_loads_with_its_keys_for_the_platform(api, query, loaded):
    for content in (EXTENSION, {"name": "x", "contributes": {"keybindings": EXTENSION}}):
        answer = ok(api.put(f"/keymaps/default?{query}", content=json.dumps(content)))
        assert (answer["combo_count"], answer["skipped_count"]) == (len(loaded), 6 - len(loaded))
        assert {c["text"]: c["keys"] for c in ok(api.get("/combos"))["combos"]} == loaded


def test_an_extension_may_have_one_keybinding_in_place_of_a_list(api):
    content = json.dumps({"contributes": {"keybindings": EXTENSION[0] | {"win": 1}}})
    assert ok(api.put("/keymaps/default", content=content))["combo_count"] == 1
    response = api.put("/keymaps/default?platform=windows", content=content)
    assert "`win` must be a string" in refused(response, 422, "invalid_file")


def test_a_text_that_starts_with_a_dash_survives_export(api):
    register(api, "A", "-1")
    ok(api.put("/keymaps/copy", content=api.get("/keymaps/default/export").content))
    assert text_of(api, "A", keymap="copy") == "-1"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            '[{"command": "x"}, {"key": "b", "command": "y", "when": "a &"}]',
            "Entry 2: Command 'y': At character 3",
        ),
        ('[{"key": "a"}]', "Entry 1: An entry is an object"),
        ('[{"context": "Editor", "bindings": {"ctrl-s": "workspace::Save"}}]', "a Zed keymap"),
        ('[{"keys": ["ctrl+s"], "command": "save"}]', "a Sublime Text keymap"),
        ('<?xml version="1.0"?>\n<keymap version="1"/>', "a JetBrains keymap. Send VS Code's"),
        ("<html>", "This is XML"),
        ('{"name": "x", "contributes": {"commands": []}}', "has no keybindings"),
        ('{"contributes": {"keybindings": 1}}', "has no keybindings"),
        ('[{"key": 1, "command": "x"}]', "`key` must be a string"),
        ('[{"key": "a", "command": "x", "args": NaN}]', "JSON can't hold"),
        ('[\n{"key": "a"}\n{}]', "Line 3: This is not JSON"),
        ('[{"key": "a", "command": "\\ud800"}]', "not JSON"),
        (r'[{key: "a", command: "x", args: "\U0011ffff"}]', "not JSON"),
        (r'[{key: "\Uffffffff", command: "x"}]', "not JSON"),
        (r"[{\U0011ffff: 1}]", "not JSON"),
        (r'[{when: "\U0000d800", key: "a", command: "x"}]', "not JSON"),
        ("[{args: 0x" + "f" * 5000 + ', key: "a", command: "x"}]', "not JSON"),
        ("[{args: " + "1" * 5000 + ', key: "a", command: "x"}]', "not JSON"),
        ("[{args: " + "[" * 99 + "]" * 99 + ', key: "a", command: "x"}]', "not JSON"),
        ("[" * 9999, "not JSON"),
        ("{}", "is a list"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_the_entry_and_changes_nothing(api, content, message):
    kept = register(api, "Z")
    assert message in refused(api.put("/keymaps/default", content=content), 422, "invalid_file")
    assert ok(api.get("/combos"))["combos"] == [kept]


def test_unbinding_hides_what_it_is_aimed_at_in_later_keymaps(any_store):
    api = any_store
    for keys, text, when in (
        ("ctrl+w", "close", "editorFocus && x"),
        ("ctrl+f4", "close", None),
        ("ctrl+q", "quit", None),
    ):
        register(api, keys, text, when=when, keymap="base")
    register(api, "ctrl+w", "close", when="editorFocus", unbind=True)
    register(api, [], "quit", unbind=True)
    context = {"editorFocus": True, "x": True}
    keys = ("ctrl+w", "ctrl+f4", "ctrl+q")
    assert [text_of(api, k, fallbacks=["base"], context=context) for k in keys] == [
        None,
        "close",
        None,
    ]
    assert text_of(api, "ctrl+q", keymap="base", fallbacks=["default"]) == "quit"


def test_rebinding_in_one_step_and_searching_by_text(any_store):
    api = any_store
    save, _ = register(api, "ctrl+s", "Save File"), register(api, "ctrl+o", "Open")
    refused(
        bulk(api, {"f2": "Save File"}, remove=[save["id"], "x"]),
        404,
        "combo_not_found",
        "/remove/1",
    )
    ok(bulk(api, {"f2": "Save File", "ctrl+s": "Search"}, remove=[save["id"]]))
    assert [combo["keys"] for combo in ok(api.get("/combos?q=ve%20f"))["combos"]] == [["F2"]]
    assert text_of(api, "ctrl+s") == "Search"


def test_pages_give_each_of_many_combos_on_one_key_once(api):
    entries = [{"keys": "A", "text": str(n), "when": f"k{n}"} for n in range(1001)]
    invalid(api.post("/combos/bulk", json={"combos": entries}), "")
    ok(api.post("/combos/bulk", json={"combos": entries[:7]}))
    assert sorted(combo["text"] for combo in every(api, "/combos", "combos")) == list("0123456")
    assert [
        len(c["combos"])
        for c in sorted(
            every(api, "/keymaps/default/conflicts", "conflicts"),
            key=lambda c: c["combos"][0]["text"],
        )
    ] == [2, 3, 4, 5, 6, 7]


def every(api, url, field, **query):
    page = ok(api.get(url, params=query | {"limit": 2}))
    rest = (
        every(api, url, field, **query | {"cursor": page["next_cursor"]})
        if page["next_cursor"]
        else []
    )
    return page[field] + rest


def test_conflicts_across_layers_leave_out_what_cannot_meet(any_store):
    api = any_store
    ok(bulk(api, {f"ctrl+k f{n}": f"chord {n}" for n in range(81)}, keymap="base"))
    for keys, text, when in (
        ("tab", "indent", "editing"),
        ("tab", "next", "!editing"),
        ("f1", "help", None),
    ):
        register(api, keys, text, when=when, keymap="base")
    register(api, "ctrl+k", "kill")
    register(api, "tab", "accept", when="editing && menu")
    register(api, "f1", "mine")
    register(api, "f1", "help", unbind=True)
    found = every(api, "/keymaps/default/conflicts", "conflicts", fallbacks="base")
    assert [(c["kind"], c["keys"], len(c["combos"])) for c in found] == [
        ("prefix", ["Ctrl+K"], 82),
        ("same_keys", ["TAB"], 2),
    ]
    assert [combo["text"] for combo in found[1]["combos"]] == ["accept", "indent"]
    assert every(api, "/keymaps/base/conflicts", "conflicts") == []


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        (
            {"prefix": "ctrl+k"},
            ["k>k0", "k>c0,c1,cd,u", "k0>c0,c1,cd,u", "c1>c0", "c0>cd", "c1>cd"],
        ),
        ({"prefix": "ctrl+k c"}, ["k>c0,c1,cd", "k0>c0,c1,cd", "c1>c0", "c0>cd", "c1>cd"]),
        ({"prefix": "C-k u", "notation": "emacs"}, ["k>u", "k0>u"]),
        ({"prefix": "ctrl k u"}, ["k>u", "k0>u"]),
        ({"prefix": "ctrl+k x"}, []),
        ({"prefix": "z"}, ["z>z0"]),
    ],
)
def test_a_prefix_keeps_the_conflicts_on_its_keys(api, query, expected):
    base = {"a": "a0", "ctrl+k": "k0", "ctrl+k c": "c0", "ctrl+k c d": "cd", "ctrl+k u": "u"}
    ok(bulk(api, base | {"z": "z0"}, keymap="base"))
    ok(bulk(api, {"a": "a", "ctrl+k": "k", "ctrl+k c": "c1", "z": "z"}))
    found = every(api, "/keymaps/default/conflicts", "conflicts", fallbacks="base", **query)
    texts = ([combo["text"] for combo in conflict["combos"]] for conflict in found)
    shown = [f"{first}>{','.join(sorted(others))}" for first, *others in texts]
    assert sorted(shown) == sorted(expected)


@pytest.mark.parametrize("url", ["/combos", "/keymaps/default/conflicts"])
@pytest.mark.parametrize("prefix", ["ctrl+", "ctrl shift " + "a" * 125])
def test_a_bad_prefix_is_pointed_at(api, url, prefix):
    invalid(api.get(url, params={"prefix": prefix}), "/prefix")


def test_a_file_in_which_no_entry_has_a_key_leaves_the_keymap_as_it_was(api):
    ok(api.put("/keymaps/mine", json=[{"key": "f1", "command": "help"}]))
    response = api.put("/keymaps/mine", json=[{"keys": "ctrl+c", "command": "copy"}])
    assert "No entry has a `key`" in refused(response, 422, "invalid_file")
    assert "help" in api.get("/keymaps/mine/export").text
