"""The `puzzle` command reads its file through the service, and says what it understood."""

import pypdf
import pytest

from service.cli.main import main
from tests.support import ok, sample, workbook


@pytest.fixture
def puzzle(tmp_path, capsys):
    """Runs the command. Returns what it said, and the text of each page."""

    def run(content, *options):
        (tmp_path / "words").write_bytes(content)
        main(["puzzle", str(tmp_path / "words"), "-o", str(tmp_path / "out.pdf"), *options])
        printed = capsys.readouterr()
        assert printed.out == f"{tmp_path / 'out.pdf'}\n"
        return printed.err, [p.extract_text() for p in pypdf.PdfReader(tmp_path / "out.pdf").pages]

    return run


@pytest.mark.parametrize(
    "name", ["clues.csv", "dashes.txt", "heading.csv", "list.json", "titled-line.txt", "themes.csv"]
)
def test_it_hides_the_words_that_the_route_reads(puzzle, shared_api, name):
    lists = ok(shared_api.post("/words/import", content=sample(name)))["lists"]
    _, pages = puzzle(sample(name), "--list", "words", "--no-solution")
    for page, each in zip(pages, lists, strict=True):
        lines = page.splitlines()
        above_the_foot = lines[:-1] if len(lists) > 1 else lines
        assert above_the_foot[-len(each["words"]) :] == each["words"]
        assert (each["title"] or "") in page


def test_it_says_what_it_understood_and_passed_over(puzzle):
    said, _ = puzzle(b"word,clue\nowl,hoots\nc++,beeps\nfox,\n")
    assert said.splitlines() == [
        "Line 1: passed over 'word,clue'. It is a heading.",
        "Line 3: passed over 'c++'. '+' is not a letter.",
        "Words: 2. Clues: 1.",
    ]


def test_it_takes_the_layout_the_columns_and_the_sheet(puzzle):
    assert puzzle(sample("two-a-line.txt"), "--layout", "words")[0] == "Words: 4. Clues: 0.\n"
    content = workbook(One=[["cat"]], Two=[["A", "B"], ["hoots", "owl"]])
    _, pages = puzzle(content, "--sheet", "Two", "--word-column", "B", "--clue-column", "1")
    assert "hoots (3)" in pages[0]


def test_it_names_the_line_of_a_word_that_does_not_fit(puzzle):
    with pytest.raises(SystemExit, match="Line 4: 'elephant' does not fit"):
        puzzle(b"cat\ndog\n\nelephant\n", "--size", "4")


def test_an_offensive_winding_puzzle_needs_a_flag(puzzle):
    options = "--winding", "--size", "2"
    with pytest.raises(SystemExit, match="--no-family-friendly"):
        puzzle(b"hi\nst", *options)
    assert puzzle(b"hi\nst", *options, "--no-family-friendly")[1]


def test_a_question_shows_the_numbered_columns_and_the_flags(puzzle, capsys):
    with pytest.raises(SystemExit, match=r"--word-column .* --layout words"):
        puzzle(workbook(A=[[None, "chien", None, "dog"], [None, "chat", None, "cat"]]))
    assert capsys.readouterr().err.splitlines() == ["2     | 4", "chien | dog", "chat  | cat"]
    with pytest.raises(SystemExit, match=r"give --heading\. .* give --no-heading\."):
        puzzle(b"chien,dog\nchat,cat", "--word-column", "2")
    capsys.readouterr()
    told, _ = puzzle(b"chien,dog\nchat,cat", "--word-column", "2", "--no-heading")
    assert told == "Column 1 was not used.\nWords: 2. Clues: 0.\n"


def test_it_names_an_encoding_that_is_not_unicode(puzzle):
    told, _ = puzzle("été, çà".encode("cp1252"), "--language", "fr")
    assert "read as cp1252" in told
