"""Looking keys up: resolve, scan and batch."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypeAliasType, TypedDict

from service.combos import events, keymap, resolve
from service.combos.notations import KeyReader, Platform
from service.combos.resolve import MAX_INACTIVE, MAX_NEXT, MAX_SIMILAR, Resolution
from service.combos.scan import MAX_STROKES, Occurrence
from service.errors import TooHard
from service.schemas.combos import (
    DEFAULT_KEYMAP,
    Fallbacks,
    KeyFields,
    KeymapName,
    ShownCombo,
    UnknownKeys,
    encode_combo,
    show_combo,
)
from service.schemas.fields import FileQuery, Keys, ListOrStream, Request, Stream, doc
from service.solver.budget import Budget

_STEPS_PER_BYTE = 4
_OCCURRENCE_BYTES = 150


Preference = TypeAliasType(
    "Preference",
    Annotated[
        resolve.Preference,
        doc(
            "What wins where one combo starts another. `longest`: the longer, if its keys come. "
            "`precedence`: as in VS Code, the one in the earliest keymap, and there the latest."
        ),
    ],
)


class KeyEvent(Request):
    """A browser's `keydown` event."""

    key: Annotated[str, doc("Its `key`: what it typed, or a name.", max_length=32)] = ""
    code: Annotated[
        str, doc("Its `code`: the physical key.", max_length=32, pattern="^[A-Za-z0-9]*$")
    ] = ""
    ctrl: Annotated[bool, doc("Its `ctrlKey`.")] = False
    alt: Annotated[bool, doc("Its `altKey`.")] = False
    shift: Annotated[bool, doc("Its `shiftKey`.")] = False
    meta: Annotated[bool, doc("Its `metaKey`.")] = False
    alt_graph: Annotated[bool, doc('Its `getModifierState("AltGraph")`.')] = False
    composing: Annotated[bool, doc("Its `isComposing`. Such an event is typing.")] = False
    key_code: Annotated[
        int,
        doc(
            "Its `keyCode`. It gives the layout's own letter when Option has changed the "
            "character, and is 229 when an input method has taken the key.",
            ge=0,
            le=2**32 - 1,
        ),
    ] = 0

    @property
    def event(self) -> events.Keydown:
        return events.Keydown(
            self.key,
            self.code,
            self.ctrl,
            self.alt,
            self.shift,
            self.meta,
            self.alt_graph,
            self.composing,
            self.key_code,
        )


class LayeredRequest(KeyFields, Request):
    keys: Annotated[Keys | None, doc("The keys that were pressed. Give these or `events`.")] = None
    keymap: KeymapName = DEFAULT_KEYMAP
    fallbacks: Fallbacks = Field(default_factory=list)
    context: Annotated[dict[str, Any], doc("What conditions are tested against.")] = Field(
        default_factory=dict
    )
    events: Annotated[
        Annotated[list[KeyEvent], Field(max_length=MAX_STROKES, fail_fast=True)] | None,
        doc("A browser's key events as they came, in place of `keys`, from any keyboard layout."),
    ] = None
    prefer: Annotated[Preference, doc("What wins where one combo starts another.")] = "longest"

    @property
    def facts(self) -> dict[str, Any]:
        """VS Code's keymaps ask for the platform by these names."""
        platform = {f"is{self.platform.title()}": True} if self.platform else {}
        return platform | self.context


class ResolveRequest(LayeredRequest):
    """Keys to look up."""

    any_order: Annotated[
        bool,
        doc("Whether a combo with the same keys in another order matches, if it is the only one."),
    ] = False
    explain: Annotated[bool, doc("Whether to list the `inactive` combos.")] = False


class ResolveResult(TypedDict):
    """What some keys mean."""

    keys: Annotated[
        list[str], doc("The strokes as they matched; on a miss, as a recorder should save them.")
    ]
    found: Annotated[bool, doc("Whether a combo matches.")]
    combo: Annotated[ShownCombo | None, doc("The match, if any.")]
    next: Annotated[
        list[str], doc(f"Strokes that continue toward a longer combo: sorted, {MAX_NEXT} at most.")
    ]
    similar: Annotated[
        list[ShownCombo],
        doc(f"On a miss, up to {MAX_SIMILAR} combos with these keys in another order or grouping."),
    ]
    truncated: Annotated[bool, doc("Whether `next`, `similar` or `inactive` was cut short.")]
    unknown_keys: UnknownKeys
    inactive: Annotated[
        list[ShownCombo] | None,
        doc(
            f"With `explain`, up to {MAX_INACTIVE} combos that have or continue these keys, "
            "but whose conditions don't hold."
        ),
    ]


def show_resolution(resolution: Resolution, reader: KeyReader, budget: Budget) -> ResolveResult:
    def shown(combos: Sequence[keymap.Combo]) -> list[ShownCombo]:
        for each in combos:
            budget.spend(each.written_size * _STEPS_PER_BYTE)
        return [show_combo(each, reader.platform) for each in combos]

    keys, combo, following, similar, inactive, truncated = resolution
    return {
        "keys": list(keys),
        "found": combo is not None,
        "combo": show_combo(combo, reader.platform) if combo else None,
        "next": following,
        "similar": shown(similar),
        "truncated": truncated,
        "unknown_keys": reader.unknown_among(keys),
        "inactive": None if inactive is None else shown(inactive),
    }


class ScanRequest(LayeredRequest):
    """A stream of strokes to find combos in."""

    times_ms: Annotated[
        Annotated[
            list[Annotated[float, Field(allow_inf_nan=False)]],
            Field(max_length=MAX_STROKES, fail_fast=True),
        ]
        | None,
        doc("When each stroke came, in milliseconds, never decreasing."),
    ] = None
    timeout_ms: Annotated[
        int, doc("A longer gap between two strokes of a combo breaks it.", ge=0, le=10**12)
    ] = 1000
    final: Annotated[bool, doc("False if more strokes may follow.")] = True


class ScanMatch(TypedDict):
    """A combo in the stream."""

    combo: Annotated[ShownCombo, doc("The combo.")]
    start: Annotated[int, doc("The index of its first stroke.")]
    end: Annotated[int, doc("The index after its last stroke.")]


class ScanResult(TypedDict):
    """The combos in a stream."""

    matches: Annotated[ListOrStream[ScanMatch], doc("In order, and never overlapping.")]
    pending_from: Annotated[
        int,
        doc(
            "Send the stream again from this index when more strokes come. "
            "It is the number of strokes if nothing is pending."
        ),
    ]


def show_matches(
    found: Sequence[Occurrence], platform: Platform | None, max_bytes: int, budget: Budget
) -> Stream[ScanMatch]:
    """Encodes each combo once, however often it occurs."""
    encoded: dict[str, bytes] = {}
    size = 0
    for combo, _, _ in found:
        if combo.id not in encoded:
            budget.spend(combo.written_size * _STEPS_PER_BYTE)
            encoded[combo.id] = encode_combo(combo, platform)
        size += len(encoded[combo.id])
        if size > max_bytes:
            raise TooHard("matches_too_large", most=max_bytes)
    matches = (
        b'{"combo":%b,"start":%d,"end":%d}' % (encoded[combo.id], start, end)
        for combo, start, end in found
    )
    return Stream(matches, _OCCURRENCE_BYTES * len(found) + sum(map(len, encoded.values())))


class BatchQuery(FileQuery):
    any_order: Annotated[
        bool, doc("Whether keys match in any order. An exact order wins either way.")
    ] = True


class BatchResult(TypedDict):
    """The answers to a batch file."""

    answers: Annotated[ListOrStream[str | None], doc("For each look-up its text, or null.")]


def show_batch(answers: list[str | None]) -> BatchResult:
    batches = (to_json(answers[at : at + 100])[1:-1] for at in range(0, len(answers), 100))
    return {"answers": Stream(batches, 16 * len(answers))}
