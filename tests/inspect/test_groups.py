import pandas as pd
import pytest
from scipy.stats import chi2_contingency

import poj
from poj import InputError
from poj.inspect import frequencies_by, keywords, trend

FRAME = pd.DataFrame(
    {
        "text": ["tiān-iánn tiān-iánn pn̄g 1925", "tian7-iaN2", None, "pn̄g pn̄g pn̄g 電影"],
        "year": [1925, 1929, 1930, 1961],
    }
)


def test_frequencies_by_decade():
    found = frequencies_by(FRAME.text, FRAME.year, bin=10, top=1)
    assert [(one.group, one.han, one.count, one.percent) for one in found] == [
        ("1920-1929", "電影", 3, 60),
        ("1960-1969", "飯", 3, 75),
    ]


def test_keywords_are_the_overused_words_scored_by_g2():
    early, late = keywords(FRAME.text, FRAME.year, bin=50)
    assert (early.han, early.percent, early.elsewhere, late.han) == ("電影", 60, 25, "飯")
    expected = chi2_contingency([[3, 2], [1, 3]], correction=False, lambda_="log-likelihood")
    assert early.score == pytest.approx(expected.statistic)
    with pytest.raises(InputError, match="only '1900-1999'"):
        keywords(FRAME.text, FRAME.year, bin=100)


def test_a_trend_counts_words_and_phrases(caplog):
    found = trend(["電影", "pn̄g pn̄g", "火車"], FRAME.text, FRAME.year, bin=50)
    assert [use.count for use in found] == [3, 0, 0, 1, 2, 0]
    assert found[0].per_10000 == 6000
    assert "not found" in caplog.text


def test_groups_are_compared_by_lemmas():
    texts = ["雨真大。問題", "I hōo guá tsînn. būn-tuê, būn-tê"]
    assert [use.count for use in trend(["雨", "問題"], texts, ["a", "b"])] == [1, 1, 0, 2]
    counts = {(one.group, one.han): one.count for one in frequencies_by(texts, ["a", "b"])}
    assert (counts["a", "雨"], counts["b", "予"], counts["b", "問題"]) == (1, 1, 2)


@pytest.mark.parametrize(("by", "lines"), [(FRAME.year, 1), (["$a$", "b", "c", "d"], 0)])
@pytest.mark.slow
def test_years_are_drawn_as_a_line_and_other_groups_as_bars(by, lines, tmp_path):
    found = trend("電影", FRAME.text, by)
    (axes,) = found._draw().axes
    assert len(axes.lines) == lines
    drawn = axes.lines[0].get_ydata() if lines else [bar.get_height() for bar in axes.patches]
    assert list(drawn) == [5000, 10_000, 2500]
    found.save(tmp_path / "a.svg")
    assert "<svg" in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("texts", "notes"),
    [
        (["這家餐廳的東西很好吃，我們下次還會再來。", "他們的服務太差了，我不會再去。"], 1),
        (["這間餐廳的物件真好食，阮後擺閣欲來。", "In ê ho̍k-bū siunn bái, guá bē koh khì."], 0),
    ],
)
def test_counting_says_when_the_input_is_mostly_mandarin(caplog, texts, notes):
    for count in (poj.inspect.frequencies, poj.inspect.collocations):
        count(texts)
    for count in (poj.inspect.keywords, poj.inspect.frequencies_by):
        count(texts, ["good", "bad"])
    assert caplog.text.count("looks like Mandarin") == 4 * notes
