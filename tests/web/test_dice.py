import pytest
from playwright.sync_api import expect

from tests.support import cells, new_board, ok
from tests.web.person import (
    answering,
    click,
    drag,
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
    click(page, "Finish")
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
    friend = visit(page.get_by_label("Link for players").input_value())
    click(friend, "Finish")
    expect(friend.locator(".missed a")).to_have_count(len(words_on(api, board)))
    stranger = visit(link_to(api, board))
    click(stranger, "Finish")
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
