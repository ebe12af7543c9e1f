"""After any edits, the memory store, its reopened file and every replica on Redis agree."""

import json
from itertools import product

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.support import bulk, ok, redis_command, reopen, resolve

KEYS = ("a", "a b")
FIELDS = ("keys", "text", "when", "args", "unbind")
# Their texts are too long for the log, so other replicas must load the whole keymap.
UNLOGGED = [{"keys": f"f{n}", "text": "x" * 9000} for n in range(2)]

entries = st.fixed_dictionaries(
    {
        "keys": st.sampled_from(KEYS),
        "text": st.sampled_from(["one", "two"]),
        "when": st.sampled_from([None, "true", "(true)", "x"]),
    },
    optional={"unbind": st.just(True), "args": st.just([1])},
)


def listed(api, keys, longer=False):
    combos = ok(api.get("/combos", params={"prefix": keys}))["combos"]
    return [combo for combo in combos if longer or combo["keys"] == keys.upper().split()]


def winners(api):
    ways = product(KEYS, ({}, {"x": True}), ("longest", "precedence"))
    combos = (
        resolve(api, k, context=context, prefer=prefer)["combo"] for k, context, prefer in ways
    )
    return [combo and combo["id"] for combo in combos]


def contents(api):
    """All that can be seen of the keymap but its ids, which are random."""
    winners = [resolve(api, keys, context={"x": True})["combo"] for keys in KEYS]
    return (
        api.get("/keymaps/default/export").text,
        ok(api.get("/keymaps")),
        [combo and (combo["text"], combo["when"]) for combo in winners],
    )


def test_every_store_agrees_after_any_edits(make_api, redis_url, tmp_path):
    memory, file = make_api(), {"data_file": tmp_path / "data.db"}
    restarted = make_api(**file)
    writer, follower = make_api(redis_url=redis_url), make_api(redis_url=redis_url)
    # With no cache, each mirror is dropped as soon as another keymap is used.
    cold = make_api(redis_url=redis_url, max_cache_bytes=1)

    class Edits(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            redis_command(redis_url, "FLUSHALL")
            self.empty()

        def send(self, request):
            assert len({request(api).status_code for api in (memory, restarted, writer)}) == 1
            reopen(restarted, **file)

        @rule(entry=entries, replace=st.booleans())
        def register(self, entry, replace):
            self.send(lambda api: api.post("/combos", json=entry | {"replace": replace}))

        @rule(combos=st.lists(entries, max_size=3), clear=st.booleans(), is_large=st.booleans())
        def register_many(self, combos, clear, is_large):
            body = {"combos": combos + UNLOGGED * is_large, "replace": True, "clear": clear}
            self.send(lambda api: api.post("/combos/bulk", json=body))

        @rule(combos=st.lists(entries, max_size=4))
        def load_file(self, combos):
            items = [{"key": c["keys"], "command": c["text"], "when": c["when"]} for c in combos]
            self.send(lambda api: api.put("/keymaps/default", content=json.dumps(items)))

        @rule(place=st.integers(0, 5), entry=entries, names=st.sets(st.sampled_from(FIELDS)))
        def edit(self, place, entry, names):
            changes = {name: entry.get(name, False if name == "unbind" else None) for name in names}
            self.edit_one(place, changes)

        @rule(place=st.integers(0, 5), text=st.sampled_from(["three", "four"]), args=st.booleans())
        def rename(self, place, text, args):
            before = [winners(api) for api in (memory, restarted, writer, follower, cold)]
            self.edit_one(place, {"args": [text]} if args else {"text": text})
            assert [winners(api) for api in (memory, restarted, writer, follower, cold)] == before

        @rule(keys=st.sampled_from(KEYS), when=st.sampled_from([None, "x"]))
        def replace_a_text(self, keys, when):
            if any(c["when"] == when and not c["unbind"] for c in listed(memory, keys)):
                before = [winners(api) for api in (memory, restarted, writer, follower, cold)]
                self.register({"keys": keys, "when": when, "text": "five"}, replace=True)
                assert [winners(a) for a in (memory, restarted, writer, follower, cold)] == before

        def edit_one(self, place, changes):
            def edit(api):
                # Ids are random, so the same combo is found in each store by its contents.
                combos = sorted(listed(api, "a", longer=True), key=lambda combo: combo["etag"])
                alike = [combo["etag"] for combo in combos]
                chosen = [c["id"] for c in combos if alike.count(c["etag"]) == 1] or ["none"]
                return api.patch(f"/combos/{chosen[place % len(chosen)]}", json=changes)

            self.send(edit)

        @rule(keys=st.sampled_from(KEYS))
        def delete_the_winner(self, keys):
            def delete(api):
                combo = resolve(api, keys, context={"x": True})["combo"]
                return api.delete(f"/combos/{combo['id'] if combo else 'none'}")

            self.send(delete)

        @rule()
        def empty(self):
            self.send(lambda api: api.delete("/combos?keymap=default"))

        @invariant()
        def all_agree(self):
            stored = redis_command(redis_url, "HLEN", "letter-soup:_:combos:default")
            assert stored == len(json.loads(memory.get("/keymaps/default/export").text))
            ok(bulk(cold, {}, keymap="other"))
            assert contents(memory) == contents(writer) == contents(follower) == contents(cold)
            assert contents(memory) == contents(restarted)
            assert (
                len({api.get("/combos").headers["etag"] for api in (writer, follower, cold)}) == 1
            )

    run_state_machine_as_test(Edits, settings=settings(max_examples=15, stateful_step_count=15))


def test_a_replaced_combo_leaves_one_record(make_api, redis_url):
    api = make_api(redis_url=redis_url)
    for text, when in (("one", None), ("two", "true"), ("three", None)):
        api.post("/combos", json={"keys": "a", "text": text, "when": when, "replace": True})
        (record,) = redis_command(redis_url, "HVALS", "letter-soup:_:combos:default")
        assert json.loads(record)["text"] == text
