"""Each way to install gives a command that works from another folder."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from pypdf import PdfReader

from scripts import servers
from tests.support import new_board, ok, register, resolve, search, solve, workbook

pytestmark = pytest.mark.release


@pytest.fixture
def source(tmp_path):
    """The tracked files alone, as they are now."""
    for name in subprocess.check_output(
        ["git", "ls-files"], cwd=servers.ROOT, text=True
    ).splitlines():
        (tmp_path / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(servers.ROOT / name, tmp_path / "source" / name)
    return tmp_path / "source"


def installed(folder, requirement, **env):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pins = servers.ROOT / "requirements" / "run.txt"
    install = [folder / "bin" / "pip", "install", "--quiet", "--constraint", pins, requirement]
    subprocess.run(install, env=os.environ | env, check=True)
    return folder


def serving(venv, *arguments, port=None, folder=None):
    port = port or servers.free_port()
    command = [venv / "bin" / "letter-soup", *(arguments or ["serve", "--port", port])]
    return servers.Server(command, port, servers.environment() | {"PYTHONPATH": ""}, folder or venv)


def check_every_job(server, kernel):
    with httpx.Client(base_url=server.url, timeout=120) as api:
        assert ok(api.get("/health"))["kernel"] == kernel
        assert f"{kernel} kernel" in server.log
        assert search(api, new_board(api, seed=7), "left")["found"]
        soup = new_board(api, ["NIÑOS"], language="es")
        assert search(api, soup, "niño")["found"]
        assert solve(api, soup)["words"][0]["word"] == "NIÑOS"
        ok(api.post("/boards/generate", json={"words": ["sopa"]}), 201)
        assert resolve(api, register(api, "ctrl+s", "save")["keys"])["combo"]["text"] == "save"
        assert solve(api, new_board(api, seed=7, language="pl"))["words"]
        sheet = api.get(f"/boards/{soup['id']}/sheet")
        assert sheet.content.startswith(b"%PDF")
        hebrew = ok(api.post("/boards/generate", json={"words": ["כלב"]}), 201)
        assert b"NotoSansHebrew" in api.get(f"/boards/{hebrew['id']}/sheet").content
        assert "<title>" in api.get("/play", follow_redirects=True).text
        for file in (servers.ROOT / "service" / "web").iterdir():
            assert api.get(f"/play/{file.name}").content == file.read_bytes()


def check_a_book_from_a_workbook(venv):
    (venv / "themes.xlsx").write_bytes(
        workbook(Birds=[["owl"], ["wren"]], Trees=[["oak"], ["elm"]])
    )
    command = "bin/letter-soup puzzle themes.xlsx -o book.pdf --style book --page-size 6x9in"
    subprocess.run(command.split(), cwd=venv, env=os.environ | {"PYTHONPATH": ""}, check=True)
    titles = [page.extract_text().partition("\n")[0] for page in PdfReader(venv / "book.pdf").pages]
    assert titles == ["1. Birds", "2. Trees", "Answers"]


def test_the_wheel_built_from_the_source_archive(source, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--quiet"], cwd=source, check=True)
    (wheel,) = source.glob("dist/*.whl")
    with serving(installed(tmp_path / "venv", wheel)) as server:
        check_every_job(server, "compiled")
    check_a_book_from_a_workbook(tmp_path / "venv")


def test_from_a_git_url(source, tmp_path):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "--message", "Everything"]):
        subprocess.run(["git", *author, *step], cwd=source, check=True, capture_output=True)
    with serving(installed(tmp_path / "venv", f"git+{source.as_uri()}")) as server:
        check_every_job(server, "compiled")
    check_a_book_from_a_workbook(tmp_path / "venv")


def test_with_no_c_compiler(source, tmp_path):
    with serving(installed(tmp_path / "venv", source, CC="no-such-compiler")) as server:
        check_every_job(server, "interpreted")


def test_the_dockerfile_is_lint_free_and_its_steps_work(source, tmp_path):
    """With no container engine, the steps are replayed with the image's paths moved to a folder."""
    subprocess.run(
        [Path(sys.executable).with_name("hadolint"), "Dockerfile"], cwd=source, check=True
    )
    venv, work, port = tmp_path / "venv", tmp_path / "work", servers.free_port()
    text = (source / "Dockerfile").read_text().replace("\\\n", "")
    user, group = re.search(r"^USER (\d+):(\d+)", text, re.MULTILINE).groups()
    text = (
        text.replace("8000", str(port))
        .replace(f"-o {user} -g {group}", f"-o {os.getuid()} -g {os.getgid()}")
        .replace(" /data", f" {tmp_path / 'volume'}")
        .replace("/opt/letter-soup", str(venv))
        .replace("0.0.0.0", "127.0.0.1")
    )
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    admitted = re.findall(r"^!(.*)", (source / ".dockerignore").read_text(), re.MULTILINE)
    for step, rest in re.findall(r"^(COPY|RUN) (?!--from)(.*)", text, re.MULTILINE):
        if step == "RUN":
            subprocess.run(rest, shell=True, cwd=work, env=env, check=True)
            continue
        *names, target = shlex.split(rest)
        assert set(names) <= set(admitted)
        (work / target).mkdir(parents=True, exist_ok=True)
        for name in names:
            if (source / name).is_dir():
                shutil.copytree(source / name, work / target, dirs_exist_ok=True)
            else:
                shutil.copy(source / name, work / target)
    shutil.rmtree(work)
    (_, *health_check), arguments = map(json.loads, re.findall(r"CMD (\[.*\])", text))
    (volume,) = map(Path, re.findall(r"^VOLUME (.*)", text, re.MULTILINE))
    folder = re.findall(r"^WORKDIR (.*)", text, re.MULTILINE)[-1]
    assert volume.stat().st_uid == os.getuid()
    with serving(venv, *arguments, port=port, folder=folder) as server:
        check_every_job(server, "compiled")
        proxied = {"http_proxy": f"http://127.0.0.1:{servers.free_port()}"}
        subprocess.run([venv / "bin" / "python", *health_check], env=proxied, check=True)
        assert str(volume / "letter-soup.db") in server.log
        server.kill()
        server.start()
        with httpx.Client(base_url=server.url) as api:
            assert resolve(api, "ctrl+s")["combo"]["text"] == "save"
