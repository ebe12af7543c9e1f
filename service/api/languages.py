"""Routes that list the languages and their dice."""

from typing import Annotated

from fastapi import Query

from service.api.http.policy import Policy
from service.api.http.route import new_router
from service.languages import DICE_SETS, LANGUAGES
from service.schemas.languages import DiceQuery, DiceSetList, LanguageList, show_dice, show_language

router = new_router("boards")


@router.get("/languages", summary="List the languages and their letters")
@Policy(uses_store=False)
async def list_languages() -> LanguageList:
    """The languages that boards and dictionaries can be in."""
    return {"languages": list(map(show_language, LANGUAGES.values()))}


@router.get("/dice", summary="List the sets of dice and their faces")
@Policy(uses_store=False)
async def list_dice(query: Annotated[DiceQuery, Query()]) -> DiceSetList:
    """The sets of dice, with their faces."""
    sets = (dice for dice in DICE_SETS.values() if query.language in (None, dice.language))
    return {"sets": list(map(show_dice, sets))}
