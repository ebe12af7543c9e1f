"""It is a FastAPI app like any other: it can be added to, overridden and mounted."""

import subprocess
import sys
from typing import Annotated

import pytest
from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException
from fastapi.security import APIKeyHeader
from starlette.responses import PlainTextResponse

from service.api.http.route import new_router
from service.app import create_app
from service.errors import BoardNotFound
from service.settings import Settings
from tests.support import blocks_of, client_of, invalid, ok, refused

KEY = {"authorization": "Bearer one"}


@pytest.fixture
def api(make_api):
    """These tests change the app, so each has its own."""
    return make_api()


def deny():
    raise HTTPException(403, "Not today.")


@pytest.mark.parametrize("make_router", [APIRouter, lambda: new_router("added")])
def test_dependencies_headers_and_overrides(api, make_router):
    router = make_router()

    @router.get("/added", dependencies=[Depends(deny)])
    async def added(x_team: Annotated[str, Header()] = "none", page: int = 1):
        return [x_team, page]

    api.app.include_router(router)
    assert refused(api.get("/added"), 403, "forbidden") == "Not today."
    api.app.dependency_overrides[deny] = lambda: None
    assert ok(api.get("/added?page=2", headers={"x-team": "red"})) == ["red", 2]
    invalid(api.get("/added?page=two"), "/page")
    assert api.head("/added").status_code == 200
    assert api.post("/added").headers["allow"] == "GET, HEAD"


def test_an_added_route_is_in_the_spec(api):
    before = ok(api.get("/openapi.json"))

    @api.app.get("/added/{number}")
    def added(number: int):
        raise HTTPException(404, "No such number.")

    after = ok(api.get("/openapi.json"))
    responses = after["paths"].pop("/added/{number}")["get"]["responses"]
    assert list(responses["422"]["content"]) == ["application/problem+json"]
    assert after == before
    assert refused(api.get("/added/1"), 404, "not_found") == "No such number."


def test_a_new_route_needs_a_key_unless_it_says_otherwise(make_api):
    api, router = make_api(api_keys="red:one"), APIRouter()
    scheme = Depends(APIKeyHeader(name="other", auto_error=False))
    router.get("/included")(lambda: 1)
    router.get("/open", openapi_extra={"security": []})(lambda: 1)
    api.app.include_router(router, prefix="/in")
    api.app.get("/plain")(lambda: 1)
    api.app.get("/scheme", dependencies=[scheme])(lambda: 1)
    api.app.get("/secured", openapi_extra={"security": [{"other": []}]})(lambda: 1)
    api.app.add_route("/bare", lambda _: PlainTextResponse("1"))
    api.app.mount("/mounted", PlainTextResponse("1"))
    for path in ("/in/included", "/plain", "/scheme", "/secured", "/bare", "/mounted/x"):
        refused(api.get(path), 401, "unauthorized")
        assert api.head(path).status_code == 401
        assert ok(api.get(path, headers=KEY)) == 1
    assert ok(api.get("/in/open")) == 1
    refused(api.get("/nowhere"), 404, "not_found")


def test_a_subclass_of_a_refusal_is_answered_as_its_parent(api):
    class Retired(BoardNotFound):
        pass

    @api.app.get("/retired")
    def retired():
        raise Retired("no_board")

    refused(api.get("/retired"), 404, "board_not_found")


def test_mounted_under_another_app():
    site = FastAPI()
    site.mount("/soup", create_app(Settings(api_keys="red:one")))
    with client_of(site) as api:
        refused(api.post("/soup/boards"), 401, "unauthorized")
        location = api.post("/soup/boards", headers=KEY).headers["location"]
        assert location.startswith("/soup/boards/")
        ok(api.get(location, headers=KEY))
        assert "trailing slash" in api.post("/soup/boards/", headers=KEY).text
        assert api.put(location).headers["allow"] == "DELETE, GET, HEAD, PATCH"
        assert "'/soup/openapi.json'" in api.get("/soup/", follow_redirects=True).text
        assert ok(api.get("/soup/openapi.json"))["servers"] == [{"url": "/soup"}]


def test_the_manuals_example_of_mounting():
    (example,) = [block for block in blocks_of("docs/sdks.md", "python") if ".mount(" in block]
    names = {}
    exec(example, names)
    with client_of(names["site"]) as api:
        assert ok(api.get("/soup/motto")) == "Eat your words"
        ok(api.post("/soup/boards"), 201)


def test_importing_the_app_leaves_the_process_alone():
    program = (
        "import gc, sys; state = lambda: (gc.get_freeze_count(), sys.getswitchinterval()); "
        "before = state(); from service.app import app; assert state() == before"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
