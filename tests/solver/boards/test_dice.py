from collections import Counter
from statistics import median

import pytest

from service.languages import DICE_SETS
from service.solver.boards.area import Area
from service.solver.boards.dice import throw
from tests.support import invalid, new_board, ok, refused, solve

FROZEN_ROLLS = {
    "en-4x4": "B V S E F R T D A N H I A D W C",
    "en-4x4-classic": "B T I C D R N B A S G G A D U A",
    "en-5x5": "R O A P L A O R E N Y N N A A L T F D E A B W T A",
    "en-6x6": "N R E Y A O M # L O H E N W F I T IN O QU A A K T D C F E W A A N N T I A",
    "es-4x4": "A R S A E O N B A N K P A B T A",
    "es-5x5": "T K A O O A M L E I S P N A A N T D C C A A U T A",
}


def is_legal(tiles, dice):
    """Whether each tile can be given a die of its own, by augmenting paths."""
    tile_on = {}

    def assign(tile, tried):
        for die, faces in enumerate(dice):
            if tiles[tile] in faces and die not in tried:
                tried.add(die)
                if die not in tile_on or assign(tile_on[die], tried):
                    tile_on[die] = tile
                    return True
        return False

    return all(assign(tile, set()) for tile in range(len(tiles)))


def tiles_of(board):
    return [tile for row in board["rows"] for tile in row]


def test_every_roll_uses_each_die_once(api):
    sets = ok(api.get("/dice"))["sets"]
    assert [dice["name"] for dice in sets] == list(DICE_SETS)
    for dice in sets:
        assert [len(faces) for faces in dice["dice"]] == [6] * dice["size"] ** 2
        for seed in range(10):
            assert is_legal(tiles_of(new_board(api, dice=dice["name"], seed=seed)), dice["dice"])
    assert not is_legal(["QU"] * 2, sets[0]["dice"])


@pytest.mark.parametrize(("size", "copies"), [(1, 1), (3, 1), (7, 4), (8, 4)])
def test_other_sizes_draw_from_whole_copies_of_the_4x4(api, size, copies):
    board = new_board(api, size=size, language="es", seed=1)
    assert (board["dice"], board["height"], board["width"]) == ("es-4x4", size, size)
    assert is_legal(tiles_of(board), DICE_SETS["es-4x4"].dice * copies)


def test_places_and_faces_are_uniform():
    marked = tuple(tuple(f"{die}/{face}" for face in range(6)) for die in range(16))
    dice = DICE_SETS["en-4x4"]._replace(dice=marked)
    rolls = 9600
    seen = Counter(
        (cell, face)
        for seed in range(rolls)
        for cell, (_, face) in enumerate(throw(dice, Area.whole(4, 4), seed))
    )
    assert len(seen) == 16 * 96
    chi_squared = sum((count - rolls / 96) ** 2 / (rolls / 96) for count in seen.values())
    assert 1300 < chi_squared < 1750  # About 1,520 is expected, give or take 55.


@pytest.mark.parametrize(("dice", "tiles"), FROZEN_ROLLS.items())
def test_a_seed_gives_the_same_board_in_every_release(api, dice, tiles):
    assert " ".join(tiles_of(new_board(api, dice=dice, seed=2**53 - 1))) == tiles


@pytest.mark.parametrize("size", [4, 5])
def test_spanish_dice_are_as_rich_as_the_english(shared_api, size):
    dice = DICE_SETS[f"es-{size}x{size}"].dice
    assert {face for die in dice for face in die} == {*"ABCDEFGHIJKLMNÑOPRSTUVWXYZ", "QU"}

    def median_words(language):
        boards = (new_board(shared_api, size=size, language=language, seed=n) for n in range(60))
        return median(solve(shared_api, board, limit=0)["word_count"] for board in boards)

    assert median_words("es") >= median_words("en")


@pytest.mark.parametrize(
    "fields",
    [
        {"min_words": 400},
        {"max_words": 5},
        {"min_words": 100, "max_words": 100},
        {"min_words": 60, "min_length": 6, "language": "es"},
        {"min_words": 300, "max_words": 320, "dice": "en-5x5"},
        {"min_words": 12, "mode": "line"},
    ],
)
def test_a_targeted_roll_is_legal_in_range_and_repeatable(shared_api, fields):
    board = new_board(shared_api, seed=3, **fields)
    count = solve(shared_api, board)["word_count"]
    assert fields.get("min_words", 0) <= count <= fields.get("max_words", count)
    assert is_legal(tiles_of(board), DICE_SETS[board["dice"]].dice)
    assert new_board(shared_api, seed=3, **fields)["rows"] == board["rows"]


def test_a_range_out_of_reach_tells_the_closest_count(make_api):
    api = make_api(max_steps=5_000_000)
    detail = refused(api.post("/boards", json={"min_words": 9000, "seed": 1}), 422, "too_hard")
    assert 100 < int(detail.split("closest had ")[1].split()[0]) < 2000
    invalid(api.post("/boards", json={"min_words": 9, "max_words": 8}), "/min_words")
