"""Every refusal that the service can give. `code` is the stable name that clients see."""

from collections.abc import Callable, Iterable, Sequence
from types import TracebackType
from typing import ClassVar, NamedTuple, Self, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# The way to a field of the request, such as ("words", 3). The request itself is ().
FieldPath = tuple[str | int, ...]

MAX_FAULTS = 500  # One refusal names at most this many fields.

_EXCERPT_LENGTH = 40


class Fault(NamedTuple):
    field: FieldPath
    message: str


class Refusal(Exception):
    """A subclass is answered as its parent is, unless it sets these itself."""

    status: ClassVar[int]
    code: ClassVar[str]

    def __init__(self, detail: str, faults: Sequence[Fault] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.faults = faults


class InvalidJson(Refusal):
    status, code = 400, "invalid_json"


class Unauthorized(Refusal):
    status, code = 401, "unauthorized"


class AnswersHidden(Refusal):
    status, code = 403, "answers_hidden"


class NotFound(Refusal):
    status, code = 404, "not_found"


class BoardNotFound(Refusal):
    status, code = 404, "board_not_found"


class ComboNotFound(Refusal):
    status, code = 404, "combo_not_found"


class DictionaryNotFound(Refusal):
    status, code = 404, "dictionary_not_found"


class ShareNotFound(Refusal):
    status, code = 404, "share_not_found"


class MethodNotAllowed(Refusal):
    status, code = 405, "method_not_allowed"


class RequestTimeout(Refusal):
    status, code = 408, "request_timeout"


class ComboExists(Refusal):
    status, code = 409, "combo_exists"


class TooManyShares(Refusal):
    status, code = 409, "too_many_shares"


class BodyTooLarge(Refusal):
    status, code = 413, "body_too_large"


class UnsupportedMediaType(Refusal):
    status, code = 415, "unsupported_media_type"


class InvalidRequest(Refusal):
    status, code = 422, "invalid_request"

    def __init__(self, detail: str, *field: str | int) -> None:
        super().__init__(detail, [Fault(field, detail)])

    @classmethod
    def of(cls, faults: Sequence[Fault]) -> Self:
        refusal = cls(faults[0].message)
        refusal.faults = faults
        return refusal


class InvalidFile(Refusal):
    status, code = 422, "invalid_file"

    def __init__(self, detail: str, line: int | None = None) -> None:
        super().__init__(detail if line is None else f"Line {line}: {detail}")


class UnknownDictionary(Refusal):
    status, code = 422, "unknown_dictionary"


class TooHard(Refusal):
    status, code = 422, "too_hard"


class WordsDoNotFit(Refusal):
    status, code = 422, "words_do_not_fit"


class InternalError(Refusal):
    status, code = 500, "internal_error"


class Busy(Refusal):
    status, code = 503, "busy"


class StoreUnavailable(Refusal):
    status, code = 503, "store_unavailable"


class StoreFull(Refusal):
    status, code = 507, "store_full"


class InField:
    """Puts the faults of any refusal inside this field: `with InField("word"): ...`."""

    __slots__ = ("_field",)

    def __init__(self, *field: str | int) -> None:
        self._field = field

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, Refusal):
            error.faults = [Fault(self._field + at, message) for at, message in error.faults]


def read_each(read: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Like `map`, but a refusal names every item that is invalid."""
    results: list[Result] = []
    faults: list[Fault] = []
    for number, item in enumerate(items):
        try:
            results.append(read(item))
        except InvalidRequest as invalid:
            faults += [Fault((number, *at), message) for at, message in invalid.faults]
            if len(faults) >= MAX_FAULTS:
                break
    if faults:
        raise InvalidRequest.of(faults)
    return results


def quoted(text: str) -> str:
    """Shortens a user's text and escapes its control characters, so that a message can hold it."""
    return repr(text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH] + "…")
