"""Stacks keymaps as layers. Where several have a combo on the same keys, the earliest wins."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter

from service.combos.conditions import ALWAYS
from service.combos.evaluation import Context
from service.combos.keymap import Combo, Keymap, Node
from service.combos.keys import Keys
from service.combos.overlap import implies
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

_NODE_STEPS = 3 * STEPS_PER_MICROSECOND


class Layer:
    """One keymap as a request sees it: in a context, and without what earlier layers unbind."""

    def __init__(
        self, keymap: Keymap, earlier: Sequence[Keymap], context: Context, budget: Budget
    ) -> None:
        self.keymap = keymap
        self._unbinding = [each.unbinds for each in earlier if each.unbinds]
        self._context, self.budget = context, budget
        self._winners: dict[Node, Combo | None] = {}
        self._has_active: dict[Node, bool] = {}
        self._leaders: dict[Node, Combo | None] = {}

    def is_bound(self, combo: Combo) -> bool:
        return not (combo.unbind or combo.unusable or self.is_hidden(combo))

    def is_hidden(self, combo: Combo) -> bool:
        """As in VS Code, an unbinding removes a combo only if its keys and condition cover it."""
        for unbinds in self._unbinding:
            unbindings = list(unbinds.get(combo.text, {}).values())
            self.budget.spend((1 + len(unbindings)) * STEPS_PER_MICROSECOND)
            for unbinding in unbindings:
                if combo.keys[: len(unbinding.keys)] == unbinding.keys and (
                    unbinding.tree == ALWAYS
                    or implies(combo.condition, unbinding.condition, self.budget)
                ):
                    return True
        return False

    def winner(self, node: Node) -> Combo | None:
        """Returns the node's most recent combo that is bound and whose condition holds."""
        if node not in self._winners:
            self.budget.spend((1 + len(node.combos)) * STEPS_PER_MICROSECOND)
            self._winners[node] = next(filter(self._is_active, reversed(node.combos)), None)
        return self._winners[node]

    def has_active_combo(self, node: Node) -> bool:
        self.budget.spend(STEPS_PER_MICROSECOND)
        if node not in self._has_active:
            self._has_active[node] = bool(self.winner(node)) or any(self._winners_from(node))
        return self._has_active[node]

    def leader(self, node: Node) -> Combo | None:
        """Returns the most recent winner among the node and all that are below it."""
        if node not in self._leaders:
            winners = self._winners_from(node)
            self._leaders[node] = max(winners, key=attrgetter("order"), default=None)
        return self._leaders[node]

    def held_back_from(self, node: Node) -> Iterator[Combo]:
        """Yields the bound combos whose conditions don't hold, at the node and below it."""
        for below in paid_for(node.descend(), self.budget):
            bound = filter(self.is_bound, reversed(below.combos))
            yield from (combo for combo in bound if not self._context.meets(combo.tree))

    def _winners_from(self, node: Node) -> Iterator[Combo]:
        return filter(None, map(self.winner, paid_for(node.descend(), self.budget)))

    def _is_active(self, combo: Combo) -> bool:
        return (not combo.when or self._context.meets(combo.when.tree)) and self.is_bound(combo)


def layered(keymaps: Sequence[Keymap], values: Mapping[str, object], budget: Budget) -> list[Layer]:
    context = Context(values, budget)
    return [Layer(keymap, keymaps[:at], context, budget) for at, keymap in enumerate(keymaps)]


def paid_for(nodes: Iterator[Node], budget: Budget) -> Iterator[Node]:
    for node in nodes:
        budget.spend(_NODE_STEPS + len(node.combos) * STEPS_PER_MICROSECOND)
        yield node


def nodes_at(keys: Keys, layers: Sequence[Layer]) -> list[tuple[Layer, Node]]:
    """Returns the layers in which some combo starts with the keys, each with its node."""
    layers[0].budget.spend(
        len(layers) * (STEPS_PER_MICROSECOND + len(keys) * STEPS_PER_MICROSECOND // 5)
    )
    return [(layer, node) for layer in layers if (node := layer.keymap.node_at(keys))]


def leader_at(keys: Keys, layers: Sequence[Layer]) -> Combo | None:
    """Returns the combo that VS Code would pick, among all that start with the keys."""
    return next(filter(None, (layer.leader(node) for layer, node in nodes_at(keys, layers))), None)


def winner_at(keys: Keys, layers: Sequence[Layer]) -> Combo | None:
    for layer in layers:
        layer.budget.spend(STEPS_PER_MICROSECOND + len(keys) * STEPS_PER_MICROSECOND // 5)
        if (node := layer.keymap.node_at(keys)) and (combo := layer.winner(node)):
            return combo
    return None
