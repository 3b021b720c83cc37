import random

import pytest

import poj
from poj.errors import InputError
from poj.tokenizer.proofreading import check, core, fix

CLEAN = [
    "Guá ta̍k-kang tsē tiān-tshia khì ha̍k-hāu tha̍k-tsheh.",
    "Tâi-uân ê kué-tsí tsin hó-tsia̍h, lí kám beh bé?",
    "Kin-á-ji̍t thinn-khì tsin hó, lán lâi-khì hái-pinn sàn-pōo.",
    "阮欲去學校讀冊，你敢欲做伙去？",
]


def found(text, **options):
    return [(one.text, one.kind, one.suggestion) for one in check(text, **options)]


@pytest.mark.parametrize(
    ("text", "faulty", "kind", "suggestion"),
    [
        ("母湯", "母湯", "nonstandard-character", "毋通"),
        ("這本冊乎你", "乎", "nonstandard-character", "予"),
        ("這本冊乎lí看", "乎", "nonstandard-character", "予"),
        ("這齣电影真好看", "电影", "nonstandard-character", "電影"),
        ("我們欲去", "我們", "mandarin-word", "阮 or 咱"),
        ("這碗麵很好食", "很", "mandarin-word", "真"),
        ("Tái-uân", "Tái-uân", "wrong-tone", "Tâi-uân"),
        ("Tái-uán", "Tái-uán", "wrong-tone", "Tâi-uân"),
        ("Góa tī Tái-oân", "Tái-oân", "wrong-tone", "Tâi-oân"),
        ("hak-hāu", "hak-hāu", "wrong-tone", "ha̍k-hāu"),
        ("goa2 khi3 hak-hau7", "hak-hau7", "wrong-tone", "hak8-hau7"),
        ("gua² khi³ tai²-uan⁵", "tai²-uan⁵", "wrong-tone", "tai⁵-uan⁵"),
        ("gua² khi³ hak-hau⁷", "hak-hau⁷", "wrong-tone", "hak⁸-hau⁷"),
        ("gua２ khi３ tai２-uan５", "tai２-uan５", "wrong-tone", "tai５-uan５"),
        ("gua² tsin¹ ai³ chhiu¹", "chhiu¹", "mixed-systems", "tshiu¹"),
        ("i siuN-tioh8 goa2", "siuN-tioh8", "wrong-tone", "siuN7-tioh8"),
        ("ha̍k hāu", "ha̍k hāu", "hyphenation", "ha̍k-hāu"),
        ("lí-beh-khì-bô", "lí-beh-khì-bô", "hyphenation", "lí beh khì--bô"),
        ("Lí beh khì bô?", "khì bô", "hyphenation", "khì--bô"),
        ("tsin hó-khòaⁿ", "hó-khòaⁿ", "mixed-systems", "hó-khuànn"),
        ("Góa beh tsia̍h-pn̄g, chin hó", "tsia̍h-pn̄g", "mixed-systems", "chia̍h-pn̄g"),
        ("gua2 tsin ai3 khoann3", "khoann3", "mixed-systems", "khuann3"),
    ],
)
def test_each_kind_has_its_place_and_suggestion(text, faulty, kind, suggestion):
    column = text.index(faulty) + 1
    assert check(f"\n{text}") == [poj.Problem(2, column, faulty, kind, suggestion)]


@pytest.mark.parametrize(
    "text",
    [
        *CLEAN,
        "",
        "Tse sī tsi̍t ê būn-tuê, mā sī tsi̍t ê būn-tê.",  # accents
        "Tir-bah tsin hó-tsia̍h, hér-tshia tsin kín.",
        "Guá ê pîng-iú Chhòa Bûn-sìm tsin gâu tshiùnn-kua.",  # a name, in its owner's spelling
        "伊bih入去林投內，tī遐歇喘。",
        "台灣佮臺灣攏會使。",
        "伊予人斬頭。",  # not 鏨頭
        "我坐板南線去台北。",
        "伊雄雄暈倒。",
        "這齣电影（tiān-iánn）真好看",  # A gloss shows that the spelling is meant.
        "Guá tī Tâi-uán（臺灣）",
        "請看 https://zh.wikipedia.org/wiki/电影 佮[這張圖](电影.png)，真好看",
        "Guá tī https://a.tw/Tái-uân/kîu?x=hak8-hau3 khuànn--tio̍h",
        "Kià lâi hak8-hau3@example.com",
        "goa beh khi hak-hau",  # no tones at all
        "Guá beh khì ha̍k-\nhāu tha̍k-tsheh.",
        "我們今天要回家吃飯了。",
        "伊用華語講：「我們是好朋友。」我就無閣講矣。",
        "我哋今日去邊度食飯？",
        "We sing and chat in the boat too.",
        "gua2 beh4 ciah8 png7",
        "Góa tsòe chi̍t ê tsún, tsáu khì tsōa-tó chia̍h-pn̄g.",  # older POJ
        "Guá tsin ài khuànn tsheh.\nGóa chin ài khòaⁿ chheh.",  # a text in both systems
    ],
)
def test_what_is_right_is_left_alone(text):
    assert (check(text), fix(text)) == ([], text)


def test_a_line_follows_the_system_of_its_text():
    assert found("\n".join([*CLEAN, "Chin hó."])) == [("Chin", "mixed-systems", "Tsin")]


def test_a_writer_who_never_marks_the_neutral_tone_is_not_told_each_time():
    text = "Lí beh khì bô?\nI lâi ah.\nGuá tsai lah."
    assert (check(text), len(check(text.split("\n")[0]))) == ([], 1)


def test_own_words_are_right():
    assert check("母湯", words=["母湯"]) == check("Tái-uân", words={"歹丸": "tái-uân"}) == []


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("  Guá tī Tái-uân\ttsiàh-pn̄g.\r\n", "  Guá tī Tâi-uân\ttsia̍h-pn̄g.\r\n"),
        ("Guá tsin ài Tái-oân ê kîu", "Guá tsin ài Tâi-uân ê kiû"),
        ("母湯, OK?", "毋通, OK?"),
        ("我們欲去食飯，很枵", "我們欲去食飯，真枵"),
        ("guá khuànx", "guá khuànx"),
        ("tsin hó-khòaⁿ", "tsin hó-khuànn"),
        ("khuànn = khòaⁿ", "khuànn = khòaⁿ"),
        ("tsin khòaⁿ\nuē chhiú\ntsò kóa", "tsin khòaⁿ\nuē chhiú\ntsò kóa"),
        ("咱來去呷飯", "咱來去食飯"),
        ("這齣电-影真好看", "這齣電-影真好看"),
        ("[這齣电影真好看](电影.html)", "[這齣電影真好看](电影.html)"),
    ],
)
def test_fix_changes_only_what_has_one_clear_answer(text, mended):
    assert fix(text) == mended


def test_options_choose_the_kinds():
    text = "Guá tī Tái-uân phah kîu"
    assert [one.text for one in check(text, only="syllables")] == ["kîu"]
    assert [one.text for one in check(text, skip=["misplaced-mark"])] == ["Tái-uân"]
    assert len(check(text, only="wrong-tone, misplaced-mark")) == 2
    assert fix(text, only="wrong-tone") == "Guá tī Tâi-uân phah kîu"


@pytest.mark.parametrize("options", [{"only": "tone"}, {"skip": 3}, {"only": []}])
def test_a_wrong_choice_of_kinds_is_refused(options):
    with pytest.raises(InputError, match="kind of problem"):
        check("guá", **options)


def test_lines_are_counted_across_batches(monkeypatch):
    monkeypatch.setattr(core, "_BATCH_CHARACTERS", 10)
    text = "lí hó\n\n" * 4 + "Tái-uân"
    assert ([one.line for one in check(text)], fix(text)[-7:]) == ([9], "Tâi-uân")


def test_problems_lie_where_they_say_in_any_jumble():
    rng = random.Random(0)
    pieces = [
        *" ".join(CLEAN).split(),
        *["母湯", "乎你", "我們", "很", "ㄟ", "Tái-uân", "khòaⁿ", "hak8", "kîu", "「", "」", "々"],
        *["电影（tiān-iánn）", "Tâi-uán（臺灣）", "乎(hoo)"],
    ]
    for _ in range(150):
        links = rng.choices(["", " ", " ", "-", "--", "\n", "-\n", "\u200b", "\r\n"], k=8)
        text = "".join(map(str.__add__, rng.choices(pieces, k=8), links))
        lines, problems = text.split("\n"), check(text)
        for one in problems:
            assert lines[one.line - 1][one.column - 1 :].startswith(one.text)
            assert one.suggestion not in ("", one.text)
        for kept in "\n", "\r", "（", "(", "「":
            assert fix(text).count(kept) == text.count(kept)
        assert problems or fix(text) == text


def test_a_marked_syllable_beside_one_in_digits_keeps_its_notation():
    wrong_tone, _ = poj.check("iaN2tsia̍h")
    assert wrong_tone.suggestion == "iaN2tsiah"
