from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import reference
from tests.support import bulk, invalid, ok, register, resolve


def scan(api, keys, **fields):
    result = ok(api.post("/combos/scan", json={"keys": keys, **fields}))
    found = [(" ".join(m["combo"]["keys"]), m["start"], m["end"]) for m in result["matches"]]
    return found, result["pending_from"]


@pytest.mark.parametrize(
    ("registered", "stream", "expected"),
    [
        (["A A B"], "A A A B", [("A A B", 1, 4)]),
        (["Up Up Down Down"], "Up Up Up Down Down", [("Up Up Down Down", 1, 5)]),
        (["O C", "C"], "O C", [("O C", 0, 2)]),
        (["A B C", "B C"], "A B C", [("A B C", 0, 3)]),
        (["A B C", "A"], "A B C", [("A B C", 0, 3)]),
        (["A B C", "A"], "A B X", [("A", 0, 1)]),
        (["A A"], "A A A", [("A A", 0, 2)]),
        (["D C"], "D Down C", []),
        (["Ctrl+K Ctrl+C"], "Ctrl Ctrl+K Ctrl Ctrl+C", [("Ctrl+K Ctrl+C", 1, 4)]),
        (
            ["Shift Shift"],
            "Shift Shift Shift Shift",
            [("Shift Shift", 0, 2), ("Shift Shift", 2, 4)],
        ),
        (["A Ctrl X", "A Ctrl+C"], "A Ctrl Ctrl+C", [("A Ctrl+C", 0, 3)]),
        (["A Shift B", "A B"], "A Shift B", [("A Shift B", 0, 3)]),
    ],
)
def test_faults_reported_against_shortcut_libraries(api, registered, stream, expected):
    for keys in registered:
        register(api, keys)
    assert scan(api, stream) == (expected, len(stream.split()))


def test_a_pause_breaks_a_sequence(api):
    register(api, "G I")
    assert scan(api, "G I", times_ms=[0, 1500])[0] == []
    assert scan(api, "G I", times_ms=[0.5, 1000.5])[0] == [("G I", 0, 2)]
    assert scan(api, "G I", times_ms=[0, 1500], timeout_ms=2000)[0] == [("G I", 0, 2)]
    assert scan(api, "G Shift I", times_ms=[0, 800, 1600])[0] == []


def test_only_a_tail_that_could_grow_is_pending(api):
    ok(bulk(api, {"A": "a", "A B": "ab", "C": "c", "Shift Shift": "search"}))
    assert scan(api, "C A", final=False) == ([("C", 0, 1)], 1)
    assert scan(api, "A Ctrl", final=False) == ([], 0)
    assert scan(api, "A Ctrl", times_ms=[0, 5000], final=False) == ([("A", 0, 1)], 2)
    assert scan(api, "A B", final=False) == ([("A B", 0, 2)], 2)
    assert scan(api, "Shift Shift", final=False) == ([("Shift Shift", 0, 2)], 2)
    assert scan(api, [], final=False) == ([], 0)


def test_the_earliest_keymap_wins_unless_a_later_one_is_longer(api):
    ok(bulk(api, {"A": "top"}))
    ok(bulk(api, {"A": "base", "A B": "longer"}, keymap="base"))
    result = ok(api.post("/combos/scan", json={"keys": "A A B", "fallbacks": ["base"]}))
    assert [match["combo"]["text"] for match in result["matches"]] == ["top", "longer"]


def test_a_held_modifier_costs_no_more_than_other_strokes(make_api):
    api = make_api(max_steps=30_000_000)
    register(api, "Ctrl X")
    assert scan(api, ["Ctrl"] * 49_999 + ["Y"]) == ([], 50_000)
    invalid(api.post("/combos/scan", json={"keys": ["A"] * 50_001}), "/keys")


@pytest.mark.parametrize(
    ("times", "pointer"), [([1], "/times_ms"), ([2, 1], "/times_ms/1"), ([0, True], "/times_ms/1")]
)
def test_bad_times(api, times, pointer):
    invalid(api.post("/combos/scan", json={"keys": "A B", "times_ms": times}), pointer)


STROKES = st.sampled_from(["A", "A", "B", "Ctrl+A", "Ctrl", "Ctrl+Shift"])


@settings(max_examples=400)
@given(
    st.sets(st.lists(STROKES, min_size=1, max_size=4).map(tuple), min_size=1, max_size=8),
    st.lists(st.tuples(STROKES, st.sampled_from([0, 10, 600, 1500])), max_size=14),
)
def test_agrees_with_the_reference_wherever_the_stream_is_cut(shared_api, combos, events):
    ok(bulk(shared_api, {" ".join(keys): "text" for keys in combos}, keymap="scan", clear=True))
    strokes, times = [stroke for stroke, _ in events], list(accumulate(gap for _, gap in events))
    whole, _ = scan(shared_api, strokes, times_ms=times, keymap="scan")
    expected = reference.scan(combos, strokes, times, 1000)
    assert whole == [(" ".join(keys), start, end) for keys, start, end in expected]
    for cut in range(len(strokes) + 1):
        head, resume = scan(
            shared_api, strokes[:cut], times_ms=times[:cut], keymap="scan", final=False
        )
        tail, _ = scan(shared_api, strokes[resume:], times_ms=times[resume:], keymap="scan")
        assert head + [(keys, start + resume, end + resume) for keys, start, end in tail] == whole


@pytest.mark.parametrize(
    "key", ["AltGraph", "Ctrl+Alt+AltGraph", "CapsLock", "Fn", "NumLock", "Symbol", "Shift+Dead"]
)
def test_modifier_lock_and_dead_keys_are_passed_over(api, key):
    register(api, "g @")
    assert scan(api, ["g", key, "@"]) == ([("G @", 0, 3)], 3)


@pytest.mark.parametrize("key", ["\xa0", "Alt+\xa0", "\u202f", "\u200c", "\u3000", "\x1b", ""])
def test_a_key_with_no_printable_name_only_breaks_a_sequence(api, key):
    register(api, "g i")
    assert scan(api, ["g", key, "i", "g", "i"]) == ([("G I", 3, 5)], 5)


LAYER = st.lists(
    st.tuples(
        st.lists(st.sampled_from(["A", "B", "Ctrl"]), min_size=1, max_size=3).map(tuple),
        st.sampled_from("xyz"),
        st.sampled_from([None, "p", "q"]),
        st.sampled_from([False, False, False, True]),
    ),
    max_size=7,
)


@given(
    LAYER,
    LAYER,
    st.sets(st.sampled_from("pq")),
    st.lists(st.sampled_from(["A", "B", "Ctrl"]), max_size=8),
)
def test_so_it_does_with_conditions_and_layers(shared_api, top, base, true_keys, strokes):
    for name, layer in (("top", top), ("base", base)):
        file = [
            {"key": " ".join(k), "command": "-" * unbind + text, "when": when}
            for k, text, when, unbind in layer
        ]
        ok(shared_api.put(f"/keymaps/{name}", json=file))
    fields = {"keymap": "top", "fallbacks": ["base"], "context": dict.fromkeys(true_keys, True)}
    texts = reference.counting([top, base], fields["context"])
    matches = ok(shared_api.post("/combos/scan", json={"keys": strokes, **fields}))["matches"]
    expected = reference.scan(texts, strokes, [0] * len(strokes), 1000)
    assert [(m["start"], m["end"], len(m["combo"]["keys"])) for m in matches] == [
        (a, b, len(k)) for k, a, b in expected
    ]
    assert all(m["combo"]["text"] == texts[tuple(m["combo"]["keys"])] for m in matches)
    whole, _ = scan(shared_api, strokes, **fields)
    for cut in range(len(strokes) + 1):
        head, resume = scan(shared_api, strokes[:cut], final=False, **fields)
        tail, _ = scan(shared_api, strokes[resume:], **fields)
        assert head + [(keys, start + resume, end + resume) for keys, start, end in tail] == whole
    resolved = resolve(shared_api, "A", **fields)
    assert (resolved["combo"] or {}).get("text") == texts.get(("A",))
    assert resolved["next"] == sorted({keys[1] for keys in texts if keys[0] == "A" and keys[1:]})
