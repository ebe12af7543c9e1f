"""The manual's examples work, and its tables are complete."""

import doctest
import re
import subprocess
import sys

import pytest

from scripts import servers
from service.errors import Refusal
from service.settings import Settings
from tests.support import blocks_of, require_file, require_program

PAGES = ["README.md", *sorted(f"docs/{p.name}" for p in (servers.ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page, "console")])
def test_the_example_calls_print_what_is_shown(page, tmp_path):
    require_program("curl")
    steps = re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks_of(page, "console")), re.MULTILINE
    )
    for path in re.findall(r"@(/usr/\S+)", " ".join(command for command, _ in steps)):
        require_file(path)
    with servers.service() as server:
        script = "".join(f"{command}\nprintf '\\0'\n" for command, _ in steps)
        script = script.replace("localhost:8000", f"127.0.0.1:{server.port}")
        printed = subprocess.check_output(["bash", "-ec", script], cwd=tmp_path, encoding="utf-8")
    for (command, shown), actual in zip(steps, printed.split("\0")[:-1], strict=True):
        assert doctest.OutputChecker().check_output(
            shown.strip(), actual.strip(), doctest.ELLIPSIS
        ), (command, actual)


def test_the_example_of_someone_elses_tests_passes(tmp_path):
    (tmp_path / "test_example.py").write_text(blocks_of("docs/sdks.md", "python")[-1])
    env = servers.environment(api_keys="ignored:key", data_file=tmp_path / "ignored.db")
    command = [sys.executable, "-m", "pytest", "-q", "-W", "error"]
    assert "3 passed" in subprocess.check_output(command, cwd=tmp_path, env=env, text=True)
    assert not (tmp_path / "ignored.db").exists()


def test_every_setting_and_error_code_is_listed():
    page = (servers.ROOT / "docs" / "running.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []
    assert [
        k.code
        for k in Refusal.__subclasses__()
        if not re.search(rf"\| {k.status} \|.*`{k.code}`", page)
    ] == []
