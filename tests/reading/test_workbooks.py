import io
import json
import re
import zipfile
from datetime import date

import openpyxl
import pytest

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


def test_sheets_can_be_named_and_hidden_ones_are_left_out(shared_api):
    content = workbook(Birds=[["owl"]], Old=[["dodo"]], Trees=[["oak"], [True]])
    content = edited(content, lambda book: setattr(book["Old"], "sheet_state", "hidden"))
    assert words(shared_api, content) == [["owl"], ["oak", "True"]]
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
def test_a_stray_cell_in_a_far_corner_is_not_read(shared_api, corner):
    content = edited(workbook(A=[["owl"]]), lambda book: book["A"].__setitem__(corner, "x"))
    assert words(shared_api, content) == [["owl"]]


def test_the_size_limit_is_for_what_it_unpacks_to(shared_api):
    content = archive({"xl/sharedStrings.xml": b" " * 3_000_000})
    assert "unpacks to 3,000,000" in refused(imported(shared_api, content), 413, "body_too_large")


@pytest.mark.parametrize("route", ["/words/import", "/boards/import"])
def test_the_size_limit_is_for_what_the_cells_add_up_to(shared_api, route):
    book = zipfile.ZipFile(io.BytesIO(workbook(A=[["owl"]])))
    files = {name: book.read(name) for name in book.namelist()}
    sheet = re.search(rb"<sheet .*?/>", files["xl/workbook.xml"])[0]
    files["xl/workbook.xml"] = files["xl/workbook.xml"].replace(sheet, sheet * 40)
    files = {
        name: data.replace(b">owl<", b">%b<" % (b"o" * 99_000)) for name, data in files.items()
    }
    titled = json.dumps({"title": "t" * 10_000, "words": ["owl"] * 500})
    for content in (archive(files), titled):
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
