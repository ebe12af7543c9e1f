"""The route that says whether the service is up."""

from service import __version__
from service.api.http.policy import Policy
from service.api.http.request import ApiRequest
from service.api.http.route import new_router
from service.schemas.status import Health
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
    }
