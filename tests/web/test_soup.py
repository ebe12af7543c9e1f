import re

import pytest
from playwright.sync_api import expect

from scripts import servers
from scripts.bench.samples import STATES
from service.solver.puzzles.shapes import SHAPES
from tests.printing import printed
from tests.solver.puzzles.test_puzzles import generate
from tests.support import ok, sample, workbook
from tests.web.person import (
    MARKUP,
    alert,
    answering,
    centre,
    choose_file,
    click,
    downloaded,
    drag,
    ends_of,
    failing,
    link_to,
    make,
    open_tab,
    phone,
    press,
    read,
    swipe,
    tile,
    touch,
    verdict,
)

pytestmark = pytest.mark.release


def test_a_teacher_makes_a_puzzle_and_a_pupil_plays_its_link_on_a_phone(server, visit):
    page = open_tab(visit, server, "soup")
    shapes = page.locator("[name=shape] option").evaluate_all("all => all.map(o => o.value)")
    assert shapes == ["square", *SHAPES]
    page.get_by_label("Shape").select_option("heart")
    read(page, f"zebra: {MARKUP}\nkoala: gum trees\na=b: no")
    expect(page.locator(".report li")).to_have_text(
        [
            f"Words: 2 · Clues: 2. zebra: {MARKUP} koala: gum trees",
            "Line 3 was passed over: a=b. '=' is not a letter.",
        ]
    )
    page.get_by_label("Title").fill(MARKUP)
    puzzle = press(page, "Make puzzle", "/generate$")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    click(page, "Copy link for players")

    pupil = visit(page.get_by_label("Link for players").input_value(), locale="es-MX", **phone())
    expect(pupil.locator("ol li")).to_have_text([f"{MARKUP} (5)", "gum trees (5)"])
    expect(pupil.locator(".ways")).to_have_text("Las palabras van: → a la derecha, ↓ hacia abajo")
    expect(pupil.get_by_role("tab")).to_have_count(0)
    assert not re.search(f"(?i)zebra|koala|{puzzle['id']}", pupil.content())
    zebra, koala = map(ends_of, puzzle["words"])
    swipe(pupil, zebra)
    expect(verdict(pupil)).to_have_text("ZEBRA ✓")
    pupil.reload()
    expect(pupil.locator(".score")).to_have_text("Encontradas: 1 de 2")
    for cell in reversed(koala):
        tile(pupil, cell).tap()
    expect(verdict(pupil)).to_contain_text("todas")
    expect(pupil.locator("ol li").last).to_have_text("gum trees (5) KOALA ✓")
    click(pupil, "Jugar otra vez")
    expect(pupil.locator(".score")).to_have_text("Encontradas: 0 de 2")


@pytest.mark.parametrize("durable", [True, False])
def test_it_warns_of_restarts_only_if_they_lose_puzzles(visit, tmp_path, durable):
    with servers.service(data_file=tmp_path / "soup.db" if durable else "none") as server:
        page = open_tab(visit, server, "soup")
        make(page, "cow, pig, hen")
        expect(page.locator("#puzzles li")).to_have_count(1)
        expect(page.get_by_text("a restart may end them sooner")).to_be_visible(visible=not durable)


def test_every_puzzle_is_kept_to_play_print_link_or_delete(server, api, visit):
    page = open_tab(visit, server, "soup")
    first = make(page, "cow, pig, hen")
    expect(page.locator(".list li")).to_have_count(3)
    make(page, "oak\nelm")
    expect(page.locator(".list li")).to_have_count(2)
    page.reload()
    expect(page.locator("#puzzles li b")).to_have_text(["oak, elm", "cow, pig, hen"])
    older = page.locator("#puzzles li").last
    expect(older).to_contain_text(re.compile(f"Lasts until .*{first['expires_at'][:4]}"))
    assert downloaded(page, older.get_by_role("button", name="PDF")).startswith(b"%PDF")
    click(older, "Play")
    expect(page.locator(".list li")).to_have_text(["cow", "pig", "hen"])
    answering(page, yes=True)
    click(older, "Delete")
    expect(page.locator("#puzzles li b")).to_have_text(["oak, elm"])
    expect(page.get_by_role("grid")).to_have_count(0)
    assert api.get(f"/boards/{first['id']}").status_code == 404


def test_a_dead_link_is_never_copied_and_its_puzzle_can_be_made_again(server, api, visit):
    page = open_tab(visit, server, "soup")
    puzzle = make(page, "cow, pig, hen")
    drag(page, ends_of(puzzle["words"][0]))
    expect(verdict(page)).to_have_text("COW ✓")
    ok(api.delete(f"/boards/{puzzle['id']}"), 204)
    click(page, "Copy link for players")
    expect(alert(page)).to_contain_text("This board has ended")
    expect(page.get_by_label("Link for players")).to_have_count(0)
    page.reload()
    expect(page.locator(".play-area:visible")).to_contain_text(re.compile("has ended.*found:COW"))
    assert press(page, "Make it again", "/generate$")["rows"] == puzzle["rows"]
    expect(page.locator("#puzzles li")).to_have_text([re.compile("Lasts until")])


def test_a_dropped_workbook_makes_one_book_or_one_of_its_puzzles(server, visit):
    page = open_tab(visit, server, "soup")
    page.locator("textarea").fill("typed")
    file = workbook(Birds=[["owl"], ["wren"]], Trees=[["oak"], ["elm"], ["ash"]])
    transfer = page.evaluate_handle(
        """bytes => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "themes.xlsx"));
          return transfer;
        }""",
        list(file),
    )
    page.locator("textarea").dispatch_event("drop", {"dataTransfer": transfer})
    expect(page.locator(".understood li").last).to_contain_text("Trees · Words: 3")
    book = downloaded(page, page.get_by_role("button", name="Make a book (PDF)"))
    birds, trees, _ = (each.extract_text() for each in printed.read(book))
    assert ("wren" in birds, "2. Trees" in trees) == (True, True)
    page.locator("[name=which]").select_option(label="Trees")
    click(page, "Make puzzle")
    expect(page.locator(".title")).to_have_text("Trees")
    expect(page.locator("textarea")).to_have_value("typed")


def test_a_grid_file_names_a_listed_word_that_is_not_on_it(server, visit):
    page = open_tab(visit, server, "soup")
    choose_file(page, b"OWLX\nQBEE\nHENZ\n\nWords:\nowl\nbee\nzebra\n")
    expect(page.locator(".notes")).to_contain_text("not on the grid, so left out: zebra")
    click(page, "Make puzzle")
    drag(page, [(1, 1), (1, 3)])
    expect(page.locator(".list li")).to_have_text(["owl", "bee ✓"])


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("words", b" ", "Escribe algunas palabras"),
        ("words", b"---", "no tiene palabras"),
        ("words", b"cat,dog\nfish,bird", "Esta lista se puede leer de varias maneras"),
        ("words", b"cat dog fish bird", "Elige un Separador"),
        ("list", b'["cat",\n"dog"', "Línea 2: Esto no es JSON válido"),
        ("list", b"\x89PNG\r\n\x1a\n\0\0\0", "Guárdalo como .xlsx"),
        ("list", b"cat\n" * 600_000, "Es demasiado grande"),
        (
            "grid",
            sample("short-row.txt"),
            "Línea 3: Esta fila tiene 7 casillas, y las demás tienen 8",
        ),
        ("grid", sample("star-tile.txt"), "Línea 1: '*' no es una letra"),
        ("grid", workbook(A=[["A", "B"]], B=[["C", "D"]]), "varias hojas: 'A', 'B'"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_error_is_in_the_pages_language_and_names_its_line(server, visit, name, content, said):
    page = open_tab(visit, server, "soup", locale="es")
    if name == "words":
        read(page, content.decode())
    else:
        choose_file(page, content)
    if name == "grid" and not content.startswith(sample("short-row.txt")):
        page.locator("#reading details").evaluate("details => details.open = true")
        page.locator("[name=kind]").select_option("grid")
    expect(alert(page)).to_contain_text(said)
    expect(page.locator(".error details")).to_have_count(0)


def test_a_word_that_does_not_fit_is_named_with_its_line(server, visit):
    page = open_tab(visit, server, "soup", locale="es")
    page.locator("[name=shape]").select_option("ring")
    read(page, "gato\n\nperro\n\n" + "abcdefghij" * 25)
    click(page, "Crear la sopa")
    expect(alert(page)).to_contain_text(re.compile("^Línea 5, «abcdefghij.*No cabe"))


def test_no_message_moves_the_board(api, visit):
    page = visit(link_to(api, generate(api, STATES[:25], size=20)), locale="es", **phone(320, 568))
    before = page.locator(".board").bounding_box()
    swipe(page, [(0, 0), (0, 14)])
    expect(verdict(page)).to_contain_text("no está en la lista")
    assert page.locator(".board").bounding_box() == before
    with failing(page, "/search$"):
        swipe(page, [(0, 0), (0, 3)])
        expect(alert(page)).to_be_visible()
    assert page.locator(".board").bounding_box() == before


def test_a_crooked_drag_snaps_to_a_line_and_a_pinch_only_zooms(api, visit):
    puzzle = generate(api, STATES[:25], directions=["E"])
    page = visit(link_to(api, puzzle), is_mobile=True, **phone())
    (x, y), (end, _) = (centre(page, cell) for cell in ends_of(puzzle["words"][0]))
    touch(page, [(end, y)], [((x + end) / 2, y + 12)], [(x, y - 20)])
    expect(verdict(page)).to_have_text("ALABAMA ✓")
    guesses = []
    page.on("request", lambda request: guesses.append(request.url))
    spread = ([(170 - gap, 300), (190 + gap, 300)] for gap in range(0, 150, 15))
    touch(page, [(170, 300)], *spread)
    page.wait_for_timeout(100)
    assert page.evaluate("visualViewport.scale") > 1.5
    assert guesses == []
    expect(page.locator("[aria-selected=true]")).to_have_count(0)


def test_a_hebrew_board_is_drawn_and_played_from_the_right(api, visit):
    puzzle = generate(api, ["כלב"], directions=["E"], height=1, width=5, seed=2)
    page = visit(link_to(api, puzzle))
    first, last = ends_of(puzzle["words"][0])
    assert centre(page, first)[0] > centre(page, last)[0]
    drag(page, [first, last])
    expect(verdict(page)).to_contain_text("כלב ✓")
    band = page.locator("polyline").bounding_box()
    middle = centre(page, (0, first[1] + 1))[0]
    assert band["x"] + band["width"] / 2 == pytest.approx(middle, abs=2)


def test_on_a_phone_the_letters_are_large_and_every_clue_is_beside_the_grid(api, visit):
    puzzle = generate(api, STATES[:25], clues=[f"state {n}" for n in range(25)], size=20)
    page = visit(link_to(api, puzzle), is_mobile=True, **phone())
    size = "tile => parseFloat(getComputedStyle(tile).fontSize)"
    assert tile(page, (0, 0)).evaluate(size) >= 14
    expect(page.locator(".clues li").first).to_be_in_viewport()
    page.locator(".clues li").last.evaluate("clue => clue.scrollIntoView({block: 'nearest'})")
    expect(page.locator(".board")).to_be_in_viewport(ratio=0.99)
    click(page, "Larger letters")
    assert tile(page, (0, 0)).evaluate(size) >= 24
    for cell in ends_of(puzzle["words"][0]):
        tile(page, cell).tap()
    expect(verdict(page)).to_have_text("ALABAMA ✓")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
