"""Round the Han model's weights to bytes and lay them out in a perfect hash table."""

from __future__ import annotations

import numpy as np

from poj.tokenizer import codes
from poj.tokenizer.han import split_hashes
from poj.tokenizer.units import Array
from scripts.reader.han import Trainer

_STEPS_PER_NAT = 8
_LEAST_WEIGHT = 4  # N-grams that never weigh this many steps are left out.
_BUCKETS = 1 << 18
_LOAD = 0.92


def _rounded(weights: Array) -> Array:
    return np.clip(np.round(weights * _STEPS_PER_NAT), -127, 127).astype(np.int8)


def _place(buckets: Array, keys: Array, size: int) -> tuple[Array, Array]:
    """Find for each bucket a displacement that sends its keys to free slots, fullest first."""
    members: dict[int, dict[int, int]] = {}
    for index, (bucket, key) in enumerate(zip(buckets.tolist(), keys.tolist(), strict=True)):
        members.setdefault(bucket, {})[key] = index
    displacements, entries = np.zeros(_BUCKETS, np.uint16), np.full(size, -1)
    taken = {0}
    for bucket in sorted(members, key=lambda bucket: -len(members[bucket])):
        for displacement in range(1 << 16):
            slots = [(key ^ displacement) % size for key in members[bucket]]
            if taken.isdisjoint(slots) and len(set(slots)) == len(slots):
                break
        else:
            raise RuntimeError("The hash table is too full.")
        taken.update(slots)
        displacements[bucket] = displacement
        entries[slots] = list(members[bucket].values())
    return displacements, entries


def pack_han_model(trainer: Trainer, gaps: Array, votes: Array, priors: Array) -> dict[str, Array]:
    gaps, votes = _rounded(gaps), _rounded(votes)
    kept = (np.abs(np.hstack([gaps, votes])).max(1) >= _LEAST_WEIGHT).nonzero()[0]
    buckets, keys, fingerprints = split_hashes(trainer.hashes[kept])
    displacements, entries = _place(buckets, keys, int(len(kept) / _LOAD) | 1)

    def by_slot(values: Array) -> Array:
        return np.concatenate([values, np.zeros_like(values[:1])])[entries]

    symbols = trainer.inventory.symbols.copy()
    # Until its tone is restored, a syllable stands in as the commonest one with its letters.
    by_tone = symbols[codes.FIRST_SYLLABLE : codes.END_OF_SYLLABLES].reshape(codes.TONE_COUNT, -1)
    uses = np.bincount(trainer.text.symbols, minlength=len(priors)) + 1
    uses[0] = 0
    by_tone[0] = np.take_along_axis(by_tone, uses[by_tone].argmax(0)[None], 0)[0]
    points = symbols.nonzero()[0].astype(np.uint32)
    return {
        "points": points,
        "symbols": symbols[points],
        "displacements": displacements,
        "fingerprints": by_slot(fingerprints),
        "gap_weights": by_slot(gaps[kept]),
        "votes": by_slot((trainer.votes * (votes != 0))[kept]),
        "vote_weights": by_slot(votes[kept]),
        "readings": trainer.inventory.readings,
        "priors": np.round(priors * _STEPS_PER_NAT).astype(np.float32),
    }
