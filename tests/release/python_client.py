"""Drives a server through a generated Python client."""

import importlib
import io
import subprocess
import sys
from pathlib import Path

from scripts.servers import ROOT, environment
from tests.support import BATCH, BATCH_ANSWERS


class Driver:
    """Generates a client from a spec, and calls its operations by name."""

    def __init__(self, spec, package, folder, url):
        config = folder / "config.yaml"
        settings = (ROOT / "openapi" / "python-client.yaml").read_text()
        config.write_text(settings.replace("letter_soup_client", package))
        tools = Path(sys.executable).parent
        command = [tools / "openapi-python-client", "generate", "--fail-on-warning"]
        command += ["--path", spec, "--config", config, "--output-path", folder / "client"]
        env = environment()
        subprocess.run(command, env=env | {"PATH": f"{tools}:{env['PATH']}"}, check=True)
        sys.path.append(str(folder / "client"))
        self._package = package
        self.uncalled = {
            source.stem: f"{package}.api.{source.parent.name}.{source.stem}"
            for source in folder.glob(f"client/{package}/api/*/[!_]*.py")
        }
        self._modules = dict(self.uncalled)
        self.models = importlib.import_module(f"{package}.models")
        self.client = importlib.import_module(package).Client(url, raise_on_unexpected_status=True)

    def call(self, name, *path, status=200, **arguments):
        module = importlib.import_module(self._modules[name])
        response = module.sync_detailed(*path, client=self.client, **arguments)
        assert response.status_code == status, response.content
        self.uncalled.pop(name, None)
        return response.parsed

    def file(self, text):
        types = importlib.import_module(f"{self._package}.types")
        return types.File(io.BytesIO(text.encode("utf-16")))


def _do_the_three_jobs(call, models, file):
    assert call("get_health").store == models.StoreKind.MEMORY
    assert len(call("list_dice", language=models.Language.ES).sets) == 2
    assert call("create_board", status=201).kind == models.BoardKind.DICE
    soup = call("create_board", status=201, body=models.BoardRequest(rows=["GATO", list("NIÑO")]))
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
        call("search_board", soup.id, body=models.SearchRequest(word="niño")).matches[0].path[3].col
        == 3
    )
    miss = call("search_board", soup.id, body=models.SearchRequest(word="perro"))
    assert miss.reason == models.SearchReason.NOT_ON_BOARD
    players = [models.Player(name="one", words=["gato"])]
    assert (
        call("score_board", soup.id, body=models.ScoreRequest(players=players)).players[0].points
        == 1
    )

    assert call("upload_dictionary", "pets", status=201, body=file("gato")).word_count == 1
    assert call("upload_dictionary", "pets", body=file("gato,niño")) == call(
        "get_dictionary", "pets"
    )
    assert call("list_dictionaries").dictionaries[-1].name == "pets"
    assert call("solve_board", soup.id, body=models.SolveRequest(dictionary="pets")).word_count == 2

    combo = call("create_combo", status=201, body=models.ComboRequest(keys="ctrl+k", text="short"))
    entries = [models.ComboEntry(keys=["ctrl+k", "ctrl+c"], text="long")]
    assert call("create_combos", body=models.BulkRequest(combos=entries)).prefixes == [combo]
    assert call("list_combos", limit=1).combos == [call("get_combo", combo.id)]
    assert call("resolve_combo", body=models.ResolveRequest(keys="Ctrl+K")).combo == combo
    assert call("scan_keys", body=models.ScanRequest(keys="A Ctrl+K")).matches[0].start == 1
    assert call("resolve_batch", body=file(BATCH)).answers == BATCH_ANSWERS

    conflict = call("create_combo", status=409, body=models.ComboRequest(keys="ctrl+k", text="x"))
    assert isinstance(conflict, models.Problem)
    assert (conflict.code, conflict.errors[0].pointer) == ("combo_exists", "/keys")
    assert call("import_board", status=413, body=file("A" * 2**20)).code == "body_too_large"
    call("delete_combo", combo.id, status=204)
    call("clear_keymap", keymap="default", status=204)
    call("delete_dictionary", "pets", status=204)
    call("delete_board", soup.id, status=204)
    assert call("get_board", soup.id, status=404).code == "board_not_found"


def _print_share_and_import(call, models, file):
    first_word = models.Take.FIRST_WORD
    call("upload_dictionary", "birds", status=201, body=file("owl: a bird"), take=first_word)
    assert call("download_dictionary", "birds") == "OWL\n"
    assert call("list_languages").languages[1].code == models.Language.ES
    order = models.PuzzleRequest(words=["owl"], level=models.Level.EASY, shape=models.Shape.HEART)
    puzzle = call("generate_board", status=201, body=order)
    assert call("print_sheet", puzzle.id, paper=models.Paper.LETTER).payload.read(4) == b"%PDF"
    assert (
        call("print_book", body=models.BookRequest(boards=[puzzle.id])).payload.read(4) == b"%PDF"
    )
    scoring = models.ScoringRule(by_length=[7])
    board = call(
        "create_board", status=201, body=models.BoardRequest(contains="owl", scoring=scoring)
    )
    token = call("create_share", board.id, body=models.ShareRequest(), status=201).token
    assert call("get_share", token).rows == board.rows
    assert call("search_share", token, body=models.Guess(word="owl")).points == 7
    call("delete_share", board.id, token, status=204)
    bindings = '[{"key": "f1", "command": "help", "when": "a"}, {"key": "f1 a", "command": "more"}]'
    assert call("import_keymap", "user", body=file(bindings)).combo_count == 2
    assert '"help"' in call("export_keymap", "user")
    assert "user" in [keymap.name for keymap in call("list_keymaps").keymaps]
    assert call("list_conflicts", "user").conflicts[0].kind == models.ConflictKind.PREFIX


def drive_as_in_1_2(call, models, file):
    """A program written against release 1.2. It changes only by the steps in CHANGELOG.md."""
    _do_the_three_jobs(call, models, file)
    _print_share_and_import(call, models, file)
    read = call("import_words", body=file("owl,hoots\nc++,beeps"), layout=models.Layout.CLUES)
    assert (read.layout, read.skipped[0].line) == (models.Layout.CLUES, 2)
    order = models.PuzzleRequest.from_dict(read.lists[0].to_dict())
    assert call("generate_board", status=201, body=order).words[0].clue == "hoots"

    board = call("create_board", status=201, body=models.BoardRequest(contains="owl"))
    opened = models.ShareRequest(answers_at=board.created_at, list_=models.Listing.NONE)
    token = call("create_share", board.id, body=opened, status=201).token
    assert "OWL" in [found.word for found in call("get_share_answers", token).words]

    hebrew = call("generate_board", status=201, body=models.PuzzleRequest(words=["כלב"]))
    wording = models.SheetWording(answers="פתרונות")
    book = models.BookRequest(
        boards=[hebrew.id], style=models.Style.BOOK, page_size="6x9in", wording=wording
    )
    assert hebrew.right_to_left
    assert call("print_book", body=book).payload.read(4) == b"%PDF"

    asked = models.ResolveRequest(
        events=[models.KeyEvent(key="F1", code="F1")],
        keymap="user",
        prefer=models.Preference.PRECEDENCE,
        explain=True,
    )
    resolved = call("resolve_combo", body=asked)
    assert (resolved.next_, resolved.inactive[0].text) == (["A"], "help")


def drive_as_now(call, models, file):
    """Goes on to what no release has yet."""
    drive_as_in_1_2(call, models, file)
    board = call("create_board", status=201, body=models.BoardRequest(contains="owl"))
    renamed = call("update_board", board.id, body=models.BoardChanges(title="Friday"))
    assert (renamed.title, renamed.expires_at) == ("Friday", board.expires_at)
    with_hints = models.ShareRequest(hints=models.HintLevel.WORDS)
    share = call("create_share", board.id, body=with_hints, status=201)
    wanted = models.HintRequest(kind=models.HintKind.WORDS, found=["cat"])
    assert call("get_share_hint", share.token, body=wanted).path
    assert [each.id for each in call("list_shares", board.id).shares] == [share.id]
    assert call("list_boards", status=403).code == "keys_required"
    assert call("get_usage").boards.count > 1
    combo = call("create_combo", status=201, body=models.ComboRequest(keys="f7", text="old"))
    changes = {"body": models.ComboChanges(text="new"), "if_match": combo.etag}
    assert call("update_combo", combo.id, **changes).keys == ["F7"]
    assert call("update_combo", combo.id, status=412, **changes).code == "precondition_failed"
