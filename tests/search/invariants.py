"""What holds for every collection and query. The property tests and the fuzzer both check it."""

import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import poj
from poj.corpus import Table
from poj.search.passages import passage_spans
from tests.tokenizer.invariants import FRAGMENTS

_WORDS = """
    這齣電影真好看。 明天會下雨 喜欢 𪜶兜 Bîn-á-tsài lo̍h-hōo--ah tian7-iaN2 hōo|雨 ㄉㄧㄢ˫
    二〇二四年
    dogs carried song King I'm e-mail a@b.tw XQZ-4471 3.14 <b> =1+1 \\ \\u0041 %s {0} 」 ！？
"""
_PIECES = [*FRAGMENTS, *_WORDS.split(), "\udc00", "\ud83d\ude00", "\u2028", "\n\n", ". "]
_CELLS = [None, "", "<b>", "\ud800", "a\nb", 0, -1.5, 10**30, True, ["a"], float("inf")]
_CLOSE = 1e-4


def random_text(rng):
    pieces = rng.choices(_PIECES, k=rng.randint(0, rng.choice([2, 8, 8, 30, 400])))
    if rng.random() < 0.2:
        pieces.append(chr(rng.randrange(rng.choice([12800, 2**17, 0x110000]))))
    if pieces and rng.random() < 0.05:
        pieces.append(rng.choice(pieces) * rng.choice([50, 600]))
    return "".join(pieces)


def random_case(rng):
    """Return texts, of which some repeat, a query, and a cell to go with each text."""
    texts = [random_text(rng) for _ in range(rng.randint(1, rng.choice([2, 6, 25])))]
    for _ in range(rng.randrange(3)):
        texts.insert(rng.randrange(len(texts)), rng.choice(texts) + rng.choice(["", "", *_PIECES]))
    query = rng.choice([random_text(rng), rng.choice(texts)])
    return texts, query, rng.choices(_CELLS, k=len(texts))


def has_words(text):
    return bool(poj.lemmatize(text))


def searched(index, query, k):
    """Only a query without a word may be refused."""
    try:
        return index.search(query, k)
    except poj.InputError:
        assert not has_words(query)
        return None


def check_search(index, texts, query, cells):
    if (results := searched(index, query, len(texts) + 1)) is None:
        return
    scores = [one.score for one in results]
    assert scores == sorted(scores, reverse=True)
    assert all(-1 - _CLOSE <= score <= 1 for score in scores)
    assert len({one.index for one in results}) == len(results)
    for one in results:
        assert (one.text, one.columns) == (texts[one.index], {"cell": cells[one.index]})
        assert one.passage
        assert one.passage in one.text
    assert index.search(query, 2) == results[:2]
    # In several passages, a word that is longer than one is split.
    if query in texts and len(list(passage_spans(query))) == 1:
        assert texts.index(query) in [one.index for one in results]
    assert "<b>" not in results._repr_html_()
    assert len(str(results).split("\n")) == len(results) + 1


def check_order(index, texts, query):
    """A text's score does not depend on its place, nor on the batch that it was read in."""
    if (results := searched(index, query, len(texts))) is not None:
        backwards = poj.Index(texts[::-1]).search(query, len(texts))
        turned = {len(texts) - 1 - one.index: one.score for one in backwards}
        assert turned == pytest.approx({one.index: one.score for one in results}, abs=_CLOSE)


def check_vectors(texts):
    together = poj.embed(texts)
    assert np.allclose(together, np.vstack([poj.embed([text]) for text in texts]), atol=_CLOSE)
    lengths = np.linalg.norm(together, axis=1)
    assert np.allclose(lengths, lengths > 0, atol=_CLOSE)


def check_duplicates(index, texts):
    for threshold in (1, 0.7):
        found = index.duplicates(threshold)
        repeats = {one.index for one in found}
        assert len(repeats) == len(found)
        for one in found:
            assert one.original < one.index
            assert one.original not in repeats
            assert threshold <= one.score <= 1
            assert (one.text, one.original_text) == (texts[one.index], texts[one.original])
        copies = {at for at, text in enumerate(texts) if text in texts[:at] and has_words(text)}
        assert copies <= repeats


def groups_of(index, k):
    with suppress(poj.InputError):
        return index.clusters(k)
    return None


def check_groups(index, texts):
    for k in (None, 3):
        if (groups := groups_of(index, k)) is None:
            assert np.count_nonzero(poj.embed(texts).any(axis=1)) < (k or 1)
            continue
        members = [member for group in groups for member in group.members]
        assert len(set(members)) == len(members)
        assert 1 <= len(groups) <= (k or 20)
        for group in groups:
            assert group.name
            assert (group.size, group.example) == (len(group.members), texts[group.members[0]])
        assert str(groups)


def check_saving(index, texts, query):
    with tempfile.TemporaryDirectory() as folder:
        index.save(Path(folder, "index"))
        opened = poj.load_index(Path(folder, "index"))
    assert (opened.texts, opened.columns) == (texts, index.columns)
    assert searched(opened, query, 5) == searched(index, query, 5)
    assert groups_of(opened, 2) == groups_of(index, 2)


def check_all(texts, query, cells):
    table = Table(["text", "cell"], list(map(list, zip(texts, cells, strict=True))), 0, texts)
    if not any(map(str.strip, texts)):
        with pytest.raises(poj.InputError):
            poj.Index(table)
        return
    with warnings.catch_warnings(action="error"):
        index = poj.Index(table)
        check_search(index, texts, query, cells)
        check_order(index, texts, query)
        check_vectors(texts)
        check_duplicates(index, texts)
        check_groups(index, texts)
        check_saving(index, texts, query)
