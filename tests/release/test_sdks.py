import importlib
import io
import shutil
import subprocess
import sys

import pytest

from scripts.servers import ROOT
from service.schemas.examples import EXAMPLES
from tests.support import BATCH, BATCH_ANSWERS, blocks_of, require_program

pytestmark = pytest.mark.release

SDK = ROOT / "build" / "sdk"


@pytest.fixture(scope="module", autouse=True)
def generated():
    require_program("npx")
    subprocess.run(["make", "sdk"], cwd=ROOT, check=True)


def test_the_python_client_drives_every_operation(server, monkeypatch):
    monkeypatch.syspath_prepend(SDK / "python")
    from letter_soup_client import Client, models
    from letter_soup_client.types import File

    called = set()

    def call(name, *path, status=200, **arguments):
        (source,) = (SDK / "python").glob(f"letter_soup_client/api/*/{name}.py")
        module = importlib.import_module(f"letter_soup_client.api.{source.parent.name}.{name}")
        response = module.sync_detailed(*path, client=client, **arguments)
        assert response.status_code == status, response.content
        called.add(name)
        return response.parsed

    def file(text):
        return File(io.BytesIO(text.encode("utf-16")))

    with Client(server.url, raise_on_unexpected_status=True) as client:
        assert call("get_health").store == models.StoreKind.MEMORY
        assert len(call("list_dice").sets) == 6
        assert call("create_board", status=201).kind == models.BoardKind.DICE
        soup = call(
            "create_board", status=201, body=models.BoardRequest(rows=["GATO", list("NIÑO")])
        )
        assert call("get_board", soup.id) == soup
        east = [models.Direction.E, models.Direction.S]
        imported = call(
            "import_board",
            status=201,
            body=file("GATO\nNIÑO"),
            mode=models.Mode.LINE,
            directions=east,
        )
        assert (imported.rows, imported.directions) == (soup.rows, east)
        puzzle = call("generate_board", status=201, body=models.PuzzleRequest(words=["ratón"]))
        assert "ratón" in call("draw_board", puzzle.id, solution=True)
        assert (
            call("search_board", soup.id, body=models.SearchRequest(word="niño"))
            .matches[0]
            .path[3]
            .col
            == 3
        )
        miss = call("search_board", soup.id, body=models.SearchRequest(word="perro"))
        assert miss.reason == models.SearchReason.NOT_ON_BOARD
        players = [models.Player(name="one", words=["gato"])]
        assert (
            call("score_board", soup.id, body=models.ScoreRequest(players=players))
            .players[0]
            .points
            == 1
        )

        assert call("upload_dictionary", "pets", status=201, body=file("gato")).word_count == 1
        assert call("upload_dictionary", "pets", body=file("gato,niño")) == call(
            "get_dictionary", "pets"
        )
        assert len(call("list_dictionaries").dictionaries) == 3
        assert (
            call("solve_board", soup.id, body=models.SolveRequest(dictionary="pets")).word_count
            == 2
        )

        combo = call(
            "create_combo", status=201, body=models.ComboRequest(keys="ctrl+k", text="short")
        )
        entries = [models.ComboEntry(keys=["ctrl+k", "ctrl+c"], text="long")]
        assert call("create_combos", body=models.BulkRequest(combos=entries)).prefixes == [combo]
        assert call("list_combos", limit=1).combos == [call("get_combo", combo.id)]
        assert call("resolve_combo", body=models.ResolveRequest(keys="Ctrl+K")).combo == combo
        assert call("scan_keys", body=models.ScanRequest(keys="A Ctrl+K")).matches[0].start == 1
        assert call("resolve_batch", body=file(BATCH)).answers == BATCH_ANSWERS

        conflict = call(
            "create_combo", status=409, body=models.ComboRequest(keys="ctrl+k", text="x")
        )
        assert isinstance(conflict, models.Problem)
        assert (conflict.code, conflict.errors[0].pointer) == ("combo_exists", "/keys")
        assert call("import_board", status=413, body=file("A" * 2**20)).code == "body_too_large"
        call("delete_combo", combo.id, status=204)
        call("clear_keymap", keymap="default", status=204)
        call("delete_dictionary", "pets", status=204)
        call("delete_board", soup.id, status=204)
        assert call("get_board", soup.id, status=404).code == "board_not_found"
    assert called == set(EXAMPLES)


def test_the_manuals_python_example(server):
    example = blocks_of("docs/sdks.md", "python")[0].replace("http://localhost:8000", server.url)
    assert subprocess.check_output([sys.executable, "-c", example], cwd=SDK / "python") == b"3\n"


def test_the_typescript_client_does_the_three_jobs_type_checked(server, tmp_path):
    shutil.copytree(SDK / "typescript", tmp_path / "sdk")
    shutil.copy(ROOT / "tests" / "release" / "three_jobs.ts", tmp_path)
    tools = ROOT / "openapi" / "node_modules"
    options = ["--strict", "--target", "es2022", "--module", "commonjs", "--esModuleInterop"]
    options += ["--typeRoots", tools / "@types", "--types", "node", "--skipLibCheck"]
    subprocess.run([tools / ".bin" / "tsc", *options, "three_jobs.ts"], cwd=tmp_path, check=True)
    printed = subprocess.check_output(
        ["node", "three_jobs.js", server.url], cwd=tmp_path, text=True
    )
    assert printed == "true LEFT 4 save board_not_found\n"
