import csv
import json
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.classifier.folder import upgraded
from poj.classifier.model import SHIPPED_CLASSIFIER
from poj.classifier.stacking import softmax
from poj.cli.classifier import evaluate_classifier
from poj.corpus import Source
from scripts.reviews.row import bundled

POSITIVE, NEGATIVE = "Tsit tshut tiān-iánn tsin hó-khuànn.", "Tsit tshut tiān-iánn ū-kàu bô-liâu."


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (POSITIVE, "positive"),
        (NEGATIVE, "negative"),
        ("Tsit tshut buē-bái.", "positive"),
        ("Tsit tshut bô hó-khuànn.", "negative"),
        ("這个人真貧惰", "negative"),
        ("chit e lang chin kut-lat", "positive"),
        ("明仔載是拜四", "neutral"),
        ("Guá beh khì iû-kio̍k kià phue.", "neutral"),
        ("會議改在星期三下午", "neutral"),
        ("沒有很好看", "negative"),
        ("嘸好呷", "negative"),
        ("奧客", "negative"),
        ("這齣電影👎", "negative"),
        ("這齣電影👍", "positive"),
        ("五告厚呷ㄉ啦", "positive"),
        ("👎", "negative"),
        ("超 nice", "positive"),
        ("好吃是好吃但太貴", "negative"),
        ("好食是好食，毋過傷貴", "negative"),
        ("貴是貴，但真的好吃", "positive"),
        ("不難吃", "positive"),
        ("我不覺得難看", "positive"),
        ("這個多少錢", "neutral"),
    ],
)
def test_shipped_labels(shipped, text, label):
    assert shipped.predict([text])[0].label == label


@pytest.mark.parametrize("check", bundled("checks"), ids=lambda check: check["text"])
def test_kinds_of_remark_that_were_kept_out_of_training(shipped, check):
    assert shipped.predict([check["text"]])[0].label == check["label"]


def test_a_double_negative_is_not_negative(shipped):
    words = "好食 好看 清氣 認真 新鮮 甘甜 溫暖 古錐 實用 老實 好睏 大方 幼路 有孝 順利"
    assert "negative" not in {
        one.label for one in shipped.predict(f"毋是無{w}" for w in words.split())
    }
    assert {one.label for one in shipped.predict(f"無{w}" for w in words.split()[:4])} == {
        "negative"
    }


def test_full_marks_are_not_dropped_as_a_long_number(shipped):
    assert {one.label for one in shipped.predict(["100/100", "100/100分"])} == {"positive"}


def test_a_guides_stars_are_no_complaint(shipped):
    texts = ["米其林一星", "米其林2星", "一星米其林"]
    assert "negative" not in {one.label for one in shipped.predict(texts)}


def test_any_model_can_decline_other_languages(tmp_path):
    rows = ["真好 good movie", "真䆀 bad movie"], ["yes", "no"]
    poj.train_classifier(*rows, other_languages="decline").save(tmp_path / "model")
    texts = ["good movie", "真好"]
    declined, usual = poj.load_classifier(tmp_path / "model"), poj.train_classifier(*rows)
    assert [one.label for one in declined.predict(texts)] == [None, "yes"]
    assert [one.label for one in usual.predict(texts)] == ["yes", "yes"]


def test_a_copy_of_the_last_shipped_model_keeps_its_settings():
    old = {"recipe": {}, "slang": [], "declines_other_languages": True, "stand_ins": {"good": "讚"}}
    assert upgraded(old) == {"recipe": {"other_languages": "decline"}, "slang": [("good", "讚")]}


def test_shipped_model_is_small_and_good_in_every_script(shipped):
    assert sum(file.stat().st_size for file in SHIPPED_CLASSIFIER.iterdir()) <= 12_000_000
    _, tailo, han, labels, *_ = zip(*poj.load_reviews("validation"), strict=True)
    legacy = [poj.convert(text, "poj-number") for text in tailo]
    assert shipped.predict(legacy) == shipped.predict(tailo)
    assert shipped.evaluate(tailo, labels).accuracy > 0.91
    assert shipped.evaluate(han, labels).accuracy > 0.89


@pytest.mark.parametrize(
    "text",
    ["", " \n", "?!", None, "wonderful movie", "I hate it", "Привет", "とても美味しかった", "🦕"],
)
def test_text_that_is_neither_hokkien_nor_mandarin_gets_no_label(shipped, text):
    assert shipped.predict([text, POSITIVE])[0] == (None, None, 0)
    assert np.isnan(shipped.probabilities([text])).all()


def test_known_is_a_share_of_words(shipped):
    assert shipped.predict(["tsin hó-khuànn, qwerty zxcv"])[0].known == 0.5
    assert shipped.predict([]) == []
    with pytest.raises(poj.InputError, match="in a list"):
        shipped.predict(POSITIVE)


@pytest.mark.slow
@given(st.lists(st.text() | st.text("hó真,.- 9"), max_size=3))
def test_any_text_gets_a_probability_or_no_label(shipped, texts):
    for text, one in zip(texts, shipped.predict(texts), strict=True):
        assert one.probability is None if one.label is None else 1 / 3 <= one.probability <= 1
        assert all(text[word.start : word.end] == word.text for word in shipped.explain(text))


@pytest.mark.parametrize(("ending", "label"), [(POSITIVE, "positive"), (NEGATIVE, "negative")])
def test_a_long_text_is_read_whole(shipped, ending, label):
    assert shipped.predict(["qwerty " * 1000 + f"{ending} " * 2000])[0].label == label


def test_explain_finds_the_deciding_word(shipped):
    for text in ("這齣電影有夠無聊", "Guá kin-á-ji̍t khì. " * 40 + "Tsiok bô-liâu."):
        words = shipped.explain(text)
        assert [word.word for word in words] == poj.lemmatize(text)
    assert max(shipped.explain("這齣電影有夠無聊"), key=lambda word: word.weight).text == "無聊"
    assert max(shipped.explain("這齣電影👎"), key=lambda word: word.weight).text == "👎"
    assert shipped.explain("真好看", "negative")[-1].weight < 0
    assert shipped.explain("") == []


def test_explain_shares_the_weight_between_words_that_say_the_same(shipped):
    text = "Tsit tshut tiān-iánn tsin bô-liâu koh pháinn-khuànn"
    *others, second, first = sorted(shipped.explain(text), key=lambda word: word.weight)
    assert {first.text, second.text} == {"bô-liâu", "pháinn-khuànn"}
    assert second.weight > max(first.weight / 4, others[-1].weight * 1.5)


def test_threads_and_other_processes_get_the_same_results(shipped):
    texts = [review.han for review in poj.load_reviews("validation")]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(shipped.predict, [texts] * 4))
    assert results == [pickle.loads(pickle.dumps(shipped)).predict(texts)] * 4


def test_format_1_still_opens(format_1):
    classifier = poj.load_classifier(format_1)
    probabilities = classifier.probabilities(["hì tsin tsàn", "hì bô, tsin bái"])
    assert classifier.labels == ["bad", "good"]
    assert probabilities[:, 1] == pytest.approx([0.9980, 0.0065], abs=1e-3)
    assert "tsàn" in poj.load_vectors(format_1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["format-1", "format-1-char-cnn"])
def test_format_1_is_still_a_keras_model(format_1, name):
    classifier, texts = poj.load_classifier(format_1.with_name(name)), ["hì tsin tsàn", "tsin bái"]
    logits = np.asarray(classifier.to_keras()(classifier.keras_inputs(texts)))
    assert softmax(logits) == pytest.approx(classifier.probabilities(texts), abs=1e-3)


def test_a_plain_network_of_format_1_still_opens(format_1):
    classifier = poj.load_classifier(format_1.with_name("format-1-char-cnn"))
    probabilities = classifier.probabilities(["hì tsin tsàn", "hì bô, tsin bái"])
    assert probabilities[:, 1] == pytest.approx([0.96568, 0.00018], abs=1e-4)


def test_format_2_still_opens_and_needs_no_shipped_model(format_2, monkeypatch, tmp_path):
    monkeypatch.setattr("poj.vectors.sentences.embedder.SHIPPED_EMBEDDER", tmp_path)
    monkeypatch.setattr("poj.vectors.loading.SHIPPED_VECTORS", tmp_path)
    classifier = poj.load_classifier(format_2)
    probabilities = classifier.probabilities(["hì tsin tsàn 👍", "戲無聊，毋過真bái", "yyds movie"])
    parts = ["words", "characters", "sentences", "vectors", "spelling", "network"]
    assert (classifier.labels, classifier.parts) == ([False, True], parts)
    assert np.log(probabilities[:, 1] / probabilities[:, 0]) == pytest.approx(
        [14.791, -8.607, 0.373], abs=1e-2
    )
    assert "tsàn" in poj.load_vectors(format_2)


@pytest.mark.slow
def test_slang_needs_no_training(shipped, run_poj, tmp_path):
    texts = ["這間店有夠芭比Q", "這間店真yyds", "這間店袂芭比Q"]
    taught = poj.load_classifier(words={"芭比Q": "negative", "yyds": "tsán"})
    assert [one.label for one in taught.predict(texts)] == ["negative", "positive", "positive"]
    assert taught.predict(texts) != shipped.predict(texts)
    (tmp_path / "slang.txt").write_text("芭比Q\t害\n", encoding="utf-8")
    assert run_poj("classify", "--words", "slang.txt", stdin=texts[0]).stdout.startswith("negative")
    with pytest.raises(poj.InputError, match="does not know 'qwerty'"):
        poj.load_classifier(words={"芭比Q": "qwerty"})


def test_a_damaged_model_is_refused(format_1, tmp_path):
    copy = shutil.copytree(format_1, tmp_path / "copy")
    (copy / "model.onnx").write_bytes((copy / "model.onnx").read_bytes()[:-9])
    with pytest.raises(poj.ModelError, match="truncated"):
        poj.load_classifier(copy)


@pytest.mark.slow
def test_classifying_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "poj", "classify", "--explain"]
    result = subprocess.run(
        command, input="真 hó", capture_output=True, encoding="utf-8", check=True
    )
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "onnxruntime" in imported
    assert imported.isdisjoint({"tensorflow", "keras", "gensim", "nltk", "scipy", "sklearn"})


@pytest.mark.slow
def test_one_line_out_for_each_line_in(run_poj):
    lines = run_poj(
        "classify", "--explain", stdin=f"{POSITIVE}\n\n{NEGATIVE}\n"
    ).stdout.splitlines()
    assert [line.split("\t")[0] for line in lines] == ["positive", "", "negative"]
    assert lines[2].split("\t")[3].startswith("bô-liâu +")


@pytest.mark.slow
def test_a_table_keeps_its_rows_and_columns(run_poj, tmp_path):
    source = f"id,text,label\n007,{POSITIVE},x\n=1+1,,y\n"
    (tmp_path / "in.csv").write_text(source, encoding="utf-8")
    header, first, second = csv.reader(run_poj("classify", "in.csv").stdout.splitlines())
    assert header == ["id", "text", "label", "prediction", "probability", "known"]
    assert first[:4] == ["007", POSITIVE, "x", "positive"]
    assert second == ["'=1+1", "", "y", "", "", "0.0"]
    run_poj("classify", "in.csv", "--explain", "-o", "out.jsonl")
    record = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert (record["id"], record["explanation"][0]["text"]) == ("007", "hó-khuànn")
    assert "overwrite" in run_poj("classify", "in.csv", "-o", "in.csv").stderr
    assert (tmp_path / "in.csv").read_text(encoding="utf-8") == source


def test_evaluate_matches_labels_however_they_are_typed(shipped, tmp_path, capsys):
    file = tmp_path / "in.csv"
    file.write_text(f"text,label\n{POSITIVE},Positive\n{NEGATIVE},POSITIVE\n", encoding="utf-8")
    evaluate_classifier(Source(file), None, True)
    assert json.loads(capsys.readouterr().out)["confusion"] == [[0, 0, 0], [0, 0, 0], [1, 0, 1]]
    with pytest.raises(poj.InputError, match="labels are negative, neutral, positive"):
        shipped.evaluate([POSITIVE, NEGATIVE], [1, 0])
