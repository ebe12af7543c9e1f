"""The data file of a real process: its crashes, its refusals to start, and its lack of room."""

import random
import sqlite3
import subprocess
import threading
from contextlib import closing, suppress

import httpx
import pytest

from scripts import servers
from tests.support import (
    BATCH,
    bulk,
    eventually,
    in_process,
    new_board,
    ok,
    refused,
    register,
    require_program,
)

LARGE = 2000  # A change of so many combos is made on a thread.
MOST_WRITES = 300
KILLS = 3


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data.db"


def client(server):
    return httpx.Client(base_url=server.url, headers={"authorization": "Bearer one"}, timeout=30)


def environment(**settings):
    return servers.environment(**settings) | {"PYTHONPATH": str(servers.ROOT)}


def run(folder, *arguments, text="", **settings):
    options = {"capture_output": True, "text": True, "timeout": 30, "input": text, "cwd": folder}
    return subprocess.run([*servers.COMMAND, *arguments], env=environment(**settings), **options)


class Keymap:
    """Each kind of item has a model. `plan` gives the next request and what it would leave."""

    def __init__(self, name, size):
        self.name, self.size, self.state = name, size, {}

    def plan(self, api, chance, text):
        if chance.random() < 0.2:
            return lambda: api.delete(f"/combos?keymap={self.name}"), {}
        size = self.size + chance.randrange(5)
        texts = {f"F{n % 12 + 1} {' '.join(str(n))}": f"{text}-{n}" for n in range(size)}
        after = dict.fromkeys(texts.values())
        return lambda: bulk(api, texts, keymap=self.name, clear=True), after

    def read(self, api):
        texts, query = {}, {"keymap": self.name, "limit": 1000}
        while True:
            page = ok(api.get("/combos", params=query))
            texts |= dict.fromkeys(combo["text"] for combo in page["combos"])
            if not page["next_cursor"]:
                return texts
            query["cursor"] = page["next_cursor"]


class Boards:
    state = frozenset()

    def plan(self, api, chance, text):
        if not self.state or chance.random() < 0.55:
            board = {"rows": ["AB"], "title": text}
            return lambda: api.post("/boards", json=board), self.state | {text}
        title = chance.choice(sorted(self.state))
        return lambda: api.delete(f"/boards/{self._ids(api)[title]}"), self.state - {title}

    def read(self, api):
        return frozenset(self._ids(api))

    def _ids(self, api):
        return {each["title"]: each["id"] for each in ok(api.get("/boards?limit=100"))["boards"]}


class Dictionary:
    state = 0

    def plan(self, api, chance, text):
        if self.state and chance.random() < 0.4:
            return lambda: api.delete("/dictionaries/own"), 0
        words = ["ab" + "c" * n for n in range(1, chance.randrange(2, 20))]
        return lambda: api.put("/dictionaries/own", content="\n".join(words)), len(words)

    def read(self, api):
        response = api.get("/dictionaries/own")
        return 0 if response.status_code == 404 else ok(response)["word_count"]


class Writer(threading.Thread):
    def __init__(self, server, model, seed):
        super().__init__()
        self.server, self.model, self.seed = server, model, seed
        self.unanswered, self.answers = model.state, []

    def run(self):
        chance = random.Random(self.seed)
        with client(self.server) as api, suppress(httpx.TransportError):
            for number in range(MOST_WRITES):
                send, self.unanswered = self.model.plan(api, chance, f"{self.seed}-{number}")
                self.answers.append(send().status_code)
                self.model.state = self.unanswered


def test_a_kill_keeps_each_acknowledged_write_and_all_or_none_of_any_other(path):
    chance = random.Random(33)
    models = [Boards(), Dictionary(), Keymap("small", 3), Keymap("large", LARGE)]
    with servers.service(data_file=path, api_keys="red:one") as server:
        for kill in range(KILLS):
            writers = [Writer(server, model, kill) for model in models]
            for writer in writers:
                writer.start()
            eventually(lambda writers=writers: all(writer.answers for writer in writers))
            threading.Event().wait(chance.uniform(0, 0.4))
            server.kill()
            for writer in writers:
                writer.join()
            server.start()
            with client(server) as api:
                for writer in writers:
                    assert set(writer.answers) <= {200, 201, 204}
                    found = writer.model.read(api)
                    assert found in (writer.model.state, writer.unanswered)
                    writer.model.state = found


def test_the_default_file_is_in_the_working_folder_and_is_private(tmp_path):
    port = servers.free_port()
    command = [*servers.COMMAND, "serve", "--port", port]
    with servers.Server(command, port, environment(), tmp_path) as server, client(server) as api:
        new_board(api)
        assert ok(api.get("/health"))["durable"] is True
        assert f"kept in {tmp_path / 'letter-soup.db'}" in server.log
        assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


def execute(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


SPOILERS = {
    "text": (lambda path: path.write_text("my notes\n" * 99), "damaged"),
    "one byte": (lambda path: path.write_text("x"), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    "bad record": (lambda path: execute(path, "UPDATE items SET record = x'7b'"), "damaged"),
    "too new": (lambda path: execute(path, "PRAGMA user_version = 99"), "Upgrade"),
}


def refusal_to_start(path):
    ended = run(path.parent, "serve", "--port", "0", "--data-file", path)
    assert ended.returncode
    [line] = (ended.stdout + ended.stderr).splitlines()
    assert str(path) in line
    return line


@pytest.mark.parametrize("fault", SPOILERS)
def test_an_unusable_file_stops_the_start_with_one_line_and_is_left_alone(path, fault):
    with in_process(data_file=path) as api:
        new_board(api)
    spoil, words = SPOILERS[fault]
    spoil(path)
    before = path.read_bytes()
    assert words in refusal_to_start(path)
    assert path.read_bytes() == before


def test_a_file_in_use_stops_the_start_with_one_line(make_api, path):
    api = make_api(data_file=path)
    assert "in use" in refusal_to_start(path)
    new_board(api)


def test_a_lack_of_room_changes_nothing_and_writes_resume(path):
    prlimit = require_program("prlimit")

    def stored():
        return [ok(api.get(url)) for url in ("/combos", "/boards", "/dictionaries", "/usage")]

    with servers.service(data_file=path, api_keys="red:one") as server, client(server) as api:
        limit = [prlimit, f"--pid={server.process.pid}"]
        register(api, "a")
        before = stored()
        # There is room for the start of a change, and not for its end.
        room = path.with_name("data.db-wal").stat().st_size + 10_000
        subprocess.run([*limit, f"--fsize={room}:"], check=True)
        for size in (400, LARGE):
            texts = {" ".join(str(n)): "text" * 20 for n in range(size)}
            refused(bulk(api, texts, clear=True), 507, "store_full")
            assert stored() == before
        subprocess.run([*limit, "--fsize=1:"], check=True)
        refused(api.post("/boards", json={}), 507, "store_full")
        refused(api.put("/dictionaries/own", content="cat"), 507, "store_full")
        assert stored() == before
        subprocess.run([*limit, "--fsize=unlimited:"], check=True)
        register(api, "c")
        after = stored()
        assert len(after[0]["combos"]) == 2
        server.kill()
        server.start()
        assert stored() == after


@pytest.mark.parametrize(("arguments", "text"), [(["combos"], BATCH), (["play"], "")], ids=range(2))
def test_the_terminal_commands_make_no_file(path, arguments, text):
    ended = run(path.parent, *arguments, text=text, data_file=path)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert not list(path.parent.iterdir())
