"""Bytes that requests share."""


class Allowance:
    def __init__(self, max_bytes: int) -> None:
        self.free_bytes = max_bytes
