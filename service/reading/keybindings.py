"""Reads VS Code's keybindings.json, or an extension's package.json."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple

import pyjson5

from service.combos.editing import KEY_FIELDS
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
_TEXT_FIELDS = (*KEY_FIELDS, "command", "when", "spelling")
_CURE = because("send_keybindings")


class Keybinding(NamedTuple):
    number: int  # This is its place in the file's list, from 1.
    source: object  # This is the entry as the file has it.
    written: WrittenCombo
    fault: Cause | None = None


class Keybindings(NamedTuple):
    entries: list[Keybinding]
    skipped_count: int  # These entries have no key on the platform.


def read_keybindings(file: UploadedFile, reader: KeyReader, limits: Limits) -> Keybindings:
    items = _items_in(decode(file).text)
    entries = []
    for number, item in enumerate(items, 1):
        fields = item if isinstance(item, dict) else {}
        fault = _fault_in(fields, reader.platform)
        # What is sound in an entry at fault is kept too, so that it can be listed.
        fields = {k: v for k, v in fields.items() if isinstance(v, str) or k not in _TEXT_FIELDS}
        written = _entry(fields, reader.platform)
        if not reader.notation and "spelling" in fields:
            written = _with_spelling(written, fields["spelling"], limits)
        if fault or _is_for_the_platform(written, fields):
            entries.append(Keybinding(number, item, written, fault))
    if items and not entries and not any(item.get(name) for item in items for name in KEY_FIELDS):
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


def _fault_in(item: dict[str, Any], platform: Platform | None) -> Cause | None:
    if not isinstance(item.get("command"), str):
        return because("bad_keybinding")
    for name in ("key", _PLATFORM_FIELDS.get(platform, "key"), "when"):
        if not isinstance(item.get(name), str | None):
            return because("keybinding_field_not_text", field=name)
    return None


def _entry(item: dict[str, Any], platform: Platform | None) -> WrittenCombo:
    key = item.get(_PLATFORM_FIELDS.get(platform, "key")) or item.get("key") or ""
    command = item.get("command", "")
    unbind = command.startswith("-") and item.get("unbind") is not False
    return WrittenCombo(key, command[unbind:], item.get("when"), item.get("args"), unbind)


def _is_for_the_platform(entry: WrittenCombo, item: dict[str, Any]) -> bool:
    """An unbinding with no key covers every key, unless it was meant for another platform."""
    if str(entry.keys).strip():
        return True
    return entry.unbind and bool(entry.keys or not any(map(item.get, KEY_FIELDS)))


def _with_spelling(entry: WrittenCombo, spelling: str, limits: Limits) -> WrittenCombo:
    """Restores the keys that an export renamed, unless someone has edited `key` since."""
    reader = KeyReader(commas_part_strokes=False)
    with suppress(InvalidRequest):
        if vscode_keys(reader.read(spelling, limits.max_combo_strokes)) == entry.keys:
            return entry._replace(keys=spelling)
    return entry
