import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.combos.keys import parse_keys
from service.errors import InvalidRequest
from tests.support import invalid, resolve


@pytest.mark.parametrize(
    ("written", "spelled"),
    [
        ("alt+ctrl+del", "Ctrl+Alt+Delete"),
        ("UP UP DOWN", "Up Up Down"),
        ("  g\tg  ", "G G"),
        ("b+a+cmd+shift", "Shift+Meta+A+B"),
        ("Ctrl + C", "Ctrl+C"),
        ("Ctrl + Shift + P Ctrl +K", "Ctrl+Shift+P Ctrl+K"),
        ("ctrl-alt-c", "Ctrl+Alt+C"),
        ("⌘⇧P", "Shift+Meta+P"),
        ("⌘+", "Meta+Plus"),
        ("⌘-", "Meta+-"),
        ("⌘+ ⌘- ⌘+ ⌘+ ⌥A", "Meta+Plus Meta+- Meta+Plus Meta+Plus Alt+A"),
        ("⌘+ ⇧+ P", "Shift+Meta+P"),
        ("⌃⌥⌫ ⇧", "Ctrl+Alt+Backspace Shift"),
        ("Ctrl++", "Ctrl+Plus"),
        ("Ctrl++ A", "Ctrl+Plus A"),
        ("Ctrl + +", "Ctrl+Plus"),
        ("ctrl--", "Ctrl+-"),
        ("1 + 2", "1 Plus 2"),
        ("1 - 2", "1 - 2"),
        ("a-b", "A-B"),
        ("up,up,down", "Up Up Down"),
        ("ctrl+k, ctrl+d,", "Ctrl+K Ctrl+D"),
        ("Alt, F,Page Up,⌘K,⌘C", "Alt F PageUp Meta+K Meta+C"),
        ("ctrl++,ctrl+-,+,a", "Ctrl+Plus Ctrl+- Plus A"),
        ("↑," * 99 + "↓", "Up " * 99 + "Down"),
        (",", ","),
        (",,", ", ,"),
        (",w", ", W"),
        ("g , g", "G , G"),
        ("a,,,b", "A , B"),
        ("ctrl+, ctrl-, ⌘, Ctrl + ,", "Ctrl+, Ctrl+, Meta+, Ctrl+,"),
        ("ctrl+,, ctrl+d", "Ctrl+, Ctrl+D"),
        (",+ctrl a+,", "Ctrl+, ,+A"),
        (["ctrl+k,", ",", "ctrl+,"], "Ctrl+K , Ctrl+,"),
        ("Page Up ctrl+page down", "PageUp Ctrl+PageDown"),
        ("Mayús+Supr mayu\u0301s Intro Espacio", "Shift+Delete Shift Enter Space"),
        ("↑ ArrowDown Izquierda → Inicio Fin Ins", "Up Down Left Right Home End Insert"),
        ("punch numpad_add [KeyA] ñ ß", "PUNCH NUMPAD_ADD [KEYA] Ñ ß"),
        ("Mod+? AltGr+q", "?+MOD ALTGR+Q"),
        (
            [" ", "+", "Page Up", "Ctrl + C", "Ctrl+ ", "Ctrl+Control"],
            "Space Plus PageUp Ctrl+C Ctrl+Space Ctrl",
        ),
    ],
)
def test_spelling(shared_api, written, spelled):
    assert resolve(shared_api, written)["keys"] == spelled.split()


@pytest.mark.parametrize(
    ("written", "pointer"),
    [
        ("", "/keys"),
        ([], "/keys"),
        ("Ctrl+", "/keys"),
        ("ctrl-", "/keys"),
        ("+A", "/keys"),
        ("Ctrl+ Ctrl+-", "/keys"),
        ("A\x1b", "/keys"),
        ("A" * 129, "/keys"),
        ("A " * 101, "/keys"),
        (["A", ""], "/keys/1"),
        (["Ctrl+K Ctrl+C"], "/keys/0"),
        (["A", "up,down"], "/keys/1"),
        (",+", "/keys"),
        (["A", 1], "/keys/1"),
    ],
)
def test_bad_keys(shared_api, written, pointer):
    invalid(shared_api.post("/combos/resolve", json={"keys": written}), pointer)


PIECES = (
    st.sampled_from([*"+++--,,  ⌘⇧aßñ", "ctrl", "Shift", "page ", "up", "Plus", "\u0301"])
    | st.characters()
)
TEXTS = st.lists(PIECES, max_size=8).map("".join)


@settings(max_examples=3000)
@given(TEXTS | st.lists(TEXTS, max_size=3))
def test_parsing_the_standard_spelling_gives_it_back(written):
    try:
        keys = parse_keys(written, 100)
    except InvalidRequest:
        return
    assert parse_keys(list(keys), 100) == keys
    # In one string, a key named PAGE would join the arrow after it.
    if not any(stroke.endswith("PAGE") for stroke in keys):
        assert parse_keys(" ".join(keys), 100) == keys
