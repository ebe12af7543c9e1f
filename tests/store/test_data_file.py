"""The file behind the memory store is never harmed, and harms nothing."""

import sqlite3
from contextlib import closing

import pytest

from service.app import create_app
from service.settings import Settings
from service.store.data_file import DataFile, StoredRow, UnusableFile
from tests.support import bulk, in_process, new_board, ok, pass_time, refused, register, reopen


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data.db"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def fill(api):
    """Returns the paths that show all of it."""
    board = f"/boards/{new_board(api, title='Zoo')['id']}"
    share = api.post(f"{board}/shares").headers["location"]
    ok(bulk(api, {f"K{n}": "text" for n in range(200)}))
    ok(api.put("/dictionaries/pets", content="cat"), 201)
    return [board, share, "/combos?limit=1000", "/dictionaries/pets/words"]


def shown(api, urls):
    return [api.get(url).raise_for_status().text for url in urls]


def test_create_app_makes_no_file_unless_told_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for settings in ({}, {"data_file": "none"}):
        with in_process(**settings) as api:
            fill(api)
            assert ok(api.get("/health"))["durable"] is False
    assert list(tmp_path.iterdir()) == []


def test_only_its_owner_can_read_it(make_api, path):
    path.touch(0o644)
    api = make_api(data_file=path)
    fill(api)
    assert ok(api.get("/health"))["durable"] is True
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}


def test_a_lowered_limit_drops_nothing(make_api, path):
    api = make_api(data_file=path)
    before = shown(api, urls := fill(api))
    reopen(api, data_file=path, max_store_bytes=1, max_combo_text=1, max_grid_side=1)
    assert shown(api, urls) == before
    refused(api.post("/boards", json={"size": 1}), 507, "store_full")
    ok(api.delete(urls[0]), 204)


@pytest.mark.parametrize("occasion", ["write", "start", "sweep"])
def test_expired_items_leave_the_file(make_api, path, occasion):
    api = make_api(data_file=path)
    ok(api.post(f"/boards/{new_board(api, ttl_seconds=60)['id']}/shares"), 201)
    ok(api.post(f"/boards/{new_board(api)['id']}/shares", json={"ttl_seconds": 60}), 201)
    pass_time(api, 60)
    if occasion == "write":
        register(api, "A")
    elif occasion == "start":
        reopen(api, data_file=path)
    else:
        api.portal.call(api.app.state.services.store.sweep)
    assert sql(path, "SELECT kind FROM items WHERE kind != 'combos'") == [("boards",)]


def test_a_full_disk_changes_nothing(make_api, path):
    api = make_api(data_file=path)
    before = shown(api, urls := [*fill(api), "/usage"])
    database = api.app.state.services.store.ledger.file._database
    database.execute("PRAGMA max_page_count = 1")  # SQLite takes this to mean its present size.
    words = "\n".join(
        f"{n**3:x}".translate(str.maketrans("0123456789", "ghijklmnop")) for n in range(9999)
    )
    for response in (
        api.post("/boards", json={"size": 100}),
        bulk(api, {f"Q{n}": "x" * 9000 for n in range(50)}, clear=True),
        bulk(api, {f"Q{n}": "large" for n in range(3000)}),
        api.put("/dictionaries/pets", content=words),
    ):
        assert "disk is full" in refused(response, 507, "store_full")
    assert shown(api, urls) == before
    reopen(api, data_file=path)
    assert shown(api, urls) == before


def overwrite(path, at, data):
    content = path.read_bytes()
    path.write_bytes(content[:at] + data + content[at + len(data) :])


HARMS = {
    "text": (lambda path: path.write_text("my notes"), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    "a bad page": (lambda path: overwrite(path, 8192, b"\xff" * 4096), "damaged"),
    "another's database": (lambda path: sql(path, "PRAGMA application_id = 0"), "damaged"),
    "no table": (lambda path: sql(path, "DROP TABLE items"), "damaged"),
    "a bad record": (lambda path: sql(path, "UPDATE items SET record = x'7b'"), "damaged"),
    "a part of a record": (
        lambda path: sql(path, """UPDATE items SET record = '{"version":4}'"""),
        "damaged",
    ),
    "a later layout": (lambda path: sql(path, "PRAGMA user_version = 2"), "Upgrade"),
    "a later record": (
        lambda path: sql(path, """UPDATE items SET record = '{"version":9}'"""),
        "Upgrade",
    ),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_file_that_cannot_be_used_is_left_as_it_is(path, harm):
    with in_process(data_file=path) as api:
        fill(api)
    do_harm, cure = HARMS[harm]
    do_harm(path)
    before = path.read_bytes()
    for _ in range(2):  # A failed start must not keep the lock.
        with pytest.raises(UnusableFile, match=cure):
            create_app(Settings(data_file=path))
    assert path.read_bytes() == before


def test_a_file_that_is_in_use_is_refused_under_any_name(make_api, path):
    api = make_api(data_file=path)
    (link := path.with_name("link.db")).symlink_to(path)
    for name in (path, link):
        with pytest.raises(UnusableFile, match="in use"):
            create_app(Settings(data_file=name))
    new_board(api)


def test_a_missing_folder_is_named(path):
    with pytest.raises(UnusableFile, match="No such file or directory"):
        create_app(Settings(data_file=path / "absent" / "data.db"))


def test_a_flush_puts_commits_in_the_file_itself(tmp_path):
    file = DataFile(tmp_path / "soup.db")
    file.start_writing()
    file.write([StoredRow("boards", "", "id", b"a record to look for")], [])
    assert b"a record to look for" not in file.path.read_bytes()
    file.flush()
    assert b"a record to look for" in file.path.read_bytes()
    file.close()
