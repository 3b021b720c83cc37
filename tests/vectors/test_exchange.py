import numpy as np
import pytest

from poj import Index, InputError, ModelError, PojError
from poj.vectors import Vectors, load_vectors
from poj.vectors.exchange.word2vec_format import OPENERS
from poj.vectors.sentences.embedder import SHIPPED_EMBEDDER


@pytest.mark.parametrize("to", ["word2vec", "word2vec-binary", "glove"])
@pytest.mark.parametrize("name", ["out.txt", "out.gz", "out.bz2", "out.xz"])
def test_round_trip(vectors, tmp_path, to, name):
    vectors.export(tmp_path / name, to)
    again = load_vectors(tmp_path / name)
    order = [again.words.index(word) for word in vectors.words]
    assert len(again) == len(vectors)
    assert np.array_equal(again.matrix[order], vectors.matrix)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["out.bin", "out.vec", "out.vec.bz2"])
def test_gensim_reads_the_files(vectors, tmp_path, name):
    models = pytest.importorskip("gensim.models")
    vectors.export(tmp_path / name)
    keyed = models.KeyedVectors.load_word2vec_format(str(tmp_path / name), binary=name == "out.bin")
    assert keyed["pn̄g"].tolist() == [0, 1, 0, 0]


@pytest.mark.parametrize("ending", ["\n", "\r\n", " \n"])
@pytest.mark.parametrize(("start", "end"), [("", ""), ("\ufeff", "\n")])
@pytest.mark.parametrize("header", [[], ["5 2"]])
def test_foreign_keys_are_merged(tmp_path, caplog, header, ending, start, end):
    rows = ["tian7-iaN2 3 0", "電影 0 3", "si 1 1", "</s> 2 2", "飯｜pn̄g 0 1"]
    (tmp_path / "theirs").write_bytes((start + ending.join([*header, *rows, ""]) + end).encode())
    vectors = load_vectors(tmp_path / "theirs")
    assert vectors.words == ["tiān-iánn", "si", "</s>", "pn̄g"]
    assert vectors["電影"].tolist() == pytest.approx([2, 1])
    assert vectors.training["merged_keys"] == 1
    assert "1 of 5 keys merged" in caplog.text


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"hello there\n",
        b"word\nlist\n",
        b"3 2\na 1 2\n",
        b"a 1 2\nb 1\n",
        b"a 1 nan\n",
        b"\x80\x04\x95pickle",
        b"99999999999 300\n",
    ],
)
def test_bad_files_are_refused(tmp_path, data):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(PojError):
        load_vectors(tmp_path / "bad")


def test_numpy_numbers_and_huge_counts_are_saved(tmp_path):
    training = {"epochs": np.int64(3), "losses": np.array([0.5, 0.25], np.float32)}
    Vectors(["hó", "bái"], np.eye(2), [2**32 + 7, 1], training=training).save(tmp_path / "model")
    again = load_vectors(tmp_path / "model")
    assert again.training == {"epochs": 3, "losses": [0.5, 0.25]}
    assert again.counts.tolist() == [2**32 + 7, 1]


def test_projector_files(vectors, tmp_path):
    vectors.export(tmp_path / "board", "projector")
    labels = (tmp_path / "board" / "metadata.tsv").read_text(encoding="utf-8").splitlines()
    assert labels[:2] == ["word\than\tcount", "tiān-iánn\t電影\t80"]
    assert np.allclose(np.loadtxt(tmp_path / "board" / "vectors.tsv"), vectors.matrix)
    with pytest.raises(InputError, match="not an earlier export"):
        vectors.export(tmp_path, "projector")


def test_compact_folders_are_close_and_damage_is_noticed(vectors, tmp_path):
    vectors.save(tmp_path / "model", compact=True)
    assert np.allclose(load_vectors(tmp_path / "model").matrix, vectors.matrix, atol=0.005)
    (tmp_path / "model" / "words.txt").write_bytes(b"a\n")
    with pytest.raises(ModelError, match="damaged"):
        load_vectors(tmp_path / "model")


BAD_KEYS = [b"tsin ho", b"tsin abc", b"", "電影".encode()[:-1], "\u3000".encode(), b"a 1"]


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("bad", BAD_KEYS)
@pytest.mark.parametrize("form", ["text", "two spaces", "glove", "binary", "binary lines"])
def test_a_bad_key_costs_only_its_row(tmp_path, caplog, form, bad, place):
    keys = ["飯".encode(), "電影".encode()]
    keys.insert(place, bad)
    matrix = np.random.default_rng(0).normal(size=(3, 8)).astype(np.float32)
    if form.startswith("binary"):
        rows = [b" " + row.tobytes() + b"\n" * (form != "binary") for row in matrix]
    else:
        gap = "  " if form == "two spaces" else " "
        rows = [f"{gap}{' '.join(map(str, row))}\n".encode() for row in matrix]
    body = b"".join(key + row for key, row in zip(keys, rows, strict=True))
    (tmp_path / "theirs").write_bytes(b"3 8\n" * (form != "glove") + body)
    vectors = load_vectors(tmp_path / "theirs")
    assert vectors.words == ["pn̄g", "tiān-iánn"]
    assert np.array_equal(vectors.matrix, np.delete(matrix, place, axis=0))
    assert "left out 1 of 3 rows" in caplog.text


@pytest.mark.parametrize("encoding", ["cp950", "utf-16"])
def test_text_in_other_encodings(tmp_path, encoding):
    (tmp_path / "theirs").write_bytes("2 2\n電影 1 0\n學校 0 1\n".encode(encoding))
    assert load_vectors(tmp_path / "theirs").words == ["tiān-iánn", "ha̍k-hāu"]


@pytest.mark.slow
def test_gensims_and_fasttexts_own_files_get_the_way_to_export(vectors, tmp_path):
    vectors.to_gensim().save(str(tmp_path / "a.kv"))
    with pytest.raises(ModelError, match=r"pickle.*save_word2vec_format"):
        load_vectors(tmp_path / "a.kv")
    (tmp_path / "a.bin").write_bytes(np.array([793712314, 12, 100], "<i4").tobytes())
    with pytest.raises(ModelError, match=r"fastText.*\.vec"):
        load_vectors(tmp_path / "a.bin")


def test_export_follows_the_suffix(vectors, tmp_path):
    vectors.export(tmp_path / "a.tsv")
    lines = (tmp_path / "a.tsv").read_text(encoding="utf-8").splitlines()
    assert lines[0].split() == ["word", "han", "count", "1", "2", "3", "4"]
    assert lines[1].split()[:3] == ["tiān-iánn", "電影", "80"]
    with pytest.raises(InputError, match="not a name for"):
        vectors.export(tmp_path / "a.pdf")


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".XZ"])
def test_the_name_under_a_compression_suffix_chooses_the_format(vectors, tmp_path, suffix):
    vectors.export(tmp_path / "out.bin")
    vectors.export(tmp_path / f"out.bin{suffix}")
    with OPENERS[suffix.lower()](tmp_path / f"out.bin{suffix}") as file:
        assert file.read() == (tmp_path / "out.bin").read_bytes()
    with pytest.raises(InputError, match="not a name for"):
        vectors.export(tmp_path / f"out.docx{suffix}")


def test_a_model_of_another_kind_is_refused(tmp_path):
    Index(["電影真好看"]).save(tmp_path / "index")
    for folder in tmp_path / "index", SHIPPED_EMBEDDER:
        with pytest.raises(ModelError, match="holds no word vectors"):
            load_vectors(folder)
