"""Two tabs, blocked storage, and a service that is slow, failing or locked."""

import json
import sys

import pytest
from playwright.sync_api import expect

from scripts import servers
from tests.support import new_board, ok
from tests.web.person import (
    alert,
    answering,
    click,
    drag,
    failing,
    finish,
    held_back,
    link_to,
    open_tab,
    press,
    second_tab,
    type_word,
    verdict,
)

pytestmark = pytest.mark.release

BLOCKED_STORAGE = """
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


@pytest.fixture
def link(api):
    return link_to(api, new_board(api, ["US", "TE"], mode="adjacency", dictionary="en"))


def found(page):
    return page.locator(".list li")


def test_two_tabs_on_one_link_merge_their_words(visit, link):
    page = visit(link)
    other = second_tab(page)
    type_word(page, "use")
    expect(found(other)).to_have_count(1)
    type_word(other, "set")
    expect(found(page)).to_have_count(2)
    other.close()
    page.reload()
    expect(found(page)).to_have_text(["SET +1", "USE +1"])


def test_a_typed_list_outlasts_an_idle_tab(server, visit):
    page = open_tab(visit, server, "soup")
    idle = second_tab(page)
    page.locator("textarea").fill("cow, pig")
    expect(idle.locator("textarea")).to_have_value("cow, pig")
    idle.get_by_label("Shape").select_option("star")
    idle.reload()
    page.reload()
    expect(page.locator("textarea")).to_have_value("cow, pig")
    expect(page.get_by_label("Shape")).to_have_value("star")


def test_with_storage_blocked_it_plays_and_outlasts_a_reload(server, visit):
    page = open_tab(visit, server, "dice", script=BLOCKED_STORAGE)
    press(page, "Roll", "/boards$")
    letters = page.get_by_role("grid").text_content()
    click(page, "Español")
    expect(page.get_by_role("grid", name="Letras")).to_have_text(letters)


def test_what_release_1_1_saved_in_the_browser_opens(server, api, visit):
    board = ok(api.post("/boards/generate", json={"words": ["cow", "pig"]}), 201)
    token = link_to(api, board).partition("#")[2]
    cow = {"word": "COW", "points": 1, "path": board["words"][0]["path"], "listedAt": 0}
    saved = {
        "tab": "soup",
        "form:make": {"words": "cow, pig", "level": "hard"},
        "board:soup": {"id": board["id"], "token": token},
        f"found:{token}": [cow],
    }
    page = visit(f"{server.url}/play/icon.svg")
    for name, value in saved.items():
        item = [f"letter-soup:{name}", json.dumps(value)]
        page.evaluate("item => localStorage.setItem(...item)", item)
    for _ in range(2):
        page.goto(f"{server.url}/play/")
        expect(found(page)).to_have_text(["cow ✓", "pig"])
        expect(page.locator("textarea")).to_have_value("cow, pig")
        expect(page.locator("#puzzles li b")).to_have_text("cow, pig")


def test_a_slow_roll_shows_that_it_is_working_and_ignores_a_second_tap(server, visit):
    page = open_tab(visit, server, "dice")
    with held_back(page, "/boards$") as rolls:
        click(page, "Roll")
        click(page, "Roll")
        badge = "form => getComputedStyle(form, '::after').content"
        assert page.locator("#roll").evaluate(badge) == '"Working…"'
    expect(page.get_by_role("grid")).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert len(rolls) == 1


def test_words_typed_faster_than_the_answers_are_sent_one_by_one(visit, link):
    page = visit(link)
    with held_back(page, "/search$") as guesses:
        for word in ("use", "ute", "uts"):
            type_word(page, word)
        expect(verdict(page)).to_have_text("UTS…")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert [guess.request.post_data_json["word"] for guess in guesses] == ["use", "ute", "uts"]


def test_a_guess_that_could_not_be_sent_is_kept(visit, link):
    page = visit(link)
    with failing(page, "/search$"):
        type_word(page, "use")
        expect(alert(page)).to_contain_text("did not answer")
    type_word(page, "set")
    expect(found(page)).to_have_text(["SET +1", "USE +1"])
    expect(alert(page)).to_have_count(0)


def test_such_a_guess_holds_up_finishing_and_outlasts_a_reload(visit, link):
    page = visit(link)
    with failing(page, "/search$"):
        type_word(page, "use")
        finish(page)
        expect(page.locator(".actions .error")).to_be_visible()
    page.reload()
    expect(found(page)).to_have_text(["USE +1"])
    expect(page.locator(".finished")).to_have_count(0)


@pytest.mark.parametrize("pattern", ["/shares/", "languages.json"])
def test_a_failure_on_reload_keeps_the_game_and_offers_to_try_again(server, visit, pattern):
    page = open_tab(visit, server, "dice")
    press(page, "Roll", "/boards$")
    letters = page.get_by_role("grid").text_content()
    with failing(page, pattern):
        page.reload()
        expect(alert(page)).to_contain_text("Nothing is lost")
    click(page, "Try again")
    expect(page.get_by_role("grid")).to_have_text(letters)


def test_a_board_that_expires_in_play_says_so(api, visit):
    board = new_board(api, ["US", "TE"], mode="adjacency")
    page = visit(link_to(api, board), locale="es")
    expect(page.get_by_role("grid")).to_be_visible()
    ok(api.delete(f"/boards/{board['id']}"), 204)
    drag(page, [(0, 0), (0, 1), (1, 1)])
    expect(alert(page)).to_contain_text("Este tablero ya no existe")
    expect(page.get_by_role("button", name="Reintentar")).to_have_count(0)


def test_under_a_prefix_it_asks_for_a_key_only_to_make_things(visit):
    port = servers.free_port()
    command = [sys.executable, "-m", "uvicorn", "tests.web.mounted:site", "--port", port]
    with servers.Server(command, port, servers.environment(api_keys="teacher:hunter2")) as server:
        page = visit(f"{server.url}/games/soup/play/")
        for tab in ("Combos", "Word soup", "Dice"):
            page.get_by_role("tab", name=tab).click()
            expect(page.locator("[aria-busy]")).to_have_count(0)
        expect(page.get_by_role("dialog")).to_have_count(0)
        click(page, "Roll")
        page.get_by_label("API key", exact=True).fill("hunter1")
        page.keyboard.press("Enter")
        expect(alert(page)).to_contain_text("That API key is wrong")
        page.get_by_label("API key", exact=True).fill("hunter2")
        page.keyboard.press("Enter")
        click(page, "Copy link for players")
        pupil = visit(page.get_by_label("Link for players").input_value())
        type_word(pupil, "zz")
        expect(verdict(pupil)).to_contain_text("ZZ is too short")
        expect(alert(visit(f"{server.url}/games/soup/play#gone"))).to_contain_text("has ended")


def test_a_word_that_waits_in_one_tab_counts_when_another_finishes(api, visit):
    board = new_board(api, ["US", "TE"], mode="adjacency")
    page = visit(link_to(api, board, answers_at="2020-01-01T00:00:00Z"))
    other = second_tab(page)
    expect(other.get_by_role("grid")).to_be_visible()
    with failing(page, "/search$"):
        type_word(page, "use")
        expect(page.locator(".unjudged")).to_have_text("Not yet checked: use")
        finish(other)
        for tab in (page, other):
            expect(found(tab)).to_have_text(["USE +1"])
            expect(tab.locator(".missed")).to_contain_text("SET")
            expect(tab.locator(".missed").get_by_text("USE", exact=True)).to_have_count(0)


def test_a_roll_waits_for_the_words_of_the_last_board(server, api, visit):
    page = open_tab(visit, server, "dice")
    board = press(page, "Roll", "/boards$")
    word = ok(api.post(f"/boards/{board['id']}/solve"))["words"][0]["word"]
    with failing(page, "/search$"):
        type_word(page, word)
        click(page, "Roll")
        expect(page.locator("#roll .error")).to_be_visible()
    answering(page, yes=False)
    click(page, "Roll")
    expect(found(page)).to_contain_text([word])


def test_a_roll_whose_last_request_fails_takes_the_old_board_away(server, visit):
    page = open_tab(visit, server, "dice")
    press(page, "Roll", "/boards$")
    expect(page.get_by_role("grid")).to_be_visible()
    with failing(page, r"/shares/[\w-]+$"):
        board = press(page, "Roll", "/boards$")
        expect(alert(page)).to_be_visible()
        expect(page.get_by_role("grid")).to_have_count(0)
    click(page, "Try again")
    expect(page.get_by_role("grid")).to_have_text("".join(map("".join, board["rows"])))


@pytest.mark.parametrize("waiting", ["use", ""])
def test_finish_on_an_ended_board_says_that_it_has_ended(api, visit, waiting):
    board = new_board(api, ["US", "TE"], mode="adjacency")
    page = visit(link_to(api, board))
    expect(page.get_by_role("grid")).to_be_visible()
    ok(api.delete(f"/boards/{board['id']}"), 204)
    type_word(page, waiting)
    finish(page)
    expect(page.locator(".side .error")).to_contain_text("has ended")
    page.reload()
    expect(page.locator(".card:visible")).to_contain_text(waiting and f"checked: {waiting}")


def test_a_word_entered_during_a_slow_roll_is_not_left_unasked(server, api, visit):
    page = open_tab(visit, server, "dice")
    board = press(page, "Roll", "/boards$")
    word = ok(api.post(f"/boards/{board['id']}/solve"))["words"][0]["word"]
    expect(page.locator("[aria-busy]")).to_have_count(0)
    with page.expect_event("dialog"), held_back(page, "/boards$"):
        answering(page, yes=False)
        click(page, "Roll")
        type_word(page, word)
        expect(found(page)).to_contain_text([word])
    expect(page.get_by_role("grid")).to_have_text("".join(map("".join, board["rows"])))
