import io
import json
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poj.corpus import (
    TABLE_FORMATS,
    Labelled,
    clean_labelled,
    files,
    read_labelled,
    read_lines,
    read_table,
    write_table,
)
from poj.errors import InputError

CLEAN = Labelled(["真好看, 讚", "歹看", "好"], ["pos", "neg", "pos"], rows=[1, 2, 3])


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return path

    return save


def workbook(path, **worksheets):
    book = openpyxl.Workbook()
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950"])
@pytest.mark.parametrize(
    "text",
    [
        'text,label\n"真好看, 讚",pos\n歹看,neg\n好,pos',
        "sep=;\r\nText;Label\r\n真好看, 讚;pos\r\n;\r\n\r\n歹看;neg\r\n好; POS \r\n",
        'Reviews,,\n\n,評論,類別\n0,"真好看, 讚",pos\n1,歹看,neg\n2,好,pos\n',
        "label\t貼文\npos\t真好看, 讚\nneg\t歹看\nlabel\t貼文\npos\t好\n",
        'id, review_text, kind,\n1, "真好看, 讚", pos,\n2, 歹看, neg,\n3, 好, pos,\n',
        'han,tailo,stars,label\n甲,"真好看, 讚",5,pos\n乙,歹看,1,neg\n丙,好,4,pos\n',
    ],
)
def test_csv_as_people_save_it(saved, text, encoding):
    assert read_labelled(saved("a.csv", text, encoding))[:2] == CLEAN[:2]


def test_json_lines_and_arrays(saved):
    records = [{"text": text, "label": label} for text, label in zip(*CLEAN[:2], strict=True)]
    assert read_labelled(saved("a.jsonl", "\n\n".join(map(json.dumps, records)))) == CLEAN
    assert read_labelled(saved("a.json", json.dumps(records, indent=1))) == CLEAN


def test_a_late_json_key_is_kept(saved):
    table = read_table(saved("a.jsonl", '{"text": "a"}\n' * 99 + '{"n": 1, "text": "b"}'))
    assert (table.columns, table.rows[0], table.rows[-1]) == (["text", "n"], ["a", None], ["b", 1])


def test_workbooks(tmp_path, monkeypatch):
    rows = [["影評"], [], [None, "text", "label"], [None, "好", 5, "note"], [None, 101, 5.0]]
    path = workbook(tmp_path / "a.xlsx", notes=[["Collected in May"]], data=rows)
    assert read_labelled(path) == Labelled(["好", "101"], ["5", "5"], rows=[1, 2])
    assert read_table(path).rows == [["好", 5, "note"], [101, 5, None]]
    with pytest.raises(InputError, match="'may', 'june'"):
        read_table(workbook(tmp_path / "b.xlsx", may=rows, june=rows))
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_table(path)


def test_quotes(saved):
    assert read_table(saved("a.csv", 'text,n\r\n"a\r\n\r\n""b""",1\r\n')).texts == ['a\n\n"b"']
    unquoted = 'text\tn\n"Hó," i kóng\t1\n"open\t2\nlast\t3\n'
    assert read_table(saved("a.tsv", unquoted)).texts == ['"Hó," i kóng', '"open', "last"]


def test_one_column_and_no_header(saved):
    assert read_table(saved("a.csv", "text\nhó, tsán\nbái\n")).texts == ["hó, tsán", "bái"]
    assert read_table(saved("b.csv", "hó\nbái\n")).texts == ["hó", "bái"]
    assert read_table(saved("c.txt", "text\n\nbái\n")).texts == ["text", "", "bái"]
    headless = saved("d.csv", "pos,hó\nneg,bái\ncomment,bô\n")
    labels = read_labelled(headless, text_column="2", label_column="1").labels
    assert labels == ["pos", "neg", "comment"]


def test_long_cells_and_rows_without_text_are_kept(saved):
    path = saved("a.csv", f"id,text\n1,{'a' * 200_000}\n2,\n")
    assert list(map(len, read_lines(path))) == [200_000, 0]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "text,label\na,pos\nb, c,neg\n", "a.csv, line 3: this row has 3 cells"),
        ("a.csv", 'text,label\n"a\nb",pos\n"c,neg\nd,pos\n', "line 4: a quoted cell"),
        ("a.csv", "review,comment,label\na,b,pos\n", "'review', 'comment', 'label'.*--text-column"),
        ("a.csv", "text,genre,stars\na,b,5\n", "--label-column"),
        ("a.csv", "id,label,stars\n1,pos,5\n", "--text-column"),
        ("a.csv", "hó,pos\nbái,neg\n", "by number if there is no header"),
        ("a.csv", "text,label\n", "has no rows"),
        ("a.csv", "text,label\na,\n", "No row has both"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: this is not valid JSON"),
        ("a.jsonl", '{"text": "\\ud800"}', "line 1: this is not valid JSON"),
        ("a.jsonl", '{"text": ["a"]}', "line 1: the text is a list"),
        ("a.jsonl", '{"text": "a", "label": ["x", "y"]}', "not one value"),
        ("a.xlsx", "text,label\n", "cannot be read as a workbook"),
    ],
)
def test_bad_tables_are_explained(saved, name, text, message):
    with pytest.raises(InputError, match=message):
        read_labelled(saved(name, text))


def test_columns_by_option(saved):
    path = saved("a.csv", "甲,乙,丙\nhó,x,pos\n")
    assert read_labelled(path, text_column="甲", label_column="丙") == Labelled(
        ["hó"], ["pos"], rows=[1]
    )
    with pytest.raises(InputError, match=r"no column '丁'.*'甲', '乙', '丙'"):
        read_labelled(path, text_column="丁")


def test_a_folder_per_label(saved, tmp_path):
    for name in ["train/neg/1.txt", "train/pos/1.txt"]:
        saved(name, "a\nb\n")
    assert read_labelled(tmp_path / "train").labels == ["neg", "neg", "pos", "pos"]
    saved("train/pos/2.txt", "")
    assert read_labelled(tmp_path / "train")[:4] == (["a\nb"] * 2, ["neg", "pos"], 1, 0)
    with pytest.raises(InputError, match="holds splits"):
        read_labelled(tmp_path)


def test_labels_in_memory():
    labels = ["Good", "Good", " good.", 5, np.float32(5), "5.0", "nan", np.nan, pd.NA, "N/A", "x"]
    cleaned = clean_labelled(["a"] * 10 + [None], labels)
    assert cleaned.labels == ["Good"] * 3 + ["5"] * 3 + ["nan"]
    assert cleaned.skipped_note == "Skipped 1 row with no text and 3 rows with no label."
    assert clean_labelled(["a"], ["GOOD"], known_labels=["Good"]).labels == ["Good"]
    with pytest.raises(InputError, match="2 texts and 1 labels"):
        clean_labelled(["a", "b"], ["x"])


FORMULAS = ["=1+1", "+886 2", "--ah", "@lí", "\t=A1"]


def test_formulas_stay_text(tmp_path):
    stream = io.StringIO()
    write_table(["=a"], [[cell] for cell in [*FORMULAS, -1.5, "-2"]], stream)
    assert stream.getvalue().split("\n") == [f"'{c}" for c in ["=a", *FORMULAS]] + [
        "-1.5",
        "-2",
        "",
    ]
    write_table(["text"], [[cell] for cell in [*FORMULAS, np.int64(-1)]], tmp_path / "a.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"][1:]
    assert [(c.value, c.data_type) for c in cells] == [(c, "s") for c in FORMULAS] + [(-1, "n")]


def test_repeated_column_names_lose_nothing():
    stream = io.StringIO()
    write_table(["label", "label"], [["好", float("nan")]], stream, "jsonl")
    assert stream.getvalue() == '{"label": "好", "label_2": null}\n'


def test_a_failed_write_keeps_the_old_file(saved, tmp_path):
    path = saved("a.xlsx", "old")
    with pytest.raises(InputError, match="Row 2 has a cell"):
        write_table(["text"], [["a" * 40_000]], path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.parametrize("suffix", TABLE_FORMATS)
@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text('a好,;|"\t\n \x07_').map("ê{}ê".format), max_size=4))
def test_written_tables_read_back(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"round.{suffix}"
    write_table(["id", "text"], list(enumerate(texts)), path)
    assert read_table(path).texts == texts


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_a_list_in_a_cell_may_hold_dates_and_numpy_numbers(tmp_path, suffix):
    path = tmp_path / f"out.{suffix}"
    write_table(["text", "more"], [["好", [np.int64(1), date(2024, 1, 5)]]], path)
    cell = read_table(path).rows[0][1]
    assert (cell if suffix == "jsonl" else json.loads(cell)) == [1, "2024-01-05"]
