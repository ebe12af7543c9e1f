"""What a person does on the page, and a network that is slow or failing."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support import cells, ok

MARKUP = "<img src=x onerror=alert(1)>"
BUSY = {"status": 503, "code": "busy", "detail": "Too busy.", "errors": []}
BUSY |= {"reason": "queue_full", "values": {}}


def phone(width=360, height=740):
    return {"viewport": {"width": width, "height": height}, "has_touch": True}


def open_tab(visit, server, name, **options):
    page = visit(f"{server.url}/play", **options)
    page.locator(f"#{name}-tab").click()
    expect(page.locator(f"#{name} form[inert]")).to_have_count(0)
    return page


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def link_to(api, board, **fields):
    return ok(api.post(f"/boards/{board['id']}/shares", json=fields), 201)["url"]


def tile(page, cell):
    return page.get_by_role("row").nth(cell[0]).get_by_role("gridcell").nth(cell[1])


def centre(page, cell):
    box = tile(page, cell).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, path):
    tile(page, path[0]).hover()
    page.mouse.down()
    for cell in path[1:]:
        page.mouse.move(*centre(page, cell), steps=6)
    page.mouse.up()


def touch(page, *moments):
    """Each moment has a point for each finger."""
    session = page.context.new_cdp_session(page)
    for at, fingers in enumerate(moments):
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
        kind = "touchMove" if at and len(fingers) == len(moments[at - 1]) else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def swipe(page, path):
    page.get_by_role("grid").scroll_into_view_if_needed()
    touch(page, *([centre(page, cell)] for cell in path))


def ends_of(word):
    first, *_, last = cells(word["path"])
    return [first, last]


def type_word(page, word):
    page.get_by_label("Type a word").press_sequentially(word + "\n")


def verdict(page):
    return page.locator(".game .verdict:visible")


def alert(page):
    return page.get_by_role("alert")


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def press(page, name, awaited):
    """Returns the answer to the request that the button makes."""
    with page.expect_response(re.compile(awaited)) as answer:
        click(page, name)
    return answer.value.json()


def answering(page, *, yes):
    """Answers the next question that the page asks. Returns a list, which then has its text."""
    asked = []

    def answer(dialog):
        asked.append(dialog.message)
        (dialog.accept if yes else dialog.dismiss)()

    page.once("dialog", answer)
    return asked


def choose_file(page, content):
    file = {"name": "file", "mimeType": "text/plain", "buffer": content}
    page.locator("[type=file]:visible").set_input_files(file)


def read(page, text):
    page.locator("textarea").fill(text)
    page.locator("#make [type=submit]").click()


def make(page, words):
    read(page, words)
    return press(page, "Make puzzle", "/generate$")


def finish(page):
    asked = answering(page, yes=True)
    click(page, "Finish")
    assert "Finish this game?" in asked[0]


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


@contextmanager
def held_back(page, pattern):
    """Delays the matching requests until the block ends, and lists all that were made."""
    routes, held = [], True

    def hold(route):
        routes.append(route)
        if not held:
            route.fallback()

    page.route(re.compile(pattern), hold)
    yield routes
    held = False
    for route in routes.copy():
        route.fallback()


@contextmanager
def failing(page, pattern, problem=BUSY):
    kind = "application/problem+json"
    page.route(
        re.compile(pattern),
        lambda route: route.fulfill(status=problem["status"], json=problem, content_type=kind),
    )
    yield
    page.unroute(re.compile(pattern))
