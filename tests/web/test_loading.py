"""A link loads in few round trips, and says so if it can't."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import new_board
from tests.web.person import alert, click, held_back, link_to

pytestmark = pytest.mark.release

CONNECTIONS = 6  # A browser has this many requests under way to one HTTP/1.1 server.


@pytest.fixture
def link(api):
    return link_to(api, new_board(api, seed=7))


@pytest.fixture
def page(server, visit):
    return visit(f"{server.url}/health")


def test_a_board_is_playable_within_four_round_trips(page, link):
    waiting, trips, names = [], 0, []
    page.route(re.compile(r"/(play|shares)(?!/icon)"), lambda route: waiting.append(route))
    page.evaluate("link => { setTimeout(() => location = link) }", link)
    page.wait_for_timeout(500)
    while waiting:
        trips += 1
        answered, waiting[:] = waiting[:CONNECTIONS], waiting[CONNECTIONS:]
        for route in answered:
            names.append(route.request.url.rpartition("/")[2])
            route.fallback()
        page.wait_for_timeout(1000)
    expect(page.get_by_role("grid")).to_be_visible()
    assert trips <= 4, names
    assert not {"tabs.js", "tab_messages.js", "errors.js", "hints.js"} & set(names)


def test_it_says_that_it_is_loading_before_any_other_file_has_come(page, link):
    with held_back(page, r"/play/.*\.(js|css)$"):
        page.goto(link, wait_until="commit")
        expect(page.get_by_text("Loading…")).to_be_visible()
    expect(page.get_by_role("grid")).to_be_visible()
    expect(page.get_by_text("Loading…")).to_have_count(0)


@pytest.mark.parametrize("name", ["board.js", "api.js", "game.css", "shares/"])
def test_a_failure_is_shown_with_a_way_to_try_again(page, link, name):
    page.route(re.compile(name), lambda route: route.abort())
    page.goto(link)
    expect(alert(page)).to_contain_text(re.compile("did not (load|answer)"))
    page.unroute(re.compile(name))
    alert(page).get_by_role("button").first.click()
    expect(page.get_by_role("grid")).to_be_visible()


def test_a_tab_that_failed_to_load_can_be_tried_again(server, page):
    page.route(re.compile("dice.js"), lambda route: route.abort(), times=1)
    page.goto(f"{server.url}/play")
    click(page, "Try again")
    expect(page.locator("#roll:not([inert])")).to_be_visible()
