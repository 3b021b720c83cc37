"""Build a Keras network around an architecture, train it and export it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from poj._utils.display import Records
from poj.classifier.data.examples import Examples
from poj.classifier.data.splits import Split
from poj.classifier.history import Epoch
from poj.classifier.networks.architectures import BODIES, keras, layers, masked, ops
from poj.classifier.networks.fused_graph import fused_graph
from poj.classifier.networks.part import GRAPH_FILE, KERAS_FILE
from poj.classifier.networks.windows import Windows
from poj.classifier.recipe import Recipe
from poj.features.spans import Array
from poj.vectors import PADDING_ID

_USUAL_EPOCHS = 15
_FEWEST_STEPS, _FEWEST_AVERAGED = 25, 33
# Beyond this, a network needs less dropout and learns as well from larger batches.
_MANY_TEXTS = 20_000
_NEIGHBOURING_STAR = 0.15


class Network:
    """Ids in, logits out. Only the body, which takes embedded tokens, is exported."""

    def __init__(self, matrix: Array, labels: int, recipe: Recipe, texts: int) -> None:
        self._recipe, self._labels = recipe, labels
        self._head = layers.Dense(labels, name="logits")
        self._body = self._built_body(matrix.shape[1], 0.05 if texts > _MANY_TEXTS else 0.1)
        self.embedding = layers.Embedding(*matrix.shape, weights=[matrix], name="words")
        self.embedding.trainable = recipe.embedding != "frozen"
        self._ids = keras.Input((recipe.fixed_width,), dtype="int32", name="ids")
        inputs = {"tokens": self.embedding(self._ids), "mask": ops.not_equal(self._ids, PADDING_ID)}
        self._model = keras.Model(self._ids, self._body(inputs))

    def _built_body(self, dimensions: int, noise: float) -> Any:
        recipe = self._recipe
        embedded = keras.Input((recipe.fixed_width, dimensions), name="tokens")
        mask = keras.Input((recipe.fixed_width,), dtype="bool", name="mask")
        # Dropping whole words also teaches the network to do without unknown ones, which are zero.
        tokens = layers.Dropout(noise, noise_shape=(None, None, 1))(masked(embedded, mask))
        summary = BODIES[recipe.architecture](layers.Dropout(2 * noise)(tokens), mask, recipe)
        logits = self._head(layers.Dropout(3 * noise)(summary))
        return keras.Model({"tokens": embedded, "mask": mask}, logits, name="network")

    def fit(
        self, windows: Windows, examples: Examples, split: Split, report: Callable[[str], object]
    ) -> Records[Epoch]:
        """Train until the held-out loss stops falling, and keep the best epoch's weights."""
        recipe, history = self._recipe, Records[Epoch]()
        epochs = recipe.epochs or _USUAL_EPOCHS
        targets = _target_rows(examples)[examples.targets[windows.owners]]
        train, held_out = (np.flatnonzero(np.isin(windows.owners, rows)) for rows in split)

        def record(index: int, logs: dict[str, float]) -> None:
            held = logs.get("val_loss"), logs.get("val_accuracy")
            history.append(Epoch(index + 1, logs["loss"], logs["accuracy"], *held))
            report(history[-1].summary)

        batches = self._training_batches(
            windows, targets, train, examples.weights[windows.owners[train]]
        )
        # The average reaches back about an epoch.
        momentum = 1 - 1 / max(_FEWEST_AVERAGED, len(batches))
        self._model.compile(
            keras.optimizers.Adam(use_ema=True, ema_momentum=momentum),
            keras.losses.CategoricalCrossentropy(from_logits=True),
            metrics=["accuracy"],
            jit_compile=False,
        )
        self._model.fit(
            batches,
            validation_data=self._batches(windows, targets, held_out) if len(held_out) else None,
            epochs=epochs,
            callbacks=_callbacks(record, recipe, epochs, may_stop=bool(len(held_out))),
            shuffle=False,
            verbose=0,
        )
        return history

    def _training_batches(
        self, windows: Windows, targets: Array, rows: Array, weights: Array
    ) -> Any:
        """Batches of windows of like length. Each epoch draws its own, by their weights."""
        random, drawn = np.random.default_rng(self._recipe.seed), max(1, round(weights.sum()))
        count = -(-drawn // (32 if drawn <= 2000 else 64 if drawn <= _MANY_TEXTS else 128))
        passes = min(5, -(-_FEWEST_STEPS // count))

        def groups() -> Iterator[Array]:
            for _ in range(passes):
                # Weighted sampling without replacement, then bucketing by a jittered length.
                chosen = rows[np.argsort(random.random(len(rows)) / weights)[:drawn]]
                lengths = windows.spans.lengths[chosen] * random.uniform(0.8, 1.25, drawn)
                alike = np.array_split(chosen[np.argsort(lengths)], count)
                yield from (alike[index] for index in random.permutation(count))

        return self._dataset(windows, targets, groups, count * passes)

    def _batches(self, windows: Windows, targets: Array, rows: Array) -> Any:
        """Batches of windows, from the shortest to the longest."""
        groups = np.array_split(rows[np.argsort(windows.spans.lengths[rows])], -(-len(rows) // 256))
        return self._dataset(windows, targets, lambda: groups, len(groups))

    def _dataset(
        self, windows: Windows, targets: Array, groups: Callable[[], Iterable[Array]], count: int
    ) -> Any:
        import tensorflow as tf

        def batches() -> Iterator[tuple[Array, Array]]:
            yield from ((windows.padded(rows), targets[rows]) for rows in groups())

        signature = (
            tf.TensorSpec(self._ids.shape, tf.int32),
            tf.TensorSpec((None, self._labels), tf.float32),
        )
        dataset = tf.data.Dataset.from_generator(batches, output_signature=signature)
        return dataset.apply(tf.data.experimental.assert_cardinality(count))

    def logits(self, windows: Windows, texts: Array) -> Array:
        """Return a row for each text, which is NaN unless `texts` lists it."""
        rows = np.flatnonzero(np.isin(windows.owners, texts))
        logits = np.full((len(windows.owners), self._labels), np.nan, np.float32)
        if len(rows):
            dataset = self._batches(windows, logits, rows)
            by_length = rows[np.argsort(windows.spans.lengths[rows])]
            logits[by_length] = self._model.predict(dataset, verbose=0)
        return windows.mean_by_text(logits)

    def export(self, folder: Path, share: float) -> None:
        """Write the body, with its logits scaled, for Keras and as a graph for onnxruntime."""
        self._head.set_weights([share * one for one in self._head.get_weights()])
        self._body.save(folder / KERAS_FILE)
        if self._recipe.architecture == "hybrid":
            (folder / GRAPH_FILE).write_bytes(
                fused_graph([one.numpy() for one in self._body.trainable_weights])
            )
        else:
            _export_graph(self._body, folder / GRAPH_FILE)


def _export_graph(body: Any, file: Path) -> None:
    import tensorflow as tf

    signature = {one.name: tf.TensorSpec(one.shape, one.dtype, one.name) for one in body.inputs}
    # Keras exports only a model that has been called.
    body({one.name: np.ones([size or 1 for size in one.shape], one.dtype) for one in body.inputs})
    body.export(str(file), "onnx", input_signature=[signature], verbose=False)


def _learning_rate(recipe: Recipe, share_done: float) -> float:
    """The hybrid starts fast and slows through the second half. The others need all their steps."""
    return 0.006 * min(1, 2 * (1 - share_done)) if recipe.architecture == "hybrid" else 0.002


def _callbacks(
    record: Callable[..., None], recipe: Recipe, epochs: int, may_stop: bool
) -> list[Any]:
    """Score, and keep, a moving average of the weights, which is steadier than the last step's."""
    callbacks = [
        keras.callbacks.LearningRateScheduler(lambda done: _learning_rate(recipe, done / epochs)),
        keras.callbacks.SwapEMAWeights(swap_on_epoch=True),
        keras.callbacks.LambdaCallback(on_epoch_end=record),
    ]
    stop = keras.callbacks.EarlyStopping(patience=max(3, epochs // 4), restore_best_weights=True)
    return [*callbacks, stop] if may_stop else callbacks


def _target_rows(examples: Examples) -> Array:
    """What to learn for each label. A rating that is one step off is partly right."""
    size = len(examples.labels)
    rows = np.eye(size, dtype=np.float32)
    if examples.is_rating:
        rows += _NEIGHBOURING_STAR * (np.eye(size, k=1) + np.eye(size, k=-1))
    normalised: Array = rows / rows.sum(axis=1, keepdims=True)
    return normalised
