"""Sandhi, accents, numbers and print, from worked examples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import poj
from poj.orthography import SYSTEMS, legal_syllables, parse_syllable, spell
from poj.orthography.accents import ACCENTS
from poj.orthography.numerals import read_numbers
from poj.orthography.sandhi import Position, spoken
from poj.speech.neutral import is_neutral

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
        # Phrases
        ("guá ài lí", "gua ái lí"),
        ("lí hó, guá lâi", "li hó, gua lâi"),
        ("tiān-iánn tsin hó-khuànn", "tiàn-iánn tsīn ho-khuànn"),
        ("tse sī lí ê tsheh", "tse sì li ē tsheh"),
        ("sin ê sann", "sin ē sann"),
        ("guá bé sann pún tsheh", "gua be sānn pun tsheh"),
        ("in nn̄g lâng beh khì", "īn nǹg lâng bé khì"),
        ("i tī hia tán", "ī tì hia tán"),
        ("lāu-su khì ha̍k-hāu", "làu-su khí hak-hāu"),
        # A neutral tone that the writer did not mark, and one that no tagger would give
        ("i ū lâi bô?", "ī ù lâi--bô?"),
        ("i1 tsau2 ah4", "ī tsáu--ah"),
        ("guá bé--tsheh", "gua bé--tsheh"),
    ],
)
def test_sandhi(written, said):
    assert AS_WRITTEN.romanize(written, sandhi=True) == said


@pytest.mark.parametrize(
    ("accent", "said"), [("south", "tāi-uân"), ("yilan", "tāi-uân"), ("north", "tài-uân")]
)
def test_tone_five_changes_by_accent(accent, said):
    assert poj.romanize("臺灣", sandhi=True, accent=accent) == said


@pytest.mark.parametrize(
    ("text", "romanised"),
    [
        ("你食飽未？", "lí tsia̍h-pá--buē？"),
        ("你食飽未", "lí tsia̍h-pá--buē"),
        ("你會來袂？", "lí ē lâi--bē？"),
        ("你欲食飯抑無？", "lí beh tsia̍h-pn̄g ia̍h bô？"),
        ("聽攏無", "thiann lóng bô"),
        ("伊無去", "i bô khì"),
        ("我昨昏嘛無去。", "guá tsa-hng mā bô khì。"),
        ("我的錢無去矣", "guá ê tsînn bô--khì--ah"),
        ("伊猶未來。", "i iáu-buē lâi。"),
        ("紅的較媠", "âng--ê khah suí"),
        ("我的冊", "guá ê tsheh"),
        ("伊佇邊仔。", "i tī pinn--á。"),
        ("伊來矣😀", "i lâi--ah😀"),
        ("伊 lâi 矣", "i lâi ah"),
        ("伊lâi矣～", "i lâi--ah～"),
        ("矣", "ah"),
        ("我欲揣伊。", "guá beh tshuē--i。"),
        ("我beh tshuē伊。", "guá beh tshuē i。"),
        ("David來，3/5去，OK啦", "David lâi，3/5 khì，OK--lah"),
        ("i ū lâi bô?", "i ū lâi bô?"),
        ("邊-仔", "pinn-á"),
    ],
)
def test_the_neutral_tone_is_written_for_characters(text, romanised):
    assert poj.romanize(text) == romanised


def test_the_neutral_tone_does_not_part_a_users_word():
    assert poj.Tokenizer(words={"邊仔": "pinn-á"}).romanize("伊佇邊仔。") == "i tī pinn-á。"


def test_every_unit_of_a_batch_is_asked_whether_it_is_neutral():
    analysis = poj.Tokenizer().analyze(["走出去矣", "lí ū khì bô?", "khuànn--tsi̍t-ē"])

    def found(**options):
        neutral = is_neutral(analysis, **options)
        spans = map(slice, analysis.units.starts[neutral], analysis.ends[neutral])
        return [analysis.text[span] for span in spans]

    assert found() == ["出", "去", "矣", "bô", "tsi̍t", "ē"]
    assert found(guess_romanised=False) == ["出", "去", "矣", "tsi̍t", "ē"]


WORDS = "我 伊 的 仔 來 去 起來 矣 無 咧 老師 看 真 好 bô ah khì --ê 2 ， ？ 「 」"
LINES = st.lists(st.sampled_from([*WORDS.split(), " "]), max_size=12).map("".join)


@settings(max_examples=60, derandomize=True)
@given(st.lists(LINES, min_size=1, max_size=4), st.booleans())
def test_a_line_is_said_the_same_alone_or_among_others(lines, sandhi):
    alone = [poj.romanize(line, sandhi=sandhi) for line in lines]
    assert poj.romanize("\n".join(lines), sandhi=sandhi).split("\n") == alone


def test_a_long_text_is_said_as_its_sentences_are():
    sentence = "阿母講伊猶未轉來，你有看著無？"
    assert poj.romanize(sentence * 1500, sandhi=True) == poj.romanize(sentence, sandhi=True) * 1500


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0912-345-678", "khóng-kiu-i̍t-jī sām-sú-ngóo liok-tshi̍t-pat"),
        ("12300", "tsit-bān nǹg-tshing sānn-pah"),
    ],
)
def test_a_long_number_pauses(text, said):
    assert poj.romanize(text, sandhi=True, numbers="read") == said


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


def test_the_south_has_each_words_own_main_reading():
    said = poj.romanize("lú-hîng, lú-tiong, lú-sìng", accent="south")
    assert said == "lí-hîng, lí-tiong, lú-sìng"
    assert poj.romanize("旅行", accent="north") == "lú-hîng"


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
        ("COVID-19 mp3 3-5G ½ 60km/h 3-D", "COVID-19 mp3 3-5G ½ 60km/h 3-D"),
        # Lists
        ("第1佮2名", "tē-it kah jī miâ"),
        ("1、2个", "tsi̍t、nn̄g ê"),
        ("2023、2024年", "jī-khòng-jī-sam、jī-khòng-jī-sù nî"),
        ("tē 1 kàu 2 khò", "tē-it kàu jī khò"),
        # Short forms
        ("5千1", "gōo tshing it"),
        ("1萬2千", "tsi̍t bān nn̄g tshing"),
        ("3尺2", "sann tshioh jī"),
        # Dates as names
        ("921地動", "kiú-jī-it tē-tāng"),
        ("88水災", "pat-pat tsuí-tsai"),
        ("228个", "nn̄g-pah jī-tsa̍p-peh ê"),
        # Times
        ("3:30", "sann tiám sann-tsa̍p hun"),
        ("2：05分", "nn̄g tiám khòng gōo hun"),
        ("8:00-9:20", "peh tiám kàu káu tiám jī-tsa̍p hun"),
        ("比數21:19", "pí-sòo jī-tsa̍p-it:tsa̍p-káu"),
        ("3:4", "sann:sì"),
        ("3:30pm", "ē-poo sann tiám sann-tsa̍p hun"),
        ("下晡3:30 PM", "ē-poo sann tiám sann-tsa̍p hun"),
        ("9am~11am", "tsá-khí káu tiám kàu tsa̍p-it tiám"),
        ("12:00am-8:00pm", "puànn-mê tsa̍p-jī tiám kàu àm-sî peh tiám"),
        ("3 am", "sann am"),
        # Money and units
        ("NT$500", "sin-tâi-phiò gōo-pah khoo"),
        ("$200箍", "nn̄g-pah khoo"),
        ("US$1萬2", "bí-kim tsi̍t bān jī khoo"),
        ("25°C", "jī-tsa̍p-gōo tōo"),
        ("-3℃", "lîng-hā sann tōo"),
        ("-5~-3°C", "lîng-hā gōo kàu lîng-hā sann tōo"),
        ("-5~3°C", "lîng-hā gōo kàu sann tōo"),
        ("-5到-3°C", "lîng-hā gōo kàu lîng-hā sann tōo"),
        ("氣溫-5度", "khì-un lîng-hā gōo tōo"),
        ("10-15°C", "tsa̍p kàu tsa̍p-gōo tōo"),
        ("20°C/25°C", "jī-tsa̍p tōo/jī-tsa̍p-gōo tōo"),
        ("20°C-25°C", "jī-tsa̍p tōo kàu jī-tsa̍p-gōo tōo"),
        ("-5℃~-3℃", "lîng-hā gōo tōo kàu lîng-hā sann tōo"),
        ("500g-1kg", "gōo-pah kong-khik kàu tsi̍t kong-kin"),
        ("10%-20%", "pah-hun-tsi tsa̍p kàu pah-hun-tsi jī-tsa̍p"),
        ("$5-$10", "gōo khoo kàu tsa̍p khoo"),
        ("5km-10", "gōo kong-lí-tsa̍p"),
        ("5G-6G A4-5km", "5G-6G A4-5km"),
        ("行2km", "kiânn nn̄g kong-lí"),
        ("3.5 kg", "sann tiám ngóo kong-kin"),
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
        ("葉小姐來矣", "Ia̍p sió-tsiá lâi--ah"),
        ("伊佇教育部上班。", "I tī Kàu-io̍k-pōo siōng-pan."),
        ("i tī hîng-tsìng-īnn", "I tī Hîng-tsìng-īnn"),
        ('伊講"你好"就走', 'I kóng "lí hó" tō tsáu'),
        ('伊講:"你好。"我講:"好!"', 'I kóng: "Lí hó." Guá kóng: "Hó!"'),
        ("伊講：'好'，it's", "I kóng: 'Hó', it's"),
        ("茶、酒 etc. 攏有", "Tê, tsiú etc. lóng ū"),
        ("guá bat Python. i bô", "Guá bat Python. I bô"),
        ('<font color="red">我欲去。</font>', '<font color="red">Guá beh khì.</font>'),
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
    $ NT$ °C km 萬 : " ' 、 教育部 % . , - -- / ( ) + 。 「 」 ： ㆠㆤㆷ ciah8 😀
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


def test_a_subtraction_is_no_range():
    assert "kàu" not in poj.romanize("100%-20%=80%", numbers="read")
