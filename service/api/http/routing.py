"""Adds what HTTP expects of routing and FastAPI leaves out: HEAD, and a complete `Allow`."""

from fastapi.routing import RouteContext, iter_route_contexts
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.routing import Match
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

_METHODS = ("DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT")


def route_for(scope: Scope) -> RouteContext | None:
    """Finds the route that will answer, however deep in routers it is."""
    routes = iter_route_contexts(scope["app"].routes)
    return next((route for route in routes if route.matches(scope)[0] is Match.FULL), None)


def allowed_methods(scope: Scope) -> list[str]:
    """Starlette's own `Allow` names the methods of just one of a path's routes."""
    methods = {method for method in _METHODS if route_for({**scope, "method": method})}
    return sorted(methods | {"HEAD"} if "GET" in methods else methods)


def path_without_slash(scope: Scope) -> str | None:
    """Gives the path of the route that the request missed only by slashes at its end."""
    trimmed = {**scope, "path": scope["path"].rstrip("/")}
    # A mount that has no such file has made itself the root, and its paths are not the app's.
    if trimmed["path"] == scope["path"] or isinstance(scope.get("endpoint"), StaticFiles):
        return None
    routes = iter_route_contexts(scope["app"].routes)
    return next((r.path_format for r in routes if r.matches(trimmed)[0] is not Match.NONE), None)


def register_id(name: str, *other_than: str) -> None:
    """Makes `{id:NAME}` match any id but these, so that /boards/import is never a board."""
    convertor = StringConvertor()
    convertor.regex = f"(?!(?:{'|'.join(other_than)})$)[^/]+"  # type: ignore[misc]
    register_url_convertor(name, convertor)


class HeadMiddleware:
    """Answers HEAD as GET, unless a route takes it. The server leaves out the body."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "HEAD" and not route_for(scope):
            scope = {**scope, "method": "GET"}
        await self._app(scope, receive, send)
