"""Limits what a file's cells add up to, since a small file can use one long text many times."""

from service.errors import BodyTooLarge


class SizeLimit:
    """Counts rows as they are met, at about the size that they would have as CSV."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._size = 0

    def add(self, size: int) -> None:
        self._size += size
        if self._size > self._max_bytes:
            raise BodyTooLarge("cells_too_large", most=self._max_bytes)

    def counted(self, cells: list[str]) -> list[str]:
        self.add(len(cells) + sum(map(len, cells)))
        return cells
