"""The main paths again, in Debian's Firefox."""

import os

import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import cells, ok, require_program

pytestmark = pytest.mark.release


@pytest.fixture(scope="module")
def firefox():
    options = FirefoxOptions()
    options.binary_location = require_program("firefox-esr")
    options.add_argument("--headless")
    options.timeouts = {"implicit": 15_000}
    driver = require_program(os.environ.get("GECKODRIVER", "geckodriver"))
    with Firefox(options, FirefoxService(driver)) as browser:
        yield browser


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def wait_for(firefox, selector, text):
    script = "return document.querySelector(arguments[0])?.textContent ?? ''"
    WebDriverWait(firefox, 15, 0.05).until(
        lambda _: text in firefox.execute_script(script, selector)
    )


def open_tab(firefox, server, name):
    firefox.get(f"{server.url}/play")
    find(firefox, f"#{name}-tab").click()
    find(firefox, f"#{name} > form:first-of-type:not([inert])")


def board_of(firefox, api, tab):
    find(firefox, f"#{tab} .board")
    saved = firefox.execute_script(f"return JSON.parse(localStorage['letter-soup:board:{tab}'])")
    return ok(api.get(f"/boards/{saved['id']}"))


def drag(firefox, path):
    first, *others = (
        find(firefox, f"[role=row]:nth-child({row + 1}) > :nth-child({col + 1})")
        for row, col in cells(path)
    )
    actions = ActionChains(firefox, duration=30).click_and_hold(first)
    for tile in others:
        actions.move_to_element(tile)
    actions.release().perform()


def test_dice_in_two_tabs(server, api, firefox):
    open_tab(firefox, server, "dice")
    find(firefox, "#roll button").click()
    solved = ok(api.post(f"/boards/{board_of(firefox, api, 'dice')['id']}/solve"))
    dragged, typed, missed, *_ = (word for word in solved["words"] if word["common"])
    drag(firefox, dragged["path"])
    wait_for(firefox, ".list", dragged["word"])
    first_tab = firefox.current_window_handle
    firefox.switch_to.new_window()
    open_tab(firefox, server, "dice")
    find(firefox, ".guess input").send_keys(typed["word"], Keys.ENTER)
    find(firefox, ".finish").click()
    firefox.switch_to.alert.accept()
    wait_for(firefox, ".missed", missed["word"])
    firefox.switch_to.window(first_tab)
    wait_for(firefox, ".score", "Words: 2")
    assert find(firefox, ".missed a").text == missed["word"]


def test_word_soup(server, api, firefox):
    firefox.get(f"{server.url}/play/icon.svg")
    firefox.execute_script("localStorage.clear()")
    open_tab(firefox, server, "soup")
    find(firefox, "textarea").send_keys("owl: hoots\nfox: sly")
    find(firefox, "#make [type=submit]").click()
    wait_for(firefox, ".understood", "owl: hoots")
    find(firefox, "#reading [type=submit]").click()
    drag(firefox, board_of(firefox, api, "soup")["words"][0]["path"][::-1])
    wait_for(firefox, ".score", "1 of 2")
    assert find(firefox, ".clues li").text == "hoots (3) OWL ✓"


def test_combos(server, firefox):
    open_tab(firefox, server, "combos")
    find(firefox, "#record [name=keys]").send_keys(Keys.CONTROL, "m")
    find(firefox, "#record [name=text]").send_keys("mute", Keys.ENTER)
    wait_for(firefox, "#keymap", "mute")
    find(firefox, "#try [name=keys]").send_keys(Keys.CONTROL, "m")
    wait_for(firefox, "#meaning", "mute")
    assert find(firefox, "#keymap kbd").text == "Ctrl+M"
