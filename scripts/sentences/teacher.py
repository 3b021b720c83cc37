"""LaBSE's vectors for Mandarin and English texts. They are slow to make, so they are kept."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from poj._utils.arrays import Floats, principal_axes, unit_rows

NAME = "sentence-transformers/LaBSE"
_LONGEST = 64
_PART = 20_000
_WHITENING = 0.25


class Teacher:
    """`cache` holds pairs of files: a list of texts, and their vectors."""

    def __init__(self, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self._cache = cache
        self._known: dict[str, Any] = {}
        for listing in sorted(cache.glob("*.json")):
            texts = json.loads(listing.read_bytes())
            self._known.update(zip(texts, np.load(listing.with_suffix(".npy")), strict=True))

    @cached_property
    def _model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(NAME, device="cpu", model_kwargs={"dtype": "bfloat16"})
        model.max_seq_length = _LONGEST
        return model

    def _read(self, texts: Iterable[str]) -> None:
        missing = sorted(set(texts) - self._known.keys(), key=lambda text: (len(text), text))
        for start in range(0, len(missing), _PART):
            print(f"The teacher has {len(missing) - start:,} texts to read", flush=True)
            part = missing[start : start + _PART]
            vectors = self._model.encode(part, batch_size=96).astype(np.float16)
            file = self._cache / f"{len(self._known)}.npy"
            np.save(file, vectors)
            file.with_suffix(".json").write_text(json.dumps(part), encoding="ascii")
            self._known.update(zip(part, vectors, strict=True))

    def targets(self, texts: Sequence[str], dimensions: int) -> Floats:
        """Return the vectors' strongest directions, without what tells only language and length."""
        self._read(texts)
        vectors = np.array([self._known[text] for text in texts], np.float32)
        styles = np.array([_style(text) for text in texts])
        for style in set(styles.tolist()):
            vectors[styles == style] -= vectors[styles == style].mean(axis=0)
        vectors = unit_rows(vectors)
        axes, energies = principal_axes(vectors, dimensions)
        return unit_rows(vectors @ (axes * energies**-_WHITENING))


def _style(text: str) -> int:
    is_word = len(text.split()) < 3 if text.isascii() else len(text) < 5
    return 2 * text.isascii() + is_word
