"""Whether the service is up."""

from service import __version__
from service.api.http.caller import Caller
from service.api.http.gate import PUBLIC
from service.api.http.route import new_router
from service.schemas.status import Health
from service.solver import kernel

router = new_router("service")


@router.get("/health", openapi_extra=PUBLIC)
async def get_health(caller: Caller) -> Health:
    """Answers 503 while the store is down. Needs no API key."""
    await caller.store.check()
    return {
        "status": "ok",
        "version": __version__,
        "store": caller.store.name,
        "kernel": "compiled" if kernel.COMPILED else "interpreted",
    }
