import csv
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import poj
from poj.reader import load_stages
from poj.reader.language import (
    in_foreign_letters,
    in_other_language,
    language_probabilities,
    text_probabilities,
)
from poj.reader.pipeline import Reader
from poj.tokenizer.language import languages, languages_of
from tests.tokenizer.invariants import FRAGMENTS

HOKKIEN = "阮今仔日欲去看電影，毋過無閒。"
MANDARIN = "我們今天要去看電影，可是沒有空。"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (HOKKIEN, "hokkien"),
        ("阮今仔日欲去看电影", "hokkien"),
        ("Goa2 kin-a2-jit8 beh khi3 khoaN3 tian7-iaN2", "hokkien"),
        ("gua beh khi khuann tian-iann", "hokkien"),
        ("我beh去看Netflix", "hokkien"),
        (MANDARIN, "mandarin"),
        ("我们今天要去看电影", "mandarin"),
        ("這家餐廳的東西真的很 hó-tsia̍h，我們下次還要再來", "mandarin"),
        ("我覺得這個 app 很好用", "mandarin"),
        ("I hate it", "other"),
        ("We chat in the boat.", "other"),
        ("今日は映画を見に行きます", "other"),
        ("Hôm nay tôi đi xem phim", "other"),
        ("wo jintian yao qu kan dianying", "other"),
        ("123 !", "other"),
        ("", "other"),
    ],
)
def test_language(text, name):
    found = poj.language(text)
    assert found.name == name
    assert 1 / 3 <= found.probability <= 1


NEIGHBOURS = [
    "佢今晡日無去學校，在屋下睡目。",
    "禾仔黃了，好割了。",
    "恁仔細，𠊎當中意這隻禮物。",
    "gi11 gim24 bu24 ngid2 mo11 hi55 hog5 gau31",
    "ngaiˇ dongˊ zung i liaˋ zagˋ liˊ vud",
    "Kì kîm-pû-ngit mò hi ho̍k-káu",
    "佢琴日冇返學，喺屋企瞓覺。",
    "政府嘅方案唔係咁容易通過",
    "佢哋唔喺度，听日先返嚟",
    "keoi5 kam4 jat6 mou5 faan1 hok6",
    "néih sihk jó faahn meih a",
    "新製品の販売は四月に開始",
    "Anh ba ăn cơm",
]
BY_EAR = [
    "伊係阮ㄟ老師",
    "阮唔知你佇叨位",
    "嘸人知影阮的心事",
    "這領衫買乎你穿",
    "你甘會擱再返來阮身邊",
    "這間ㄟ麵金賀呷",
    "賊係蝦咪",
    "唔通擱講啊",
]
QUOTING = ["這家的 phở bò 很好吃，湯頭也不錯", "日本朋友一直說おいしい，我們都很開心", "超 nice"]


@pytest.mark.parametrize("text", NEIGHBOURS)
def test_neighbouring_languages_are_other(text):
    assert poj.language(text).name == "other"


@pytest.mark.parametrize("text", BY_EAR)
def test_folk_spelling_is_hokkien(text):
    assert poj.language(text).name == "hokkien"


@pytest.mark.parametrize("text", QUOTING)
def test_a_quoted_word_leaves_a_text_in_its_language(text):
    assert poj.language(text).name == "mandarin"


def written_lines():
    with (Path(__file__).parents[1] / "data" / "languages.csv").open(encoding="utf-8") as rows:
        return list(csv.DictReader(rows))


@pytest.mark.parametrize(
    ("language", "kind", "least"),
    [
        ("other", "hakka", 0.9),
        ("other", "cantonese", 0.85),
        ("hokkien", "lyrics", 0.95),
        ("hokkien", "chat", 0.95),
        ("mandarin", "lyrics", 0.75),  # Many are good Hokkien too.
        ("mandarin", "chat", 0.9),
    ],
)
def test_short_lines_that_no_model_learned_from(language, kind, least):
    rows = [row for row in written_lines() if (row["language"], row["set"]) == (language, kind)]
    names = [one.name for one in languages(row["text"] for row in rows)]
    assert names.count(language) >= least * len(rows) > 0


def test_skipping_the_reader_changes_no_answer():
    texts = [*NEIGHBOURS, *BY_EAR, *QUOTING, *(row["text"] for row in written_lines())]
    texts += ["", "。", "2024", "欲3-4个", "𠢕（gâu）", "<i>阮欲去</i>", "好～\n真好", "哇愛哩"]
    assert list(languages(texts)) == languages_of(poj.Tokenizer().analyze(texts))


def joined(pieces):
    return st.lists(st.sampled_from(pieces), max_size=6).map("".join)


# Only texts of characters and signs can skip the reader, so they get a strategy of their own.
CLAUSES = [HOKKIEN, MANDARIN, *BY_EAR, *NEIGHBOURS[:3], *"好我的無[]{}\\（）#@:.-%1 \n"]


@given(
    st.lists(joined(CLAUSES) | joined(FRAGMENTS) | st.text(), max_size=8),
    st.sampled_from([poj.Tokenizer(), poj.Tokenizer(words={"今仔日": "kin-á-li̍t"}, rejoin=True)]),
)
@example(["{\\阮欲轉去矣}"], poj.Tokenizer())
def test_texts_and_their_analysis_get_the_same_probabilities(texts, tokenizer):
    found = text_probabilities(texts, load_stages(), tokenizer.analyze)
    np.testing.assert_allclose(found, language_probabilities(tokenizer.analyze(texts)), atol=1e-9)


@pytest.mark.parametrize("text", ["好食好食", "好食，貴"])
def test_a_short_remark_that_cantonese_shares_is_hokkien(text):
    assert poj.language(text).name == "hokkien"


def test_a_clear_sentence_in_characters_is_not_read(monkeypatch):
    monkeypatch.delattr(Reader, "read")
    names = [poj.language(text).name for text in (HOKKIEN, MANDARIN, NEIGHBOURS[0])]
    assert names == ["hokkien", "mandarin", "other"]


def test_every_caller_gets_one_verdict():
    texts = [*NEIGHBOURS, *BY_EAR, *QUOTING, HOKKIEN, MANDARIN, "I hate it"]
    found = in_other_language(poj.Tokenizer().analyze([*texts, "👍"])).tolist()
    assert found == [poj.language(text).name == "other" for text in texts] + [False]


def test_foreign_letters_are_those_that_spell_no_syllables():
    texts = ["computer", "e-mail", "ice cream", "king", "tian-nau", "gua beh khi Costco", "電腦"]
    assert in_foreign_letters(poj.Tokenizer().analyze(texts)).tolist() == [True] * 3 + [False] * 4


def test_a_text_is_judged_alike_alone_and_in_a_long_batch():
    rng, analyze = random.Random(0), poj.Tokenizer().analyze
    pool = [*NEIGHBOURS, *BY_EAR, *QUOTING, HOKKIEN, MANDARIN, "", "\n", "İ"]
    texts = ["".join(rng.sample(pool, 2))[: rng.randrange(30)] for _ in range(60)]
    alone = np.vstack([language_probabilities(analyze([text])) for text in texts])
    np.testing.assert_allclose(language_probabilities(analyze(texts * 50)), np.tile(alone, (50, 1)))


@pytest.mark.parametrize(("text", "name"), [(HOKKIEN, "hokkien"), (NEIGHBOURS[0], "other")])
def test_a_long_text_is_in_the_language_of_its_sentences(text, name):
    assert poj.language(text * 2000).name == name


def test_the_command_labels_lines_and_filters_rows(run_poj, tmp_path):
    lines = run_poj("language", stdin=f"{HOKKIEN}\n{MANDARIN}\n").stdout.splitlines()
    assert [line.split("\t")[::2] for line in lines] == [
        ["hokkien", HOKKIEN],
        ["mandarin", MANDARIN],
    ]
    (tmp_path / "a.csv").write_text(f"id,text\n1,{MANDARIN}\n2,{HOKKIEN}\n", encoding="utf-8")
    kept = run_poj("language", "a.csv", "--keep", "hokkien")
    assert (kept.stdout, kept.stderr) == (f"id,text\n2,{HOKKIEN}\n", "Kept 1 of 2.\n")


@pytest.mark.parametrize("command", [["han"], ["romanize"], ["train", "vectors", "-", "-o", "v"]])
def test_commands_say_once_that_their_input_is_not_hokkien(run_poj, command):
    assert run_poj(*command, stdin=f"{MANDARIN}\n" * 300).stderr.count("not Hokkien") == 1
    assert "not Hokkien" not in run_poj(*command, stdin=f"{HOKKIEN}\n" * 9 + MANDARIN).stderr
