from collections import Counter

import pytest

from service.errors import InvalidFile
from service.reading.text import UploadedFile
from service.reading.words.dictionary import read_dictionary
from service.reading.words.parts import Options
from service.solver.words.speller import Speller
from tests.support import invalid, ok, refused, sample, workbook

WORDS = ["RATON", "AÑO", "ICECREAM"]


def read_list(data):
    return read_dictionary(UploadedFile(data), Options(), Speller(256), 2**20)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "ratón\naño\nice cream",
        "  Ratón \r\n\r\nAÑO\r\nice-cream\r\n",
        "ratón\raño\rice cream\r",
        "# animals\nratón  # a mouse\n// time\naño\nice cream\n",
        "ratón, año,ice cream,\n,,\n",
        'sep=;\n"ratón";\n"año";\n"ice cream";\n',
        "ratón 120\naño 7\nice cream 1",
        "ratón\t1,200\t0.5\naño\t7\t1e-3\nice cream\t1\t2%",
        "    120 ratón\n      7 año\n      1 ice cream",
        "```text\nratón\naño\nice cream\n```",
        "1. ratón\n2) año\n- ice cream",
    ],
)
def test_ordinary_lists(text, encoding):
    words, skipped_count, *_ = read_list(text.encode(encoding))
    assert (words.split(), skipped_count) == (WORDS, 0)


@pytest.mark.parametrize(
    "headings",
    [["word,count,class"], ["Corpus", "Made in 2026", "word,count,class", ",per million,"]],
)
def test_a_tables_headings_are_skipped_and_said_to_be(headings):
    lines = [*headings, "ratón,3,noun", "año,2,noun", "ice cream,1,noun"]
    read = read_list("\n".join(lines).encode())
    assert (read.words.split(), read.skipped) == (WORDS, headings)


def test_counts_are_reported_as_a_column_that_was_not_used():
    read = read_list(sample("ranks.csv"))
    assert (read.words.split(), read.skipped) == (["CAT", "DOG", "HEN"], ["Rank,Word"])
    assert read.columns == [(1, "Rank", None), (2, "Word", "word")]


def test_skipped_lines_are_counted_with_a_few_short_samples():
    read = read_list(("cat, d0g\n42\n" + "x" * 257 + "\n" + "r2d2\n" * 50 + "cat\n" * 60).encode())
    assert (read.words, read.skipped_count) == ("CAT\n" * 61, 53)
    assert read.skipped == ["d0g", "42", "x" * 80, *["r2d2"] * 7]


def test_a_file_of_endless_junk_is_given_up_on(monkeypatch):
    monkeypatch.setattr("service.reading.words.dictionary._MAX_SKIPPED", 3)
    with pytest.raises(InvalidFile) as refusal:
        read_list(b"cat\n" + b"1\n" * 9 + b"cat\n" * 9)
    assert refusal.value.cause == {"reason": "too_many_skipped", "values": {"most": 3, "line": 5}}


def upload(api, content, **query):
    return api.put("/dictionaries/list", content=content, params=query)


@pytest.mark.parametrize(
    ("content", "query", "words"),
    [
        (sample("definitions.txt"), {"take": "first_word"}, "HOP MEND OWL"),
        ("1. owl: a bird\n2. hop (v.)\n3. mend - to fix", {"take": "first_word"}, "HOP MEND OWL"),
        ("owl - bird\nhop - jump\n", {}, "HOP OWL"),
        ("a;b\nowl;x", {"word_column": "1", "heading": True}, "OWL"),
        ("owl hop", {"separator": "space"}, "HOP OWL"),
        (sample("hunspell.dic"), {}, "CHILE CORRER NUBE PLAYA"),
        ("2\n\tnote\nnube/12,3 po:noun\nsol\tpo:noun\n", {}, "NUBE SOL"),
        (sample("flashcards.txt"), {"take": "first_column"}, "LLUVIA NUBE"),
        (sample("flashcards.txt"), {}, "LLUVIA NUBE"),
        ("#html:true\n#deck column:1\nSky\t<b>nube</b>\tcloud\n", {}, "NUBE"),
        ("oso polar\tpolar bear\nsol\tsun", {"take": "first_column"}, "OSOPOLAR SOL"),
        ("Word,Translation\nnube,cloud\n", {}, "NUBE"),
        (sample("mac-excel.csv"), {"encoding": "macintosh"}, "AÑO CAFE NIÑO RATON"),
        ("été, çà".encode("cp1252"), {"language": "fr"}, "CA ETE"),
        ("кот\nсобака\n".encode("cp1251"), {}, "КОТ СОБАКА"),
        (sample("empty-count.csv"), {}, "GATO NIÑO PERRO RATON"),
        (sample("total-row.csv"), {}, "GATO NIÑO RATON"),
        ("word,count\ngato,9\ntotal,7\nsol,2\n", {}, "GATO SOL TOTAL"),
        ("BMW\nｶﾞｽ\nga\u200eto\nGATO\x1a", {}, "BMW GATO ガス"),
        (sample("list.json"), {}, "BEE FOX OWL"),
        ('{"owl": 12, "fox": 3}', {}, "FOX OWL"),
        ('[{"id": 1, "word": "owl"}, {"id": 2, "word": "fox"}]', {}, "FOX OWL"),
        (sample("heading.csv"), {}, "BADGER HERON OTTER"),
        ("answer\nquestion\n", {}, "ANSWER QUESTION"),
        ("cat, answer, dog\nhen, pig, cow", {}, "ANSWER CAT COW DOG HEN PIG"),
        ("* front\n* back\n", {}, "BACK FRONT"),
        ("2026-01-01,owl\n2026-01-02,fox", {}, "FOX OWL"),
        ("Term,Definicion,Example,Notes,Tags\nnube,cloud", {}, "NUBE"),
        ("question,hen\nice cream", {}, "HEN ICECREAM QUESTION"),
        ('"cat\ndog"\nhen', {}, "CAT DOG HEN"),
        (workbook(A=[["cat\ndog"]]), {}, "CAT DOG"),
        ('[\n"cat",\n"dog",\n]', {}, "CAT DOG"),
        ('{"about": "Some pets", "pets": [\n"cat",\n"dog"\n]}', {}, "CAT DOG"),
        ("cat, list\ndog, hen", {"take": "all"}, "CAT DOG HEN LIST"),
        ("cat\nice  cream\ndog", {}, "CAT DOG ICECREAM"),
        ("cat    dog\nhen  ice cream", {"take": "all"}, "CAT DOG HEN ICECREAM"),
        ("owl,hoots at night\nfox,a sly one", {}, "FOX OWL"),
        ("class,word,count\nnoun,owl,3\nverb,hop,2\nTotal,,5", {}, "HOP OWL"),
        ("#,Word,Clue\n1,owl,hoots\n2,fox,sly", {}, "FOX OWL"),
        ("Theme,Word\nBirds\n,owl", {}, "OWL"),
        ("Spanish,Word\nbúho,owl", {"take": "first_column"}, "BUHO"),
        ("English,Spanish\nowl,búho\nfox,zorro", {"word_column": "spanish"}, "BUHO ZORRO"),
        ("1;x;owl: a bird\n2;y;fox", {"word_column": "3", "take": "first_word"}, "FOX OWL"),
        (workbook(A=[["Count", "Word"], [3, "owl"], [0.5, "fox"]]), {}, "FOX OWL"),
        (workbook(A=[["owl"]], B=[["oak"], ["ash"]]), {"sheet": "b"}, "ASH OAK"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_lists_as_they_are_published(api, content, query, words):
    assert ok(upload(api, content, **query), 201)["word_count"] == len(words.split())
    assert api.get("/dictionaries/list/words").text == words.replace(" ", "\n") + "\n"


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (sample("definitions.txt"), "take=first_word"),
        ("OWL a night bird\nHOP to jump or skip\n", "take=first_word"),
        ("nube,cloud\nsol,sun\n", "take=first_column"),
        ("nube/S\nplaya/S\nsol\n", "take=first_word"),
        ("cat\n" + "r2d2\n" * 100_000, "such as 'r2d2'"),
        (workbook(A=[["owl"]], B=[["oak"]]), "Name one with `sheet`"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_list_that_would_be_misread_is_refused_with_the_cure(api, content, cure):
    assert cure in refused(upload(api, content), 422, "invalid_file")


def test_options_that_do_not_fit_the_file(api):
    assert "'word', 'count'" in invalid(
        upload(api, sample("total-row.csv"), word_column="lemma"), "/word_column"
    )
    invalid(upload(api, "cat", sheet="One"), "/sheet")
    refused(upload(api, "", word_column="1"), 422, "invalid_file")


@pytest.mark.parametrize("name", ["klingon", "zlib", "undefined", "utf-8\0x", "a.b", "-"])
def test_what_is_no_encoding(api, name):
    invalid(upload(api, "cat", encoding=name), "/encoding")


def test_a_built_in_list_can_be_downloaded(shared_api):
    words = shared_api.get("/dictionaries/en/words").text.splitlines()
    assert len(set(words)) == len(words) == ok(shared_api.get("/dictionaries/en"))["word_count"]
    refused(shared_api.get("/dictionaries/none/words"), 404, "dictionary_not_found")


def test_a_long_list_is_read_alike_from_end_to_end():
    block = "ratón\nice cream\naño\nr2d2\n" + "cat\n" * 5000
    read = read_list(("word\n" + block * 20).encode())
    assert Counter(read.words.split()) == dict.fromkeys(WORDS, 20) | {"CAT": 100_000}
    assert read.skipped_count == 21
