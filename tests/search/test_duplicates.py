import pytest
from hypothesis import given
from hypothesis import strategies as st

from poj.search.duplicates import find_duplicates

LONG = "我昨昏佮朋友去彼間店食飯，頭家娘對人客誠親切，阮坐佇窗仔邊開講，感覺{}，後擺會閣去"


def pairs_of(texts, threshold=0.95):
    return [(one.index, one.original) for one in find_duplicates(texts, threshold)]


def test_one_text_in_several_scripts_is_a_duplicate():
    texts = [
        "這齣電影真好看。",
        "落雨矣",
        "Chit chhut tiān-iáⁿ chin hó-khòaⁿ!",
        "tsit tshut tian-iann tsin ho-khuann",
    ]
    assert pairs_of(texts) == [(2, 0), (3, 0)]


def test_texts_that_differ_in_a_word_are_not():
    texts = [
        "這齣電影真好看",
        "這齣電影無好看",
        "這部電影很好看",
        "買 3 張票",
        "買 4 張票",
        "",
        "",
        "?",
        "!",
    ]
    assert pairs_of(texts) == []
    assert pairs_of(["這齣電影真好看", "這齣電影足好看"], threshold=0.8) == [(1, 0)]


def test_the_reviews_are_found_across_scripts(reviews):
    found = pairs_of([one.han for one in reviews] + [one.tailo for one in reviews])
    assert {later - earlier for later, earlier in found} == {len(reviews)}
    assert len(found) > 0.95 * len(reviews)


def test_a_long_text_may_differ_a_little(reviews):
    parts = [one.han for one in reviews[:40]]
    assert pairs_of(["".join(parts), "".join(parts[:20]), "".join(parts[1:])]) == [(2, 0)]


def test_many_copies_each_point_at_the_first():
    assert pairs_of(["多謝你"] * 2000) == [(later, 0) for later in range(1, 2000)]


@pytest.mark.parametrize("frame", ["{}", LONG])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("菜有好食", "菜無好食"),
        ("菜好食", "菜無好食"),
        ("菜好食", "菜歹食"),
        ("我會去", "guá buē khì"),
        ("這很好吃", "這不好吃"),
        ("it is good", "it is not good"),
        ("電話 0900000001", "電話 0900000002"),
        ("訂單 A1234", "訂單 A1235"),
        ("寄去 a@example.com", "寄去 b@example.com"),
        ("買三張票", "買四張票"),
        ("買三張票", "bé sì tiunn phiò"),
        ("3.5 分", "35 分"),
        ("溫度 -5 度", "溫度 5 度"),
        ("溫度-5度", "溫度+5度"),
        ("對 -5 到 5", "對 5 到 -5"),
        ("俗 5%", "俗 $5"),
        ("分數 > 5", "分數 < 5"),
        ("服務 A-", "服務 A"),
        ("鹽 1/2 匙", "鹽 1-2 匙"),
        ("學 C#", "學 C"),
        ("好食 👍", "好食 👎"),
        ("好食 :)", "好食 :("),
        ("菜👍 湯👎", "菜👎 湯👍"),
        ("評分 ⭐", "評分 ⭐⭐⭐⭐⭐"),
        ("評分 ★★★★☆", "評分 ★☆☆☆☆"),
        ("看 https://example.com/1 ", "看 https://example.com/2 "),
        ("食物", "植物"),
        ("公事", "工事"),
    ],
)
def test_texts_that_say_different_things_are_no_duplicates(frame, one, other):
    texts = [frame.format(one), frame.format(other)]
    assert pairs_of(texts) == pairs_of(texts[::-1], threshold=0.7) == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("真好食", "真好食 👍"),
        ("真好食👍", "真好食👍🏽👍😀"),
        ("真好食", "tsin hó-tsia̍h https://example.com/a?b=1+2"),
        ("真好食", "真好食~~ ^_^ =)"),
        ("👍", "👍"),
        ("https://example.com/1", "https://example.com/1"),
        ("溫度 −5 度", "un-tōo -5 tōo"),
        ("第5名", "tē-5 miâ"),
        ("2,500 箍", "２５００箍"),
        ("台灣", "臺灣"),
        ("予人罵", "hōo lâng mē"),
        ("房間細是細", "pâng-king suè sī suè"),
        (LONG.format("菜真好食"), LONG.format("菜足好食")),
    ],
)
def test_texts_that_say_the_same_are(one, other):
    assert pairs_of([one, other]) == pairs_of([other, one]) == [(1, 0)]


@pytest.mark.parametrize(("one", "other"), [("你來", "guá lâi"), ("我欲買厝", "guá beh bē tshù")])
def test_a_slip_in_the_corpora_is_no_reading(one, other):
    assert pairs_of([one, other]) == []


def test_a_romanised_text_does_not_join_two_homophones():
    assert pairs_of(["si̍t-bu̍t", "食物", "植物", "植物"]) == [(1, 0), (3, 2)]


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from("👍👎😀")), max_size=30))
def test_form_letters_repeat_exactly_when_their_details_do(details):
    texts = [LONG.format(f"值 {number} 分{emoji}") for number, emoji in details]
    firsts = list(map(texts.index, texts))
    assert pairs_of(texts) == [(at, first) for at, first in enumerate(firsts) if first < at]
