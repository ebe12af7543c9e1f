"""With API keys, the list of puzzles comes from the service."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from scripts import servers
from tests.support import ok
from tests.web.person import alert, answering, click, make, open_tab

pytestmark = pytest.mark.release


@pytest.fixture
def server():
    with servers.service(api_keys="red:red-secret,blue:blue-secret") as running:
        yield running


def with_key(name):
    return f"if (location.host) sessionStorage['letter-soup:key'] ??= '{name}-secret'"


def test_another_browser_lists_renames_renews_and_plays_them(server, visit):
    with httpx.Client(base_url=server.url, headers={"Authorization": "Bearer red-secret"}) as api:
        board = ok(api.post("/boards/generate", json={"words": ["owl"], "title": "Birds"}), 201)
        ok(api.post("/boards/generate", json={"words": ["oak"], "title": "Birds"}), 201)
        ok(api.post("/boards"), 201)
        page = open_tab(visit, server, "soup")
        click(page, "List my puzzles from all browsers")
        page.get_by_label("API key", exact=True).fill("red-secret")
        page.keyboard.press("Enter")
        lines = page.locator("#puzzles li")
        expect(lines).to_have_text([re.compile("Birds 3 × 3 · made")] * 2)
        names = []
        for line in lines.all():
            with page.expect_download() as download:
                click(line, "Download PDF")
            names.append(download.value.suggested_filename)
        assert len(set(names)) == 2
        assert all(name.startswith("Birds-") for name in names)
        page.once("dialog", lambda dialog: dialog.accept("Night birds"))
        click(lines.last, "Rename")
        expect(lines.last.locator("b")).to_have_text("Night birds")
        with page.expect_response(lambda answer: answer.request.method == "PATCH"):
            click(lines.last, "Renew")
        assert ok(api.get(f"/boards/{board['id']}"))["expires_at"] > board["expires_at"]
        click(lines.last, "Play")
        expect(page.locator(".title")).to_have_text("Night birds")


def test_a_puzzle_of_another_key_is_not_taken_for_ended(server, visit):
    page = open_tab(visit, server, "soup", script=with_key("red"))
    make(page, "cow, pig")
    expect(page.locator("#puzzles li")).to_have_count(1)
    page.evaluate("sessionStorage['letter-soup:key'] = 'blue-secret'")
    page.reload()
    line = page.locator("#puzzles li")
    answering(page, yes=True)
    for action in ("Download PDF", "Renew", "Delete"):
        with page.expect_response(lambda answer: answer.status == 404):
            click(line, action)
        expect(alert(page)).to_contain_text("another API key")
    page.reload()
    expect(line).to_contain_text("Lasts until")
