"""Wires the service together."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import fields
from functools import partial

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import RedirectResponse
from fastapi.routing import iter_route_contexts
from fastapi_offline import FastAPIOffline
from starlette.middleware.errors import ServerErrorMiddleware
from starlette.routing import BaseRoute

from service import __version__
from service.api import (
    boards,
    combos,
    dictionaries,
    health,
    keymaps,
    languages,
    lookups,
    play,
    shares,
    sheets,
    words,
)
from service.api.http import request_id, spec
from service.api.http.gate import GateMiddleware
from service.api.http.policy import SecretPaths, policy_of
from service.api.http.problems import answer_failure, handle_errors
from service.api.http.route import StrictRoute
from service.api.http.routing import HeadMiddleware
from service.api.page import page_routes
from service.dictionaries.catalogue import Dictionaries
from service.dictionaries.index_cache import index_cache
from service.environment import read_settings
from service.errors import StoreUnavailable
from service.limits import Limits
from service.operations.services import Services
from service.runtime.caller import ANONYMOUS
from service.runtime.quota import FairQuota
from service.runtime.scheduler import Scheduler
from service.runtime.semaphore import FairSemaphore
from service.runtime.worker_process import Allowance
from service.runtime.workers import Workers
from service.schemas.sheets import CONTINUED_HEADER, FEWER_KEYS_HEADER
from service.settings import Settings
from service.solver import kernel
from service.store.data_file import UnusableFile
from service.store.memory.store import MemoryStore
from service.store.protocols import Store

__all__ = ["app", "create_app"]

# Routes are tried in order, so the busiest come first.
_BUSIEST = (play, shares, lookups, boards)
_RESOURCES = (*_BUSIEST, combos, keymaps, dictionaries, languages, sheets, words, health)
_ROUTES = [r for each in _RESOURCES for r in each.router.routes if isinstance(r, StrictRoute)]
_SECRET_PATHS = SecretPaths(_ROUTES)
_REDACTING_FILTER = partial(request_id.redact_record, _SECRET_PATHS)
_PRINTING_HEADERS = CONTINUED_HEADER, FEWER_KEYS_HEADER
_SWEEP_SECONDS = 1

app: FastAPI  # `__getattr__` makes it on first use.


def create_app(settings: Settings | None = None) -> FastAPI:
    """Makes a service with a store of its own. It works even if its lifespan isn't run."""
    settings = settings or Settings()
    services = _services(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await _announce(services.store)
        list(iter_route_contexts(api.routes))  # FastAPI would build these during the first request.
        logging.getLogger("uvicorn.access").addFilter(_REDACTING_FILTER)
        sweeping = asyncio.create_task(_sweep_now_and_then(services.store))
        yield
        sweeping.cancel()
        await api.state.services.store.close()

    api = FastAPIOffline(
        title="Letter Soup",
        version=__version__,
        description=spec.DESCRIPTION,
        license_info={"name": "MIT", "identifier": "MIT"},
        openapi_tags=spec.TAGS,
        separate_input_output_schemas=False,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # Its badge would call an outside server.
        redirect_slashes=False,
        lifespan=lifespan,
        telemetry={"exclude": lambda scope: scope["path"] in _SECRET_PATHS},  # A span has the path.
    )
    api.state.services = services
    api.openapi = partial(spec.completed_spec, api, _ROUTES)  # type: ignore[method-assign]
    api.add_route("/", _to_docs, include_in_schema=False)
    pages = [*api.routes, *page_routes()]
    api.routes.clear()  # The pages go back in after the API's routes, which are far busier.
    for resource in _RESOURCES:
        api.include_router(resource.router)
    api.routes.extend(pages)
    handle_errors(api)
    _add_middleware(api, settings, pages)
    return api


def __getattr__(name: str) -> FastAPI:
    """Makes `app` late, so that importing `create_app` doesn't read the environment."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        made = globals()["app"] = create_app(read_settings())
    except UnusableFile as unusable:
        raise SystemExit(str(unusable)) from None
    return made


def _services(settings: Settings) -> Services:
    limits = Limits(**{limit.name: getattr(settings, limit.name) for limit in fields(Limits)})
    scheduler = Scheduler(settings.heavy_threads, settings.max_heavy_waiting, limits.max_steps)
    allowance = Allowance(settings.max_worker_seconds, settings.max_worker_bytes)
    workers = Workers(settings.heavy_threads, settings.max_heavy_waiting, allowance)
    store = _store(settings, scheduler)
    in_flight = max(settings.max_in_flight_bytes, limits.max_body_bytes, limits.max_file_bytes)
    return Services(
        store,
        Dictionaries(store, scheduler, workers, index_cache(settings.max_cache_bytes)),
        scheduler,
        workers,
        limits,
        bodies=FairQuota(in_flight, "too_many_uploads"),
        # The largest body and some smaller ones can be parsed at once.
        parsing=FairSemaphore(limits.max_body_bytes * 3 // 2),
        answers=FairQuota(settings.max_unsent_bytes, "too_many_answers"),
        fonts=settings.fonts and settings.fonts.absolute(),  # A worker may be in another folder.
        owners=frozenset(settings.api_keys or [ANONYMOUS.owner]),
    )


def _add_middleware(api: FastAPI, settings: Settings, pages: Sequence[BaseRoute]) -> None:
    """Adds the innermost first."""
    if keys := {name: key.get_secret_value() for name, key in settings.api_keys.items()}:
        public = [route for route in _ROUTES if policy_of(route).access != "api_key"]
        api.add_middleware(GateMiddleware, keys=keys, public=[*public, *pages])
    api.add_middleware(HeadMiddleware)
    # A higher level takes far longer and saves little. A PDF's pages are compressed already.
    api.add_middleware(
        GZipMiddleware,
        minimum_size=1024,
        compresslevel=4,
        exclude_content_types=("application/pdf",),
    )
    # FastAPI's own is outermost, where a 500 would get no CORS headers or request id.
    api.add_middleware(ServerErrorMiddleware, handler=answer_failure)
    if settings.cors_origins:
        api.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_origin_regex=_any_spelling_of(settings.cors_origins),
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=[
                "ETag",
                "Location",
                "Retry-After",
                request_id.HEADER,
                *_PRINTING_HEADERS,
            ],
        )
    api.add_middleware(request_id.RequestIdMiddleware, secret_paths=_SECRET_PATHS)


def _any_spelling_of(origins: Sequence[str]) -> str:
    """Makes a pattern for these origins in any case, with or without the default port."""

    def pattern(origin: str) -> str:
        port = {"http": ":80", "https": ":443"}.get(origin.partition(":")[0], "")
        return f"{re.escape(origin.removesuffix(port))}(?:{port})?"

    return "(?i)" + "|".join(pattern(origin.lower().rstrip("/")) for origin in origins)


def _store(settings: Settings, scheduler: Scheduler) -> Store:
    if settings.redis_url is None:
        return MemoryStore(
            settings.max_store_bytes, settings.max_bytes_per_name, scheduler, settings.data_file
        )
    # These are imported late, because the Redis client takes a while to load.
    from service.store.redis.connection import Connection
    from service.store.redis.store import RedisStore

    redis = Connection(settings.redis_url.get_secret_value(), settings.redis_timeout_seconds)
    return RedisStore(redis, settings.max_cache_bytes, settings.max_bytes_per_name, scheduler)


async def _announce(store: Store) -> None:
    log = logging.getLogger("uvicorn.error")  # This one shows however uvicorn was started.
    try:
        is_durable, description = await store.durability()
    except StoreUnavailable:
        is_durable, description = None, f"{store.name} store, which is not answering yet"
    level = logging.INFO if is_durable else logging.WARNING
    log.log(level, "Letter Soup %s: %s", __version__, description)
    if kernel.COMPILED:
        log.info("It has the compiled kernel.")
    else:
        log.warning(
            "It has the interpreted kernel, which is far slower. Reinstall with a C compiler."
        )


async def _sweep_now_and_then(store: Store) -> None:
    """Even an idle service must drop what has expired, and put its last writes on disk."""
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        await store.sweep()


async def _to_docs(request: Request) -> RedirectResponse:
    return RedirectResponse(request.scope.get("root_path", "") + "/docs")
