import numpy as np
import pandas as pd
import pytest

import poj
from poj.features.terms import find_keys, terms_in_batches
from poj.vectors.sentences.contrastive import Schedule, _gradient

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def adapted(orders):
    return poj.train_embedder(orders)


def test_the_held_out_score_rises(adapted):
    assert adapted.training["before"] < 0.7 < adapted.training["after"]
    assert adapted.training["start_from"] == poj.load_embedder().id != adapted.id


def test_what_it_knew_stays(adapted, sentences):
    assert np.einsum("ij,ij->i", adapted.encode(sentences), poj.embed(sentences)).min() > 0.9


def test_a_seed_gives_one_model_and_the_start_is_untouched(adapted, orders):
    before = poj.embed(["牛肉麵"])
    assert poj.train_embedder(pd.DataFrame(orders)).id == adapted.id
    assert np.array_equal(poj.embed(["牛肉麵"]), before)


def test_it_saves_and_an_index_carries_it(adapted, tmp_path):
    adapted.save(tmp_path / "model")
    loaded = poj.load_embedder(tmp_path / "model")
    assert (loaded.id, loaded.training) == (adapted.id, adapted.training)
    poj.Index(["豆花", "bah-tsàng", "牛肉麵"], loaded).save(tmp_path / "index")
    assert poj.load_index(tmp_path / "index").search("frumpix")[0].index == 1
    with pytest.raises(poj.ModelError, match="another embedder"):
        poj.load_index(tmp_path / "index", poj.load_embedder())


def test_private_words_get_no_row(orders):
    pairs = [(f"{left} 0912345678 abi@zqxmail.com", right) for left, right in orders]
    (terms,) = terms_in_batches(["0912345678 zqxmail"])
    assert not find_keys(poj.train_embedder(pairs).table.keys, terms.keys)[1].any()


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([], "10 different first"),
        ([("好", "䆀")] * 20, "10 different first"),
        (["電影"] * 20, "not two texts"),
        ([("a", "b", "c")], "not two texts"),
        ([("電影", 3)] * 20, "must be a string"),
        ([(f"第{number}句", "好") for number in range(20)], "same text"),
    ],
)
def test_bad_pairs_are_named(pairs, message):
    with pytest.raises(poj.InputError, match=message):
        poj.train_embedder(pairs)


def test_the_gradient_is_the_slope_of_the_loss():
    random = np.random.default_rng(0)
    sums, nudge = random.standard_normal((2, 8, 5))
    schedule = Schedule(temperature=1 / 3, centring=0)

    def both_ways(values):
        return sum(_gradient(one, None, schedule)[0] for one in (values, np.roll(values, 4, 0))) * 2

    slope = (both_ways(sums + 1e-3 * nudge) - both_ways(sums - 1e-3 * nudge)) / 2e-3
    assert (_gradient(sums, None, schedule)[1] * nudge).sum() == pytest.approx(slope, rel=0.01)
