"""The rules, written as plainly and slowly as can be. It imports nothing from the service."""

MOVES = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}
ENGLISH = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
MODIFIERS = {"Ctrl", "Alt", "Shift", "Meta"}


def points(word):
    return 0 if len(word) < 3 else {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11)


def readings(tile, alphabet):
    return alphabet if tile == "?" else tile.split("/")


def all_readings(rows, word, mode, directions=tuple(MOVES), alphabet=ENGLISH):
    """Every legal way to spell the word, as cells that each have the text they stand for."""
    tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}

    def grow(way_so_far, cell, ways):
        for text in readings(tiles[cell], alphabet):
            path = (*way_so_far, (cell, text))
            spelled = "".join(text for _, text in path)
            if spelled == word:
                yield path
            elif word.startswith(spelled):
                for way in ways:
                    onward = (cell[0] + MOVES[way][0], cell[1] + MOVES[way][1])
                    if onward in tiles and onward not in dict(path):
                        yield from grow(path, onward, ways)

    groups = {
        "horizontal": [["E"]],
        "line": [[way] for way in directions],
        "adjacency": [directions],
    }
    return {path for cell in tiles for ways in groups[mode] for path in grow((), cell, ways)}


def all_paths(rows, word, mode, directions=tuple(MOVES), alphabet=ENGLISH):
    """Every legal path that spells the word."""
    return {tuple(dict(way)) for way in all_readings(rows, word, mode, directions, alphabet)}


def points_by_path(rows, word, mode, premiums=(), scoring=None, **options):
    """What the word scores on each of its paths."""
    scoring, premium_at = scoring or {}, {(each["row"], each["col"]): each for each in premiums}

    def for_length(name, default):
        items = scoring.get(name, [default])
        return items[min(len(word), len(items) - 1)]

    best = {}
    for way in all_readings(rows, word, mode, **options):
        if "letter_values" in scoring:
            total = 0
            for (row, col), text in way:
                if rows[row][col] != "?":
                    value = sum(scoring["letter_values"].get(letter, 0) for letter in text)
                    total += value * premium_at.get((row, col), {}).get("letter", 1)
        else:
            total = for_length("by_length", points(word))
        for cell, _ in way:
            total *= premium_at.get(cell, {}).get("word", 1)
        total *= for_length("times_by_length", 1)
        if "letter_values" in scoring:
            total += for_length("by_length", 0)
        path = tuple(dict(way))
        best[path] = max(best.get(path, 0), total)
    return best


def scan(combos, strokes, times, timeout):
    """The (keys, start, end) of each match, trying every combo at every stroke."""

    def end_of(keys, start):
        if strokes[start] != keys[0]:
            return None
        last = start
        for wanted in keys[1:]:
            at = last + 1
            while (
                at < len(strokes)
                and strokes[at] != wanted
                and set(strokes[at].split("+")) <= MODIFIERS
            ):
                at += 1
            if at == len(strokes) or strokes[at] != wanted or times[at] - times[last] > timeout:
                return None
            last = at
        return last + 1

    matches = []
    start = 0
    while start < len(strokes):
        found = [(keys, start, end) for keys in sorted(combos) if (end := end_of(keys, start))]
        if found:
            matches.append(max(found, key=lambda match: (match[2], len(match[0]))))
        start = matches[-1][2] if found else start + 1
    return matches


def counting(layers, context):
    """The text for each sequence of keys. An entry's `when` is None or one key of the context."""
    texts, unbindings = {}, []
    for layer in layers:
        for keys, text, when, unbind in reversed(layer):
            is_hidden = any(
                text == aimed_at and keys[: len(start)] == start and only in (None, when)
                for start, aimed_at, only, _ in unbindings
            )
            if not unbind and not is_hidden and (when is None or context.get(when)):
                texts.setdefault(keys, text)
        unbindings += [entry for entry in layer if entry[3]]
    return texts
