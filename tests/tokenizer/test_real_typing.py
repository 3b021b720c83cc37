"""Text as people type, paste and scan it."""

import json
import unicodedata
from pathlib import Path

import pytest

import poj

CASES = Path(__file__).parents[1] / "data" / "reading.jsonl"


@pytest.mark.parametrize(
    "case",
    list(map(json.loads, CASES.read_text(encoding="utf-8").splitlines())),
    ids=lambda case: case["kind"],
)
def test_case(case):
    if "to" in case:
        assert poj.romanize(case["input"], case["to"]) == case["expected"]
    else:
        assert poj.Tokenizer(unit=case.get("unit", "word"))(case["input"]) == case["expected"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("漸々", "tsiām-tsiām"),
        ("歡々喜々", "huann-huann-hí-hí"),
        ("tauh8-々-a2", "ta̍uh-ta̍uh-á"),
        ("々", "々"),
        ("這齣真⽍看", "tsit tshut tsin pháinn-khuànn"),
        ("面包", "mī-pau"),
        ("目的", "bo̍k-tik"),
        ("𣍐", "bē"),
        ("一月一號", "it-gue̍h it hō"),
        ("賴清德佮蔡英文", "luā tshing-tik kah tshuà ing-bûn"),
        ("歐陽志明", "au-iông tsì-bîng"),
        ("包種茶", "pau-tsióng-tê"),
        ("腸，加", "tn̂g ke"),
        ("陳先生", "tân sian-sinn"),
        ("khuennh4 uinnh8", "khuennh ui̍nnh"),
        ("tiā\u200bn-iánn guá\u200bsī", "tiān-iánn guá sī"),
        ("tô͘－su－koán", "tôo-su-kuán"),
        ("tsînn－lí bô", "tsînn lí bô"),
        ("tiān- \r\n  iánn", "tiān-iánn"),
        ("tiān-\n\niánn", "tiān iánn"),
        ("tiān-iánn¹ x²", "tiān-iánn ¹ x ²"),
        ("i-su, kong-si, ke-si", "i-su kong-si ke-si"),
        ("Tong-kiann", "tong-kiann"),
        ("gua e i-su si an-ne", "guá ê ì-sù sī án-ne"),
        ("Guá beh khi tai-pak khuann tiān-iánn", "guá beh khì tâi-pak khuànn tiān-iánn"),
    ],
)
def test_kind(text, expected):
    assert poj.tokenize(text) == expected.split()


def test_two_repeat_marks_repeat_two_characters():
    syllables = poj.Tokenizer(unit="syllable")
    assert syllables("一步々々") == syllables("一步一步")


@pytest.mark.parametrize("zero", "〇○◯OＯ0")
def test_stand_ins_for_zero(zero):
    assert poj.tokenize(f"二{zero}{zero}八年") == poj.tokenize("二〇〇八年")


def test_every_kangxi_radical_and_compatibility_form_is_read_as_its_character():
    forms = list(map(chr, [*range(0x2F00, 0x2FD6), *range(0xF900, 0xFA0E)]))
    tokenizer = poj.Tokenizer()
    plain = [unicodedata.normalize("NFKC", form) for form in forms]
    assert list(tokenizer.tokenize_all(forms)) == list(tokenizer.tokenize_all(plain))


def test_no_word_is_mended_across_two_texts():
    assert list(poj.Tokenizer().tokenize_all(["我 tiān-", "iánn 好"])) == [
        ["guá", "tiān"],
        ["iánn", "hó"],
    ]


def test_a_broken_word_keeps_its_layout():
    assert poj.romanize("tian7-\niaN2") == "tiān-\niánn"
    assert poj.to_han("tian7-\r\n  iaN2 ho2") == "電\r\n  影好"


def test_a_described_character_may_have_a_radical_for_a_part():
    assert poj.tokenize("癩⿸\u2f67哥") == ["thái-ko"]
