"""Surnames, foreign words, markup and readings in brackets, as the reader takes them."""

import random
from itertools import chain, product

import pytest

import poj
from tests.tokenizer.invariants import TOKENIZERS, check_rewriting, check_tokenizer


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("姓葉的彼个人", "sènn ia̍p ê hit ê lâng"),
        ("伊姓歐陽", "i sènn au-iông"),
        ("方小姐佮程太太", "png sió-tsiá kah thiânn thài-thài"),
        ("阮媽媽姓啥？", "guán ma-ma sènn siánn"),
        ("gua senn Tan", "guá sènn tân"),
        ("<i>gua beh khi</i>", "guá beh khì"),
        ("00:01:05,200 --> 00:01:07,900", ""),
        ("Guá 8 a.m. kóng Che Guevara", "guá 8 a.m. kóng che guevara"),
        ("伊真𠢕（gâu）讀冊", "i tsin gâu tha̍k-tsheh"),
        ("I tsin gâu (𠢕) tha̍k", "i tsin gâu tha̍k"),
        ("冬至 (tang-chi3)到矣", "tang-tsì kàu ah"),
        ("行（hâng）", "hâng"),
        ("伊（guá）講", "i guá kóng"),
        ("臺灣（Taiwan）", "tâi-uân taiwan"),
    ],
)
def test_tokens(text, tokens):
    assert poj.tokenize(text) == tokens.split()
    check_tokenizer(poj.Tokenizer(), text)


@pytest.mark.parametrize(
    ("text", "han"),
    [
        ("Góa sìⁿ N̂g", "我姓黃"),
        ("我姓Tân", "我姓陳"),
        ("Lí sian-sinn lâi ah", "李先生來矣"),
        ("Guá kah Tēnn Bí-hun khì", "我佮鄭美芬去"),
        ("Lí Tâi-pak ū tshù bô", "你臺北有厝無"),
        ("In lāu-su lâi ah", "𪜶老師來矣"),
        ("Sin lāu-su lâi ah", "新老師來矣"),
        ("林志銘講 Tsì-bîng beh lâi", "林志銘講志銘欲來"),
        ("伊真𠢕（gâu）", "伊真𠢕（gâu）"),
        ("hōo（雨）lâi ah", "雨來矣"),
    ],
)
def test_characters(text, han):
    assert poj.to_han(text) == han


def test_a_name_keeps_one_spelling_in_its_own_text():
    text = "Guá kah A-huī khì.\nTse sī A-huī ê tsheh. A-huī tsin huann-hí."
    assert poj.to_han("林志銘來矣。\nTsì-bîng tsin huann-hí").endswith("志銘真歡喜")
    first, second = poj.to_han(text).split("\n")
    assert second.count(first[2:4]) == 2
    batch = poj.Tokenizer().analyze(["林志銘來矣", "Guá kah Tsì-bîng khì"]).han()
    assert batch[1] == poj.to_han("Guá kah Tsì-bîng khì")


def test_zhuyins_dot_flags_the_neutral_tone():
    found = [(token.norm, token.neutral) for token in poj.Tokenizer().tokens("ㄌㄞˊ˙ㄚㆷ")]
    assert found == [("lâi", False), ("ah", True)]


def test_an_acronym_is_not_the_lemma_of_its_homophone():
    assert poj.lemmatize("真OK，真ok，真惡")[1::2] == ["ok|OK", "ok|OK", "ok"]
    assert poj.lemmatize("AI、USB") == ["ai|AI", "usb"]


def test_a_tag_is_one_piece_of_punctuation():
    found = [(token.text, token.kind) for token in poj.Tokenizer().tokens("<i>hó</i>")]
    assert found == [("<i>", "punctuation"), ("hó", "roman"), ("</i>", "punctuation")]


def test_a_reading_in_brackets_is_said_once_and_aligns():
    assert poj.romanize("真𠢕（gâu）讀") == "tsin gâu tha̍k"
    for roman in "tsin gâu tha̍k", "tsin gâu (gâu) tha̍k":
        assert [one.norm for one in poj.align("真𠢕（gâu）讀", roman)] == ["tsin", "gâu", "tha̍k"]


def test_every_view_holds_on_any_mixture():
    pieces = """
        AI OK ok A U E a m . . a.m. San Diego Che Hong Kong Tom <i> </i> [b] ( ) （ ） (gâu) （𠢕）
        𠢕 gâu 姓 葉 歐陽 小姐 sènn senn Tân Lí Tan sian-sinn Bí-lîng 林志明 tian7-ian2 chhiun7 - --
        ㄐ 一 ㄚㆷ ˙ ㆠㆤㆷ ˫ hó , 0 @ www.
    """.split()  # noqa: SIM905
    rng = random.Random(0)
    for _ in range(150):
        text = "".join(rng.choices([*pieces, *" " * 25, "\n"], k=rng.randint(1, 8)))
        check_tokenizer(rng.choice(TOKENIZERS), text)
        check_rewriting(text)


def test_a_name_is_judged_without_the_lines_beside_it():
    names = [*map("".join, product("王江方高白", "大文金天", "水生德山"))]
    alone = [*chain(*map(poj.tokenize, names))]
    assert poj.tokenize("\n".join(names)) == alone
    padding = "guá beh khì " * 200  # So the line in characters is picked out to be read.
    assert [token for name in names for token in poj.tokenize(f"{padding}\n{name}")[600:]] == alone
