from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from service.combos.keymap import Change, Combo, Keymap
from service.combos.keys import bag_of

KEYS = st.lists(st.sampled_from(["A", "B", "A+B"]), min_size=1, max_size=3).map(tuple)
EDITS = st.lists(st.tuples(KEYS, st.booleans(), st.sampled_from(["x", "y", None])), max_size=30)


def listed(keymap, least=()):
    return [combo for node in keymap.root.descend(least) for combo in node.combos]


def contents(keymap):
    return listed(keymap), list(keymap.prefixes()), keymap.size, keymap.unbinds.keys()


@patch("service.combos.keymap._MANY_CHILDREN", 1)
@given(edits=EDITS, probe=KEYS)
def test_every_index_follows_puts_and_removals(edits, probe):
    keymap, model = Keymap(), {}
    for order, (keys, unbind, text) in enumerate(edits):
        name = str((keys, unbind))
        if text:
            model[name] = Combo(
                name, keys, "x" if unbind else text, "map", unbind=unbind, order=order
            )
            change = Change(put=[model[name]])
        else:
            change = Change(remove=[model.pop(name)] if name in model else [])
        most = keymap.size + keymap.growth(change)
        before, rebuilt = listed(keymap), keymap.rebuilt_with(change)
        assert listed(keymap) == before
        keymap.apply(change)
        assert contents(rebuilt) == contents(keymap)
        assert keymap.size <= most

    in_order = sorted(model.values(), key=lambda combo: (combo.keys, combo.order))
    every_keys = sorted({combo.keys for combo in in_order})
    assert listed(keymap) == in_order
    assert listed(keymap, probe) == [combo for combo in in_order if combo.keys >= probe]
    assert list(keymap.prefixes()) == [
        combo
        for combo in in_order
        if not combo.unbind and any(k[: len(combo.keys)] == combo.keys != k for k in every_keys)
    ]
    assert list(keymap.with_bag(bag_of(probe))) == [
        k for k in every_keys if bag_of(k) == bag_of(probe)
    ]
