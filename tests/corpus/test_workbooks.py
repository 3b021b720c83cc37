from datetime import UTC, date, datetime
from pathlib import Path

import openpyxl
import pytest
from typer.testing import CliRunner

from poj import Index, InputError, read_labelled
from poj.cli import make_app
from poj.corpus import read_table, write_table
from poj.corpus.columns import TEXT
from poj.corpus.files import File
from poj.corpus.sheet_xml import hidden_rows
from poj.corpus.workbooks import workbook_rows


@pytest.fixture
def saved(tmp_path):
    def save(rows, edit=lambda sheet: None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        edit(book.active)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return save


def test_merged_labels_fill_down(saved):
    rows = [["label", "text"], ["pos", "a"], [None, "b"], [None, None], [None, "c"]]
    data = read_labelled(saved(rows, lambda sheet: sheet.merge_cells("A2:A4")))
    assert data == (["a", "b"], ["pos", "pos"], 1, 1, [1, 2])


def test_error_cells_are_empty(saved, tmp_path):
    rows = [["text", "label"], ["a", "pos"], ["b", "#REF!"], ["#DIV/0!", "neg"]]
    write_table(rows[0], rows[1:], tmp_path / "a.csv")
    for path in (saved(rows), tmp_path / "a.csv"):
        assert read_labelled(path) == (["a"], ["pos"], 1, 1, [1])


@pytest.mark.parametrize("row", [["=B2", "pos"], ["a", '=IF(1<2,"x","y")']])
def test_a_needed_formula_without_its_value_is_refused(saved, row):
    with pytest.raises(InputError, match="has no stored value"):
        read_labelled(saved([["text", "label"], row]))


def test_any_other_formula_is_kept_as_text(saved, caplog):
    assert read_table(saved([["text", "n"], ["a", "=LEN(A2)"]])).rows == [["a", "=LEN(A2)"]]
    assert "B2 have no stored value" in caplog.text


def test_a_hidden_sheet_is_named_and_can_be_chosen(saved, caplog):
    def hide_another(sheet):
        other = sheet.parent.create_sheet("old")
        other.append(["b"])
        other.sheet_state = "hidden"

    path = saved([["text"], ["a"]], hide_another)
    assert read_table(path).texts == ["a"]
    assert "and not 'old'" in caplog.text
    assert read_table(path, sheet="OLD").texts == ["b"]
    with pytest.raises(InputError, match="Its sheets are 'Sheet', 'old'"):
        read_table(path, sheet="new")


def test_a_far_stray_cell_is_read_without_the_room_up_to_it(saved):
    def stray(sheet):
        sheet["XFD2999"] = "x"
        sheet.merge_cells("D2:D3")

    path = saved([["text", None, None, "n"], ["a", None, None, 1], ["b", None, "=A3"]], stray)
    assert {len(row) for _, row in workbook_rows(File(path), [TEXT])} == {4}
    rows = read_table(path).rows
    assert rows[:2] == [["a", None, 1, None], ["b", "=A3", 1, None]]
    assert rows[-1] == [None, None, None, "x"]


def test_a_sheet_that_is_both_tall_and_wide_is_refused(saved):
    with pytest.raises(InputError, match="spans over"):
        read_table(saved([["text", *range(99)]], lambda sheet: sheet.cell(1_000_000, 1, "x")))


def test_hidden_columns_stay_out_of_an_index_but_not_out_of_the_table(tmp_path, caplog):
    path = Path(__file__).parents[1] / "data" / "files" / "hidden.xlsx"
    assert read_table(path).rows == [["電影", "a@example.com"], ["落雨", "b@example.com"]]
    assert caplog.text == ""
    index = Index(path)
    assert (index.texts, index.columns) == (["電影", ""], {})  # Its last row is hidden too.
    assert "hides: 'email'" in caplog.text


@pytest.mark.parametrize("column", [None, "text", "3"])
def test_a_hidden_text_column_is_still_read(saved, column):
    def hide(sheet):
        sheet.column_dimensions.group("B", "D", hidden=True)

    path = saved([["n", "n", "text", None], [1, 912345678, "電影", "secret"]], hide)
    index = Index(path, text_column=column)
    assert (index.texts, index.columns) == (["電影"], {"n": [1]})


def test_what_a_workbook_would_damage_is_written_as_text(tmp_path):
    kept = [10**15 - 1, 0.5, True, date(1999, 1, 2), datetime(2024, 1, 2, 3, 4), "0912"]
    awkward = [1234567890123456789, datetime(2024, 1, 2, tzinfo=UTC), date(1885, 7, 12)]
    write_table(["text", "v"], [["a", cell] for cell in kept + awkward], tmp_path / "a.xlsx")
    as_text = ["1234567890123456789", "2024-01-02T00:00:00+00:00", "1885-07-12"]
    assert [row[1] for row in read_table(tmp_path / "a.xlsx").rows] == kept + as_text


@pytest.mark.slow
def test_the_commands_index_no_hidden_column_and_write_it_back(run_poj, tmp_path):
    path = Path(__file__).parents[1] / "data" / "files" / "hidden.xlsx"
    assert "hides: 'email'" in run_poj("index", path, "-o", "index").stderr
    assert b"example.com" not in (tmp_path / "index" / "texts.json").read_bytes()
    assert "電影,a@example.com,tiān-iánn" in run_poj("romanize", path, "--format", "csv").stdout


def test_the_ways_to_hide_a_row():
    rows = ['hidden="true"', 'hidden="false"', 'ht="0.75"', "r='7' ht='0'", 'r="9" hidden="1"']
    assert hidden_rows("".join(f"<x:row {one}/>" for one in rows).encode()) == {1, 7, 9}


def test_hidden_rows_stay_out_of_an_index_and_keep_their_places(saved, caplog):
    def hide(sheet):
        for line in 1, 2, 4, 6:
            sheet.row_dimensions[line].hidden = True

    rows = [["text", "n"], ["祕密", 1], ["電影", 2], ["祕密", 3], ["落雨", 4], ["祕密", 5]]
    path = saved(rows, hide)
    assert read_table(path).rows == rows[1:]
    index = Index(path)
    assert index.texts == ["", "電影", "", "落雨", ""]
    assert index.columns == {"n": [None, 2, None, 4, None]}
    assert "3 rows that the sheet hides" in caplog.text


def test_cluster_writes_hidden_cells_back(saved, tmp_path):
    def hide(sheet):
        sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True

    rows = [["text", "n"], ["電影", 1], ["落雨", 2]]
    arguments = ["cluster", str(saved(rows, hide)), "-o", str(tmp_path / "out.xlsx")]
    CliRunner().invoke(make_app(), arguments, catch_exceptions=False)
    assert [row[:2] for row in read_table(tmp_path / "out.xlsx").rows] == rows[1:]
