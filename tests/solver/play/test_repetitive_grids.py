"""These run under a small work limit, which stands in for a stopwatch."""

from itertools import pairwise, product

import pytest

from scripts.bench.samples import TOO_HARD_BOARD, TOO_HARD_WORD
from service.solver.budget import KERNEL_STEP
from tests.support import in_process, new_board, paths, refused, search, solve


@pytest.fixture(scope="module")
def quick():
    """Allows 10 ms of the compiled kernel."""
    with in_process(max_steps=1_000_000 * KERNEL_STEP) as api:
        yield api


def grid_of_a(side, strays):
    return [[strays.get((row, col), "A") for col in range(side)] for row in range(side)]


def check(api, rows, word, expected):
    result = search(api, new_board(api, rows, mode="adjacency"), word)
    assert result["found"] == expected
    for path in paths(result):
        assert "".join(rows[row][col] for row, col in path) == word
        assert len(set(path)) == len(path)
        assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(path))


@pytest.mark.parametrize("side", [6, 100])
@pytest.mark.parametrize(
    "word", ["AAAAAAAAAAAABAA", "AAAAAAAAAAAAAAB", "AAAAAAAABCAAAAAAAA", "A" * 30 + "B"]
)
def test_a_stray_letter_or_two(quick, side, word):
    last, middle = side - 1, side // 2
    check(quick, grid_of_a(side, {}), word, False)
    check(quick, grid_of_a(side, {(last, last): "C"}), word, False)
    for b in [(0, 0), (last, last), (0, middle), (middle, middle)]:
        check(quick, grid_of_a(side, {b: "B", (last, 0): "C"}), word, "C" not in word)
    for b, c in [
        ((0, 0), (0, 1)),
        ((last, last - 1), (last, last)),
        ((1, 1), (0, 0)),
        ((middle, 2), (middle, 3)),
    ]:
        check(quick, grid_of_a(side, {b: "B", c: "C"}), word, True)


@pytest.mark.parametrize(
    ("side", "strays", "word", "expected"),
    [
        (6, {}, "A" * 36, True),
        (6, {}, "A" * 37, False),
        (6, {(2, 3): "B"}, "A" * 17 + "B" + "A" * 18, True),
        (6, {(2, 3): "B"}, "AAAAAAAAAABAAAAB", False),
        (100, {(50, 50): "B"}, "A" * 200 + "B", True),
        (100, {(99, 99): "B"}, "A" * 100 + "B" + "A" * 100, True),
        (100, {(0, 0): "B", (99, 99): "C"}, "B" + "A" * 60 + "C", False),
        (9, {(row, 4): "#" for row in range(9)}, "A" * 37, False),
        (9, {(0, 0): "B", (0, 1): "#", (1, 0): "#"}, "A" * 14 + "B" + "A" * 14, False),
    ],
)
def test_long_words(quick, side, strays, word, expected):
    check(quick, grid_of_a(side, strays), word, expected)


@pytest.mark.parametrize("mode", ["horizontal", "line"])
def test_straight_search_does_not_start_over_at_each_cell(quick, mode):
    board = new_board(quick, grid_of_a(256, {(255, 255): "B"}), mode=mode)
    assert search(quick, board, "A" * 99 + "B")["found"]


def test_what_is_truly_too_hard_is_refused_rather_than_missed(quick):
    board = new_board(quick, **TOO_HARD_BOARD)
    refused(
        quick.post(f"/boards/{board['id']}/search", json={"word": TOO_HARD_WORD}), 422, "too_hard"
    )


def test_running_out_of_work_after_a_match_is_no_error(make_api):
    api = make_api(max_steps=20_000 * KERNEL_STEP)
    board = new_board(api, grid_of_a(6, {}), mode="adjacency")
    result = search(api, board, "A" * 9, max_matches=10_000)
    assert 0 < len(result["matches"]) < 10_000
    assert not result["complete"]


def test_a_hostile_list_is_answered_as_words_and_refused_as_a_dictionary(make_api):
    api = make_api(max_steps=20_000_000 + 2_000_000 * KERNEL_STEP)
    tails = "CDEFGHIJKLMNOPQR"
    rows = [["AB"[(row + col) % 2] for col in range(16)] for row in range(14)] + [
        ["#"] * 16,
        list(tails),
    ]
    words = ["AB" * 8 + x + y for x, y in product(tails, repeat=2)] + ["AB" * 8]
    board = new_board(api, rows, mode="adjacency")
    assert [found["word"] for found in solve(api, board, words=words)["words"]] == ["AB" * 8]
    api.put("/dictionaries/hostile", content="\n".join(words))
    refused(
        api.post(f"/boards/{board['id']}/solve", json={"dictionary": "hostile"}), 422, "too_hard"
    )
