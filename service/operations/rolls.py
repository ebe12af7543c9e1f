"""Rolls dice, plainly or to order."""

from collections.abc import Callable, Sequence
from functools import partial

from service.dictionaries.catalogue import unknown_dictionary
from service.errors import InField, InvalidRequest
from service.languages import choose_dice
from service.operations.lexicons import lexicon_for, with_common
from service.operations.services import Services
from service.runtime.caller import Caller
from service.schemas.boards import BoardRequest
from service.solver.boards.area import Area
from service.solver.boards.board import Board
from service.solver.boards.dice import DiceSet, own_dice, roll
from service.solver.budget import Budget
from service.solver.play.goals import NOTHING_OFFENSIVE, RollOrder, requiring, roll_to_order
from service.solver.words.lexicon import Lexicon


async def rolling(
    services: Services, caller: Caller, request: BoardRequest
) -> Callable[[Budget], Board]:
    """Loads the word lists that the roll needs, and returns the job that rolls it."""
    max_side, seed = services.limits.max_grid_side, request.seed_to_use()
    sides = request.sides(max_side)
    asked = request.masked_area(max_side) or (sides and Area.whole(*sides))
    if asked and not asked.cells:
        raise InvalidRequest("mask_is_empty", "mask")
    is_square = asked and asked.height == asked.width and not (request.mask and request.dice)
    side = asked.height if asked and is_square else None
    named = None if request.faces else choose_dice(request.dice, side, request.language)
    blank = request.blank_board(named.name if named else None)
    blank = blank._replace(rules=request.over(blank.rules), seed=seed)
    max_letters, word = services.limits.max_word_letters, None
    if blank.has_own_words:  # The goals' lexicon needs them spelled, before the roll's own job.
        spell = partial(blank.with_own_words_spelled, max_letters)
        blank = await services.scheduler.run(caller, spell)
    if request.contains is not None:
        lexicon = await lexicon_for(services, caller.owner, blank)
        with InField("contains"):
            word = blank.speller(max_letters).spell(request.contains)
            blank = requiring(word, blank, lexicon)
    goals = request.word_goals + [NOTHING_OFFENSIVE] * blank.rules.family_friendly
    lexicon = await _lexicon_for_goals(services, caller, request, blank) if goals else Lexicon()

    def make(budget: Budget) -> Board:
        dice = named or _own_dice(request.faces or (), blank, asked, budget)
        area, wildcards = asked or Area.whole(dice.size, dice.size), request.wildcards or 0
        if wildcards > len(area.cells):
            raise InvalidRequest("too_many_wildcards", "wildcards", most=len(area.cells))
        if goals or word:
            order = RollOrder(area, wildcards, word, goals, not (request.dice or request.faces))
            grid = roll_to_order(blank._replace(dice=dice), order, lexicon, budget)
        else:
            grid = roll(dice, area, seed, budget, wildcards)
        return blank._replace(grid=grid)  # A caller's own dice aren't stored.

    return make


async def _lexicon_for_goals(
    services: Services, caller: Caller, request: BoardRequest, blank: Board
) -> Lexicon:
    if not request.word_goals:
        return await lexicon_for(services, caller.owner, blank)
    lexicon = await lexicon_for(services, caller.owner, blank.with_a_dictionary())
    lexicon = await with_common(services, caller.owner, blank, lexicon)
    if request.common_counts and not lexicon.common:
        raise unknown_dictionary(f"{blank.language}-common", "common_dictionary")
    return lexicon


def _own_dice(
    faces: Sequence[Sequence[str]], blank: Board, area: Area | None, budget: Budget
) -> DiceSet:
    with InField("faces"):
        dice, count = own_dice(faces, blank.language, blank.alphabet, budget), len(faces)
        if area is None and count != dice.size**2:
            raise InvalidRequest("dice_not_square", count=count)
        if area and count < len(area.cells):
            raise InvalidRequest("too_few_dice", count=count, cells=len(area.cells))
    return dice
