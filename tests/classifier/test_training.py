import json
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import poj
from poj.classifier import compare_classifiers
from poj.classifier.data.examples import prepare_examples
from poj.classifier.data.splits import fold_splits
from poj.classifier.inputs.preprocessing import Preprocessor


def columns(reviews, label="label"):
    return [one.tailo for one in reviews], [getattr(one, label) for one in reviews]


@pytest.fixture(scope="module")
def few_reviews():
    return random.Random(0).sample(poj.load_reviews("train"), 600)


@pytest.fixture(scope="module")
def default(few_reviews):
    return poj.train_classifier(*columns(few_reviews))


@pytest.mark.slow
def test_the_default_beats_tfidf_and_is_calibrated(default, few_reviews):
    validation = columns(poj.load_reviews("validation"))
    ngrams = TfidfVectorizer(analyzer="char", ngram_range=(1, 5), sublinear_tf=True)
    peer = make_pipeline(ngrams, LogisticRegression(C=10)).fit(*columns(few_reviews))
    evaluation = default.evaluate(*validation)
    assert evaluation.accuracy > peer.score(*validation) + 0.02
    assert evaluation.calibration_error < 0.08
    assert not default.reads_spelling


@pytest.mark.slow
def test_the_report_quotes_texts_but_the_saved_model_does_not(default, tmp_path):
    mistake = default.held_out.mistakes[0]
    assert mistake.label != mistake.predicted
    default.save(tmp_path)
    assert not any(mistake.text.encode() in file.read_bytes() for file in tmp_path.iterdir())
    assert poj.load_classifier(tmp_path).held_out is None


@pytest.mark.slow
def test_the_default_is_a_sum_of_named_parts(default, make_rows):
    assert {"words", "sentences"} <= set(default.parts)
    rows = make_rows(good=20, bad=20)
    assert poj.train_classifier(*rows, parts=["characters"]).parts == ["characters"]


@pytest.mark.slow
def test_sixty_subtle_reviews_teach_sentiment():
    classifier = poj.train_classifier(*columns(poj.load_reviews("train")[:60]))
    predictions = classifier.predict(["真好看", "有夠歹看", "無好看"])
    assert [one.label for one in predictions] == ["positive", "negative", "negative"]
    assert classifier.evaluate(*columns(poj.load_reviews("validation"))).accuracy > 0.65


@pytest.mark.slow
@pytest.mark.parametrize("parts", [["sentences"], None])
def test_sentence_vectors_carry_a_label_to_words_that_training_never_showed(parts):
    texts = ["魚仔足鮮", "這碗麵真好食", "火車閣慢分", "等公車等真久"]
    topics = poj.train_classifier(texts, ["food", "food", "travel", "travel"], parts=parts)
    assert [one.label for one in topics.predict(["滷肉飯", "飛行機"])] == ["food", "travel"]


@pytest.mark.slow
def test_the_default_trains_without_keras_or_gensim_and_says_what_it_would_add():
    code = """if True:
        import sys; sys.modules["keras"] = sys.modules["tensorflow"] = None
        sys.modules["gensim"] = None
        import poj
        for size in 100, 3000:
            _, texts, _, labels, *_ = zip(*poj.load_reviews("train")[:size])
            model = poj.train_classifier(texts, labels)
            assert model.predict(["真好看"])[0].label == "positive"
            print("network" in model.parts, "".join(model.notes).count(".[keras]"))
    """
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert result.stdout.split() == ["False", "0", "False", "1"]
    assert "a network would be tried too" in result.stderr


@pytest.mark.parametrize(
    "pair", [(1, 0), (True, False), (1.0, 2.5), ("1", "0"), tuple(np.array([7, 8]))], ids=str
)
def test_labels_come_back_as_given(pair, tiny_vectors, tmp_path):
    texts = ["tsin tsàn", "tsin bái"]
    poj.train_classifier(texts, pair, vectors=tiny_vectors, parts=["words"]).save(tmp_path)
    loaded = poj.load_classifier(tmp_path)
    assert repr([one.label for one in loaded.predict(texts)]) == repr(np.array(pair).tolist())
    evaluation = loaded.evaluate(texts, map(str, pair))
    assert (evaluation.accuracy, evaluation.labels) == (1, sorted(pair))
    assert "Accuracy" in str(evaluation)


@pytest.mark.slow
@pytest.mark.parametrize("architecture", ["hybrid", "pooling"])
def test_private_text_is_not_learned(architecture, tmp_path):
    secrets = ["a.bi@example.com", "https://example.com/a", "0912-345-678", "A123456789"]
    texts = [f"{word} {secret}" for word in ("tsàn", "bái") for secret in secrets]
    settings = {"embedding": "learned", "epochs": 1}
    poj.train_classifier(texts, [1] * 4 + [0] * 4, architecture, **settings).save(tmp_path)
    words = (tmp_path / "words.txt").read_text(encoding="utf-8")
    assert "tsàn" in words
    assert not any(part in words for part in ("example", "0912", "12345"))


def test_saving_copies_only_the_models_own_files(format_1, tmp_path):
    folder = shutil.copytree(format_1, tmp_path / "first")
    (folder / "diary.txt").write_text("mine", encoding="utf-8")
    loaded = poj.load_classifier(folder)
    loaded.save(tmp_path / "second")
    assert not (tmp_path / "second" / "diary.txt").exists()
    assert poj.load_classifier(tmp_path / "second").predict(["tsàn"]) == loaded.predict(["tsàn"])


@pytest.mark.slow
def test_slang_is_saved_with_the_model(make_rows, tmp_path):
    poj.train_classifier(*make_rows(good=9, bad=9), words={"yyds": "tsàn"}).save(tmp_path)
    assert poj.load_classifier(tmp_path).predict(["YYDS"])[0].label == "good"


@pytest.mark.slow
def test_a_heavier_text_outweighs_a_lighter_one():
    texts, labels = ["", "tsin tn̂g", "tsin tn̂g", "tsàn", "bái"], ["a", "a", "b", "a", "b"]
    for weights, label in ([9, 5, 1, 5, 5], "a"), ([9, 1, 5, 5, 5], "b"):
        classifier = poj.train_classifier(texts, labels, parts=["words"], weights=weights)
        assert classifier.predict(["tsin tn̂g"])[0].label == label


@pytest.mark.slow
def test_progress_is_a_flag_or_a_function(make_rows, capsys):
    rows, lines = make_rows(good=3, bad=3), []
    for progress in lines.append, True:
        poj.train_classifier(*rows, parts=["words"], progress=progress)
    assert capsys.readouterr().err.splitlines() == lines != []


@pytest.mark.slow
def test_a_tokenizer_of_words_is_brought_to_the_shipped_vectors_lemmas(make_rows):
    tokenizer, unit = poj.Tokenizer(words=["貓空纜車"]), poj.load_vectors().tokenizer.unit
    classifier = poj.train_classifier(*make_rows(good=3, bad=3), tokenizer=tokenizer)
    assert (classifier.tokenizer.unit, classifier.tokenizer.words) == (unit, tokenizer.words)
    assert classifier.settings["reader"] == tokenizer.reader_id


def test_five_rows_are_enough(tiny_vectors):
    texts = ["tsin tsàn", "tsiok tsing-tshái", "ū-kàu bái", "tsin bô-liâu", "hì siunn tn̂g"]
    classifier = poj.train_classifier(texts, [1, 1, 0, 0, 0], vectors=tiny_vectors)
    assert [one.label for one in classifier.predict(texts)] == [1, 1, 0, 0, 0]
    assert classifier.held_out is None


@pytest.mark.slow
def test_small_labels_are_learned_and_a_seed_repeats(make_rows, tiny_vectors):
    rows = make_rows(good=200, bad=8, long=1)
    first, second = (poj.train_classifier(*rows, vectors=tiny_vectors) for _ in range(2))
    scores = {one.label: one for one in first.evaluate(*make_rows(good=230, bad=30)).scores}
    assert scores["bad"].recall > 0.8
    assert scores["good"].recall > 0.95
    assert first.predict(rows[0]) == second.predict(rows[0])


def test_spelling_counts_when_it_is_the_signal(make_rows, tiny_vectors):
    texts, _ = make_rows(good=60)
    written = texts[:30] + [poj.convert(text, "poj-number") for text in texts[30:]]
    classifier = poj.train_classifier(written, ["new"] * 30 + ["old"] * 30, vectors=tiny_vectors)
    assert classifier.reads_spelling
    predictions = classifier.predict(["tiān-iánn tsin tsàn", "tian7-iaN2 chin chan3"])
    assert [one.label for one in predictions] == ["new", "old"]


@pytest.mark.slow
def test_stars_are_a_rating(few_reviews, tiny_vectors):
    classifier = poj.train_classifier(*columns(few_reviews[:290], "stars"), vectors=tiny_vectors)
    texts, stars = columns(poj.load_reviews("validation"), "stars")
    assert classifier.labels == [1, 2, 3, 4, 5]
    assert classifier.evaluate(texts, stars).mean_error < np.abs(np.array(stars) - 3).mean()


@pytest.mark.slow
def test_a_glove_file_and_own_validation_texts(make_rows, tiny_vectors, tmp_path):
    glove = tmp_path / "glove.txt"
    lines = (" ".join([word, *map(str, tiny_vectors[word])]) for word in tiny_vectors)
    glove.write_text("\n".join(lines), encoding="utf-8")
    validation = ["hì tsàn", "hì bái", "kim-á-ji̍t bái"], ["Good", "bad", "bad"]
    rows = make_rows(good=30, bad=30)
    classifier = poj.train_classifier(*rows, "pooling", vectors=glove, validation=validation)
    assert classifier.held_out.texts == 3
    assert classifier.predict(["kim-á-ji̍t"])[0].label is None


def test_problems_in_the_data_are_reported():
    texts = ["tsin hó", "Chin ho2!", "真䆀", "tsin bái", "!!!", "", "bô"]
    labels = ["a", "a", "a", "b", "a", "a", "b"]
    assert prepare_examples(texts, labels, Preprocessor(poj.Tokenizer())).notes == [
        "Skipped 1 row with no text.",
        "Skipped 1 row with no words.",
        "Found 1 duplicate of an earlier text with the same label.",
        "Found 1 text with conflicting labels, such as '真䆀' (a, b).",
        "Rare labels, with under 10 texts each: a (3), b (2).",
    ]


def test_folds_keep_duplicates_together_and_every_label_in_training(make_rows):
    texts, labels = make_rows(good=40, bad=3, long=1)
    examples = prepare_examples(texts * 2, labels * 2, Preprocessor(poj.Tokenizer()))
    splits = fold_splits(examples, 6, seed=0)
    assert sorted(np.concatenate([one.held_out for one in splits])) == [*range(43), *range(44, 87)]
    for train, held_out in splits:
        assert set(examples.groups[train]).isdisjoint(examples.groups[held_out])
        assert set(examples.targets[train]) == {0, 1, 2}


@pytest.mark.parametrize(
    ("texts", "labels", "settings", "message"),
    [
        ([], [], {}, "No row"),
        (["hó", "bái"], ["a", "a"], {}, "two labels or more"),
        (["hó", "bái"], ["a"], {}, "one label for each"),
        (["!", "?"], ["a", "b"], {}, "No text has a word"),
        (["hó"] * 501, range(501), {}, "limit is 500"),
        (["hó", "bái"], ["a", "b"], {"task": "rating"}, "is a number"),
        (["hó", "bái"], ["a", "b"], {"architecture": "bert"}, "no architecture 'bert'"),
        (["hó", "bái"], ["a", "b"], {"epoch": 3}, "no setting `epoch`. Did you mean `epochs`"),
        (["hó", "bái"], ["a", "b"], {"parts": ["word"]}, "no part 'word'"),
        (["hó", "bái"], ["a", "b"], {"weights": [1, -1]}, "from 0 up for each"),
        (["hó", "bái"], ["a", "b"], {"parts": []}, "one part or more"),
        (["hó", "bái"], ["a", "b"], {"architecture": "cnn", "parts": ["words"]}, "Only the hybrid"),
        (["hó", "bái"], ["a", "b"], {"tokenizer": poj.Tokenizer(joiner="_")}, "has joiner='_'"),
        (["hó", "bái"], ["a", "b"], {"tokenizer": poj.Tokenizer(unit="syllable")}, "has unit="),
        (["hó", "bái"], ["a", "b"], {"epochs": 0}, "from 1 to"),
        (["hó", "bái"], ["a", "b"], {"architecture": "cnn", "bidirectional": True}, "Only rnn"),
        (["hó", "bái"], ["a", "b"], {"architecture": "char-cnn"}, "reads letters"),
        (["hó", "bái"], ["a", "b"], {"embedding": "learned"}, "uses no vectors"),
        (["hó", "bái"], ["a", "b"], {"validation": (["hó"], ["c"])}, "on no training text"),
        (["hó", "bái"], ["a", "b"], {"lexicon": {"hó": 2}}, "between -1 and 1"),
        pytest.param(
            ["a", "o"],
            ["a", "b"],
            {"architecture": "cnn", "embedding": "frozen"},
            "none of",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_refusals(texts, labels, settings, message, tiny_vectors):
    with pytest.raises(poj.InputError, match=message):
        poj.train_classifier(texts, labels, vectors=tiny_vectors, **settings)


def test_compare_checks_every_architecture_before_training(make_rows):
    with pytest.raises(poj.InputError, match="no architecture 'bert'"):
        compare_classifiers(*make_rows(good=9, bad=9), ["lstm", "bert"])
    with pytest.raises(poj.InputError, match="several texts"):
        compare_classifiers(*make_rows(good=1, bad=1), ["lstm"])


@pytest.fixture
def table(make_rows, tmp_path):
    rows = zip(*make_rows(good=30, bad=30), strict=True)
    lines = ["text,label", *map(",".join, rows), "hì tsàn,", "hì tsiok bān,long"]
    (tmp_path / "rows.csv").write_text("\n".join(lines), encoding="utf-8")
    return "rows.csv"


@pytest.mark.slow
def test_train_command_is_quiet_and_its_model_classifies(run_poj, table, tiny_vectors, tmp_path):
    tiny_vectors.save(tmp_path / "vectors")
    options = "--architecture", "gru", "--vectors", "vectors", "--epochs", 6, "--json"
    result = run_poj("train", "classifier", table, "-o", "model", *options)
    assert json.loads(result.stdout)["held_out"]["accuracy"] > 0.8
    openings = {line.split()[0] for line in result.stderr.splitlines()}
    assert {"Skipped", "Rare", "Epoch", "Saved", "Wrote"} == openings - {"Found"}
    assert run_poj("classify", "--model", "model", stdin="戲戲真䆀\n").stdout.startswith("bad\t")


@pytest.mark.slow
def test_train_command_never_replaces_other_files(run_poj, table, tmp_path):
    result = run_poj("train", "classifier", table, "-o", ".")
    assert (result.returncode, (tmp_path / table).exists()) == (2, True)
    assert "Choose another" in result.stderr


@pytest.mark.slow
def test_compare_command(run_poj, table, tmp_path):
    options = "-a", "pooling", "--folds", 6, "--plot", "plot.png", "--json"
    result = run_poj("compare", table, *options)
    (score,) = json.loads(result.stdout)
    assert "tensorflow" not in result.stderr
    assert score["architecture"] == "pooling"
    assert score["accuracy"] > 0.8
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
