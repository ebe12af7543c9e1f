"""Works out what registering combos changes in a keymap."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from service.errors import MAX_FAULTS, ComboExists, Fault, InvalidRequest, quoted, read_each
from service.solver.budget import MICROSECOND, Budget
from service.solver.combos.keymap import Change, Combo, Keymap
from service.solver.combos.keys import Keys


class _Written(Protocol):
    @property
    def keys(self) -> str | Sequence[str]: ...


Entry = TypeVar("Entry", bound=_Written)


def read_entries(
    read: Callable[[Entry], Combo], entries: Sequence[Entry], budget: Budget
) -> list[Combo]:
    budget.spend_on_input(sum(5 + len(entry.keys) for entry in entries) * MICROSECOND)
    combos = read_each(read, entries)
    _check_consistent(combos)
    return combos


def _check_consistent(combos: Sequence[Combo]) -> None:
    """Refuses entries that give the same keys different texts, pointing at the later ones."""
    first_with: dict[Keys, int] = {}
    faults: list[Fault] = []
    for at, combo in enumerate(combos):
        first = first_with.setdefault(combo.keys, at)
        if combos[first].text != combo.text and len(faults) < MAX_FAULTS:
            message = (
                f"Entries {first} and {at} give {quoted(' '.join(combo.keys))} different texts. "
                "Keep one of them."
            )
            faults.append(Fault(f"/{at}/keys", message))
    if faults:
        raise InvalidRequest.of(faults)


def plan_registration(
    keymap: Keymap,
    combos: Sequence[Combo],
    pointer_to: Callable[[int], str],
    *,
    replace: bool,
    clear: bool = False,
) -> Change:
    """Keys that are there already keep their id. With `clear`, all other keys go."""
    put: dict[Keys, Combo] = {}
    conflicts: list[Fault] = []
    for at, combo in enumerate(combos):
        old = keymap.get(combo.keys)
        if old is None:
            put.setdefault(combo.keys, combo)
        elif old.text == combo.text:
            continue
        elif replace or clear:
            put[combo.keys] = old._replace(text=combo.text)
        elif len(conflicts) < MAX_FAULTS:
            message = f"{quoted(' '.join(old.keys))} already has the text {quoted(old.text)}."
            conflicts.append(Fault(pointer_to(at), message))
    if conflicts:
        raise ComboExists(f"{conflicts[0].message} Set `replace` to change it.", conflicts)
    if not clear:
        return Change(list(put.values()))
    kept = {combo.keys for combo in combos}
    return Change(list(put.values()), [keys for keys in keymap if keys not in kept])
