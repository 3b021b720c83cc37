"""`-o` follows its suffix, keeps a table's columns and overwrites no input."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from poj import InputError, load_index
from poj.cli import make_app
from poj.corpus import read_table
from poj.inspect.report import report_path

pytestmark = pytest.mark.slow

FILES = Path(__file__).parents[1] / "data" / "files"
TABLE = 'id,text,note\n007,"電影\n真好看",a\n008,,b\n'


@pytest.fixture
def poj(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TABLE, encoding="utf-8")
    return lambda *arguments: (
        CliRunner().invoke(make_app(), arguments, catch_exceptions=False).stdout
    )


@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "xlsx", "csv.gz"])
@pytest.mark.parametrize(
    ("command", "column", "value"),
    [
        ("tokenize", "tokens", "tiān-iánn tsin hó-khuànn"),
        ("romanize", "tailo", "tiān-iánn\ntsin hó-khuànn"),
        ("convert", "tailo", "電影\n真好看"),
        ("han", "han", "電影\n真好看"),
        ("classify", "prediction", "positive"),
    ],
)
def test_a_table_in_gives_a_table_out(poj, suffix, command, column, value):
    poj(command, "in.csv", "-o", f"out.{suffix}")
    table = read_table(f"out.{suffix}")
    assert table.columns[:4] == ["id", "text", "note", column]
    assert table.rows[0][:4] == ["007", "電影\n真好看", "a", value]
    assert [row[2] for row in table.rows] == ["a", "b"]


def test_text_is_a_line_a_row_and_gz_is_compressed(poj):
    poj("romanize", "in.csv", "-o", "out.txt.gz")
    text = gzip.decompress(Path("out.txt.gz").read_bytes()).decode()
    assert text == poj("romanize", "in.csv") == "tiān-iánn tsin hó-khuànn\n\n"


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (["frequencies", "in.csv"], {"word", "count"}),
        (["collocations", "in.csv", "--min-count", "1"], {"first", "second"}),
        (["concordance", "電影", "in.csv"], {"left", "text", "right", "id", "note"}),
        (["neighbors", "電影"], {"word", "score"}),
        (["tokenize", "in.csv", "--json"], {"id", "tokens"}),
    ],
)
def test_other_results_are_tables_too(poj, arguments, keys):
    poj(*arguments, "-o", "out.json")
    assert keys <= set(json.loads(Path("out.json").read_bytes())[0])


@pytest.mark.parametrize(
    "options", [["-o", "a.docx"], ["-o", "a.xlsx.gz"], ["-o", "a.xlsx", "--format", "csv"]]
)
def test_no_file_belies_its_name(poj, options):
    with pytest.raises(InputError):
        poj("tokenize", "in.csv", *options)
    assert not Path(options[1]).exists()


def test_tables_with_different_columns_lose_none(poj):
    lines = poj("tokenize", "in.csv", str(FILES / "excelu.txt"), "--format", "csv").splitlines()
    assert lines[0] == "id,text,note,label,file,tokens"
    assert lines[-1].startswith(",真歹看,,negative,")


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("wrap.txt", "guá tsin ài khuànn tiān-iánn"),
        ("kangxi.txt", "tsi̍t ê lâng tsia̍h-pn̄g sim-tsîng tsin hó"),
        ("marked-words.txt", "i-su"),
    ],
)
def test_pasted_text_gives_its_words(poj, name, line):
    assert poj("tokenize", str(FILES / name)).splitlines()[0] == line


@pytest.mark.parametrize("name", ["wordlist.csv", "both.csv", "excelu.txt", "quote3.tsv", "a.docx"])
def test_every_row_is_labelled_and_indexed(poj, name):
    path = str(FILES / name)
    texts = read_table(path).texts
    rows = json.loads(poj("classify", path, "--format", "json"))
    assert [row["prediction"] is not None for row in rows] == [True] * len(texts)
    poj("index", path, "-o", "index")
    assert list(load_index("index").texts) == texts


def test_a_cell_keeps_its_value_or_a_note_says_so(poj, caplog):
    poj("classify", str(FILES / "phone.csv"), "-o", "out.xlsx")
    assert read_table("out.xlsx").rows[0][:3] == ["+886912345678", "真好看", "@abc"]
    assert "\n+886912345678,真好看,'@abc," in poj("classify", str(FILES / "phone.csv"))
    assert "Put a ' before 2 cells" in caplog.text


@pytest.mark.parametrize(
    "arguments", ["-o in.txt < in.txt", "'~/in.txt' -o in.txt", "in.txt >> in.txt"]
)
@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_the_input_survives(tmp_path, arguments):
    (tmp_path / "in.txt").write_text("Goa2\n", encoding="utf-8")
    command = f"'{sys.executable}' -m poj tokenize {arguments}"
    home = os.environ | {"HOME": str(tmp_path)}
    done = subprocess.run(command, shell=True, cwd=tmp_path, env=home, capture_output=True)
    assert b"would overwrite the input" in done.stderr
    assert (tmp_path / "in.txt").read_text(encoding="utf-8") == "Goa2\n"


def test_output_sent_into_an_input_folder_is_not_read(tmp_path):
    (tmp_path / "a.txt").write_text("Goa2\n", encoding="utf-8")
    with (tmp_path / "b.txt").open("wb") as output:
        subprocess.run([sys.executable, "-m", "poj", "tokenize", tmp_path], stdout=output)
    assert (tmp_path / "b.txt").read_text(encoding="utf-8") == "guá\n"


def test_a_report_takes_another_name_than_the_users_own(tmp_path):
    (tmp_path / "m-report.html").write_text("<title>Training report</title>", encoding="utf-8")
    assert report_path(tmp_path / "m").name == "m-report-2.html"
