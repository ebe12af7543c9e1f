"""The `puzzle` command makes a book, sets all that the routes can, and names every faulty list."""

import sys
from typing import get_args

import httpx
import pypdf
import pytest
from pydantic import BaseModel

from service.cli.client import Client, Refused
from service.cli.main import main
from service.schemas.puzzles import PuzzleRequest
from service.schemas.sheets import BookRequest, SheetQuery
from service.schemas.words import WordsQuery
from tests.support import workbook

THEMES = "Pets:\ncat\ndog\n\nGiants:\nowl\nelephant\n\nFarm:\ncow\nhen\n\nRivers:\ncrocodile\neel\n"

# These fields have no flag of their own.
FROM_THE_FILE = {"words", "clues", "boards"}
NOT_ON_PAPER = {
    "ttl_seconds",  # The command keeps its boards only for long enough to print them.
    *("dictionary", "common_dictionary", "min_length", "scoring"),  # They judge a player's words.
    *("premiums", "required_words", "bonus_words", "banned_words"),
}

READING_FLAGS = (
    "--layout table --word-column 1 --clue-column 2 --title-column 3 --sheet A --encoding utf-8 "
    "--separator / --heading --words-per-list 9"
)
GENERATING_FLAGS = (
    "--title Zoo --level easy --directions E --mode line --winding --spanning cat --message hi "
    "--avoid dog --exact-letters --seed 1 --size 9 --height 9 --width 9 --shape star --mask words "
    "--no-family-friendly"
)
SHEET_FLAGS = "--style book --paper a4 --page-size 6x9in --large-print --list none --lower-case"
SHEET_FLAGS += " --sort --bold --no-grid-lines"
BOOK_FLAGS = (
    f"{SHEET_FLAGS} --book-title Zoo --first-page 3 --keys-per-page 2 --wording-instructions Look "
    "--wording-name Who --wording-date When --wording-answers Keys --wording-page Leaf"
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in a folder of its own, and returns the PDF's path."""
    monkeypatch.chdir(tmp_path)

    def run(content, flags=""):
        (tmp_path / "words").write_bytes(content.encode() if isinstance(content, str) else content)
        main(["puzzle", "words", *flags.split()])
        return tmp_path / "sheet.pdf"

    return run


@pytest.fixture
def refusal(run, tmp_path):
    """Runs a command that must fail and write nothing. Returns the lines of its message."""

    def refusal(content, flags=""):
        with pytest.raises(SystemExit) as ended:
            run(content, flags)
        assert not (tmp_path / "sheet.pdf").exists()
        return ended.value.code.splitlines()

    return refusal


@pytest.fixture
def answers():
    """A test puts answers or refusals here, by the end of a route, in place of the service's."""
    return {}


@pytest.fixture
def sent(monkeypatch, answers):
    """Collects the fields of each request, by the end of its route."""
    sent, request = {}, Client.request

    def watched(client, method, path, **parts):
        route = path.rpartition("/")[2]
        sent.setdefault(route, []).append(parts.get("json") or parts["params"])
        if route not in answers:
            return request(client, method, path, **parts)
        if isinstance(answers[route], Refused):
            raise answers.pop(route)
        return answers[route]

    monkeypatch.setattr(Client, "request", watched)
    return sent


def refused(code, detail, **errors):
    errors = [{"pointer": pointer, "message": message} for pointer, message in errors.items()]
    return Refused({"code": code, "detail": detail, "errors": errors})


def texts(pdf):
    return [page.extract_text() for page in pypdf.PdfReader(pdf).pages]


def fields_of(model):
    for name, field in model.model_fields.items():
        yield name
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel) and name not in NOT_ON_PAPER:
                yield from (f"{name}.{inner}" for inner in fields_of(kind))


def fields_in(request):
    for name, value in request.items():
        yield name
        if isinstance(value, dict):
            yield from (f"{name}.{inner}" for inner in value)


@pytest.mark.parametrize(
    ("route", "model", "flags"),
    [
        ("import", WordsQuery, READING_FLAGS),
        ("generate", PuzzleRequest, GENERATING_FLAGS),
        ("sheet", SheetQuery, SHEET_FLAGS),
        ("sheets", BookRequest, BOOK_FLAGS),
    ],
    ids=["import", "generate", "sheet", "sheets"],
)
def test_every_field_of_a_route_has_a_flag(run, sent, answers, route, model, flags):
    answers["import"] = {"lists": [{"title": None, "words": ["cat"], "clues": None}]}
    answers["import"] |= {"lines": [[1]], "skipped": []}
    pdf = httpx.Response(200, content=b"%PDF")
    answers.update(generate={"id": "1", "width": 3, "words": []}, sheet=pdf, sheets=pdf)
    run("cat", flags)
    without_flags = FROM_THE_FILE | NOT_ON_PAPER
    assert set(fields_in(sent[route][0])) - without_flags == set(fields_of(model)) - without_flags


def test_a_workbook_becomes_a_book(run):
    content = workbook(Pets=[["cat"], ["dog"]], Farm=[["cow"], ["hen"]])
    pdf = run(content, "--style book --page-size 6x9in --book-title Beasts")
    assert {tuple(page.mediabox)[2:] for page in pypdf.PdfReader(pdf).pages} == {(432, 648)}
    pets, farm, *_ = texts(pdf)
    assert ("Pets" in pets, "Farm" in farm, "Beasts" in farm) == (True, True, True)
    assert "Name" not in pets


def test_wording_and_the_first_page_reach_the_paper(run):
    flags = "--style book --first-page 71 --wording-instructions Seek --wording-answers Spoilers"
    puzzle, *_, keys = texts(run("cat\ndog", flags))
    assert ("Seek" in puzzle, "71" in puzzle, "Spoilers" in keys) == (True, True, True)


def test_a_single_puzzle_is_a_book_only_if_an_option_needs_that(run, sent):
    run("cat\ndog", "--title Pets")
    assert "sheets" not in sent
    page = texts(run("cat\ndog", "--title Pets --book-title Beasts"))[0]
    assert ("Pets" in page, "Beasts" in page) == (True, True)


def test_options_that_were_not_given_are_not_sent(run, sent):
    run(THEMES)
    assert set(sent["generate"][0]) == {"title", "words", "language", "ttl_seconds"}
    assert set(sent["sheets"][0]) == {"boards", "solution"}


def test_lists_of_values_are_split_at_commas(run, sent):
    run("cat\ndog", "--directions e,S --directions se --avoid bat,rat,")
    (order,) = sent["generate"]
    assert (order["directions"], order["avoid"]) == (["E", "S", "SE"], ["bat", "rat"])


def test_each_puzzle_has_the_next_seed(run, sent):
    run(THEMES, "--seed 0 --copies 2")
    assert [order["seed"] for order in sent["generate"][:8]] == list(range(8))


def test_a_mask_is_read_from_a_file(run, refusal, sent, tmp_path):
    assert refusal("cat", "--mask mask")[0].startswith("Can't read mask")
    (tmp_path / "mask").write_text("...\n.x.\n")
    assert refusal("cat", "--mask mask")[0].startswith("--mask: Line 2: ")
    (tmp_path / "mask").write_bytes(b"\xef\xbb\xbf#..# \r\n....\r\n\r\n")
    run("cat", "--mask mask")
    assert sent["generate"][-1]["mask"] == ["#..#", "...."]


def test_every_list_that_cannot_be_made_is_named_once(refusal):
    lines = refusal(THEMES, "--size 5 --copies 2")
    assert [line for line in lines if "No room" not in line] == [
        "'Giants', from line 6:",
        "  Line 7: 'elephant' does not fit.",
        "'Rivers', from line 14:",
        "  Line 14: 'crocodile' does not fit.",
        "Nothing was written. Lists to put right: 2 of 4.",
    ]
    assert sum("Use a larger size" in line for line in lines) == 2


def test_lists_that_cannot_be_printed_are_named_with_those_that_cannot_be_made(
    refusal, sent, answers
):
    cause = {"reason": "not_together", "values": {"fields": ["large_print", "title"]}}
    errors = [{"pointer": f"/boards/{at}", "message": "?", **cause} for at in (2, 3)]
    answers["sheets"] = Refused(
        {"code": "invalid_request", "detail": "?", "errors": errors} | cause
    )
    lines = refusal(THEMES, "--size 5 --copies 2")
    assert lines[3:6] == [
        "'Farm', from line 10:",
        "  Give only one of --large-print, --book-title.",
        "'Rivers', from line 14:",
    ]
    assert lines[-1].endswith("3 of 4.")


def test_every_list_that_is_too_wide_for_large_print_is_named(refusal):
    long = "pneumonoultramicroscopicsilicovolcanoconiosis"
    content = f"Lungs:\n{long}\nair\n\nPets:\ncat\ndog\n\nDust:\n{long}\nash\n"
    lines = refusal(content, "--large-print --page-size 6x9in")
    assert [line for line in lines if "from line" in line] == [
        "'Lungs', from line 2:",
        "'Dust', from line 10:",
    ]


def test_a_list_without_the_spanning_word_is_named(refusal):
    assert refusal(THEMES, "--winding --spanning crocodile")[-1].endswith("3 of 4.")


def test_a_list_is_named_in_spanish_and_by_number_if_it_has_no_title(refusal):
    assert refusal("\nelefante\noso", "--size 4 --language es")[0] == "Lista 1, desde la línea 2:"


def test_a_title_or_a_reason_cannot_steer_the_terminal(refusal, sent, answers):
    answers["import"] = {"lists": [{"title": "\x1b[2J", "words": ["cat"], "clues": None}]}
    answers["import"] |= {"lines": [[1]], "skipped": []}
    answers["generate"] = refused("words_do_not_fit", "\x1b[3J", **{"/words/0": "\x1b[4J"})
    assert refusal("cat") == [r"'\x1b[2J', from line 1:", r"  Line 1: \x1b[4J", r"  \x1b[3J"]


def test_a_wrong_flag_is_told_once_and_at_once(refusal, sent):
    assert refusal(THEMES, "--height 9") == [
        "Give --size, or both --height and --width, or none of them."
    ]
    assert len(sent["generate"]) == 1


@pytest.mark.parametrize("flag", ["--title", "--book-title", "--directions"])
def test_a_refusal_starts_with_the_flag_at_fault(refusal, flag):
    (line,) = refusal(THEMES, f"{flag} {'x' * 101}")
    assert line.startswith(f"{flag}: ")


def test_more_puzzles_than_a_pdf_holds_are_refused_before_any_is_made(refusal, sent):
    assert refusal(THEMES, "--copies 51") == [
        "That makes 204 puzzles, and one PDF holds 200. Use --copies 50 or fewer."
    ]
    rows = "".join(f"Theme {number},cat,dog\n" for number in range(201))
    assert "Split the file" in refusal(rows, "--layout rows")[0]
    assert "generate" not in sent


def test_progress_in_a_log_is_ten_whole_lines(run, capsys):
    run(THEMES, "--copies 5 --size 9")
    assert capsys.readouterr().err.split("\n")[1:-1] == [
        *(f"Making puzzles: {done}/20" for done in range(2, 21, 2)),
        "Laying out the pages...",
    ]


def test_progress_on_a_terminal_is_one_line(run, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run(THEMES)
    counts = capsys.readouterr().err.split("\n")[1]
    assert counts.split("\r") == [f"Making puzzles: {done}/4" for done in range(1, 5)]


TRADES = (
    "carpintero enfermera periodista electricista panadero abogada bombero arquitecta fontanero"
)
TRADES += " peluquera veterinario cocinero maestra jardinero"


def themes(**lists):
    rows = (f"{title},{word}" for title, words in lists.items() for word in words.split())
    return "\n".join(["Theme,Word", *rows])


def page_count(path):
    return len(pypdf.PdfReader(path).pages)


@pytest.mark.parametrize("style", ["book", "worksheet"])
def test_it_picks_one_size_that_fits_the_page_with_the_lists(run, capsys, style):
    content = themes(A=TRADES, B=f"{TRADES} ebanista herrero", C="sol mar luna")
    flags = f"--page-size 6x9in --large-print --level medium --style {style} --no-solution --seed 1"
    assert page_count(run(content, flags)) <= 4
    told = capsys.readouterr().err
    assert "Grids: 1" in told
    assert "need" not in told
    assert "another page" not in told


def test_a_single_puzzle_is_made_to_fit_too(run):
    flags = "--page-size 6x9in --large-print --level medium --no-solution --seed 1"
    assert page_count(run(themes(A=f"{TRADES} a"), flags)) == 1


def test_a_list_whose_words_need_more_room_gets_it_alone(run, capsys):
    content = themes(A="cat dog hen", B="cow pig ewe", C="owl bat fox", D="hippopotamuses")
    run(content, "--seed 1")
    assert "'D', from line 11: its words need 14×14." in capsys.readouterr().err


def test_it_says_which_lists_run_over_and_what_would_fit(run, capsys):
    short = " ".join(first + second + "ox" for first in "bcdfgh" for second in "aeiouy")
    flags = "--page-size 6x9in --large-print --style book --no-solution --seed 1"
    run(content := themes(A="cat dog", B=f"{short} abracadabras"), f"{flags} --size 16")
    (told,) = (line for line in capsys.readouterr().err.splitlines() if "another page" in line)
    assert told.startswith("'B', from line 4:")
    side = told.partition("--size ")[2].partition(",")[0]
    assert page_count(run(content, f"{flags} --size {side}")) == 2


def test_the_file_sets_each_puzzle_unless_a_flag_does(run, sent):
    content = "Theme,Word,Level,Size,Message\nA,cat,easy,9,hi\nB,dog,hard,12,"
    for flags, expected in (
        ("", [("easy", 9), ("hard", 12)]),
        ("--size 8", [("easy", 8), ("hard", 8)]),
    ):
        sent.clear()
        run(content, flags)
        made = sent["generate"]
        assert [(each["level"], each["size"]) for each in made] == expected


def test_an_svg_ending_writes_pictures(run, tmp_path, capsys):
    run(THEMES, "-o farm.svg --bold")
    names = [f"farm-{number}{key}.svg" for number in range(1, 5) for key in ("", "-key")]
    assert capsys.readouterr().out.split() == names
    assert all("<svg" in (tmp_path / name).read_text() for name in names)
    run("cat\ndog", "-o one.SVG --no-solution")
    assert capsys.readouterr().out == "one.SVG\n"


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("-o x.png", ".svg"),
        ("-o absent/x.pdf", "Can't write absent"),
        ("-o x.svg --large-print", "--large-print"),
        ("--page-size 6x9", "--page-size"),
    ],
)
def test_a_wrong_output_is_refused_before_any_puzzle_is_made(refusal, sent, flags, named):
    (line,) = refusal(THEMES, flags)
    assert named in line
    assert "generate" not in sent
