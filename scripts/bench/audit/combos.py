"""Scenarios for combos and keymaps."""

import json

from scripts.bench.audit.inputs import Scenarios

SCENARIOS = Scenarios()
scenario = SCENARIOS.add

_MOST_BYTES = 1_900_000
# Each makes the nth combo's condition, of about that size.
CONDITIONS = {
    "none": lambda n, size: None,
    "digits": lambda n, size: f"x == {'1' * 90 * size}{n}x",
    "comparisons": lambda n, size: " || ".join(f"x == v{n}_{at}" for at in range(size)),
    "alternatives": lambda n, size: " && ".join(f"(a{at} || b{n})" for at in range(size // 2 + 1)),
    "classes": lambda n, size: "x =~ /[" + r"\PL" * 30 * size + f"]{n}/i",
    "repeats": lambda n, size: f"x =~ /(a|aa){{{size}}}.*b{n}/",
}
VALUES = {
    "number": lambda size: 1,
    "text": lambda size: "a" * size,
    "mixed": lambda size: ["a" * size, "😀"],
    "many": lambda size: [0.5] * (size // 4),
}


def strokes(choose, n):
    """Combos have the same keys, the same start, or nothing in common."""
    start = ["a"] * choose("strokes", 1, 5, 99)
    return " ".join({"same": start, "start": [*start, f"k{n}"], "no": [f"k{n}"]}[shared(choose)])


def shared(choose):
    return choose("shared", "start", "same", "no")


def combos(choose):
    condition, size = CONDITIONS[choose("when", *CONDITIONS)], choose("when_size", 1, 10, 100)
    text, args = "t" * choose("text", 1, 10_000), [[]] * choose("args", 0, 0, 100, 3000)
    made = [
        {"keys": strokes(choose, n), "text": text, "when": condition(n, size), "args": args or None}
        for n in range(choose("combos", 10, 1, 300, 1000, 5000))
    ]
    return made[: _MOST_BYTES // len(json.dumps(made[-1]))]


async def fill(api, choose):
    body = {"combos": combos(choose), "replace": True}
    (await api.post("/combos/bulk", json=body)).raise_for_status()


async def one_of_many(api, choose):
    await fill(api, choose)
    return "/combos/" + (await api.get("/combos?limit=1")).json()["combos"][0]["id"]


def context(choose):
    return {"x": VALUES[choose("value", *VALUES)](choose("value_size", 1, 60_000, 1_000_000))}


@scenario(
    {"shared": "same", "when": "digits", "when_size": 100},
    {"shared": "same", "when": "comparisons", "when_size": 100}
    | {"value": "mixed", "value_size": 1_000_000},
    {"shared": "same", "when": "classes", "combos": 300, "value": "text"},
)
async def resolve_combo(api, choose):
    await fill(api, choose)
    body = {"keys": choose("keys", "a", strokes(choose, 0)), "context": context(choose)}
    if count := choose("events", 0, 0, 100, 1500, 30_000):
        body |= {"keys": None, "events": events(choose, count)}
    options = choose.fields(any_order=(True,), prefer=("precedence",), explain=(True,))
    return api.build_request("POST", "/combos/resolve", json=body | options)


def events(choose, count):
    """They are all alike, all different, or nearly all modifiers."""
    keys = {
        "same": ["a"] * count,
        "distinct": [chr(0x4E00 + n % 20_000) for n in range(count)],
        "modifiers": ["a", *["Shift"] * (count - 1)],
    }
    return [{"key": key, "code": "KeyA"} for key in keys[choose("event", *keys)]]


@scenario(
    {"strokes": 99, "stream": 30_000},
    {"strokes": 99, "stream": 30_000, "as_events": True},
    {"strokes": 99, "stream": 30_000, "prefer": "precedence"},
)
async def scan_keys(api, choose):
    await fill(api, choose)
    count = choose("stream", 10, 1500, 5000, 30_000, 50_000)
    as_events = choose("as_events", False, True)
    body = {"events": events(choose, count)} if as_events else {"keys": "a " * count}
    body |= {"context": context(choose)} | choose.fields(prefer=("precedence",))
    return api.build_request("POST", "/combos/scan", json=body)


@scenario({}, {"combos": 1, "when": "classes", "when_size": 100})
async def create_combo(api, choose):
    if choose("filled", False, True):
        await fill(api, choose)
    return api.build_request("POST", "/combos", json=combos(choose)[-1] | {"replace": True})


@scenario({}, {"combos": 300, "shared": "same", "when": "classes"})
async def create_combos(api, choose):
    if choose("filled", False, True):
        await fill(api, choose)
    body = {"combos": combos(choose)} | choose.fields(replace=(True,), clear=(True,))
    return api.build_request("POST", "/combos/bulk", json=body)


@scenario({"combos": 1000, "args": 3000, "limit": 1000})
async def list_combos(api, choose):
    await fill(api, choose)
    query = choose.fields(limit=(1000,), q=("tu",), prefix=("a",), platform=("mac",))
    return api.build_request("GET", "/combos", params=query)


@scenario()
async def get_combo(api, choose):
    return api.build_request("GET", await one_of_many(api, choose))


@scenario()
async def update_combo(api, choose):
    return api.build_request("PATCH", await one_of_many(api, choose), json=combos(choose)[0])


@scenario()
async def delete_combo(api, choose):
    return api.build_request("DELETE", await one_of_many(api, choose))


@scenario()
async def clear_keymap(api, choose):
    await fill(api, choose)
    return api.build_request("DELETE", "/combos?keymap=default")


@scenario()
async def list_keymaps(api, choose):
    await fill(api, choose)
    return api.build_request("GET", "/keymaps")


@scenario({"combos": 300, "when": "repeats"})
async def import_keymap(api, choose):
    names = {"keys": "key", "text": "command", "when": "when", "args": "args"}
    entries = [{names[name]: v for name, v in each.items() if v} for each in combos(choose)]
    return api.build_request("PUT", "/keymaps/default", content=json.dumps(entries))


@scenario({"combos": 1000, "args": 3000})
async def export_keymap(api, choose):
    await fill(api, choose)
    return api.build_request("GET", "/keymaps/default/export")


@scenario({"combos": 300, "shared": "same", "when": "alternatives", "when_size": 10})
async def list_conflicts(api, choose):
    await fill(api, choose)
    query = choose.fields(limit=(1000,))
    return api.build_request("GET", "/keymaps/default/conflicts", params=query)
