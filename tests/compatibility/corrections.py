"""The recorded answers that have changed on purpose. CHANGELOG.md has the reasons.

A correction names a recording, an exchange by its place there, and each value that it now has.
Everything else must be just as it was recorded.
"""

from functools import reduce
from operator import getitem

from tests.compatibility.recordings import recorded


def _dice_by_language():
    exchanges = recorded("1.2", "exchanges.json")
    return [each["answer"]["sets"] for each in exchanges if "/dice?language=" in each["request"]]


# The built-in lists of release 1.0 lacked everyday words, such as APP and SNUCK.
_OF_1_0 = {
    0: {"answer/dictionaries/0/word_count": 254_236, "answer/dictionaries/1/word_count": 717_596},
    2: {"answer/word_count": 433, "answer/total_points": 1063},
    5: {"answer/word_count": 422, "answer/total_points": 1536},
}

_IS_A_BONUS = {"answer/bonus": True}  # The word counts, and isn't common.
_COUNTS_FROM_3 = {"answer/min_length": 3}  # A shared soup pays only for the words that it counts.
_OF_1_2 = {
    # With no language, the dice are those that each language gave.
    1: {"answer/sets": [dice for each in _dice_by_language() for dice in each]},
    # The common words of es, de, fr and pt are chosen by a new rule.
    11: {"answer/common_count": 79},
    13: {"answer/common_count": 150},
    # In every language, a few words whose main sense is sexual are no longer common.
    42: {
        f"answer/dictionaries/{place}/word_count": count
        for place, count in enumerate((40_025, 38_589, 18_033, 26_461, 21_507, 40_731), 14)
    },
    # The name `en` is no longer reserved.
    46: {
        "status": 201,
        "headers": {"content-type": "application/json", "location": "/dictionaries/en"},
        "answer": {"name": "en", "built_in": False, "word_count": 1},
    },
    129: _IS_A_BONUS,
    228: _IS_A_BONUS,
    # On a puzzle, only its listed words score.
    234: {
        "answer/players/0/points": 1,
        "answer/players/0/words/1": {"word": "LEFT", "points": 0, "reason": "not_listed"},
    },
    # An unknown field is named first.
    305: {"answer/errors/0/pointer": "/colour", "answer/errors/1/pointer": "/size"},
    313: {"headers/allow": "DELETE, GET, HEAD, PATCH"},
}

CORRECTIONS = {
    "1.0/redis_reads.json": _OF_1_0,
    "1.1/redis_reads.json": {17: _COUNTS_FROM_3},
    "1.2/redis_reads.json": {7: _IS_A_BONUS, 17: _COUNTS_FROM_3},
    "1.2/exchanges.json": _OF_1_2,
}


def corrected(release, name):
    """Gives a recording with its corrections. One that changes nothing is a mistake."""
    exchanges = recorded(release, name)
    for place, values in CORRECTIONS.get(f"{release}/{name}", {}).items():
        for path, value in values.items():
            *steps, last = (int(step) if step.isdecimal() else step for step in path.split("/"))
            holder = reduce(getitem, steps, exchanges[place])
            assert holder[last] != value, (place, path)
            holder[last] = value
    return exchanges
