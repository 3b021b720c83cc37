"""The reader's model files: NumPy archives whose arrays are stored one byte plane at a time.

Like bytes then lie together, which compresses a fifth better.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from poj.storage import SHIPPED_MODELS, replacing
from poj.tokenizer.units import Array, points_of

FOLDER = SHIPPED_MODELS / "reader"


def write_arrays(name: str, arrays: Mapping[str, Array]) -> Path:
    planes = {
        f"{key}:{array.dtype.name}": np.moveaxis(
            array[..., None].copy().view(np.uint8), -1, 0
        ).copy()
        for key, array in arrays.items()
    }
    with replacing(FOLDER / f"{name}.npz") as staged:
        np.savez_compressed(staged, allow_pickle=False, **planes)
    return FOLDER / f"{name}.npz"


def read_arrays(name: str, *only: str) -> dict[str, Array]:
    with np.load(FOLDER / f"{name}.npz") as archive:
        return {
            key: np.stack(archive[f"{key}:{dtype}"], axis=-1).view(dtype)[..., 0]
            for key, dtype in (stored.split(":") for stored in archive.files)
            if key in only or not only
        }


def text_array(lines: Iterable[str]) -> Array:
    """Hold lines as code points, whose upper bytes hardly vary."""
    return points_of("\n".join(lines))
