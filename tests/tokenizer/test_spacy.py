import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj

pytestmark = pytest.mark.slow
spacy = pytest.importorskip("spacy")
pytest.importorskip("poj.tokenizer.spacy_adapter")

PIECES = [
    *("khùn", "--", "-", "khì", "iaN2", "ho.7", "電影", "轉", "々", "!", "b"),
    *(" ", "\n", "\u3000", "\u200b"),
]


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("nan")


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_spacy_keeps_the_text_and_gets_every_token(nlp, text):
    doc, tokens = nlp(text), poj.Tokenizer().tokens(text)
    assert doc.text == text
    norms = {word.idx: word.norm_ for word in doc}
    assert [norms[one.start] for one in tokens] == [one.norm for one in tokens]


@pytest.mark.parametrize("language", ["nan", "xx"])
def test_a_pipeline_is_saved_with_its_settings(language, tmp_path):
    settings = {"@tokenizers": "poj.Tokenizer.v1", "joiner": "_", "words": {"雨真": "ú-tsin"}}
    nlp = spacy.blank(language, config={"nlp": {"tokenizer": settings}})
    nlp.add_pipe("entity_ruler", config={"phrase_matcher_attr": "NORM"})
    nlp.get_pipe("entity_ruler").add_patterns([{"label": "PLACE", "pattern": "台北"}])
    nlp.to_disk(tmp_path / "nlp")
    for again in (spacy.load(tmp_path / "nlp"), pickle.loads(pickle.dumps(nlp))):
        doc = again("Tai5-pak 雨真")
        assert [word.norm_ for word in doc] == ["tâi_pak", "ú_tsin"]
        assert [one.text for one in doc.ents] == ["Tai5-pak"]


def test_spacy_finds_poj_with_no_import(nlp, tmp_path):
    nlp.to_disk(tmp_path / "nlp")
    code = "import spacy; print(spacy.load('nlp')('goa2 ai3')[1].norm_.encode())"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.strip() == str("ài".encode())
