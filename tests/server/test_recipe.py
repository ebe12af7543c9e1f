"""The manual's nginx block works in front of a real server."""

import os
import socket
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from scripts import servers
from service.settings import Settings
from tests.support import blocks_of, new_board, ok, require_program

pytestmark = pytest.mark.release


@contextmanager
def nginx_before(service, folder):
    """Only the block's addresses and files are changed, and the length of its header timeout."""
    port = servers.free_port()
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout soup.key -out soup.crt -subj /CN=soup"
    command = [require_program("openssl"), *certify.split()]
    subprocess.run([*command, "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    (block,) = blocks_of("docs/server.md", "nginx")
    for shown, ours in {
        "http://127.0.0.1:8000": service.url,
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/private/": "",
        "/etc/ssl/": "",
        "client_header_timeout 10s": "client_header_timeout 1s",
    }.items():
        assert shown in block
        block = block.replace(shown, ours)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ access_log access.log; {folders}\n{block} }}"
    )
    command = [require_program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with servers.Server(command, port, os.environ, folder) as proxy:
        yield proxy


def test_the_nginx_block(tmp_path):
    with (
        servers.service(api_keys="me:key", trusted_proxies="127.0.0.1") as service,
        nginx_before(service, tmp_path) as proxy,
    ):
        url = f"https://127.0.0.1:{proxy.port}"
        tls = ssl.create_default_context(cafile=tmp_path / "soup.crt")
        headers = {"Authorization": "Bearer key", "X-Forwarded-For": "203.0.113.7"}
        with httpx.Client(base_url=url, verify=tls, headers=headers, timeout=60) as api:
            board = new_board(api, seed=7)
            share = ok(api.post(f"/boards/{board['id']}/shares", json={}), 201)
            assert share["url"].startswith(f"{url}/")
            ok(api.get(f"/shares/{share['token']}"))
            assert " 127.0.0.1 me " in service.log
            assert "203.0.113.7" not in service.log

            too_large = b"a" * (Settings.model_fields["max_file_bytes"].default + 1)
            refusal = api.put("/dictionaries/large", content=too_large)
            assert ok(refusal, 413)["code"] == "body_too_large"

            with (
                socket.create_connection(("127.0.0.1", proxy.port), timeout=20) as plain,
                tls.wrap_socket(plain, server_hostname="127.0.0.1") as stalled,
            ):
                stalled.sendall(b"GET /health HTTP/1.1\r\n")
                assert stalled.recv(1) == b""

            service.kill()
            assert api.get(f"/shares/{share['token']}").status_code == 502
            assert api.get("/health").status_code == 502
        assert "GET /health" in proxy.log
        assert share["token"] not in proxy.log + service.log + (tmp_path / "access.log").read_text()
