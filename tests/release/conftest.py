import pytest

from scripts import servers


@pytest.fixture(scope="module")
def server():
    with servers.service() as running:
        yield running
