"""What Redis adds to the contract that the API's tests run on both stores."""

import asyncio
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from scripts import servers
from service.store.redis import keymaps as redis_keymaps
from service.store.redis.connection import Connection
from tests.support import (
    bulk,
    eventually,
    new_board,
    ok,
    redis_command,
    refused,
    register,
    require_program,
    resolve,
    search,
)


@pytest.fixture
def replicas(make_api, redis_url):
    return make_api(redis_url=redis_url), make_api(redis_url=redis_url)


@pytest.fixture
def own_redis():
    """For tests that do it harm."""
    require_program(servers.REDIS_SERVER)
    with servers.redis() as server:
        yield server


def text_of(api, keys):
    return (resolve(api, keys)["combo"] or {}).get("text")


def test_a_change_through_one_replica_shows_at_once_through_another(replicas):
    one, two = replicas
    board = new_board(one, ["CATDOG"])
    for word in ("cat", "dog"):
        assert one.put("/dictionaries/pets", content=word).is_success
        assert [search(two, board, w, dictionary="pets")["found"] for w in ("cat", "dog")] == [
            word == "cat",
            word == "dog",
        ]
        ok(bulk(one, {"A": word}, replace=True))
        assert text_of(two, "A") == word
    for url in ("/combos?keymap=default", "/dictionaries/pets", f"/boards/{board['id']}"):
        ok(two.delete(url), 204)
    assert text_of(one, "A") is None
    assert [
        one.get(url).status_code for url in ("/dictionaries/pets", f"/boards/{board['id']}")
    ] == [404, 404]


@pytest.mark.parametrize(("writes", "combos_each"), [(3, 1), (120, 1), (2, 2000)])
def test_a_replica_catches_up_however_far_behind_it_is(replicas, writes, combos_each):
    one, two = replicas
    doomed = register(one, "Doomed")
    assert text_of(two, "Doomed")
    ok(one.delete(f"/combos/{doomed['id']}"), 204)
    for write in range(writes):
        ok(bulk(one, {f"K{write} K{n}": "text" for n in range(combos_each)}))
    assert text_of(two, "Doomed") is None
    assert ok(two.get("/combos?limit=1000")) == ok(one.get("/combos?limit=1000"))


def test_a_mirror_does_not_outlive_data_that_redis_lost(replicas, redis_url):
    one, two = replicas
    register(one, "A", "old")
    assert text_of(two, "A") == "old"
    redis_command(redis_url, "FLUSHALL")
    register(one, "B", "new")
    assert (text_of(two, "A"), text_of(two, "B")) == (None, "new")


def test_a_cache_too_small_for_any_keymap_changes_no_answer(make_api, redis_url):
    api = make_api(redis_url=redis_url, max_cache_bytes=1)
    for keymap in ("a", "b"):
        register(api, "A", keymap, keymap=keymap)
    assert [resolve(api, "A", keymap=name)["combo"]["text"] for name in "aba"] == list("aba")


def test_replicas_racing_for_keys_have_one_winner_each(replicas):
    def race(number):
        body = {"keys": f"K{number // 2}", "text": str(number)}
        return replicas[number % 2].post("/combos", json=body).status_code

    with ThreadPoolExecutor(8) as threads:
        statuses = list(threads.map(race, range(120)))
    assert {tuple(sorted(statuses[at : at + 2])) for at in range(0, 120, 2)} == {(201, 409)}
    winners = {str(number) for number, status in enumerate(statuses) if status == 201}
    for replica in replicas:
        assert {combo["text"] for combo in ok(replica.get("/combos"))["combos"]} == winners


@pytest.mark.parametrize("fault", ["down", "hung"])
def test_while_redis_is_unavailable_requests_get_503_and_then_resume(make_api, own_redis, fault):
    api = make_api(redis_url=own_redis.url, redis_timeout_seconds=0.5)
    register(api, "A")
    requests = [
        lambda: api.get("/health"),
        lambda: api.post("/boards"),
        lambda: api.post("/combos/resolve", json={"keys": "A"}),
        lambda: api.put("/dictionaries/pets", content="cat"),
        *[lambda: bulk(api, {"B": "b"})] * 6,
    ]
    own_redis.kill() if fault == "down" else own_redis.process.send_signal(signal.SIGSTOP)
    with ThreadPoolExecutor(len(requests)) as threads:
        for response in threads.map(lambda request: request(), requests):
            refused(response, 503, "store_unavailable")
            assert response.headers["retry-after"] == "1"
    own_redis.start() if fault == "down" else own_redis.process.send_signal(signal.SIGCONT)
    eventually(lambda: api.get("/health").is_success)
    assert all(request().is_success for request in requests)


def test_a_pause_of_the_service_is_not_blamed_on_redis(redis_url):
    async def ping_across_a_pause():
        connection = Connection(redis_url, timeout=1)
        asyncio.get_running_loop().call_soon(time.sleep, 1.1)
        reply = await connection.call("PING")
        await connection.close()
        return reply

    assert asyncio.run(ping_across_a_pause()) is True


@pytest.mark.parametrize(
    "options",
    [
        "decode_responses=true",
        "encoding=ascii&encoding_errors=replace",
        "encoding=utf-16",
        "protocol=3",
        "socket_timeout=0.000001&socket_connect_timeout=0.000001",
    ],
)
def test_options_in_the_url_change_no_answer(make_api, redis_url, options):
    odd, plain = make_api(redis_url=f"{redis_url}?{options}"), make_api(redis_url=redis_url)
    ok(odd.get("/health"))
    register(odd, "Ñ", "año")
    register(plain, "中", "😀")
    board = new_board(odd, ["CATDOG"])
    ok(odd.put("/dictionaries/pets", content="cat"), 201)
    for api in (odd, plain):
        assert (text_of(api, "Ñ"), text_of(api, "中")) == ("año", "😀")
        assert search(api, board, "cat", dictionary="pets")["found"]


def test_options_in_the_url_neither_queue_calls_nor_cut_them_short(redis_url):
    options = "max_connections=1&timeout=0.01&socket_timeout=0.01&retry_on_timeout=true"

    async def pop_while_pushing():
        connection = Connection(f"{redis_url}?{options}", timeout=10)
        popping = asyncio.create_task(connection.call("BLPOP", "queue", 5))
        await asyncio.sleep(0.1)
        try:
            await connection.call("RPUSH", "queue", "once")
            return list(await popping)
        finally:
            await connection.close()

    assert asyncio.run(pop_while_pushing()) == [b"queue", b"once"]


def test_the_url_still_chooses_the_database_the_password_and_the_name(make_api, own_redis):
    with redis.Redis.from_url(own_redis.url, protocol=2) as admin:
        admin.config_set("requirepass", "secret")
        api = make_api(redis_url=f"{own_redis.url}?db=3&password=secret&client_name=soup")
        register(api, "A")
        assert list(admin.info("keyspace")) == ["db3"]
        assert "soup" in {client["name"] for client in admin.client_list()}


def test_line_ends_and_other_scripts_reach_another_replica(replicas):
    one, two = replicas
    texts = {"Ñ": "a\nb\r\n", "Ctrl+ß 中": "\0\x85\u2028", "% .": "%s\\n", "\\ N": "😀"}
    filler = {f"K{n}": "too many for the log" for n in range(500)}
    ok(bulk(one, texts | filler))
    assert {keys: text_of(two, keys) for keys in texts} == texts
    ok(two.delete("/combos?keymap=default"), 204)
    assert ok(one.get("/combos"))["combos"] == []


def test_a_restart_between_requests_goes_unnoticed(make_api, own_redis):
    api = make_api(redis_url=own_redis.url)
    new_board(api)
    own_redis.kill()
    own_redis.start()
    new_board(api)


def test_a_full_redis_refuses_writes_whole_and_allows_the_rest(make_api, own_redis):
    api = make_api(redis_url=own_redis.url)
    board, kept, doomed = new_board(api), register(api, "A"), register(api, "Z")
    ok(api.put("/dictionaries/pets", content="cat"), 201)
    redis_command(own_redis.url, "CONFIG", "SET", "maxmemory", "1")
    for response in (
        api.post("/boards"),
        bulk(api, {"B": "b"}, clear=True),
        api.put("/dictionaries/pets", content="dog"),
    ):
        refused(response, 507, "store_full")
    fresh = make_api(redis_url=own_redis.url)
    ok(fresh.delete(f"/combos/{doomed['id']}"), 204)
    assert ok(fresh.get("/combos"))["combos"] == [kept]
    ok(fresh.post(f"/boards/{board['id']}/solve", json={"dictionary": "pets"}))
    ok(fresh.delete("/dictionaries/pets"), 204)


@pytest.mark.parametrize(
    ("record", "cause"), [('{"version": 9}', "version 9"), ("garbage", "damaged")]
)
def test_a_record_that_cannot_be_read_is_said_to_be(make_api, redis_url, record, cause):
    redis_command(redis_url, "SET", "letter-soup:_:board:x", record)
    assert cause in refused(
        make_api(redis_url=redis_url).get("/boards/x"), 503, "store_unavailable"
    )


def test_health_and_the_error_say_that_redis_is_read_only(make_api, own_redis):
    api = make_api(redis_url=own_redis.url)
    board = new_board(api)
    redis_command(own_redis.url, "REPLICAOF", "127.0.0.1", servers.free_port())
    for response in (api.get("/health"), api.post("/boards"), bulk(api, {"A": "a"})):
        assert "read-only" in refused(response, 503, "store_unavailable")
    ok(api.get(f"/boards/{board['id']}"))


@pytest.mark.parametrize(
    ("options", "commands", "cause"),
    [
        (["--cluster-enabled", "yes"], [], "cluster"),
        (["--cluster-enabled", "yes"], ["CLUSTER ADDSLOTSRANGE 0 16383"], "cluster"),
        ([], ["ACL SETUSER default -@scripting"], "scripting"),
        *[
            ([], [f"ACL SETUSER default -@{kind}"], "ACL")
            for kind in ("write", "read", "string", "hash", "list")
        ],
        ([], ["ACL SETUSER default resetkeys ~other:*"], "ACL"),
        (["--rename-command", "EVAL", ""], [], "scripting"),
    ],
)
def test_health_fails_with_the_cause_where_our_writes_would(make_api, options, commands, cause):
    require_program(servers.REDIS_SERVER)
    with servers.redis("--cluster-port", str(servers.free_port()), *options) as server:
        for command in commands:
            redis_command(server.url, *command.split())
        api = make_api(redis_url=server.url)
        for response in (api.get("/health"), bulk(api, {"A": "a"})):
            assert cause in refused(response, 503, "store_unavailable")


def test_scripts_touch_only_the_keys_that_they_are_given(make_api, redis_url):
    api = make_api(redis_url=redis_url, max_bytes_per_name=10**6)
    with redis.Redis.from_url(redis_url, protocol=2) as client, client.monitor() as monitor:
        board = f"/boards/{new_board(api)['id']}"
        for _ in range(2):
            ok(api.post(f"{board}/shares"), 201)
        register(api, "A")
        ok(api.put("/dictionaries/pets", content="cat"), 201)
        for url in (board, "/combos?keymap=default", "/dictionaries/pets"):
            ok(api.delete(url), 204)
        client.echo("the end")
        checked = 0
        while (seen := monitor.next_command())["command"] != "ECHO the end":
            keys = set(re.findall(r"letter-soup:\S+", seen["command"]))
            if seen["client_type"] != "lua":
                given = keys
            else:
                assert keys <= given
                checked += 1
    assert checked > 20
    assert redis_command(redis_url, "KEYS", "*share*") == []


@pytest.mark.parametrize(("keymaps", "most_loads"), [(2, 0), (5, 8)])
def test_keymaps_in_use_are_not_all_reloaded_each_time(
    make_api, redis_url, monkeypatch, keymaps, most_loads
):
    """Each nearly fills the cache. Evicting the oldest would reload every one, every time."""
    api, loads = make_api(redis_url=redis_url, max_cache_bytes=500_000), []
    names = [f"map{n}" for n in range(keymaps)]
    for name in names:
        ok(bulk(api, {f"K{n}": name for n in range(400)}, keymap=name))
    loaded = redis_keymaps._loaded
    monkeypatch.setattr(redis_keymaps, "_loaded", lambda *a: loads.append(1) or loaded(*a))
    for _ in range(3):
        assert resolve(api, "K1", fallbacks=names)["combo"]["text"] == "map0"
    assert len(loads) <= most_loads
