"""Scoring vectors on rated pairs and analogies, from tables and from gensim's formats."""

import json

import pytest

import poj
from poj.corpus import write_table
from poj.corpus.files import File
from poj.vectors import evaluate_analogies, evaluate_similarity, read_analogies, read_rated_pairs
from poj.vectors.evaluation.tasks import task_of

PAIRS = [("電影", "hì", 9.0), ("tian7-iaN2", "電視", 7.5), ("飯", "電影", 0.0)]
QUESTION = "電影", "hì", "飯", "食飯"


@pytest.fixture
def written(tmp_path):
    def write(text, name="test.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", "{0}\t{1}\t{2}"),
        ("", "{0} {1} {2}"),
        ("# Word 1\tWord 2\tHuman (mean)\n", "{0}\t{1}\t{2}"),
        ("first,second,score\n", "{0},{1},{2}"),
        ("id,Rating,Word 1,Word 2,note\n", "7,{2},{0},{1},"),
        ("word1\tword2\tPOS\tSimLex999\n", "{0}\t{1}\tN\t{2}"),
    ],
)
def test_rated_pairs_are_recognised_and_read(written, head, row):
    path = written(head + "".join(row.format(*pair) + "\n" for pair in PAIRS))
    assert task_of(File(path)) == "pairs"
    assert read_rated_pairs(path) == PAIRS


def test_a_workbook_keeps_a_rating_of_zero(tmp_path):
    write_table(["first", "second", "score"], PAIRS, tmp_path / "pairs.xlsx", "xlsx")
    assert read_rated_pairs(tmp_path / "pairs.xlsx") == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        ": the same\n電影 hì 飯 食飯\n",
        "relation,a,b,c,d\nthe same,電影,hì,飯,食飯\n",
        "d\tc\tb\ta\tcategory\n食飯\t飯\thì\t電影\tthe same\n",
    ],
)
def test_analogies_are_recognised_and_read(written, text):
    assert task_of(File(written(text))) == "analogies"
    assert read_analogies(written(text)) == [(*QUESTION, "the same")]


@pytest.mark.parametrize(
    "text",
    [
        "text,label,stars\n真好看,positive,5\n",
        "真好看,positive,5\n歹看,negative,1\n讚,positive,4\n袂䆀,positive,4\n",
        "1,真好看,5\n2,歹看,1\n",
        "電影 戲 影片 影戲\n",
        "",
    ],
)
def test_other_files_are_not_taken_for_them(written, text):
    assert task_of(File(written(text))) is None


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_rated_pairs, "電影,戲,3\n電影,飯,nan\n"),
        (read_rated_pairs, "first,second,score\n電影,戲,high\n"),
        (read_rated_pairs, "電影,戲,3\n電影,4\n"),
        (read_analogies, ": films\n電影 戲 飯\n"),
    ],
)
def test_a_bad_line_is_named(written, read, text):
    with pytest.raises(poj.InputError, match="Line 2"):
        read(written(text))


@pytest.mark.parametrize("first", ["狗,貓,7.O", "狗,貓,", "狗,,7"])
def test_a_bad_first_pair_is_not_taken_for_a_header(written, first):
    assert read_rated_pairs(written("甲,乙,評分\n電影,戲,3\n")) == [("電影", "戲", 3)]
    with pytest.raises(poj.InputError, match="Line 1"):
        read_rated_pairs(written(f"{first}\n電影,戲,3\n"))


def test_correlations_are_those_of_gensim(vectors, written):
    rated = [("hì", "pn̄g", 1), ("hì", "tiān-sī", 3), ("kong", "si", 2), ("zzzz", "hì", 5)]
    path = written("".join("{}\t{}\t{}\n".format(*pair) for pair in rated))
    pearson, spearman, _ = vectors.to_gensim().evaluate_word_pairs(path, case_insensitive=False)
    score = evaluate_similarity(vectors, read_rated_pairs(path))
    assert score == pytest.approx((4, 3, spearman.statistic, pearson.statistic), abs=1e-5)


def test_too_few_pairs_give_no_correlation(vectors):
    with pytest.raises(poj.InputError, match="2 of 3 pairs"):
        evaluate_similarity(vectors, [*PAIRS[:2], ("zzzz", "hì", 1)])


def test_relations_count_alike_and_an_unknown_word_is_a_miss(vectors):
    wrong, unknown = (*QUESTION[:3], "kong", "two"), ("zzzz", *QUESTION[1:], "two")
    score = evaluate_analogies(vectors, [(*QUESTION, "one"), wrong, unknown], k=1)
    assert score[:5] == (3, 2, 1, 0.5, 0.5)
    assert score.relations == [("one", 1, 1, 1, 1), ("two", 2, 1, 0, 0)]


@pytest.mark.slow
def test_the_command_tells_the_files_apart(vectors, written, run_poj, tmp_path):
    def score(text, *flags):
        arguments = written(text), "--model", tmp_path / "model", "--json", *flags
        return json.loads(run_poj("evaluate", *arguments).stdout)

    vectors.save(tmp_path / "model")
    assert score("電影,戲\nzzzz,戲\n")["hit_rate"] == 0.5
    assert score("電影\t戲\t9\n電影\t電視\t7\n電影\t飯\t0\n")["spearman"] == pytest.approx(1)
    assert score(": meals\n電影 戲 飯 食飯\n")["relations"][0]["relation"] == "meals"
    assert score("電影 戲 飯 食飯\n", "--analogies")["first"] == 1
