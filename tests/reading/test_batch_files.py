import pytest

from tests.support import BATCH, BATCH_ANSWERS, ok, refused


def answers(api, content, **query):
    return ok(api.post("/combos/batch", content=content, params=query))["answers"]


@pytest.mark.parametrize(
    "content",
    [
        BATCH,
        BATCH + "\n\n",
        BATCH.replace("\n", " \r\n"),
        BATCH.replace("\n", "\n\n"),
        BATCH.encode("utf-16"),
    ],
)
def test_the_contests_example(api, content):
    assert answers(api, content) == BATCH_ANSWERS
    assert ok(api.get("/combos"))["combos"] == []


def test_order(api):
    content = "3\nA B C\nabc\nC B A\ncba\nÑ + X\nplus\n6\na b c\nC B A\nB A C\nx + ñ\nA B\nA B C C"
    assert answers(api, content) == ["abc", "cba", None, "plus", None, None]
    assert answers(api, content, any_order=False) == ["abc", "cba", None, None, None, None]


def test_a_million_lookups(api):
    assert answers(api, "1\nA B\nhit\n1000000\n" + "B A\nC\n" * 500_000) == ["hit", None] * 500_000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "Line 1: Expected the number of combos"),
        ("two\n", "Line 1: Expected the number of combos"),
        ("-1\n0", "Line 1: Expected"),
        ("9" * 5000, "Line 1: Expected"),
        ("3\nA\na\n1\nA", "Line 1: The count is 3"),
        ("1\nA\na\nB\nb\n1\nA", "Line 4: Expected the number of look-ups"),
        ("1\nA\na", "Line 4: Expected the number of look-ups"),
        ("1\nA\na\n2\nA", "Line 4: The count is 2"),
        ("1\nA\na\n1\nA\nA", "Line 6: This is past"),
        ("2\nA B\none\na  b\ntwo\n0", "Line 4: 'a  b' already has the text 'one'"),
        ("0\n1\n" + "A " * 101, "Line 3: A line has at most 100 keys"),
        ("1\nA\n" + "x" * 10_001 + "\n0", "Line 3: A text has at most"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_files(api, content, message):
    assert message in refused(api.post("/combos/batch", content=content), 422, "invalid_file")


def test_a_small_file_cannot_ask_for_a_huge_answer(api):
    content = f"1\nA\n{'x' * 10_000}\n100000\n" + "A\n" * 100_000
    refused(api.post("/combos/batch", content=content), 422, "too_hard")
