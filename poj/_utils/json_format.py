"""Write any value as JSON."""

from __future__ import annotations

import json
from typing import Any


def _for_json(value: Any) -> Any:
    """NumPy's numbers and arrays become Python's. Anything else, such as a date, becomes text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


json_text = json.JSONEncoder(ensure_ascii=False, default=_for_json).encode
