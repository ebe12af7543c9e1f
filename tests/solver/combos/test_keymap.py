from hypothesis import given
from hypothesis import strategies as st

from service.solver.combos.keymap import Change, Combo, Keymap
from service.solver.combos.keys import bag_of

KEYS = st.lists(st.sampled_from(["A", "B", "A+B"]), min_size=1, max_size=3).map(tuple)


def contents(keymap):
    return list(keymap.listing((), None, ())), keymap.prefixes(), keymap.size


@given(st.lists(st.tuples(KEYS, st.sampled_from(["x", "y", None])), max_size=30), KEYS)
def test_every_index_follows_puts_and_removals(edits, probe):
    keymap, model = Keymap(), {}
    for keys, text in edits:
        if text:
            model[keys] = Combo(str(keys), keys, text, "map")
            change = Change(put=[model[keys]])
        else:
            change = Change(remove=[keys] if model.pop(keys, None) else [])
        most = keymap.size + keymap.growth(change)
        before, rebuilt = contents(keymap), keymap.rebuilt_with(change)
        assert contents(keymap) == before
        keymap.apply(change)
        assert contents(rebuilt) == contents(keymap)
        assert keymap.size <= most

    def longer_than(prefix):
        return [keys for keys in sorted(model) if keys[: len(prefix)] == prefix != keys]

    in_order = [model[keys] for keys in sorted(model)]
    assert keymap.size == Keymap(in_order).size
    assert list(keymap.listing((), None, ())) == in_order
    assert list(keymap.listing(probe[:1], "x", probe)) == [
        c for c in in_order if c.text == "x" and c.keys > probe and c.keys[0] == probe[0]
    ]
    assert keymap.prefixes() == [combo for combo in in_order if longer_than(combo.keys)]
    assert keymap.next_strokes(probe, 9) == sorted(
        {keys[len(probe)] for keys in longer_than(probe)}
    )
    assert list(keymap.with_bag(bag_of(probe))) == [
        k for k in sorted(model) if bag_of(k) == bag_of(probe)
    ]
