"""Tells the titles above a grid from its first row."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from service.errors import InvalidFile, quoted
from service.formats.grids.labels import is_lettering, is_numbering, unlabelled
from service.formats.grids.table import Line, tiles_in
from service.solver.words.letters import BLOCKED, MAX_TILE_LETTERS, letter_count


def split_at_first_row(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Titles, sizes and column labels; then the rows."""
    body = [line for line in lines if not is_numbering(line)]
    if not body:
        raise InvalidFile("The file holds no grid. Put one row of letters on each line.")
    model = _typical_row(body)
    rows_have_labels = any(unlabelled(line) != line.cells for line in body[-2:])
    first = 0
    while lines[first] is not body[-1] and (
        is_numbering(lines[first])
        or (rows_have_labels and is_lettering(lines[first]))
        or _is_title(lines[first], model, lines[first + 1 :])
    ):
        first += 1
    return lines[:first], lines[first:]


def _typical_row(body: Sequence[Line]) -> Sequence[str]:
    """One of the commonest shape. Titles come first, so a later line wins a tie."""
    rows = [unlabelled(line) for line in reversed(body)]
    shapes = [(len(cells), len(tiles_in(cells))) for cells in rows]
    return rows[shapes.index(Counter(shapes).most_common(1)[0][0])]


def _is_title(line: Line, model: Sequence[str], below: Sequence[Line]) -> bool:
    """A line that is written like the `model` row is a row, sound or not. Another is a title,
    unless it has just as many letters as a row: that is refused.
    """
    cells = unlabelled(line)
    width = len(tiles_in(model))
    heads_the_labels = is_numbering(below[0])
    as_wide = width in (len(tiles_in(["".join(cells)])), _tile_count(cells))
    if _is_written_like(cells, model):
        # With letters run together, only a blank line or the labels can set a title apart.
        gaps = [later.number - earlier.number for earlier, later in pairwise([line, *below])]
        set_apart = heads_the_labels or (len(gaps) > 1 and gaps[0] > max(gaps[1:]))
        completes_a_square = as_wide and len(below) + 1 == width
        if len(cells) > 1 or not set_apart or (completes_a_square and not heads_the_labels):
            return False
    is_prose = len(cells) > 1 and not _tile_count(cells) and not _same_case(cells, model)
    is_letters = "".join(cells).replace(BLOCKED, "A").isalpha()
    if as_wide and is_letters and not is_prose and not heads_the_labels:
        raise InvalidFile(
            f"{quoted(line.text)} could be a title or a row. "
            "Remove it, or write it like the other rows.",
            line.number,
        )
    return True


def _is_written_like(cells: Sequence[str], model: Sequence[str]) -> bool:
    if len(cells) == 1:
        return len(model) == 1 and _same_case(cells, model)
    single = [cell for cell in cells if letter_count(cell) <= 1]
    if 2 * len(single) > len(cells):
        return True
    if len(model) == 1 or not _tile_count(cells):
        return False
    # Tiles such as Th leave a row with no one case.
    is_tile_like = all(letter_count(cell) <= 2 for cell in cells) or any(map(str.isalpha, single))
    return is_tile_like or _same_case(cells, model)


def _tile_count(cells: Sequence[str]) -> int:
    """How many cells there are, if each is short enough to be a tile; otherwise 0."""
    return len(cells) if all(letter_count(cell) <= MAX_TILE_LETTERS for cell in cells) else 0


def _same_case(cells: Sequence[str], model: Sequence[str]) -> bool:
    texts = ["".join(each).replace("Qu", "").replace("ß", "") for each in (cells, model)]
    cases = {(text.isupper(), text.islower()) for text in texts if text.upper() != text.lower()}
    return len(cases) <= 1
