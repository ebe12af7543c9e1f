import json
import unicodedata

import pytest

from tests.support import FIGURE, invalid, ok, refused

ROWS = [list(row) for row in FIGURE]
LABELS = ["1", "2", "3", *["..."] * 6, "n"]


def lines(separator, template="{}", rows=ROWS):
    return "".join(template.format(separator.join(row)) + "\n" for row in rows)


LAYOUTS = {
    "run together": lines(""),
    "spaces": lines(" "),
    "indented": lines("  ", "   {}  "),
    "tabs": lines("\t"),
    "commas": lines(", "),
    "semicolons": "sep=;\n" + lines(";"),
    "bars": lines("|"),
    "quoted": lines('","', '"{}"'),
    "quoted rows": lines(" ", '"{}"'),
    "one column": lines("", "{},,"),
    "padded": ",,,,,,,,\n" + lines(",", ",{},,") + '"",""\n',
    "blank lines": "\n" + lines(" ", "{}\n") + "\n\n",
    "markdown": lines(" | ", "| {} |", ROWS[:1])
    + "|:-:" * 7
    + "|\n"
    + lines(" | ", "| {} |", ROWS[1:]),
    "markdown with numbers": "|1|2|3|4|5|6|7|\n" + "|---" * 7 + "|\n" + lines("|", "|{}|"),
    "box": "┌───┐\n" + lines(" │ ", "│ {} │") + "└───┘\n",
    "size": "10 7\n" + lines(""),
    "size with x": "10x7\n" + lines(" "),
    "frame": "     1   2   3  ... ... ...  n\n   +--------\n"
    + "".join(f"{label:>3}| {'   '.join(row)} \n" for label, row in zip(LABELS, ROWS, strict=True)),
    "numbered": "  0 1 2 3 4 5 6\n"
    + "".join(f"{n} {' '.join(row)}\n" for n, row in enumerate(ROWS)),
    "spreadsheet labels": ",A,B,C,D,E,F,G\n"
    + "".join(f"{n},{','.join(row)}\n" for n, row in enumerate(ROWS, 1)),
    "lettered rows": ",1,2,3,4,5,6,7\n"
    + "".join(f"{n},{','.join(row)}\n" for n, row in zip("ABCDEFGHIJ", ROWS, strict=True)),
}


def imported(api, content, **query):
    return api.post("/boards/import", content=content, params=query)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("title", ["", "Sopa de letras\n", "# Animales, nivel 2\n\n", "Zoo\n"])
def test_layouts(shared_api, layout, title):
    for text in (LAYOUTS[layout], LAYOUTS[layout].lower()):
        assert ok(imported(shared_api, title + text), 201)["rows"] == ROWS


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(shared_api, encoding, line_end):
    content = LAYOUTS["frame"].rstrip().replace("\n", line_end).encode(encoding)
    assert ok(imported(shared_api, content), 201)["rows"] == ROWS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (unicodedata.normalize("NFD", lines("")), ROWS),
        (json.dumps(FIGURE), ROWS),
        (f"```json\n{json.dumps(FIGURE)}\n```\n", ROWS),
        (json.dumps({"rows": ROWS}, indent=1), ROWS),
        ("2\nAB\nCD", [["A", "B"], ["C", "D"]]),
        ("1 2\nAB\nCD\nEF", [["A", "B"], ["C", "D"], ["E", "F"]]),
        ("Qu I\n# Th", [["QU", "I"], ["#", "TH"]]),
        ("# A B\nC D E", [["#", "A", "B"], ["C", "D", "E"]]),
        ("###\nCDE", [["#"] * 3, ["C", "D", "E"]]),
        ("EQuT\nABC", [["E", "QU", "T"], ["A", "B", "C"]]),
        ("A B C\nDEF", [["A", "B", "C"], ["D", "E", "F"]]),
        ("ANIMALS\n\nAB\nCD\nEF", [["A", "B"], ["C", "D"], ["E", "F"]]),
        ("SOPA\n1 4\nABCD", [["A", "B", "C", "D"]]),
        ("A,B\nN,A", [["A", "B"], ["N", "A"]]),
        ("A", [["A"]]),
        ("# Th\nER ER", [["#", "TH"], ["ER", "ER"]]),
        ("1 2\nA ER", [["A", "ER"]]),
    ],
)
def test_other_grids(shared_api, text, rows):
    assert ok(imported(shared_api, text), 201)["rows"] == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Sopa\nABCD\nEFGH", "Line 1: 'Sopa' could be a title or a row"),
        ("SOPA\n\nABCD\nEFGH", "Line 1: 'SOPA' could be a title or a row"),
        ("ANIMALS\nABCD\nEFGH", "Line 1: The grid is ragged"),
        ("A B\nC D E\nF G H", "Line 1: The grid is ragged"),
        ("ABC\nDEF\n\nGH\nIJK", "Line 4: The grid is ragged"),
        ("ABC\nD E F", "Line 1: 'ABC' could be a title or a row"),
        ("A,B,C\nD,E,\nF,G,H", "Line 2: The grid is ragged"),
        ("AB CD\nEFGH\nIJKL", "Line 1: 'AB CD' could be"),
        ("3 4\nABC\nDEF\nGHI\nJKL", "Line 1: This says 3 rows of 4"),
        ("3\nABC\nDEF", "Line 1: This says 3 rows of 3"),
        ("1 2 3 4\nA B C\nD E F", "Line 1: This says 2 rows of 4"),
        ("1 A B\n2 C D\n4 E F", "Line 3: The row label 4"),
        ("A,B,C\nD,,F", "Line 2: Cell 2 is empty"),
        (",B,C\nD,E,F\nG,H,I", "Line 1: Cell 1 is empty"),
        ("A B 3\nD E F", "Line 1: '3' is not a letter"),
        ("1 B C\nD E F\nG H I", "Line 1: '1' is not a letter"),
        ("AB3\nDEF", "Line 1: '3' is not a letter"),
        ("ABC\nDEF\nFind the words", "Line 3: "),
        ("ABCD\nEFGH\nTHE END", "Line 3: The grid is ragged"),
        ('["AB",\n"C"', "Line 2: This is not valid JSON"),
        ('["AB", "CD", "E"]', "Row 3: The grid is ragged"),
        ("[" * 100_000, "nested too deeply"),
        ("A\n" * 257, "256"),
        ("", "no grid"),
        ("ABC\nD\0F\n", "Line 2: The file is not text"),
        (b"PK\x03\x04", "not text"),
        ("Ñ\n".encode() + "Ñ".encode("cp1252"), "Line 2: The file is damaged here, or mixes"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_ambiguous_and_bad_files_name_the_line_and_cause(shared_api, content, message):
    assert message in refused(imported(shared_api, content), 422, "invalid_file")


def test_the_other_fields_are_query_parameters(shared_api):
    query = {"dice": "es-4x4", "mode": "line", "directions": ["S", "E"], "min_length": 2}
    board = ok(imported(shared_api, "AB", **query), 201)
    assert (
        board.items()
        >= (query | {"kind": "dice", "language": "es", "directions": ["E", "S"]}).items()
    )
    invalid(imported(shared_api, "AB", mode="diagonal"), "/mode")
