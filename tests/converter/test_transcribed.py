import pytest
from hypothesis import given
from hypothesis import strategies as st

import poj
from poj.orthography.transcriptions import system_of
from tests.tokenizer.invariants import FRAGMENTS, TOKENIZERS, check_tokenizer


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("ㄐㄧㄚㆷ˙-ㄅㄚˋ--ㄚㆷ", "tsia̍h-pá ah"),
        ("ㄉㄧㄢ˫ㄧㆩˋ ㄏㄏ", "tiān-iánn ㄏㄏ"),
        ("Ciah8-chai3 cin1 ho2", "tsia̍h-tshài tsin hó"),
        ("ㄉ ㄟ ㄏㄏ ㄚ cat5", "ㄉ ㄟ ㄏㄏ ㄚ cat5"),
    ],
)
def test_the_tokenizer_reads_what_is_unmistakable(text, tokens):
    assert poj.tokenize(text) == tokens.split()
    check_tokenizer(poj.Tokenizer(), text)


@pytest.mark.parametrize("system", ["zhuyin", "tlpa"])
def test_a_word_is_one_token_in_these_systems_too(system):
    tokenizer = poj.Tokenizer(tones="written")
    texts = {poj.convert(one.tailo, system): one.tailo for one in poj.load_reviews("train")[:300]}
    sure = [text for text in texts if system_of(text)]
    assert len(sure) > 200
    assert [*tokenizer.tokenize_all(sure)] == [*tokenizer.tokenize_all(map(texts.get, sure))]


@given(st.lists(st.sampled_from([*FRAGMENTS, *["ㆠㆤㆷ", "ㄚ", "˙", "˫", "ciah8", "chai3"] * 8])))
def test_offsets_hold(fragments):
    for tokenizer in TOKENIZERS:
        check_tokenizer(tokenizer, "".join(fragments))


@pytest.mark.parametrize(
    ("text", "tailo"),
    [
        ("ㄐㄧㄚㆷ\u030d-ㄅㆭ˫", "tsia̍h-pn̄g"),
        ("ㄗㄚㆴ\u0358ㄏㄚㆶ\u0307", "tsa̍p-ha̍k"),
        ("ㄉㄞ˫-˙ㄏㄚㆶ", "tāi-ha̍k"),
        ("ㄏㄜˋ ˙ㄚㆷ", "hó--ah"),
        ("ㄍㄧㆩ˙ㄚ", "kiann--a"),
        ("一 ㄒ一˫ 一ㄚˋ", "i sī iá"),
        ("ㄗㄨ丨ˋ ㆠㆤㆷ", "tsuí beh"),
        ("第一 ㄐㄧㄚㆷ˙一碗", "第一 tsia̍h一碗"),
        ("一ㆤˊ", "一ê"),
    ],
)
def test_zhuyin_as_it_is_typed(text, tailo):
    assert poj.convert(text) == tailo
    assert poj.tokenize(text) == poj.tokenize(tailo)
