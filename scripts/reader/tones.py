"""Count each word's tones, and teach a network what the context adds to them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

import numpy as np

from poj.reader import Stages
from poj.reader.learned import syllable_network as learned
from poj.reader.learned.syllable_lm import SYMBOL_COUNT, windows
from poj.reader.learned.syllable_network import NEUTRAL, SIDE
from poj.reader.learned.word_tones import LETTERS
from poj.reader.units import BREAK, Array, word_positions
from scripts.reader.data import Sources
from scripts.reader.lines import Line, Text, coded_lines
from scripts.reader.syllable_network import Batch, Network
from scripts.reader.word_tones import SOURCES, ToneCounts, sure_symbols

_BATCH = 1024
_LEAST_SYMBOL_USES, _LEAST_ROLE_USES, _WORD_VECTORS = 5, 10, 20_000
_HIDDEN_SHARE = 0.01  # Of common words. Rare ones are hidden more often, as new ones will be.
_MARKED_SHARE = 0.08  # These words keep their tones, as in text that has some marks.
# The share of each of the `SOURCES` that each round sees. The last favour today's usage.
_ROUNDS = (
    (0.5, 1, 0.7, 1, 1, 1),
    (0.5, 1, 0.5, 1, 1, 1),
    (1, 1, 0.5, 1, 1, 0.7),
    (1, 0.8, 0.3, 0.8, 0.7, 0.5),
    (1, 0.4, 0.1, 0.4, 0.3, 0.2),
    (1, 0.1, 0.02, 0.08, 0.1, 0.05),
)


def with_essays(
    sources: Sources, running: dict[str, list[Line]], stages: Stages
) -> dict[str, list[Line]]:
    """The essays have the Ministry's characters, and so are read well enough to count as modern."""
    return running | {"modern": [*running["modern"], *coded_lines(sources.essays, stages)]}


def tone_text(sources: Sources, running: dict[str, list[Line]]) -> Text:
    """Join all the text that has tones, with a group for each of the `SOURCES`."""
    words = dict(sources.dictionaries)
    listed = {"ministry": words.pop("ministry"), "dictionaries": [*chain(*words.values())]}
    return Text.of([(running | listed)[name] for name in SOURCES]).without_dashes()


def roles_of(text: Text) -> Array:
    return np.where(text.neutral, NEUTRAL, word_positions(text.links))


def _rounded(values: Array, steps: int) -> Array:
    whole: Array = np.rint(values * steps).clip(-127, 127).astype(np.int8)
    return whole


class _Trainer:
    """A unit's input adds the embeddings of its letters, role, both of those, tone and word."""

    def __init__(self, counts: ToneCounts) -> None:
        self.counts, self.rng, self.size = counts, np.random.default_rng(0), 1
        self.roles, self.lines = roles_of(counts.text), (counts.symbols == 0).cumsum()
        self.in_word = word_positions(counts.text.links) > 0
        self.entry_uses = np.bincount(counts.entries, minlength=len(counts.uses))
        uses = np.bincount(counts.symbols, minlength=SYMBOL_COUNT)
        shape = len(counts.candidates), NEUTRAL + 1
        pairs = np.bincount(counts.letters * shape[1] + self.roles, minlength=np.prod(shape))
        worth = counts.uses.sum(1) * (
            np.bincount(counts.entries, self.in_word, len(counts.uses)) > 0
        )
        is_used = pairs.reshape(shape).sum(1) > 0
        self.by_letters = self._new_rows(is_used)
        self.by_role = self._new_rows(np.ones(shape[1], bool))
        self.by_both = self._new_rows(pairs >= _LEAST_ROLE_USES).reshape(shape)
        self.by_symbol = self._new_rows(
            (uses >= _LEAST_SYMBOL_USES) | np.pad(is_used, (0, SYMBOL_COUNT - len(is_used)))
        )
        self.by_symbol = np.where(self.by_symbol, self.by_symbol, self.by_symbol[LETTERS])
        self.by_entry = self._new_rows(worth > np.sort(worth)[-_WORD_VECTORS:][0])
        competes = (counts.candidates > 0) & (counts.candidates[:, 1:2] > 0)
        self.output_rows = (competes.cumsum().reshape(competes.shape) * competes).astype(np.int32)

    def _new_rows(self, wanted: Array) -> Array:
        rows: Array = ((wanted.cumsum() + self.size - 1) * wanted).astype(np.int32)
        self.size += int(wanted.sum())
        return rows

    def _round(self, shares: tuple[float, ...]) -> Iterator[Batch]:
        """Draw clauses, and show each as the reader would see it had it not been counted."""
        counts, rng, groups = self.counts, self.rng, self.counts.text.groups
        drawn = rng.random(self.lines[-1] + 1)[self.lines] < np.array(shares)[groups]
        drawn[-1] = True
        (units,) = drawn.nonzero()
        words = (counts.text.links[units] == BREAK).cumsum()
        chances = rng.random(words[-1] + 1)[words]
        letters, entries, roles = counts.letters[units], counts.entries[units], self.roles[units]
        is_hidden = chances < _HIDDEN_SHARE + 0.5 / self.entry_uses[entries]
        is_hidden |= groups[units] >= SOURCES.index("ministry")
        is_hidden &= self.in_word[units]
        priors = counts.priors_without(units) * ~is_hidden[:, None]
        shown = sure_symbols(priors, counts.candidates[letters])
        shown = np.where(chances > 1 - _MARKED_SHARE, counts.symbols[units], shown)
        is_example = (
            (shown == 0) & (counts.answers[units] >= 0) & (self.output_rows[letters, 0] > 0)
        )
        shown = np.where(shown, shown, letters)
        columns = self.by_letters[letters], self.by_role[roles], self.by_both[letters, roles]
        inputs = np.column_stack(
            [*columns, self.by_symbol[shown], self.by_entry[entries * ~is_hidden]]
        )
        examples = rng.permutation(is_example.nonzero()[0])
        around = windows(shown, examples, SIDE).T
        for rows in np.array_split(np.arange(len(examples)), len(examples) // _BATCH + 1):
            own = examples[rows]
            yield Batch(
                inputs.take(around[rows], 0),
                groups[units[own]],
                self.output_rows[letters[own]],
                priors[own],
                counts.answers[units[own]],
            )

    def train(self) -> Network:
        network = Network(self.size, len(SOURCES), self.output_rows.max() + 1, self.rng)
        sizes = np.array(_ROUNDS) @ np.bincount(self.counts.text.groups, minlength=len(SOURCES))
        ends, step = sizes.cumsum() / sizes.sum(), 0
        for shares, end, share in zip(_ROUNDS, ends, sizes / sizes.sum(), strict=True):
            batches = list(self._round(shares))
            for batch, done in zip(
                batches, np.linspace(end - share, end, len(batches)), strict=True
            ):
                step += 1
                network.learn(batch, min(step / 100, 1 - float(done)))
        return network

    def packed(self, network: Network) -> dict[str, Array]:
        """Add up the embeddings that always go together, and keep the style of modern text."""
        parts = {
            "by_symbol": (self.by_symbol, self.by_letters[LETTERS]),
            "by_role": (self.by_both, self.by_role),
            "by_entry": (self.by_entry, np.zeros(1, int)),
        }
        arrays: dict[str, Array] = {}
        sums: list[Array] = []
        for name, (first, second) in parts.items():
            pairs, rows = np.unique(first.astype(np.int64) * self.size + second, False, True)
            arrays[name] = (rows.reshape(first.shape) + sum(map(len, sums))).astype(np.uint16)
            sums.append(network.embeddings.vectors[np.stack(np.divmod(pairs, self.size))].sum(0))
        outputs, steps = network.outputs.vectors, learned.EMBEDDING_STEPS * learned.WEIGHT_STEPS
        biases = np.append(-np.inf, outputs[1:, -1]).astype(np.float16)
        rows = self.output_rows.copy()
        rows[:, 0] = rows[:, 0].clip(min=1)  # An only candidate may have any score.
        return arrays | {
            "embeddings": _rounded(np.concatenate(sums), learned.EMBEDDING_STEPS),
            "hidden": _rounded(network.hidden, learned.WEIGHT_STEPS),
            "hidden_biases": np.rint(network.biases[SOURCES.index("modern")] * steps).astype(
                np.int32
            ),
            "output_rows": rows.astype(np.uint16),
            "outputs": _rounded(outputs[:, :-1], learned.OUTPUT_STEPS),
            "biases": biases,
        }


def train_tones(text: Text) -> dict[str, Array]:
    trainer = _Trainer(counts := ToneCounts(text))
    return counts.packed() | trainer.packed(trainer.train())
