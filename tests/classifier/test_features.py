from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.classifier.evaluation import score_predictions
from poj.classifier.folder import read_contents, write_vocabulary
from poj.classifier.inputs.extraction import extract
from poj.classifier.inputs.preprocessing import Preprocessor
from poj.classifier.inputs.vocabulary import Vocabulary
from poj.classifier.linear.part import LinearPart
from poj.classifier.recipe import Recipe
from poj.classifier.stacking import fit_stacker, softmax
from poj.features.clauses import CLAUSE_MARK
from poj.features.ngrams import NgramTable
from poj.features.words import clause_states, polarity_bags
from poj.vectors import Encoder

WORDS = ["hó", "bô", "hó-khuànn", "tsin", "tiān-iánn", ",", "👍", "\n", "movie"]
TEXTS = st.lists(
    st.lists(st.sampled_from(WORDS), max_size=300).map(" ".join), min_size=1, max_size=4
)
PREPROCESSOR = Preprocessor(poj.Tokenizer(unit="lemma"), marks_clauses=True)
VOCABULARY = Vocabulary(Encoder(WORDS[:3]), [], np.array([0, 0, 1, 0, 1]), Recipe())


def tokens_of(texts):
    return PREPROCESSOR.tokens(PREPROCESSOR.analyze(texts))


def syllables_of(texts):
    return VOCABULARY.encode(tokens_of(texts)).syllables


def features_of(texts):
    return partial(extract, texts, PREPROCESSOR.analyze(texts), VOCABULARY.encode(tokens_of(texts)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hó, tsin hó!!", "hó | tsin hó"),
        ("ho2,chin ho2. Lai5", "hó | tsin hó | lâi"),
        ("好，真好。", "hó | tsin hó"),
        ("hó … bô", "hó | bô"),
        ("cha-po.-lang5 ho.7 li2", "tsa-poo-lâng hōo lí"),
        ("cha-pou. Lang5", "tsa-poo | lâng"),
        ("…hó", "| hó"),
        ("好👍🏻，讚❤️", "hó 👍 | tsán ❤"),
        ("...", ""),
    ],
)
def test_clause_breaks(text, expected):
    assert " ".join(one.replace(CLAUSE_MARK, "|") for one in tokens_of([text])[0]) == expected


@pytest.mark.slow
def test_marking_clauses_leaves_the_words_alone():
    texts = [text for review in poj.load_reviews("test") for text in (review.tailo, "", review.han)]
    texts += ["tsiânn 3,000 khoo, 3.5 tiám"]
    marked = tokens_of(texts)
    words = [[token for token in tokens if token != CLAUSE_MARK] for tokens in marked]
    assert words == list(map(poj.lemmatize, texts))


def test_negation_ends_with_its_clause():
    batch = syllables_of(["tsin bô hó, hó", "hó"])
    negated, is_last = clause_states(batch.roles, batch.spans)
    assert negated.nonzero()[0].tolist() == [3]
    assert is_last[[1, 2, 3, 5, 8]].tolist() == [False, False, False, True, True]


def test_polarity_turns_under_negation_and_grows_towards_the_end():
    ids, values, spans = polarity_bags(syllables_of(["hó", "tsin", "bô hó", "hó, tsin hó"]))
    assert (ids.tolist(), spans.lengths.tolist()) == ([1, 2, 1, 1], [1, 0, 1, 2])
    assert values == pytest.approx([5 / 6, 1, 2 / 3 / 2**0.5, 7 / 6 / 2**0.5])


def test_a_homophone_of_a_negator_negates_nothing():
    batch = syllables_of(["賣真好", "袂真好"])
    assert clause_states(batch.roles, batch.spans)[0].sum() == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["words", "characters", "sentences", "spelling"])
@given(TEXTS)
def test_a_text_has_the_same_logits_alone_and_in_a_batch(name, texts):
    table = NgramTable.fit([features_of(WORDS)(name)], len(WORDS), limit=50)
    part = LinearPart.quantised(name, table, np.random.default_rng(0).random((len(table.keys), 2)))
    alone = [part.logits(features_of([text])) for text in texts]
    np.testing.assert_allclose(np.vstack(alone), part.logits(features_of(texts)), rtol=1e-4)


@pytest.mark.parametrize("name", ["words", "characters", "sentences"])
def test_every_spelling_has_the_same_features(name):
    spellings = "Tiān-iánn tsin hó-khuànn!", "tian7-iaN2 chin ho2-khoaN3!", "電影真好看！"
    first, *others = (features_of([text])(name).keys.tolist() for text in spellings)
    assert others == [first] * 2


@pytest.mark.parametrize("name", ["words", "characters"])
def test_spelling_by_ear_has_the_features_of_the_standard_one(name):
    by_ear, standard = (features_of([text])(name) for text in ("五告厚呷", "有夠好食"))
    assert by_ear.keys.tolist() == standard.keys.tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("厚呷厚", "好食厚"),
        ("Yyds, myyds yyds-á", "tsàn, myyds yyds-á"),
        ("真雷雷包", "真 nuā 䆀"),
        ("a.b", "a.b"),
    ],
)
def test_slang_takes_the_longest_word_and_only_whole_romanised_ones(text, expected):
    slang = {"呷": "食", "厚呷": "好食", "YYDS": "tsàn", "雷": "nuā", "雷包": "䆀", ".*": "x"}
    assert PREPROCESSOR.with_words(slang).respelled([text]) == [expected]


def test_a_saved_embedding_puts_its_words_between_the_other_rows(tmp_path):
    embedding = np.array([[0], [7], [0.5], [-4], [2], [9]], np.float32)
    write_vocabulary(tmp_path, VOCABULARY, embedding, np.zeros(2), compact=True)
    settings = {"tokenizer": {}, "parts": ["vectors"]}
    LinearPart("vectors", None, embedding.T, np.ones((1, 2))).write(tmp_path)
    _, _, (part,), _ = read_contents(tmp_path, {}, settings, Recipe())
    assert part.columns.ravel() == pytest.approx(embedding.ravel())


def test_stacking_finds_the_true_scale_and_ignores_noise():
    random = np.random.default_rng(0)
    logits, noise = random.normal(size=(2, 5000, 3))
    targets = (softmax(logits).cumsum(axis=1) < random.random((5000, 1))).sum(axis=1)
    stacker = fit_stacker([logits * 4, noise], targets, [1, 1])
    assert stacker.weights == pytest.approx([0.25, 0], abs=0.03)


def test_scores_worked_by_hand():
    rows = np.array([[0.9, 0.1], [0.2, 0.8], [0.4, 0.6], [np.nan, np.nan], [0.7, 0.3]])
    evaluation = score_predictions(list("vwxyz"), list("11331"), rows, ["1", "3"], is_rating=True)
    assert (evaluation.accuracy, evaluation.baseline, evaluation.mean_error) == (0.6, 0.6, 0.5)
    assert evaluation.interval == pytest.approx((0.2307, 0.8824), abs=1e-4)
    assert evaluation.macro_f1 == pytest.approx((0.8 + 0.5) / 2)
    assert evaluation.confusion == [[2, 1, 0], [0, 1, 1]]
    assert evaluation.mistakes == [("1", "3", 0.8, "w", 2), ("3", "(no label)", 0.0, "y", 4)]
    assert evaluation.baseline_error == 0.8
