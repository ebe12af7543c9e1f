import io
import zipfile
from datetime import date

import openpyxl
import pytest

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
