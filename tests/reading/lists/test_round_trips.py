"""The three laws of reading, for lists and dictionaries, through every door.

Every cell is accounted for. A word comes back as it was typed. Where structure doesn't decide, the
answer is a question, and its option settles it.
"""

import csv
import io
import json
from string import ascii_lowercase
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.cli.client import Client
from service.cli.main import main
from tests.support import in_process, ok, refused, workbook

WORDS = [
    "owl",
    "wren",
    "oak",
    "ash",
    "cod",
    "hen",
    "año",
    "l'eau",
    "x-ray",
    "ice cream",
    "polar bear",
    "answer",
    "group",
    "e. coli",
    "to (re)build",
]
CLUES = [
    "hoots",
    "sly one",
    "flies at night",
    "small, brown and loud",
    "has 4 legs; no wings",
    'it says "moo" all day',
    "hint: look up high",
]
TITLES = ["Birds", "Trees", "On the farm", "Week 3"]
NO_SETTINGS = dict.fromkeys(("level", "size", "message"))
LAYOUTS = ["words", "clues", "table", "rows", "columns"]


class File(NamedTuple):
    content: bytes
    layout: str
    lists: list[dict]

    @property
    def words(self):
        return [word for each in self.lists for word in each["words"]]


def delimited(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def padded(rows):
    return [[*row, *[""] * (max(map(len, rows)) - len(row))] for row in rows]


@st.composite
def word_lists(draw, layout):
    case = draw(st.sampled_from([str.lower, str.capitalize, str.upper]))
    has_titles = layout in ("rows", "columns") or (layout == "table" and draw(st.booleans()))
    has_clues = layout == "clues" or (layout == "table" and draw(st.booleans()))
    titles = TITLES[: draw(st.integers(2, len(TITLES)))] if has_titles else [None]
    lists = []
    for title in titles:
        words = draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=6, unique=True))
        clues = [draw(st.sampled_from(CLUES)) for _ in words] if has_clues else None
        lists.append(
            {"title": title, "words": list(map(case, words)), "clues": clues} | NO_SETTINGS
        )
    return lists


def rows_of(draw, layout, lists):
    titled = [[each["title"], *each["words"]] for each in lists]
    words, clues = lists[0]["words"], lists[0]["clues"]
    match layout:
        case "words":
            width = draw(st.integers(1, 4))
            return [words[at : at + width] for at in range(0, len(words), width)]
        case "clues":
            return list(map(list, zip(words, clues, strict=True)))
        case "rows":
            return titled
        case "columns":
            return list(map(list, zip(*padded(titled), strict=True)))
    names = ["Word", *["Clue"] * bool(clues), *["Theme"] * bool(lists[0]["title"])]
    names = draw(st.permutations(names))
    records = [
        {"Theme": each["title"], "Word": word, "Clue": clues and each["clues"][at]}
        for each in lists
        for at, word in enumerate(each["words"])
    ]
    return [names, *([record[name] for name in names] for record in records)]


def typed(draw, layout, rows):
    marker = draw(st.sampled_from(["", "- ", "• ", "{}. "])) if layout in ("words", "clues") else ""
    if layout == "clues":
        lines = map(draw(st.sampled_from([": ", " - ", " – ", "\t"])).join, rows)
    elif layout == "words":
        lines = map(draw(st.sampled_from([", ", "; ", "    "])).join, rows)
    elif layout == "rows":
        lines = (f"{title}: {', '.join(words)}" for title, *words in rows)
    else:
        top, *below = (f"| {' | '.join(row)} |" for row in rows)
        lines = [top, "|---" * len(rows[0]) + "|", *below]
    return "\n".join(marker.format(number) + line for number, line in enumerate(lines, 1))


@st.composite
def files(draw, layouts):
    layout = draw(st.sampled_from(layouts))
    lists = draw(word_lists(layout))
    rows = rows_of(draw, layout, lists)
    match draw(st.sampled_from(["typed", "typed", ",", ";", "\t", "|", "json", "workbook"])):
        case "workbook":
            return File(workbook(Sheet1=rows), layout, lists)
        case "typed":
            text = typed(draw, layout, rows)
        case "json" if layout == "table":
            text = json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]])
        case "json":
            text = json.dumps(rows)
        case delimiter:
            text = delimited(padded(rows), delimiter)
    return File(text.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))), layout, lists)


def imported(api, file, **query):
    return api.post("/words/import", content=file.content, params=query)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=settings().max_examples // 2)
@given(data=st.data())
def test_a_list_comes_back_the_same_or_its_layout_is_asked_for(shared_api, layout, data):
    file = data.draw(files([layout]))
    assert ok(imported(shared_api, file, layout=layout))["lists"] == file.lists
    unaided = imported(shared_api, file)
    if unaided.is_success:
        assert unaided.json()["lists"] == file.lists
    else:
        detail = refused(unaided, 422, "invalid_file")
        assert f"`layout={layout}`" in detail or "`heading=false`" in detail
        assert file.words[0] in str(unaided.json()["values"]["preview"])


@given(files(LAYOUTS))
def test_our_own_answer_can_be_sent_back(shared_api, file):
    answer = ok(imported(shared_api, file, layout=file.layout))
    for document in (answer, answer["lists"]):
        assert ok(shared_api.post("/words/import", json=document))["lists"] == file.lists


TRICKY = [
    "e. coli",
    "I. M. Pei",
    "101 Dalmatians",
    "7 Up",
    "A. A. Milne",
    "-ing",
    "3D",
    "St. Louis",
]


@given(
    st.lists(st.sampled_from(TRICKY), min_size=1, max_size=3, unique=True),
    st.sampled_from(["", "- ", "• ", "{number}. ", "{number}) ", "{number} ", "{letter}. "]),
    st.randoms(use_true_random=False),
)
def test_only_the_lists_own_markers_come_off(shared_api, tricky, marker, random):
    random.shuffle(words := [*tricky, *WORDS[:6]])
    lines = (
        marker.format(number=at + 1, letter=chr(ord("a") + at)) + word
        for at, word in enumerate(words)
    )
    answer = ok(shared_api.post("/words/import", content="\n".join(lines)))
    assert [each["words"] for each in answer["lists"]] == [words]


@st.composite
def untidy_tables(draw, *odd_shapes):
    """Each cell has a token of its own, so that it can be looked for in the answer."""
    tokens = (f"zq{first}{second}" for first in ascii_lowercase for second in ascii_lowercase)
    shapes = st.sampled_from(["{}"] * 5 + ["", "", "{} is so tall", "{}€", *odd_shapes])
    names = st.sampled_from(["Word", "Clue", "Theme", "French", "Notes", "Hint"])
    rows = draw(st.lists(st.lists(shapes, min_size=1, max_size=4), min_size=1, max_size=8))
    rows = [[shape.format(next(tokens)) for shape in row] for row in rows]
    rows = draw(st.lists(st.lists(names, min_size=1, max_size=3, unique=True), max_size=1)) + rows
    form = draw(st.sampled_from([",", "\t", "json", "workbook"]))
    if form == "workbook":
        return rows, workbook(Sheet1=rows)
    return rows, json.dumps(rows) if form == "json" else delimited(rows, form)


def unaccounted(rows, answer, found):
    unused = {each["number"] for each in answer["columns"] if not each["role"]}
    # A word that is refused takes its clue with it.
    rows = [row for row in rows if not any("€" in cell and cell in found for cell in row)]
    cells = [cell for row in rows for n, cell in enumerate(row, 1) if n not in unused]
    return [cell for cell in cells if cell.startswith("zq") and cell[:4] not in found.lower()]


@settings(max_examples=4 * settings().max_examples)
@given(untidy_tables("{}: tall", "{}:"), st.sampled_from([None, None, *LAYOUTS]))
def test_every_cell_of_a_list_is_accounted_for(shared_api, table, layout):
    rows, content = table
    query = {"layout": layout} if layout else {}
    response = shared_api.post("/words/import", content=content, params=query)
    if response.is_success:
        assert not unaccounted(rows, response.json(), response.text)
    else:
        refused(response, 422, "invalid_file")


@pytest.fixture(scope="module")
def own_api():
    with in_process() as api:
        yield api


def dictionary_of(api, content, **query):
    response = api.put("/dictionaries/door", content=content, params=query)
    assert response.is_success, response.text
    return api.get("/dictionaries/door/words").text.split()


def has_no_punctuation(file):
    return not any(sign in word for word in file.words for sign in ".(")


@given(files(["words", "clues", "table"]).filter(has_no_punctuation))
def test_a_dictionary_has_the_words_that_a_puzzle_would(own_api, file):
    """A dictionary has no `layout`, so `take` settles a question."""
    plain = dictionary_of(own_api, json.dumps(file.words))
    unaided = own_api.put("/dictionaries/door", content=file.content)
    query = {}
    if not unaided.is_success:
        assert unaided.json()["values"]["preview"]
        query = {"take": "first_column" if file.layout == "clues" else "all"}
    assert dictionary_of(own_api, file.content, **query) == plain, file


@given(untidy_tables(), st.sampled_from([{}, {"take": "all"}]))
def test_every_cell_of_a_dictionary_is_accounted_for(own_api, table, query):
    rows, content = table
    response = own_api.put("/dictionaries/door", content=content, params=query)
    if not response.is_success:
        refused(response, 422, "invalid_file")
    elif response.json()["skipped_count"] == len(response.json()["skipped"]):
        words = own_api.get("/dictionaries/door/words").text
        assert not unaccounted(rows, response.json(), response.text + words)


@settings(max_examples=15)
@given(files(LAYOUTS))
def test_the_command_hides_the_words_that_the_route_reads(tmp_path_factory, file):
    path, orders, post = tmp_path_factory.mktemp("door") / "words", [], Client.post

    def watched(client, route, **request):
        if route == "/boards/generate":
            orders.append(
                {
                    name: request["json"].get(name)
                    for name in ("title", "words", "clues", *NO_SETTINGS)
                }
            )
        return post(client, route, **request)

    path.write_bytes(file.content)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Client, "post", watched)
        main(["puzzle", str(path), "-o", f"{path}.pdf", "--layout", file.layout])
    assert orders[: len(file.lists)] == file.lists  # Some are then made again, at one size.
