"""No offensive word can be traced on a winding puzzle. The tracer here shares no code with it."""

import unicodedata
from functools import cache
from itertools import product

import pytest

from scripts.bench.games import BREAKFAST, FARM
from service.dictionaries.shipped import ShippedList, offensive_lists
from tests.solver.puzzles.test_options import check_winding
from tests.support import cells, needs_compiled, ok, refused

RECIPE = {"words": BREAKFAST, "spanning": "breakfast", "height": 8, "width": 6}


@cache
def words_and_starts(language):
    words = {w for each in offensive_lists(language) for w in each.words() if len(w) >= 4}
    return words, {word[:end] for word in words for end in range(len(word) + 1)}


def offences(puzzle):
    """Returns the offensive words that can be traced other than within one listed word."""
    words, starts = words_and_starts(puzzle["language"])
    tiles = {
        (r, c): unicodedata.normalize("NFD", tile)[0] if puzzle["exact_letters"] else tile
        for r, row in enumerate(puzzle["rows"])
        for c, tile in enumerate(row)
    }
    listed = [set(cells(word["path"])) for word in puzzle["words"]]

    def follow(path):
        text = "".join(tiles[cell] for cell in path)
        if text in words and not any(own.issuperset(path) for own in listed):
            yield text
        row, column = path[-1]
        for cell in product(range(row - 1, row + 2), range(column - 1, column + 2)):
            if text in starts and cell in tiles and cell not in path:
                yield from follow([*path, cell])

    return {word for cell in tiles for word in follow([cell])}


def wind(api, **fields):
    return api.post("/boards/generate", json={"winding": True, "seed": 1} | fields)


@needs_compiled
@pytest.mark.parametrize(
    "fields",
    [
        RECIPE,
        {"words": FARM},
        {"words": FARM, "directions": ["E", "S", "SE"]},
        {"words": FARM, "message": "This is the last straw, so sit tight"},
        RECIPE | {"language": "sv"},
        {
            "words": ["pâté", "tapé", "épée", "étude", "purée"],
            "language": "fr",
            "exact_letters": True,
        },
    ],
)
def test_nothing_offensive_can_be_traced(shared_api, fields):
    for seed in range(6):
        puzzle = ok(wind(shared_api, **fields, seed=seed), 201)
        assert offences(puzzle) == set()
        if fields is RECIPE:
            check_winding(shared_api, puzzle)


@needs_compiled
def test_an_explicit_false_allows_any_layout(shared_api):
    assert offences(ok(wind(shared_api, **RECIPE, family_friendly=False), 201))


def test_a_listed_word_or_a_message_may_spell_one(shared_api):
    assert "RAPE" in ShippedList("en", "offensive").words()
    ok(wind(shared_api, words=["grapes", "shit"]), 201)
    ok(wind(shared_api, words=["cow"], message="grape", height=1, width=8), 201)


@pytest.mark.parametrize("rule", [{}, {"family_friendly": None}, {"family_friendly": True}])
@pytest.mark.parametrize("text", [{"words": ["hi", "st"]}, {"words": ["hi"], "message": "st"}])
def test_the_refusal_names_a_way_out_that_works(shared_api, text, rule):
    response = wind(shared_api, **text, **rule, size=2)
    assert "`family_friendly: false`" in refused(
        response, 422, "words_do_not_fit", "/family_friendly"
    )
    assert "SHIT" in offences(ok(wind(shared_api, **text, size=2, family_friendly=False), 201))


def test_a_message_with_no_room_is_not_blamed_on_the_check(shared_api):
    response = wind(shared_api, words=["hi", "st"], message="no", size=2)
    assert "family_friendly" not in response.text
    assert response.json()["code"] == "words_do_not_fit"
