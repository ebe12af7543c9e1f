"""A set of combos, indexed so that no look-up slows as it grows."""

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from sys import getsizeof
from typing import NamedTuple

from sortedcontainers import SortedList

from service.solver.combos.keys import Keys, bag_of

# Measured: what the indexes add for each combo, and at most for each of its strokes.
_COMBO_BYTES = 450
_NODE_BYTES = 250


class Combo(NamedTuple):
    id: str
    keys: Keys
    text: str
    keymap: str

    @property
    def size(self) -> int:
        """About the bytes that it takes in a keymap, apart from the trie's nodes."""
        return (
            _COMBO_BYTES
            + getsizeof(self.text)
            + 2 * len(self.keys) * 8
            + getsizeof("".join(self.keys))
        )


class Change(NamedTuple):
    put: Sequence[Combo] = ()
    remove: Sequence[Keys] = ()


class Node:
    """A sequence of strokes that some combo starts with."""

    __slots__ = ("children", "combo")

    def __init__(self) -> None:
        self.children: dict[str, Node] = {}
        self.combo: Combo | None = None


class Keymap:
    def __init__(self, combos: Iterable[Combo] = ()) -> None:
        self.root = Node()
        self.size = 0  # In bytes, roughly.
        self._by_keys: dict[Keys, Combo] = {}
        self._by_id: dict[str, Combo] = {}
        self._by_text: dict[str, list[Keys]] = {}
        self._by_bag: dict[str, list[Keys]] = {}
        self._in_order: SortedList[Keys] = SortedList()
        self._prefixes: set[Keys] = set()
        for combo in sorted(combos, key=attrgetter("keys")):  # So the sorted indexes only append.
            self._put(combo)

    def __len__(self) -> int:
        return len(self._by_keys)

    def __iter__(self) -> Iterator[Keys]:
        return iter(self._by_keys)

    def __getitem__(self, keys: Keys) -> Combo:
        return self._by_keys[keys]

    def get(self, keys: Keys) -> Combo | None:
        return self._by_keys.get(keys)

    def with_id(self, combo_id: str) -> Combo | None:
        return self._by_id.get(combo_id)

    def prefixes(self) -> list[Combo]:
        """The combos that a longer one starts with."""
        return [self._by_keys[keys] for keys in sorted(self._prefixes)]

    def next_strokes(self, keys: Keys, limit: int) -> list[str]:
        """The first strokes, in order, that continue `keys` toward a combo."""
        nodes = self._nodes_along(keys)
        if len(nodes) <= len(keys):
            return []
        if len(nodes[-1].children) <= 4 * limit:
            return sorted(nodes[-1].children)[:limit]
        strokes = [""]
        while len(strokes) <= limit:
            beyond_last = (*keys, strokes[-1] + "\0")
            strokes.append(next(self._in_order.irange(beyond_last))[len(keys)])
        return strokes[1:]

    def with_bag(self, bag: str) -> Sequence[Keys]:
        return self._by_bag.get(bag, ())

    def listing(self, prefix: Keys, text: str | None, after: Keys) -> Iterator[Combo]:
        """The combos that start with `prefix`, and have `text` if given, in order of keys."""
        lowest = max(prefix, (*after, ""))
        candidates: Iterable[Keys] = self._in_order.irange(lowest)
        if text is not None:
            same_text = self._by_text.get(text, [])
            rest = range(bisect_left(same_text, lowest), len(same_text))
            candidates = map(same_text.__getitem__, rest)
        for keys in candidates:
            if keys[: len(prefix)] != prefix:
                return
            yield self._by_keys[keys]

    def growth(self, change: Change) -> int:
        """The most bytes that the change could add."""
        replaced = (self._by_keys.get(combo.keys) for combo in change.put)
        gone = [*filter(None, replaced), *map(self._by_keys.__getitem__, change.remove)]
        new_nodes = (
            stroke
            for combo in change.put
            for stroke in combo.keys[len(self._nodes_along(combo.keys)) - 1 :]
        )
        added = sum(combo.size for combo in change.put) + sum(map(_node_size, new_nodes))
        return added - sum(combo.size for combo in gone)

    def apply(self, change: Change) -> None:
        # In this order, a scan in another thread never misses a combo that stays.
        for combo in change.put:
            self._put(combo)
        for keys in change.remove:
            self._remove(keys)

    def rebuilt_with(self, change: Change) -> "Keymap":
        """What `apply` would make of this keymap, which is left as it is."""
        combos = self._by_keys | {combo.keys: combo for combo in change.put}
        for keys in change.remove:
            del combos[keys]
        return Keymap(combos.values())

    def _put(self, combo: Combo) -> None:
        keys = combo.keys
        if old := self._by_keys.get(keys):
            self._forget(old)
        else:
            self._in_order.add(keys)
            insort(self._by_bag.setdefault(bag_of(keys), []), keys)
        self._by_keys[keys] = self._by_id[combo.id] = combo
        insort(self._by_text.setdefault(combo.text, []), keys)
        self.size += combo.size
        node = self.root
        for stroke in keys:
            if node.combo:
                self._prefixes.add(node.combo.keys)
            if stroke not in node.children:
                node.children[stroke] = Node()
                self.size += _node_size(stroke)
            node = node.children[stroke]
        node.combo = combo
        if node.children:
            self._prefixes.add(keys)

    def _remove(self, keys: Keys) -> None:
        self._forget(self._by_keys.pop(keys))
        self._in_order.remove(keys)
        self._prefixes.discard(keys)
        _discard(self._by_bag, bag_of(keys), keys)
        nodes = self._nodes_along(keys)
        node = nodes.pop()
        node.combo = None
        while nodes and not node.children and not node.combo:
            node = nodes.pop()
            del node.children[keys[len(nodes)]]
            self.size -= _node_size(keys[len(nodes)])
        if node.combo and not node.children:
            self._prefixes.discard(node.combo.keys)

    def _forget(self, combo: Combo) -> None:
        del self._by_id[combo.id]
        _discard(self._by_text, combo.text, combo.keys)
        self.size -= combo.size

    def _nodes_along(self, keys: Keys) -> list[Node]:
        """From the root, as far as the trie goes."""
        nodes = [self.root]
        for stroke in keys:
            if stroke not in nodes[-1].children:
                break
            nodes.append(nodes[-1].children[stroke])
        return nodes


def _node_size(stroke: str) -> int:
    return _NODE_BYTES + len(stroke)


def _discard(index: dict[str, list[Keys]], key: str, keys: Keys) -> None:
    entries = index[key]
    del entries[bisect_left(entries, keys)]
    if not entries:
        del index[key]
