from string import ascii_lowercase, ascii_uppercase, digits

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.combos.events import Keydown, press_of_event
from service.combos.key_names import CODE, US_SHIFTED, WINDOWS_NAMES, plain_name
from service.combos.keys import NAME_OF, capitals
from tests.combos.layouts import KEYBOARDS, LAYOUTS, MAC_BROWSERS, MAC_LAYOUTS, key_events, presses
from tests.support import bulk, invalid, ok, register, resolve

NON_LATIN = ["Russian", "Greek", "Hebrew", "Arabic"]


def event(key, code, held=""):
    return {"key": key, "code": code} | dict.fromkeys(held.split(), True)


def pressed(api, *events, **fields):
    return ok(api.post("/combos/resolve", json={"events": events, **fields}))


def scanned(api, events, **fields):
    result = ok(api.post("/combos/scan", json={"events": events, **fields}))
    found = [(each["combo"]["text"], each["start"], each["end"]) for each in result["matches"]]
    return found, result["pending_from"]


def text_of(result):
    return result["combo"] and result["combo"]["text"]


def texts_for(api, events, **fields):
    """Returns the text that each event fires by itself, or None."""
    texts = {start: text for text, start, _ in scanned(api, events, **fields)[0]}
    return [texts.get(at) for at in range(len(events))]


@pytest.mark.parametrize("shift", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_ctrl_and_letter_finds_its_combo(api, layout, shift):
    texts = {f"Ctrl+{held}{c}": held + c for c in ascii_uppercase for held in ("", "Shift+")}
    ok(bulk(api, texts))
    events = [e for e in key_events(layout) if not e["alt_graph"]]
    if layout in NON_LATIN:
        code_of = {letter: f"Key{letter.upper()}" for letter in ascii_lowercase}
    else:
        code_of = {e["key"]: e["code"] for e in events if not e["shift"]}
    on_key = {e["code"]: e | {"ctrl": True} for e in events if e["shift"] == shift}
    letters = [on_key[code_of[letter]] for letter in ascii_lowercase]
    found = texts_for(api, letters)
    for letter, typed, text in zip(ascii_uppercase, letters, found, strict=True):
        # With Shift, an Arabic key may type a Latin sign, which is then all that it stands for.
        if not (shift and layout == "Arabic" and typed["key"] <= "\xff"):
            assert text == "Shift+" * shift + letter, typed


def with_symbols(layout):
    """Leaves out capitals, which are Shift and a letter, and the signs that name other keys."""
    return [
        each
        for each in key_events(layout)
        if len(key := each["key"]) == 1
        and key.isprintable()
        and not key.isupper()
        and key not in "←↑→↓⌘⌥⇧⌃⌫ "
    ]


@pytest.mark.parametrize("ctrl", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_symbol_that_a_layout_types_finds_its_combo(api, layout, ctrl):
    events = [each | {"ctrl": ctrl} for each in with_symbols(layout)]
    events = [e for e in events if not (e["alt_graph"] and e["key"] in ascii_lowercase + digits)]
    assert len(events) > 60
    strokes = ["Ctrl+" * ctrl + each["key"] for each in events]
    ids = [api.post("/combos", json={"keys": [s], "text": "x"}).json()["id"] for s in strokes]
    matches = ok(api.post("/combos/scan", json={"events": events}))["matches"]
    assert [match["combo"]["id"] for match in matches] == ids


@pytest.mark.parametrize("as_on_windows", [False, True])
@pytest.mark.parametrize("layout", ["British", "French", "German", "Spanish", "Polish", "Greek"])
def test_no_alt_graph_character_fires_a_ctrl_alt_combo(api, layout, as_on_windows):
    events = [each for each in with_symbols(layout) if each["alt_graph"]]
    keys = {*ascii_uppercase, *digits, *(e["key"] for e in events)}
    keys |= {f"[{each['code']}]" for each in events}
    held = ["Ctrl+Alt", "Ctrl+Alt+Shift", "Alt", "Ctrl"]
    ok(bulk(api, {f"{modifiers}+{key}": "wrong" for key in keys for modifiers in held}))
    ok(bulk(api, {"@": "at"}))
    events = [each | {"ctrl": as_on_windows, "alt": as_on_windows} for each in events]
    assert texts_for(api, events) == ["at" if each["key"] == "@" else None for each in events]


@pytest.mark.parametrize(
    ("typed", "finds", "misses", "to_record"),
    [
        (event("z", "KeyW", "ctrl"), ["Ctrl+[KeyW]", "Ctrl+Z"], ["Ctrl+W"], "Ctrl+Z"),
        (event("к", "KeyR", "ctrl"), ["Ctrl+[KeyR]", "Ctrl+К", "Ctrl+R"], ["Ctrl+K"], "Ctrl+R"),
        (event("ñ", "Semicolon", "ctrl"), ["Ctrl+Ñ"], ["Ctrl+;"], "Ctrl+Ñ"),
        (event(",", "KeyM", "ctrl"), ["Ctrl+,"], ["Ctrl+M"], "Ctrl+,"),
        (event("?", "Slash", "shift"), ["?", "Shift+?", "Shift+/"], ["/"], "?"),
        (event("?", "Minus", "shift"), ["?"], ["Shift+-", "Shift+/"], "?"),
        (event("/", "Slash", "meta shift"), ["Meta+Shift+/", "Meta+?"], ["Meta+/"], "Shift+Meta+/"),
        (event("1", "Digit1", "ctrl shift"), ["Ctrl+1", "Ctrl+Shift+1"], ["Ctrl+!"], "Ctrl+1"),
        (event('"', "Digit2", "ctrl shift"), ['Ctrl+"', "Ctrl+Shift+2"], ["Ctrl+2"], 'Ctrl+"'),
        (event("+", "Equal", "ctrl shift"), ["Ctrl++", "Ctrl+Shift+="], ["Ctrl+="], "Ctrl+Plus"),
        (event("A", "KeyA"), ["A"], ["Shift+A"], "A"),
        (event("a", "KeyA", "shift"), ["Shift+A"], ["A"], "Shift+A"),
        (event("@", "Digit2", "ctrl alt alt_graph"), ["@", "AltGr+2"], ["Ctrl+Alt+2", "2"], "@"),
        (event("€", "KeyE", "alt_graph"), ["€", "AltGraph+E", "AltGr+E"], ["E"], "€"),
        (event("å", "KeyA", "alt"), ["Alt+Å", "Alt+A"], ["A"], "Alt+A"),
        (event("∂", "KeyD", "alt alt_graph"), ["Alt+D"], ["D"], "Alt+D"),
        (event("Dead", "BracketLeft", "ctrl"), ["Ctrl+["], ["["], "Ctrl+["),
        (event("`", "Backquote", "ctrl"), ["Ctrl+`", "ctrl+oem_3"], [], "Ctrl+`"),
        (event("<", "IntlBackslash"), ["IntlBackslash", "oem_102", "<"], ["\\"], "<"),
        (event("1", "Numpad1"), ["[Numpad1]", "numpad1", "1"], ["End"], "NUMPAD1"),
        (event("End", "Numpad1"), ["End"], ["numpad1", "1"], "End"),
        (event("Enter", "NumpadEnter"), ["numpad_enter", "Enter"], [], "NUMPAD_ENTER"),
        (event(" ", "Space", "shift"), ["Shift+Space"], ["Space"], "Shift+Space"),
        (event("\xa0", "Space", "alt"), ["Alt+Space"], ["Space"], "Alt+Space"),
        (event("Escape", "CapsLock"), ["Escape"], ["CapsLock"], "Escape"),
        (event("Pause", "Pause"), ["Pause", "PauseBreak"], [], "PAUSE"),
        (event("Tab", "", "shift"), ["Shift+Tab"], ["Tab"], "Shift+TAB"),
        (event("÷", "Slash", "alt"), ["Alt+/"], ["/"], "Alt+/"),
        (event("å", "BracketLeft", "alt"), ["Alt+Å"], ["Alt+["], "Alt+Å"),
        (event("Б", "Comma", "shift"), ["Shift+,", "<"], [","], "Shift+,"),
        (event("Process", "KeyA"), [], ["A", "[KeyA]"], "PROCESS"),
        (event("Dead", "Quote"), ["Dead"], ["'", "[Quote]", "oem_7"], "DEAD"),
        (event("Dead", "Quote", "shift"), [], ['"', "Shift+'"], "Shift+DEAD"),
        (event("Dead", "KeyE", "alt"), ["Alt+E"], ["E"], "Alt+E"),
        (event("Dead", "KeyD", "alt") | {"key_code": 229}, [], ["Alt+D"], "Alt+DEAD"),
        (event("ß", "KeyS", "ctrl alt"), ["Ctrl+Alt+S"], ["S", "Ctrl+S"], "Ctrl+Alt+S"),
        (event("≈", "KeyB", "alt") | {"key_code": 88}, ["Alt+X"], ["Alt+B"], "Alt+X"),
        (event("æ", "KeyQ", "alt") | {"key_code": 65}, ["Alt+A"], ["Alt+Q"], "Alt+A"),
        (event("æ", "KeyQ", "alt") | {"key_code": 222}, ["Alt+'"], ["Alt+Q"], "Alt+'"),
        (
            event("[", "BracketLeft", "meta shift"),
            ["Meta+Shift+[", "Meta+{", "Meta+Shift+{"],
            ["Meta+["],
            "Shift+Meta+[",
        ),
        (event("к", "Unidentified"), ["К"], [], "К"),
        (event("Unidentified", "KeyA"), ["A"], [], "A"),
    ],
)
def test_an_event_stands_for_the_first_spelling_that_has_a_combo(
    api, typed, finds, misses, to_record
):
    for keys in misses:
        register(api, [keys], "wrong")
    missed = pressed(api, typed)
    assert (missed["found"], missed["keys"]) == (False, [to_record])
    for keys in reversed(finds):
        combo = register(api, [keys], keys)
        assert (result := pressed(api, typed))["combo"] == combo
        assert result["keys"] == combo["keys"]
        assert texts_for(api, [typed]) == [keys]


def test_a_spelling_whose_condition_fails_gives_way_to_the_next(api):
    register(api, "Ctrl+[KeyW]", "place", when="a")
    register(api, "Ctrl+Z", "undo")
    typed = event("z", "KeyW", "ctrl")
    assert text_of(pressed(api, typed)) == "undo"
    assert text_of(pressed(api, typed, context={"a": True})) == "place"


@pytest.mark.parametrize(("mine", "default"), [("Shift+/", "?"), ("?", "Shift+/")])
def test_the_earliest_keymap_wins_among_spellings_of_one_character(api, mine, default):
    register(api, mine, "mine")
    register(api, default, "default", keymap="base")
    typed = event("?", "Slash", "shift")
    assert text_of(pressed(api, typed, fallbacks=["base"])) == "mine"
    assert scanned(api, [typed], fallbacks=["base"])[0] == [("mine", 0, 1)]


@pytest.mark.parametrize("keys", ["@", "Alt+L"])
def test_on_a_mac_option_also_chooses_characters(api, keys):
    register(api, keys)
    typed = event("@", "KeyL", "alt")
    assert [pressed(api, typed, platform=each)["found"] for each in ("mac", None)] == [True, False]


MODIFIERS = {"Ctrl": "ctrl", "Alt": "alt", "Shift": "shift", "Meta": "meta"}
MODIFIERS |= {"ALTGRAPH": "alt_graph", "ALTGR": "alt_graph"}
SIGN_OF = {name: sign for sign, name in WINDOWS_NAMES.items()}


def name_of(character):
    return NAME_OF.get(name := capitals(character), name)


@pytest.mark.parametrize(("platform", "browser", "layout"), KEYBOARDS)
def test_a_modifier_is_left_out_only_if_it_chose_the_character(platform, browser, layout):
    chooser = "alt" if platform == "mac" else "alt_graph"
    for held, levels, sent in presses(platform, browser, layout):
        chosen = name_of(levels.get(("shift" in held, chooser in held), ""))
        for each in sent, sent | {"key_code": 0}:
            for stroke in press_of_event(Keydown(**each), platform=platform).spellings:
                names = set(stroke.split("+"))
                (key,) = names - MODIFIERS.keys()
                modifiers = {MODIFIERS[name] for name in names - {key}}
                assert modifiers <= held, (stroke, each)
                if (key := SIGN_OF.get(key, key)) == chosen:
                    may_go = {"shift", chooser}
                else:
                    # Shift also chooses a sign where the event hides what it makes of the key.
                    on_us = US_SHIFTED.get(CODE[plain_name(each["code"])])
                    is_hidden = key in US_SHIFTED.values() and chooser in held
                    is_shifted = key in (on_us, name_of(levels.get((True, False), "")))
                    may_go = {"shift"} if is_hidden or is_shifted else set()
                assert held - modifiers <= may_go, (stroke, each)


@pytest.mark.parametrize("browser", MAC_BROWSERS)
@pytest.mark.parametrize("layout", [each for each in MAC_LAYOUTS if each != "Russian Mac"])
def test_option_and_a_letter_finds_the_layouts_own_letter(api, browser, layout):
    events, expected = [], []
    for held, levels, sent in presses("mac", browser, layout):
        own = levels[False, False].upper()
        # If the number is that of the sign that Option made, nothing tells of a moved letter.
        is_told = sent["key_code"] <= ord("Z") or sent["code"] == f"Key{own}"
        if "alt" in held and own in set(ascii_uppercase) and is_told:
            events.append(sent)
            expected.append("+".join([*sorted(held), own]))
    assert len(events) > 100
    ok(bulk(api, {keys: keys for keys in expected}))
    assert texts_for(api, events, platform="mac") == expected


@pytest.mark.parametrize("key", ["/", "÷"])
def test_ctrl_and_option_in_firefox_is_not_alt_graph(api, key):
    ok(bulk(api, {"/": "search", "÷": "divide", "Ctrl+Alt+/": "help"}))
    assert texts_for(api, [event(key, "Slash", "ctrl alt alt_graph")], platform="mac") == ["help"]


@pytest.mark.parametrize(
    "sign", [{"composing": True}, {"key_code": 229}, {"key": "Process"}], ids=str
)
@pytest.mark.parametrize("prefer", ["longest", "precedence"])
def test_an_input_method_fires_nothing_and_breaks_a_sequence(api, sign, prefer):
    ok(bulk(api, {"g i": "inbox", "n": "new", "[KeyR]": "reply", "Enter": "send"}))
    plain = {letter: event(letter, f"Key{letter.upper()}") for letter in "nigr"}
    typing = [each | sign for each in (*map(plain.get, "nigiri"), event("Enter", "Enter"))]
    stream = [plain["g"], *typing, plain["i"], plain["g"], plain["i"]]
    assert scanned(api, stream, prefer=prefer, final=False) == ([("inbox", 9, 11)], 11)
    for events in (*([each] for each in typing), typing[2:4], [plain["g"], typing[0], plain["i"]]):
        result = pressed(api, *events, prefer=prefer, any_order=True)
        assert (result["found"], result["next"]) == (False, [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_accent_fires_a_shortcut(api, layout):
    signs = [*US_SHIFTED, *US_SHIFTED.values(), *ascii_uppercase]
    ok(bulk(api, {held + key: "wrong" for key in signs for held in ("", "Shift+", "AltGr+")}))
    accents = [each for each in key_events(layout) if each["key"] == "Dead"]
    assert scanned(api, [*accents, event("a", "KeyA")])[0] == [
        ("wrong", len(accents), len(accents) + 1)
    ]


def test_a_chord_is_found_by_whichever_spelling_it_has(api):
    ok(bulk(api, {"[KeyK] X": "place", "K Y": "letter"}))
    k, x, y = (event(letter, f"Key{letter.upper()}") for letter in "kxy")
    assert (pressed(api, k)["keys"], pressed(api, k)["next"]) == (["[KEYK]"], ["X", "Y"])
    assert [text_of(pressed(api, k, second)) for second in (x, y)] == ["place", "letter"]


def test_events_may_come_as_they_are_with_modifiers_and_dead_keys(api):
    ok(bulk(api, {"Ctrl+K Ctrl+C": "comment", "G É": "accent", "Shift Shift": "search"}))
    ctrl, shift = event("Control", "ControlLeft", "ctrl"), event("Shift", "ShiftLeft", "shift")
    chord = [ctrl, ctrl, event("k", "KeyK", "ctrl"), ctrl, event("c", "KeyC", "ctrl")]
    accent = [event("g", "KeyG"), event("Dead", "Quote"), event("", ""), event("é", "KeyE")]
    for events, text in ((chord, "comment"), (accent, "accent"), ([shift, shift], "search")):
        assert text_of(pressed(api, *events)) == text
    for prefer in ("longest", "precedence"):
        found, _ = scanned(api, [shift, *chord, *accent, shift, shift], prefer=prefer)
        assert found == [("comment", 3, 6), ("accent", 6, 10), ("search", 10, 12)]
    assert pressed(api, ctrl, event("j", "KeyJ", "ctrl"))["keys"] == ["Ctrl+J"]
    assert pressed(api, event("Dead", "BracketLeft"), event("ê", "KeyE"))["keys"] == ["Ê"]
    assert pressed(api, ctrl)["keys"] == ["Ctrl"]


EVENTS = st.sampled_from([event("z", "KeyW"), event("ц", "KeyW"), event("w", "KeyZ")])
STROKES = st.sampled_from(["[KeyW]", "W", "Z", "Ц"])


@settings(max_examples=150)
@given(
    st.sets(st.lists(STROKES, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=8),
    st.lists(EVENTS, max_size=7),
)
def test_a_scan_takes_the_longest_run_of_events_that_resolves(shared_api, combos, events):
    ok(bulk(shared_api, {keys: keys for keys in combos}, keymap="events", clear=True))
    expected, start = [], 0
    while start < len(events):
        ends = range(min(start + 3, len(events)), start, -1)
        tries = ((pressed(shared_api, *events[start:end], keymap="events"), end) for end in ends)
        text, end = next(((text_of(r), end) for r, end in tries if r["found"]), (None, start + 1))
        expected += [(text, start, end)] * bool(text)
        start = end
    assert scanned(shared_api, events, keymap="events")[0] == expected


@pytest.mark.parametrize(
    ("registered", "keys", "notation"),
    [
        ("AltGr+E", "AltGraph+E", None),
        ("AltGraph+E", "AltGr+E", None),
        ("AltGr+E", "AltGr+E", "printed"),
        ("Pause", "Pause", "code"),
        ("ctrl+oem_3", "Ctrl+`", None),
        ("ctrl+oem_3", "ControlLeft+Backquote", "code"),
        ("ctrl+[KeyA]", "ControlLeft+KeyA", "code"),
    ],
)
def test_keys_find_a_combo_under_its_other_name(api, registered, keys, notation):
    combo = register(api, registered)
    assert combo["keys"][0].upper() in (registered.upper(), "E+" + registered.upper())
    result = resolve(api, keys, notation=notation)
    assert (result["combo"], result["unknown_keys"]) == (combo, [])
    scan = ok(api.post("/combos/scan", json={"keys": keys, "notation": notation}))
    assert [match["combo"] for match in scan["matches"]] == [combo]


@pytest.mark.parametrize("code", ["Unidentified", "", "ShiftLeft+"])
def test_a_scan_of_codes_passes_over_what_is_no_key(api, code):
    register(api, "G I")
    body = {"keys": ["KeyG", code, "KeyI"], "notation": "code"}
    assert [m["end"] for m in ok(api.post("/combos/scan", json=body))["matches"]] == [3]


@pytest.mark.parametrize("route", ["resolve", "scan"])
@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({}, "/keys"),
        ({"keys": "A", "events": [{"key": "a"}]}, "/events"),
        ({"events": [{"key": "a"}, {"key": "Ctrl+K"}]}, "/events/1/key"),
        ({"events": [{"key_code": -1}]}, "/events/0/key_code"),
        ({"events": [{"code": "Key A"}]}, "/events/0/code"),
        ({"events": [{"key": "a", "ctrlKey": True}]}, "/events/0/ctrlKey"),
    ],
)
def test_bad_events_are_named(api, route, body, pointer):
    invalid(api.post(f"/combos/{route}", json=body), pointer)


@pytest.mark.parametrize("count", [0, 101])
def test_resolve_takes_as_many_events_as_a_combo_has_strokes(api, count):
    invalid(api.post("/combos/resolve", json={"events": [{"key": "a"}] * count}), "/events")
