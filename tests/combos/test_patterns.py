"""Regular expressions mean what they mean in JavaScript."""

import json
import random
import subprocess

import pytest

from scripts.bench.timing import unlimited
from service.combos.patterns import Pattern
from tests.support import invalid, register, require_program, resolve

SEARCH = """
const [patterns, texts] = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(patterns.map(([source, flags]) => {
  try { return texts.map((text) => new RegExp(source, flags).test(text)); } catch { return null; }
})));
"""
PIECES = r"""
a x X u 1 é - , . ^ $ | * + ? ] } { {2} {01,02} {,2} (a|x) (?:1) (?<$n>x) [ [ [^ ] ] [] [^] [a-x]
\s \S \d \D \w \W \b \t \v \0 \01 \101 \8 \cJ \cj \c1 \c \x78 \x7 \u0078 \u{78} \u{2} \u00e9 \e \a
\é \- \. \] \\ \k \C [\s\S] [^\S\n] [\d-x] [+-\s] [\b] [[]
"""
PROPERTIES = r"\p{L} \P{Lu} \p{Letter} \p{gc=Nd} \p{Script=Greek} \p{ASCII} \P{ASCII} \p{Any}"
TEXTS = [*"axXu1éλ-,.]{[\\ \t\n\r\v\b\0\1\x11\xa0\u2028\ufeffA8eCk", "", "aa", "uu", "x7", "\\c"]


def test_searches_agree_with_javascripts():
    rng, patterns = random.Random(1), []
    for flags in rng.choices(["", "i", "s", "u", "su"], k=3000):
        pieces = PIECES.split() + (PROPERTIES.split() if "u" in flags else [])
        source = "".join(rng.choices(pieces, k=rng.randint(1, 4)))
        patterns.append((rng.choice([source, f"^(?:{source})$", f"[{source}]"]), flags))
    command, given = [require_program("node"), "-e", SEARCH], json.dumps([patterns, TEXTS])
    theirs = json.loads(subprocess.check_output(command, input=given.encode()))
    valid = [(pattern, found) for pattern, found in zip(patterns, theirs, strict=True) if found]
    assert len(valid) > 1500
    for (source, flags), found in valid:
        pattern = Pattern(f"/{source}/{flags}")
        ours = [pattern.is_found_in(text.encode(), unlimited()) for text in TEXTS]
        assert ours == found, pattern


@pytest.mark.parametrize(
    ("pattern", "hit", "miss"),
    [
        ("/[^]/", "\n", ""),
        (r"/\u{78}/u", "x", "u"),
        (r"/^\uD83D\uDE00$/", "😀", "😁"),
        (r"/^(?<año>\d)\s/", "1\xa0", "1_"),
        (r"/\(?=[(?!]\2/", "=!\2", "="),
        ("/" + r"\u{1000}" * 50 + "/u", "\u1000" * 50, "\u1000"),
        # Release 1.1 took RE2's own spellings, and patterns that compile only as RE2 reads them.
        (r"/(?i)\A\pL[[:digit:]]\Q.\s\E\x{78}\z/", "é1.\\sX", "é1a x"),
        ("/(?s)a.b/", "a\nb", "ab"),
        (r"/^\s{900}$/", " " * 900, " "),
        ("/[](]/", "(", "a"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_pattern_in_a_condition(api, pattern, hit, miss):
    register(api, "A", when=f"x =~ {pattern}")
    assert resolve(api, "A", context={"x": hit})["found"]
    assert not resolve(api, "A", context={"x": miss})["found"]


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("/a(?!b)/", "look-arounds"),
        ("/(?<=a)b/", "look-arounds"),
        (r"/(a)\1/", "back-references"),
        (r"/(?<n>a)\k<n>/", "back-references"),
        ("/(a/", "missing )"),
        ("/[z-a]/", "range"),
        ("/a{1001}/", "1,000"),
        (r"/\p{Emoji}/u", "general category or a script"),
        (r"/\u{110000}/u", "beyond 10FFFF"),
        ("/" + "a{00001000}" * 100 + "/", "too long to compile"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_gives_its_own_cause(api, pattern, reason):
    combo = {"keys": "a", "text": "t", "when": f"x =~ {pattern}"}
    message = invalid(api.post("/combos", json=combo), "/when")
    assert reason in message
    assert all(cause == reason for cause in ("look-arounds", "back-references") if cause in message)
