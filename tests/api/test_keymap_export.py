"""An export has the names that VS Code reads, and loses nothing."""

import json
import re
import string
import subprocess
from pathlib import Path

import pytest

from scripts.servers import ROOT
from service.combos import key_names
from tests.support import bulk, ok, register, require_program

TABLES = (key_names.EMACS_EVENTS, key_names.HELIX, key_names.VIM)
EVERY_KEY = sorted(
    key_names.KNOWN
    | {key for table in TABLES for key in table.values() if "+" not in key}
    | set(string.punctuation) - {"+"}
)


def exported(api, keymap="default"):
    return json.loads(api.get(f"/keymaps/{keymap}/export").text)


@pytest.mark.parametrize(
    ("keys", "written"),
    [
        ("ctrl+plus", "ctrl+shift+="),
        ("meta+? shift+?", "shift+meta+/ shift+/"),
        ("numpad_enter alt+intlbackslash", "[NumpadEnter] alt+[IntlBackslash]"),
        ("pause", "pausebreak"),
        ("ctrl+[KeyA] oem_3", "ctrl+[keya] oem_3"),
        ("Ñ leader AltGr+? f30", "Ñ leader ?+altgr f30"),
    ],
)
def test_what_is_written(api, keys, written):
    register(api, keys)
    assert exported(api)[0]["key"] == written


def test_every_key_survives_export(api):
    strokes = {f"{held}{key}" for key in EVERY_KEY for held in ("", "Ctrl+", "Alt+Shift+")}
    entries = [{"keys": ["F1", stroke], "text": "t"} for stroke in strokes]
    ok(api.post("/combos/bulk", json={"combos": entries}))
    ok(api.put("/keymaps/copy", content=api.get("/keymaps/default/export").content))
    assert exported(api, "copy") == exported(api)


def test_an_edited_key_wins_over_the_spelling_beside_it(api):
    register(api, "?")
    (entry,) = exported(api)
    entries = [entry, entry | {"key": "f1"}, entry | {"spelling": "+a+"}, entry | {"spelling": 1}]
    ok(api.put("/keymaps/default", content=json.dumps(entries)))
    keys = [combo["keys"] for combo in ok(api.get("/combos"))["combos"]]
    assert keys == [["?"], ["F1"], ["Shift+/"], ["Shift+/"]]


@pytest.mark.release
def test_vs_code_reads_every_key_that_it_has_a_name_for(api):
    module = ROOT / "node_modules/monaco-editor/esm/vs/base/common/keyCodes.js"
    command = [require_program("node"), Path(__file__).with_name("vscode_keys.mjs"), module]
    if not module.exists():
        subprocess.run(["make", "node-tools"], cwd=ROOT, check=True)

    def unread(names):
        codes = json.loads(subprocess.check_output(command, input=json.dumps(names).encode()))
        return {name for name, code in zip(names, codes, strict=True) if not code}

    ok(bulk(api, {key: key for key in EVERY_KEY}))
    names = {each["command"]: re.sub(r"^shift\+", "", each["key"]) for each in exported(api)}
    missing = unread(list(names.values()))
    nameless = [key for key, name in names.items() if name in missing]
    assert len(names) - len(nameless) > 190
    assert all(names[key].upper() == key for key in nameless)
    assert not any(len(key) == 1 and key.isascii() for key in nameless)
    places = [f"[{key.replace('_', '')}]" for key in nameless]
    assert unread(places) == set(places)
