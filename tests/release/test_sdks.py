import shutil
import subprocess
import sys

import pytest

from scripts import servers
from scripts.servers import ROOT
from scripts.write_openapi import SPEC
from tests.release.python_client import Driver, drive_as_in_1_2, drive_as_now
from tests.support import blocks_of, require_program

pytestmark = pytest.mark.release

SDK = ROOT / "build" / "sdk"
RECORDED = ROOT / "tests" / "compatibility"


@pytest.fixture(scope="module", autouse=True)
def generated():
    require_program("npx")
    subprocess.run(["make", "sdk"], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    ("package", "spec", "drive"),
    [
        ("client_1_2", RECORDED / "1.2" / "openapi.json", drive_as_in_1_2),
        ("new_client", SPEC, drive_as_now),
    ],
)
def test_a_generated_client_drives_every_operation_it_has(tmp_path, package, spec, drive):
    with servers.service() as server:
        driver = Driver(spec, package, tmp_path, server.url)
        with driver.client:
            drive(driver.call, driver.models, driver.file)
    assert not driver.uncalled


def test_the_manuals_python_example(server):
    example = blocks_of("docs/sdks.md", "python")[0].replace("http://localhost:8000", server.url)
    assert subprocess.check_output([sys.executable, "-c", example], cwd=SDK / "python") == b"3\n"


def test_openapi_generators_python_client_does_the_three_jobs(server):
    (example,) = [b for b in blocks_of("docs/sdks.md", "python") if "letter_soup_api" in b]
    command = [sys.executable, "-c", example.replace("http://localhost:8000", server.url)]
    assert subprocess.check_output(command, cwd=SDK / "generator-python") == b"True\nTrue\nopen\n"


@pytest.mark.parametrize(
    ("client", "program", "expected"),
    [
        ("typescript", "three_jobs", "true LEFT 4 save board_not_found\n"),
        (
            "typescript",
            "settings_screen",
            "fold precondition_failed Ctrl+S=save Ctrl+Shift+[=fold F9=print true\n",
        ),
        ("generator-typescript", "generator_jobs", "true LEFT go\n"),
    ],
)
def test_typescript_clients_do_their_jobs_type_checked(server, tmp_path, client, program, expected):
    shutil.copytree(SDK / client, tmp_path / "sdk")
    shutil.copy(ROOT / "tests" / "release" / f"{program}.ts", tmp_path)
    tools = ROOT / "node_modules"
    options = ["--strict", "--target", "es2022", "--module", "commonjs", "--esModuleInterop"]
    options += ["--typeRoots", tools / "@types", "--types", "node", "--skipLibCheck"]
    subprocess.run([tools / ".bin" / "tsc", *options, f"{program}.ts"], cwd=tmp_path, check=True)
    command = ["node", f"{program}.js", server.url]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == expected
