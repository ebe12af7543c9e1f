"""Makes a word-search puzzle. Each word is hidden once, and the filler spells nothing rude."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice
from math import isqrt
from random import Random
from typing import Literal, NamedTuple

from service.errors import Fault, InField, InvalidRequest, TooHard, WordsDoNotFit, because, excerpt
from service.limits import Limits
from service.solver.boards.area import Area
from service.solver.boards.board import Board, HiddenWord, Message, listed_words
from service.solver.boards.grid import ALL_DIRECTIONS, Directions
from service.solver.boards.padding import unpadded
from service.solver.budget import STEPS_PER_MICROSECOND, STEPS_PER_MILLISECOND, Budget
from service.solver.puzzles.draft import Attempt, Letters, Watchlist
from service.solver.puzzles.filling import Filler, Filling, write_decoys
from service.solver.puzzles.hiding import Secret
from service.solver.puzzles.layouts import Layout, best_hidden, first_complete
from service.solver.puzzles.stencil import cells_in
from service.solver.puzzles.straight_words import straight_attempts
from service.solver.puzzles.tracing import OffenceCheck
from service.solver.puzzles.winding_words import redraw_strays, strays_among, winding_attempts
from service.solver.words.index import MAX_ALPHABET, TooManyLetters, WordIndex
from service.solver.words.letters import split_letters

LevelName = Literal["easy", "medium", "hard"]


class Level(NamedTuple):
    directions: Directions
    density: float  # When we pick the size, we aim at this many letters per cell.
    margin: int  # We also make the side this much longer than the longest word.
    has_decoys: bool = False


LEVELS: dict[LevelName, Level] = {
    "easy": Level(("E", "S"), 0.36, 2),
    "medium": Level(("NE", "E", "SE", "S"), 0.42, 2),
    "hard": Level(ALL_DIRECTIONS, 0.42, 1, has_decoys=True),
}

_DEFAULT_LEVEL = Level(ALL_DIRECTIONS, 0.55, 0)
_MIN_SIDE = 8
_MIN_SHAPE_SIDE = 15  # Below this, few shapes can be told from a blob.
_STEPS_PER_SIZE = 22 * STEPS_PER_MILLISECOND  # We try a size of our own choosing for this long.
_NAMED_IN_DETAIL = 10
_MAX_AVOIDED_LETTERS = 50_000  # Each takes about 400 bytes in the watchlist.


class Order(NamedTuple):
    """What the client asks for. Its fields have the names that refusals point at."""

    words: Sequence[str]
    clues: Sequence[str] = ()
    size: tuple[int, int] | None = None
    shape: str | None = None
    mask: Area | None = None
    level: LevelName | None = None
    message: str | None = None
    avoid: Sequence[str] = ()
    winding: bool = False
    spanning: str | None = None
    family_friendly: bool = True  # If false, winding words may spell an offensive word together.


def make_puzzle(
    blank: Board, order: Order, filler: Filler, limits: Limits, budget: Budget
) -> Board:
    """Returns `blank`, a board with only its settings, with a grid and words added."""
    return _Maker(blank, order, filler, limits, budget).make()


def _with_avoided(unfit: Watchlist, avoided: Sequence[str], budget: Budget) -> Watchlist:
    words = list(map(split_letters, avoided))
    if (letters := sum(map(len, words))) > _MAX_AVOIDED_LETTERS:
        raise InvalidRequest("too_much_to_avoid", "avoid", found=letters, most=_MAX_AVOIDED_LETTERS)
    budget.spend((2 * letters + 10 * len(words)) * STEPS_PER_MICROSECOND)
    return unfit.with_words(words)


class _Maker:
    def __init__(
        self, blank: Board, order: Order, filler: Filler, limits: Limits, budget: Budget
    ) -> None:
        self._blank, self._order, self._filler, self._budget = blank, order, filler, budget
        self._random = Random(blank.seed)
        speller = self._speller = blank.speller(limits.max_word_letters)
        texts = [text for text in (*order.words, *order.avoid) if not text.isascii()]
        budget.spend(
            sum(map(len, texts)) * STEPS_PER_MICROSECOND
        )  # Text beyond ASCII is slow to spell.
        with InField("words"):
            listed = listed_words(order.words, speller, budget, order.clues)
        with InField("avoid"):
            self._avoided = speller.spell_all(order.avoid, budget)
        with InField("message"):
            self._message = split_letters(speller.spell(order.message)) if order.message else ()
        self._unfit = _with_avoided(filler.unfit, self._avoided, budget)
        offensive = filler.offensive if order.family_friendly else ()
        self._word_check = OffenceCheck(offensive, blank.alphabet, budget)
        self._message_check = OffenceCheck(offensive, blank.alphabet, budget)
        self._listed: dict[Letters, HiddenWord] = {tuple(split_letters(w.word)): w for w in listed}
        self._words = list(self._listed)
        self._spanning = self._spanning_word()
        self._letter_count = sum(map(len, self._words)) + len(self._message)
        # If the words fail in a grid this large, room is not the cause, so never pick a larger one.
        ample_side = 16 + 4 * max(isqrt(self._letter_count), *map(len, self._words))
        self._tallest = limits.max_grid_side
        self._max_side = min(ample_side, limits.max_grid_side)
        if self._spanning and order.shape:  # A shape must stay square, and the word must cross it.
            self._max_side = min(self._max_side, len(self._spanning))

    def _spanning_word(self) -> Letters | None:
        if self._order.spanning is None:
            return None
        with InField("spanning"):
            word = tuple(split_letters(self._speller.spell(self._order.spanning)))
            if word not in self._listed:
                raise InvalidRequest("spanning_not_listed", text=excerpt(self._order.spanning))
        return word

    def make(self) -> Board:
        order, layout = self._order, self._complete_layout()
        if order.message:
            secret = Secret(order.message, self._message, self._speller, self._budget)
            layout = best_hidden(layout, self._layouts(layout.area, secret), secret, self._budget)
        draft, paths, directions = layout.attempt
        self._fill(layout.attempt)

        def path_of(cells: Sequence[int]) -> tuple[int, ...]:
            return tuple(unpadded(cell, draft.width) for cell in cells)

        words = tuple(
            listed._replace(path=path_of(paths[word]), direction=directions.get(word))
            for word, listed in self._listed.items()
        )
        message_path = path_of(layout.message_cells or ())
        message = Message(order.message, message_path) if order.message else None
        return self._blank._replace(grid=draft.grid(), words=words, message=message)

    def _complete_layout(self) -> Layout:
        order = self._order
        try:
            if area := order.mask or (order.size and self._area(*order.size)):
                self._check_has_cells(area)
                layout = self._fit(area)
            elif order.level or order.shape or order.winding:
                layout = self._fit_suitable()
            else:
                layout = self._fit_smallest()
        except TooHard:
            if self._word_check.has_objected or self._message_check.has_objected:
                raise WordsDoNotFit("every_layout_offends", "family_friendly") from None
            raise
        if layout.message_cells is None:
            raise self._refusal(layout)
        return layout

    def _check_has_cells(self, area: Area) -> None:
        """Winding words share no cell, so none is to blame if together they have too many."""
        letters, cells = sum(map(len, self._words)), len(area.cells)
        if self._order.winding and letters > cells:
            raise WordsDoNotFit("more_letters_than_cells", "words", letters=letters, cells=cells)

    def _area(self, height: int, width: int) -> Area:
        if not self._order.shape:
            return Area.whole(height, width)
        return Area(height, width, cells_in(self._order.shape, height, width, self._budget))

    def _layouts(self, area: Area, secret: Secret | None = None) -> Iterator[Layout]:
        budget, directions = self._budget, self._blank.rules.directions
        winding = partial(winding_attempts, spanning=self._spanning, check=self._word_check)
        lay = winding if self._order.winding else straight_attempts
        attempts = lay(self._words, area, directions, self._unfit, self._random, budget, secret)
        return (self._with_message(area, attempt) for attempt in attempts)

    def _fit(self, area: Area, steps: int | None = None) -> Layout:
        return first_complete(self._layouts(area), steps, self._budget)

    def _with_message(self, area: Area, attempt: Attempt) -> Layout:
        draft, paths, _ = attempt
        cells = list(islice(draft.free_cells(), len(self._message)))
        is_whole = len(paths) == len(self._words) and len(cells) == len(self._message)
        is_whole = is_whole and draft.try_text(self._message, cells)
        if is_whole and cells and self._order.winding:
            directions = self._blank.rules.directions
            is_whole = not strays_among(paths, draft, paths, directions, self._budget)
            is_whole = is_whole and not self._message_check.offences(draft, paths.values(), cells)
        return Layout(area, attempt, len(cells), cells if is_whole else None)

    def _sides(self, side: int) -> tuple[int, int]:
        """Makes a square narrower and taller, if the spanning word is too short to cross it."""
        width = min(side, len(self._spanning)) if self._spanning else side
        return min(-(-side * side // width), self._tallest), width

    def _fit_from(self, side: int, steps: int) -> Layout:
        """Tries a square of that side, then larger ones until everything fits."""
        while True:
            side = min(side, self._max_side)
            layout = self._fit(self._area(*self._sides(side)), steps)
            if layout.message_cells is not None or side == self._max_side:
                return layout
            left_out = sum(len(word) for word in self._words if word not in layout.attempt.paths)
            side = max(side + (2 if self._order.shape else 1), isqrt(side * side + left_out))

    def _fit_suitable(self) -> Layout:
        order = self._order
        level = LEVELS[order.level] if order.level else _DEFAULT_LEVEL
        longest = 0 if order.winding else max(map(len, self._words)) + level.margin
        least = _MIN_SHAPE_SIDE if order.shape else _MIN_SIDE if order.level else 1
        cells = self._letter_count / level.density
        # A shape gets an odd side, so that its tip can be a single cell.
        first = max(least, longest, isqrt(int(cells)))
        sides = count(first | 1, 2) if order.shape else count(first)
        side = next(s for s in sides if s >= self._max_side or len(self._area(s, s).cells) >= cells)
        return self._fit_from(side, _STEPS_PER_SIZE)

    def _fit_smallest(self) -> Layout:
        budget, least_side = self._budget, max(map(len, self._words))
        steps_before = budget.left
        layout = self._fit_from(max(least_side, isqrt(self._letter_count - 1) + 1), 0)
        # Running out of budget now would lose a good layout, so keep some for the filler.
        steps_to_keep = max(
            budget.left // 2, 3 * (steps_before - budget.left) + 2 * _STEPS_PER_SIZE
        )
        for side in reversed(range(least_side, layout.attempt.draft.width)):
            if budget.left <= steps_to_keep:
                break
            smaller = self._fit(self._area(side, side), _STEPS_PER_SIZE)
            if smaller.message_cells is None:
                break
            layout = smaller
        return layout

    def _fill(self, attempt: Attempt) -> None:
        draft, order, alphabet = attempt.draft, self._order, self._blank.alphabet
        filling = Filling(self._words, self._filler, self._random, self._budget)
        cells = set(draft.free_cells())
        if order.level and LEVELS[order.level].has_decoys:
            write_decoys(draft, self._words, self._random)
        filling.fill(draft, free := list(draft.free_cells()))
        filling.add_telltales(draft, free)
        if order.winding and cells:
            listed = [w.word for w in self._listed.values()] + self._avoided
            try:
                own = WordIndex.of([f"{word}\n" for word in listed], alphabet)
            except TooManyLetters:
                raise InvalidRequest(
                    "too_many_winding_letters", "words", most=MAX_ALPHABET
                ) from None
            unwanted = [own, *self._filler.offensive]
            redraw_strays(attempt, cells, unwanted, filling, alphabet, self._budget)

    def _refusal(self, layout: Layout) -> WordsDoNotFit:
        draft, paths, _ = layout.attempt
        size, needed = {"height": draft.height, "width": draft.width}, len(self._message)
        has_room = self._letter_count <= len(layout.area.cells)
        words_offend = self._word_check.has_objected and len(paths) < len(self._words)
        if self._message_check.has_objected or (has_room and words_offend):
            return WordsDoNotFit("every_layout_offends", "family_friendly")
        if has_room and self._spanning and self._spanning not in paths:
            text = excerpt(self._order.spanning or "")
            return WordsDoNotFit("cannot_span", "spanning", text=text, **size)
        if len(paths) == len(self._words) and layout.room < needed:
            return WordsDoNotFit(
                "message_too_long", "message", letters=needed, room=layout.room, **size
            )
        if len(paths) == len(self._words):
            return WordsDoNotFit("message_spells_a_word", "message")
        left_out = {
            at: excerpt(text)
            for at, text in enumerate(self._order.words)
            if tuple(split_letters(self._speller.spell(text))) not in paths
        }
        named = list(islice(left_out.values(), _NAMED_IN_DETAIL))
        return WordsDoNotFit.of(
            [
                Fault(("words", at), because("word_does_not_fit", text=text))
                for at, text in left_out.items()
            ],
            because("no_room", words=named, more=len(left_out) - len(named) or None, **size),
        )
