import pytest

from service.errors import InvalidFile
from service.formats.word_list import read_word_list

WORDS = ["RATON", "AÑO", "ICECREAM"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "ratón\naño\nice cream",
        "  Ratón \r\n\r\nAÑO\r\nice-cream\r\n",
        "ratón\raño\rice cream\r",
        "# animals\nratón  # a mouse\n// time\naño\nice cream\n",
        "ratón, año,ice cream,\n,,\n",
        'sep=;\n"ratón";"año"\n"ice cream";\n',
        "ratón 120\naño 7\nice cream 1",
        "ratón\t1,200\t0.5\naño\t7\t1e-3\nice cream\t1\t2%",
        "    120 ratón\n      7 año\n      1 ice cream",
        "```text\nratón\naño\nice cream\n```",
        "1. ratón\n2) año\n- ice cream",
    ],
)
def test_ordinary_lists(text, encoding):
    words, skipped_count, _ = read_word_list(text.encode(encoding), 256)
    assert (words.split(), skipped_count) == (WORDS, 0)


@pytest.mark.parametrize(
    "headings",
    [["word,count,class"], ["Corpus", "Made in 2026", "word,count,class", ",per million,"]],
)
def test_a_tables_headings_are_skipped_and_said_to_be(headings):
    lines = [*headings, "ratón,3,noun", "año,2,noun", "ice cream,1,noun"]
    read = read_word_list("\n".join(lines).encode(), 256)
    assert (read.words.split(), read.skipped) == (WORDS, headings)


def test_words_above_counted_ones_are_no_heading():
    read = read_word_list(b"cat, dog\nhouse,12\ntree,5, bush", 256)
    assert (read.words.split(), read.skipped) == (["CAT", "DOG", "HOUSE", "TREE", "BUSH"], [])


def test_skipped_lines_are_counted_with_a_few_short_samples():
    read = read_word_list(("cat, d0g\n42\n" + "x" * 257 + "\n" + "r2d2\n" * 50).encode(), 256)
    assert (read.words, read.skipped_count) == ("CAT\n", 53)
    assert read.skipped == ["cat, d0g", "42", "x" * 80, *["r2d2"] * 7]


def test_a_file_of_endless_junk_is_given_up_on(monkeypatch):
    monkeypatch.setattr("service.formats.word_list._MAX_SKIPPED", 3)
    with pytest.raises(InvalidFile, match="Line 5: Over 3 lines"):
        read_word_list(b"cat\n" + b"1\n" * 9, 256)
