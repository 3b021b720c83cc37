"""Round weights to bytes and lay them out in a perfect hash table."""

from __future__ import annotations

import numpy as np

from poj.reader.learned.hashing import split_hashes
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import Array

_LOAD = 0.95
_DISPLACEMENTS = 1 << 16


def rounded(weights: Array) -> Array:
    steps: Array = np.clip(np.round(weights * STEPS_PER_NAT), -126, 126).astype(np.int8)
    return steps


def hash_table(hashes: Array, **columns: Array) -> dict[str, Array]:
    """Return a `HashTable`'s arrays, and each column with its rows in their hashes' slots."""
    count, size = 1 << (len(hashes) // 4).bit_length(), int(len(hashes) / _LOAD) + 16 | 1
    buckets, keys, fingerprints = split_hashes(hashes, count)
    # Two hashes with one bucket and key could never be told apart.
    _, rows = np.unique(buckets << 32 | keys, return_index=True)
    sizes = np.bincount(buckets[rows], minlength=count)
    displacements, entries = np.zeros(count, np.uint16), np.full(size, -1)
    is_free = np.arange(size) > 0
    for width in range(sizes.max(), 0, -1):
        members = rows[sizes[buckets[rows]] == width].reshape(-1, width)
        for displacement in range(_DISPLACEMENTS):
            if not len(members):
                break
            slots = (keys[members] ^ displacement) % size
            (open_,) = is_free[slots].all(1).nonzero()
            entries[slots[open_]] = members[open_]
            won = open_[(entries[slots[open_]] == members[open_]).all(1)]
            is_free[slots[won]] = False
            displacements[buckets[members[won, 0]]] = displacement
            members = np.delete(members, won, axis=0)
        else:
            raise RuntimeError("The hash table is too full.")
    entries[is_free] = -1
    by_slot = {
        name: np.concatenate([values, np.zeros_like(values[:1])])[entries]
        for name, values in {"fingerprints": fingerprints, **columns}.items()
    }
    return {"displacements": displacements, **by_slot}
