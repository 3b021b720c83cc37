"""What holds for every string. The property tests and the fuzzer both check it."""

from itertools import groupby

import pytest
import regex

import poj
from poj.orthography import SYSTEMS
from poj.tokenizer.language import languages
from poj.tokenizer.markup import markup_spans

_PIECES = """
    goa2 chin ho2 tian7 iaN2 tiān iánn tsia̍h hō͘ hó soaⁿ SOAᴺ Ô͘ m̄ nng7 khùn ah to ho si
    a e i o u n N h ng m k t ts ch r s No chat the Obama mp3 www. http:// @ x.y 's ı İ ß ｔａｉ５
    tai⁵ ² hak hau 👎 ⽍ ⺠ ⿸ 疒 哥 ○ 一 陳 明 － ．
    哇係 台灣郎 母湯 ㄟ ㄋㄟ ˊ 姓 先生 （gâu） 佢个 <i> ]( .png
    电影 （tiān-iánn） 嘴 （tshuì） 很 我們 乎你 Tái-uân kîu khòaⁿ
    電 影 行 人 的 歹 𪜶 㐀 々 \ue35a ゲ я 😀 ½ 0 1 2 4 7 8 19 ５
    - - - -- --- ‑ ‐ — . . , ， 。 ! ? ' ’ " ( ) · • / _ = ⁿ ; : “ ‘ … % ~ 、
"""
FRAGMENTS = [
    *_PIECES.split(),
    *" " * 12,
    *"\n\r\t\xa0\u3000\u200b\u200d\ufeff\xad\x00\x85\x02\ufdd0\ud800\U000c0001\U000c5a00\ufe0f",
    *"\u0301\u0300\u030d\u0358\u0324",
]
_PICTURES = regex.compile(r"[\p{Emoji_Presentation}%=~]").findall
_DIGITS_IN_A_ROW = regex.compile(r"\p{N}{2,}").findall
_LAYOUT = regex.compile(r"[\r\t(（)）,，。!?]").findall
TOKENIZERS = [
    poj.Tokenizer(),
    poj.Tokenizer(tones="written"),
    poj.Tokenizer(unit="lemma"),
    poj.Tokenizer(unit="syllable", han="keep"),
    poj.Tokenizer(joiner="", rejoin=True, words={"行人": "kiânn-lâng"}),
]


def check_tokenizer(tokenizer, text):
    tokens, records = tokenizer.tokenize(text), tokenizer.tokens(text)
    assert [record.norm for record in records if record.kind != "punctuation"] == tokens
    position = 0
    for record in records:
        assert position <= record.start < record.end
        assert text[record.start : record.end] == record.text
        position = record.end
    outside = list(text)
    for record in records:
        outside[record.start : record.end] = " " * len(record.text)
    assert not regex.search(r"[\p{L}\p{So}\p{Han}]", "".join(outside))
    assert all(token.split() == [token] for token in tokens)
    batch = ["我 li", text, "ho 人"]
    assert list(tokenizer.tokenize_all(batch)) == list(map(tokenizer.tokenize, batch))


def check_idempotence(text):
    tokenizer = poj.Tokenizer(tones="written")
    tokens = tokenizer.tokenize(text)
    assert tokenizer.tokenize(" ".join(tokens)) == tokens


def check_conversion(text):
    for system in SYSTEMS:
        for rewritten in (poj.convert(text, system), poj.romanize(text, system)):
            assert rewritten.count("\n") == text.count("\n")
    han = poj.to_han(text)
    assert han.count("\n") == text.count("\n")
    assert not set(regex.findall(r"[\p{Co}\p{Cn}]", han)) - set(text)
    assert list(languages(["我們", text, "ho"]))[1] == pytest.approx(poj.language(text))


def check_reader(text):
    for tokenizer in TOKENIZERS:
        check_tokenizer(tokenizer, text)
    check_idempotence(text)
    check_conversion(text)


def check_standardize(text):
    standard = poj.standardize(text)
    assert list(TOKENIZERS[0].standardize_all(["哇係 li", text, "郎"]))[1] == standard
    assert not set(regex.findall(r"[\p{Co}\p{Cn}]", standard)) - set(text)
    assert standard.count("\n") == text.count("\n")
    assert _PICTURES(standard) == _PICTURES(text)
    rest = standard
    for start, end in markup_spans(text):
        _, found, rest = rest.partition(text[start:end])
        assert found
    if not regex.search(r"[\p{Han}\p{Bopomofo}\p{Co}]", text + poj.to_han(text)):
        assert standard == text


def check_proofreading(text):
    lines, problems = text.split("\n"), poj.check(text)
    for problem in problems:
        assert lines[problem.line - 1][problem.column - 1 :].startswith(problem.text)
        assert problem.suggestion not in ("", problem.text)
        assert len(_DIGITS_IN_A_ROW(problem.suggestion)) <= len(_DIGITS_IN_A_ROW(problem.text))
    check_only_problems_changed(lines, problems, poj.fix(text).split("\n"))


def check_only_problems_changed(lines, problems, mended):
    for number, (old, new) in enumerate(zip(lines, mended, strict=True), 1):
        pieces = list(map(regex.escape, old))
        for one in problems:
            if one.line == number:
                pieces[one.column - 1 : one.column - 1 + len(one.text)] = [None] * len(one.text)
        runs = groupby(pieces, lambda piece: piece is None)
        pattern = "".join(".+?" if is_open else "".join(run) for is_open, run in runs)
        assert regex.fullmatch(pattern, new, regex.DOTALL)
        assert _LAYOUT(new) == _LAYOUT(old)


def check_rewriting(text):
    check_conversion(text)
    check_standardize(text)
    check_proofreading(text)


def check_all(text):
    check_reader(text)
    check_standardize(text)
    check_proofreading(text)
