"""What the tests against the naive reference draw their boards from."""

from hypothesis import strategies as st

from tests import reference


@st.composite
def rows_and_rules(draw, tiles, max_side):
    """A grid of those tiles, with a mode and perhaps some directions."""
    height, width = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    rows = [[draw(tiles) for _ in range(width)] for _ in range(height)]
    rules = {"mode": draw(st.sampled_from(["horizontal", "line", "adjacency", "adjacency"]))}
    if rules["mode"] != "horizontal" and draw(st.booleans()):
        ways = st.sampled_from(list(reference.MOVES))
        rules["directions"] = draw(st.lists(ways, min_size=1, unique=True))
    return rows, rules
