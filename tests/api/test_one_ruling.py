"""Search, a share, score and solve agree wherever they are asked the same thing."""

from random import Random

import pytest

from tests.support import new_board, ok, refused, search, solve

KNOWN = ["A", "AT", "CAT", "TEA", "QUIT", "QUITE", "SHIT", "SHÍT", "CAFÉ", "THIS", "SEAT"]
UNKNOWN = ["ZELDA", "TS", "FUCK"]
OFFENSIVE = ["SHIT", "SHÍT", "FUCK"]
SCORINGS = [None, {"by_length": [0, 1, 2, 3, 9]}, {"letter_values": {"T": 2, "U": 7}}]


def random_rows(random):
    """Each row holds a word, forwards or backwards, and may have tiles of two letters."""
    rows = []
    for word in random.sample(KNOWN + UNKNOWN, 6):
        tiles = list(word)
        if len(tiles) > 2 and random.random() < 0.4:
            tiles[:2] = [word[:2]]
        while len(tiles) < 5:
            tiles.insert(random.choice([0, len(tiles)]), random.choice([*"AEST#", "QU"]))
        rows.append(tiles[:: random.choice([1, 1, -1])])
    return rows


def random_board(api, random, kind):
    exact = random.random() < 0.4
    name = "ruling-exact" if exact else "ruling-plain"
    query = {"exact_letters": exact}
    assert api.put(f"/dictionaries/{name}", params=query, content="\n".join(KNOWN)).is_success
    mode = random.choice(["horizontal", "line", "adjacency"])
    rules = {
        "mode": mode,
        "directions": None if mode == "horizontal" else random.choice([None, ["E", "S", "SW"]]),
        "min_length": random.choice([None, None, 1, 4]),
        "dictionary": random.choice([None, name, name if exact else "en"]),
        "family_friendly": random.random() < 0.5,
        "scoring": random.choice(SCORINGS),
        "exact_letters": exact,
    }
    if kind == "dice":
        return new_board(api, seed=random.randrange(10**6), **rules)
    words = random.sample(KNOWN + UNKNOWN, 8) if kind == "puzzle" else None
    return new_board(api, random_rows(random), words=words, **rules)


def points_of(solution):
    return {found["word"]: found["points"] for found in solution["words"]}


def new_share(api, board):
    token = ok(api.post(f"/boards/{board['id']}/shares", json={}), 201)["token"]
    return lambda word, path: ok(
        api.post(f"/shares/{token}/search", json={"word": word, "path": path})
    )


def score(api, board, words, **fields):
    body = {"players": [{"name": "one", "words": words}], **fields}
    return ok(api.post(f"/boards/{board['id']}/score", json=body))["players"][0]


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("kind", ["dice", "soup", "puzzle"])
def test_every_judge_agrees(shared_api, kind, seed):
    api, random = shared_api, Random(f"{kind} {seed}")
    board = random_board(api, random, kind)
    solved = points_of(solve(api, board)) if board["dictionary"] else {}
    runs = ["".join(row[: random.randint(1, 4)]).replace("#", "") for row in board["rows"]]
    texts = [*KNOWN, *UNKNOWN, *filter(None, runs), *random.sample([*solved], min(len(solved), 5))]
    searched = {result["word"]: result for result in (search(api, board, text) for text in texts)}
    rulings = {word: (result["reason"], result["points"]) for word, result in searched.items()}
    accepted = {word: points for word, (reason, points) in rulings.items() if reason is None}

    scored = score(api, board, [*searched], as_player=False)["words"]
    assert {one["word"]: (one["reason"], one["points"]) for one in scored} == rulings

    # A list takes the place of the dictionary.
    of_list = solve(api, board, words=[*searched])
    unknown = {word for word, (reason, _) in rulings.items() if reason == "not_in_dictionary"}
    assert {w: n for w, n in points_of(of_list).items() if w not in unknown} == accepted
    assert unknown <= points_of(of_list).keys()
    assert all(rulings[word][0] in ("too_short", "not_on_board") for word in of_list["missing"])

    if board["dictionary"]:  # Its solve may leave out words of one or two letters.
        expected = {word: n for word, n in accepted.items() if len(word) >= 3 or word in solved}
        assert {word: n for word, n in solved.items() if word in searched} == expected

    if kind != "puzzle":  # Players are judged as a solve counts.
        if board["exact_letters"] and not board["dictionary"]:
            refused(api.post(f"/boards/{board['id']}/shares"), 422, "unknown_dictionary")
            return
        rules = {"dictionary": board["dictionary"] or "en", "min_length": board["min_length"] or 3}
        judged = (search(api, board, word, **rules) for word in searched)
        rulings = {result["word"]: (result["reason"], result["points"]) for result in judged}
    guess = new_share(api, board)
    paths = {found["word"]: found["path"] for found in of_list["words"]}
    listed = {hidden["word"] for hidden in board["words"] or ()}
    as_player = score(api, board, [*searched], as_player=True)["words"]
    as_player = {one["word"]: (one["reason"], one["points"]) for one in as_player}
    for word, ruling in rulings.items():
        if kind != "puzzle":
            guessed = guess(word, random.choice([None, paths.get(word)]))
            assert (guessed["reason"], guessed["points"]) == ruling == as_player[word]
        elif word in paths:
            guessed = guess(word, paths[word])
            expected = (None, points_of(of_list)[word]) if word in listed else ("not_listed", 0)
            assert (guessed["reason"], guessed["points"]) == expected == as_player[word]
            is_real = bool(board["dictionary"]) and ruling[0] is None and word not in OFFENSIVE
            assert guessed["bonus"] == (word not in listed and is_real)


@pytest.mark.parametrize(
    ("word", "reason"), [("ZELDA", "not_in_dictionary"), ("SHIT", "offensive")]
)
def test_only_a_player_may_find_a_listed_word_that_the_word_lists_refuse(api, word, reason):
    board = new_board(api, [word], words=[word], dictionary="en", family_friendly=True)
    assert search(api, board, word)["reason"] == reason
    assert score(api, board, [word], as_player=False)["words"][0]["reason"] == reason
    assert score(api, board, [word])["points"] > 0
    assert new_share(api, board)(word, board["words"][0]["path"])["found"]
