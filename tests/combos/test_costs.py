"""Work on combos is done once, and paid for."""

import pytest

from service.api.http.answers import streamed
from service.combos.conditions import parse_condition, read_condition
from service.combos.evaluation import holds
from service.combos.keymap import Combo, Keymap
from service.combos.layers import layered
from service.combos.overlap import can_all_hold
from service.combos.presses import press_of
from service.combos.scan import Timing, scan
from service.errors import TooHard
from service.schemas.fields import Stream
from service.solver.budget import STEPS_PER_MICROSECOND, STEPS_PER_MILLISECOND, Budget, Outgrown
from tests.support import invalid, ok, refused, register, resolve

PLENTY = 200_000_000


def steps_of(job):
    job(budget := Budget(PLENTY))
    return PLENTY - budget.left


def steps_to_test(condition, context):
    return steps_of(lambda budget: holds(condition.tree, context, budget))


@pytest.mark.parametrize("test", ["x == b", "x > 1", "y in x"])
def test_a_value_is_paid_for_by_its_size_and_only_once(test):
    context = {"x": ["a" * 1_000_000, "😀"], "y": "b"}
    once, often = (
        steps_to_test(parse_condition(" || ".join([test] * count)), context) for count in (1, 100)
    )
    assert STEPS_PER_MILLISECOND < once < often < once + STEPS_PER_MILLISECOND


@pytest.mark.parametrize(
    ("when", "context", "found"),
    [
        ("x == " + "1" * 9000 + "x", {"x": 1}, False),
        ("x == 1." + "0" * 9000, {"x": 1}, True),
        ("x == 0x" + "f" * 9000, {"x": 1.5}, False),
        ("x > 1", {"x": 10**4000}, True),
        ("x in y", {"x": 1, "y": [1.0]}, True),
        ("x in y", {"x": 1, "y": [True, "1", "0x1", [1]]}, False),
        ("x in y", {"x": [], "y": [[]]}, False),
        ("x in y", {"y": [None]}, False),
        ("!(!(x > 1 && !y) || z)", {"x": 2}, True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_values_compare_as_in_javascript(api, when, context, found):
    register(api, "A", when=when)
    assert resolve(api, "A", context=context)["found"] == found


def test_a_stored_pattern_is_compiled_once_and_off_the_loop():
    conditions = [parse_condition(f"x =~ /^{number}$/") for number in range(300)]
    with pytest.raises(Outgrown):
        holds(conditions[0].tree, {}, Budget(PLENTY, steps_in_lane=1500 * STEPS_PER_MICROSECOND))
    assert min(steps_to_test(each, {}) for each in conditions) > 200 * STEPS_PER_MICROSECOND
    assert max(steps_to_test(each, {}) for each in conditions) < 20 * STEPS_PER_MICROSECOND


@pytest.mark.parametrize(
    "source", ["[" + r"\PL" * 3000 + "]", "a{0,1000}" * 3, "a{1000}" * 1000, "a?" * 4000], ids=len
)
def test_a_pattern_that_is_slow_to_compile_is_refused(api, source):
    combo = {"keys": "a", "text": "t", "when": f"x =~ /{source}/i"}
    assert "too long to compile" in invalid(api.post("/combos", json=combo), "/when")


def test_a_stored_pattern_that_would_now_be_refused_still_works():
    condition = parse_condition("x =~ /[" + r"\PL" * 50 + "]/i")
    assert holds(condition.tree, {"x": "1"}, Budget(PLENTY))


def test_a_pattern_counts_toward_the_size_of_its_combo():
    text = r"x =~ /\pL+/"
    assert read_condition(text, Budget(PLENTY)).size == parse_condition(text).size > 128 * 1024


def test_an_overlap_is_paid_for_by_the_size_of_the_conditions():
    tree = parse_condition("&&".join(f"k{number}" for number in range(1000))).tree
    assert steps_of(lambda budget: can_all_hold([tree], budget)) >= STEPS_PER_MILLISECOND


def test_a_scan_pays_each_time_that_it_looks_for_a_way_on():
    never, budget = parse_condition("false"), Budget(20 * STEPS_PER_MILLISECOND)
    keymap = Keymap(Combo(str(n), ("Shift", f"K{n}"), "t", "map", never) for n in range(300))
    presses = [press_of("Shift", in_a_stream=True)] * 300
    with pytest.raises(TooHard):
        scan(presses, Timing(final=False), "longest", layered([keymap], {}, budget), budget)


def test_a_filter_pays_for_the_texts_that_it_reads(make_api):
    api = make_api(max_steps=STEPS_PER_MILLISECOND)
    for number in range(20):
        register(api, f"K{number}", "a" * 10_000)
    refused(api.get("/combos?q=b"), 422, "too_hard")
    assert ok(api.get("/combos?q=b&prefix=K1"))["combos"] == []


def test_large_args_come_back_whole_in_every_list(api):
    args, text = [{"args": None}, 1e22, "é", *[{}] * 3000], '"args":null'
    entries = [{"keys": "a " * count, "text": text, "args": args} for count in range(1, 11)]
    stored = ok(api.post("/combos/bulk", json={"combos": entries}))
    combos = stored["combos"]
    assert [(combo["text"], combo["args"]) for combo in combos] == [(text, args)] * 10
    assert stored["prefixes"] == combos[:-1]
    assert ok(api.get("/combos")) == {"combos": combos, "next_cursor": None}
    assert ok(api.get("/keymaps/default/conflicts"))["conflicts"][0]["combos"] == combos
    matches = ok(api.post("/combos/scan", json={"keys": "a " * 100}))["matches"]
    assert [match["combo"] for match in matches] == [combos[-1]] * 10


def test_a_long_answer_is_made_only_as_it_is_sent():
    items = iter([b"1" * 10_000] * 1000)
    streamed(Stream(items, held_bytes=0))
    assert len(list(items)) > 990


def test_args_in_another_order_are_the_same(api):
    first = register(api, "A", args={"a": [1], "b": ","})
    again = {"keys": "A", "text": "text", "args": {"b": ",", "a": [1.0]}}
    assert ok(api.post("/combos", json=again)) == first


def test_the_longest_stream_of_browser_codes_fits_a_budget(api):
    body = {"keys": ["ControlLeft+KeyK"] * 50_000, "notation": "code"}
    assert ok(api.post("/combos/scan", json=body))["pending_from"] == 50_000


def test_a_stroke_of_thousands_of_keys_is_refused(api):
    body = {"keys": "+".join(map(chr, range(0x4E00, 0x6000))), "notation": "printed"}
    assert "128 characters" in invalid(api.post("/combos/resolve", json=body), "/keys")


def test_a_batch_key_of_thousands_of_accents_is_refused(api):
    response = api.post("/combos/batch", content="0\n1\na" + "\u0301\u0316" * 100)
    assert "128 characters" in refused(response, 422, "invalid_file")
