"""What each notation calls each key, and how each platform prints it.

Each table is written as our spelling of a key, then the notation's names for it with spaces
between. If a key has no alias in the default notation, we spell it as VS Code does, in capitals.
"""

import unicodedata
from string import ascii_uppercase, digits

from service.combos.keys import NAME_OF

Table = dict[str, str]


def plain_name(name: str) -> str:
    """Drops case, accents, spaces, dots and underscores, so that names can be compared."""
    parts = unicodedata.normalize("NFD", name.casefold())
    return "".join(c for c in parts if not (unicodedata.combining(c) or c in " ._")) or name


def _table(*parts: Table, **listed: str) -> Table:
    merged = [pair for part in (*parts, listed) for pair in part.items()]
    return {plain_name(name): key for key, names in merged for name in names.split()}


def _own(names: str) -> Table:
    """Lists keys that we spell as the notation does, but in capitals."""
    return {name.upper(): name for name in names.split()}


def _keypad(prefix: str, operators: str) -> Table:
    """`operators` has the names of add, subtract, multiply, divide, decimal and enter, in order."""
    ours = ("ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "DECIMAL", "ENTER")
    named = {f"NUMPAD_{our}": name for our, name in zip(ours, operators.split(), strict=False)}
    return named | {f"NUMPAD{digit}": prefix + digit for digit in digits}


_FUNCTION_KEYS = {f"F{number}": f"F{number}" for number in range(1, 38)}
_SAME = "Home End Insert Up Down Left Right PageUp PageDown TAB Space Escape Backspace Delete Enter"
_BASIC = _FUNCTION_KEYS | {name: name for name in _SAME.split()}
_LOCKS_AND_MEDIA = """CAPSLOCK NUMLOCK SCROLLLOCK PRINTSCREEN CONTEXTMENU HELP FN FNLOCK ALTGRAPH
HYPER BROWSERBACK BROWSERFORWARD BROWSERHOME BROWSERREFRESH BROWSERSEARCH BROWSERSTOP AUDIOVOLUMEUP
AUDIOVOLUMEDOWN AUDIOVOLUMEMUTE MEDIAPLAYPAUSE MEDIASTOP MEDIATRACKNEXT MEDIATRACKPREVIOUS UNDO COPY
CUT PASTE FIND CLEAR EJECT"""
_EXTRA = {name: name for name in _LOCKS_AND_MEDIA.split()} | {"PAUSEBREAK": "Pause PauseBreak"}

PRINTED = {plain_name(alias): name for alias, name in NAME_OF.items()} | _table(
    _BASIC,
    _EXTRA,
    _keypad("Num", "NumPlus NumMinus NumMultiply NumDivide NumDecimal NumEnter"),
    _keypad("Numpad", "NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal"),
    {"-": "Minus Menos", ",": "Comma Coma Komma", ".": "Period Punto Punkt", "/": "Slash"},
    Ctrl="Ctl Strg Steuerung",
    Alt="Opt Opción Wahltaste",
    Shift="Mayúsculas Umschalt Umschalttaste",
    Meta="Windows Comando Befehl Befehlstaste ⊞ ❖",
    ALTGRAPH="AltGr",
    Enter="↩ ↵ ⏎ ⌤ Entrar Eingabe Eingabetaste",
    Escape="⎋",
    TAB="⇥ ↹ Tabulador Tabulator",
    Space="␣ Spacebar BarraEspaciadora Leertaste",
    Backspace="Rücktaste Rückschritt",
    Delete="⌦ Suprimir Entf Entfernen",
    Insert="Insertar Einfg Einfügen",
    Home="↖ Pos1",
    End="↘ Ende",
    PageUp="⇞ RePág BildAuf Bild↑",
    PageDown="⇟ PgDown AvPág BildAb Bild↓",
    Up="UpArrow FlechaArriba NachOben PfeilNachOben",
    Down="DownArrow FlechaAbajo NachUnten PfeilNachUnten",
    Left="LeftArrow FlechaIzquierda NachLinks PfeilNachLinks",
    Right="RightArrow FlechaDerecha NachRechts PfeilNachRechts",
    Plus="Más",
    CAPSLOCK="⇪ Caps BloqMayús Feststell Feststelltaste",
    NUMLOCK="BloqNum",
    SCROLLLOCK="ScrLk BloqDespl Rollen",
    PRINTSCREEN="PrtSc PrtScn ImprPant Druck",
    PAUSEBREAK="Break Pausa",
    CONTEXTMENU="Menu Apps",
    MOD="Mod",
)
# These are the names in Java's KeyEvent, without the prefix VK_.
JETBRAINS = _table(
    _BASIC,
    _EXTRA,
    _keypad("NUMPAD", "ADD SUBTRACT MULTIPLY DIVIDE DECIMAL"),
    {
        "[": "OPEN_BRACKET",
        "]": "CLOSE_BRACKET",
        "/": "SLASH",
        "\\": "BACK_SLASH",
        "`": "BACK_QUOTE",
    },
    {"-": "MINUS", "=": "EQUALS", ",": "COMMA", ".": "PERIOD", ";": "SEMICOLON", "'": "QUOTE"},
    {"<": "LESS", ">": "GREATER", "#": "NUMBER_SIGN", "*": "ASTERISK", ":": "COLON", "@": "AT"},
    {"&": "AMPERSAND", '"': "QUOTEDBL", "{": "BRACELEFT", "}": "BRACERIGHT", "^": "CIRCUMFLEX"},
    {"$": "DOLLAR", "€": "EURO_SIGN", "!": "EXCLAMATION_MARK", "¡": "INVERTED_EXCLAMATION_MARK"},
    {"(": "LEFT_PARENTHESIS", ")": "RIGHT_PARENTHESIS", "_": "UNDERSCORE"},
    _own(
        """CANCEL BEGIN COMPOSE AGAIN PROPS FINAL CONVERT NONCONVERT ACCEPT MODECHANGE KANJI
        ALPHANUMERIC KATAKANA HIRAGANA FULL_WIDTH HALF_WIDTH ROMAN_CHARACTERS ALLCANDIDATES
        PREVIOUSCANDIDATE CODEINPUT JAPANESE_KATAKANA JAPANESE_HIRAGANA JAPANESE_ROMAN KANA_LOCK
        INPUT_METHOD_ON_OFF DEAD_GRAVE DEAD_ACUTE DEAD_CIRCUMFLEX DEAD_TILDE DEAD_MACRON DEAD_BREVE
        DEAD_ABOVEDOT DEAD_DIAERESIS DEAD_ABOVERING DEAD_DOUBLEACUTE DEAD_CARON DEAD_CEDILLA
        DEAD_OGONEK DEAD_IOTA DEAD_VOICED_SOUND DEAD_SEMIVOICED_SOUND"""
    ),
    ALTGRAPH="altGr",
    KANAMODE="KANA",
    BROWSERSTOP="STOP",
    NUMPAD_SEPARATOR="SEPARATOR SEPARATER",
    Ctrl="ctrl control",
    Alt="alt",
    Shift="shift",
    Meta="meta WINDOWS",
    Plus="PLUS",
    Escape="ESC",
    Up="KP_UP",
    Down="KP_DOWN",
    Left="KP_LEFT",
    Right="KP_RIGHT",
)
# KeyboardEvent.code names each physical key by what a US keyboard has in that place.
CODE = _table(
    {key: name for key, name in _BASIC.items() if key not in ("Up", "Down", "Left", "Right")},
    _EXTRA,
    _keypad(
        "Numpad", "NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter"
    ),
    {letter: f"Key{letter}" for letter in ascii_uppercase},
    {digit: f"Digit{digit}" for digit in digits},
    {arrow: f"Arrow{arrow}" for arrow in ("Up", "Down", "Left", "Right")},
    {key: f"{key} {key}Left {key}Right" for key in ("Alt", "Shift", "Meta")},
    {"[": "BracketLeft", "]": "BracketRight", "/": "Slash", "\\": "Backslash", "`": "Backquote"},
    {"-": "Minus", "=": "Equal", ",": "Comma", ".": "Period", ";": "Semicolon", "'": "Quote"},
    _own(
        """IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5
        Hiragana Katakana NumpadBackspace NumpadClearEntry NumpadHash NumpadStar NumpadMemoryAdd
        NumpadMemoryClear NumpadMemoryRecall NumpadMemoryStore NumpadMemorySubtract NumpadParenLeft
        NumpadParenRight BrowserFavorites LaunchApp1 LaunchApp2 LaunchMail Power Sleep WakeUp Turbo
        Abort Resume Suspend Again Open Props Select Unidentified"""
    ),
    # The W3C doesn't list these, but Chrome or Firefox sends them.
    _own(
        """IntlHash BrightnessUp BrightnessDown DisplayToggleIntExt KeyboardLayoutSelect
        LaunchAssistant LaunchControlPanel LaunchScreenSaver MailForward MailReply MailSend
        MediaFastForward MediaPause MediaPlay MediaRecord MediaRewind SelectTask ShowAllWindows
        ZoomToggle"""
    ),
    {f"AUDIOVOLUME{change.upper()}": f"Volume{change}" for change in ("Up", "Down", "Mute")},
    Ctrl="Ctrl Control ControlLeft ControlRight",
    Meta="OSLeft OSRight Super",
    CLEAR="NumpadClear",
    LAUNCHMEDIAPLAYER="MediaSelect",
    NUMPAD_SEPARATOR="NumpadComma",
    NUMPAD_EQUAL="NumpadEqual",
)
# Emacs's DEL is the backspace key.
EMACS = _table(
    _BASIC,
    _EXTRA,
    _keypad("kp-", "kp-add kp-subtract kp-multiply kp-divide kp-decimal kp-enter"),
    {"Shift+TAB": "backtab", "Ctrl+J": "LFD", "Ctrl+@": "NUL"},
    Enter="RET return",
    Space="SPC",
    Escape="ESC",
    Backspace="DEL",
    Delete="deletechar",
    Insert="insertchar",
    PageUp="prior",
    PageDown="next",
    CONTEXTMENU="menu",
)
# Emacs reads these only between angle brackets. Without them, they are letters to type.
EMACS_EVENTS = EMACS | _table(
    {
        key: f"kp-{key}"
        for key in ("Home", "End", "Up", "Down", "Left", "Right", "Insert", "Delete")
    },
    {"Shift+TAB": "iso-lefttab", "Ctrl+J": "linefeed"},
    {f"F{number}": f"kp-f{number}" for number in range(1, 5)},
    {key: f"XF86{key}" for key in ("COPY", "CUT", "PASTE", "CLEAR", "EJECT", "OPEN", "SLEEP")},
    _own("begin cancel execute redo select again open props kanji hiragana katakana"),
    PageUp="kp-prior",
    PageDown="kp-next",
    Space="kp-space",
    TAB="kp-tab",
    Meta="lwindow rwindow",
    BEGIN="kp-begin",
    NUMPAD_EQUAL="kp-equal",
    NUMPAD_SEPARATOR="kp-separator",
    NUMLOCK="kp-numlock",
    SCROLLLOCK="scroll",
    PRINTSCREEN="print",
    PAUSEBREAK="break",
    CONTEXTMENU="apps",
    COMPOSE="Multi_key",
    CONVERT="henkan",
    NONCONVERT="muhenkan",
    BROWSERBACK="XF86Back browser-back",
    BROWSERFORWARD="XF86Forward browser-forward",
    BROWSERHOME="XF86HomePage browser-home",
    BROWSERREFRESH="XF86Refresh XF86Reload browser-refresh",
    BROWSERSEARCH="XF86Search browser-search",
    BROWSERSTOP="XF86Stop browser-stop",
    BROWSERFAVORITES="XF86Favorites browser-favorites",
    AUDIOVOLUMEUP="XF86AudioRaiseVolume volume-up",
    AUDIOVOLUMEDOWN="XF86AudioLowerVolume volume-down",
    AUDIOVOLUMEMUTE="XF86AudioMute volume-mute",
    MEDIAPLAYPAUSE="XF86AudioPlay media-play-pause",
    MEDIAPAUSE="XF86AudioPause",
    MEDIASTOP="XF86AudioStop media-stop",
    MEDIATRACKNEXT="XF86AudioNext media-next",
    MEDIATRACKPREVIOUS="XF86AudioPrev media-previous",
    MEDIARECORD="XF86AudioRecord",
    MEDIAREWIND="XF86AudioRewind",
    MEDIAFASTFORWARD="XF86AudioForward",
    LAUNCHMEDIAPLAYER="XF86AudioMedia",
    LAUNCHMAIL="XF86Mail",
    LAUNCHAPP1="XF86MyComputer",
    LAUNCHAPP2="XF86Calculator",
    LAUNCHSCREENSAVER="XF86ScreenSaver",
    MAILREPLY="XF86Reply",
    MAILFORWARD="XF86MailForward",
    MAILSEND="XF86Send",
    BRIGHTNESSUP="XF86MonBrightnessUp",
    BRIGHTNESSDOWN="XF86MonBrightnessDown",
    POWER="XF86PowerOff",
    WAKEUP="XF86WakeUp",
)
HELIX = _table(
    _BASIC,
    {"-": "minus", "<": "lt", ">": "gt"},
    _own("null capslock scrolllock numlock printscreen isolevel5shift"),
    Enter="ret",
    Escape="esc",
    Delete="del",
    Insert="ins",
    Ctrl="leftcontrol rightcontrol",
    Alt="leftalt rightalt",
    Shift="leftshift rightshift",
    Meta="leftsuper rightsuper leftmeta rightmeta",
    HYPER="lefthyper righthyper",
    ALTGRAPH="isolevel3shift",
    PAUSEBREAK="pause",
    CONTEXTMENU="menu",
    BEGIN="keypadbegin",
    MEDIAPLAY="play",
    MEDIAPAUSE="pausemedia",
    MEDIAPLAYPAUSE="playpause",
    MEDIAREVERSE="reverse",
    MEDIASTOP="stop",
    MEDIAFASTFORWARD="fastforward",
    MEDIAREWIND="rewind",
    MEDIATRACKNEXT="tracknext",
    MEDIATRACKPREVIOUS="trackprevious",
    MEDIARECORD="record",
    AUDIOVOLUMEDOWN="lowervolume",
    AUDIOVOLUMEUP="raisevolume",
    AUDIOVOLUMEMUTE="mutevolume",
)
# A browser reports the keypad's Home as Home, and so on, so we don't tell them apart.
VIM = _table(
    _BASIC,
    _keypad("k", "kPlus kMinus kMultiply kDivide kPoint kEnter"),
    {"<": "lt", "|": "Bar", "\\": "Bslash", "Ctrl+J": "NL NewLine LineFeed LF", "Ctrl+@": "Nul"},
    {"Alt+Escape": "CSI xCSI"},
    {key: f"k{key} x{key}" for key in ("Up", "Down", "Left", "Right")},
    {key: f"k{key} x{key} z{key}" for key in ("Home", "End")},
    {key: f"k{key}" for key in ("PageUp", "PageDown")},
    {f"F{number}": f"xF{number}" for number in range(1, 5)},
    _own("Help Undo Find Select Leader LocalLeader"),
    Enter="CR Return EOL",
    Escape="Esc",
    Space="Spacebar",
    Backspace="BS",
    Delete="Del kDel",
    Insert="Ins kInsert",
    BEGIN="kOrigin",
    NUMPAD_SEPARATOR="kComma",
    NUMPAD_EQUAL="kEqual",
    PAUSEBREAK="Break",
)
# Vim writes these as `<t_kd>`. Their case matters, so they are not plain names.
TERMCAP = (
    {"ku": "Up", "kd": "Down", "kl": "Left", "kr": "Right", "kh": "Home", "@7": "End"}
    | {"kP": "PageUp", "kN": "PageDown", "kI": "Insert", "kD": "Delete", "kb": "Backspace"}
    | {"%1": "Help", "&8": "Undo", "k;": "F10"}
    | {f"k{number}": f"F{number}" for number in range(1, 10)}
    | {f"F{number}": f"F{number + 10}" for number in range(1, 10)}
)
# VS Code's files also have the names that Windows gives to the keys which differ between layouts.
WINDOWS_NAMES = (
    {";": "OEM_1", "=": "OEM_PLUS", ",": "OEM_COMMA", "-": "OEM_MINUS", ".": "OEM_PERIOD"}
    | {"/": "OEM_2", "`": "OEM_3", "[": "OEM_4", "\\": "OEM_5", "]": "OEM_6", "'": "OEM_7"}
    | {"INTLBACKSLASH": "OEM_102", "INTLRO": "ABNT_C1", "NUMPAD_SEPARATOR": "ABNT_C2"}
)
# This is what each key of a US keyboard types with Shift, apart from the letters.
US_SHIFTED = dict(zip("`1234567890-[]\\;',./=", [*'~!@#$%^&*()_{}|:"<>?', "Plus"], strict=True))

_TABLES = (PRINTED, JETBRAINS, CODE, EMACS_EVENTS, HELIX, VIM)
KNOWN = {key for table in _TABLES for key in table.values() if "+" not in key} - {"MOD"} | {
    "ALTGR",
    "PAUSE",
    "DEAD",
    *WINDOWS_NAMES.values(),
    *(f"[{code.upper()}]" for code in CODE),
}

_KEYCAPS = {"Plus": "+", "CAPSLOCK": "CapsLock", "PAUSEBREAK": "Pause", "ALTGRAPH": "AltGr"}
LABELS = {
    "windows": _KEYCAPS | {"Meta": "Win", "Escape": "Esc"},
    "linux": _KEYCAPS | {"Meta": "Super", "Escape": "Esc"},
    "mac": _KEYCAPS
    | {"Ctrl": "⌃", "Alt": "⌥", "Shift": "⇧", "Meta": "⌘", "Enter": "↩", "Escape": "⎋", "TAB": "⇥"}
    | {"Backspace": "⌫", "Delete": "⌦", "Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}
    | {"PageUp": "⇞", "PageDown": "⇟", "Home": "↖", "End": "↘", "CAPSLOCK": "⇪"},
}
