"""Hokkien typed by ear or with Mandarin's characters, and `standardize`."""

import csv
import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import poj
from poj.inspect import concordance
from poj.reader.learned.folk import FolkModel
from poj.reader.learned.hashing import BOUNDARY
from poj.reader.learned.noisy_channel import Lattice, best_paths
from poj.reader.stages import load_stages
from poj.reader.units import points_of

with (Path(__file__).parents[1] / "data" / "folk.csv").open(encoding="utf-8") as file:
    LINES = list(csv.DictReader(file))
SYLLABLES = poj.Tokenizer(unit="syllable")


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("哇係台灣郎", "我是台灣人"),
        ("送乎你", "送予你"),
        ("想要問伊", "想欲問伊"),
        ("安ㄋㄟ甘賀", "按呢敢好"),
        ("這係挖ㄟ", "這是我的"),
        ("這家真的母湯，下次不來", "這家真的毋通，下次不來"),
        ("這家店的滷肉飯真的五告厚呷", "這家店的滷肉飯真的有夠好食"),
    ],
)
def test_every_view_is_the_standard_spelling_s(typed, standard):
    assert poj.tokenize(typed) == poj.tokenize(standard)
    assert poj.lemmatize(typed) == poj.lemmatize(standard)
    assert np.allclose(poj.embed([typed]), poj.embed([standard]))


def test_standard_text_is_not_searched(monkeypatch):
    searched = []
    decode = FolkModel.decode
    monkeypatch.setattr(FolkModel, "decode", lambda *given: searched.append(1) or decode(*given))
    for line in LINES:
        SYLLABLES.analyze([line["standard"]])
    assert len(searched) < len(LINES) / 10


@pytest.mark.parametrize(("typed", "standard"), [("攏洗", "攏是"), ("到陣", "鬥陣")])
def test_a_listed_spelling_needs_little_from_the_gate(typed, standard):
    assert poj.standardize(typed) == standard


def test_the_screen_suspects_the_borrowed_character_alone():
    suspects = load_stages().folk.screen.suspects(points_of("\n送乎你\n送予你，OK\n"))
    assert suspects.nonzero()[0].tolist() == [1]


def test_a_headword_alone_is_not_taken_for_a_folk_spelling():
    assert poj.standardize("八斗子") == "八斗子"
    assert poj.tokenize("甘\n抹\n个") == ["kam", "buah", "ê"]


def test_only_the_borrowed_character_gains_by_a_change():
    model = load_stages().folk
    gains = model.single_gains(model.alphabet(points_of("想要問伊\n想欲問伊\n")))
    assert gains.nonzero()[0].tolist() == [1]


@pytest.mark.parametrize(("kind", "least"), [("lyrics", 0.85), ("by-ear", 0.9), ("mixed", 0.8)])
def test_most_lines_are_read_wholly_right(kind, least):
    rows = [row for row in LINES if row["set"] == kind]
    right = sum(SYLLABLES(row["typed"]) == SYLLABLES(row["standard"]) for row in rows)
    assert right >= least * len(rows)


def test_what_users_see_keeps_the_writer_s_characters():
    text = "哩甲霸沒？挖ㄟ車"
    tokens = poj.Tokenizer().tokens(text)
    assert "".join(token.text for token in tokens) == text
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert poj.to_han(text) == text
    assert poj.Tokenizer(han="keep")("哩甲霸沒") == ["哩", "甲霸", "沒"]


def test_a_concordance_finds_a_folk_spelling():
    hits = concordance("毋通", ["安捏母湯喔", "薑母湯很好喝"])
    assert [hit.text for hit in hits] == ["母湯"]


def test_folk_spelling_is_hokkien():
    names = [poj.language(row["typed"]).name for row in LINES if row["set"] != "mixed"]
    assert names.count("hokkien") >= 0.9 * len(names)


@pytest.mark.parametrize(
    "text",
    [
        "他不知道我們要去哪裡吃飯。",
        "今天金價又漲了，黑白照片也很貴。",
        "老闆說這個要給你。",
        "伊愛食甲飽才欲去。",
        "我的個人意見是按呢。",
        "佢毋係𠊎个朋友",
        "佢係我嘅朋友，我哋一齊食飯。",
        "東京大学の学生です。",
        "We are going home, OK?",
        "",
    ],
)
def test_standard_hokkien_and_other_languages_stay(text):
    assert poj.standardize(text) == text


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("挖謀吉啊", "我無錢啊"),
        ("这齣电影真好看，阮欲閣看", "這齣電影真好看，阮欲閣看"),
        ("阮的腳真疼", "阮的跤真疼"),
        ("Lí tsia̍h-pá--buē?", "你食飽未？"),
        ('I kóng: "Tsin hó!" (tsin--ê)', "伊講：「真好！」（真的）"),
        ("伊嘸知 ê 代誌", "伊毋知的代誌"),
        ("伊開 3.5 箍, 去 a.b.com 買 :)", "伊開 3.5 箍，去 a.b.com 買 :)"),
        ("哇愛台灣，哇係台灣郎", "我愛臺灣，我是臺灣人"),
        ("哇姓郎", "我姓郎"),
        ("好 哇知影", "好 我知影"),
        ("好 哇係台灣郎 哩甲霸沒", "好 我是臺灣人 你食飽未"),
        ("母 湯", "毋 通"),
        ("哇 係 台灣 郎", "我 是 臺灣 人"),
        ("賀先生哩賀", "賀先生你好"),
        ("伊真𠢕（gâu）讀冊", "伊真𠢕（gâu）讀冊"),
        ("\ue701兜真遠", "𪜶兜真遠"),
        ('<a href="台灣.html">阮欲轉去台灣</a>', '<a href="台灣.html">阮欲轉去臺灣</a>'),
        ("[阮欲轉去台灣](台灣.html)", "[阮欲轉去臺灣](台灣.html)"),
        ("阮攏佇 https://a.tw/台灣?q=腳 買物件", "阮攏佇 https://a.tw/台灣?q=腳 買物件"),
        ("來www.a.tw看,好無?", "來www.a.tw看，好無？"),
        ("哩賀\r\n\r\n  五告讚", "你好\r\n\r\n  有夠讚"),
    ],
)
def test_standardize(text, standard):
    assert poj.standardize(text) == standard


def test_the_user_s_words_are_not_respelt():
    tokenizer = poj.Tokenizer(words={"金賀": "kim-hō"})
    assert tokenizer("金賀公司五告讚")[0] == "kim-hō"
    assert tokenizer.standardize("金賀公司五告讚") == "金賀公司有夠讚"


def test_a_line_reads_the_same_alone_and_in_a_batch():
    rng = random.Random(0)
    pieces = [row["typed"] for row in LINES] + ["，", "ㄟ", " ", "OK", "3", "hó", "他們很好"] * 20
    texts = ["".join(rng.choices(pieces, k=rng.randrange(1, 14))) for _ in range(150)]
    tokenizer = poj.Tokenizer()
    assert list(tokenizer.tokenize_all(texts)) == list(map(tokenizer, texts))
    assert list(tokenizer.standardize_all(texts)) == list(map(poj.standardize, texts))


def test_a_romanised_line_is_standardized_alike_beside_characters():
    texts = ["哇係 li", "@ta\xad", "Guá sènn Tân"]
    assert list(poj.Tokenizer().standardize_all(texts)) == list(map(poj.standardize, texts))


def test_zhuyin_alone_is_not_respelt_beside_a_line_of_characters():
    assert next(poj.Tokenizer().tokenize_all(["ㄟ ㄟ", "好食"])) == ["ㄟ", "ㄟ"]


def test_a_long_run_is_read_in_pieces():
    assert poj.standardize("哩甲霸沒" * 500).count("食飽") > 400


def test_the_search_finds_the_best_of_all_paths():
    folk, options = load_stages().folk, ["我哇", "是係", "台", "灣", "人郎", "\n"]
    symbols = folk.alphabet(points_of("".join(options)))
    bounds = np.cumsum([0, *map(len, options)])
    lattice = Lattice(bounds, symbols, np.zeros(len(symbols)), np.zeros(len(symbols), bool))
    (score,), path = best_paths(lattice, np.array([len(options)]), folk.hokkien)
    every = [folk.alphabet(points_of("".join(one))) for one in product(*options)]
    scores = [folk.hokkien.log_probabilities(one).sum() for one in every]
    assert score == pytest.approx(max(scores))
    assert symbols[path].tolist() == every[np.argmax(scores)].tolist()
    assert symbols[path][-1] == BOUNDARY
