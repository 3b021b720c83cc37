import gzip
import io
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from poj.corpus import lines as line_reading
from poj.corpus import load_reviews, read_batches, read_lines, read_texts
from poj.errors import InputError

LINES = ["chit chhut tian7-iaN2", "", "這齣電影真好看，我足佮意。", "上尾一幕有夠感動"]
TEXT = "\n".join(LINES) + "\n"


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


@pytest.mark.parametrize("block_bytes", [1, 7, 2**20])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
def test_encodings_and_line_endings(tmp_path, monkeypatch, encoding, newline, block_bytes):
    monkeypatch.setattr(line_reading, "BLOCK_BYTES", block_bytes)
    path = write(tmp_path / "a.txt", TEXT.replace("\n", newline).encode(encoding))
    assert list(read_lines(path)) == LINES


@pytest.mark.parametrize("line", ["ū hó bô bái", "tsí-ín", "êê", "»", "ê" + "\u0301" * 3000])
def test_short_utf8_is_not_taken_for_big5(tmp_path, line):
    assert list(read_lines(write(tmp_path / "a.txt", line))) == [line]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\n\ufeff")), max_size=5),
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]),
)
def test_any_lines_come_back(tmp_path_factory, lines, encoding):
    text = "\ufeff" * (encoding != "utf-8") + "".join(f"{line}\n" for line in lines)
    path = write(tmp_path_factory.getbasetemp() / "any.txt", text.encode(encoding))
    assert list(read_lines(path)) == lines


def test_named_encoding_gzip_and_standard_input(tmp_path, monkeypatch):
    simplified = write(tmp_path / "a.txt", "电影".encode("gb18030"))
    zipped = write(tmp_path / "b.txt.gz", gzip.compress(TEXT.encode()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("cp950")), "ascii"))
    assert list(read_lines(simplified, encoding="gb18030")) == ["电影"]
    assert list(read_lines([zipped, "-"])) == LINES * 2
    with pytest.raises(InputError, match="not a known encoding"):
        list(read_lines(simplified, encoding="hex"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pipe that can be polled")
def test_a_slow_pipe_yields_what_has_arrived(monkeypatch):
    reading, writing = os.pipe()
    with (
        os.fdopen(reading, encoding="utf-8") as stdin,
        os.fdopen(writing, "wb", buffering=0) as pipe,
    ):
        monkeypatch.setattr(sys, "stdin", stdin)
        batches = read_batches("-")
        data = "lí hó\n電影\n".encode()
        pipe.write(data[:-2])
        assert next(batches) == ["lí hó"]
        pipe.write(data[-2:])
        assert next(batches) == ["電影"]


def test_large_files_are_cut_into_batches_and_small_ones_share(tmp_path):
    large = write(tmp_path / "large.txt", "tiān-iánn\n" * 300_000)
    assert [len(batch) > 1000 for batch in read_batches(large)] == [True] * 4
    small = [write(tmp_path / f"{number}.txt", "a") for number in range(3)]
    assert list(read_batches(small)) == [["a"] * 3]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", "lí hó\n電影\n".encode() + b"\xff\xff\n", r"a\.txt, line 3: this is not text"),
        ("a.txt", b"ok\nPK\x03\x04\0\0", "line 2: it has a NUL byte"),
        ("a.txt", b"ok\n" + b"a" * 10_000_001, "line 2: it is over 10,000,000 characters"),
        ("a.gz", gzip.compress(TEXT.encode())[:-9], "not a whole gzip file"),
    ],
    ids=["bad bytes", "binary", "huge line", "cut gzip"],
)
def test_bad_files_are_named(tmp_path, name, data, message):
    with pytest.raises(InputError, match=message):
        list(read_lines(write(tmp_path / name, data)))


def test_a_folder_gives_its_running_text(tmp_path, caplog):
    write(tmp_path / "README.md", "About these files")
    write(tmp_path / ".git" / "HEAD", "main")
    write(tmp_path / "counts.csv", "word,count\nê,9\n")
    write(tmp_path / "cover.jpg", b"\xff\xd8\0")
    write(tmp_path / "a" / "one.TXT", "tsi̍t")
    write(tmp_path / "b.csv", 'id,text\n1,"nn̄g\nsann"\n')
    assert list(read_lines(tmp_path)) == ["tsi̍t", "nn̄g sann"]
    assert "counts.csv, cover.jpg" in caplog.text


def test_an_empty_folder_and_a_mistyped_path_are_refused_before_reading(tmp_path):
    with pytest.raises(InputError, match="holds no"):
        read_lines(tmp_path)
    for mistake in ["revews.txt", "", "tiān-iánn " * 1000]:
        with pytest.raises(InputError, match="no file, folder or corpus"):
            read_texts(mistake)


def test_texts_in_memory(tmp_path):
    assert list(read_texts(["a.txt", None, float("nan")])) == ["a.txt", "", ""]
    assert list(read_texts(pd.Series(["hó", None], dtype="string"))) == ["hó", ""]
    assert list(read_texts(line for line in LINES)) == LINES
    write(tmp_path / "a.txt", TEXT)
    assert list(read_texts(tmp_path.glob("*.txt"))) == LINES


@pytest.mark.parametrize(
    "source", [["hó", 5], [["hó"]], ["hó", Path("a")], b"ho", 5, pd.DataFrame({"text": ["hó"]})]
)
def test_what_is_not_text_is_refused(source):
    with pytest.raises(InputError):
        list(read_texts(source))


def test_the_bundled_reviews():
    reviews = load_reviews()
    assert list(read_lines("movie-reviews")) == [review.tailo for review in reviews]
    assert list(read_lines("movie-reviews", text_column="han")) == [r.han for r in reviews]
    assert {review.split for review in load_reviews("train")} == {"train"}
    with pytest.raises(InputError, match="Choose from"):
        load_reviews("trian")


def test_progress_shows_only_on_a_terminal(tmp_path, capsys, monkeypatch):
    path = write(tmp_path / "a.txt", ("a" * 999 + "\n") * 3000)
    list(read_lines(path, progress=True))
    assert capsys.readouterr().err == ""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    list(read_lines(path, progress=True))
    assert "Reading" in capsys.readouterr().err


def test_importing_loads_nothing_slow():
    slow = {"numpy", "rich", "openpyxl", "charset_normalizer", "urllib.request", "tarfile"}
    code = f"import sys, poj.corpus; print(sorted({slow} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"[]"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["好食😊", "好食" * 600 + "😍\n真好"], ids=["short", "long"])
def test_utf_16_with_a_line_break_s_byte_inside_a_character(tmp_path, text, encoding):
    (file := tmp_path / "a.txt").write_bytes(f"\ufeff{text}".encode(encoding))
    assert list(read_lines(file)) == text.split("\n")
