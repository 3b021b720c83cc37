"""A model that is loaded while it is being saved is one version or the other."""

import os
import threading
from contextlib import contextmanager
from itertools import cycle

import numpy as np
import pytest

import poj
from poj._utils.storage import is_model, read_model, read_settings, writing_model
from poj.features.quantised import QuantisedMatrix
from poj.vectors.sentences.embedder import TermTable

TEXTS = [["這齣電影真好看", "明仔載會落雨"], ["明仔載會落雨", "這齣電影真好看"]]


def save(path, content):
    with writing_model(path, "toy", {"content": content}) as folder:
        (folder / "data.txt").write_text(content, encoding="utf-8")


@contextmanager
def saving_in_turn(models, path):
    done, saves = threading.Event(), []

    def keep_saving():
        for model in cycle(models):
            saves.append(model.save(path))
            if done.is_set():
                return

    models[0].save(path)
    thread = threading.Thread(target=keep_saving)
    thread.start()
    try:
        yield saves
    finally:
        done.set()
        thread.join()


@pytest.mark.slow
def test_a_thousand_loads_never_mix_versions(tmp_path):
    seen = set()
    with saving_in_turn([poj.Index(texts) for texts in TEXTS], tmp_path / "index"):
        for _ in range(1000):
            assert is_model(tmp_path / "index")
            best = poj.load_index(tmp_path / "index").search("電影")[0]
            seen.add((best.index, best.text))
    assert seen == {(0, "這齣電影真好看"), (1, "這齣電影真好看")}


def two_vectors():
    return [poj.Vectors(["a", "b"], [[1, 0], [0, 1]]), poj.Vectors(["b", "a"], [[0, 1], [1, 0]])]


def two_embedders():
    keys = np.arange(2, dtype=poj.load_embedder().table.keys.dtype)
    tables = (TermTable(keys, QuantisedMatrix.of(np.eye(2, dtype="f4") * size)) for size in (1, 2))
    return [poj.Embedder(table, {}) for table in tables]


def two_classifiers():
    texts = TEXTS[0] * 10
    return [poj.train_classifier(texts, labels * 10) for labels in (["a", "b"], ["d", "c"])]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "load", "loads", "answer"),
    [
        (two_vectors, poj.load_vectors, 200, lambda one: (*one.words, one.matrix.tobytes())),
        (two_embedders, poj.load_embedder, 200, lambda one: (one.id, one.table.digest())),
        (two_classifiers, poj.load_classifier, 30, lambda one: one.predict(TEXTS[0][:1])[0]),
    ],
    ids=["vectors", "embedder", "classifier"],
)
def test_nor_do_those_of_any_other_model(tmp_path, make, load, loads, answer):
    models = make()
    with saving_in_turn(models, tmp_path / "model"):
        seen = {answer(load(tmp_path / "model")) for _ in range(loads)}
    assert seen == set(map(answer, models))


def test_a_read_that_saves_always_overtake_still_ends(tmp_path):
    save(tmp_path / "model", "a")

    def read(folder):
        content = read_settings(folder, "toy")["content"]
        save(tmp_path / "model", content + "a")
        return content, (folder / "data.txt").read_text(encoding="utf-8")

    assert read_model(tmp_path / "model", read) == ("aa", "aa")


def test_a_load_waits_between_the_two_renames(tmp_path):
    save(tmp_path / "new", "new")
    (tmp_path / ".poj-0" / "previous").mkdir(parents=True)
    threading.Timer(0.05, os.rename, [tmp_path / "new", tmp_path / "model"]).start()
    assert read_settings(tmp_path / "model", "toy") == {"content": "new"}
