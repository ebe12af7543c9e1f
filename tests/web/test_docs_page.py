import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.release


def test_try_it_out_works_and_the_play_page_is_linked(server, visit):
    page = visit(server.url)
    operation = page.locator("#operations-boards-create_board")
    operation.click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    answer = operation.locator(".live-responses-table")
    expect(answer).to_contain_text("201")
    expect(answer).to_contain_text('"seed": 7')
    link = page.get_by_role("link", name="Play them here")
    assert link.evaluate("link => link.href") == f"{server.url}/play"


def test_a_prefilled_id_says_that_it_must_be_replaced(server, visit):
    operation = visit(server.url).locator("#operations-play-search_board")
    operation.click()
    expect(operation.locator("[data-param-name=id]")).to_contain_text("replace it with your own")


def test_the_first_links_open_the_core_operations(server, visit):
    page = visit(server.url)
    links = page.locator(".info ol a")
    expect(links).to_have_count(4)
    with page.context.expect_page() as opened:
        links.last.click()
    # The new tab draws the whole spec before it opens the operation.
    operation = opened.value.locator(".opblock.is-open")
    expect(operation).to_contain_text("/combos/resolve", timeout=30_000)


def test_a_grid_can_be_uploaded_from_its_example(server, visit):
    operation = visit(server.url).locator("#operations-boards-create_board")
    operation.click()
    operation.locator(".examples-select select").select_option(label="Upload a grid")
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"kind": "soup"')
