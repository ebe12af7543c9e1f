"""The routes that say whether the service is up, and how full its store is."""

from service import __version__
from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import new_router
from service.schemas.status import Health, KindUsage, Usage
from service.solver import kernel

router = new_router("service")


@router.get("/health", summary="Check that the service and its store are up")
@Policy(access="anyone")
async def get_health(request: ApiRequest) -> Health:
    """Answers 503 while the store is down. Needs no API key."""
    await request.services.store.check()
    return {
        "status": "ok",
        "version": __version__,
        "store": request.services.store.name,
        "kernel": "compiled" if kernel.COMPILED else "interpreted",
        "durable": (await request.services.store.durability()).is_durable,
    }


@router.get("/usage", summary="See how much you have stored, and how much you may")
async def get_usage(request: ApiRequest) -> Usage:
    """Counts what belongs to your API key's name."""
    store = request.services.store
    amounts = await store.usage(request.caller.owner)
    shown = {kind: KindUsage(count=count, bytes=size) for kind, (count, size) in amounts.items()}
    return {
        "boards": shown["boards"],
        "shares": shown["shares"],
        "combos": shown["combos"],
        "dictionaries": shown["dictionaries"],
        "bytes": sum(amount.size for amount in amounts.values()),
        "max_bytes": store.max_bytes,
    }
