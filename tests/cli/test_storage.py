"""Backups and restores, of the data file and of Redis."""

import json
import os
import subprocess
from datetime import datetime
from unittest.mock import patch

import httpx
import pytest

from scripts import servers
from service.cli.main import main
from service.store.data_file import read_rows
from service.store.protocols import Clock
from tests.compatibility.corrections import corrected
from tests.compatibility.recordings import RELEASES, recorded, restore
from tests.support import bulk, in_process, new_board, ok, redis_command, register

KEYS = "red:one,blue:two"
SERVICE = {"api_keys": KEYS, "max_bytes_per_name": 10**7}


def command(*arguments, **settings):
    with patch.dict(os.environ, servers.environment(**settings)):
        main(list(map(str, arguments)))


def refusal(*arguments, **settings):
    with pytest.raises(SystemExit) as ended:
        command(*arguments, **settings)
    [line] = ended.value.code.splitlines()
    return line


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def stores(tmp_path, redis_url):
    return {"file": {"data_file": tmp_path / "data.db"}, "redis": {"redis_url": redis_url}}


@pytest.fixture
def saved(tmp_path):
    """A backup that has one combo."""
    with in_process(data_file=tmp_path / "first.db") as api:
        register(api, "a", "saved")
    command("backup", tmp_path / "saved.db", data_file=tmp_path / "first.db")
    return tmp_path / "saved.db"


def fill(api):
    """Gives each key with each address that reads something of its owner's."""
    reads = []
    for key in ("one", "two"):
        api.headers["authorization"] = f"Bearer {key}"
        ok(api.put("/dictionaries/own", content=f"cat\nratón\n{key}"), 201)
        urls = ["/boards", "/keymaps", "/usage", "/dictionaries/own/words"]
        for fields in ({"seed": 1}, {"rows": ["CAT"], "dictionary": "own", "title": key}):
            board = f"/boards/{new_board(api, **fields)['id']}"
            for options in ({}, {"ttl_seconds": 600}):
                urls.append(
                    "/shares/" + ok(api.post(f"{board}/shares", json=options), 201)["token"]
                )
            urls += [board, f"{board}/shares"]
        for keymap in ("default", "board"):
            bulk(api, {"z": key, "a": "second", "m": "third"}, keymap=keymap).raise_for_status()
            for when in ("y", "x", "z"):
                register(api, "g", when, when=when, keymap=keymap)
            urls += [f"/combos?keymap={keymap}", f"/keymaps/{keymap}/export"]
        reads += [(key, url) for url in urls]
    return reads


def answers(api, reads):
    responses = (api.get(url, headers={"authorization": f"Bearer {key}"}) for key, url in reads)
    return [response.raise_for_status().text for response in responses]


def all_in_redis(url):
    return {key: redis_command(url, "DUMP", key) for key in redis_command(url, "KEYS", "*")}


@pytest.mark.parametrize(("source", "target"), [("file", "redis"), ("redis", "file")])
def test_a_running_service_is_backed_up_and_restored_whole_to_the_other_store(
    stores, tmp_path, source, target
):
    with (
        servers.service(**SERVICE, **stores[source]) as server,
        httpx.Client(base_url=server.url, timeout=30) as api,
    ):
        reads = fill(api)
        before = answers(api, reads)
        command("backup", "copy.db", **stores[source])
        new_board(api)
    command("restore", "copy.db", **stores[target])
    assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}
    with in_process(**SERVICE, **stores[target]) as api:
        assert answers(api, reads) == before


@pytest.mark.parametrize("release", RELEASES)
def test_the_redis_data_of_a_release_is_backed_up_whole_and_unchanged(stores, redis_url, release):
    restore(redis_url, recorded(release, "redis_data.json"))
    before = all_in_redis(redis_url)
    command("backup", "copy.db", **stores["redis"])
    assert all_in_redis(redis_url) == before

    def read(store):
        with in_process(api_keys=KEYS, **stores[store]) as api:
            api.headers["authorization"] = "Bearer one"
            requests = [(*each["request"].split(" ", 1), each["body"]) for each in exchanges]
            responses = [api.request(method, url, json=body) for method, url, body in requests]
            return [each.raise_for_status().text for each in (*responses, api.get("/keymaps"))]

    exchanges = corrected(release, "redis_reads.json")
    boards = [
        json.loads(redis_command(redis_url, "GET", key)) for key in before if b":board:" in key
    ]
    recorded_at = max(datetime.fromisoformat(board["created_at"]) for board in boards)
    with patch.object(Clock, "now", return_value=recorded_at):
        expected = read("redis")
        for store in stores:
            command("restore", "copy.db", "--replace", **stores[store])
            assert read(store) == expected


@pytest.mark.parametrize("store", ["file", "redis"])
def test_a_restore_replaces_data_only_when_asked(stores, saved, store):
    def texts():
        with in_process(**stores[store]) as api:
            return [combo["text"] for combo in ok(api.get("/combos"))["combos"]]

    with in_process(**stores[store]) as api:
        register(api, "b", "present")
    assert "--replace" in refusal("restore", saved, **stores[store])
    assert texts() == ["present"]
    command("restore", saved, "--replace", **stores[store])
    assert texts() == ["saved"]


def test_a_restore_to_redis_reaches_a_running_service_and_spares_other_keys(
    make_api, redis_url, saved
):
    api = make_api(redis_url=redis_url)
    register(api, "b")
    redis_command(redis_url, "SET", "letter-soups:other", "kept")
    command("restore", saved, "--replace", redis_url=redis_url)
    assert [combo["text"] for combo in ok(api.get("/combos"))["combos"]] == ["saved"]
    assert redis_command(redis_url, "GET", "letter-soups:other") == b"kept"


def test_a_restore_refuses_a_file_in_use(make_api, tmp_path, saved):
    make_api(data_file=tmp_path / "data.db")
    assert "in use" in refusal("restore", saved, "--replace", data_file="data.db")


def test_a_backup_replaces_only_an_earlier_backup(tmp_path, saved):
    (tmp_path / "notes").write_text("mine")
    command("restore", saved, data_file="restored.db")
    for name, source in (("notes", "first.db"), ("first.db", saved), ("restored.db",) * 2):
        before = (tmp_path / name).stat()
        assert "another name" in refusal("backup", name, data_file=source)
        assert (tmp_path / name).stat().st_mtime_ns == before.st_mtime_ns
    with in_process(data_file=tmp_path / "first.db") as api:
        register(api, "b")
    command("backup", saved, data_file="first.db")
    assert len(list(read_rows(saved))) == 2


def test_a_draft_left_by_a_killed_backup_adds_nothing_to_the_next(tmp_path, saved):
    saved.rename(f"copy.db-draft-{os.getpid()}")  # In a container, each run has the same id.
    with in_process(data_file=tmp_path / "data.db"):
        command("backup", "copy.db", data_file="data.db")
    assert not list(read_rows(tmp_path / "copy.db"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("backup copy.db", "No such file"),
        ("backup copy.db --data-file none", "no store"),
        ("backup copy.db --data-file notes", "damaged"),
        ("backup absent/copy.db --data-file first.db", "No such file"),
        ("backup . --data-file first.db", "another name"),
        (f"backup {'long' * 99} --data-file first.db", "too long"),
        ("restore absent.db", "No such file"),
        ("restore notes", "damaged"),
        ("restore .", "Can't use"),
        ("restore saved.db --data-file notes", "--replace"),
        ("restore saved.db --data-file absent/data.db", "No such file"),
    ],
    ids=lambda value: value[:40],
)
@pytest.mark.usefixtures("saved")
def test_bad_input_gets_one_line(tmp_path, arguments, words):
    (tmp_path / "notes").write_text("mine")
    assert words in refusal(*arguments.split())
    assert not {"copy.db", "letter-soup.db"} & {file.name for file in tmp_path.iterdir()}


@pytest.mark.parametrize("name", ["red:board:1", ":share:1"])
@pytest.mark.parametrize("record", ["{", '{"version": 4}', '{"version": 4, "owner": "red"}'])
def test_a_damaged_record_in_redis_spares_the_earlier_backup(redis_url, saved, name, record):
    redis_command(redis_url, "SET", f"letter-soup:{name}", record)
    before = saved.read_bytes()
    assert "damaged" in refusal("backup", saved, redis_url=redis_url)
    assert saved.read_bytes() == before


@pytest.mark.usefixtures("redis_server")
def test_a_redis_that_refuses_gets_one_line(saved):
    with servers.redis("--requirepass", "secret") as redis:
        environment = servers.environment(redis_url=redis.url)
        options = {"env": environment, "cwd": servers.ROOT, "capture_output": True, "text": True}
        ended = subprocess.run([*servers.COMMAND, "backup", saved], **options)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 1)
