"""Train the feed-forward language model of tones, with Adam."""

from __future__ import annotations

import numpy as np
from scipy import sparse
from scipy.special import softmax

from poj.reader import codes
from poj.reader.learned.syllable_lm import FIRST_SYMBOL, ngram_symbols, word_hashes
from poj.reader.learned.syllable_network import (
    EMBEDDING_STEPS,
    PLACES,
    SIDE,
    WEIGHT_STEPS,
    windows,
)
from poj.reader.units import Array, word_positions
from scripts.reader.lines import Line, Text

_WIDTH, _HIDDEN, _BATCH = 40, 128, 1024
_RATE, _DECAY = 0.006, 0.02
_LEAST_USES = 5
_MOST_TONES = 7
_MASKED_SHARE = 0.2  # Of the syllables nearby, these lack tones, as close calls will.
_COMMON_WORD = 20  # Words with more uses are sampled, since the tagger knows those.
# The share of each kind of text that each round sees. The last favour today's usage.
_ROUNDS = (
    {"modern": 1, "recent": 0.7, "older": 0.6, "read": 0.7},
    {"modern": 1, "recent": 0.7, "older": 0.5, "read": 0.6},
    {"modern": 1, "recent": 0.5, "older": 0.3, "read": 0.4},
    {"modern": 1, "recent": 0.2, "older": 0.05, "read": 0.1},
    {"modern": 1, "recent": 0.05, "older": 0.02, "read": 0.03},
)
_SYMBOLS = FIRST_SYMBOL + codes.TONE_COUNT * codes.BASE_COUNT


def _scattered(rows: Array, values: Array, weights: Array, size: int) -> Array:
    """Add each row of `values`, times its `weights`, to the `rows` of a new table."""
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    table: Array = (
        sparse.csc_matrix((weights.ravel(), rows.ravel(), starts), (size, len(rows))) @ values
    )
    return table


class _Network:
    def __init__(self, size: int, rng: np.random.Generator) -> None:
        shapes = {
            "embeddings": (size, _WIDTH),
            "places": (PLACES, _WIDTH),
            "hidden": ((2 * SIDE + 1) * _WIDTH, _HIDDEN),
            "outputs": (size, _HIDDEN),
            "biases": (size,),
        }
        self.weights = {
            name: 0.05 * rng.standard_normal(shape, np.float32) for name, shape in shapes.items()
        }
        self._moments = {name: np.zeros((2, *shape), np.float32) for name, shape in shapes.items()}

    def gradients(
        self, near: Array, bare: Array, places: Array, candidates: Array, answers: Array
    ) -> dict[str, Array]:
        """A syllable's embedding is added to that of its letters, its `bare` form."""
        embeddings, by_place, hidden, outputs, biases = self.weights.values()
        inputs = embeddings.take(near, 0) + embeddings.take(bare, 0) + by_place.take(places, 0)
        inputs = inputs.reshape(len(near), -1)
        layer, rivals = np.maximum(inputs @ hidden, 0), outputs.take(candidates, 0)
        scores = np.einsum("ij,ikj->ik", layer, rivals) + biases[candidates]
        errors = softmax(np.where(candidates > 0, scores, -np.inf), 1) - (
            candidates == answers[:, None]
        )
        by_layer = np.einsum("ik,ikj->ij", errors, rivals) * (layer > 0)
        by_input = (by_layer @ hidden.T).reshape(-1, _WIDTH)
        both, ones = (
            np.column_stack([near.ravel(), bare.ravel()]),
            np.ones(2 * near.size, np.float32),
        )
        return {
            "embeddings": _scattered(both, by_input, ones, len(embeddings)),
            "places": _scattered(places.reshape(-1, 1), by_input, ones[: near.size], PLACES),
            "hidden": inputs.T @ by_layer,
            "outputs": _scattered(candidates, layer, errors, len(outputs)),
            "biases": np.bincount(candidates.ravel(), errors.ravel(), len(biases)).astype(
                np.float32
            ),
        }

    def step(self, gradients: dict[str, Array], rate: float) -> None:
        for name, gradient in gradients.items():
            mean, square = self._moments[name]
            # The small terms keep unused rows from sinking to denormal numbers, which are slow.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient * gradient - square) + 1e-6
            own_rate = rate / 3 if name == "hidden" else rate
            self.weights[name] -= own_rate * (mean / np.sqrt(square) + _DECAY * self.weights[name])


def _bare(symbols: Array) -> Array:
    """The symbols of the same letters with no tone."""
    return np.where(
        symbols < FIRST_SYMBOL, symbols, (symbols - FIRST_SYMBOL) % codes.BASE_COUNT + FIRST_SYMBOL
    )


def _vocabulary(symbols: Array) -> tuple[Array, Array]:
    """Return each symbol's row, and the rows of the tones that its letters have."""
    uses, bare = np.bincount(symbols, minlength=_SYMBOLS), _bare(np.arange(_SYMBOLS))
    is_known = uses >= _LEAST_USES
    is_known[bare[is_known]] = is_known[:FIRST_SYMBOL] = True
    rows = np.where(is_known, is_known.cumsum() - 1, 1)
    rows = np.where(is_known, rows, rows[bare])
    by_tone = (rows * is_known)[FIRST_SYMBOL:].reshape(codes.TONE_COUNT, -1)[1:]
    tones = -np.sort(-by_tone.T)[:, :_MOST_TONES]
    return rows, np.vstack(
        [np.zeros((FIRST_SYMBOL, _MOST_TONES), int), np.tile(tones, (codes.TONE_COUNT, 1))]
    )


def _examples(text: Text, kinds: list[str], is_usable: Array, rng: np.random.Generator) -> Array:
    _, words, uses = np.unique(word_hashes(text.read, text.links)[0], False, True, True)
    in_word = word_positions(text.links) > 0
    chances = is_usable * np.where(in_word, np.sqrt(_COMMON_WORD / uses[words]).clip(0.1, 1), 1)
    rounds = (np.array([shares[kind] for kind in kinds])[text.groups] for shares in _ROUNDS)
    drawn = (rng.random(len(chances)) < chances * shares for shares in rounds)
    return np.concatenate([rng.permutation(one.nonzero()[0]) for one in drawn])


def train_network(running: dict[str, list[Line]]) -> dict[str, Array]:
    rng, text = np.random.default_rng(0), Text.of(list(running.values())).without_dashes()
    symbols, places = ngram_symbols(text.read).astype(np.int32), word_positions(text.links)
    rows, tones = _vocabulary(symbols)
    bare_rows = rows[_bare(np.arange(_SYMBOLS))]
    is_usable = (tones[:, 1] > 0) & (tones == rows[:, None]).any(1)
    examples = _examples(text, list(running), is_usable[symbols], rng)
    network, steps = _Network(rows.max() + 1, rng), len(examples) // _BATCH
    for step, positions in enumerate(np.array_split(examples, steps)):
        near, near_places = windows(symbols, places, positions)
        is_masked = rng.random(near.shape) < _MASKED_SHARE
        is_masked[:, SIDE] = True
        own, seen = symbols[positions], np.where(is_masked, bare_rows[near], rows[near])
        gradients = network.gradients(seen, bare_rows[near], near_places, tones[own], rows[own])
        network.step(gradients, _RATE * min(step / 100, 1 - step / steps))
    return _packed(network.weights, rows, bare_rows)


def _packed(weights: dict[str, Array], rows: Array, bare_rows: Array) -> dict[str, Array]:
    def rounded(values: Array, steps: int) -> Array:
        whole: Array = np.rint(values * steps).clip(-127, 127).astype(np.int8)
        return whole

    _, firsts = np.unique(rows, return_index=True)
    embeddings = weights["embeddings"] + weights["embeddings"][bare_rows[firsts]]
    is_toned = bare_rows[firsts] != rows[firsts]
    return {
        "rows": rows.astype(np.uint16),
        "embeddings": rounded(embeddings, EMBEDDING_STEPS),
        "places": rounded(weights["places"], EMBEDDING_STEPS),
        "hidden": rounded(weights["hidden"], WEIGHT_STEPS),
        "outputs": rounded(weights["outputs"] * is_toned[:, None], WEIGHT_STEPS),
        "biases": np.where(is_toned, weights["biases"], -5).astype(np.float16),
    }
