"""Word segmentation: a pointwise linear model over n-grams classes each gap between characters.

Every known n-gram carries a weight for each gap in and beside it. Summing them needs no search, so
a whole batch is a few array operations.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from poj.reader.learned.blas import product_in_blocks
from poj.reader.learned.hashing import BOUNDARY, LONGEST_NGRAM, Alphabet, HashTable, ngram_hashes
from poj.reader.units import HAN, KINDS, Array

# An n-gram weighs in on the gaps before each unit from one before it to two after it.
GAP_WIDTH = LONGEST_NGRAM + 3
PADDING = LONGEST_NGRAM + 1
STEPS_PER_NAT = 8
REDUPLICATION_CLASSES = 32
# Each n-gram's length less one, with each gap that it weighs in on.
ROWS, OFFSETS = np.array([(n, k) for n in range(LONGEST_NGRAM) for k in range(n + 4)]).T
DOUBT = 4 * STEPS_PER_NAT  # A gap whose score is nearer zero than this gets a second look.

_WINDOW, _MARGIN = 8192, 3 * PADDING  # Windows of this many units fit the CPU's cache.
_BLOCK = 128
_USED = ROWS * GAP_WIDTH + OFFSETS
_NEAR = np.arange(-2, 3)[:, None]
_SURE = 8 * STEPS_PER_NAT
_GRID = 32


def _snapped(values: Array, steps: int) -> Array:
    """On a coarse grid, sums are exact, and so do not depend on the order that BLAS adds in."""
    snapped: Array = np.rint(values * steps) / steps
    return snapped


def _near_inputs() -> Array:
    """Three inputs for each score that a gap nearby may have."""
    nats = np.arange(-_SURE, _SURE + 1, dtype=np.float32) / STEPS_PER_NAT
    inputs = np.stack([nats / 4, np.tanh(nats / 2), np.ones_like(nats)])
    return _snapped(inputs, _GRID)


_NEAR_INPUTS = _near_inputs()


def reduplication(padded: Array) -> Array:
    """Class the gap before each unit by the repeats round it, as in 紅記記 and 歡歡喜喜."""
    near = padded[PADDING - 2 : 2 - PADDING]
    known = near > BOUNDARY
    once, twice = near[1:] == near[:-1], near[2:] == near[:-2]
    once &= known[1:]
    twice &= known[2:]
    if not (np.count_nonzero(once) or np.count_nonzero(twice)):
        return np.zeros(len(near) - 4, np.uint8)
    once, twice = once.view(np.uint8), (twice & known[1:-1]).view(np.uint8)
    classes: Array = once[:-3] + 2 * once[1:-2] + 4 * once[2:-1] + 8 * twice[:-2] + 16 * twice[1:-1]
    return classes


def second_look_inputs(parts: Array, scores: Array, is_gap: Array, places: Array) -> Array:
    """Describe doubtful gaps by each n-gram's weight, and by the scores of the gaps near them."""
    near = places + _NEAR
    is_open = is_gap.take(near, mode="clip")
    is_open[::4] &= is_open[1::2]  # A gap two away counts only if the one between is a gap too.
    around = _NEAR_INPUTS.take(scores.take(near, mode="clip") + _SURE, 1, mode="clip") * is_open
    inputs = np.concatenate([parts, around.reshape(-1, len(places))], dtype=np.float32)
    inputs[: len(parts)] /= STEPS_PER_NAT
    return inputs.T


class Segmenter:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.alphabet = Alphabet(arrays)
        self._table = HashTable(arrays)
        # NumPy copies rows of 8 bytes several times as fast as rows of 7.
        self._weights = np.pad(arrays["weights"], [(0, 0), (0, 8 - GAP_WIDTH)])
        self._reduplication_weights = arrays["echo_weights"].astype(np.int16)
        layers = "hidden", "hidden_bias", "output", "output_bias"
        scales = _GRID, _GRID, STEPS_PER_NAT / _GRID, STEPS_PER_NAT
        self._network = [
            _snapped(arrays[n], 256) * by for n, by in zip(layers, scales, strict=True)
        ]

    def scores(self, points: Array) -> Array:
        """Return the log-odds, in steps, that each unit is joined to the one before it."""
        is_gap = KINDS.take(points) >= HAN
        is_gap[1:] &= is_gap[:-1]
        symbols = self.alphabet(points)
        if len(points) <= _WINDOW:
            return self._score(symbols, is_gap)
        scores = np.empty(len(points), np.int16)
        for start in range(0, len(points), _WINDOW):
            lead, end = min(start, _MARGIN), start + _WINDOW
            seen = slice(start - lead, end + _MARGIN)
            scores[start:end] = self._score(symbols[seen], is_gap[seen])[lead : lead + _WINDOW]
        return scores

    def _score(self, symbols: Array, is_gap: Array) -> Array:
        padded = np.zeros(len(symbols) + 2 * PADDING, np.uint16)
        padded[PADDING:-PADDING] = symbols
        parts = _by_gap(self._weights.take(self._slots(padded), 0), len(symbols))
        scores: Array = np.add.reduce(parts, 0, np.int16)
        scores += self._reduplication_weights.take(reduplication(padded))
        (places,) = (is_gap & (abs(scores) < DOUBT)).nonzero()
        if len(places):
            parts = parts.take(places, 1).take(_USED, 0)
            scores[places] = self._look_again(second_look_inputs(parts, scores, is_gap, places))
        return scores

    def _slots(self, symbols: Array) -> Array:
        """No stored n-gram crosses a line break, but one could match another's hash by chance."""
        slots, in_line = self._table.slots(ngram_hashes(symbols)), symbols != BOUNDARY
        is_whole = np.empty(slots.shape, bool)
        is_whole[0], pairs = True, in_line[:-1] & in_line[1:]
        is_whole[1:] = pairs[:-2]
        is_whole[2:] &= pairs[1:-1]
        is_whole[3] &= pairs[2:]
        slots *= is_whole
        return slots

    def _look_again(self, inputs: Array) -> Array:
        """Score doubtful gaps with a network of one hidden ReLU layer."""
        hidden, hidden_bias, output, bias = self._network
        layer = product_in_blocks(inputs, hidden, _BLOCK)
        layer += hidden_bias
        np.rint(np.maximum(layer, 0, out=layer), layer)
        steps: Array = np.ceil(product_in_blocks(layer, output.reshape(-1, 1), _BLOCK)[:, 0] + bias)
        return steps


def _by_gap(weights: Array, count: int) -> Array:
    """Give each gap a column, with a row for each length and offset of the n-grams that weigh in.

    Gap g has weights[n, g + 1, 0], weights[n, g, 1], weights[n, g - 1, 2] and so on: a diagonal.
    """
    by_length, by_start, by_offset = weights.strides
    strides = by_length, by_offset - by_start, by_start
    shape, first = (LONGEST_NGRAM, GAP_WIDTH, count), (PADDING + 1) * by_start
    return np.ndarray(shape, weights.dtype, weights, first, strides).reshape(-1, count)
