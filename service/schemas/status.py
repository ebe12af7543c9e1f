"""Health, usage, and the form of every error."""

from typing import Annotated, Any, Literal

from typing_extensions import TypeAliasType, TypedDict

from service.schemas.fields import doc

StoreKind = TypeAliasType(
    "StoreKind", Annotated[Literal["memory", "redis"], doc("Where data is kept.")]
)
KernelKind = TypeAliasType(
    "KernelKind",
    Annotated[
        Literal["compiled", "interpreted"],
        doc("`interpreted` means that it was installed with no C compiler, and is far slower."),
    ],
)


class Health(TypedDict):
    """The state of a healthy service."""

    status: Annotated[str, doc("Always `ok`: a service that is not answers 503.")]
    version: Annotated[str, doc("The release.")]
    store: Annotated[StoreKind, doc("The store in use.")]
    kernel: Annotated[KernelKind, doc("How the solver's hot loops run.")]
    durable: Annotated[
        bool | None,
        doc(
            "Whether an acknowledged write would outlive a crash of the service or of Redis. "
            "Null if Redis won't say."
        ),
    ]


class KindUsage(TypedDict):
    """What you have of one kind."""

    count: Annotated[int, doc("How many there are.")]
    bytes: Annotated[int, doc("What they count for against the cap.")]


class Usage(TypedDict):
    """What you have stored."""

    boards: Annotated[KindUsage, doc("Your boards.")]
    shares: Annotated[KindUsage, doc("Their shares.")]
    combos: Annotated[KindUsage, doc("The combos of all your keymaps.")]
    dictionaries: Annotated[KindUsage, doc("Your own dictionaries.")]
    bytes: Annotated[int, doc("The sum for all kinds.")]
    max_bytes: Annotated[int | None, doc("The cap on that sum; null if only Redis limits it.")]


Reason = Annotated[
    str,
    doc("A stable name for the cause. A later release may add others, so allow for any text."),
]
Values = Annotated[
    dict[str, Any], doc("What the sentence mentions, such as a `line` or the `most` allowed.")
]


class FieldProblem(TypedDict):
    """What is wrong with one field."""

    pointer: Annotated[str, doc("A JSON Pointer into the body, or `/name` for a parameter.")]
    message: Annotated[str, doc("What is wrong with it.")]
    reason: Reason
    values: Values


class Problem(TypedDict):
    """An error, as RFC 9457 describes."""

    type: Annotated[str, doc("Always `about:blank`; go by `code`.")]
    title: Annotated[str, doc("The name of the HTTP status.")]
    status: Annotated[int, doc("The HTTP status.")]
    code: Annotated[str, doc("A stable name for the error, such as `board_not_found`.")]
    detail: Annotated[str, doc("The cause and the cure, for people to read.")]
    errors: Annotated[list[FieldProblem], doc("The fields at fault, if any.")]
    reason: Reason
    values: Values
