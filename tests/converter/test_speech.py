"""Sandhi, accents, numbers and print, from worked examples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import poj
from poj.orthography import SYSTEMS, legal_syllables, parse_syllable, spell
from poj.orthography.accents import ACCENTS
from poj.orthography.numerals import read_numbers
from poj.orthography.sandhi import Position, spoken

AS_WRITTEN = poj.Tokenizer(tones="written")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("sim-kuann", "sīm-kuann"),
        ("hué-tshia", "hue-tshia"),
        ("kiàn-siàu", "kián-siàu"),
        ("kok-ka", "ko̍k-ka"),
        ("bah-tsàng", "bá-tsàng"),
        ("Tâi-uân", "Tāi-uân"),
        ("tiān-uē", "tiàn-uē"),
        ("ha̍k-sing", "hak-sing"),
        ("pe̍h-sik", "pè-sik"),
        # Before 仔
        ("kim-á", "kīm-á"),
        ("káu-á", "kau-á"),
        ("sìn-á", "sin-á"),
        ("toh-á", "to-á"),
        ("tik-á", "ti̍k-á"),
        ("hî-á", "hī-á"),
        ("phōo-á", "phōo-á"),
        ("io̍h-á", "iō-á"),
        ("tsha̍t-á", "tshat-á"),
        # The neutral tone
        ("āu--ji̍t", "āu--ji̍t"),
        ("āu-ji̍t", "àu-ji̍t"),
        ("tńg--khí-lâi", "tńg--khí-lâi"),
        # Three of a syllable
        ("âng-âng-âng", "a̋ng-āng-âng"),
        ("khui-khui-khui", "khui̋-khuī-khui"),
        ("pe̍h-pe̍h-pe̍h", "pe̋-pè-pe̍h"),
        ("lò-lò-lò", "ló-ló-lò"),
        ("tok-tok-tok", "to̍k-to̍k-tok"),
        # SyllableLM
        ("guá ài lí", "gua ái lí"),
        ("lí hó, guá lâi", "li hó, gua lâi"),
        ("tiān-iánn tsin hó-khuànn", "tiàn-iánn tsīn ho-khuànn"),
        ("tse sī lí ê tsheh", "tse sì li ē tsheh"),
        ("sin ê sann", "sin ē sann"),
        ("guá bé sann pún tsheh", "gua be sānn pun tsheh"),
        ("in nn̄g lâng beh khì", "īn nǹg lâng bé khì"),
        ("i tī hia tán", "ī tì hia tán"),
        ("lāu-su khì ha̍k-hāu", "làu-su khí hak-hāu"),
    ],
)
def test_sandhi(written, said):
    assert AS_WRITTEN.romanize(written, sandhi=True) == said


@pytest.mark.parametrize(
    ("accent", "said"), [("south", "tāi-uân"), ("yilan", "tāi-uân"), ("north", "tài-uân")]
)
def test_tone_five_changes_by_accent(accent, said):
    assert poj.romanize("臺灣", sandhi=True, accent=accent) == said


def test_sandhi_gives_only_legal_syllables():
    said = {spoken(one, position) for one in legal_syllables() for position in Position}
    assert all(parse_syllable(spell(one, "tailo-number")) == one for one in said)


@pytest.mark.parametrize(
    ("accent", "expected"),
    [
        ("south", "hî hué ke ji̍t pn̄g hó siūnn"),
        ("north", "hû hé kue li̍t pn̄g hó siūnn"),
        ("台北", "hû hé kue li̍t pn̄g hó siūnn"),
        ("sanxia", "hîr hér kere ji̍t pn̄g hó siūnn"),
        ("lukang", "hîr hér kue li̍t pňg hó siǔnn"),
        ("yilan", "hî hué ke ji̍t puīnn hó siūnn"),
        ("Tainan", "hî hué ke ji̍t pn̄g hór siōnn"),
    ],
)
def test_accents(accent, expected):
    said = poj.romanize("鱼、火、雞、日、飯、好、想", accent=accent)
    assert said.split("、") == expected.split()


def test_an_accent_applies_to_romanised_text_and_knows_words():
    assert poj.romanize("Tu-bah tsin hór-tsia̍h", accent="south") == "Ti-bah tsin hó-tsia̍h"
    assert poj.romanize("工會、會頭", accent="north") == "kang-huē、hē-thâu"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1个", "tsi̍t ê"),
        ("2个", "nn̄g ê"),
        ("11个", "tsa̍p-it ê"),
        ("22个", "jī-tsa̍p-jī ê"),
        ("202个", "nn̄g-pah khòng jī ê"),
        ("2,222个", "nn̄g-tshing nn̄g-pah jī-tsa̍p-jī ê"),
        ("10010", "tsi̍t-bān khòng tsa̍p"),
        ("120000", "tsa̍p-jī-bān"),
        ("第1", "tē-it"),
        ("tē-2 ê", "tē-jī ê"),
        ("2樓", "jī lâu"),
        ("2點", "nn̄g tiám"),
        ("1423年", "it-sù-jī-sam nî"),
        ("2019 nî", "jī-khòng-it-kiú nî"),
        ("2年", "nn̄g nî"),
        ("1990~2000年", "it-kiú-kiú-khòng kàu nn̄g-tshing nî"),
        ("1月2號", "it gue̍h jī hō"),
        ("2024-03-01", "jī-khòng-jī-sù nî sann gue̍h it hō"),
        ("3.14", "sann tiám it-sù"),
        ("２．５", "jī tiám ngóo"),
        ("2%", "pah-hun-tsi jī"),
        ("100%", "pah-hun-tsi-pah"),
        ("0912-345-678", "khòng-kiú-it-jī sam-sù-ngóo lio̍k-tshit-pat"),
        ("(02)2345-6789", "khòng-jī jī-sam-sù-ngóo lio̍k-tshit-pat-kiú"),
        ("電話119", "tiān-uē it-it-kiú"),
        ("2分之1", "jī hun tsi it"),
        ("當初2个", "tong-tshoo nn̄g ê"),
        ("1段", "tsi̍t tuānn"),
        ("1000-1500箍", "tsi̍t-tshing kàu tsi̍t-tshing gōo-pah khoo"),
        ("3-5个", "sann kàu gōo ê"),
        ("COVID-19 mp3 3-5G ½", "COVID-19 mp3 3-5G ½"),
    ],
)
def test_numbers(text, said):
    assert poj.romanize(text, numbers="read") == said


@given(st.integers(1, 10**16 - 1))
def test_a_count_adds_up_to_its_number(number):
    names = "khòng it jī sann sì gōo la̍k tshit peh káu"
    digits = {name: value for value, name in enumerate(names.split())} | {"tsi̍t": 1, "nn̄g": 2}
    small, large = {"tsa̍p": 10, "pah": 100, "tshing": 1000}, {"bān": 4, "ik": 8, "tiāu": 12}
    total = group = digit = 0
    for name in read_numbers(f"{number:,}").replace("-", " ").split():
        if name in small:
            group, digit = group + (digit or 1) * small[name], 0
        elif name in large:
            total, group, digit = total + (group + digit) * 10 ** large[name], 0, 0
        else:
            digit = digits[name]
    assert total + group + digit == number


def test_numbers_take_the_accent_and_sandhi():
    assert poj.romanize("28个", "tlpa", True, "north", "read") == "li3-cap4-pue2 e5"


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("阿明佇台北。", "A-bîng tī Tâi-pak."),
        ("伊講：「你好！我欲去日本。」", "I kóng: “Lí hó! Guá beh khì Ji̍t-pún.”"),
        ("茶、酒（米酒）攏有", "Tê, tsiú (bí-tsiú) lóng ū"),
        ("阮阿母姓黃\n黃色", "Guán a-bú sènn N̂g\nN̂g-sik"),
        ("我捌蔡英文。", "Guá bat Tshuà Ing-bûn."),
        ("iPhone真好 。 tsin hó", "iPhone tsin hó. Tsin hó"),
    ],
)
def test_print_style(text, printed):
    assert poj.romanize(text, style="print") == printed


def test_systems_without_capitals_get_none():
    assert poj.romanize("Tâi-pak。", "ipa", style="print") == "tai²⁴-pak̚³²."


def test_zhuyin_and_tlpa_are_read():
    assert poj.romanize("我ㆠㆤㆷ食飯") == "guá beh tsia̍h-pn̄g"
    assert poj.romanize("chia1", "poj", written_in="tlpa") == "chhia"


@pytest.mark.parametrize(
    "setting", [{"accent": "paris"}, {"numbers": "say"}, {"style": "fancy"}, {"sandhi": "auto"}]
)
def test_a_wrong_setting_is_named(setting):
    with pytest.raises(poj.InputError, match=f"(?i){next(iter(setting))}"):
        poj.romanize("guá", **setting)


PIECES = """
    我 的 仔 紅 台北 年 第 月 guá á Tâi ê 0e5 mp3 0 1 2 19 2024 ２ ½
    % . , - -- / ( ) + 。 「 」 ： ㆠㆤㆷ ciah8 😀
"""


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*PIECES.split(), *"  \n\r\0\u3000\u200b\ud800\U000c0001"])).map(
        "".join
    ),
    st.sampled_from(SYSTEMS),
    st.sampled_from(ACCENTS),
)
def test_every_setting_keeps_the_lines_and_what_is_not_hokkien(text, system, accent):
    said = poj.romanize(text, system, True, accent, "read", "print")
    assert [said.count(one) for one in "\n😀\0"] == [text.count(one) for one in "\n😀\0"]
    assert not set(said) & set("我的仔紅台北。「」")
