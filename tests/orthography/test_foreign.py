"""What only looks like syllables is told by its line, and is never respelled."""

import random

import pytest
import regex

import poj
from poj.orthography.foreign import foreign_spans, has_foreign_signs, has_foreign_word, masked
from poj.reader.chunks import ChunkMemo

# What is to be left as written stands between ⟦ and ⟧.
LINES = [
    "這款⟦AI⟧真好用，⟦ＯＫ⟧啦",
    "服務真⟦ok⟧",
    "Guá tī ⟦NGO⟧ tsò, bô ⟦OK⟧--lah",
    "⟦OK⟧",
    "⟦U⟧型佮⟦A⟧級，維他命⟦A⟧真好",
    "Guá tsia̍h vitamin ⟦E⟧ kah C",
    "⟦A⟧: Lí hó",
    "⟦A.D.⟧ 1895 nî, 8 ⟦a.m.⟧ lâi",
    "(⟦a⟧) Iâm",
    "⟦e⟧. Sian-sinn",
    "⟦San⟧ Diego tī Bí-kok",
    "Guá khì ⟦Ho⟧ ⟦Chi⟧ Minh kah ⟦Hong⟧ ⟦Kong⟧",
    "Guá kah ⟦Tom⟧ kóng ⟦Che⟧ Guevara",
    '⟦<font color="red">⟧hó⟦</font>⟧⟦<br/>⟧',
    "⟦[i]⟧hó⟦[/i]⟧⟦{\\an8}⟧",
    "⟦00:01:05,200 --> 00:01:07,900⟧",
    "[hó]⟦(a.png)⟧ kah ![tôo]⟦(../a b)⟧, [tsia]⟦(#a<b>)⟧",
    "Khui ⟦tâi-gí/a_1.PNG⟧ kah ⟦ho.txt⟧.",
    "⟦00:01:05,200 --> 00:01:07,900⟧⟦.srt⟧",
    # All of these are Hokkien.
    "[漢字](hàn-jī)",
    "lai chiah.Png bo, chiah.png7 .pngｔ .png\u200dⁿ .png\u2010a",
    "A公佮A 明E晡欲來，M知好無",
    "U lang lai",
    "O! Tsú, góan sī I ê kiáⁿ",
    "TÂI-OÂN TO SIN",
    "LI HO",
    "我若會THANG KOH救一个人",
    "Kap John khì",
    "Tiunn Hui tī Tiong Kok",
    "Guá Kap Peter Tsò-hué",
    "<li ho> kah [leh]",
    "i sī ok lâng",
    "lâi--a.I kóng",
    "二OO八年",
    "A-má kóng AI-IOH",
]


@pytest.mark.parametrize("marked", LINES)
def test_spans(marked):
    text = regex.sub("[⟦⟧]", "", marked)
    found = [text[start:end] for start, end, _ in foreign_spans(text)]
    assert found == regex.findall("⟦(.*?)⟧", marked)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Guá tī San Diego o̍h AI", "Goa2 ti7 San Diego oh8 AI"),
        ("[i]hó[/i] \0\1 8 a.m. \0", "[i]ho2[/i] \0\1 8 a.m. \0"),
        ("TÂI-OÂN TO SIN", "TAI5-OAN5 TO1 SIN1"),
    ],
)
def test_convert_keeps_them(text, expected):
    assert poj.convert(text, "poj-number") == expected


@pytest.mark.parametrize(
    ("text", "tokens", "han"),
    [
        ("[hó](a.png)", ["hó"], "[好](a.png)"),
        ("![電影](台灣/a.png)", ["tiān-iánn"], "![電影](台灣/a.png)"),
        ("Guá khuànn a.png", ["guá", "khuànn", "a.png"], "我看 a.png"),
        ("Khuànn www.a.tw/a.png?a", ["khuànn", "www.a.tw/a.png?a"], "看 www.a.tw/a.png?a"),
    ],
)
def test_link_targets_and_file_names_are_no_syllables(text, tokens, han):
    assert poj.tokenize(text) == tokens
    assert poj.to_han(text) == han


def test_lines_are_judged_apart_and_their_chunks_give_warning():
    pieces = regex.findall(r"[\p{Latin}\p{M}]+|.", regex.sub("[⟦⟧\\p{Han}]", "", " ".join(LINES)))
    rng = random.Random(0)
    lines = ["".join(rng.choices([*pieces, *" " * 99], k=rng.randint(1, 7))) for _ in range(3000)]
    assert masked("\n".join(lines)).split("\n") == [*map(masked, lines)]
    holding = [*filter(foreign_spans, lines)]
    assert len(holding) > 100
    warns = ChunkMemo(has_foreign_word, any).__getitem__
    assert all(has_foreign_signs(line) or any(map(warns, line.split())) for line in holding)
