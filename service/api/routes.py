"""All the operations."""

from fastapi import FastAPI

from service.api import boards, combos, dictionaries, health, lookups, play
from service.api.http.route import Operation

OPERATIONS = [
    route
    for module in (boards, play, lookups, combos, dictionaries, health)
    for route in module.router.routes
    if isinstance(route, Operation)
]


def add_operations(app: FastAPI) -> None:
    """Directly, and ahead of the docs: `include_router` would put FastAPI's own handler back."""
    fixed = [operation.path for operation in OPERATIONS if not operation.param_convertors]
    for operation in OPERATIONS:
        if operation.param_convertors:
            operation.fixed_paths = tuple(filter(operation.path_regex.match, fixed))
    app.router.routes[:0] = OPERATIONS
