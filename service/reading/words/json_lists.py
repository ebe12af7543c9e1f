"""Finds the words in JSON, at any depth. Objects of one shape are the rows of a table."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from service.errors import because
from service.reading.rows import LINE_BREAK, Row, Skipped
from service.reading.size_limit import SizeLimit
from service.reading.words.headings import OF_CLUES, OF_TITLES, OF_WORDS, is_exact, name_of
from service.reading.words.parts import Options, Part, share
from service.reading.words.settings import setting_named
from service.reading.words.table import read_table

_SURELY_WORDS = ("word", "foreign", "term")


class _Shape(IntEnum):
    """Only the blocks of the highest shape in a file are read. The rest describe those."""

    UNUSED = 0
    TITLE = 1
    PAIRS = 2
    LIST = 3
    NAMED_WORDS = 4


class _Block(NamedTuple):
    shape: _Shape
    key: str
    title: str | None = None
    rows: Sequence[Sequence[str]] = ()
    heading: Sequence[str] = ()


def read_json(document: Any, options: Options, max_bytes: int) -> Iterator[Part]:
    blocks = list(_blocks(document, "", None, SizeLimit(max_bytes)))
    best = max([_Shape.PAIRS, *(block.shape for block in blocks)])
    first = 1
    for block in (each for each in blocks if each.shape == best):
        rows: Iterator[Row] = (
            Row(number, list(cells), ", ".join(cells))
            for number, cells in enumerate(block.rows, first)
        )
        told = options
        if block.heading:  # Keys are no item of the file, so they go with the item before them.
            rows = chain([Row(first - 1, list(block.heading), "")], rows)
            told = options._replace(heading=True)
        elif block.shape == _Shape.PAIRS and not (options.layout or options.named_columns):
            told = options._replace(heading=False, layout="clues")
        elif all(len(cells) == 1 for cells in block.rows):  # "words" may be one of the words.
            told = options._replace(heading=options.heading or False)
        part, first = read_table(rows, told), first + len(block.rows)
        items = (item for item in part.items if not isinstance(item, Skipped) or item.text)
        yield part._replace(items=items, title=block.title)
    titles = {block.title for block in blocks if block.shape == best}
    unused = dict.fromkeys(
        block.key
        for block in blocks
        if block.shape < best and not (block.shape == _Shape.TITLE and block.title in titles)
    )
    yield Part("table", [Skipped(1, key, because("skipped_key")) for key in unused])


def _blocks(value: Any, key: str, title: str | None, limit: SizeLimit) -> Iterator[_Block]:
    if isinstance(value, dict):
        yield from _blocks_in_object(value, key, title, limit)
        return
    records = [item for item in value if isinstance(item, dict) and _is_a_record(item)]
    if records:
        yield _table(records, key, title, limit)
    flat = (tuple(map(_text, _as_list(item))) for item in value if _is_flat(item))
    if rows := list(filter(any, flat)):  # An empty item is no blank line under a title.
        is_named = name_of(key) in _SURELY_WORDS
        yield _Block(_Shape.NAMED_WORDS if is_named else _Shape.LIST, key, title, rows)
    for item in value:
        if not _is_flat(item) and not (isinstance(item, dict) and _is_a_record(item)):
            yield from _blocks(item, key, title, limit)


def _blocks_in_object(
    value: dict[str, Any], key: str, title: str | None, limit: SizeLimit
) -> Iterator[_Block]:
    nested: dict[str, Any] = {k: v for k, v in value.items() if isinstance(v, list | dict) and v}
    plain = {k: _text(v) for k, v in value.items() if v and k not in nested}
    if _has_words(plain) and share(map(name_of, value)) >= 0.5 and _is_a_record(value):
        yield _table([value], key, title, limit)
    elif not nested:
        yield _Block(_Shape.PAIRS, key, title, list(plain.items()))
    elif not plain and _are_records_by_key(list(nested.values())):
        name = "key" if any(map(_has_words, nested.values())) else "word"
        yield _table([{name: k} | record for k, record in nested.items()], key, title, limit)
    else:
        own = next((k for kind in (*OF_TITLES, "name") for k in plain if name_of(k) == kind), "")
        title = plain.get(own, title)
        lists = {k: v for k, v in nested.items() if _is_flat(v)}
        words = [k for k in lists if name_of(k) in _SURELY_WORDS]
        clues = [k for k in lists if name_of(k) in OF_CLUES]
        beside = [*words, *clues] if len(words) == 1 and (clues or is_exact(words[0])) else []
        if beside:
            rows = [list(map(_text, row)) for row in zip_longest(*(lists[k] for k in beside))]
            settings = {k: plain.pop(k) for k in list(plain) if setting_named(k)}
            rows[0] += settings.values()
            yield _Block(_Shape.NAMED_WORDS, key, title, rows, [*beside, *settings])
        yield from (_Block(_Shape.TITLE if k == own else _Shape.UNUSED, k, title) for k in plain)
        for k, inner in nested.items():
            is_a_wrapper = len(nested) == 1 and (own or not _is_flat(inner))
            is_no_title = is_a_wrapper or (is_exact(k) and name_of(k) in (*_SURELY_WORDS, "group"))
            if k not in beside:
                yield from _blocks(inner, k, title if is_no_title else k, limit)


def _table(records: Sequence[Any], key: str, title: str | None, limit: SizeLimit) -> _Block:
    flat = [_flattened(record) for record in records]
    heading = list(dict.fromkeys(name for record in flat for name in record))
    limit.add(len(heading) * len(flat))
    rows = [[record.get(name, "") for name in heading] for record in flat]
    is_named = any(name_of(name) in _SURELY_WORDS for name in (key, *heading))
    return _Block(_Shape.NAMED_WORDS if is_named else _Shape.LIST, key, title, rows, heading)


def _flattened(value: Any, path: str = "") -> dict[str, str]:
    """An inner value's column is named by its key and the key above it."""
    if isinstance(value, dict):
        above = path.rpartition(" ")[2]
        found = [_flattened(inner, f"{above} {key}".strip()) for key, inner in value.items()]
    elif isinstance(value, list):
        found = [_flattened(inner, path) for inner in value]
    else:
        return {path: _text(value)}
    texts: dict[str, list[str]] = {}
    for name, text in (pair for each in found for pair in each.items()):
        texts.setdefault(name, []).append(text)
    return {name: ", ".join(filter(None, each)) for name, each in texts.items()}


def _is_a_record(value: dict[str, Any]) -> bool:
    """A record is about one word. Any other object groups several."""
    kinds = {name_of(k) for k, inner in value.items() if not isinstance(inner, list | dict)}
    lists = {name_of(k) for k, inner in value.items() if isinstance(inner, list | dict)}
    if "word" in lists:
        return "word" in kinds
    is_about_a_word = kinds & {*OF_WORDS, "definition", "clue"} - {"name"}
    return bool(is_about_a_word or lists & {"definition", "clue"}) or not lists


def _are_records_by_key(values: Sequence[Any]) -> bool:
    if not all(isinstance(each, dict) and _is_a_record(each) for each in values):
        return False
    shared = set(values[0]).intersection(*values)
    return bool(shared) if len(values) > 1 else share(map(name_of, shared)) >= 0.5


def _has_words(record: dict[str, Any]) -> bool:
    return any(name_of(key) in _SURELY_WORDS for key in record)


def _is_flat(value: Any) -> bool:
    return isinstance(value, str) or not any(isinstance(n, list | dict) for n in _as_list(value))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: Any) -> str:
    text = "" if value is None else value if isinstance(value, str) else str(value).lower()
    return LINE_BREAK.join(text.strip().splitlines())
