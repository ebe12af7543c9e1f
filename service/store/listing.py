"""The entries by which an owner's boards are listed, newest first, in either store.

An entry is a line of text that sorts by its group, and then by its *place*, which is its time of
creation and its id. Each kind of board has one group for those with a title and one for the rest,
so a filter never has to pass over the other groups.
"""

from datetime import UTC, datetime, timedelta
from typing import TypedDict, get_args

from service.solver.boards.rules import Kind
from service.store.protocols import BoardStore, SavedBoard

MOST_EXAMINED = 1000  # A search of titles looks at no more than this many for one page.

_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)
_AFTER_ANY_PLACE = "~"


class BoardSummary(TypedDict):
    id: str
    kind: Kind
    title: str | None
    language: str
    height: int
    width: int
    created_at: datetime
    expires_at: datetime


def entry_of(saved: SavedBoard) -> str:
    board, (height, width, _) = saved.board, saved.board.grid
    created, expiry = (
        (time - _EPOCH) // _MICROSECOND for time in (saved.created_at, saved.expires_at)
    )
    return (
        f"{_group(board.kind, bool(board.title))}\t{created:017}-{saved.id}\t"
        f"{board.language}\t{height}\t{width}\t{expiry}\t{board.title or ''}"
    )


async def page_of_boards(
    boards: BoardStore,
    owner: str,
    kind: Kind | None,
    text: str | None,
    before: str | None,
    limit: int,
) -> tuple[list[BoardSummary], str | None]:
    """Returns the boards with `text` in their titles, and the place to go on from, if any."""
    kinds = (kind,) if kind else get_args(Kind)
    groups = [
        _group(each, titled) for each in kinds for titled in ((True,) if text else (True, False))
    ]
    most = MOST_EXAMINED if text else limit
    ranges = [(f"{group}\t", f"{group}\t{before or _AFTER_ANY_PLACE}") for group in groups]
    entries = await boards.entries(owner, ranges, most + 1)
    entries.sort(key=lambda entry: entry.partition("\t")[2], reverse=True)
    page: list[BoardSummary] = []
    sought, place = (text or "").casefold(), None
    for examined, entry in enumerate(entries):
        if len(page) == limit or examined == most:
            return page, place
        _, place, *_, title = entry.split("\t", 6)
        if sought in title.casefold():
            page.append(_summary_in(entry))
    return page, None


def _summary_in(entry: str) -> BoardSummary:
    group, place, language, height, width, expiry, title = entry.split("\t", 6)
    created, board_id = place.split("-")
    return {
        "id": board_id,
        "kind": next(kind for kind in get_args(Kind) if group.startswith(kind)),
        "title": title or None,
        "language": language,
        "height": int(height),
        "width": int(width),
        "created_at": _EPOCH + int(created) * _MICROSECOND,
        "expires_at": _EPOCH + int(expiry) * _MICROSECOND,
    }


def _group(kind: Kind, has_title: bool) -> str:
    return f"{kind} titled" if has_title else kind
