"""Train the taggers of the neutral tone and of the tones that are kept."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.neural_network import MLPClassifier

from poj import Tokenizer
from poj.orthography.sandhi import Position
from poj.reader import units as unit
from poj.reader.analysis import Analysis, framed
from poj.reader.learned.hashing import Alphabet
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.units import Array, points_of, previous
from poj.speech.neutral import neutral_candidates, tag_neutral
from poj.speech.sandhi_domains import clauses_of, positions_of
from poj.speech.tagger import DOUBT, Clauses, Model, Network
from poj.speech.utterance import Utterance
from scripts.reader.linear import Voting
from scripts.reader.packing import hash_table, rounded
from scripts.speech.essays import (
    KEPT,
    NEUTRAL,
    Marked,
    alternative_questions,
    partly_bare,
    read_essays,
    read_ministry,
)
from scripts.speech.word_vectors import alphabet_of, read_running, word_vectors

_CLAUSE_ENDS = "\n，。！？；："
_FOLDS = 6
_EPOCHS, _BATCH, _RATE, _DROPOUT = 6, 256, 0.2, 0.15
_LEAST_VOTE = 2
_LEARNED_DOUBT = 3 * DOUBT  # The network also learns from easier calls than it will be given.
_NETWORKS, _HIDDEN, _NETWORK_EPOCHS, _L2 = 2, 32, 25, 0.05


class Labelled(NamedTuple):
    """An analysis, with each unit's label and the number of its text."""

    analysis: Analysis
    labels: Array
    texts: Array

    @classmethod
    def of(cls, marked: Sequence[Marked]) -> Labelled:
        analysis = Tokenizer().analyze(one.text for one in marked)
        labels = points_of(framed([one.labels for one in marked])).view("U1")[analysis.ends - 1]
        return cls(analysis, labels, analysis.bounds.searchsorted(np.arange(len(labels)), "right"))


def learn(archives: Path | None) -> tuple[dict[str, Array], dict[str, float]]:
    """Return the model, and the scores on the last year's essays of one without their marks."""
    (*earlier, last), ministry = read_essays(archives), read_ministry(archives)
    ministry += alternative_questions()
    running = read_running(archives, [one.text for one in chain(*earlier, last)])
    shared = alphabet_of(running)
    shared |= word_vectors(running, Alphabet(shared), archives)
    scores = measure(Model(train(shared, [*chain(*earlier)], ministry)), Labelled.of(last))
    return train(shared, [*chain(*earlier, last)], ministry), scores


def train(
    shared: dict[str, Array], essays: list[Marked], ministry: list[Marked]
) -> dict[str, Array]:
    analysis, labels, texts = Labelled.of(partly_bare(essays + ministry))
    alphabet, is_neutral = Alphabet(shared), labels == NEUTRAL
    after_word = is_neutral & previous(analysis.units.kinds >= unit.NUMBER)
    uses = np.bincount(alphabet(analysis.units.written[after_word]), minlength=len(alphabet))
    ends_clause = np.isin(np.arange(len(alphabet)), alphabet(points_of(_CLAUSE_ENDS)))
    arrays = shared | {"ends_clause": ends_clause, "may_be_neutral": (uses > 1) & ~ends_clause}
    model = Model(arrays)
    clauses, positions, indices = neutral_candidates(model, analysis, guess_romanised=False)
    arrays |= _train("neutral", clauses, positions, is_neutral[indices], texts[indices])
    utterance = Utterance.of(analysis, is_neutral, with_characters=True)
    is_asked = (utterance.kinds == unit.HAN) & ~utterance.neutral
    (positions,) = (is_asked & (texts[utterance.indices] <= len(essays))).nonzero()
    indices, clauses = utterance.indices[positions], clauses_of(model, utterance)
    return arrays | _train("kept", clauses, positions, labels[indices] == KEPT, texts[indices])


def measure(model: Model, labelled: Labelled) -> dict[str, float]:
    neutral = tag_neutral(model, labelled.analysis, guess_romanised=False)
    utterance = Utterance.of(labelled.analysis, neutral, with_characters=True)
    is_han = utterance.kinds == unit.HAN
    labels, neutral = labelled.labels[utterance.indices][is_han], utterance.neutral[is_han]
    kept = (positions_of(utterance, model) == Position.KEPT)[is_han] & ~neutral
    truth = labels == NEUTRAL
    return {
        "syllables right": np.mean((neutral == truth) & (kept == (labels == KEPT))),
        "F1 of the neutral tone": 2 * np.sum(neutral & truth) / (neutral.sum() + truth.sum()),
    }


def _train(
    name: str, clauses: Clauses, positions: Array, answers: Array, texts: Array
) -> dict[str, Array]:
    """The network learns from votes that were weighed without the unit's own text."""
    around = clauses.around(positions)
    hashes, features = np.unique(around.hashes().T, return_inverse=True)
    features = features.reshape(len(positions), -1) + 1
    votes = np.zeros(features.shape, np.int8)
    for fold in range(_FOLDS):
        is_held = texts % _FOLDS == fold
        weights = _weigh(features[~is_held], answers[~is_held], len(hashes))
        votes[is_held] = weights[features[is_held]]
    (close,) = (np.abs(votes.sum(1)) < _LEARNED_DOUBT).nonzero()
    inputs = clauses.network_inputs(around, votes.T, close)
    weights = _weigh(features, answers, len(hashes))[1:]
    arrays = hash_table(hashes[weights != 0], weights=weights[weights != 0])
    for key, layer in _network(inputs, answers[close])._asdict().items():
        arrays[key] = layer.astype(np.float16)
    return {f"{name}.{key}": array for key, array in arrays.items()}


def _weigh(features: Array, answers: Array, size: int) -> Array:
    rng, model = np.random.default_rng(0), Voting(size + 1, _RATE)
    for _ in range(_EPOCHS):
        for rows in np.array_split(rng.permutation(len(answers)), len(answers) // _BATCH + 1):
            present = features[rows] * (rng.random(features[rows].shape) > _DROPOUT)
            base = np.zeros((len(rows), 2))
            model.learn(present, np.ones_like(present), answers[rows].astype(int), base)
    weights = rounded(model.weights * (1 - _DROPOUT))
    large: Array = weights * (np.abs(weights) >= _LEAST_VOTE)
    return large


def _network(inputs: Array, answers: Array) -> Network:
    """Average a few small networks, by laying their hidden units side by side."""
    members = []
    for seed in range(_NETWORKS):
        rng = np.random.default_rng(seed)
        member = MLPClassifier([_HIDDEN], alpha=_L2, batch_size=_BATCH, random_state=seed)
        for _ in range(_NETWORK_EPOCHS):
            present = inputs / STEPS_PER_NAT * (rng.random(inputs.shape, np.float32) > _DROPOUT)
            member.partial_fit(present, answers, classes=[False, True])
        members.append(member)
    return Network(
        np.hstack([one.coefs_[0] for one in members]) * (1 - _DROPOUT) / STEPS_PER_NAT,
        np.hstack([one.intercepts_[0] for one in members]),
        np.hstack([one.coefs_[1][:, 0] for one in members]) / _NETWORKS,
        np.mean([one.intercepts_[1] for one in members], 0),
    )
