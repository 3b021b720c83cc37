"""gensim has no wheel for every Python, so only its own jobs may need it."""

import sys

import pytest

import poj


@pytest.fixture(autouse=True)
def hide_gensim(monkeypatch):
    for name in ("gensim", "gensim.models"):
        monkeypatch.setitem(sys.modules, name, None)


@pytest.mark.parametrize("name", ["out.txt", "out.bin", "out.bin.gz"])
def test_files_go_out_and_come_in(vectors, tmp_path, name):
    vectors.export(tmp_path / name)
    assert poj.load_vectors(tmp_path / name).neighbors("電影", 1)[0].word == "hì"


@pytest.mark.parametrize(
    ("version", "remedy"), [((3, 13), "pip install"), ((3, 14), "Python 3.13 or older")]
)
def test_its_jobs_say_what_to_do_before_reading_anything(vectors, monkeypatch, version, remedy):
    monkeypatch.setattr("poj.vectors.exchange.libraries._PYTHON", version)
    for job in (vectors.to_gensim, lambda: poj.train_vectors("no-such-file")):
        with pytest.raises(poj.MissingExtraError, match=f"needs gensim.*{remedy}"):
            job()
