"""Learn which runs of characters are Hokkien's and which are Mandarin's."""

from __future__ import annotations

import random
import re
from itertools import chain
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from poj.corpus import read_corpus, read_entries
from poj.reader import Stages
from poj.reader import units as unit
from poj.reader.learned.hashing import Alphabet
from poj.reader.learned.language_ngrams import FINE_STEPS, run_hashes
from poj.reader.units import Array, points_of, text_of
from scripts.reader.alphabets import build_alphabet
from scripts.reader.data import Sources
from scripts.reader.lines import CLAUSE_END, Line, Text, coded_lines
from scripts.reader.packing import hash_table, rounded
from scripts.reader.variants import simplified_forms

_LEAST_USES = 3
_MOST_NGRAMS = 200_000
_OLDER_LINES = 25_000


def _in_characters(lines: list[Line], stages: Stages) -> list[str]:
    """Write the romanised part of each line in characters, so that the script teaches nothing."""
    text = Text.of([lines])
    is_romanised = unit.KINDS[text.written] == unit.SYLLABLE
    chosen = stages.characters.choose(text.read, text.links, is_romanised, text.neutral)
    return text_of(np.where(chosen > 0, chosen, text.written)).split("\n")[1:-2]


def _texts(
    sources: Sources, stages: Stages, archives: Path | None
) -> list[tuple[list[str], float]]:
    """Give lines with their weight, which is negative for Mandarin."""
    rng, older = random.Random(0), dict(sources.older)
    news = [line.written for line in older.pop("icorpus")]
    short = [line for line in chain(*older.values()) if len(line.written) < 60]
    held = {han for han, _ in sources.validation["moe"]}
    mandarin = {
        name: [one.mandarin for one in read_corpus(name, archives) if one.han not in held]
        for name in ("moe", "cc0-mandarin", "icorpus")
    }
    # A definition may quote the word that it defines.
    glosses = (re.sub("「.*?」", "，", entry.gloss) for entry in read_entries("sutian", archives))
    mandarin["definitions"] = sorted({sense for gloss in glosses for sense in gloss.split(";")})
    coded = {
        name: [line.written for line in coded_lines(texts)] for name, texts in mandarin.items()
    }
    return [
        (_in_characters([*chain(*sources.modern.values())], stages), 1),
        (_in_characters(rng.sample(short, _OLDER_LINES), stages), 0.2),
        (news, 0.2),
        (coded["moe"], -6),
        (coded["cc0-mandarin"], -1.5),
        (coded["icorpus"], -0.25),
        (coded["definitions"], -0.5),
    ]


def _fitted(counts: sparse.csr_matrix, weights: Array) -> Array:
    """Fit on counts scaled by their naive Bayes ratio, which lets telling runs move most."""
    hokkien, mandarin = (counts.T @ (side * weights).clip(0) + 1 for side in (1, -1))
    scales = 0.3 + np.abs(np.log(hokkien / hokkien.sum() / mandarin * mandarin.sum())) / 2
    model = LogisticRegression(
        C=0.2, fit_intercept=False, solver="liblinear", dual=True, tol=0.1, random_state=0
    )
    model.fit(counts.multiply(scales).tocsr(), weights > 0, np.abs(weights))
    fitted: Array = model.coef_[0] * scales
    return fitted


def train_language(
    sources: Sources, folds: dict[str, str], stages: Stages, archives: Path | None
) -> dict[str, Array]:
    examples: dict[tuple[str, bool], float] = {}
    for lines, weight in _texts(sources, stages, archives):
        copies = [line.translate(simplified_forms()) for line in lines[::10]]
        clauses = (clause for line in lines + copies for clause in CLAUSE_END.split(line))
        examples |= {(clause, weight > 0): weight for clause in clauses if len(clause) > 1}
    points = points_of("".join(f"\n{clause}" for clause, _ in examples) + "\n")
    alphabet = build_alphabet(points[unit.KINDS[points] == unit.HAN], folds)
    hashes = run_hashes(Alphabet(alphabet)(points))
    owners = np.broadcast_to((points == ord("\n")).cumsum() - 1, hashes.shape)[hashes > 0]
    found, columns, uses = np.unique(hashes[hashes > 0], False, True, True)
    counts = sparse.csr_matrix(
        (np.ones(len(columns)), (owners, columns)), (len(examples), len(found))
    )
    counts, found, uses = (
        counts[:, uses >= _LEAST_USES],
        *(a[uses >= _LEAST_USES] for a in (found, uses)),
    )
    weights = rounded(FINE_STEPS * _fitted(counts, np.array(list(examples.values()))))
    kept = np.argsort(-np.abs(weights) * np.sqrt(uses), kind="stable")[:_MOST_NGRAMS]
    return alphabet | hash_table(found[kept], weights=weights[kept])
