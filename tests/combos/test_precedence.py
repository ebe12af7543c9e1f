import json
import random
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT, bulk, ok, register, require_program, resolve

AS_VS_CODE = {"keymap": "user", "fallbacks": ["defaults"], "prefer": "precedence"}


def scan(api, keys, **fields):
    result = ok(api.post("/combos/scan", json={"keys": keys, **AS_VS_CODE, **fields}))
    found = [(each["combo"]["text"], each["start"], each["end"]) for each in result["matches"]]
    return found, result["pending_from"]


def test_a_users_key_fires_at_once_over_a_default_chord(api):
    register(api, "ctrl+k ctrl+c", "comment", keymap="defaults")
    register(api, "ctrl+k", "mine", keymap="user")
    assert scan(api, "ctrl+k", final=False) == ([("mine", 0, 1)], 1)
    assert scan(api, "ctrl+k", final=False, prefer="longest") == ([], 0)
    assert resolve(api, "ctrl+k", **AS_VS_CODE)["next"] == []


def test_a_pause_ends_a_chord_and_the_next_key_starts_afresh(api):
    ok(bulk(api, {"A": "a", "A B": "ab", "B": "b"}, keymap="user"))
    assert scan(api, "A Shift B", times_ms=[0, 1, 2]) == ([("ab", 0, 3)], 3)
    assert scan(api, "A B", times_ms=[0, 2000]) == ([("b", 1, 2)], 2)


def generated_case(rng):
    def entries(unbinds):
        return [
            {
                "key": " ".join(rng.choices("ABC", k=rng.choice([1, 2, 2, 3]))),
                "command": "-" * (rng.random() < unbinds) + rng.choice("vwxyz"),
                "when": rng.choice([None, None, "p", "q", "!p", "p && q"]),
            }
            for _ in range(rng.randrange(12))
        ]

    context = {"p": rng.random() < 0.5, "q": rng.random() < 0.5}
    strokes = rng.choices("ABC", k=8)
    return {"user": entries(0.3), "defaults": entries(0), "context": context, "strokes": strokes}


@pytest.mark.release
def test_resolve_and_scan_agree_with_vs_codes_own_resolver(api):
    monaco = ROOT / "node_modules/monaco-editor/esm/vs"
    subprocess.run(["make", "node-tools"], cwd=ROOT, check=True)
    rng = random.Random(1)
    cases = [generated_case(rng) for _ in range(200)]
    command = [require_program("node"), Path(__file__).with_name("vscode_resolve.mjs"), monaco]
    theirs = json.loads(subprocess.check_output(command, input=json.dumps(cases).encode()))
    assert sum(len(s["keys"]) > 1 and bool(s["command"]) for each in theirs for s in each) > 100
    for case, steps in zip(cases, theirs, strict=True):
        for name in ("user", "defaults"):
            ok(api.put(f"/keymaps/{name}", json=case[name]))
        for step in steps:
            ours = resolve(api, step["keys"], context=case["context"], **AS_VS_CODE)
            text = ours["combo"] and ours["combo"]["text"]
            assert (text, bool(ours["next"])) == (step["command"], step["waits"]), case
        fired = [
            (step["command"], end - len(step["keys"]), end)
            for end, step in enumerate(steps, 1)
            if step["command"]
        ]
        pending_from = len(steps) - len(steps[-1]["keys"]) * steps[-1]["waits"]
        scanned = scan(api, case["strokes"], context=case["context"], final=False)
        assert scanned == (fired, pending_from), case


@pytest.mark.parametrize("asked", [{"keys": "F2"}, {"events": [{"key": "F2", "code": "F2"}]}])
def test_explain_lists_the_combos_whose_conditions_do_not_hold(api, asked):
    for keys, text, when in [
        ("F2 X", "chord", "c"),
        ("F2", "rename", "editor"),
        ("F2", "holds", "a"),
        ("F2", "removed", "b"),
        ("F3", "other", "b"),
    ]:
        register(api, keys, text, when=when, keymap="defaults")
    register(api, "F2", "removed", unbind=True, keymap="user")
    register(api, "F2 Y", "mine", when="d", keymap="user")
    body = asked | AS_VS_CODE | {"context": {"a": True}}
    assert ok(api.post("/combos/resolve", json=body))["inactive"] is None
    result = ok(api.post("/combos/resolve", json=body | {"explain": True}))
    assert [combo["text"] for combo in result["inactive"]] == ["rename", "mine", "chord"]
    assert (result["combo"]["text"], result["truncated"]) == ("holds", False)


def test_explain_lists_at_most_twenty(api):
    combos = [{"keys": "F2", "text": "text", "when": f"view{n}"} for n in range(21)]
    ok(api.post("/combos/bulk", json={"combos": combos}))
    result = resolve(api, "F2", explain=True)
    assert (len(result["inactive"]), result["truncated"]) == (20, True)
