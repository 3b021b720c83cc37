import pytest

import poj
from poj.orthography import legal_syllables, spell

SYLLABLES = list(legal_syllables())


@pytest.mark.parametrize(
    ("tailo", "zhuyin", "tlpa", "ipa"),
    [
        ("Tâi-uân", "ㄉㄞˊ-ㄨㄢˊ", "Tai5-uan5", "tai²⁴-uan²⁴"),
        ("hong-im hû-hō", "ㄏㆲ-ㄧㆬ ㄏㄨˊ-ㄏㄜ˫", "hong1-im1 hu5-ho7", "hɔŋ⁴⁴-im⁴⁴ hu²⁴-ho³³"),
        ("tsia̍h-pn̄g", "ㄐㄧㄚㆷ˙-ㄅㆭ˫", "ciah8-png7", "tɕiaʔ⁴-pŋ̍³³"),
        ("tshut-khì", "ㄘㄨㆵ-ㄎㄧ˪", "chut4-khi3", "tsʰut̚³²-kʰi²¹"),
        ("ji̍t jua̍h", "ㆢㄧㆵ˙ ㆡㄨㄚㆷ˙", "jit8 juah8", "dʑit̚⁴ dzuaʔ⁴"),
        ("sian-sinn", "ㄒㄧㄢ-ㄒㆪ", "sian1-sinn1", "ɕiɛn⁴⁴-ɕĩ⁴⁴"),
        ("kok-gí", "ㄍㆦㆶ-ㆣㄧˋ", "kok4-gi2", "kɔk̚³²-ɡi⁵³"),
        ("m̄ pháinn", "ㆬ˫ ㄆㆮˋ", "m7 phainn2", "m̩³³ pʰãĩ⁵³"),
        ("ngóo ing", "ㄫㆦˋ ㄧㄥ", "ngoo2 ing1", "ŋɔ̃⁵³ iəŋ⁴⁴"),
        ("sîr-tiunn", "ㄙㆨˊ-ㄉㄧㆫ", "sir5-tiunn1", "sɨ²⁴-tiũ⁴⁴"),
        ("āu--ji̍t", "ㄠ˫--ㆢㄧㆵ˙", "au7--jit8", "au³³--dʑit̚"),
    ],
)
def test_worked_examples(tailo, zhuyin, tlpa, ipa):
    assert [poj.convert(tailo, to) for to in ("zhuyin", "tlpa", "ipa")] == [zhuyin, tlpa, ipa]


@pytest.mark.parametrize("system", ["zhuyin", "tlpa"])
def test_every_legal_syllable_survives_a_round_trip(system):
    text = "\n".join(map(spell, SYLLABLES))
    assert poj.convert(poj.convert(text, system), written_in=system) == text


def test_ipa_spells_every_legal_syllable():
    assert len({spell(syllable, "ipa") for syllable in SYLLABLES}) > 0.9 * len(SYLLABLES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ㆣㄨㄚˋ ㄞ˪ ㄉㄞˊ-ㄨㄢˊ。", "guá ài tâi-uân。"),
        ("ㄐㄧㄚㆷ˙ㄅㄚˋ", "tsia̍h-pá"),
        ("ㄏㄚㆻ\u0307 ㄗㄧㄣ ㄏㄛˋ", "ha̍k tsin hó"),
        ("我ㆠㆤㆷ去ㄏㄏ", "我beh去ㄏㄏ"),
        ("mp3ㄍㄚㆷ2", "mp3 kah 2"),
        ("Ciah8 chai3, cin1 ho2!", "Tsia̍h tshài, tsin hó!"),
        ("cit8", "tsi̍t"),
        ("我cin1愛chia1", "我tsin愛tshia"),
        ("ziah8 cai3", "tsia̍h tshài"),
    ],
)
def test_what_is_unmistakable_is_read(text, expected):
    assert poj.convert(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("好吃ㄉ ㄏㄏ ㄟ ㄚ", None),
        ("ㄊㄞˊ ㄨㄢ", None),
        ("co2", None),
        ("Cam1 Cam2", None),
        ("cat5 cable", None),
        ("chia1", "tsia"),
        ("goa2 cit8 chin1", "guá cit8 tsin"),
    ],
)
def test_what_could_be_mandarin_or_poj_is_not(text, expected):
    assert poj.convert(text) == (expected or text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ciah8\ncin1 ho2\nchia1\nci1 a2", "tsia̍h\ntsin hó\ntshia\ntsi á"),
        ("ciah8\ncin1 ho2\nchia1\nci1 a2\ngoa2", "tsia̍h\ntsin hó\ntsia\ntsi á\nguá"),
        ("ci1 a2\nchin1 ho2", "tsi á\ntsin hó"),
        ("chin1 ho2\nci1 a2\nchiah8 png7", "tsin hó\ntsi á\ntsia̍h pn̄g"),
        ("ㆣㄨㄚˋ\nㄉㄞˊ-ㄨㄢˊ！\n好ㄚ\nㄏㄏ", "guá\ntâi-uân！\n好ㄚ\nㄏㄏ"),
    ],
)
def test_sure_lines_speak_for_the_lines_like_them(text, expected):
    assert poj.convert(text) == expected


def test_a_named_system_is_read_throughout():
    assert poj.convert("ㄉㄞˊ-ㄨㄢˊ ㄉ", written_in="zhuyin") == "tâi-uân ㄉ"
    assert poj.convert("Chia1 tī Chicago", written_in="tlpa") == "Tshia tī Chicago"
    addresses = "www.cat.com/cam1 can.ci@cat.to"
    assert poj.convert(addresses, written_in="tlpa") == addresses
