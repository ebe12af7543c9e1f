import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.person import (
    MARKUP,
    alert,
    answering,
    choose_file,
    click,
    downloaded,
    failing,
    held_back,
    open_tab,
    second_tab,
)

pytestmark = pytest.mark.release


def keys_of(page, form):
    return page.locator(f"#{form} [name=keys]")


def record(page, text, *strokes):
    for stroke in strokes:
        keys_of(page, "record").press(stroke)
    page.get_by_label("Text", exact=True).fill(text)
    click(page, "Add")
    expect(page.locator("#keymap")).to_contain_text(text)


def load(page, entries):
    choose_file(page, json.dumps(entries).encode())
    expect(page.locator("#files [role=status]")).to_have_text(f"Combos loaded: {len(entries)}.")


def test_a_combo_is_recorded_tried_corrected_and_removed(server, visit):
    page = open_tab(visit, server, "combos")
    for stroke in ("Control+k", "Control+x"):
        keys_of(page, "record").press(stroke)
    expect(keys_of(page, "record")).to_have_value("Ctrl+K Ctrl+X")
    click(page, "Undo a stroke")
    record(page, MARKUP, "Control+c")
    keys_of(page, "try").press("Control+k")
    expect(page.locator("#next kbd")).to_have_text("Ctrl+C")
    keys_of(page, "try").press("Control+c")
    expect(page.locator("#meaning")).to_have_text(f"→ {MARKUP}")
    click(page, "Edit")
    page.get_by_label("Text", exact=True).fill("comment")
    click(page, "Save")
    expect(page.locator("#meaning")).to_have_text("→ comment")
    expect(page.locator("#keymap li")).to_have_count(1)
    answering(page, yes=True)
    click(page, "Remove")
    expect(page.locator("#meaning")).to_have_text("Nothing has these keys")


def test_add_waits_for_every_stroke(server, visit):
    page = open_tab(visit, server, "combos")
    page.get_by_label("Text", exact=True).fill("comment")
    with held_back(page, "/resolve$"):
        for stroke in ("Control+k", "Control+c"):
            keys_of(page, "record").press(stroke)
        click(page, "Add")
        keys_of(page, "record").press("F5")
        expect(page.locator("#record")).to_have_attribute("aria-busy", "true")
    expect(page.locator("#keymap kbd")).to_have_text(["Ctrl+K", "Ctrl+C"])
    expect(keys_of(page, "record")).to_have_value("F5")


def test_combos_added_faster_than_the_answers_stay_apart(server, visit):
    page = open_tab(visit, server, "combos")
    with held_back(page, "/resolve$"):
        for stroke, text in (("F1", "one"), ("F2", "two")):
            keys_of(page, "record").press(stroke)
            page.get_by_label("Text", exact=True).press_sequentially(text + "\n")
    expect(page.locator("#keymap li div")).to_have_text(["F1one", "F2two"])


@pytest.mark.parametrize("pattern", ["/resolve$", "/combos$"])
def test_a_combo_that_could_not_be_saved_is_put_back(server, visit, pattern):
    page = open_tab(visit, server, "combos")
    with failing(page, pattern):
        keys_of(page, "record").press("F1")
        page.get_by_label("Text", exact=True).press_sequentially("one\n")
        expect(page.locator("#record")).not_to_have_attribute("aria-busy", "true")
        expect(page.get_by_label("Text", exact=True)).to_have_value("one")
    click(page, "Try again")
    expect(page.locator("#keymap li div")).to_have_text(["F1one"])
    expect(page.get_by_label("Text", exact=True)).to_be_empty()


def test_a_french_keyboard_gives_its_own_keys(server, visit):
    page = open_tab(visit, server, "combos")
    keys_of(page, "record").focus()
    session = page.context.new_cdp_session(page)
    ctrl, shift = 2, 8
    for key, code, held in [("z", "KeyW", ctrl), ("é", "Digit2", 0), ("?", "KeyM", shift)]:
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": held}
        session.send("Input.dispatchKeyEvent", event)
    expect(keys_of(page, "record")).to_have_value("Ctrl+Z É ?")


def test_a_binding_under_a_condition_is_shown_and_its_context_can_be_typed(server, visit):
    page = open_tab(visit, server, "combos")
    when = "editorFocus && !readonly && lang == 'go'"
    load(page, [{"key": "f2", "command": "rename", "when": when}])
    keys_of(page, "try").press("F2")
    expect(page.locator("#meaning")).to_have_text("Nothing fires in this context")
    expect(page.locator("#inactive code")).to_have_text(when)
    for context in (when, "editorFocus, lang=go", "lang == go && editorFocus && x != 1"):
        page.get_by_label("Context").fill("editorFocus")
        expect(page.locator("#meaning")).to_have_text("Nothing fires in this context")
        page.get_by_label("Context").fill(context)
        expect(page.locator("#meaning")).to_have_text("→ rename")
    page.get_by_label("Context").fill("a || b")
    expect(alert(page)).to_contain_text("“a || b” is not one fact")
    expect(page.locator("#meaning")).to_be_empty()


def test_long_lists_are_paged_and_searched(server, visit):
    page = open_tab(visit, server, "combos")
    entries = [
        {"key": f"f{key} {letter}", "command": f"do {key}{letter}{n}", "when": f"view{n}"}
        for key in range(1, 13)
        for letter in "abcde"
        for n in (1, 2)
    ]
    load(page, entries)
    for card, counts in (("#keymap", [50, 100, 120]), ("#conflicts", [50, 60])):
        for count in counts:
            expect(page.locator(f"{card} > ul > li")).to_have_count(count)
            if count != counts[-1]:
                click(page.locator(card), "Show more")
    page.get_by_label("Search by text").fill("do 12e")
    expect(page.locator("#conflicts > ul > li")).to_have_count(1)
    expect(page.locator("#keymap li")).to_have_count(2)
    click(page, "Show all")
    page.get_by_label("Combos and conflicts on a key").press("F3")
    expect(page.locator("#keymap li")).to_have_count(10)
    expect(page.locator("#conflicts > ul > li").first).to_have_text(
        "F3Ado 3a2 view2 hides:F3Ado 3a1 view1"
    )


def test_an_import_asks_before_it_replaces_and_the_keymap_can_be_exported(server, visit):
    page = open_tab(visit, server, "combos")
    record(page, "mine", "F1")
    entries = [{"key": "f2", "command": "theirs"}]
    with page.expect_event("dialog") as asked:
        answering(page, yes=False)
        choose_file(page, json.dumps(entries).encode())
    assert "replace all your combos" in asked.value.message
    exported = downloaded(page, page.get_by_role("button", name="Export"))
    assert json.loads(exported) == [{"key": "f1", "command": "mine"}]
    answering(page, yes=True)
    load(page, entries)
    expect(page.locator("#keymap li span")).to_have_text(["theirs"])


def test_two_new_tabs_have_one_keymap(server, visit):
    page = open_tab(visit, server, "combos")
    other = second_tab(page)
    record(page, "first", "F1")
    record(other, "second", "F2")
    for tab in (page, other):
        expect(tab.locator("#keymap li span")).to_have_text(["first", "second"])


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("[\n{]", "Línea 2: Esto no es JSON"),
        ('[{"bindings": {}}]', "de Zed"),
        ("{}", "Usa el keybindings.json"),
        (
            '[{"key": "ctrl+", "command": "x"}]',
            "Entrada 1: Comando 'x': A 'CTRL+' le falta una tecla",
        ),
        ('[{"key": "a", "command": "x", "when": "a &&"}]', "En el carácter 5 de la condición"),
    ],
)
def test_a_files_error_is_in_the_pages_language(server, visit, content, said):
    page = open_tab(visit, server, "combos", locale="es")
    choose_file(page, content.encode())
    expect(alert(page)).to_contain_text(said)


MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Chrome/140.0.0.0 Safari/537.36"


def test_an_edit_changes_only_what_was_changed_and_can_be_cancelled(server, visit):
    page = open_tab(visit, server, "combos")
    load(
        page, [{"key": "f1", "command": "go", "args": {"n": 1}}, {"key": "f2", "command": "-stop"}]
    )
    first, unbinding = page.locator("#keymap li").first, page.locator("#keymap li").last
    expect(unbinding).to_contain_text("Unbinds stop")
    click(unbinding, "Edit")
    expect(page.get_by_label("Effect")).to_have_value("true")
    click(page, "Cancel")
    expect(page.get_by_label("Text", exact=True)).to_be_empty()
    click(first, "Edit")
    expect(page.get_by_label("Arguments")).to_have_value('{"n":1}')
    page.get_by_label("Arguments").fill("{n: 2}")
    click(page, "Save")
    expect(alert(page)).to_contain_text("not JSON")
    page.get_by_label("Arguments").fill('{"n": 2}')
    with page.expect_request(lambda request: request.method == "PATCH") as sent:
        click(page, "Save")
    assert sent.value.post_data_json == {"args": {"n": 2}, "platform": "linux"}
    assert sent.value.headers["if-match"]
    expect(first.locator("code")).to_have_text('{"n":2}')


def test_a_failed_save_outlasts_the_next_key_press(server, visit):
    page = open_tab(visit, server, "combos")
    keys_of(page, "record").press("F1")
    expect(keys_of(page, "record")).to_have_value("F1")
    with failing(page, "/combos$"):
        with held_back(page, "/combos$"):
            page.get_by_label("Text", exact=True).press_sequentially("one\n")
            page.get_by_label("Text", exact=True).fill("two")
        expect(page.locator(".unsaved")).to_contain_text("Not saved: F1 → one")
        click(page, "Add")
        expect(alert(page)).to_have_count(2)
        keys_of(page, "record").press("F2")
        expect(keys_of(page, "record")).to_have_value("F2")
        expect(alert(page)).to_have_count(2)
    click(page.locator(".unsaved"), "Try again")
    expect(page.locator("#keymap li div")).to_have_text(["F1one"])
    click(page, "Dismiss")
    expect(alert(page)).to_have_count(0)


def test_a_failed_remove_says_so(server, visit):
    page = open_tab(visit, server, "combos")
    record(page, "one", "F1")
    with failing(page, r"/combos/\w+\."):
        answering(page, yes=True)
        click(page, "Remove")
        expect(alert(page)).to_contain_text("Not removed: F1 → one.")
    record(page, "two", "F2")
    click(page, "Try again")
    expect(page.locator("#keymap li span")).to_have_text(["two"])


def test_the_tester_and_the_search_both_follow_a_chord_under_a_condition(server, visit):
    page = open_tab(visit, server, "combos")
    entries = [("ctrl+k ctrl+shift+[", "fold", "editor"), ("ctrl+k x", "other", "editor")]
    load(page, [{"key": key, "command": text, "when": when} for key, text, when in entries])
    for form in (keys_of(page, "try"), page.get_by_label("Combos and conflicts on a key")):
        form.press("Control+k")
        form.press("Control+Shift+BracketLeft")
    expect(page.locator("#meaning")).to_have_text("Nothing fires in this context")
    for listed in ("#inactive", "#keymap"):
        expect(page.locator(f"{listed} li span")).to_have_text(["fold"])


def test_keys_can_be_typed_out_and_are_labelled_for_the_platform(server, visit):
    page = open_tab(visit, server, "combos", user_agent=MAC)
    page.get_by_label("Type keys out").check()
    keys_of(page, "record").press_sequentially("cmd+w ctrl+tab")
    record(page, "close")
    expect(page.locator("#keymap kbd")).to_have_text(["⌘W", re.compile("^⌃")])
    keys_of(page, "try").press_sequentially("cmd+w ctrl+tab")
    expect(page.locator("#meaning")).to_have_text("→ close")


def test_editing_another_combo_keeps_a_draft(server, visit):
    page = open_tab(visit, server, "combos")
    record(page, "one", "F1")
    page.get_by_label("Text", exact=True).fill("draft")
    for _ in range(2):
        click(page.locator("#keymap"), "Edit")
        expect(page.locator(".unsaved li")).to_contain_text(["draft"])
    click(page.locator(".unsaved"), "Edit")
    expect(page.get_by_label("Text", exact=True)).to_have_value("draft")
    expect(page.locator(".unsaved li")).to_have_count(0)


def test_typed_keys_show_the_combos_of_the_same_press(server, visit):
    page = open_tab(visit, server, "combos")
    load(page, [{"key": "ctrl+shift+[BracketLeft]", "command": "fold"}])
    keys_of(page, "try").fill("ctrl+shift+[")
    expect(page.locator("#inactive li span")).to_have_text(["fold"])
