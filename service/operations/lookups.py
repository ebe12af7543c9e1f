"""Looks keys up."""

from collections.abc import Callable
from functools import partial

from service.combos.events import press_of_event
from service.combos.keymap import Keymap
from service.combos.layers import layered
from service.combos.presses import Press, press_of, recorded
from service.combos.resolve import resolve
from service.combos.scan import Timing, read_stream, scan
from service.errors import InField, InvalidRequest, read_each
from service.operations.services import Services
from service.reading.batch_file import answer_batch
from service.reading.text import UploadedFile
from service.runtime.caller import Caller
from service.schemas import lookups as schemas
from service.schemas.lookups import BatchQuery, ResolveRequest, ScanRequest
from service.solver.budget import STEPS_PER_MICROSECOND, Budget

_EVENT_STEPS = 8 * STEPS_PER_MICROSECOND
_NEW_EVENT_STEPS = 100 * STEPS_PER_MICROSECOND


async def resolve_keys(
    services: Services, caller: Caller, request: ResolveRequest
) -> schemas.ResolveResult:
    keymaps, most = await _keymaps(services, caller, request), services.limits.max_combo_strokes

    def read(keys: str | list[str], budget: Budget) -> list[Press]:
        budget.spend_on_input(request.reader.steps_to_read(keys))
        by_code = request.notation == "code"
        return [press_of(each, is_a_place=by_code) for each in request.reader.read(keys, most)]

    def find(budget: Budget) -> schemas.ResolveResult:
        presses = _presses(request, read, budget)
        if request.events is not None and not (presses and len(recorded(presses)) <= most):
            raise InvalidRequest("press_count", "events", most=most)
        resolution = resolve(
            presses,
            layered(keymaps, request.facts, budget),
            any_order=request.any_order,
            prefer=request.prefer,
            explain=request.explain,
        )
        return schemas.show_resolution(resolution, request.reader, budget)

    return await services.scheduler.run(caller, find)


async def scan_keys(services: Services, caller: Caller, request: ScanRequest) -> schemas.ScanResult:
    keymaps = await _keymaps(services, caller, request)
    timing = Timing(request.times_ms, request.timeout_ms, request.final)

    def read(keys: str | list[str], budget: Budget) -> list[Press]:
        return read_stream(keys, request.reader, budget)

    def find(budget: Budget) -> schemas.ScanResult:
        presses = _presses(request, read, budget)
        layers = layered(keymaps, request.facts, budget)
        found, pending_from = scan(presses, timing, request.prefer, layers, budget)
        matches = schemas.show_matches(
            found, request.platform, services.limits.max_answer_bytes, budget
        )
        return {"matches": matches, "pending_from": pending_from}

    return await services.scheduler.run(caller, find)


async def answer_file(
    services: Services, caller: Caller, query: BatchQuery, file: bytes
) -> schemas.BatchResult:
    job = partial(
        answer_batch, UploadedFile(file, query.encoding), query.any_order, services.limits
    )
    return schemas.show_batch(await services.workers.run(caller, job, len(file)))


async def _keymaps(
    services: Services, caller: Caller, request: schemas.LayeredRequest
) -> list[Keymap]:
    names = (request.keymap, *request.fallbacks)
    return [await services.store.keymaps.get(caller.owner, name) for name in names]


def _presses(
    request: schemas.LayeredRequest,
    read_keys: Callable[[str | list[str], Budget], list[Press]],
    budget: Budget,
) -> list[Press]:
    if request.events is None:
        with InField("keys"):
            if request.keys is None:
                raise InvalidRequest("keys_or_events")
            return read_keys(request.keys, budget)
    if request.keys is not None:
        raise InvalidRequest("not_together", "events", fields=["keys", "events"])
    budget.spend(len(request.events) * _EVENT_STEPS)
    events = [each.event for each in request.events]
    budget.spend(len(set(events)) * _NEW_EVENT_STEPS)
    with InField("events"):
        return read_each(partial(press_of_event, platform=request.platform), events)
