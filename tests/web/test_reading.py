"""The page shows how a list or a grid was read, before it makes anything."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.person import alert, choose_file, click, finish, make, open_tab, press, read

pytestmark = pytest.mark.release

GRID = "QWERTZ\nCATSXK\nPLMOKN\nDOGSBV\nZXCVBN\nHJKLUY"


@pytest.fixture
def page(server, visit):
    return open_tab(visit, server, "soup")


def understood(page):
    return page.locator(".understood li")


def test_nothing_is_made_until_the_reading_has_been_seen(page):
    made = []
    page.on("request", lambda request: made.append(request.url.rpartition("/")[2]))
    page.locator("#soup [name=language]").select_option("es")
    choose_file(page, "Familia\n\npapá\npapa\nniño\na+b\n".encode("cp1252"))
    notes = ["title: Familia", "hidden once: papá, papa", "read as (cp|windows-)1252", "Line 6"]
    expect(page.locator(".notes li")).to_have_text([re.compile(n, re.I) for n in notes])
    expect(page.locator(".notes")).to_be_in_viewport()
    assert not {"generate", "shares"} & set(made)


def test_a_layout_and_a_title_end_with_their_list(page):
    read(page, "cat,dog\nfish,bird")
    page.locator("[name=layout]").select_option("columns")
    page.locator("[name=which]").select_option("0")
    page.get_by_label("Title").fill("Pets")
    assert press(page, "Make puzzle", "/generate$")["title"] == "Pets"
    for _ in range(2):
        puzzle = make(page, "oak\nelm\nbirch")
        assert (puzzle["title"], len(puzzle["words"])) == (None, 3)
        page.reload()


def test_a_question_shows_the_rows_and_takes_their_columns(page):
    read(page, "n1;chien;dog\nn2;chat;cat\nn3;lapin;rabbit")
    expect(alert(page)).to_contain_text("more than one way")
    expect(page.locator(".picker td").nth(1)).to_have_text("chien")
    page.get_by_label("Column 2").select_option("word")
    expect(page.locator("#reading")).not_to_have_attribute("aria-busy", "true")
    page.get_by_label("Column 3").select_option("clue")
    page.get_by_label("First row").select_option("false")
    expect(understood(page)).to_contain_text(["chien: dog chat: cat lapin: rabbit"])
    expect(page.locator(".notes")).to_have_text("Column 1 was not used.")
    expect(alert(page)).to_have_count(0)


def test_words_between_spaces_ask_for_their_separator(page):
    read(page, "apple banana cherry grape lemon")
    expect(alert(page)).to_contain_text("where each word ends")
    expect(page.get_by_role("button", name="Make puzzle")).to_be_hidden()
    page.get_by_label("Separator").select_option("space")
    assert len(press(page, "Make puzzle", "/generate$")["words"]) == 5


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GRID, "Grid: 6 × 6"),
        (GRID.lower(), "Grid: 6 × 6"),
        ("\n".join(map(" ".join, GRID.split())), "Grid: 6 × 6"),
        ("\n".join(map(",".join, GRID.split())), "Grid: 6 × 6"),
        ("APPLE\nLEMON\nGRAPE\nMELON\nPEACH", "Words: 5"),
        ("cat\ndog\nhen", "Words: 3"),
        ("Emma\nLiam\nNoah\nOwen\nMaya", "Words: 5"),
        ("BANANA\nCHERRY\nORANGE\nPAPAYA\nTOMATO\nCARROT", "Words: 6"),
    ],
)
def test_one_place_takes_a_list_or_a_grid(page, text, expected):
    read(page, text)
    expect(understood(page)).to_contain_text([expected])
    page.get_by_text("Read it another way").click()
    is_a_grid = expected.startswith("Grid")
    page.get_by_label("Read as").select_option("list" if is_a_grid else "grid")
    expect(page.locator(".report")).not_to_contain_text(expected)


def test_a_link_to_a_grid_with_no_list_shows_no_answers(page, visit):
    read(page, GRID)
    click(page, "Make puzzle")
    click(page.locator(".game"), "Copy link for players")
    pupil = visit(page.get_by_label("Link for players").input_value())
    finish(pupil)
    expect(pupil.locator(".missed")).to_have_text("This board does not show its answers.")


def test_a_title_can_be_taken_back_as_a_word_and_a_typed_one_outlasts_a_new_reading(page):
    read(page, "Monday\n\nTuesday\nWednesday")
    page.get_by_label("Title").fill("Days")
    page.locator("#soup [name=language]").select_option("fr")
    expect(page.locator("#reading")).not_to_have_attribute("aria-busy", "true")
    click(page, "It is a word")
    puzzle = press(page, "Make puzzle", "/generate$")
    assert (puzzle["title"], puzzle["words"][0]["word"]) == ("Days", "MONDAY")
