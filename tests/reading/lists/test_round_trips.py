"""A list that is written in a layout comes back the same, through every door."""

import csv
import io
import json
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
    """Titles are told from words by their capitals, so a file keeps to one case for its words."""
    case = draw(st.sampled_from([str.lower, str.capitalize, str.upper]))
    has_titles = layout in ("rows", "columns") or (layout == "table" and draw(st.booleans()))
    has_clues = layout == "clues" or (layout == "table" and draw(st.booleans()))
    titles = TITLES[: draw(st.integers(2, len(TITLES)))] if has_titles else [None]
    lists = []
    for title in titles:
        words = draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=6, unique=True))
        clues = [draw(st.sampled_from(CLUES)) for _ in words] if has_clues else None
        lists.append({"title": title, "words": list(map(case, words)), "clues": clues})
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
        assert "`layout`" in detail
        assert f"`{layout}`" in detail


@pytest.fixture(scope="module")
def own_api():
    with in_process() as api:
        yield api


def dictionary_of(api, content, **query):
    assert api.put("/dictionaries/door", content=content, params=query).is_success
    return api.get("/dictionaries/door/words").text.split()


@given(files(["words", "clues", "table"]))
def test_a_dictionary_has_the_words_that_a_puzzle_would(own_api, file):
    """A dictionary has no `layout`, so `take` tells it that the words have clues beside them."""
    expected, query = file.words, {}
    if file.layout == "clues":
        expected, query = [word.split()[0] for word in file.words], {"take": "first_word"}
    plain = dictionary_of(own_api, "\n".join(["zebra", *expected]))
    assert [*dictionary_of(own_api, file.content, **query), "ZEBRA"] == plain, file


@settings(max_examples=15)
@given(files(LAYOUTS))
def test_the_command_hides_the_words_that_the_route_reads(tmp_path_factory, file):
    path, orders, post = tmp_path_factory.mktemp("door") / "words", [], Client.post

    def watched(client, route, **request):
        if route == "/boards/generate":
            orders.append({name: request["json"][name] for name in ("title", "words", "clues")})
        return post(client, route, **request)

    path.write_bytes(file.content)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Client, "post", watched)
        main(["puzzle", str(path), "-o", f"{path}.pdf", "--layout", file.layout])
    assert orders == file.lists
