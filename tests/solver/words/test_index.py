from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.solver.boards.board import Board
from service.solver.boards.grid import Grid
from service.solver.boards.rules import DEFAULT_RULES
from service.solver.budget import Budget
from service.solver.play.solve import Wanted, count_words, solve_dictionary
from service.solver.words.alphabet import CLASSIC
from service.solver.words.index import WordIndex
from service.solver.words.lexicon import Lexicon

# With this word too, an index has over 31 letters, and so has larger nodes.
WIDE = "".join(chr(0x410 + n) for n in range(32))


def index_of(words):
    return WordIndex.of([f"{word}\n" for word in words], CLASSIC)


@given(
    st.lists(st.text("ABZЯ", min_size=1, max_size=5)), st.text("ABZЯ", max_size=5), st.booleans()
)
def test_an_index_has_its_words_and_no_others_even_once_saved(words, other, is_wide):
    words = words + [WIDE] * is_wide
    index = index_of(words)
    for each in (index, WordIndex.from_bytes(index.to_bytes(), CLASSIC)):
        assert "".join(each.text()).split() == sorted(set(words))
        assert each.word_count == len(set(words))
        assert all(word in each for word in words)
        assert (other in each) == (other in words)


@pytest.mark.parametrize("extra", [[], [WIDE]])
def test_words_that_end_at_one_node_are_each_counted_once(extra):
    words = ["".join(letters) for length in (3, 4) for letters in product("ABC", repeat=length)]
    index = index_of(words + extra)
    assert index.size < 1000
    board = Board("soup", Grid(2, 2, ("A", "B", "B", "C")), DEFAULT_RULES["dice"], "en")
    on_board = [w for w in words if all(w.count(c) <= "ABBC".count(c) for c in w)]
    for _ in range(2):  # A tally must leave nothing behind for the next.
        assert (
            count_words(board, Lexicon(3, index), Budget(10**9)).word_count == len(on_board) == 24
        )
    solved = solve_dictionary(board, Lexicon(3, index), Wanted(), Budget(10**9))
    assert [word for word, *_ in solved.words] == sorted(on_board, key=lambda w: (-len(w), w))
