"""The texts that scikit-learn hands to a step."""

from __future__ import annotations

from typing import Any

import numpy as np


def text_column(texts: Any) -> Any:
    """A `ColumnTransformer` hands over one column as a table."""
    return np.ravel(texts) if getattr(texts, "shape", ())[1:] == (1,) else texts
