"""Finds the cells in the XML of an .xlsx workbook.

openpyxl finds the parts. Its fast reader isn't used for their cells, because it doesn't say what is
hidden, and gives a formula with no saved value as an empty cell.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipInfo

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import coordinate_to_tuple, get_column_letter
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from service.errors import Cause, because
from service.reading.cell_formats import as_shown

_NS = f"{{{SHEET_MAIN_NS}}}"
_ESCAPES = re.compile(r"(?:_x[0-9A-Fa-f]{4}_)+")
_LAST_COLUMN = 2**14
# Some built-in formats of dates follow the settings of the computer, which the file doesn't hold.
_FORMATS = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    22: "yyyy-mm-dd h:mm",
    44: '"$"#,##0.00;"$"(#,##0.00);"$"-',  # openpyxl's codes for these two lack their marks.
    47: "mm:ss.0",
}
# Excel stores these words as 0 and 1 when they are typed, and doesn't record the language.
_BOOLEANS = {
    "ca": ("FALS", "CERT"),
    "cs": ("NEPRAVDA", "PRAVDA"),
    "da": ("FALSK", "SAND"),
    "de": ("FALSCH", "WAHR"),
    "es": ("FALSO", "VERDADERO"),
    "fi": ("EPÄTOSI", "TOSI"),
    "fr": ("FAUX", "VRAI"),
    "it": ("FALSO", "VERO"),
    "nb": ("USANN", "SANN"),
    "nl": ("ONWAAR", "WAAR"),
    "pl": ("FAŁSZ", "PRAWDA"),
    "pt": ("FALSO", "VERDADEIRO"),
    "ru": ("ЛОЖЬ", "ИСТИНА"),
    "sv": ("FALSKT", "SANT"),
    "tr": ("YANLIŞ", "DOĞRU"),
}


class Tab(NamedTuple):
    title: str
    is_visible: bool
    part: ZipInfo


class SheetCell(NamedTuple):
    row: int
    column: int
    text: str
    problem: Cause | None = None  # This says why the text is not to be used.

    @property
    def name(self) -> str:
        return f"{get_column_letter(self.column)}{self.row}"


class Workbook:
    def __init__(self, data: bytes, language: str) -> None:
        self._booleans = _BOOLEANS.get(language, ("FALSE", "TRUE"))
        reader: Any = ExcelReader(BytesIO(data), keep_links=False)
        reader.read_manifest()
        reader.read_workbook()
        self._archive, self._epoch = reader.archive, reader.wb.epoch
        self.tabs = [
            Tab(_unescaped(sheet.name), sheet.state == "visible", self._archive.getinfo(to.target))
            for sheet, to in reader.parser.find_sheets()
            if to.Type.endswith("/worksheet")
        ]
        strings = reader.package.find(SHARED_STRINGS)
        items = self._elements(strings.PartName[1:], "si") if strings else ()
        self._strings = [_text_in(item) for item in items]
        self._formats = self._format_codes() if ARC_STYLE in reader.valid_files else {}
        settings = self._elements(reader.parser.workbook_part_name, "calcPr")
        self._is_uncalculated = any(_is_on(each, "fullCalcOnLoad") for each in settings)

    def cells(self, tab: Tab) -> Iterator[SheetCell]:
        hidden_columns = 0  # It has a bit for each, so that a wide range costs no more than one.
        row = 0
        for element in self._elements(tab.part.filename, "col", "row"):
            if element.tag == f"{_NS}col":
                if _is_hidden(element, "width"):
                    first, last = (
                        min(int(element.attrib[end]), _LAST_COLUMN) for end in ("min", "max")
                    )
                    hidden_columns |= (2 << last) - (1 << first)
                continue
            row, column = int(float(element.get("r", row + 1))), 0
            is_hidden = _is_hidden(element, "ht")
            for each in element.findall(f"{_NS}c"):
                column = coordinate_to_tuple(name)[1] if (name := each.get("r")) else column + 1
                cell = self._cell(each, row, column)
                if is_hidden:
                    cell = cell._replace(problem=because("hidden_row", number=row))
                elif hidden_columns >> column & 1:
                    letter = get_column_letter(column)
                    cell = cell._replace(problem=because("hidden_column", letter=letter))
                yield cell

    def _cell(self, element: Element, row: int, column: int) -> SheetCell:
        kind, saved = element.get("t", "n"), element.findtext(f"{_NS}v")
        if (inline := element.find(f"{_NS}is")) is not None:
            kind, saved = "inlineStr", _text_in(inline)
        if (formula := element.findtext(f"{_NS}f")) is not None and self._is_unsaved(kind, saved):
            cell = SheetCell(row, column, f"={formula}")
            return cell._replace(problem=because("unsaved_formula", cell=cell.name))
        if not saved:
            return SheetCell(row, column, "")
        value: str | float = saved
        code = self._formats.get(int(element.get("s") or 0), "General")
        match kind:
            case "e":
                cell = SheetCell(row, column, saved)
                return cell._replace(problem=because("error_cell", cell=cell.name))
            case "s":
                value = self._strings[int(saved)]
            case "str":
                value = _unescaped(saved)
            case "b":
                # LibreOffice saves the words in the format, as in `"WAHR";"WAHR";"FALSCH"`.
                is_true = saved in ("1", "true")
                value = float(is_true) if code.count('";"') == 2 else self._booleans[is_true]
            case "n":
                value = float(saved)
        return SheetCell(row, column, as_shown(value, code, self._epoch))

    def _is_unsaved(self, kind: str, saved: str | None) -> bool:
        """A program that can't calculate may save 0, and ask for that to be done on opening."""
        if kind == "str":
            return saved is None
        return not saved or (kind == "n" and saved == "0" and self._is_uncalculated)

    def _format_codes(self) -> dict[int, str]:
        codes, styles = dict(_FORMATS), []
        for element in self._elements(ARC_STYLE, "numFmts", "cellXfs"):
            if element.tag == f"{_NS}numFmts":
                codes |= {int(f.attrib["numFmtId"]): f.attrib["formatCode"] for f in element}
            else:
                styles = [int(style.get("numFmtId", 0)) for style in element]
        return {index: codes.get(number, "General") for index, number in enumerate(styles)}

    def _elements(self, part: str, *names: str) -> Iterator[Element]:
        tags = {_NS + name for name in names}
        with self._archive.open(part) as xml:
            for _, element in iterparse(xml):
                if element.tag in tags:
                    yield element
                    element.clear()


def _is_on(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")


def _is_hidden(element: Element, size: str) -> bool:
    return _is_on(element, "hidden") or float(element.get(size, 1)) == 0


def _text_in(item: Element) -> str:
    """Joins the runs of a text, without the guides to pronunciation that may follow them."""
    runs = [item, *item.findall(f"{_NS}r")]
    return _unescaped("".join(run.findtext(f"{_NS}t", "") for run in runs))


def _unescaped(text: str) -> str:
    """Escapes are units of UTF-16, so two of them may make one character."""
    return _ESCAPES.sub(
        lambda run: bytes.fromhex(re.sub("_x?", "", run[0])).decode("utf-16-be", "replace"), text
    )
