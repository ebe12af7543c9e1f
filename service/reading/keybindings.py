"""Reads VS Code's keybindings.json, or an extension's package.json."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

import pyjson5

from service.combos.notations import KeyReader, Platform
from service.combos.registration import WrittenCombo
from service.combos.vscode_keys import vscode_keys
from service.errors import (
    Cause,
    InvalidFile,
    InvalidRequest,
    because,
    excerpt,
    with_values,
)
from service.limits import Limits
from service.reading.text import UploadedFile, decode

_MAX_DEPTH = 64
_PLATFORM_FIELDS: dict[Platform | None, str] = {"mac": "mac", "linux": "linux", "windows": "win"}
_KEY_FIELDS = ("key", *_PLATFORM_FIELDS.values())
_CURE = because("send_keybindings")


class Keybinding(NamedTuple):
    number: int  # This is its place in the file's list, from 1.
    command: str
    written: WrittenCombo


class Keybindings(NamedTuple):
    entries: list[Keybinding]
    skipped_count: int  # These entries have no key on the platform.


def read_keybindings(file: UploadedFile, reader: KeyReader, limits: Limits) -> Keybindings:
    items = _items_in(decode(file).text)
    entries = []
    for number, item in enumerate(items, 1):
        try:
            written = _entry(item, reader.platform)
        except InvalidRequest as error:
            command = item.get("command") if isinstance(item, dict) else None
            raise in_entry(error.cause, number, command) from None
        if written:
            if not reader.notation and isinstance(item.get("spelling"), str):
                written = _with_spelling(written, item["spelling"], limits)
            entries.append(Keybinding(number, item["command"], written))
    if items and not entries and not any(item.get(name) for item in items for name in _KEY_FIELDS):
        raise InvalidFile("no_entry_has_a_key", cure=_CURE)
    return Keybindings(entries, len(items) - len(entries))


def in_entry(cause: Cause, number: int, command: object) -> InvalidFile:
    """Makes a refusal that says which entry of the file is at fault."""
    if command and isinstance(command, str):
        cause = with_values(cause, command=excerpt(command))
    return InvalidFile.of(cause=with_values(cause, entry=number))


def _items_in(text: str) -> list[Any]:
    if text.lstrip().startswith("<"):
        if re.search(r"<keymap[\s>]", text):
            raise InvalidFile("keymap_of_another_editor", editor="JetBrains", cure=_CURE)
        raise InvalidFile("keymap_is_xml", cure=_CURE)
    content = _json_in(text)
    if isinstance(content, dict) and isinstance(content.get("contributes"), dict):
        content = content["contributes"].get("keybindings")
        content = [content] if isinstance(content, dict) else content
    if not isinstance(content, list):
        raise InvalidFile("no_keybindings", cure=_CURE)
    if editor := next(filter(None, map(_other_editor, content)), None):
        raise InvalidFile("keymap_of_another_editor", editor=editor, cure=_CURE)
    return content


def _json_in(text: str) -> Any:
    try:
        content = pyjson5.decode(text, maxdepth=_MAX_DEPTH)
        json.dumps(content, ensure_ascii=False).encode()  # This fails on a lone surrogate.
    except (pyjson5.Json5Exception, ValueError, OverflowError) as error:
        position = re.search(r"near (\d+)", str(error.args[:1]))
        line = text.count("\n", 0, int(position[1])) + 1 if position else None
        raise InvalidFile("keymap_not_json", line=line) from None
    return content


def _other_editor(item: Any) -> str | None:
    if not isinstance(item, dict) or "key" in item:
        return None
    if "command" not in item:
        return "Zed" if isinstance(item.get("bindings"), dict) else None
    return "Sublime Text" if isinstance(item.get("keys"), list) else None


def _entry(item: Any, platform: Platform | None) -> WrittenCombo | None:
    """Returns None for an entry that has no key on the platform."""
    if not isinstance(item, dict) or not isinstance(item.get("command"), str):
        raise InvalidRequest("bad_keybinding")
    own = _PLATFORM_FIELDS.get(platform, "key")
    for name in ("key", own, "when"):
        if not isinstance(item.get(name), str | None):
            raise InvalidRequest("keybinding_field_not_text", field=name)
    key = item.get(own) or item.get("key") or ""
    unbind = item["command"].startswith("-") and item.get("unbind") is not False
    # An unbinding with no key covers every key, unless it was meant for another platform.
    if not key.strip() and (not unbind or (not key and any(map(item.get, _KEY_FIELDS)))):
        return None
    return WrittenCombo(key, item["command"][unbind:], item.get("when"), item.get("args"), unbind)


def _with_spelling(entry: WrittenCombo, spelling: str, limits: Limits) -> WrittenCombo:
    """Restores the keys that an export renamed, unless someone has edited `key` since."""
    reader = KeyReader(commas_part_strokes=False)
    with suppress(InvalidRequest):
        if vscode_keys(reader.read(spelling, limits.max_combo_strokes)) == entry.keys:
            return entry._replace(keys=spelling)
    return entry
