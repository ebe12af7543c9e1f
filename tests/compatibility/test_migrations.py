"""Data of an older format is rewritten once, and opens even where it can't be rewritten."""

import json

import pytest

from scripts import servers
from service.store.migrations import migrate_keymap
from service.store.records import VERSION
from tests.compatibility.corrections import corrected
from tests.compatibility.recordings import RELEASES, as_of, recorded, restore
from tests.compatibility.visitor import KEYS
from tests.support import ok, redis_command, require_program, resolve


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def old_redis(release):
    require_program(servers.REDIS_SERVER)
    with servers.redis() as server:
        restore(server.url, recorded(release, "redis_data.json"))
        yield server.url


def read_everything(make_api, redis_url, release):
    api = make_api(redis_url=redis_url, api_keys=KEYS)
    api.headers["authorization"] = "Bearer one"
    for read in corrected(release, "redis_reads.json"):
        response = api.request(*read["request"].split(" "), json=read["body"])
        answer = response.text if isinstance(read["answer"], str) else ok(response)
        assert as_of(read["answer"], answer, {"detail"}) == read["answer"]
    for url in ("/dictionaries", "/keymaps"):
        ok(api.get(url))
    return api


def stored_records(redis_url):
    for key in redis_command(redis_url, "KEYS", "*"):
        kind = key.split(b":")[2]
        if kind in (b"board", b"share"):
            yield redis_command(redis_url, "GET", key)
        elif kind in (b"combos", b"dictionaries"):
            yield from redis_command(redis_url, "HVALS", key)


def test_data_opens_whole_and_is_rewritten_once(make_api, old_redis, release):
    expiring = redis_command(old_redis, "INFO", "keyspace")["db0"]["expires"]
    read_everything(make_api, old_redis, release)
    assert redis_command(old_redis, "INFO", "keyspace")["db0"]["expires"] == expiring
    assert {json.loads(data)["version"] for data in stored_records(old_redis)} == {VERSION}
    writes = redis_command(old_redis, "INFO", "persistence")["rdb_changes_since_last_save"]
    read_everything(make_api, old_redis, release)
    assert redis_command(old_redis, "INFO", "persistence")["rdb_changes_since_last_save"] == writes


@pytest.mark.parametrize(
    "trouble",
    ["CONFIG SET maxmemory 1", "CONFIG SET min-replicas-to-write 1", "ACL SETUSER default -hset"],
)
def test_data_opens_whole_while_redis_refuses_writes(make_api, old_redis, release, trouble):
    redis_command(old_redis, *trouble.split())
    for _ in range(2):
        read_everything(make_api, old_redis, release)


def test_an_old_combo_can_be_deleted_from_a_full_redis(make_api, old_redis, release):
    redis_command(old_redis, "CONFIG", "SET", "maxmemory", "1")
    api = read_everything(make_api, old_redis, release)
    ok(api.delete(f"/combos/{resolve(api, 'g')['combo']['id']}"), 204)
    assert not resolve(api, "g")["found"]


def logged(**change):
    return b"r1 r2 " + json.dumps({"version": 1, "put": [], **change}).encode()


@pytest.mark.parametrize(("revision", "ids"), [(b"r2", []), (b"later", ["id"])])
def test_a_logged_deletion_counts_unless_an_unlogged_change_came_after(revision, ids):
    live = migrate_keymap([{"id": "id"}], [logged(remove_ids=["id"])], revision)
    assert [combo["id"] for combo in live] == ids


def test_a_record_that_release_1_0_rewrote_with_no_order_is_live():
    log = [logged(put=[["id", ["A"], "one"]], extras=[{"order": 5}])]
    assert [c["text"] for c in migrate_keymap([{"id": "id", "text": "two"}], log, b"r3")] == ["two"]
