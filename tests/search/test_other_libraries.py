"""poj's embedder where a sentence-transformers model is expected, and the other way round."""

import zlib
from types import SimpleNamespace

import numpy as np
import pytest

import poj
from poj.search.external_model import ExternalModel

TEXTS = ["Tiān-iánn tsin hó-khuànn", "Lo̍h-hōo"]


def test_encode_takes_the_usual_arguments():
    model, expected = poj.load_embedder(), poj.embed(TEXTS)
    usual = {
        "batch_size": 8,
        "show_progress_bar": False,
        "device": "cpu",
        "prompt_name": "query",
        "convert_to_numpy": True,
        "normalize_embeddings": True,
        "precision": "float32",
    }
    for name in ("texts", "sentences", "inputs"):
        assert np.array_equal(model.encode(**{name: TEXTS}, **usual), expected)
    assert np.array_equal(model.encode_query(TEXTS[0]), expected[0])
    assert model.encode_document(TEXTS).shape == (2, model.get_sentence_embedding_dimension())
    short = model.encode(TEXTS[0], truncate_dim=16)
    assert short == pytest.approx(expected[0, :16] / np.linalg.norm(expected[0, :16]))


def test_encode_refuses_what_it_cannot_give():
    model = poj.load_embedder()
    for options in ({"precision": "int8"}, {"output_value": None}, {"truncate_dim": 0}):
        with pytest.raises(poj.InputError, match=next(iter(options))):
            model.encode(TEXTS, **options)
    for options in ({"normalise_embeddings": True}, {"sentences": TEXTS}):
        with pytest.raises(TypeError, match="unexpected"):
            model.encode(TEXTS, **options)


class Prompted:
    """Takes prompts as sentence-transformers does, and notes what it was given."""

    tokenizer = SimpleNamespace(name_or_path="maker/model")

    def __init__(self, **prompts):
        self.prompts, self.given = prompts, []

    def encode(self, texts, prompt_name=None):
        texts = [self.prompts.get(prompt_name, "") + text for text in texts]
        self.given += texts
        places = [[zlib.crc32(one.encode()) % 64 for one in text] for text in texts]
        return [np.bincount(own, minlength=64) for own in places]


class WithRoles(Prompted):
    def encode_query(self, texts):
        return self.encode([f"Q {text}" for text in texts])

    def encode_document(self, texts):
        return self.encode([f"D {text}" for text in texts])


@pytest.mark.parametrize("model", [Prompted(query="Q ", document="", passage="D "), WithRoles()])
def test_an_outside_model_gets_its_prompts_and_is_named(model):
    outside = ExternalModel(model)
    outside.encode(["電影"])
    outside.for_queries.encode(["雨"])
    assert model.given == ["D 電影", "Q 雨"]
    assert outside.name == "maker/model"


def test_an_index_prompts_its_model_and_names_it(tmp_path, caplog):
    model = Prompted(query="Q ", passage="D ")
    index = poj.Index(TEXTS, model)
    assert index.search("雨")[0].index == 1
    assert {"D 落雨", "Q 雨"} <= set(model.given)
    index.save(tmp_path / "index")
    assert poj.load_index(tmp_path / "index", model).search("雨") == index.search("雨")
    assert not caplog.text
    with pytest.raises(poj.ModelError, match="maker/model"):
        poj.load_index(tmp_path / "index")


def test_an_index_of_release_0_2_which_used_no_prompts_is_built_anew(tmp_path, caplog, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(ExternalModel, "probes", ExternalModel(Prompted()).probes[:6])
        poj.Index(TEXTS, Prompted()).save(tmp_path / "index")
    poj.load_index(tmp_path / "index", Prompted())
    assert not caplog.text
    model = Prompted(query="Q ", passage="D ")
    found = poj.load_index(tmp_path / "index", model).search("雨")
    assert "built anew" in caplog.text
    assert found == poj.Index(TEXTS, model).search("雨")
