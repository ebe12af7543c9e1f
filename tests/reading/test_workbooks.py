import io
import json
import re
import zipfile
from datetime import date

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from service.reading.tables import read_table
from service.reading.text import UploadedFile
from tests.support import invalid, ok, refused, workbook


def imported(api, content, **query):
    return api.post("/words/import", content=content, params=query)


def words(api, content, **query):
    return [each["words"] for each in ok(imported(api, content, **query))["lists"]]


def edited(content, edit):
    book, saved = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    edit(book)
    book.save(saved)
    return saved.getvalue()


def archive(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as writing:
        for name, data in files.items():
            writing.writestr(name, data)
    return saved.getvalue()


def with_edited_parts(rows, edit):
    book = zipfile.ZipFile(io.BytesIO(workbook(A=rows)))
    return archive({name: edit(book.read(name).decode()) for name in book.namelist()})


def with_a_shared_text():
    content = io.BytesIO(with_edited_parts([[0]] * 100, with_shared_strings))
    with zipfile.ZipFile(content, "a") as book:
        text = "o" * 99_000
        book.writestr("strings.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{text}</t></si></sst>')
    return content.getvalue()


def with_shared_strings(xml):
    part = f'<Override PartName="/strings.xml" ContentType="{SHARED_STRINGS}"/>'
    return xml.replace('t="n"', 't="s"').replace("<Default", part + "<Default", 1)


def with_its_sheet_repeated():
    def edit(xml):
        padded = xml.replace("</sheetData>", "<a/>" * 25_000 + "</sheetData>")
        return re.sub(r"<sheet .*?/>", lambda sheet: sheet[0] * 40, padded)

    return with_edited_parts([["owl"]], edit)


def test_sheets_can_be_named_and_hidden_ones_are_left_out(shared_api):
    content = workbook(Birds=[["owl"]], Old=[["dodo"]], Trees=[["oak"], [True]])
    content = edited(content, lambda book: setattr(book["Old"], "sheet_state", "hidden"))
    assert words(shared_api, content) == [["owl"], ["oak", "TRUE"]]
    assert words(shared_api, content, sheet="old") == [["dodo"]]
    assert "'Birds', 'Old'" in invalid(imported(shared_api, content, sheet="Fish"), "/sheet")


def test_merged_titles_numbers_and_dates(shared_api):
    rows = [
        ["Theme", "Word", "Clue"],
        ["Dates", "moon", date(1969, 7, 20)],
        [None, "third_x000D_", 0.3],
    ]
    content = edited(workbook(A=rows), lambda book: book["A"].merge_cells("A2:A3"))
    assert ok(imported(shared_api, content))["lists"] == [
        {"title": "Dates", "words": ["moon", "third"], "clues": ["1969-07-20", "0.3"]}
    ]


@pytest.mark.parametrize("corner", ["XFD1048576", "CA1048576", "XFD1"])
def test_a_stray_cell_in_a_far_corner_is_refused(shared_api, corner):
    content = edited(workbook(A=[["owl"]]), lambda book: book["A"].__setitem__(corner, "x"))
    detail = refused(imported(shared_api, content), 422, "invalid_file")
    assert detail.startswith(f"Sheet 'A': Cell {corner} is past the limit")


def test_the_size_limit_is_for_what_it_unpacks_to(shared_api):
    content = archive({"xl/sharedStrings.xml": b" " * 3_000_000})
    assert "unpacks to 3,000,000" in refused(imported(shared_api, content), 413, "body_too_large")


@pytest.mark.parametrize("route", ["/words/import", "/boards/import"])
def test_the_size_limit_is_for_what_the_cells_add_up_to(shared_api, route):
    titled = json.dumps({"title": "t" * 10_000, "words": ["owl"] * 500})
    for content in (with_a_shared_text(), with_its_sheet_repeated(), titled):
        assert ok(shared_api.post(route, content=content), 413)["reason"] == "cells_too_large"


def test_a_table_far_to_the_right_is_read_without_its_margin_but_keeps_its_numbers(shared_api):
    content = workbook(A=[[None] * 1022 + row for row in (["word", "other"], ["owl", "oak"])])
    assert read_table(UploadedFile(content), 2**20).text == "\tword\tother\n\towl\toak"
    assert words(shared_api, content) == [["owl"]]
    assert words(shared_api, content, word_column=1024) == [["oak"]]


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls or"),
        (archive({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), ".ods"),
        (archive({"word/document.xml": "<a/>"}), "nor a workbook"),
        (workbook(A=[["owl"]])[:-30], "nor a workbook"),
    ],
    ids=["xls", "ods", "docx", "cut short"],
)
def test_other_documents_are_refused_with_the_cure(shared_api, content, what):
    detail = refused(imported(shared_api, content), 422, "invalid_file")
    assert (what in detail, "Save it as .xlsx" in detail) == (True, True)
