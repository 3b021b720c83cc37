"""Whatever rows and cells are empty, positions and output rows are those of the input."""

import csv
import json
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from typer.testing import CliRunner

import poj
from poj.cli import make_app
from poj.corpus import read_table

COLUMNS = ["file", "text", "label"]
FILM, RAIN, MISSPELT = "電影真好看", "落大雨\n閣透風", "tsiáh-pn̄g"
APP = make_app()

texts = st.sampled_from([FILM, RAIN, MISSPELT, "", "", "\n"])
rows = st.tuples(st.sampled_from(["a.txt", ""]), texts, st.sampled_from(["neutral", ""])).map(list)
tables = st.lists(rows | st.just(["", "", ""]) | st.just([]), max_size=8).map(
    lambda table: [*table, ["z", FILM, "negative"]]
)
suffixes = st.sampled_from(["csv", "tsv", "xlsx", "jsonl"])


def save(path, table):
    if path.suffix == ".xlsx":
        book = Workbook()
        for row in [COLUMNS, *table]:
            book.active.append([cell or None for cell in row])
        book.save(path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            file.writelines(json.dumps(dict(zip(COLUMNS, r, strict=False))) + "\n" for r in table)
        else:
            mark = "," if path.suffix == ".csv" else "\t"
            csv.writer(file, delimiter=mark).writerows([COLUMNS, *table])
    return path


def run(*arguments):
    return CliRunner().invoke(APP, list(map(str, arguments)), catch_exceptions=False).stdout


def records(*arguments):
    Path("out.json").unlink(missing_ok=True)
    run(*arguments, "-o", "out.json")
    return json.loads(Path("out.json").read_bytes())


def cells(row):
    return [(cell or "").strip() for cell in [*row, "", "", ""][:3]]


def own_cells(found):
    return [cells([one[name] for name in COLUMNS]) for one in found]


def places(table, *wanted):
    return [at for at, row in enumerate(table) if cells(row)[1] in wanted]


def repeats(table):
    return sorted(at for text in (FILM, RAIN, MISSPELT) for at in places(table, text)[1:])


@given(tables, suffixes)
@example([["", "\n", ""], [], ["", RAIN, ""], [], ["z", FILM, ""]], "csv")
def test_a_table_is_read_row_for_row(table, suffix):
    with TemporaryDirectory() as folder:
        found = read_table(save(Path(folder, f"in.{suffix}"), table))
    named = [dict(zip(found.columns, row, strict=True)) for row in found.rows]
    assert own_cells(named) == list(map(cells, table))
    assert [text.strip() for text in found.texts] == [cells(row)[1] for row in table]
    assert len(set(map(id, found.rows))) == len(table)


@given(tables, suffixes)
def test_labelled_texts_know_their_rows(table, suffix):
    with TemporaryDirectory() as folder:
        data = poj.read_labelled(save(Path(folder, f"in.{suffix}"), table))
    kept = {at: row[1:] for at, row in enumerate(map(cells, table), 1) if all(row[1:])}
    assert dict(zip(data.rows, map(list, zip(*data[:2], strict=True)), strict=True)) == kept


@pytest.mark.slow
@settings(max_examples=6)
@given(tables, suffixes)
def test_output_rows_are_the_inputs(table, suffix):
    with TemporaryDirectory() as folder, chdir(folder):
        path, expected = save(Path(f"in.{suffix}"), table), list(map(cells, table))
        for command in "tokenize", "han", "language", "convert", "romanize", "classify", "cluster":
            assert own_cells(records(command, path)) == expected, command
        assert run("tokenize", path).count("\n") == len(table)
        run("embed", path, "-o", "out.npy")
        assert np.load("out.npy").any(axis=1).tolist() == [bool(row[1]) for row in expected]
        kept = [row for at, row in enumerate(expected) if at not in repeats(table)]
        assert own_cells(records("duplicates", path, "--drop")) == kept


@pytest.mark.slow
@settings(max_examples=6)
@given(tables, suffixes)
def test_positions_are_the_inputs(table, suffix):
    with TemporaryDirectory() as folder, chdir(folder):
        path, films = save(Path(f"in.{suffix}"), table), places(table, FILM)
        assert [one["index"] for one in records("duplicates", path)] == repeats(table)
        assert [one.index for one in poj.Index(path).duplicates()] == repeats(table)
        run("index", path, "-o", "saved")
        hits = records("search", FILM, "saved", "-k", len(films))
        assert sorted(one["index"] for one in hits) == films
        assert [one["line"] - 1 for one in records("concordance", "電影", path)] == films
        assert [one["line"] - 1 for one in records("check", path)] == places(table, MISSPELT)
        mistakes = json.loads(run("evaluate", path, "--json"))["mistakes"]
        assert len(table) in [one["row"] for one in mistakes]
        assert all(table[one["row"] - 1][1:] == [one["text"], one["label"]] for one in mistakes)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("text,n\na,1\n,\n", ["a", ""]),
        ("text,n\na,1\n\n\n", ["a"]),
        ('text\na\n\nb\n""\n', ["a", "", "b", ""]),
        ("\ntitle\n\ntext,n\n,\na,1\n", ["", "a"]),
        ("text,n\na,1\ntext,n\nb,2\n", ["a", "", "b"]),
        ("text,n\n" + ",\n" * 300 + "a,1\n", [""] * 300 + ["a"]),
    ],
)
def test_what_counts_as_a_row(tmp_path, content, expected):
    (tmp_path / "in.csv").write_text(content)
    assert read_table(tmp_path / "in.csv").texts == expected


def test_with_several_files_a_result_has_its_row_in_its_own(tmp_path):
    first = save(tmp_path / "a.csv", [["x", RAIN, ""]])
    second = save(tmp_path / "b.csv", [[], ["y", FILM, ""]])
    (hit,) = poj.Index([first, second]).search(FILM, 1)
    assert hit.columns == {"file": "y", "label": "", "file_2": str(second), "row": 2}


def test_lines_without_their_repeats_stay_lines(tmp_path):
    (tmp_path / "in.txt").write_text("電影真好看\n\ntiān-iánn tsin hó-khuànn\n落雨\n", "utf-8")
    assert run("duplicates", tmp_path / "in.txt", "--drop") == "電影真好看\n\n落雨\n"


def test_a_frame_with_two_columns_of_one_name_is_refused():
    with pytest.raises(poj.InputError, match="several columns named 'id'"):
        poj.Index(pd.DataFrame([[1, FILM, 2]], columns=["id", "text", "id"]))


def test_a_position_names_its_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    book = Workbook()
    for sheet, text in (book.active, RAIN), (book.create_sheet("B"), FILM + MISSPELT):
        for row in ["text"], [None], [text]:
            sheet.append(row)
    book.save("in.xlsx")
    for command in ["concordance", "電影"], ["check"]:
        (found,) = records(*command, "in.xlsx", "--sheet", "*")
        assert (found["file"], found["line"]) == ("in.xlsx[B]", 2)
