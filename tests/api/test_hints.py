"""A share's hints, and the time at which it opens."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support import invalid, new_board, ok, pass_time, refused, solve

LEVELS = ["none", "tiles", "letters", "words"]


def link_to(api, board, **fields):
    return "/shares/" + ok(api.post(f"/boards/{board['id']}/shares", json=fields), 201)["token"]


def hint(api, link, kind, found=()):
    return api.post(f"{link}/hints", json={"kind": kind, "found": list(found)})


@pytest.mark.parametrize("level", [None, *LEVELS])
def test_a_share_gives_only_the_kinds_that_it_allows(any_store, level):
    api = any_store
    link = link_to(api, new_board(api, seed=7), **({"hints": level} if level else {}))
    assert ok(api.get(link))["hints"] == (level or "none")
    for kind in LEVELS[1:]:
        if LEVELS.index(kind) > LEVELS.index(level or "none"):
            refused(hint(api, link, kind), 403, "hints_hidden")
        else:
            told = {name for name, value in ok(hint(api, link, kind)).items() if value is not None}
            fields = {"tiles": {"starts", "uses"}, "letters": {"words"}, "words": {"word", "path"}}
            assert told == {"kind", "left"} | fields[kind]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_hints_lead_to_every_required_word(api, language):
    board = new_board(api, seed=7, size=3, language=language)
    required = [each["word"] for each in solve(api, board)["words"] if each["common"] is not False]
    link, found = link_to(api, board, hints="words"), ["r2d2", ""]
    outlines = ok(hint(api, link, "letters"))["words"]
    assert sorted((each["first_letter"], each["length"]) for each in outlines) == sorted(
        (word[0], len(word)) for word in required
    )
    for left in range(len(required), 0, -1):
        given = ok(hint(api, link, "words", found))
        assert given["left"] == left
        guess = {"word": given["word"], "path": given["path"]}
        assert ok(api.post(f"{link}/search", json=guess))["found"]
        found.append(given["word"].lower())
    assert sorted(word.upper() for word in found[2:]) == sorted(required) != []
    assert ok(hint(api, link, "words", found))["word"] is None


def test_a_puzzles_hints_are_about_its_listed_words(api):
    board = new_board(api, ["ZELDA", "OXCAT"], words=["Zelda", "ox", "absent"], dictionary="en")
    link = link_to(api, board, list="none", hints="tiles")
    given = ok(hint(api, link, "tiles", ["ox"]))
    assert given["starts"] == [[1, 0, 0, 0, 0], [0] * 5]
    assert given["uses"] == [[1] * 5, [0] * 5]


def test_nothing_shows_before_a_share_opens(any_store, store_settings):
    api, opens_at = any_store, datetime.now(UTC).replace(microsecond=0) + timedelta(days=3)
    board = new_board(api, seed=7, ttl_seconds=7 * 86400)
    times = {"opens_at": opens_at.isoformat(), "answers_at": "2020-01-01T00:00:00Z"}
    link = link_to(api, board, hints="words", **times)

    def every_route():
        guess = api.post(f"{link}/search", json={"word": "feet"})
        return api.get(link), api.get(f"{link}/answers"), hint(api, link, "words"), guess

    for response in every_route():
        refused(response, 403, "share_not_open")
        assert datetime.fromisoformat(response.json()["values"]["opens_at"]) == opens_at
    (listed,) = ok(api.get(f"/boards/{board['id']}/shares"))["shares"]
    assert (datetime.fromisoformat(listed["opens_at"]), listed["hints"]) == (opens_at, "words")
    pass_time(api, 3 * 86400 + 1, **store_settings)
    assert all(response.is_success for response in every_route())


@pytest.mark.parametrize("time", ["2999-01-01T00:00:00Z", "2027-01-01T00:00:00", 20270101])
def test_a_share_must_open_at_a_clear_time_before_it_ends(api, time):
    invalid(
        api.post(f"/boards/{new_board(api)['id']}/shares", json={"opens_at": time}), "/opens_at"
    )


def test_a_share_that_could_never_give_its_hints_is_refused(api):
    shares = f"/boards/{new_board(api, seed=1, wildcards=8)['id']}/shares"
    assert "fewer wildcards" in invalid(api.post(shares, json={"hints": "tiles"}), "/hints")
    assert ok(api.get(shares))["shares"] == []
