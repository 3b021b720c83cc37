import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.classifier.inputs.shorthand import spelled_out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("★☆☆☆☆", "一顆星"),
        ("服務 ★ ★ ★ ★ ☆ 口味★★☆☆☆", "服務四顆星口味兩顆星"),
        ("★★★★★★★★☆☆", "四顆星"),
        ("☆☆☆☆☆", "零顆星"),
        ("🌕🌕🌑🌑🌑", "兩顆星"),
        ("⭐️", "一顆星"),
        ("環境：⭐⭐", "環境：兩顆星"),
        ("讚⭐⭐⭐⭐⭐", "讚五顆星"),
        ("予伊1粒星", "予伊一顆星"),
        ("4.5★", "五顆星"),
        ("１星", "一顆星"),
        ("2 stars", "兩顆星"),
        ("10/10", "五顆星"),
        ("劇情 2/10，演技 80/100", "劇情一顆星，演技四顆星"),
        ("看起來8/10", "看起來四顆星"),
        ("1/5分", "一顆星"),
        ("服務無OK", "服務無okay"),
        ("真 ok 啦", "真okay啦"),
        ("tsin OK.", "tsinokay."),
        ("真NG", "真bad"),
    ],
)
def test_verdicts_are_spelled_out(text, expected):
    assert spelled_out(text).replace(" ", "") == expected


@pytest.mark.parametrize(
    "text",
    [
        *["3/10開幕", "3/10，佮朋友來", "今仔日是3/10。", "2024/3/10", "7/5", "等3/5分鐘"],
        *["生日：3/10", "公休 3/10、4/10", "上次來1/5，這擺閣來", "到訪：2/5", "1星洲炒飯"],
        *["★營業時間", "好食⭐", "❤❤❤❤❤", "☆", "5星級飯店", "3星期", "100顆星"],
        *["tsin ok", "ok-to̍k", "真ok-to̍k", "真ok4", "ǹg-bāng", "BOOK", "SONG", "卡拉OK", "OK繃"],
    ],
)
def test_dates_ornaments_and_syllables_are_left(text):
    assert spelled_out(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("米其林二星餐廳", "米其林餐廳"),
        ("得著米其林指南 1 顆星", "得著米其林"),
        ("三粒星的米其林主廚", "米其林主廚"),
        ("Michelin 2 stars", "Michelin"),
        ("米其林1星，我予2星", "米其林，我予 兩顆星 "),
        ("米其林又按怎，一粒星", "米其林又按怎，一粒星"),
        ("一星 米其林又按怎", "一星 米其林又按怎"),
        ("米其林三星期前來過", "米其林三星期前來過"),
    ],
)
def test_a_guides_stars_are_no_rating(text, expected):
    assert spelled_out(text) == expected


@given(st.text("★☆⭐\ufe0f015/.星分OKokNG好 ：\n", max_size=12))
def test_words_and_lines_round_the_shorthand_stay(text):
    assert [spelled_out(text).count(one) for one in "好\n"] == [text.count(one) for one in "好\n"]


def test_a_model_of_your_own_reads_every_form_of_a_rating():
    own = poj.train_classifier(["★☆☆☆☆", "★★★★★"], ["low", "high"])
    assert [one.label for one in own.predict(["2/10", "5 stars"])] == ["low", "high"]
