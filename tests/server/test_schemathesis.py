import subprocess
import sys

import httpx
import pytest

from scripts import servers
from tests.support import FIGURE, new_board, register

pytestmark = pytest.mark.release


def test_no_request_gets_a_500_or_an_answer_outside_the_spec(tmp_path):
    with servers.service(max_steps=10_000_000) as server, httpx.Client(base_url=server.url) as api:
        register(api, "Ctrl+S")
        ids = {"BOARD_ID": new_board(api, FIGURE, mode="adjacency")["id"]}
        config = servers.ROOT / "openapi" / "schemathesis.toml"
        command = [
            sys.executable,
            "-m",
            "schemathesis.cli",
            "--config-file",
            config,
            "run",
            f"{server.url}/openapi.json",
        ]
        result = subprocess.run(
            command,
            cwd=tmp_path,
            env=servers.environment() | ids,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert result.returncode == 0, result.stdout[-8000:] + result.stderr
        assert "Traceback" not in server.log
        assert "/search 200" in server.log
