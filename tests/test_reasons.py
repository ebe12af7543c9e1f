"""Every reason has its wording in both languages, and every refusal gives what that mentions."""

import ast
import re

import pytest

from scripts.servers import ROOT
from service.errors import Refusal, because
from service.reasons import PLACEHOLDER, in_words, wordings
from tests.support import ok

SOURCES = {path: path.read_text("utf-8") for path in (ROOT / "service").rglob("*.py")}
MAKERS = {"because", *(kind.__name__ for kind in Refusal.__subclasses__())}


def mentioned(reason, language="en"):
    return {name for name, _ in PLACEHOLDER.findall("".join(wordings(language)[reason]))}


def calls_with_a_reason():
    for path, source in SOURCES.items():
        for call in ast.walk(ast.parse(source)):
            is_a_maker = isinstance(call, ast.Call) and getattr(call.func, "id", "") in MAKERS
            if is_a_maker and isinstance(call.args[0], ast.Constant):
                yield (
                    f"{path.name}:{call.lineno}",
                    call.args[0].value,
                    {k.arg for k in call.keywords},
                )


def test_every_refusal_has_a_wording_and_gives_the_values_that_it_needs():
    calls = list(calls_with_a_reason())
    assert len(calls) > 50
    for place, reason, given in calls:
        assert reason in wordings("en"), place
        assert None in given or mentioned(reason) - {"likely", *mentioned("place")} <= given, place


def test_every_wording_is_used_and_has_its_spanish():
    source = "".join(SOURCES.values())
    for reason, english in wordings("en").items():
        assert f'"{reason}"' in source
        # A library's own message has no translation, so the Spanish may leave it out.
        assert mentioned(reason, "es") | {"parser_message"} == mentioned(reason) | {
            "parser_message"
        }
        assert wordings("es")[reason] != english or reason == "other"


def test_no_reason_is_in_two_files():
    files = (ROOT / "service" / "data" / "reasons").iterdir()
    names = re.findall(r"^\[(\w+)\]$", "".join(f.read_text("utf-8") for f in files), re.MULTILINE)
    assert sorted(names) == sorted(wordings("en"))


@pytest.mark.parametrize(
    ("cause", "language", "text"),
    [
        (because("side_too_long", most=9, line=3), "es", "Línea 3: Un lado mide 9 como máximo."),
        (because("not_a_letter", text="{most}\x1b"), "en", r"'{most}\x1b' is not a letter."),
        (because("unknown_field", likely=[], fields=[]), "en", "There is no such field."),
        (because("too_small", least=0), "en", "This must be at least 0."),
    ],
)
def test_a_cause_in_words(cause, language, text):
    assert in_words(cause, language) == text


def test_a_problem_and_its_errors_carry_their_cause(api):
    problem = ok(api.post("/boards", json={"rows": "ABC\nDE\nFGH"}), 422)
    cause = {"reason": "ragged_row", "values": {"found": 2, "usual": 3, "line": 2}}
    assert problem.items() >= cause.items()
    assert problem["errors"] == [{"pointer": "/rows", "message": in_words(cause), **cause}]
    listed = ok(api.get("/openapi.json"))["components"]["schemas"]["Problem"]["properties"][
        "reason"
    ]
    assert ("ragged_row" in listed["x-extensible-enum"], "enum" in listed) == (True, False)
