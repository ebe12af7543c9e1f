"""Calls every operation on combos and keymaps."""

KEYBINDINGS = """// The defaults
[
  {"key": "ctrl+k ctrl+c", "command": "comment", "when": "editor && !readonly"},
  {"key": "ctrl+k", "command": "kill", "when": "terminal", "args": {"lines": [1, 2.5, null]}},
  {"key": "f2", "command": "rename", "when": "file =~ /\\\\.PY$/i || kind in kinds"},
  {"key": "f2", "command": "second", "when": "count > 1 && mode != 'visual'"},
  {"key": "f3", "command": "first"}, {"key": "f3", "command": "repeat"},
  {"key": "mod+,", "command": "settings"}, {"command": "-nothing"},
]"""
CONTEXTS = (
    {},
    {"editor": True, "file": "a.py"},
    {"terminal": 1, "kind": "x", "kinds": ["x"]},
    {"count": "2", "mode": "normal", "editor": [], "readonly": 0},
)


async def combos(call):
    save = {"keys": "ctrl+s", "text": "save"}
    combo = "/combos/" + (await call("POST /combos", save))["id"]
    for fields in ({}, {"text": "other"}, {"text": "other", "replace": True}):
        await call("POST /combos", save | fields)
    written = ["g", "g i", ["⌘⇧P"], "Ctrl + K ctrl-c", "Page Up", "Mod+ß", "Ctrl++", "[KeyA] supr"]
    entries = [{"keys": keys, "text": f"text {n}"} for n, keys in enumerate(written)]
    await call("POST /combos/bulk", {"keymap": "editor", "combos": entries, "clear": True})
    page = await call("GET /combos?keymap=editor&limit=3")
    await call(f"GET /combos?keymap=editor&cursor={page['next_cursor']}")
    await call("GET /combos?keymap=editor&prefix=g&text=text%201")
    layers = {"fallbacks": ["editor"]}
    for fields in ({"keys": "g"}, {"keys": "i g"}, {"keys": ["I", "G"], "any_order": True}):
        await call("POST /combos/resolve", layers | fields)
    stream = {"keys": ["g", "Shift", "i", "Ctrl+S", "g"], "times_ms": [0, 9, 20, 30, 40]}
    await call("POST /combos/scan", layers | stream | {"final": False, "timeout_ms": 500})
    for query in ("", "?any_order=false"):
        await call(f"POST /combos/batch{query}", "1\nCTRL S\nsave\n2\ns ctrl\nCTRL S\n")
    for method in ("GET", "DELETE", "GET"):
        await call(f"{method} {combo}")
    await call("DELETE /combos?keymap=editor")


async def keymaps(call):
    await call("PUT /keymaps/base?platform=mac", KEYBINDINGS)
    await call("PUT /keymaps/bad", '[{"key": "f1"}]')
    await call("PUT /keymaps/bad", "[{")
    user = [
        {"keys": "f2", "text": "rename", "unbind": True},
        {"keys": "ctrl+k", "text": "mine", "when": "editor", "args": [0]},
    ]
    made = await call("POST /combos/bulk", {"keymap": "user", "combos": user, "platform": "linux"})
    await call("POST /combos", {"keys": "a", "text": "a", "when": "a &&"})
    for context in CONTEXTS:
        for layers in ({"keymap": "base"}, {"keymap": "user", "fallbacks": ["base"]}):
            stream = {"keys": "ctrl+k ctrl+c f2 f3 ctrl+k", "final": False, "context": context}
            await call("POST /combos/scan", stream | layers)
        await call("POST /combos/resolve", {"keys": "ctrl+k", "context": context} | layers)
    await call("GET /keymaps")
    await call("GET /keymaps/base/export")
    await call("POST /combos", {"keys": "ctrl+k ctrl+c", "text": "copy", "keymap": "top"})
    await call("GET /keymaps/top/conflicts?fallbacks=base")
    await call("GET /combos?keymap=base&q=SETT&platform=windows")
    removal = {"keymap": "user", "combos": [], "remove": [made["combos"][0]["id"]]}
    for _ in range(2):
        await call("POST /combos/bulk", removal)
    for notation, keys in (
        (None, "mod+Frobnicate"),
        ("printed", "Strg + Alt + Entf, ⌘K"),
        ("emacs", "C-x M-< <prior> DEL"),
        ("vim", "gG<C-w>h<leader>"),
        ("helix", "A-ret C-S-esc minus"),
        ("jetbrains", "ctrl alt S, shift PAGE_UP"),
        ("code", "ControlLeft+KeyK Numpad1"),
        ("emacs", "<no-such-key>"),
    ):
        await call("POST /combos/resolve", {"keys": keys, "notation": notation, "platform": "mac"})


async def events(call):
    entries = [{"keys": keys, "text": keys} for keys in ("ctrl+r", "?", "ctrl+[KeyW]", "@")]
    await call("POST /combos/bulk", {"keymap": "page", "combos": entries})
    for event in (
        {"key": "к", "code": "KeyR", "ctrl": True},
        {"key": "?", "code": "Slash", "shift": True},
        {"key": "z", "code": "KeyW", "ctrl": True},
        {"key": "@", "code": "Digit2", "alt_graph": True},
        {"key": "Shift", "code": "ShiftLeft", "shift": True},
    ):
        await call("POST /combos/resolve", {"events": [event], "keymap": "page"})
    layers = {"keymap": "top", "fallbacks": ["base"], "prefer": "precedence"}
    await call("POST /combos/resolve", {"keys": "ctrl+k", "explain": True} | layers)
    await call("GET /keymaps/top/conflicts?fallbacks=base&prefix=ctrl+k")
    extension = '{"contributes": {"keybindings": [{"mac": "cmd+e", "command": "edit"}]}}'
    await call("PUT /keymaps/extension?platform=linux", extension)


PARTS = (combos, keymaps, events)
