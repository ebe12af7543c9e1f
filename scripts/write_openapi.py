"""Writes the spec to `openapi/openapi.json`. Run: make openapi"""

import json
from pathlib import Path

from service.app import create_app

SPEC = Path(__file__).parent.parent / "openapi" / "openapi.json"

if __name__ == "__main__":
    SPEC.write_text(
        json.dumps(create_app().openapi(), indent=2, ensure_ascii=False) + "\n", "utf-8"
    )
