"""Stores one of everything in Redis, as the last release does."""

import json

from tests.compatibility.key_tour import CONTEXTS, KEYBINDINGS
from tests.compatibility.visitor import KEYS, Visitor, visiting
from tests.compatibility.word_tour import OWN_LISTS, PAST, PUZZLE, cells, upload_lists


async def fill(redis_url):
    """Stores one of everything. Returns the calls that read it all back, with their answers."""
    reads = []
    async with visiting([], redis_url=redis_url, api_keys=KEYS, max_bytes_per_name=10**7) as write:
        write.client.headers["authorization"] = "Bearer one"
        read = Visitor(write.client, reads)
        await fill_with_boards(write, read)
        await fill_with_keymaps(write, read)
    return reads


async def fill_with_boards(write, read):
    await upload_lists(write)
    await write("PUT /dictionaries/own-tr?language=tr&exact_letters=true", "ılık\nkâr\nr2d2")
    for name in ("all", "own-tr"):
        await read(f"GET /dictionaries/{name}")
        await read(f"GET /dictionaries/{name}/words")
    scoring = {"by_length": [0, 0, 0, 2], "letter_values": {"e": 3}, "keep_shared": True}
    turkish = {"language": "tr", "exact_letters": True, "dictionary": "own-tr"}
    zoo = {"words": ["papá", "papa", "owl"], "clues": ["Dad", "", "It hoots"], "title": "Zoo"}
    for line, body in (
        ("POST /boards", {"seed": 7, "scoring": scoring}),
        ("POST /boards", {"contains": "feet", "family_friendly": True, "height": 3, "width": 5}),
        ("POST /boards", {"faces": [["T"], ["H"], ["E"], ["Qu"]]}),
        ("POST /boards", {"rows": ["ILIK", "KÂR#"], "common_dictionary": "own-tr"} | turkish),
        ("POST /boards", PUZZLE),
        ("POST /boards/generate", zoo | {"shape": "heart", "message": "Well done"}),
        ("POST /boards/generate", zoo | {"winding": True}),
        ("POST /boards/generate", {"words": ["क्षति", "שלום"]}),
        ("POST /boards/generate", {"words": ["R2D2", "H₂O"]}),
    ):
        board = await write(line, OWN_LISTS | body)
        url = f"/boards/{board['id']}"
        options = {"list": "none", "answers_at": PAST} if board["title"] else {}
        share = "/shares/" + (await write(f"POST {url}/shares", options))["token"]
        await read(f"GET {url}")
        await read(f"GET {share}")
        if options:
            await read(f"GET {share}/answers")
        solved = await read(f"POST {url}/solve")
        for word in (*board["words"], *solved["words"][:1]):
            guess = {"word": word["word"], "path": word["path"] or cells((0, 0))}
            await read(f"POST {share}/search", guess)


async def fill_with_keymaps(write, read):
    await write("PUT /keymaps/default?platform=linux", KEYBINDINGS)
    bindings = [{"key": f"f{n}", "command": f"do {n}", "when": f"n == {n}"} for n in range(150)]
    await write("PUT /keymaps/large", json.dumps(bindings))
    for when in (r"x =~ /[^]\p{Script=Greek}/u", r"x =~ /\A[[:digit:]]\z/"):
        await write("POST /combos", {"keys": "x", "text": "x", "when": when, "keymap": "patterns"})
    await read("GET /keymaps/patterns/export")
    await read("POST /combos/resolve", {"keys": "x", "keymap": "patterns", "context": {"x": "1"}})
    commas = [{"keys": keys, "text": "comma"} for keys in ("up,up,down", "ctrl+k, ctrl+d")]
    await write("POST /combos/bulk", {"keymap": "commas", "combos": commas})
    await read("GET /combos?keymap=commas")
    await read("GET /keymaps/commas/export")
    for keymap in ("default", "large"):
        for keys, text in (("g", "old"), ("g i", "in"), ("g", "new")):
            entry = {"keys": keys, "text": text, "keymap": keymap, "replace": True}
            await write("POST /combos", entry | {"args": {"«así»": "\n"}})
        await read(f"GET /combos?keymap={keymap}&limit=1000")
        await read(f"GET /keymaps/{keymap}/export")
        for context in (*CONTEXTS, {"n": 2}):
            await read("POST /combos/resolve", {"keys": "f2", "keymap": keymap, "context": context})
