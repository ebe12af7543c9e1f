import pytest

from tests.support import bulk, invalid, ok, register, resolve

READINGS = {
    "printed": {
        "Ctrl+K, Ctrl+C": "Ctrl+K Ctrl+C",
        "⌘K⌘C": "Meta+K Meta+C",
        "⌘↩": "Meta+Enter",
        "⌘+ ⌘- ⇧⌘, ⌥ ⌘ T": "Meta+Plus Meta+- Shift+Meta+, Alt+Meta+T",
        "Caps Lock": "CAPSLOCK",
        "Bloq Mayús, Re Pág, Av. Pág": "CAPSLOCK PageUp PageDown",
        "Strg + Alt + Entf": "Ctrl+Alt+Delete",
        "Umschalt+Bild ↑, Ctrl+Ñ": "Shift+PageUp Ctrl+Ñ",
        "Ctrl+,, Ctrl++, Ctrl+-": "Ctrl+, Ctrl+Plus Ctrl+-",
        "Alt, F, Shift Shift": "Alt F Shift Shift",
        "Ctrl-Shift-Left Arrow": "Ctrl+Shift+Left",
    },
    "emacs": {
        "C-x C-s": "Ctrl+X Ctrl+S",
        "M-< C-M-% C-- M-+": "Alt+< Ctrl+Alt+% Ctrl+- Alt+Plus",
        "T t C-T M-T s-a": "Shift+T T Ctrl+T Alt+Shift+T Meta+A",
        "RET SPC DEL <delete>": "Enter Space Backspace Delete",
        "C-<prior> <M-f1> <backtab>": "Ctrl+PageUp Alt+F1 Shift+TAB",
    },
    "helix": {
        "A-ret C-S-esc minus": "Alt+Enter Ctrl+Shift+Escape -",
        "T t del Alt-. Cmd-s": "Shift+T T Delete Alt+. Meta+S",
    },
    "vim": {
        "gg": "G G",
        "ZZzz": "Shift+Z Shift+Z Z Z",
        "<C-w>h CTRL-W j": "Ctrl+W H Ctrl+W J",
        "<leader>f<CR>": "LEADER F Enter",
        "<<>><lt>+": "< < > > < Plus",
        "<c-s-Tab><M-A><C-]><D-s><k1>": "Ctrl+Shift+TAB Alt+Shift+A Ctrl+] Meta+S NUMPAD1",
    },
    "jetbrains": {
        "ctrl alt S": "Ctrl+Alt+S",
        "shift PAGE_UP": "Shift+PageUp",
        "control X, control OPEN_BRACKET": "Ctrl+X Ctrl+[",
        "meta BACK_SPACE, ADD": "Meta+Backspace NUMPAD_ADD",
    },
    "code": {
        "ControlLeft+KeyK": "Ctrl+K",
        "Numpad1 Digit1": "NUMPAD1 1",
        "ShiftRight Slash MetaLeft+ArrowUp": "Shift / Meta+Up",
    },
}


@pytest.mark.parametrize(
    ("notation", "written", "spelled"),
    [(notation, *pair) for notation, pairs in READINGS.items() for pair in pairs.items()],
)
def test_reading(shared_api, notation, written, spelled):
    assert resolve(shared_api, written, notation=notation)["keys"] == spelled.split()


@pytest.mark.parametrize(
    ("notation", "written"),
    [
        ("printed", "Ctrl+Blah"),
        ("emacs", "C-foo"),
        ("vim", "<Plug>"),
        ("code", "K"),
        ("helix", "X-a"),
    ],
)
def test_a_name_that_the_notation_lacks_is_refused(shared_api, notation, written):
    body = {"keys": written, "notation": notation}
    assert "not the name of a key" in invalid(
        shared_api.post("/combos/resolve", json=body), "/keys"
    )


def test_notations_meet_in_one_keymap(api):
    combo = register(api, ["C-x", "C-s"], notation="emacs")
    stream = {"keys": ["ControlLeft", "ControlLeft+KeyX", "ControlLeft+KeyS"], "notation": "code"}
    assert ok(api.post("/combos/scan", json=stream))["matches"][0]["combo"] == combo
    assert ok(api.get("/combos", params={"prefix": "<C-x>", "notation": "vim"}))["combos"] == [
        combo
    ]


def test_the_default_notation_says_which_names_it_did_not_know(api):
    assert resolve(api, "C-x Tab F5 ctrl+numpad_add Mod+a")["unknown_keys"] == ["C-X", "MOD"]
    assert ok(bulk(api, {"gg": "top", "esc": "leave"}))["unknown_keys"] == ["GG"]


@pytest.mark.parametrize(
    ("platform", "label"),
    [
        ("mac", "⇧⌘P ⌘↩ ⌘⇥"),
        ("windows", "Ctrl+Shift+P Ctrl+Enter Win+Tab"),
        ("linux", "Ctrl+Shift+P Ctrl+Enter Super+Tab"),
    ],
)
def test_a_platform_settles_mod_and_gives_labels(api, platform, label):
    combo = register(api, "$mod+shift+p CmdOrCtrl+Enter meta+tab", platform=platform)
    assert combo["label"] == label
    assert resolve(api, "Mod-Shift-P Mod+Enter Cmd+Tab", platform=platform)["combo"] == combo
    assert ok(api.get(f"/combos/{combo['id']}"))["label"] is None
