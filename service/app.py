"""Wires the service together."""

import gc
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import fields
from functools import partial

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline

from service import __version__
from service.api.http import request_id, spec
from service.api.http.bodies import Allowance
from service.api.http.caller import Caller, Gate
from service.api.http.problems import handle_errors
from service.api.routes import add_operations
from service.environment import read_settings
from service.limits import Limits
from service.runtime.dictionaries import Dictionaries
from service.runtime.pool import Pool
from service.settings import Settings
from service.solver import kernel
from service.store.memory import MemoryStore
from service.store.protocol import Store

__all__ = ["app", "create_app"]

app: FastAPI  # Made on first use, by `__getattr__`.


def create_app(settings: Settings | None = None) -> FastAPI:
    """A new service with a store of its own. It can be called without running its lifespan."""
    settings = settings or Settings()
    limits = Limits(**{limit.name: getattr(settings, limit.name) for limit in fields(Limits)})
    store = _store(settings)
    pool = Pool(settings.heavy_threads, settings.max_heavy_waiting, limits.max_steps)
    dictionaries = Dictionaries(store, pool, settings.max_cache_bytes, limits.max_word_letters)
    api_keys = {name: key.get_secret_value() for name, key in settings.api_keys.items()}

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        _announce(store)
        yield
        pool.close()
        await store.close()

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
    )
    api.state.gate = Gate(Caller(store, dictionaries, pool, limits), api_keys)
    api.state.body_allowance = Allowance(
        max(settings.max_in_flight_bytes, limits.max_body_bytes, limits.max_file_bytes)
    )
    api.openapi = partial(spec.completed_spec, api)  # type: ignore[method-assign]
    add_operations(api)
    api.add_route("/", _to_docs, include_in_schema=False)
    handle_errors(api)
    if settings.cors_origins:
        api.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Location", "Retry-After", request_id.HEADER],
        )
    api.add_middleware(request_id.RequestIdMiddleware)
    return api


def __getattr__(name: str) -> FastAPI:
    """So that importing `create_app` doesn't read the environment."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    made = globals()["app"] = create_app(read_settings())
    _keep_small_requests_quick()
    return made


def _keep_small_requests_quick() -> None:
    """These act on the whole process, so they are for a server and not for `create_app`."""
    gc.freeze()  # Or each full collection that a large answer sets off would scan all of FastAPI.
    sys.setswitchinterval(0.001)  # The longest that a heavy thread keeps the loop waiting.


def _store(settings: Settings) -> Store:
    if settings.redis_url is None:
        return MemoryStore(settings.max_store_bytes)
    from service.store.redis import RedisStore  # Its client takes a while to import.

    url = settings.redis_url.get_secret_value()
    return RedisStore(url, settings.redis_timeout_seconds, settings.max_cache_bytes)


def _announce(store: Store) -> None:
    log = logging.getLogger("uvicorn.error")  # The one that shows, however uvicorn was started.
    if kernel.COMPILED:
        log.info("Letter Soup %s: %s store, compiled kernel", __version__, store.name)
    else:
        log.warning(
            "Letter Soup %s: %s store, interpreted kernel, which is far slower. "
            "Reinstall with a C compiler at hand.",
            __version__,
            store.name,
        )


async def _to_docs(request: Request) -> RedirectResponse:
    return RedirectResponse(request.scope.get("root_path", "") + "/docs")
