import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import require_program

pytestmark = pytest.mark.release


def test_try_it_out_works_with_no_outside_request(server):
    outside = []

    def only_our_server(route):
        if route.request.url.startswith(server.url + "/"):
            route.continue_()
        else:
            outside.append(route.request.url)
            route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=require_program("chromium"))
        page = browser.new_page()
        page.route("**/*", only_our_server)
        page.goto(server.url)
        operation = page.locator("#operations-boards-create_board")
        operation.click()
        operation.get_by_role("button", name="Try it out").click()
        operation.get_by_role("button", name="Execute").click()
        answer = operation.locator(".live-responses-table")
        expect(answer).to_contain_text("201")
        expect(answer).to_contain_text('"seed": 7')
        browser.close()
    assert outside == []
