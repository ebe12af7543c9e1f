import io
import random
import re
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from service.reading.rows import LINE_BREAK
from service.reading.workbook import read_sheet
from service.reasons import in_words
from tests.support import invalid, ok, refused, sample, workbook


def imported(api, content, **query):
    return api.post("/words/import", content=content, params=query)


def words(api, content, **query):
    return [each["words"] for each in ok(imported(api, content, **query))["lists"]]


def sheet_of(content, language="en"):
    return read_sheet(content, None, 2**21, language)


def cells_of(content, language="en"):
    return [row.cells for row in sheet_of(content, language).rows]


def reports(content):
    return [(each.line, each.text, each.cause["reason"]) for each in sheet_of(content).skipped]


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
        | dict.fromkeys(("level", "size", "message"))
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
    for content in (with_a_shared_text(), with_its_sheet_repeated()):
        assert ok(shared_api.post(route, content=content), 413)["reason"] == "cells_too_large"


def test_a_table_far_to_the_right_is_read_without_its_margin_but_keeps_its_numbers(shared_api):
    content = workbook(A=[[None] * 1022 + row for row in (["word", "other"], ["owl", "oak"])])
    assert sheet_of(content).columns == [1023, 1024]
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


def test_strict_open_xml_is_refused_with_the_cure(shared_api):
    usual, strict = (
        "schemas.openxmlformats.org/officeDocument/2006",
        "purl.oclc.org/ooxml/officeDocument",
    )
    content = with_edited_parts([["owl"]], lambda xml: xml.replace(usual, strict))
    assert "ordinary Excel Workbook" in refused(imported(shared_api, content), 422, "invalid_file")


def test_values_are_shown_as_libreoffice_shows_them():
    """LibreOffice saved both samples from one sheet."""
    shown = sample("formats-as-shown.txt").decode().splitlines()
    assert cells_of(sample("formats.xlsx")) == [[" ".join(line.split())] for line in shown]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (date(1969, 7, 20), "mm-dd-yy", "1969-07-20"),  # This built-in one follows the computer.
        (date(1969, 7, 20), '[$-C0A]d" de "mmmm', "1969-07-20"),
        (datetime(1900, 1, 31), "d/m/yyyy", "31/1/1900"),
        (1e20, "d/m/yyyy", "1E+20"),
        (1e300, "0.00", "1E+300"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_a_value_that_its_format_cannot_show_is_plain(value, code, shown):
    content = workbook(A=[[value]])
    content = edited(content, lambda book: setattr(book["A"]["A1"], "number_format", code))
    assert cells_of(content) == [[shown]]


def test_a_typed_boolean_keeps_its_language():
    assert [row[0] for row in cells_of(sample("spanish.xlsx"))[1:3]] == ["VERDADERO", "FALSO"]
    assert cells_of(workbook(A=[[True, False]]), "de") == [["WAHR", "FALSCH"]]


@pytest.mark.parametrize(
    ("saved", "shown"),
    [
        ("a_x000B_b", f"a{LINE_BREAK}b"),
        ("a_x000D_\nb", f"a{LINE_BREAK}b"),
        ("_x005F_x000B_", "_x000B_"),
        ("_xD83E__xDD89_ _xD83E_", "🦉 \ufffd"),
        (" o\u200bw_x0000_l\tx ", "owl x"),
    ],
)
def test_escapes_are_undone_and_invisible_characters_dropped(saved, shown):
    assert cells_of(workbook(A=[[saved]])) == [[shown]]


def test_what_is_hidden_or_in_error_is_reported_and_left_out():
    content = sample("hidden-and-errors.xlsx")  # LibreOffice saved it.
    assert cells_of(content) == [["word", "clue"], ["owl", "HOOTS"], ["fox"], ["hen"], ["cat", "0"]]
    assert reports(content) == [
        (1, "note", "hidden_column"),
        (3, "dodo", "hidden_row"),
        (4, "#DIV/0!", "error_cell"),
    ]
    places = [in_words(each.cause, "es").split()[1:3] for each in sheet_of(content).skipped]
    assert places == [["columna", "B"], ["fila", "3"], ["celda", "C4"]]


@pytest.mark.parametrize("saved", ["", "<v/>", "<v>0</v>"])
def test_a_formula_that_was_never_calculated_is_reported(saved):
    content = with_edited_parts(
        [["=A2", "sly"]], lambda xml: re.sub("</f>.*?</c>", f"</f>{saved}</c>", xml)
    )
    assert (cells_of(content), reports(content)) == ([["sly"]], [(1, "=A2", "unsaved_formula")])


def test_an_empty_workbook_is_an_empty_sheet():
    assert cells_of(workbook(A=[], B=[[" "]])) == []


@pytest.mark.parametrize("seed", range(20))
def test_every_cell_is_in_its_place_or_reported(seed):
    rng = random.Random(seed)
    rows, columns = rng.sample(range(1, 9999), 5), rng.sample(range(1, 1025), 5)
    typed = {(rng.choice(rows), rng.choice(columns)): f"w{count}" for count in range(12)}

    def fill(book):
        for place, text in typed.items():
            book["A"].cell(*place, text)
        book["A"].row_dimensions[rows[0]].hidden = True

    sheet = sheet_of(edited(workbook(A=[]), fill))
    found = {
        (row.number, sheet.columns[at]): text
        for row in sheet.rows
        for at, text in enumerate(row.cells)
        if text
    }
    assert found == {place: text for place, text in typed.items() if place[0] != rows[0]}
    assert sheet.columns == sorted({column for _, column in found})
    assert [each.line for each in sheet.skipped] == ([] if found == typed else rows[:1])
