"""A set of combos, indexed so that no look-up slows as it grows.

A thread may read a keymap while a small change is made to it, so readers never loop over a dict.
"""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from operator import attrgetter
from sys import getsizeof
from typing import NamedTuple

from pydantic_core import to_json

from service.combos.conditions import ALWAYS, NO_CONDITION, Condition, Tree
from service.combos.keys import Keys, bag_of
from service.errors import Cause

# These are the measured bytes that the indexes add for each combo and for each trie node.
_COMBO_BYTES = 450
_NODE_BYTES = 250
_MANY_CHILDREN = 200  # A node with more children than this keeps them sorted.


class Unusable(NamedTuple):
    """What a combo keeps of a file's entry that could not be understood."""

    cause: Cause
    entry: str  # It is JSON, which an export gives back as it is.


class Combo(NamedTuple):
    id: str
    keys: Keys  # They are empty only if it unbinds its text from every key.
    text: str
    keymap: str
    when: Condition | None = None
    args: str | None = None  # They are kept as JSON.
    unbind: bool = False
    order: int = 0  # A combo that was registered later has a higher number.
    unusable: Unusable | None = None  # With this, it neither fires nor unbinds.

    @property
    def etag(self) -> str:
        return f'"{self.digest():016x}"'

    def digest(self, salt: str = "") -> int:
        """It depends only on what can be edited, so it is the same on every replica."""
        entry = self.unusable and self.unusable.entry
        parts = (salt, self.keys, self.text, self.condition.text, self.args, self.unbind, entry)
        return int.from_bytes(blake2b(to_json(parts), digest_size=8).digest())

    @property
    def is_an_unbinding(self) -> bool:
        return self.unbind and not self.unusable

    @property
    def tree(self) -> Tree:
        return self.when.tree if self.when else ALWAYS

    @property
    def condition(self) -> Condition:
        return self.when or NO_CONDITION

    @property
    def slot(self) -> tuple[Keys, Condition, str | None]:
        """Two registrations with the same slot are the same combo. An unusable one has its own."""
        mark = f"\0{self.id}" if self.unusable else self.text if self.unbind else None
        return self.keys, self.condition, mark

    @property
    def size(self) -> int:
        """Estimates the bytes that it takes in a keymap, not counting the trie's nodes."""
        return self._size_without_condition + self.condition.size

    @property
    def written_size(self) -> int:
        """Estimates the bytes that it takes in an answer."""
        return self._size_without_condition + len(self.condition.text)

    @property
    def _size_without_condition(self) -> int:
        texts = getsizeof(self.text) + getsizeof("".join(self.keys)) + len(self.args or "")
        texts += _COMBO_BYTES + getsizeof(self.unusable.entry) if self.unusable else 0
        return _COMBO_BYTES + texts + 16 * len(self.keys)


def keymap_of(combo_id: str) -> str:
    """An id ends in its keymap's name, so that no store needs an index of ids."""
    return combo_id.partition(".")[2]


class Change(NamedTuple):
    put: Sequence[Combo] = ()  # Each replaces the combo with the same id, if there is one.
    remove: Sequence[Combo] = ()


class Node:
    """A node of the trie. It stands for a sequence of strokes that some combo starts with."""

    __slots__ = ("_sorted", "children", "combos")

    def __init__(self) -> None:
        self.children: dict[str, Node] = {}
        self.combos: tuple[Combo, ...] = ()  # They are in the order of registration.
        self._sorted: list[str] | None = None

    def sorted_children(self, least: str = "") -> Iterator[tuple[str, "Node"]]:
        """Yields the children in order of stroke, starting at the stroke `least`."""
        strokes = self._sorted or sorted(self.children)
        at = bisect_left(strokes, least)
        while some := strokes[at : at + _MANY_CHILDREN]:
            yield from ((s, child) for s in some if (child := self.children.get(s)))
            at += _MANY_CHILDREN

    def add_child(self, stroke: str) -> None:
        self.children[stroke] = Node()
        if self._sorted is not None:
            insort(self._sorted, stroke)
        elif len(self.children) > _MANY_CHILDREN:
            self._sorted = sorted(self.children)

    def remove_child(self, stroke: str) -> None:
        del self.children[stroke]
        if self._sorted is not None:
            del self._sorted[bisect_left(self._sorted, stroke)]

    def descend(self, least: Keys = ()) -> Iterator["Node"]:
        """Yields this node and all below it in order of keys, starting at the keys `least`."""
        if not least:
            yield self
        # Recursive generators would pass each node up through all its ancestors, so use a stack.
        branches = [(self.sorted_children(least[0] if least else ""), least)]
        while branches:
            children, least = branches[-1]
            stroke, node = next(children, ("", None))
            if node is None:
                branches.pop()
                continue
            rest = least[1:] if least and stroke == least[0] else ()
            if not rest:
                yield node
            if node.children:
                branches.append((node.sorted_children(rest[0] if rest else ""), rest))


class Keymap:
    def __init__(self, combos: Iterable[Combo] = ()) -> None:
        self.root = Node()
        self.size = 0  # This estimates its memory, in bytes.
        self.last_order = 0
        self.unbinds: dict[str, dict[str, Combo]] = {}  # They are grouped by text, then by id.
        self._digest = 0  # It is the XOR of a digest of each combo, so a change updates it at once.
        self._by_id: dict[str, Combo] = {}
        self._by_bag: dict[str, list[Keys]] = {}
        self._prefixes: list[Keys] = []  # These keys have a combo and start a longer one.
        # With sorted input, each insertion into a sorted index is a cheap append.
        for combo in sorted(combos, key=attrgetter("keys", "order")):
            self._put(combo)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[Combo]:
        return iter(list(self._by_id.values()))

    @property
    def etag(self) -> str:
        return f'"{self._digest:016x}"'

    def with_id(self, combo_id: str) -> Combo | None:
        return self._by_id.get(combo_id)

    def node_at(self, keys: Keys) -> Node | None:
        nodes = self._nodes_along(keys)
        return nodes[-1] if len(nodes) > len(keys) else None

    def at(self, keys: Keys) -> tuple[Combo, ...]:
        node = self.node_at(keys)
        return node.combos if node else ()

    def with_bag(self, bag: str) -> Sequence[Keys]:
        return self._by_bag.get(bag, ())

    def prefixes(self) -> Iterator[Combo]:
        """Returns the combos whose keys are the start of a longer combo's."""
        combos = (combo for keys in self._prefixes.copy() for combo in self.at(keys))
        return (combo for combo in combos if not (combo.unbind or combo.unusable))

    def growth(self, change: Change) -> int:
        """Returns the most bytes that the change could add."""
        gone = [*filter(None, (self.with_id(combo.id) for combo in change.put)), *change.remove]
        new_nodes = (
            stroke
            for combo in change.put
            for stroke in combo.keys[len(self._nodes_along(combo.keys)) - 1 :]
        )
        added = sum(combo.size for combo in change.put) + sum(map(_node_size, new_nodes))
        return added - sum(combo.size for combo in gone)

    def apply(self, change: Change) -> None:
        # Put before removing, so that a reader in another thread never misses a combo that stays.
        for combo in change.put:
            self._put(combo)
        for combo in change.remove:
            self._unlink(self._by_id.pop(combo.id))

    def rebuilt_with(self, change: Change) -> "Keymap":
        """Returns a new keymap with the change applied, and leaves this one as it is."""
        combos = self._by_id | {combo.id: combo for combo in change.put}
        for combo in change.remove:
            del combos[combo.id]
        return Keymap(combos.values())

    def _put(self, combo: Combo) -> None:
        keys, node, old = combo.keys, self.root, self._by_id.get(combo.id)
        if old is combo:
            return
        for depth, stroke in enumerate(keys):
            if stroke not in node.children:
                if node.combos and not node.children:
                    insort(self._prefixes, keys[:depth])
                node.add_child(stroke)
                self.size += _node_size(stroke)
            node = node.children[stroke]
        if not node.combos:
            insort(self._by_bag.setdefault(bag_of(keys), []), keys)
            if node.children:
                insort(self._prefixes, keys)
        at = bisect_right(node.combos, combo.order, key=attrgetter("order"))
        if old and old.keys == keys and old.order == combo.order:
            at = [each.id for each in node.combos].index(old.id)  # Old records can share an order.
        node.combos = (*node.combos[:at], combo, *node.combos[at:])
        self._by_id[combo.id] = combo
        if combo.is_an_unbinding:
            self.unbinds.setdefault(combo.text, {})[combo.id] = combo
        self.size += combo.size
        self._digest ^= combo.digest(f"{combo.id} {combo.order}")
        self.last_order = max(self.last_order, combo.order)
        if old:
            self._unlink(old)

    def _unlink(self, combo: Combo) -> None:
        """Takes a combo out of every index but the one by id."""
        self.size -= combo.size
        self._digest ^= combo.digest(f"{combo.id} {combo.order}")
        keys, nodes = combo.keys, self._nodes_along(combo.keys)
        if self.unbinds.get(combo.text, {}).get(combo.id) is combo:
            del self.unbinds[combo.text][combo.id]
            if not self.unbinds[combo.text]:
                del self.unbinds[combo.text]
        node = nodes.pop()
        node.combos = tuple([other for other in node.combos if other is not combo])
        if not node.combos:
            _discard(self._prefixes, keys)
            alike = self._by_bag[bag_of(keys)]
            _discard(alike, keys)
            if not alike:
                del self._by_bag[bag_of(keys)]
        while nodes and not node.children and not node.combos:
            node = nodes.pop()
            node.remove_child(keys[len(nodes)])
            self.size -= _node_size(keys[len(nodes)])
        if not node.children:
            _discard(self._prefixes, keys[: len(nodes)])

    def _nodes_along(self, keys: Keys) -> list[Node]:
        """Returns the nodes from the root along `keys`, as far as the trie has them."""
        nodes = [self.root]
        for stroke in keys:
            if not (child := nodes[-1].children.get(stroke)):
                break
            nodes.append(child)
        return nodes


Plan = Callable[[Keymap], Change]


def _node_size(stroke: str) -> int:
    return _NODE_BYTES + len(stroke)


def _discard(ordered: list[Keys], keys: Keys) -> None:
    at = bisect_left(ordered, keys)
    if at < len(ordered) and ordered[at] == keys:
        del ordered[at]
