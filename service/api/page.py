"""Serves the play page, which is static files."""

from functools import partial
from importlib.resources import files

from fastapi import Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from service.languages import LANGUAGES
from service.reasons import wordings
from service.schemas.languages import show_language

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # Otherwise a browser could mix the modules of two releases.
}


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_HEADERS)
        return response


def page_routes() -> list[BaseRoute]:
    assets = _PageFiles(directory=str(files("service") / "web"))

    async def page(request: Request) -> Response:
        return await assets.get_response("index.html", request.scope)

    async def languages(_: Request) -> Response:
        """Answers as `GET /languages` does, but needs no key, so the page can open without one."""
        return JSONResponse({"languages": list(map(show_language, LANGUAGES.values()))})

    async def reasons(language: str, _: Request) -> Response:
        return JSONResponse(wordings(language), headers=_HEADERS)

    async def to_page(_: Request) -> Response:
        return RedirectResponse("../play")  # It is relative, so that it works under any prefix.

    return [
        Route("/play", page),
        Route("/play/", to_page),
        Route("/play/languages.json", languages),
        *(Route(f"/play/reasons.{code}.json", partial(reasons, code)) for code in ("en", "es")),
        Mount("/play", assets),
    ]
