from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support import cells, new_board, ok
from tests.web.person import (
    answering,
    click,
    drag,
    finish,
    link_to,
    open_tab,
    phone,
    press,
    swipe,
    tile,
    type_word,
    verdict,
)

pytestmark = pytest.mark.release

LINE_COUNT = """element => {
  const text = new Range();
  text.selectNode(element.lastChild);
  return text.getClientRects().length;
}"""


def words_on(api, board):
    return ok(api.post(f"/boards/{board['id']}/solve"))["words"]


def test_a_game_from_roll_to_finish(server, api, visit):
    page = open_tab(visit, server, "dice")
    page.get_by_label("Size").select_option("6")
    board = press(page, "Roll", "/boards$")
    assert board["family_friendly"]
    words = words_on(api, board)
    dragged, typed, *missed = (word for word in words if word["common"])
    drag(page, cells(dragged["path"]))
    expect(verdict(page)).to_have_text(f"{dragged['word']} +{dragged['points']}")
    for text, said in ((typed["word"], " +"), (typed["word"], "already"), ("zz", "4 letters")):
        type_word(page, text.lower())
        expect(verdict(page)).to_contain_text(said)
    page.reload()
    points = dragged["points"] + typed["points"]
    expect(page.locator(".score")).to_have_text(
        f"Common words: 2 of {len(missed) + 2} Points: {points} · Words: 2"
    )
    asked = answering(page, yes=False)
    click(page, "Roll")
    expect(page.locator("#roll")).not_to_have_attribute("aria-busy", "true")
    finish(page)
    assert "End this game" in asked[0]
    for _ in range(2):
        expect(verdict(page)).to_have_text("This game is finished")
        expect(page.locator(".missed > ul a")).to_have_text([word["word"] for word in missed])
        page.reload()
    expect(page.locator(".missed a")).to_have_count(len(words) - 2)
    entry = f"https://en.wiktionary.org/wiki/Special:Search?search={missed[0]['word'].lower()}"
    expect(page.locator(".missed a").first).to_have_attribute("href", entry)
    expect(page.locator(".board[inert], .guess[inert]")).to_have_count(2)


def test_a_friend_on_a_link_finishes_and_sees_what_they_missed(server, api, visit):
    page = open_tab(visit, server, "dice")
    board = press(page, "Roll", "/boards$")
    click(page, "Copy link for players")
    friend = visit(page.get_by_label("Link for players").input_value(), **phone(360, 560))
    finish(friend)
    expect(friend.locator(".missed a")).to_have_count(len(words_on(api, board)))
    expect(friend.locator(".missed h2")).to_be_in_viewport()
    stranger = visit(link_to(api, board))
    finish(stranger)
    expect(stranger.locator(".missed")).to_have_text("This board does not show its answers.")


def test_by_keyboard_alone(api, visit):
    page = visit(link_to(api, new_board(api, ["CA", "XT"], mode="adjacency", dictionary="en")))
    expect(page.get_by_role("grid")).to_be_visible()
    for key in ["Tab"] * 5 + ["Space", "ArrowRight", "Space", "ArrowDown", "Space", "Enter"]:
        page.keyboard.press(key)
    expect(verdict(page)).to_have_text("CAT +1")
    expect(tile(page, (1, 1))).to_have_css("outline-style", "solid")


def test_a_fast_swipe_takes_the_tiles_on_its_way(api, visit):
    board = new_board(api, ["STOX", "XXNX", "XEXX", "SXXX"], dice="en-4x4", dictionary="en")
    page = visit(link_to(api, board), **phone())
    swipe(page, [(0, 0), (0, 2), (1, 2), (3, 0)])
    expect(verdict(page)).to_contain_text("STONES +")


@pytest.mark.parametrize("locale", ["en", "es"])
@pytest.mark.parametrize(("width", "height"), [(375, 553), (740, 360), (320, 568)])
def test_the_board_the_typed_word_and_its_answer_fit_a_phone(server, visit, width, height, locale):
    page = open_tab(visit, server, "dice", locale=locale, **phone(width, height))
    for part in ("h1", "nav a", "#locale"):
        assert page.locator(part).evaluate(LINE_COUNT) == 1
    page.locator("#roll [type=submit]").click()
    expect(page.locator("#roll")).not_to_have_attribute("aria-busy", "true")
    page.locator(".guess input").press_sequentially("zz\n")
    expect(verdict(page)).to_contain_text("3")
    for part in (".board", ".guess input", ".game .verdict"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_bonus_word_scores(api, visit):
    page = visit(link_to(api, new_board(api, seed=7)))
    type_word(page, "flotel")
    expect(verdict(page)).to_have_text("FLOTEL +3")


@pytest.fixture
def special(api):
    premiums = [{"row": 0, "col": 0, "letter": 3}, {"row": 1, "col": 1, "word": 2}]
    scoring = {"letter_values": {"c": 4, "a": 1, "t": 1, "o": 2}}
    rows = ["C O/A T", "S ? O"]
    return new_board(api, rows, dice="en-4x4", premiums=premiums, scoring=scoring)


def test_premiums_either_or_tiles_and_wildcards_are_drawn_and_played(api, visit, special):
    page = visit(link_to(api, special))
    label = "tile => getComputedStyle(tile, '::before').content"
    assert [tile(page, cell).evaluate(label) for cell in ((0, 0), (1, 1))] == ['"3L"', '"2W"']
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    for word in ("COT +15", "CAT +14"):
        drag(page, [(0, 0), (0, 1), (0, 2)])
        expect(verdict(page)).to_have_text(word)
    drag(page, [(0, 0), (1, 1), (0, 2)])
    expect(page.get_by_label("C?T: type a letter")).to_be_focused()
    page.keyboard.press("u")
    expect(verdict(page)).to_have_text("CUT +26")


def test_hints_are_those_that_the_share_allows_and_follow_the_game(api, visit):
    board = new_board(api, ["CAT", "###"], mode="adjacency", min_length=3)
    page = visit(link_to(api, board, hints="letters"))
    expect(page.get_by_role("button", name="Hint")).to_have_count(2)
    click(page, "Hint: tiles")
    expect(page.locator(".tile small")).to_have_text(["1 · 1", "0 · 1", "0 · 1"])
    click(page, "Hint: first letters")
    expect(page.locator(".hints")).to_have_text("C… (3)")
    type_word(page, "cat")
    expect(page.locator(".hints")).to_have_text("No words are left to hint at.")
    other = visit(link_to(api, board, hints="words"))
    click(other, "Hint: a word")
    expect(other.locator(".hints")).to_have_text("Try CAT")
    expect(other.locator("polyline")).to_have_count(1)


def test_a_link_that_is_not_yet_open_says_when_it_will_be(api, visit):
    soon = (datetime.now(UTC) + timedelta(hours=2)).isoformat()
    page = visit(link_to(api, new_board(api), opens_at=soon))
    expect(page.get_by_role("alert")).to_contain_text("This game opens on")
