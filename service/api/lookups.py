"""Looking keys up."""

from typing import Annotated

from fastapi import Query

from service.api.http.caller import Caller
from service.api.http.route import Calling, File, new_router, refusals
from service.errors import Busy, InField, InvalidFile, TooHard
from service.formats.batch_file import answer_batch
from service.schemas.combos import show_combo, show_combos
from service.schemas.lookups import (
    BatchQuery,
    BatchResult,
    LayeredRequest,
    ResolveRequest,
    ResolveResult,
    ScanRequest,
    ScanResult,
)
from service.solver.budget import MICROSECOND, Budget
from service.solver.combos.keymap import Keymap
from service.solver.combos.keys import parse_keys
from service.solver.combos.resolve import resolve
from service.solver.combos.scan import MAX_STROKES, scan

router = new_router("combos")


@router.post("/combos/resolve")
async def resolve_combo(caller: Calling, body: ResolveRequest) -> ResolveResult:
    """Says what some keys mean, and which strokes could follow. A miss is an answer."""
    with InField("/keys"):
        keys = parse_keys(body.keys, caller.limits.max_combo_strokes)
    combo, onward, similar, truncated = resolve(keys, await _layers(caller, body), body.any_order)
    return {
        "keys": keys,
        "found": combo is not None,
        "combo": show_combo(combo) if combo else None,
        "next": onward,
        "similar": show_combos(similar),
        "truncated": truncated,
    }


@router.post("/combos/scan", openapi_extra=refusals(TooHard, Busy))
async def scan_keys(caller: Calling, body: ScanRequest) -> ScanResult:
    """Finds combos in a stream of up to 50,000 strokes.

    A stroke of modifiers alone, which browsers send between real ones, is passed over unless a
    combo uses it there.
    """
    layers = await _layers(caller, body)

    def answer(budget: Budget) -> ScanResult:
        budget.spend(len(body.keys) * MICROSECOND // 4)
        with InField("/keys"):
            strokes = parse_keys(body.keys, MAX_STROKES, min_strokes=0)
        found, pending = scan(strokes, body.times_ms, body.timeout_ms, body.final, layers, budget)
        return {
            "matches": [{"combo": show_combo(c), "start": a, "end": b} for c, a, b in found],
            "pending_from": pending,
        }

    return await caller.pool.run(answer)


@router.post("/combos/batch", openapi_extra=refusals(InvalidFile, TooHard, Busy))
async def resolve_batch(
    caller: Calling, query: Annotated[BatchQuery, Query()], large_file: File
) -> BatchResult:
    """Answers a file of definitions and look-ups, and stores nothing.

    The file has a count, that many pairs of lines (keys, then text), a count, and that many lines
    of keys. Keys are plain words between spaces, in any case, with no aliases and no `+`.
    """
    answers = await caller.pool.run_sized(
        lambda: answer_batch(large_file, query.any_order, caller.limits), len(large_file) / 2
    )
    return {"answers": answers}


async def _layers(caller: Caller, body: LayeredRequest) -> list[Keymap]:
    names = (body.keymap, *body.fallbacks)
    return [await caller.store.get_keymap(caller.owner, name) for name in names]
