"""The steps of one training run: fit each part, stack the parts, and write them out."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from poj._utils.display import Records
from poj._utils.keras_support import import_training_keras, quiet_libraries
from poj._utils.progress import Report
from poj.classifier.data.examples import Examples
from poj.classifier.data.splits import Plan, Split
from poj.classifier.evaluation import Evaluation, score_predictions
from poj.classifier.folder import write_vocabulary
from poj.classifier.history import Epoch
from poj.classifier.inputs.embedding import bundled_lexicon, canonical_scores, initial_embedding
from poj.classifier.inputs.extraction import extract
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.classifier.inputs.vocabulary import Vocabulary, syllable_hashes
from poj.classifier.linear.fitting import LinearFit, fit_linear
from poj.classifier.linear.matrices import DesignMatrix, dense_matrix, ngram_matrix, sentence_matrix
from poj.classifier.model import Classifier
from poj.classifier.networks.windows import Windows
from poj.classifier.recipe import Recipe
from poj.classifier.stacking import Stacker, fit_stacker, log_loss, softmax
from poj.errors import PojError
from poj.features.ngrams import Bags
from poj.features.spans import Array, Spans
from poj.vectors import Encoder, Vectors

if TYPE_CHECKING:
    from poj.classifier.networks.training import Network

# It takes nine tenths of the time, and with fewer texts or more adds little to the linear parts.
_TEXTS_FOR_NETWORK = range(3000, 10_001)
# The held-out loss that the network must save, in nats, to be more than chance.
_NETWORK_MUST_SAVE = 2.0
# Positive words less negative ones: one number, which a handful of texts is enough to learn from.
_POLARITY_ROWS = np.array([[0], [1], [-1]], np.float32)


class Run:
    """`report` is told of each step, and `warn` of what the user may want to change."""

    def __init__(
        self,
        examples: Examples,
        plan: Plan,
        recipe: Recipe,
        preprocessor: Preprocessor,
        vectors: Vectors | None,
        lexicon: Mapping[str, float] | None,
        report: Report,
        warn: Report,
    ) -> None:
        self.examples, self.plan, self.recipe = examples, plan, recipe
        self.report, self.warn = report, warn
        self.preprocessor, tokenizer = preprocessor, preprocessor.tokenizer
        by_batch = [preprocessor.tokens(analysis) for _, analysis in examples.batches]
        tokens = list(islice(chain.from_iterable(by_batch), len(plan.usable)))
        hints = (bundled_lexicon() if lexicon is None else lexicon) if recipe.marks_clauses else {}
        start = initial_embedding(tokens, vectors, recipe, canonical_scores(hints, tokenizer))
        seen = syllable_hashes(set(chain.from_iterable(tokens)), tokenizer.joiner)
        self.embedding = start.matrix
        self.vocabulary = Vocabulary(Encoder(start.words, tokenizer), seen, start.polarity, recipe)
        self.batches = [
            partial(extract, *batch, self.vocabulary.encode(own))
            for batch, own in zip(examples.batches, by_batch, strict=True)
        ]
        self.split = plan.splits[0] if plan.splits else Split(plan.usable, plan.usable[:0])
        self.history = Records[Epoch]()
        self.notes = list(examples.notes)

    def train(self, embedder: Any) -> Classifier:
        names = [name for name in self.recipe.candidate_parts if name != "network"]
        designs = {name: self._design_matrix(name, embedder) for name in names}
        linear = fit_linear(designs, self.examples, self.plan, self.recipe) if designs else None
        if linear and "spelling" in linear.weights:
            self.report("Spelling and punctuation help to tell these labels apart, so they count.")
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            if self._wants_network():
                with quiet_libraries():
                    stacker, logits = self._add_network(linear, folder)
            else:
                assert linear is not None
                stacker, logits = Stacker.identity(len(self.examples.labels)), linear.logits
            bias, parts = stacker.bias, []
            if linear is not None:
                bias, parts = bias + stacker.weights[0] * linear.bias, list(linear.weights)
                for part, weights in linear.weights.items():
                    designs[part].part(stacker.weights[0] * weights).write(folder)
            parts += ["network"] * (linear is None or len(stacker.weights) > 1)
            write_vocabulary(folder, self.vocabulary, self.embedding, bias, self.recipe.is_compact)
            files = [file.name for file in folder.iterdir()]
            classifier = Classifier(folder, self._settings(parts), files)
        classifier.notes = self.notes
        classifier.held_out = self._evaluate(logits)
        return classifier

    def _features(self, part: str) -> Iterator[Any]:
        return (features(part) for features in self.batches)

    def _design_matrix(self, part: str, embedder: Any) -> DesignMatrix:
        found = self._features(part)
        if part == "sentences":
            return sentence_matrix(found, embedder)
        if part in ("vectors", "polarity"):
            return dense_matrix(
                part, found, self.embedding if part == "vectors" else _POLARITY_ROWS
            )
        return ngram_matrix(part, found, len(self.plan.usable), len(self.examples.labels))

    def _wants_network(self) -> bool:
        recipe = self.recipe
        if recipe.architecture != "hybrid" or recipe.parts is not None:
            return "network" in recipe.candidate_parts
        may_help = len(self.plan.usable) in _TEXTS_FOR_NETWORK or recipe.embedding != "frozen"
        if not may_help or not len(self.split.held_out):
            return False
        try:
            import_training_keras()
        except PojError as error:
            self.notes.append(f"With this many texts, a network would be tried too. {error}")
            self.warn(self.notes[-1])
            return False
        return True

    def _add_network(self, linear: LinearFit | None, folder: Path) -> tuple[Stacker, Array]:
        """Return the weights of the linear parts and of the network, and the stacked logits."""
        network, own = self._fit_network()
        rows, labels = self.split.held_out, len(self.examples.labels)
        scores = [own] if linear is None else [linear.logits, own]
        prior, l2 = ([1.0], 2) if linear is None else ([0.8, 0.3], 5)
        stacker, targets = Stacker(np.array(prior), np.zeros(labels)), self.examples.targets[rows]
        if len(rows):
            stacker = fit_stacker([one[rows] for one in scores], targets, prior, l2)
        logits = stacker.apply(scores)
        if linear is not None and self.recipe.parts is None:
            saved = log_loss(linear.logits[rows], targets) - log_loss(logits[rows], targets)
            if saved <= _NETWORK_MUST_SAVE:
                self.report("The network adds nothing to the other parts, so it is left out.")
                return Stacker.identity(labels), linear.logits
        network.export(folder, stacker.weights[-1])
        self.embedding = network.embedding.get_weights()[0]
        return stacker, logits

    def _fit_network(self) -> tuple[Network, Array]:
        """Train the network, and return logits that are NaN except on the held-out texts."""
        from poj.classifier.networks.training import Network

        ids, values, spans = zip(*self._features("network"), strict=True)
        joined = Spans.from_lengths(np.concatenate([one.lengths for one in spans]))
        windows = Windows.of(Bags(np.concatenate(ids), np.concatenate(values), joined), self.recipe)
        network = Network(
            self.embedding, len(self.examples.labels), self.recipe, len(self.split.train)
        )
        self.history = network.fit(windows, self.examples, self.split, self.report)
        return network, network.logits(windows, self.split.held_out)

    def _settings(self, parts: list[str]) -> dict[str, Any]:
        tokenizer = self.preprocessor.tokenizer
        return {
            "tokenizer": tokenizer.settings,
            "reader": tokenizer.reader_id,
            "slang": self.preprocessor.slang,
            "shorthand": self.preprocessor.reads_shorthand,
            "labels": self.examples.labels,
            "rating": self.examples.is_rating,
            "recipe": asdict(self.recipe),
            "parts": parts,
            "texts": len(self.plan.usable),
            "history": self.history,
        }

    def _evaluate(self, logits: Array) -> Evaluation | None:
        examples, rows = self.examples, np.flatnonzero(~np.isnan(logits[:, 0]))
        if not len(rows):
            return None
        scored = *examples.at(rows), softmax(logits[rows]), examples.labels, examples.is_rating
        return score_predictions(*scored, [examples.rows[row] for row in rows], self._method(rows))

    def _method(self, scored: Array) -> str:
        if len(self.plan.usable) < len(self.examples.texts):
            return "validation texts"
        if len(scored) > len(self.split.held_out):
            return f"{len(self.plan.splits)}-fold cross-validation"
        return "one held-out split"
