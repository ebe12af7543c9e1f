"""Writes a keymap as VS Code's keybindings.json."""

import json
from collections.abc import Iterable, Iterator

from service.combos.keymap import Combo
from service.combos.vscode_keys import has_other_names, vscode_keys


def write_keybindings(combos: Iterable[Combo]) -> Iterator[bytes]:
    """Writes one entry on each line."""
    yield b"["
    for number, combo in enumerate(combos):
        unusable = combo.unusable
        entry = unusable.entry if unusable else json.dumps(_item(combo), ensure_ascii=False)
        yield f"{',' if number else ''}\n  {entry}".encode()
    yield b"\n]\n"


def _item(combo: Combo) -> dict[str, object]:
    item: dict[str, object] = {"key": vscode_keys(combo.keys)} if combo.keys else {}
    item["command"] = "-" * combo.unbind + combo.text
    if combo.when:
        item["when"] = combo.when.text
    if combo.args:
        item["args"] = json.loads(combo.args)
    if combo.text.startswith("-") and not combo.unbind:
        # We add this field, as VS Code reads every leading - as an unbinding.
        item["unbind"] = False
    if has_other_names(combo.keys):
        # We add this one too, as `?` and `Shift+/` are two keys to us and one to VS Code.
        item["spelling"] = " ".join(combo.keys)
    return item
