import json
import random
import re
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

from scripts.bench.timing import unlimited
from scripts.servers import ROOT
from service.combos.conditions import parse_condition
from service.combos.evaluation import holds
from service.combos.overlap import can_all_hold
from tests.support import invalid, register, require_program, resolve

KEYS = ["a", "b", "config.editor-x", "ñ"]
LITERALS = [
    "true",
    "false",
    "'true'",
    "1",
    "1.0",
    "0",
    "x",
    "'x y'",
    "''",
    "0x1",
    ".md",
    "1,2",
    "in",
]
VALUES = [True, False, None, 0, 1, 2.5, -1, "", "1", "x", "X", "x y", "2px", "true", ".md"]
VALUES += [[], [1], [1, 2], ["x", True, None], {}, {"x": 0}]
PATTERNS = [
    "/^x/",
    "/X$/i",
    "/undef|null/",
    r"/^\d+(\.\d)?$/",
    r"/[/.]m\u0064/",
    "/x y/",
    "/^$/g",
]
COMPARISONS = ["< 2", "<= 0", "> 1", ">= 2.5", "> x", "< '1e1'"]


def generated(rng, depth=3):
    if depth and rng.random() < 0.6:
        parts = [generated(rng, depth - 1) for _ in range(rng.randint(2, 3))]
        joined = "".join(part + rng.choice([" && ", " || ", "&&"]) for part in parts[1:]) + parts[0]
        return rng.choice(["{}", "({})", "!({})"]).format(joined)
    key, pick = rng.choice(KEYS), rng.choice
    return pick(
        [
            pick([key, f"!{key}", "true", "!true"]),
            f"{key} {pick(['==', '!=', '===', '!=='])} {pick(LITERALS)}",
            f"{key} {pick(COMPARISONS)}",
            f"{key} =~ {pick(PATTERNS)}",
            f"{key} {pick(['in', 'not in'])} '{pick([k for k in KEYS if k != key])}'",
        ]
    )


def contexts(rng, count):
    return [{key: rng.choice(VALUES) for key in KEYS if rng.random() < 0.85} for _ in range(count)]


@pytest.mark.release
def test_evaluation_agrees_with_vs_codes_own():
    node, rng = require_program("node"), random.Random(1)
    subprocess.run(["make", "node-tools"], cwd=ROOT, check=True)
    conditions, tried = [generated(rng, rng.randint(0, 2)) for _ in range(3000)], contexts(rng, 60)
    # VS Code simplifies `a > 1 || !(a > 1)` to true, though it takes both for false with no number.
    compared = (re.findall(r"[\w.-]+ [<>]=? '?[\w.]+", text) for text in conditions)
    conditions = [
        c
        for c, tests in zip(conditions, list(compared), strict=True)
        if len(set(tests)) == len(tests)
    ]
    assert len(conditions) > 2900
    module = ROOT / "node_modules/monaco-editor/esm/vs/platform/contextkey/common/contextkey.js"
    command = [node, Path(__file__).with_name("vscode_evaluate.mjs"), module]
    theirs = json.loads(
        subprocess.check_output(command, input=json.dumps([conditions, tried]).encode())
    )
    for text, results in zip(conditions, theirs, strict=True):
        tree = parse_condition(text).tree
        for context, result in zip(tried, results, strict=True):
            assert holds(tree, context, unlimited()) == result, (text, context)


def test_conditions_that_some_context_meets_are_never_said_to_exclude_each_other():
    rng = random.Random(2)
    trees, tried = [parse_condition(generated(rng, 1)).tree for _ in range(1500)], contexts(rng, 40)
    excluded = [pair for pair in pairwise(trees) if not can_all_hold(pair, unlimited())]
    assert len(excluded) > 30
    for pair in excluded:
        assert not any(all(holds(tree, c, unlimited()) for tree in pair) for c in tried), pair


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [
        ("a && b", "!a", False),
        ("a || b", "!a", True),
        ("a || b", "!a && !b", False),
        ("lang == go", "lang == py", False),
        ("lang == go", "lang != py", True),
        ("lang == go", "!lang", False),
        ("lang == go", "lang =~ /^p/", False),
        ("n > 3", "n <= 2", False),
        ("n > 3", "n < 3.5", True),
        ("a in b", "a not in b", False),
    ],
)
def test_overlap(one, other, overlap):
    assert can_all_hold([parse_condition(c).tree for c in (one, other)], unlimited()) == overlap


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("a &&", "character 5"),
        ("a b", "character 3"),
        ("a = b", "character 3"),
        ("(a || b", "closing bracket"),
        ("a == 'b", "character 6"),
        ("!a == b", "character 4"),
        ("a not b", "`in`"),
        ("a =~ b", "regular expression"),
        ("a =~ /(?=b)/", "look-arounds"),
        ("(" * 33 + "a" + ")" * 33, "32 deep"),
        ("a || " * 2000 + "a", "10,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_condition_is_refused_with_its_position(api, when, message):
    assert message in invalid(
        api.post("/combos", json={"keys": "a", "text": "t", "when": when}), "/when"
    )


def test_a_pattern_that_would_backtrack_for_ever_is_answered(api):
    register(api, "A", when="name =~ /^(a+)+$/")
    assert not resolve(api, "A", context={"name": "a" * 5000 + "b"})["found"]
