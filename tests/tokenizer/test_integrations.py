import nltk
import pytest
from nltk.corpus.reader import PlaintextCorpusReader
from nltk.tokenize.api import TokenizerI
from sklearn.feature_extraction.text import CountVectorizer

import poj

TEXT = "Goa2 ai3 ho.7-soaN3. 電影真好看！「Lí leh?」\n\nBô."


@pytest.fixture
def reader(tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])  # So punkt cannot be found.
    (tmp_path / "a.txt").write_text(TEXT, encoding="utf-8")
    return PlaintextCorpusReader(
        str(tmp_path),
        r".*\.txt",
        word_tokenizer=poj.NLTKTokenizer(),
        sent_tokenizer=poj.NLTKSentenceTokenizer(),
    )


def test_corpus_reader_needs_no_download(reader):
    assert list(reader.words()) == poj.tokenize(TEXT)
    assert list(reader.sents()) == [
        ["guá", "ài", "hōo-suànn"],
        ["tiān-iánn", "tsin", "hó-khuànn"],
        ["lí", "leh"],
        ["bô"],
    ]


def test_spans_match_the_tokens():
    tokenizer = poj.NLTKTokenizer()
    assert isinstance(tokenizer, TokenizerI)
    sources = [TEXT[start:end] for start, end in tokenizer.span_tokenize(TEXT)]
    assert sources == ["Goa2", "ai3", "ho.7-soaN3", "電影", "真", "好看", "Lí", "leh", "Bô"]
    assert tokenizer.tokenize_sents(["電影", "Bô."]) == [["tiān-iánn"], ["bô"]]


def test_scikit_learn_counts_one_word():
    vectorizer = CountVectorizer(analyzer=poj.Tokenizer())
    assert vectorizer.fit_transform(["電影", "tian7-iaN2", "tiān-iáⁿ"]).shape == (3, 1)
