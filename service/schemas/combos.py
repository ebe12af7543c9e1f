"""Registering and listing combos."""

import base64
import json
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, Field, field_validator
from pydantic_core import to_json
from typing_extensions import TypeAliasType, TypedDict

from service.combos import keymap, notations
from service.combos.listing import Place
from service.combos.notations import KeyReader, NotationName, label_of, unknown_names
from service.combos.registration import WrittenCombo
from service.errors import InvalidRequest
from service.reasons import in_words
from service.schemas.fields import (
    KEYMAP_PATTERN,
    Keys,
    ListOrStream,
    Query,
    Request,
    Stream,
    Strings,
    doc,
    split_at_commas,
)

DEFAULT_KEYMAP = "default"

_MAX_FALLBACKS = 16

Name = Annotated[str, Field(pattern=KEYMAP_PATTERN)]
KeymapName = Annotated[Name, doc("The keymap: any name. An unknown one is empty.")]
Replace = Annotated[bool, doc("Whether to change the text of keys that already have another.")]


Notation = TypeAliasType(
    "Notation",
    Annotated[
        NotationName,
        doc(
            "How keys are written: `printed` as on keycaps and in manuals, an editor's own way, or "
            "a browser's `KeyboardEvent.code`."
        ),
    ],
)
Platform = TypeAliasType("Platform", Annotated[notations.Platform, doc("An operating system.")])
Fallbacks = Annotated[
    list[Name], doc("Further keymaps to look in. The earliest wins.", max_length=_MAX_FALLBACKS)
]
UnknownKeys = Annotated[
    list[str], doc("Names that the default notation kept without knowing them. Try a `notation`.")
]
Args = Annotated[Any, doc("Any JSON, kept with the text.")]


class PlatformField(BaseModel):
    platform: Annotated[
        Platform | None,
        doc("Makes `Mod` and `CmdOrCtrl` Ctrl or Meta, and gives each combo a `label`."),
    ] = None


class KeyFields(PlatformField):
    notation: Annotated[
        Notation | None, doc("Without it, keys are written as `Ctrl+K Ctrl+C`.")
    ] = None

    @property
    def reader(self) -> KeyReader:
        return KeyReader(self.notation, self.platform)


class ComboEntry(Request):
    """Keys, and what they stand for."""

    keys: Annotated[Keys, doc("The keys to press.")]
    text: Annotated[str, doc("What the keys resolve to.", min_length=1)]
    when: Annotated[str | None, doc("A condition, in the syntax of VS Code's when clauses.")] = None
    args: Args = None
    unbind: Annotated[
        bool,
        doc(
            "Never matches, but hides combos with this text in later keymaps. `keys` may be empty."
        ),
    ] = False

    @property
    def entry(self) -> WrittenCombo:
        return WrittenCombo(self.keys, self.text, self.when, self.args, self.unbind)


class ComboRequest(KeyFields, ComboEntry):
    """A combo to register. It may be a prefix of another."""

    keymap: KeymapName = DEFAULT_KEYMAP
    replace: Replace = False


class ComboChanges(KeyFields, Request):
    """What to change. A field that is left out stays as it is."""

    keys: Annotated[Keys | None, doc("The keys to press.")] = None
    text: Annotated[Annotated[str, Field(min_length=1)] | None, doc("What they resolve to.")] = None
    when: Annotated[str | None, doc("Its condition. Null removes it.")] = None
    args: Annotated[Any, doc("Any JSON, kept with the text. Null removes it.")] = None
    unbind: Annotated[bool | None, doc("Whether it only hides other combos.")] = None

    @property
    def changes(self) -> dict[str, Any]:
        sent = {name: getattr(self, name) for name in WrittenCombo._fields}
        cleared = self.model_fields_set & {"when", "args"}
        return {name: value for name, value in sent.items() if value is not None or name in cleared}


class BulkRequest(KeyFields, Request):
    """Combos to register: all of them, or none."""

    keymap: KeymapName = DEFAULT_KEYMAP
    combos: Annotated[list[ComboEntry], doc("They may not contradict each other.", fail_fast=True)]
    replace: Replace = False
    clear: Annotated[bool, doc("Whether these become the whole keymap.")] = False
    remove: Annotated[Strings | None, doc("The ids of combos to delete in the same step.")] = None


class PlatformQuery(PlatformField, Query):
    pass


class PageQuery(PlatformQuery):
    limit: Annotated[int, doc("The most on a page.", ge=1, le=1000)] = 100
    cursor: Annotated[str | None, doc("The `next_cursor` of the page before.")] = None

    @property
    def after(self) -> Place | None:
        return _place_in(self.cursor) if self.cursor else None


class ComboQuery(KeyFields, PageQuery):
    keymap: KeymapName = DEFAULT_KEYMAP
    prefix: Annotated[str | None, doc("Only combos that start with these strokes.")] = None
    text: Annotated[str | None, doc("Only combos with exactly this text.")] = None
    q: Annotated[str | None, doc("Only combos whose text has this in it, in any case.")] = None
    fallbacks: Annotated[
        list[Name],
        doc("Keymaps to merge in, less what is unbound.", max_length=_MAX_FALLBACKS),
    ] = Field(default_factory=list)

    _split = field_validator("fallbacks", mode="before")(split_at_commas)


class KeymapQuery(Query):
    keymap: Annotated[Name, doc("The keymap to empty.", examples=["editor"])]


class ShownCombo(TypedDict):
    """Keys, and the text that they resolve to."""

    id: Annotated[str, doc("Stays the same when it is edited.")]
    keys: Annotated[list[str], doc("The strokes, in their standard spelling.")]
    text: Annotated[str, doc("What they resolve to.")]
    keymap: Annotated[str, doc("The keymap that it is in.")]
    when: Annotated[str | None, doc("The condition under which it counts, if any.")]
    args: Args
    unbind: Annotated[bool, doc("Whether it only hides other combos.")]
    label: Annotated[str | None, doc("The keys as the `platform` prints them, if one was given.")]
    unknown_keys: Annotated[
        list[str], doc("Names in `keys` that are no known key. They may be typing mistakes.")
    ]
    etag: Annotated[str, doc("Send it as `If-Match`, so as not to undo someone else's edit.")]
    unusable: Annotated[str | None, doc("Why it never fires, if it is a file's entry at fault.")]


class ComboPage(TypedDict):
    """A page of a keymap."""

    combos: Annotated[ListOrStream[ShownCombo], doc("In order of their keys.")]
    next_cursor: Annotated[str | None, doc("Gets the next page; null on the last.")]


class BulkResult(TypedDict):
    """What a bulk registration left in the keymap."""

    combos: Annotated[
        ListOrStream[ShownCombo], doc("One for each distinct entry, in the order given.")
    ]
    prefixes: Annotated[
        ListOrStream[ShownCombo], doc("The keymap's combos that a longer one starts with.")
    ]
    unknown_keys: UnknownKeys


def show_combo(combo: keymap.Combo, platform: notations.Platform | None) -> ShownCombo:
    return {
        "id": combo.id,
        "keys": list(combo.keys),
        "text": combo.text,
        "keymap": combo.keymap,
        "when": combo.when.text if combo.when else None,
        "args": combo.args and json.loads(combo.args),
        "unbind": combo.unbind,
        "label": label_of(combo.keys, platform) if platform else None,
        "unknown_keys": unknown_names(combo.keys),
        "etag": combo.etag,
        "unusable": in_words(combo.unusable.cause) if combo.unusable else None,
    }


def encode_combo(combo: keymap.Combo, platform: notations.Platform | None) -> bytes:
    """`args` goes in as it is stored, since as objects it can take twenty times the memory."""
    if not combo.args:
        return to_json(show_combo(combo, platform))
    encoded = to_json(show_combo(combo._replace(args=None), platform) | {"etag": combo.etag})
    return encoded.replace(b'"args":null', b'"args":' + combo.args.encode(), 1)


def show_combos(
    combos: Iterable[keymap.Combo], platform: notations.Platform | None, held_bytes: int = 0
) -> Stream[ShownCombo]:
    return Stream((encode_combo(combo, platform) for combo in combos), held_bytes)


def cursor_at(place: Place) -> str:
    text = f"after {' '.join(place.keys)}" + (f"\t{place.last}" if place.last else "")
    return base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def _place_in(cursor: str) -> Place:
    try:
        text, _, last = base64.urlsafe_b64decode(cursor + "==").decode().partition("\t")
    except ValueError:
        text = ""
    if not text.startswith("after "):
        raise InvalidRequest("bad_cursor", "cursor")
    return Place(tuple(text.split()[1:]), last or None)
