import csv
import json

import numpy as np
import pytest

import poj
from poj.corpus.pairs import read_pairs


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(autouse=True)
def table(tmp_path, sentences):
    texts = [*sentences, "", "Tsit tshut tiān-iánn ê kio̍k-tsîng tsin tsing-tshái!"]
    write_csv(tmp_path / "texts.csv", [("id", "text"), *zip("abcdefg", texts, strict=True)])


@pytest.mark.slow
def test_index_then_search(run_poj):
    assert "7 texts" in run_poj("index", "texts.csv", "-o", "index").stdout
    (best,) = json.loads(run_poj("search", "dog", "index", "-k", 1, "--json").stdout)
    assert (best["index"], best["id"], best["text"]) == (3, "d", "阮兜的狗仔規暝咧吠。")
    shown = run_poj("search", "dog", "texts.csv").stdout
    assert shown == run_poj("search", "index", "dog").stdout
    assert shown.split("\n")[0].split() == ["index", "score", "passage", "id"]
    assert run_poj("search", "zzqqxx", "index").returncode == 1


@pytest.mark.slow
def test_whole_files_are_named_in_the_results(run_poj, tmp_path, sentences):
    (tmp_path / "articles").mkdir()
    for name, lines in {"one": sentences[:2], "two": sentences[2:]}.items():
        (tmp_path / "articles" / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
    results = json.loads(run_poj("search", "train", "articles", "--whole-files", "--json").stdout)
    assert [one["file"][-7:] for one in results] == ["two.txt", "one.txt"]


@pytest.mark.slow
def test_embed_writes_a_row_for_each_line(run_poj, tmp_path):
    run_poj("embed", "-o", "vectors.npy", stdin="電影\n\nlo̍h-hōo\n")
    assert np.array_equal(np.load(tmp_path / "vectors.npy"), poj.embed(["電影", "", "lo̍h-hōo"]))


@pytest.mark.slow
def test_duplicates_show_both_rows(run_poj, tmp_path):
    run_poj("duplicates", "texts.csv", "-o", "repeats.csv")
    (row,) = read_csv(tmp_path / "repeats.csv")
    assert (row["id"], row["original_id"]) == ("g", "b")


@pytest.mark.slow
def test_cluster_writes_every_row_with_its_group(run_poj, tmp_path):
    assert "電影" in run_poj("cluster", "texts.csv", "-k", 5, "-o", "groups.csv").stdout
    groups = {row["id"]: row["cluster"] for row in read_csv(tmp_path / "groups.csv")}
    assert [groups[name] for name in "bgf"] == ["0", "0", ""]


@pytest.mark.slow
def test_train_then_search_with_it(run_poj, tmp_path, orders):
    write_csv(tmp_path / "pairs.csv", [("question", "answer"), *orders])
    assert "before" in run_poj("train", "embedder", "pairs.csv", "-o", "model").stdout
    found = run_poj("search", "quindle", "--model", "model", "-k", 1, stdin="肉粽\n蚵仔煎\n豆花\n")
    assert "蚵仔煎" in found.stdout


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ([("id", "答案", "問題"), ("1", "佇遮", "佇佗")], (None, None)),
        ([("hokkien", "mandarin"), ("佇佗", "佇遮")], (None, None)),
        ([("佇佗", "佇遮")], (None, None)),
        ([("x", "y", "z"), ("佇遮", "1", "佇佗")], ("z", "x")),
    ],
)
def test_the_columns_of_pairs_are_found(tmp_path, rows, columns):
    write_csv(tmp_path / "pairs.csv", rows)
    assert read_pairs(tmp_path / "pairs.csv", *columns) == [("佇佗", "佇遮")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["embed", "texts.csv", "-o", "vectors.csv"], ".npy"),
        (["search", "dog", "texts.csv", "-o", "texts.csv"], "overwrite"),
        (["index", "texts.csv", "-o", "texts.csv"], "overwrite"),
        (["search", "dog", "missing"], "no file"),
        (["train", "embedder", "movie-reviews", "-o", "model"], "--query-column"),
    ],
)
@pytest.mark.slow
def test_mistakes_are_named(run_poj, arguments, message):
    result = run_poj(*arguments)
    assert result.returncode == 2
    assert message in result.stderr


ASKED = [(f"請問第{n}班車幾點欲開？", f"第{n}班車下晡{n}點開。") for n in range(1, 8)]
NAMED = [
    (han, english)
    for han, english in zip(
        "狗貓牛馬魚雞", ["dog", "cat", "cow", "horse", "fish", "hen"], strict=True
    )
]


@pytest.mark.parametrize(
    ("header", "pairs"),
    [
        ([("source", "target")], ASKED),
        ([("客人講的", "按怎應")], ASKED),
        ([("left", "right")], ASKED),
        ([("lemma", "gloss")], NAMED),
        ([], ASKED),
        ([], NAMED),
    ],
)
def test_a_header_of_any_names_is_no_pair(tmp_path, header, pairs):
    write_csv(tmp_path / "pairs.csv", header + pairs)
    assert read_pairs(tmp_path / "pairs.csv") == pairs


def test_a_first_row_in_doubt_is_named(tmp_path, caplog):
    write_csv(tmp_path / "pairs.csv", NAMED)
    read_pairs(tmp_path / "pairs.csv")
    assert "'狗', 'dog', for a pair" in caplog.text


@pytest.mark.slow
def test_the_trainer_takes_a_tables_path(tmp_path, orders):
    write_csv(tmp_path / "pairs.csv", [("order", "dish"), *orders])
    assert poj.train_embedder(tmp_path / "pairs.csv", epochs=1).training["pairs"] == len(orders)


@pytest.mark.slow
def test_cluster_keeps_the_names_order_and_cells_of_the_columns(run_poj, tmp_path):
    rows = [["id", "tailo", "han"], ["1", "tsin hó", "真好"], ["2", "", "歹看"]]
    write_csv(tmp_path / "scripts.csv", rows)
    run_poj("cluster", "scripts.csv", "-o", "groups.csv")
    written = read_csv(tmp_path / "groups.csv")
    assert list(written[0]) == [*rows[0], "cluster", "cluster_name"]
    assert [list(row.values())[:3] for row in written] == rows[1:]
