"""The parameters that paths and headers have."""

from typing import Annotated, Any

from fastapi import Header, Path

from service.api.http.route import one_example
from service.api.http.routing import register_id
from service.schemas.fields import (
    EXAMPLE_BOARD,
    EXAMPLE_COMBO,
    EXAMPLE_TOKEN,
    KEYMAP_PATTERN,
    NAME_PATTERN,
)

register_id("board", "import", "generate")
register_id("combo", "bulk", "resolve", "scan", "batch")

_REPLACE = "The example is made up, so replace it with your own."


def _path(description: str, example: str, **constraints: Any) -> Any:
    return Path(description=description, openapi_examples=one_example(example), **constraints)


BoardId = Annotated[str, _path(f"The `id` that the board was given. {_REPLACE}", EXAMPLE_BOARD)]
ComboId = Annotated[str, _path(f"The `id` that the combo was given. {_REPLACE}", EXAMPLE_COMBO)]
DictionaryName = Annotated[str, _path("The dictionary's name.", "pets", pattern=NAME_PATTERN)]
KeymapName = Annotated[str, _path("The keymap's name.", "user", pattern=KEYMAP_PATTERN)]
Token = Annotated[str, _path(f"The share's `token`. {_REPLACE}", EXAMPLE_TOKEN)]
IfMatch = Annotated[
    str | None, Header(description="The `ETag` that you read. If it is stale, nothing changes.")
]
