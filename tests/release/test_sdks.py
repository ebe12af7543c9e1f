import shutil
import subprocess
import sys

import pytest

from scripts.servers import ROOT
from scripts.write_openapi import SPEC
from tests.release.python_client import Driver, drive_as_in_1_0, drive_what_is_newer
from tests.support import blocks_of, require_program

pytestmark = pytest.mark.release

SDK = ROOT / "build" / "sdk"


@pytest.fixture(scope="module", autouse=True)
def generated():
    require_program("npx")
    subprocess.run(["make", "sdk"], cwd=ROOT, check=True)


def test_a_client_generated_from_1_0_drives_every_operation_it_has(server, tmp_path):
    spec = ROOT / "tests" / "compatibility" / "1.0" / "openapi.json"
    driver = Driver(spec, "old_client", tmp_path, server.url)
    with driver.client:
        drive_as_in_1_0(driver.call, driver.models, driver.file)
    assert not driver.uncalled


def test_the_python_client_drives_every_operation(server, tmp_path):
    driver = Driver(SPEC, "new_client", tmp_path, server.url)
    with driver.client:
        drive_as_in_1_0(driver.call, driver.models, driver.file)
        drive_what_is_newer(driver.call, driver.models, driver.file)
    assert not driver.uncalled


def test_the_manuals_python_example(server):
    example = blocks_of("docs/sdks.md", "python")[0].replace("http://localhost:8000", server.url)
    assert subprocess.check_output([sys.executable, "-c", example], cwd=SDK / "python") == b"3\n"


def test_the_typescript_client_does_the_three_jobs_type_checked(server, tmp_path):
    shutil.copytree(SDK / "typescript", tmp_path / "sdk")
    shutil.copy(ROOT / "tests" / "release" / "three_jobs.ts", tmp_path)
    tools = ROOT / "node_modules"
    options = ["--strict", "--target", "es2022", "--module", "commonjs", "--esModuleInterop"]
    options += ["--typeRoots", tools / "@types", "--types", "node", "--skipLibCheck"]
    subprocess.run([tools / ".bin" / "tsc", *options, "three_jobs.ts"], cwd=tmp_path, check=True)
    printed = subprocess.check_output(
        ["node", "three_jobs.js", server.url], cwd=tmp_path, text=True
    )
    assert printed == "true LEFT 4 save board_not_found\n"
