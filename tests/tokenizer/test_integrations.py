import pickle

import nltk
import pytest
from nltk.corpus.reader import PlaintextCorpusReader
from nltk.tokenize.api import TokenizerI
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer

import poj
from poj.sklearn import Analyzer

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


@pytest.mark.parametrize("kind", [CountVectorizer, TfidfVectorizer, HashingVectorizer])
def test_the_analyzer_gives_every_spelling_the_same_ngrams(kind):
    vectorizer = clone(kind(analyzer=Analyzer())).set_params(analyzer__ngram_range=(1, 2))
    texts = ["看電影", "KhoaN3 tian7-iaN2", "khoan3 hoan2"]
    rows = pickle.loads(pickle.dumps(vectorizer)).fit_transform(texts)
    assert rows[0].nnz == 3
    assert (rows[0] != rows[1]).nnz == 0
    assert rows[0].multiply(rows[2]).nnz == 0


def test_the_analyzers_settings():
    assert Analyzer((2, 9), stop_words=["chin"])("雨真大, 電影") == [
        "hōo|雨 tuā",
        "tuā tiān-iánn",
        "hōo|雨 tuā tiān-iánn",
    ]
    assert Analyzer(tokenizer=poj.Tokenizer(unit="syllable"))("電影") == ["tiān", "iánn"]
    for settings in ({"ngram_range": 2}, {"ngram_range": (2, 1)}, {"stop_words": "english"}):
        with pytest.raises(poj.InputError):
            Analyzer(**settings)("電影")


@pytest.mark.parametrize("kind", [CountVectorizer, TfidfVectorizer, HashingVectorizer])
@pytest.mark.parametrize(
    "tokenizer",
    [poj.Tokenizer(), poj.tokenize, poj.lemmatize, lambda text: poj.lemmatize(text)[:9]],
)
def test_a_vectorizer_counts_every_spelling_as_one(kind, tokenizer):
    texts = ["tian7-iaN2", "電影"]
    vectorizer = kind(tokenizer=tokenizer, token_pattern=None, lowercase=False)
    rows = vectorizer.fit_transform(texts)
    assert (rows[0] != rows[1]).nnz == 0
    stripping = kind(tokenizer=tokenizer, token_pattern=None, preprocessor=str.strip)
    assert (stripping.fit_transform(texts) != rows).nnz == 0
