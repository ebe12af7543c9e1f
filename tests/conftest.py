import gc
import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support", "tests.release.python_client")

from scripts import servers  # noqa: E402
from service.app import create_app  # noqa: E402
from tests.support import (  # noqa: E402
    client_of,
    in_process,
    redis_command,
    reopening,
    require_program,
)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "200")),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

for variable in [name for name in os.environ if name.startswith("LETTER_SOUP_")]:
    del os.environ[variable]


def pytest_addoption(parser):
    parser.addoption(
        "--kernel", choices=["compiled", "interpreted"], help="fail unless this is the one in use"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "redis_server" in item.fixturenames or "redis" in item.nodeid:
            item.add_marker("redis")


def pytest_collection_finish():
    gc.freeze()  # Otherwise each full garbage collection scans every module and test.


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def make_api():
    """Makes clients, each of a new service with the settings given."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(in_process(**settings))


@pytest.fixture(scope="session")
def reused_app():
    return create_app()


@pytest.fixture
def api(reused_app):
    """A client of a service that has nothing stored. FastAPI is slow to build its routes anew."""
    reused_app.state.services = create_app().state.services
    with client_of(reused_app) as client:
        yield client


@pytest.fixture(scope="session")
def shared_api():
    """For tests that leave nothing behind that another could meet."""
    with in_process() as client:
        yield client


@pytest.fixture(scope="session")
def redis_server():
    require_program(servers.REDIS_SERVER)
    with servers.redis() as server:
        yield server


@pytest.fixture
def redis_url(redis_server):
    redis_command(redis_server.url, "FLUSHALL")
    return redis_server.url


@pytest.fixture(params=["memory", "file", "redis"])
def store_settings(request, tmp_path):
    if request.param == "redis":
        return {"redis_url": request.getfixturevalue("redis_url")}
    return {"data_file": tmp_path / "data.db"} if request.param == "file" else {}


@pytest.fixture
def any_store(make_api, store_settings):
    """A client of each store in turn. The tests that use it are the stores' contract."""
    api = make_api(**store_settings)
    return reopening(api, **store_settings) if "data_file" in store_settings else api
