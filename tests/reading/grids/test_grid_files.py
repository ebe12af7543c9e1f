import json
import unicodedata

import pytest

from tests.support import FIGURE, invalid, new_board, ok, refused, sample, search, solve, workbook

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
        ("abCD\nefgh\nIJkl", [list("ABCD"), list("EFGH"), list("IJKL")]),
        (sample("dots-for-blanks.txt"), [list("OWL#"), list("#WO#"), list("L##W")]),
        ("...\nab.\n...", [list("###"), list("AB#"), list("###")]),
        (". . .\nA . B", [list("###"), list("A#B")]),
        ("\u200fא\u200d ב\nｶﾞ\u200e ｽ", [["א", "ב"], ["ガ", "ス"]]),
        ("ANIMALS\n\nAB\nCD\nEF", [["A", "B"], ["C", "D"], ["E", "F"]]),
        ("SOPA\n1 4\nABCD", [["A", "B", "C", "D"]]),
        ("A,B\nN,A", [["A", "B"], ["N", "A"]]),
        ("A", [["A"]]),
        ("A B ING\nC D E\nF G H", [["A", "B", "ING"], list("CDE"), list("FGH")]),
        ("# Th\nER ER", [["#", "TH"], ["ER", "ER"]]),
        ("1 2\nA ER", [["A", "ER"]]),
        ('[["QU"], ["A"]]', [["QU"], ["A"]]),
        ("*****\n*ABC*\n*DEF*\n*****", [list("ABC"), list("DEF")]),
        ("**A** *B* C\nD E F", [list("ABC"), list("DEF")]),
        ("SOPA\nNIVEL\nFACIL\nA B C\nD E F", [list("ABC"), list("DEF")]),
    ],
)
def test_other_grids(shared_api, text, rows):
    assert ok(imported(shared_api, text), 201)["rows"] == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Sopa\nABCD\nEFGH", "Line 1: 'Sopa' could be a title"),
        ("SOPA\n\nABCD\nEFGH", "Line 1: 'SOPA' could be a title"),
        (sample("words-as-wide-as-grid.txt"), "Line 5: This could start a second grid"),
        ("LUNAX\nRMESA\nTOPOZ\n\nnubes\nplaya", "Line 5: This could start a second grid"),
        ("CAT QZ\nPDOGWR\nHORSEK", "Line 1: 'CAT QZ' could be a title"),
        ("CATXQZ\nPDOGWR\nGOAT X\ncat\ndog", "Line 3: 'GOAT X' could be a title"),
        ("C A T\nD O G\n\ncat\nAnswer Key\nC A T\nD O G", "Keep one grid in the file"),
        (sample("short-row.txt"), "Line 3: The grid is ragged"),
        (sample("star-tile.txt"), "Line 1: '*' is not a letter"),
        ("C A T *\nO R E *\nL I T *", "Line 1: '*' is not a letter"),
        ("CAT*\nORE*\nLIT*", "Line 1: '*' is not a letter"),
        ("C,A,T\nO,*,E\nL,I,T", "Line 2: '*' is not a letter"),
        ("CATS\n*RE*\nLITD", "Line 2: '*' is not a letter"),
        ("OWLX  ELK\nBQZK  YAK\nEJVM\nEPTR", "Line 1: 'ELK' could start a list"),
        ("A B\nC D\nE F\n\nG H\nI J\nK L", "Line 5: This could start a second grid"),
        ("ABC\nDEF\n\nCATX\nDOGX", "Line 1: This could start a second grid"),
        (sample("indented-shape.txt"), "For a shape, put # or ."),
        ("A B C\nD E F\n\nG H I", "Line 4: 'G H I' could be a title"),
        (sample("empty-row.csv"), "Line 4: This could start a second grid"),
        ("ABC\nDEF\nghi", "Line 3: 'ghi' could be a title"),
        ("TIGER\nCATXX\nXXOWL\nCAT\nOWL", "Line 4: The grid is ragged"),
        ("3 5\nABC\nDEF\nGHI\nJKL", "Line 1: This says 3 rows of 5"),
        ("CATX\nDOGX\n\nCATX\nDOGX", "Line 4: This could start a second grid"),
        ("ANIMALS\nABCD\nEFGH", "Line 1: The grid is ragged"),
        ("A B\nC D E\nF G H", "Line 1: The grid is ragged"),
        ("ABC\nDEF\n\nGH\nIJK", "Line 4: 'GH' could start a list"),
        ("ABC\nD E F", "Line 2: 'D E F' could be a title"),
        ("A,B,C\nD,E,\nF,G,H", "Line 2: The grid is ragged"),
        ("AB CD\nEFGH\nIJKL", "Line 1: 'AB CD' could be"),
        ("3\nABC\nDEF", "Line 1: This says 3 rows of 3"),
        ("1 2 3 4\nA B C\nD E F", "Line 1: This says 2 rows of 4"),
        ("1 A B\n2 C D\n4 E F", "Line 3: The row label 4"),
        ("A,B,C\nD,,F", "Line 2: Cell 2 is empty"),
        (",B,C\nD,E,F\nG,H,I", "Line 1: Cell 1 is empty"),
        ("A B 3\nD E F", "Line 1: '3' is not a letter"),
        ("1 B C\nD E F\nG H I", "Line 1: '1' is not a letter"),
        ("AB3\nDEF", "Line 1: '3' is not a letter"),
        ("ABCD\nEFGH\nTHE END", "Line 3: 'THE END' could start a list"),
        ('["AB",\n"C"', "Line 2: This is not valid JSON"),
        ('["AB", "CD", "E"]', "Row 3: The grid is ragged"),
        ('{"AB": "CD"}', "A JSON grid is a list of rows"),
        ('[{"a": "b"}]', "A JSON grid is a list of rows"),
        ("[" * 100_000, "nested too deeply"),
        ("A\n" * 257, "256"),
        ("", "no grid"),
        ("ABC\nD\0F\n", "Line 2: This is not text"),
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


POND = ["FROGX", "QNEWT", "TOADZ"]
LISTS = {
    "a line each": "frog\nnewt\ntoad\n",
    "capitals": "FROG\nNEWT\nTOAD",
    "one line": "frog newt toad",
    "commas": "Frog, newt, toad\n",
    "columns": "frog      toad\nnewt\n",
    "tabs": "frog\tnewt\ntoad\t\n",
    "numbered": "1. frog\n2. newt\n3. toad\n",
    "numbered columns": "1) FROG 2) NEWT\n3) TOAD\n",
    "bullets": "- frog\n- newt\n- toad\n",
    "counted": "3\nFROG\nNEWT\nTOAD\n",
}


@pytest.mark.parametrize("listing", LISTS)
@pytest.mark.parametrize("between", ["", "\n", "-----\n", "\nPalabras:\n", "Words to find\n"])
@pytest.mark.parametrize("separator", ["", " ", ";"])
def test_a_grid_and_its_words_make_a_puzzle(shared_api, listing, between, separator):
    text = "The pond\n" + lines(separator, rows=POND) + between + LISTS[listing]
    if (listing, between, separator) == ("capitals", "", ""):
        assert ok(imported(shared_api, text), 422)["reason"] == "ragged_row"
        return
    board = ok(imported(shared_api, text), 201)
    assert (board["kind"], board["mode"]) == ("puzzle", "line")
    assert list(map("".join, board["rows"])) == POND
    found = sorted((word["word"], len(word["path"])) for word in board["words"])
    assert found == [("FROG", 4), ("NEWT", 4), ("TOAD", 4)]


@pytest.mark.parametrize(
    ("content", "first_row", "present", "absent"),
    [
        (sample("words-become-the-grid.txt"), "LUNAX", "luna,mesa,topo", ""),
        (sample("rule-then-words.txt"), "LUNAX", "Luna,mesa,topo", "sol,nubes,Paloma"),
        (sample("heading-then-words.txt"), "FROGX", "FROG,NEWT,TOAD", ""),
        (sample("size-grid-words.txt"), "FROGX", "frog,newt,toad", ""),
        ("ELSOL\nLUNAX\nMARXX\nBusca: el sol luna ¡mar!", "ELSOL", "el,sol,luna,¡mar!", ""),
        ("Words: cat, yak, elk\n\nCATX\nQQQQ\nZZZZ", "CATX", "cat", "yak,elk"),
        ("CAT\nQQQ\nZZZ\n\nELK\n\ncat", "CAT", "cat", "ELK"),
        ("CAT\nDOG\nPIG\n\ncat\ndog\npig\ngod\ntac", "CAT", "cat,dog,pig,god,tac", ""),
        ("ABC\nDEF\nGHI\nWords:\nice cream\nsun", "ABC", "", "ice cream,sun"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_puzzles_as_they_are_published(shared_api, content, first_row, present, absent):
    board = ok(imported(shared_api, content), 201)
    assert (board["height"], "".join(board["rows"][0])) == (3, first_row)
    assert ",".join(word["text"] for word in board["words"] if word["path"]) == present
    assert ",".join(word["text"] for word in board["words"] if not word["path"]) == absent
    assert solve(shared_api, board)["word_count"] == len(present and present.split(","))
    picture = shared_api.get(f"/boards/{board['id']}/image?solution=true").text
    assert all((word["text"] in picture) == bool(word["path"]) for word in board["words"])


@pytest.mark.parametrize(
    ("content", "clues"),
    [
        (sample("words-above.txt"), [None, None]),
        (sample("clues-below.txt"), ["hoots at night", "makes honey"]),
        ("O,W,L,X,OWL\nB,Q,Z,K,BEE\nE,J,V,M,\nE,P,T,R,", [None, None]),
        ("OWLX\nBQZK\nEJVM\nEPTR\n\nowl\nbee\n\nPage 1 of 1\nAt example.com", [None, None]),
        ("Owl and Bee\n\nOWLX\nBQZK\nEJVM\nEPTR\nowl\nbee", [None, None]),
        ("BUGS\n\nOWLX\nBQZK\nEJVM\nEPTR\n\nowl\nbee", [None, None]),
        ("OWLX OWL\nBQZK BEE\nEJVM\nEPTR", [None, None]),
        ("OWLX\nBQZK\nEJVM\nEPTR\n\nWord,Clue\nowl,hoots\nbee,hums", ["hoots", "hums"]),
    ],
)
def test_words_stand_anywhere_and_may_have_clues(shared_api, content, clues):
    board = ok(imported(shared_api, content), 201)
    assert list(map("".join, board["rows"])) == ["OWLX", "BQZK", "EJVM", "EPTR"]
    assert [word["word"] for word in board["words"]] == ["OWL", "BEE"]
    assert [word["clue"] for word in board["words"]] == clues


@pytest.mark.parametrize(
    ("top", "title"),
    [
        ("The pond\nGrade 3\n", "The pond"),
        ("# The pond, at night,,,\n", "The pond, at night"),
        ("Name: ______\n\n**The pond**\n\n", "The pond"),
        ("Frog\n\n", "Frog"),
        ("3 5\n", None),
    ],
)
def test_the_title_is_kept_unless_another_is_given(shared_api, top, title):
    text = top + lines(" ", rows=POND)
    assert ok(imported(shared_api, text), 201)["title"] == title
    assert ok(imported(shared_api, text, title="Mine"), 201)["title"] == "Mine"


@pytest.mark.parametrize("content", [sample("dice-on-one-line.txt"), "tearsnipoldmuquch"])
def test_dice_on_one_line(shared_api, content):
    board = ok(imported(shared_api, content, dice="en-4x4"), 201)
    assert (board["height"], board["rows"][1]) == (4, list("SNIP"))
    assert ok(imported(shared_api, content), 422)["reason"] == "grid_or_rolls"


def test_a_workbook_with_a_grid_and_its_words(shared_api):
    rows = [[*row, None, word] for row, word in zip(POND, ["frog", "newt", "toad"], strict=True)]
    book = workbook(Notes=[["For Monday"]], Pond=[["The pond"], [], *rows])
    assert "Name one with `sheet`" in refused(imported(shared_api, book), 422, "invalid_file")
    board = ok(imported(shared_api, book, sheet="pond"), 201)
    assert (board["title"], list(map("".join, board["rows"]))) == ("The pond", POND)
    assert [word["text"] for word in board["words"]] == ["frog", "newt", "toad"]


def test_an_encoding_can_be_named(shared_api):
    board = ok(imported(shared_api, sample("cyrillic-excel.csv"), encoding="Windows-1251"), 201)
    assert list(map("".join, board["rows"])) == ["КОТ", "ДОМ", "ЛЕС"]


def test_words_beside_rows(any_store):
    words = ["St. Louis", "papá", "Papa", "PAPA", "¡hola!"]
    board = new_board(any_store, ["STLOUIS", "XXAPAPX"], words=words)
    assert ok(any_store.get(f"/boards/{board['id']}")) == board
    listed = [(word["text"], word["also"], len(word["path"])) for word in board["words"]]
    assert listed == [("St. Louis", [], 7), ("papá", ["Papa"], 4), ("¡hola!", [], 0)]
    assert search(any_store, board, "St. Louis")["found"]
    assert solve(any_store, board)["missing"] == ["HOLA"]
    invalid(any_store.post("/boards", json={"words": ["cat"]}), "/words")


def test_a_grid_of_one_row_may_be_no_wider_than_its_word(api):
    board = ok(api.post("/boards/import", content="CAT\n\nWords:\ncat"), 201)
    assert (board["rows"], board["words"][0]["word"]) == ([["C", "A", "T"]], "CAT")


@pytest.mark.parametrize(
    ("content", "query", "reason", "line"),
    [
        (sample("short-last-row.txt"), {}, "ragged_row", 10),
        (sample("two-rolls.txt"), {"dice": "en-4x4"}, "second_grid", 2),
        (sample("two-rolls.txt"), {}, "grid_or_rolls", 1),
        ("sun mop hat", {}, "rows_or_tiles", None),
    ],
)
def test_a_question_has_a_preview(shared_api, content, query, reason, line):
    problem = ok(imported(shared_api, content, **query), 422)
    assert (problem["reason"], problem["values"].get("line")) == (reason, line)
    assert 0 < len(problem["values"]["preview"]) <= 10


@pytest.mark.parametrize(
    ("content", "rows", "words", "title"),
    [
        (sample("three-counts.txt"), "CATX QDOG ZWVK", ["cat", "dog"], None),
        (sample("plus-blanks.txt"), "CAT# #DOG #### HEN#", [], None),
        (sample("board.json"), "CAT DOG", ["cat", "dog"], "Pets"),
        ('{"rows": "CAT\\nDOG"}', "CAT DOG", [], None),
        ('{"grid": ["AB", "CD"]}', "AB CD", [], None),
        ("1 9\nABCDEFGHI", "ABCDEFGHI", [], None),
    ],
)
def test_files_that_programs_write(shared_api, content, rows, words, title):
    board = ok(imported(shared_api, content), 201)
    assert " ".join(map("".join, board["rows"])) == rows
    assert ([word["text"] for word in board["words"]], board["title"]) == (words, title)


def test_the_answer_reports_what_was_not_used(shared_api):
    text = "Pond\nGrade 3\n  1 2 3\n1 O W L\n2 B E E\n\nWords:\nowl\nbee\n\nPage 1 of 1"
    board = ok(imported(shared_api, text.encode("utf-16")), 201)
    assert [(each["line"], each["text"]) for each in board["skipped"]] == [
        (2, "Grade 3"),
        (3, "1 2 3"),
        (4, "1 2"),
        (7, "Words:"),
        (11, "Page 1 of 1"),
    ]
    assert board["encoding"] == "utf-16"


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/boards", {"dice": "es-4x4", "scoring": {"by_length": [0, 2]}, "min_length": 4}),
        ("/boards", {"rows": ["ŁÓDŹ", "KOTY"], "language": "pl", "exact_letters": True}),
        ("/boards", {"rows": ["CAT", "DOG"], "words": ["cat", "Cat", "elk"], "title": "Pets"}),
    ],
)
def test_a_board_can_be_sent_back(shared_api, route, body):
    board = ok(shared_api.post(route, json=body), 201)
    again = ok(imported(shared_api, json.dumps(board)), 201)
    same = board.keys() - {"id", "seed", "created_at", "expires_at"}
    assert {key: again[key] for key in same} == {key: board[key] for key in same}
    assert ok(imported(shared_api, json.dumps(board), min_length=2), 201)["min_length"] == 2


def test_a_bad_field_in_a_file_is_named(shared_api):
    content = '{"rows": ["AB"], "language": "xx"}'
    assert "`language`" in refused(imported(shared_api, content), 422, "invalid_file")


def test_scoring_is_json_in_the_query(shared_api):
    board = ok(imported(shared_api, "AB", scoring='{"by_length": [0, 7]}'), 201)
    assert board["scoring"]["by_length"] == [0, 7]
    invalid(imported(shared_api, "AB", scoring="{"), "/scoring")


@pytest.mark.parametrize("cell", ["=A1", "#DIV/0!"])
def test_a_cell_that_shows_no_value_refuses_a_grid(shared_api, cell):
    problem = ok(imported(shared_api, workbook(A=[["A", "B"], ["C", cell]])), 422)
    assert (problem["reason"], problem["values"]["line"]) == ("unread_grid_cell", 2)


def test_a_501st_word_is_reported(shared_api):
    board = ok(imported(shared_api, "CAT\nDOG\n\n" + "cat\n" * 500 + "dog"), 201)
    assert [each["text"] for each in board["skipped"]] == ["dog"]
