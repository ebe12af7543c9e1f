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
        "C-x 4f C-c aB": "Ctrl+X 4 F Ctrl+C A Shift+B",
        "<XF86Back> C-<XF86AudioMute> <kp-home>": "BROWSERBACK Ctrl+AUDIOVOLUMEMUTE Home",
        "<f1><f2> <C->> <S-iso-lefttab> <print>": "F1 F2 Ctrl+> Shift+TAB PRINTSCREEN",
        r"^X M-^a ^ \101 \177 \1 \40": "Ctrl+X Ctrl+Alt+A ^ Shift+A Backspace Ctrl+A Space",
        "M-12 M--3 M-- 2*C-n 2*ab *": "Alt+1 Alt+2 Alt+- Alt+3 Alt+- Ctrl+N Ctrl+N A B A B *",
        "a ;; first\nb REM second\n; c": "A B ; C",
        "<<cd>> M-x undo RET": "Alt+X C D Enter Alt+X U N D O Enter",
        "f1 C-up undo open": "F1 Ctrl+Up UNDO O P E N",
    },
    "helix": {
        "A-ret C-S-esc minus": "Alt+Enter Ctrl+Shift+Escape -",
        "T t del Alt-. Cmd-s": "Shift+T T Delete Alt+. Meta+S",
        "C-pause menu playpause leftshift": "Ctrl+PAUSEBREAK CONTEXTMENU MEDIAPLAYPAUSE Shift",
        "C-R C-S-r A-C-+ <C-w> null": "Ctrl+Shift+R Ctrl+Shift+R Ctrl+Alt+Plus Ctrl+W NULL",
    },
    "vim": {
        "gg": "G G",
        "ZZzz": "Shift+Z Shift+Z Z Z",
        "<C-w>h CTRL-W j": "Ctrl+W H Ctrl+W J",
        "<leader>f<CR>": "LEADER F Enter",
        "<<>><lt>+": "< < > > < Plus",
        "<c-s-Tab><M-A><C-]><D-s><k1>": "Ctrl+Shift+TAB Alt+Shift+A Ctrl+] Meta+S NUMPAD1",
        "CTRL-Break CTRL-SHIFT-V CTRL-<PageUp>": "Ctrl+PAUSEBREAK Ctrl+Shift+V Ctrl+PageUp",
        "CTRL-Wgf CTRL-W_j CTRL-W__ CTRL-_": "Ctrl+W G F Ctrl+W J Ctrl+W _ Ctrl+_",
        "CTRL-W_CTRL-W Ctrl-F1 ALT-F g_": "Ctrl+W Ctrl+W Ctrl+F1 Alt+F G _",
        "<Char-97><char-0x41><Char-033><S-Char-114>": "A Shift+A Escape Shift+R",
        "<Char-1><Char-127><Char-32><Char-62><M-Char-45>": "Ctrl+A Delete Space > Alt+-",
        "<Ins><kHome><xF1><LF><CSI><t_kd><t_kD>": "Insert Home F1 Ctrl+J Alt+Escape Down Delete",
        "<C-->><C->><C- ><a>": "Ctrl+- > Ctrl+> Ctrl+Space < A >",
    },
    "jetbrains": {
        "ctrl alt S": "Ctrl+Alt+S",
        "shift PAGE_UP": "Shift+PageUp",
        "control X, control OPEN_BRACKET": "Ctrl+X Ctrl+[",
        "meta BACK_SPACE, ADD": "Meta+Backspace NUMPAD_ADD",
        "ctrl pressed S, pressed F1, shift pressed SHIFT": "Ctrl+S F1 Shift",
        "typed a, typed A, alt typed ?, typed ,": "A Shift+A Alt+? ,",
        "ctrl #10000f1, altGr pressed 0x10000E9": "Ctrl+Ñ ALTGRAPH+É",
        "ctrl left_parenthesis, SEPARATOR, shift UNDERSCORE": "Ctrl+( NUMPAD_SEPARATOR Shift+_",
    },
    "code": {
        "ControlLeft+KeyK": "Ctrl+K",
        "Numpad1 Digit1": "NUMPAD1 1",
        "ShiftRight Slash MetaLeft+ArrowUp": "Shift / Meta+Up",
        "Lang1 NumpadClear VolumeUp BrightnessUp": "LANG1 CLEAR AUDIOVOLUMEUP BRIGHTNESSUP",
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
        ("emacs", "Ctrl+X"),
        ("emacs", "c-x"),
        ("emacs", "<mouse-1>"),
        ("vim", "<Plug>"),
        ("vim", "<Ctrl-a>"),
        ("vim", "<t_#9>"),
        ("vim", "CTRL-PrtSc"),
        ("vim", "CTRL-LeftMouse"),
        ("jetbrains", "ctrl button1"),
        ("jetbrains", "ctrl pressed"),
        ("code", "K"),
        ("helix", "X-a"),
    ],
)
def test_a_name_that_the_notation_lacks_is_refused(shared_api, notation, written):
    body = {"keys": written, "notation": notation}
    assert "not the name of a key" in invalid(
        shared_api.post("/combos/resolve", json=body), "/keys"
    )


@pytest.mark.parametrize(
    ("notation", "written", "message"),
    [
        ("vim", "<Char-x>", "needs a number"),
        ("vim", "<Char-0xd800>", "No key types"),
        ("vim", "<Char-99999999999999999999>", "No key types"),
        ("vim", "i_CTRL-W", "help tag"),
        ("emacs", r"\77777777", "No key types"),
        ("emacs", "9" * 100 + "*a", "over 128 strokes"),
        ("emacs", "9" * 5000 + "*a", "at most 128 characters"),
        ("jetbrains", "ctrl released S", "can't be `released`"),
        ("jetbrains", "ctrl #f1", "Name the key"),
        ("jetbrains", "#1ffffff", "No key types"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_press_of_a_key_is_refused(shared_api, notation, written, message):
    body = {"keys": written, "notation": notation}
    assert message in invalid(shared_api.post("/combos/resolve", json=body), "/keys")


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


# These are the values in the W3C's "UI Events KeyboardEvent code Values".
W3C_CODES = """
Backquote Backslash BracketLeft BracketRight Comma Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6
Digit7 Digit8 Digit9 Equal IntlBackslash IntlRo IntlYen KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI
KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Minus Period
Quote Semicolon Slash AltLeft AltRight Backspace CapsLock ContextMenu ControlLeft ControlRight Enter
MetaLeft MetaRight ShiftLeft ShiftRight Space Tab Convert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5
NonConvert Delete End Help Home Insert PageDown PageUp ArrowDown ArrowLeft ArrowRight ArrowUp
NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd
NumpadBackspace NumpadClear NumpadClearEntry NumpadComma NumpadDecimal NumpadDivide NumpadEnter
NumpadEqual NumpadHash NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore
NumpadMemorySubtract NumpadMultiply NumpadParenLeft NumpadParenRight NumpadStar NumpadSubtract
Escape F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Fn FnLock PrintScreen ScrollLock Pause BrowserBack
BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop Eject
LaunchApp1 LaunchApp2 LaunchMail MediaPlayPause MediaSelect MediaStop MediaTrackNext
MediaTrackPrevious Power Sleep AudioVolumeDown AudioVolumeMute AudioVolumeUp WakeUp Hyper Super
Turbo Abort Resume Suspend Again Copy Cut Find Open Paste Props Select Undo Hiragana Katakana
Unidentified
"""


def test_every_code_is_a_key_of_its_own_but_for_the_sides_of_a_modifier(shared_api):
    codes = W3C_CODES.split()
    keys = [resolve(shared_api, [code], notation="code")["keys"][0] for code in codes]
    assert len(codes) == 172
    assert {key for key in keys if keys.count(key) > 1} == {"Ctrl", "Alt", "Shift", "Meta"}
    assert keys[-1] == "UNIDENTIFIED"
