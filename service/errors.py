"""Every refusal that the service can give. `code` is the stable name that clients see."""

from collections.abc import Callable, Iterable, Sequence
from types import TracebackType
from typing import ClassVar, NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_EXCERPT_LENGTH = 40


class Fault(NamedTuple):
    pointer: str
    message: str


class Refusal(Exception):
    code: ClassVar[str]

    def __init__(self, detail: str, faults: Sequence[Fault] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.faults = faults


class InvalidRequest(Refusal):
    code = "invalid_request"

    def __init__(self, detail: str, pointer: str = "") -> None:
        super().__init__(detail, [Fault(pointer, detail)])


class InvalidFile(Refusal):
    code = "invalid_file"

    def __init__(self, detail: str, line: int | None = None) -> None:
        super().__init__(detail if line is None else f"Line {line}: {detail}")


class UnknownDictionary(Refusal):
    code = "unknown_dictionary"


class TooHard(Refusal):
    code = "too_hard"


class WordsDoNotFit(Refusal):
    code = "words_do_not_fit"


class BoardNotFound(Refusal):
    code = "board_not_found"


class ComboNotFound(Refusal):
    code = "combo_not_found"


class DictionaryNotFound(Refusal):
    code = "dictionary_not_found"


class ComboExists(Refusal):
    code = "combo_exists"


class DictionaryReadOnly(Refusal):
    code = "dictionary_read_only"


class Busy(Refusal):
    code = "busy"


class StoreUnavailable(Refusal):
    code = "store_unavailable"


class StoreFull(Refusal):
    code = "store_full"


class InField:
    """Says where in the request the input being read lies: `with InField("/word"): ...`."""

    __slots__ = ("_pointer",)

    def __init__(self, pointer: str) -> None:
        self._pointer = pointer

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, Refusal):
            error.faults = [Fault(self._pointer + at, message) for at, message in error.faults]


def read_each(read: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Like `map`, but a refusal points at the item that caused it."""
    results: list[Result] = []
    try:
        for item in items:
            results.append(read(item))
    except Refusal:
        with InField(f"/{len(results)}"):
            raise
    return results


def quoted(text: str) -> str:
    """Users' text made fit for a message: short, with control characters escaped."""
    return repr(text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH] + "…")
