import pytest

from tests.support import invalid, new_board, ok, refused, sample, search, solve


def words_of(result):
    return [found["word"] for found in result["words"]]


def test_the_list_of_languages_and_their_dice(api):
    languages = {each["code"]: each for each in ok(api.get("/languages"))["languages"]}
    assert languages["da"]["letters"][-4:] == list("ZÆØÅ")
    assert (languages["it"]["word_count"], languages["el"]["has_offensive_words"]) == (None, False)
    assert [d["name"] for d in ok(api.get("/dice?language=pl"))["sets"]] == ["pl-4x4", "pl-5x5"]
    assert {d["language"] for d in ok(api.get("/dice"))["sets"]} == {
        language["code"] for language in ok(api.get("/languages"))["languages"]
    }


@pytest.mark.parametrize(
    ("language", "word", "other"),
    [("pl", "łaska", "laska"), ("de", "schön", "schon"), ("tr", "sıkı", "siki")],
)
def test_a_languages_own_letters_are_kept_apart(any_store, language, word, other):
    board = new_board(any_store, [word], language=language)
    assert [search(any_store, board, w)["found"] for w in (word, other)] == [True, False]
    assert search(any_store, new_board(any_store, [word]), other)["found"]


def test_exact_letters(any_store):
    board = new_board(any_store, ["PAPÁX", "PÚTAX"], language="es", exact_letters=True)
    assert ok(any_store.get(f"/boards/{board['id']}"))["exact_letters"]
    assert [search(any_store, board, w)["found"] for w in ("papá", "papa")] == [True, False]
    cure = invalid(any_store.post(f"/boards/{board['id']}/solve"), "/dictionary")
    assert "language=es&exact_letters=true" in cure
    ok(any_store.put("/dictionaries/mine?exact_letters=true", content="papá\npapa\npúta"), 201)
    result = solve(any_store, board, dictionary="mine", family_friendly=True)
    assert (words_of(result), result["common_count"]) == (["PAPÁ"], None)


def test_one_upload_makes_a_language_playable(any_store):
    board = new_board(any_store, ["ÖLÅR", "ZONX"], language="sv", min_length=2)
    url = f"/boards/{board['id']}/solve"
    assert "/sv?language=sv" in refused(any_store.post(url), 422, "unknown_dictionary")
    ok(any_store.put("/dictionaries/sv", content="öl\når\nzo"), 201)
    assert "`language=sv`" in invalid(any_store.post(url), "/dictionary")
    ok(any_store.put("/dictionaries/sv?language=sv", content="öl\når\nzo"))
    assert words_of(solve(any_store, board)) == ["ZO", "ÅR", "ÖL"]
    assert words_of(solve(any_store, board, words=["öl", "år", "zo"])) == ["ZO", "ÅR", "ÖL"]


@pytest.mark.parametrize("name", ["fr", "en-common"])
def test_an_owners_dictionary_hides_a_built_in_one(any_store, name):
    def listed():
        entries = ok(any_store.get("/dictionaries"))["dictionaries"]
        return [entry["built_in"] for entry in entries if entry["name"] == name]

    ok(any_store.put(f"/dictionaries/{name}", content="zzz"), 201)
    assert listed() == [False]
    assert words_of(solve(any_store, new_board(any_store, ["ZZZ"]), dictionary=name)) == ["ZZZ"]
    ok(any_store.delete(f"/dictionaries/{name}"), 204)
    assert listed() == [True]


def test_the_language_picks_the_code_page(api):
    board = ok(api.post("/boards/import?language=ru", content=sample("cyrillic-excel.csv")), 201)
    assert list(map("".join, board["rows"])) == ["КОТ", "ДОМ", "ЛЕС"]


def test_common_words_are_marked_and_counted(api):
    board = new_board(api, seed=7)
    result = solve(api, board)
    common = [found["word"] for found in result["words"] if found["common"]]
    assert common == words_of(solve(api, board, dictionary="en-common"))
    assert ("GENTLE" in common, "FLOTEL" in common) == (True, False)
    assert result["common_count"] == solve(api, board, limit=0)["common_count"] == len(common)
    assert solve(api, board, words=["gentle", "flotel"])["common_count"] == 1
    ok(api.put("/dictionaries/mine", content="flotel\ngte"), 201)
    assert solve(api, board, common_dictionary="mine")["common_count"] == 1
    refused(api.post("/boards", json={"common_dictionary": "none"}), 422, "unknown_dictionary")


@pytest.mark.parametrize(
    ("language", "rude", "ordinary"),
    [
        ("en", ["shit", "arses", "fucking"], ["class", "assist", "cockpit", "title", "shiitake"]),
        ("es", ["putas", "mierda", "coño"], ["asno", "anda", "palo", "disputa", "cono", "pollo"]),
    ],
)
def test_family_friendly(any_store, language, rude, ordinary):
    rows = [word.ljust(8, "#") for word in rude + ordinary]
    board = new_board(any_store, rows, language=language, family_friendly=True)
    assert {search(any_store, board, word)["reason"] for word in rude} == {"offensive"}
    assert all(search(any_store, board, word, family_friendly=False)["found"] for word in rude)
    for source in ({}, {"words": rude + ordinary}):
        result = solve(any_store, board, **source)
        assert {word.upper() for word in ordinary} <= set(words_of(result))
        assert not {word.upper() for word in rude} & {*words_of(result), *result["missing"]}
        assert result["total_points"] == sum(found["points"] for found in result["words"])
    body = {"players": [{"name": "one", "words": rude}]}
    (player,) = ok(any_store.post(f"/boards/{board['id']}/score", json=body))["players"]
    assert {word["reason"] for word in player["words"]} == {"offensive"}


def test_a_family_friendly_roll_has_nothing_offensive_on_it(api):
    def hides_words(board):
        counts = {
            solve(api, board, family_friendly=f, limit=0)["word_count"] for f in (True, False)
        }
        return len(counts) > 1

    assert hides_words(new_board(api, seed=2006))
    rolls = [
        {"seed": 2006},
        {"size": 12, "seed": 1},
        *({"seed": n, "min_words": 200} for n in range(9)),
    ]
    assert not any(hides_words(new_board(api, family_friendly=True, **roll)) for roll in rolls)
    invalid(
        api.post("/boards", json={"language": "el", "family_friendly": True}), "/family_friendly"
    )


@pytest.mark.parametrize(("language", "word"), [("es", "PENE"), ("en", "ARSE"), ("de", "ASS")])
def test_filler_has_no_rude_word_of_its_language_or_english(api, language, word):
    body = {"words": ["granja"], "language": language, "size": 120, "seed": 9}
    puzzle = ok(api.post("/boards/generate", json=body), 201)
    assert not search(api, puzzle, word)["found"]
