"""The page words errors from their causes, as the service does."""

import random
import re

import pytest
from playwright.sync_api import expect

from service.errors import because
from service.reasons import PLACEHOLDER, in_words, wordings
from tests.support import new_board
from tests.web.person import alert, choose_file, click, link_to, open_tab, type_word, verdict

pytestmark = pytest.mark.release

IN_WORDS = """async ([causes, language]) => {
  const { inWords } = await import("./play/reasons.js");
  const wordings = await (await fetch(`play/reasons.${language}.json`)).json();
  return causes.map((cause) => inWords(cause, wordings, language));
}"""
RAGGED = b"ABCDEF\nEFGHI\nHIJKLM\nLMNOPQ\nPQRSTU"


def placeholders(texts):
    return PLACEHOLDER.findall("".join(texts))


def any_cause(chance, reason):
    def any_text():
        return "".join(chance.choices("añ '\"\\\n\x1b\xa0\u200b😀\U000e0001{}$&", k=length))

    values = {}
    for name, style in placeholders(wordings("en")["place"] + wordings("en")[reason]):
        length = chance.choice([0, 3, 40, 41])
        inner = because("not_a_letter", text=any_text())
        kinds = {":,": [0, 1000, 1234567], "!r": [any_text(), [any_text(), any_text()]]}
        usual = [0, any_text(), ["a", "b"], inner, [inner, inner]]
        values[name] = chance.choice([None, [], *kinds.get(style, usual) * 3])
    return because(reason, **values)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_page_and_the_service_word_a_cause_alike(server, visit, language):
    chance = random.Random(1)
    causes = [any_cause(chance, reason) for reason in sorted(wordings(language)) * 5]
    said = visit(f"{server.url}/play").evaluate(IN_WORDS, [causes, language])
    assert said == [in_words(cause, language) for cause in causes]


def test_the_pages_own_wordings_are_for_reasons_and_values_that_exist(server, visit):
    own = visit(f"{server.url}/play").evaluate("import('./play/errors.js').then((m) => m.REASONS)")
    assert "which_columns" in own
    for reason, pair in own.items():
        for texts in pair:
            assert set(placeholders(texts)) <= set(placeholders(wordings("en")[reason])), reason


def test_the_wordings_are_fetched_only_when_needed_and_once(api, visit):
    page = visit(link_to(api, new_board(api, ["CA", "XT"], mode="adjacency", dictionary="en")))
    fetches = (
        "performance.getEntriesByType('resource').filter((e) => /en.json/.test(e.name)).length"
    )
    for word, said, count in (("cat", "+1", 0), ("a+", "'+' is not", 1), ("a=", "'=' is not", 1)):
        type_word(page, word)
        expect(verdict(page)).to_contain_text(said)
        assert page.evaluate(fetches) == count


def test_an_error_names_its_line_even_if_the_wordings_cannot_be_fetched(server, visit):
    page = open_tab(visit, server, "soup", locale="es")
    page.route(re.compile("reasons.es.json"), lambda route: route.abort())
    choose_file(page, RAGGED)
    expect(alert(page)).to_contain_text(re.compile("Línea 2: No se pudo hacer.*ragged"))
    page.unroute(re.compile("reasons.es.json"))
    choose_file(page, RAGGED)
    expect(alert(page)).to_contain_text("Línea 2: Esta fila tiene 5 casillas")


@pytest.mark.parametrize(
    ("language", "said"), [("it", "no word list"), ("en", "not of the chosen Language")]
)
def test_a_grid_that_no_list_can_judge_asks_for_its_words(server, visit, language, said):
    page = open_tab(visit, server, "soup")
    page.locator("#soup [name=language]").select_option(language)
    grid = "К О Т Ы\nД О М А\nЛ Е С А\nЖ Щ Ю Э\n"
    choose_file(page, grid.encode())
    expect(page.locator(".understood")).to_contain_text("Grid: 4 × 4")
    with page.expect_response(lambda answer: answer.request.method == "DELETE"):
        click(page, "Make puzzle")
    expect(alert(page)).to_contain_text(said)
    choose_file(page, f"{grid}\nWords:\nкот\n".encode())
    expect(page.locator(".understood")).to_contain_text("Words to find: 1")
    click(page, "Make puzzle")
    expect(page.locator(".list li")).to_have_text(["кот"])
