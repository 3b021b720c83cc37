"""Give each word a short vector of how it is used, from its neighbours and its parts of speech."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize

from poj import Tokenizer
from poj.corpus.public import read_corpus, read_rows, without_notes
from poj.reader import codes, load_stages
from poj.reader import units as unit
from poj.reader.learned.hashing import BOUNDARY, Alphabet
from poj.reader.learned.segmenter import STEPS_PER_NAT
from poj.reader.learned.tagger import Context
from poj.reader.units import Array, points_of, text_of
from poj.speech.names import shape_of
from scripts.reader.alphabets import build_alphabet
from scripts.reader.packing import hash_table

_CORPORA = "moe", "hanlo", "icorpus", "ungian-2009", "tgb", "nmtl"
_PARTS_OF_SPEECH = "名詞", "動詞", "形容詞", "副詞", "量詞", "時間詞", "方位詞", "熟語"
_NEIGHBOURS, _COMPONENTS, _DIMENSIONS = 400, 48, 24
_SIGNS = "，,﹐—─ 。.． ！!﹗ ？?﹖ ；;﹔ ：:﹕ 、/／ 「『“‘（(《〈【[ 」』”’）)》〉】]\"' %％$＄-°"
_END_OF_EMOJI = 0x20000
_FEWEST_USES = 4
_PRIOR_USES = 4  # What a word's shape counts for beside its uses.
_DICTIONARY_SHARE = 0.65


class Running(NamedTuple):
    """The corpora's units, end to end."""

    characters: Array
    sounds: Array
    links: Array


def read_running(archives: Path | None, more: list[str]) -> Running:
    texts = [one.han.replace(" ", "") for name in _CORPORA for one in read_corpus(name, archives)]
    batches = [
        (analysis.usual[:, 0], analysis.units.read, analysis.units.links)
        for analysis in Tokenizer().analyze_all([*dict.fromkeys(filter(None, texts + more))])
    ]
    return Running(*map(np.concatenate, zip(*batches, strict=True)))


def alphabet_of(running: Running) -> dict[str, Array]:
    """Variants share a symbol as in the reader, and a syllable has its commonest character's."""
    reader, uses = load_stages().arrays("segmenter"), Counter(text_of(running.characters))
    variants = defaultdict(list)
    for point, symbol in zip(reader["points"].tolist(), reader["symbols"].tolist(), strict=True):
        if unit.KINDS[point] == unit.HAN:
            variants[symbol].append(chr(point))
    forms = ((group, max(group, key=uses.__getitem__)) for group in variants.values())
    folds = {one: form for group, form in forms for one in group}
    is_read = (unit.KINDS[running.characters] == unit.HAN) & codes.is_syllable(running.sounds)
    readings = zip(*(text_of(one[is_read]) for one in running[:2]), strict=True)
    for (character, sound), _ in Counter(readings).most_common():
        folds.setdefault(sound, folds.get(character, character))
    common = [one for one, count in uses.items() if count >= _FEWEST_USES]
    return _with_signs(build_alphabet(points_of("".join(common)), folds))


def _with_signs(arrays: dict[str, Array]) -> dict[str, Array]:
    """The essays have few kinds of sign. Any other, an emoji say, counts as the end of a line."""
    alphabet, points = Alphabet(arrays), np.arange(codes.END_OF_CODES)
    symbols = alphabet(points)
    symbols[(unit.KINDS.take(points) == unit.SIGN) & (points < _END_OF_EMOJI)] = BOUNDARY
    for alike in _SIGNS.split():
        symbols[points_of(alike)] = alphabet(points_of(alike[0]))
    (stored,) = symbols.nonzero()
    return {"points": stored.astype(np.uint32), "symbols": symbols[stored]}


def word_vectors(running: Running, alphabet: Alphabet, archives: Path | None) -> dict[str, Array]:
    """Return a table of the common and the listed words, and a vector for each last character."""
    senses = _senses(archives, alphabet)
    numbers = {word: number for number, word in enumerate(senses)}
    text, starts = text_of(alphabet(running.characters)), (running.links == unit.BREAK).nonzero()[0]
    spans = map(slice, starts.tolist(), [*starts[1:].tolist(), None])
    tokens = np.array([numbers.setdefault(text[span], len(numbers)) for span in spans])
    words, counts = list(numbers), np.bincount(tokens, minlength=len(numbers))
    vectors = _vectors(words, counts, _by_neighbours(tokens, counts), np.array([*senses.values()]))
    symbols, lengths = points_of("".join(words)).astype(np.uint16), np.array([*map(len, words)])
    firsts, links = lengths.cumsum() - lengths, np.ones(len(symbols), np.uint8)
    links[firsts] = unit.BREAK
    sums = np.zeros((len(alphabet), _DIMENSIONS))
    endings, weights = symbols[firsts + lengths - 1], 1 / (counts + 1)
    np.add.at(sums, endings, vectors * weights[:, None])
    means = sums / (np.bincount(endings, weights, len(sums))[:, None] + 1e-9)
    kept = (counts >= _FEWEST_USES) | (np.arange(len(words)) < len(senses))
    hashes = Context(symbols, links).word_hashes(firsts[kept])
    return hash_table(hashes, vectors=_rounded(vectors[kept])) | {"ending_vectors": _rounded(means)}


def _rounded(vectors: Array) -> Array:
    steps: Array = np.rint(vectors * STEPS_PER_NAT).astype(np.int8)
    return steps


def _senses(archives: Path | None, alphabet: Alphabet) -> dict[str, list[float]]:
    """Return the share of each headword's senses in each part of speech. A word is its symbols."""
    rows = read_rows("sutian", "/詞目.csv", archives)
    words = {
        row["詞目id"]: text_of(alphabet(points_of(without_notes(row["漢字"])))) for row in rows
    }
    found = defaultdict(list)
    for row in read_rows("sutian", "/義項.csv", archives):
        if row["詞性"] and (word := words.get(row["詞目id"])) and "\0" not in word:
            found[word].append(row["詞性"])
    return {
        word: [parts.count(part) / len(parts) for part in _PARTS_OF_SPEECH]
        for word, parts in found.items()
    }


def _by_neighbours(tokens: Array, counts: Array) -> Array:
    """Reduce the shares of the commonest words before and after each word by SVD."""
    ranks = np.minimum(np.argsort(np.argsort(-counts, kind="stable")), _NEIGHBOURS)
    sides = [
        sparse.csr_matrix((np.ones(len(own)), (own, ranks[other])), (len(counts), _NEIGHBOURS + 1))
        for own, other in ((tokens[1:], tokens[:-1]), (tokens[:-1], tokens[1:]))
    ]
    shares = (sparse.diags(1 / (counts + 3)) @ sparse.hstack(sides).tocsr()).sqrt()
    svd = TruncatedSVD(_COMPONENTS, random_state=0).fit(shares[counts >= 10])
    vectors: Array = normalize(svd.transform(shares))
    return vectors


def _vectors(words: list[str], counts: Array, by_neighbours: Array, senses: Array) -> Array:
    """Smooth rare words by their shapes, and add their likely parts of speech."""
    named = ([*shape_of(word), f"{word[-2:]}$", f"{word[-1]}{len(word)}$"] for word in words)
    shapes = DictVectorizer().fit_transform(dict.fromkeys(names, 1) for names in named)
    is_common, trust = counts > _FEWEST_USES, (counts / (counts + _PRIOR_USES))[:, None]
    by_shape = Ridge(3, tol=0.01).fit(shapes[is_common], by_neighbours[is_common]).predict(shapes)
    uses = trust * by_neighbours + (1 - trust) * by_shape
    evidence = sparse.hstack([shapes / 2, sparse.csr_matrix(3 * uses)]).tocsr()
    parts = Ridge(1, tol=0.001).fit(evidence[: len(senses)], senses).predict(evidence)
    parts[: len(senses)] += _DICTIONARY_SHARE * (senses - parts[: len(senses)])
    both = np.hstack([4 * uses, 2 * parts])
    vectors: Array = PCA(_DIMENSIONS, random_state=0).fit(both[is_common]).transform(both)
    return vectors
