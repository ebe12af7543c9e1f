"""Every refusal that the service can give.

Clients see its `code`, which is its kind, and its cause as data: a `reason`, and the `values` that
the reason's sentence mentions. The sentences are in `data/reasons`.
"""

from collections.abc import Callable, Iterable, Sequence
from types import TracebackType
from typing import Any, ClassVar, NamedTuple, Self, TypedDict, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# The way to a field of the request, such as ("words", 3). The request itself is ().
FieldPath = tuple[str | int, ...]

MAX_FAULTS = 500  # One refusal names at most this many fields.

_EXCERPT_LENGTH = 40


class Cause(TypedDict):
    reason: str
    values: dict[str, Any]  # They are JSON, and may hold further causes.


def because(reason: str, /, **values: object) -> Cause:
    return {"reason": reason, "values": values}


def with_values(cause: Cause, /, **values: object) -> Cause:
    """Adds to a cause what its caller knows, such as the `line` or `sheet` where it was met."""
    return because(cause["reason"], **cause["values"] | values)


class Fault(NamedTuple):
    field: FieldPath
    cause: Cause


class Refusal(Exception):
    """A subclass is answered as its parent is, unless it sets these itself."""

    status: ClassVar[int]
    code: ClassVar[str]
    # Such a refusal is always about some field, even if that is the whole request.
    blames_a_field: ClassVar[bool] = False

    def __init__(self, reason: str, /, *field: str | int, **values: object) -> None:
        super().__init__(reason)
        self.cause = because(reason, **values)
        self.faults = [Fault(field, self.cause)] if field or self.blames_a_field else []

    @classmethod
    def of(cls, faults: Sequence[Fault] = (), cause: Cause | None = None) -> Self:
        """Makes a refusal that names any number of fields. Its cause defaults to the first's."""
        cause = cause or faults[0].cause
        refusal = cls(cause["reason"], **cause["values"])
        refusal.faults = list(faults)
        return refusal


class InvalidJson(Refusal):
    status, code = 400, "invalid_json"


class Unauthorized(Refusal):
    status, code = 401, "unauthorized"


class AnswersHidden(Refusal):
    status, code = 403, "answers_hidden"


class HintsHidden(Refusal):
    status, code = 403, "hints_hidden"


class ShareNotOpen(Refusal):
    status, code = 403, "share_not_open"


class KeysRequired(Refusal):
    status, code = 403, "keys_required"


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


class PreconditionFailed(Refusal):
    status, code = 412, "precondition_failed"


class BodyTooLarge(Refusal):
    status, code = 413, "body_too_large"


class UnsupportedMediaType(Refusal):
    status, code = 415, "unsupported_media_type"


class InvalidRequest(Refusal):
    status, code = 422, "invalid_request"
    blames_a_field = True


class InvalidFile(Refusal):
    status, code = 422, "invalid_file"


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
            error.faults = [Fault(self._field + at, cause) for at, cause in error.faults]


def read_each(read: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Like `map`, but a refusal names every item that is invalid."""
    results: list[Result] = []
    faults: list[Fault] = []
    for number, item in enumerate(items):
        try:
            results.append(read(item))
        except InvalidRequest as invalid:
            faults += [Fault((number, *at), cause) for at, cause in invalid.faults]
            if len(faults) >= MAX_FAULTS:
                break
    if faults:
        raise InvalidRequest.of(faults)
    return results


def excerpt(text: str) -> str:
    """Shortens a user's text for a cause, and replaces what JSON in UTF-8 can't hold."""
    start = text[:_EXCERPT_LENGTH].encode(errors="replace").decode()
    return start if len(text) <= _EXCERPT_LENGTH else start + "…"
