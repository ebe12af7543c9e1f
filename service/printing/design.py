"""What a caller chooses about a drawing, and the sizes of type that follow from it."""

from typing import Literal, NamedTuple

from service.solver.boards.board import Listing

Style = Literal["worksheet", "book"]


class Look(NamedTuple):
    listed: Listing | None = None
    lower_case: bool = False
    sort: bool = False
    bold: bool = False
    grid_lines: bool = True


class Wording(NamedTuple):
    """Each text that is given stands in for the language's own."""

    instructions: str | None = None
    name: str | None = None
    date: str | None = None
    answers: str | None = None
    page: str | None = None


class TypeSizes(NamedTuple):
    """Sizes are in points. Where there are several, the first that fits is used."""

    smallest: float
    lists: tuple[int, ...]
    lists_in_keys: tuple[int, ...]
    fills_cells: bool = False


_TYPE_SIZES: dict[Style, TypeSizes] = {
    "worksheet": TypeSizes(0, (15, 14, 13, 12, 11, 10, 9), (8, 7, 6)),
    "book": TypeSizes(7, (15, 14, 13, 12, 11, 10, 9), (9, 8, 7)),  # Amazon KDP refuses less.
}
_LARGE_PRINT = TypeSizes(16, (20, 18, 16), (16,), fills_cells=True)


class Design(NamedTuple):
    page_size: tuple[float, float]
    look: Look = Look()
    style: Style = "worksheet"
    large_print: bool = False
    with_keys: bool = False
    title: str | None = None
    first_page: int = 1
    keys_per_page: int | None = None
    wording: Wording = Wording()

    @property
    def sizes(self) -> TypeSizes:
        return _LARGE_PRINT if self.large_print else _TYPE_SIZES[self.style]

    @property
    def in_usual_print(self) -> "Design":
        return self._replace(large_print=False)
