"""The sets of dice. Their faces are frozen: a seed must give the same roll in every release."""

from service.errors import InvalidRequest
from service.solver.boards.dice import DiceName, DiceSet, Die
from service.solver.words.letters import Language
from service.solver.words.scoring import LONG_WORD_BONUS

# By scripts/derive_spanish_dice.py.
_DERIVED = "Letter Soup's own set, derived from its Spanish word list."


def _dice(listing: str) -> tuple[Die, ...]:
    return tuple(tuple(die.split()) for die in listing.split(","))


_SETS = (
    DiceSet(
        name="en-4x4",
        language="en",
        size=4,
        min_length=3,
        origin="The published 4×4 set of 1987.",
        dice=_dice("""
            A A E E G N, A B B J O O, A C H O P S, A F F K P S,
            A O O T T W, C I M O T U, D E I L R X, D E L R V Y,
            D I S T T Y, E E G H N W, E E I N S U, E H R T V W,
            E I O S S T, E L R T T Y, H I M N QU U, H L N N R Z
        """),
    ),
    DiceSet(
        name="en-4x4-classic",
        language="en",
        size=4,
        min_length=3,
        origin="The published 4×4 set from before 1987.",
        dice=_dice("""
            A A C I O T, A B I L T Y, A B J M O QU, A C D E M P,
            A C E L R S, A D E N V Z, A H M O R S, B F I O R X,
            D E N O S W, D K N O T U, E E F H I Y, E G I N T V,
            E G K L U Y, E H I N P S, E L P S T U, G I L R U W
        """),
    ),
    DiceSet(
        name="en-5x5",
        language="en",
        size=5,
        min_length=4,
        origin="The published 5×5 set.",
        dice=_dice("""
            A A A F R S, A A E E E E, A A F I R S, A D E N N N, A E E E E M,
            A E E G M U, A E G M N N, A F I R S Y, B J K QU X Z, C C N S T W,
            C E I I L T, C E I L P T, C E I P S T, D D L N O R, D H H L O R,
            D H H N O T, D H L N O R, E I I I T T, E M O T T T, E N S S S U,
            F I P R S Y, G O R R V W, H I P R R Y, N O O T U W, O O O T T U
        """),
    ),
    DiceSet(
        name="en-6x6",
        language="en",
        size=6,
        min_length=4,
        origin="The published 6×6 set. Words of 9 or more letters score 2 a letter.",
        dice=_dice("""
            # # # E I O, A A A F R S, A A E E E E, A A E E O O, A A F I R S, A B D E I O,
            A D E N N N, A E E E E M, A E E G M U, A E G M N N, A E I L M N, A E I N O U,
            A F I R S Y, AN ER HE IN QU TH, B B J K X Z, C C E N S T, C D D L N N, C E I I T T,
            C E I P S T, C F G N U Y, D D H N O T, D H H L O R, D H H N O W, D H L N O R,
            E H I L R S, E I I L S T, E I L P S T, E M O T T T, E N S S S U, G O R R V W,
            H I R S T V, H O P R S T, I P R S Y Y, J K QU W X Z, N O O T U W, O O O T T U
        """),
        scale=LONG_WORD_BONUS,
    ),
    DiceSet(
        name="es-4x4",
        language="es",
        size=4,
        min_length=3,
        origin=_DERIVED,
        dice=_dice("""
            A A A E I O, A A A E I O, A A E E I O, A A E E I O,
            A A E E O U, A A E I O U, A A E I O U, B D L N R S,
            B D L N S Z, C F M R S T, C H M R S T, C J N P R T,
            C P R S T V, D G L N R S, G L M N R S, K QU W X Y Ñ
        """),
    ),
    DiceSet(
        name="es-5x5",
        language="es",
        size=5,
        min_length=4,
        origin=_DERIVED,
        dice=_dice("""
            A A A E I O, A A A E I O, A A A E I O, A A E E I O, A A E E I O,
            A A E E I O, A A E E I O, A A E E O U, A A E E O U, A A E I O U,
            A A E I O U, A A E I O U, B C D N R S, B D L N R S, B D L N R S,
            C F M R S T, C J P R S T, C M R S T V, C N P R S T, C P R S T Z,
            D G L N R S, D G L N R S, H L M N R S, H L M N R S, K QU W X Y Ñ
        """),
    ),
)
DICE_SETS: dict[str, DiceSet] = {dice_set.name: dice_set for dice_set in _SETS}


def choose_dice(name: DiceName | None, size: int | None, language: Language | None) -> DiceSet:
    """The set of that name, or else the one for that size and language."""
    if name is None:
        language = language or "en"
        return DICE_SETS.get(f"{language}-{size}x{size}") or DICE_SETS[f"{language}-4x4"]
    dice_set = DICE_SETS[name]
    for field, given, own in (
        ("size", size, dice_set.size),
        ("language", language, dice_set.language),
    ):
        if given not in (None, own):
            raise InvalidRequest(
                f"The dice {name} have the {field} {own}, not {given}. "
                f"Leave out `{field}` or `dice`.",
                f"/{field}",
            )
    return dice_set
