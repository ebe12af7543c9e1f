from bidi import get_display
from hypothesis import given, settings
from hypothesis import strategies as st

from service.printing.bidi import visual_runs


@settings(max_examples=500)
@given(st.text("ab אב بع 12 ٣٤ +-,.:%$ ()[] !", max_size=16).map(str.strip), st.booleans())
def test_a_line_is_ordered_as_by_a_full_implementation(text, right_to_left):
    runs = visual_runs(text, right_to_left)
    ours = "".join(text[start:end][:: -1 if is_reversed else 1] for start, end, is_reversed in runs)
    assert ours == get_display(text, base_dir="R" if right_to_left else "L")
