"""The steps of one training run: fit each part, weigh the parts, and write them out."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from poj._utils.display import Records
from poj._utils.keras_support import import_training_keras, quiet_libraries
from poj._utils.progress import Report
from poj.classifier.embedding import bundled_lexicon, canonical_scores, starting_embedding
from poj.classifier.evaluation import Evaluation, score_predictions
from poj.classifier.examples import Examples
from poj.classifier.featurizer import Featurizer, syllable_hashes
from poj.classifier.folder import write_vocabulary
from poj.classifier.history import Epoch
from poj.classifier.linear import LinearFit, fit_linear
from poj.classifier.model import Classifier
from poj.classifier.recipe import Recipe
from poj.classifier.splits import Plan, Split
from poj.classifier.stacking import Blend, fit_blend, log_loss, softmax
from poj.classifier.views import View, ngram_view, polarity_view, sentence_view, vector_view
from poj.classifier.windows import Windows
from poj.errors import PojError
from poj.features.spans import Array, Spans
from poj.vectors import Encoder, Vectors

if TYPE_CHECKING:
    from poj.classifier.network import Network

# With fewer texts it takes most of the time, and adds little to the linear parts.
_FEWEST_FOR_NETWORK = 3000
# The held-out loss that the network must save, in nats, to be more than chance.
_NETWORK_MUST_SAVE = 2.0


class Run:
    """`report` is told of each step, and `warn` of what the user may want to change."""

    def __init__(
        self,
        examples: Examples,
        plan: Plan,
        recipe: Recipe,
        vectors: Vectors | None,
        lexicon: Mapping[str, float] | None,
        report: Report,
        warn: Report,
    ) -> None:
        self.examples, self.plan, self.recipe = examples, plan, recipe
        self.report, self.warn = report, warn
        self.intake = examples.batches[0].intake
        tokenizer = self.intake.tokenizer
        every = chain.from_iterable(batch.tokens for batch in examples.batches)
        tokens = list(islice(every, len(plan.usable)))
        hints = (bundled_lexicon() if lexicon is None else lexicon) if recipe.marks_clauses else {}
        start = starting_embedding(tokens, vectors, recipe, canonical_scores(hints, tokenizer))
        seen = syllable_hashes(set(chain.from_iterable(tokens)), tokenizer.joiner)
        self.embedding = start.matrix
        self.featurizer = Featurizer(Encoder(start.words, tokenizer), seen, start.polarity, recipe)
        self.batches = list(map(self.featurizer.featurize, examples.batches))
        self.split = plan.splits[0] if plan.splits else Split(plan.usable, plan.usable[:0])
        self.history = Records[Epoch]()
        self.notes = list(examples.notes)

    def train(self, embedder: Any) -> Classifier:
        names = [name for name in self.recipe.candidate_parts if name != "network"]
        views = {name: self.view(name, embedder) for name in names}
        linear = fit_linear(views, self.examples, self.plan, self.recipe) if views else None
        if linear and "spelling" in linear.weights:
            self.report("Spelling and punctuation help to tell these labels apart, so they count.")
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            if self._wants_network():
                with quiet_libraries():
                    blend, logits = self._add_network(linear, folder)
            else:
                assert linear is not None
                blend, logits = Blend.identity(len(self.examples.labels)), linear.logits
            bias, parts = blend.bias, []
            if linear is not None:
                bias, parts = bias + blend.weights[0] * linear.bias, list(linear.weights)
                for part, weights in linear.weights.items():
                    views[part].part(blend.weights[0] * weights).write(folder)
            parts += ["network"] * (linear is None or len(blend.weights) > 1)
            write_vocabulary(folder, self.featurizer, self.embedding, bias, self.recipe.is_compact)
            files = [file.name for file in folder.iterdir()]
            classifier = Classifier(folder, self._settings(parts), files)
        classifier.notes = self.notes
        classifier.held_out = self._evaluate(logits)
        return classifier

    def view(self, part: str, embedder: Any) -> View:
        if part == "vectors":
            return vector_view(self.batches, self.embedding)
        if part == "polarity":
            return polarity_view(self.batches)
        if part == "sentences":
            return sentence_view(self.batches, embedder)
        return ngram_view(part, self.batches, len(self.plan.usable), len(self.examples.labels))

    def _wants_network(self) -> bool:
        recipe = self.recipe
        if recipe.architecture != "hybrid" or recipe.parts is not None:
            return "network" in recipe.candidate_parts
        is_small = len(self.plan.usable) < _FEWEST_FOR_NETWORK and recipe.embedding == "frozen"
        if is_small or not len(self.split.held_out):
            return False
        try:
            import_training_keras()
        except PojError as error:
            self.notes.append(f"With this many texts, a network would be tried too. {error}")
            self.warn(self.notes[-1])
            return False
        return True

    def _add_network(self, linear: LinearFit | None, folder: Path) -> tuple[Blend, Array]:
        """Return the weights of the linear parts and of the network, and the blended logits."""
        network, own = self._fit_network()
        rows, labels = self.split.held_out, len(self.examples.labels)
        scores = [own] if linear is None else [linear.logits, own]
        prior, stiffness = ([1.0], 2) if linear is None else ([0.8, 0.3], 5)
        blend, targets = Blend(np.array(prior), np.zeros(labels)), self.examples.targets[rows]
        if len(rows):
            blend = fit_blend([one[rows] for one in scores], targets, prior, stiffness)
        logits = blend.apply(scores)
        if linear is not None and self.recipe.parts is None:
            saved = log_loss(linear.logits[rows], targets) - log_loss(logits[rows], targets)
            if saved <= _NETWORK_MUST_SAVE:
                self.report("The network adds nothing to the other parts, so it is left out.")
                return Blend.identity(labels), linear.logits
        network.export(folder, blend.weights[-1])
        self.embedding = network.embedding.get_weights()[0]
        return blend, logits

    def _fit_network(self) -> tuple[Network, Array]:
        """Train the network, and return logits that are NaN except on the held-out texts."""
        from poj.classifier.network import Network

        ids = np.concatenate([batch.ids for batch in self.batches])
        lengths = np.concatenate([batch.id_spans.lengths for batch in self.batches])
        windows = Windows.of(ids, Spans.from_lengths(lengths), self.recipe)
        network = Network(
            self.embedding, len(self.examples.labels), self.recipe, len(self.split.train)
        )
        self.history = network.fit(windows, self.examples, self.split, self.report)
        return network, network.logits(windows, self.split.held_out)

    def _settings(self, parts: list[str]) -> dict[str, Any]:
        tokenizer = self.intake.tokenizer
        return {
            "tokenizer": tokenizer.settings,
            "reader": tokenizer.reader_id,
            "slang": self.intake.slang,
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
        texts = [examples.texts[row] for row in rows]
        truth = [examples.labels[target] for target in examples.targets[rows]]
        scored = texts, truth, softmax(logits[rows]), examples.labels, examples.is_rating
        return score_predictions(*scored, [examples.rows[row] for row in rows], self._method(rows))

    def _method(self, scored: Array) -> str:
        if len(self.plan.usable) < len(self.examples.texts):
            return "validation texts"
        if len(scored) > len(self.split.held_out):
            return f"{len(self.plan.splits)}-fold cross-validation"
        return "one held-out split"
