import json
import subprocess
import sys

import pytest

from poj import lemmatize

pytestmark = pytest.mark.slow


def test_train_then_query(run_poj, tmp_path, lines, topics):
    pytest.importorskip("gensim")
    text = "\n".join(lines)
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    trained = run_poj("train", "vectors", "text.txt", "-o", "model")
    assert (trained.returncode, trained.stderr.split()[:2]) == (0, ["Training", "32"])
    assert f"{len(lemmatize(text)):,} running words" in trained.stdout
    found = json.loads(run_poj("neighbors", "飯", "--model", "model", "-k", 3, "--json").stdout)
    assert [list(one) for one in found] == [["word", "score", "han", "count"]] * 3
    assert found[0]["word"] in topics["food"]


def test_tables_and_errors(run_poj, tmp_path, vectors):
    vectors.save(tmp_path / "model")

    def run(*arguments):
        return run_poj(*arguments, "--model", "model")

    assert run("similarity", "電影", "png7").stdout.split()[5:] == [
        *("tiān-iánn", "電影", "pn̄g", "飯", "0.000")
    ]
    assert run("analogy", "戲", "電影", "飯", "-k", 1).stdout.split()[4] == "tsia̍h-pn̄g"
    assert "composed" in run("neighbors", "tiān-hì").stderr
    assert "Did you mean hì" in run("neighbors", "hî").stderr
    assert "--method next-word" in run("complete", "guá").stderr
    assert "overwrite" in run("export", "-o", "model/words.txt").stderr
    assert run("export", "-o", "out.txt").returncode == 0
    assert (tmp_path / "out.txt").read_text(encoding="utf-8").startswith("8 4\n")


def test_a_bad_target_is_refused_before_reading(run_poj, tmp_path):
    (tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    assert "not a poj model" in run_poj("train", "vectors", "notes.txt", "-o", ".").stderr


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_queries_import_nothing_slow():
    done = run_python(
        "import sys, poj; poj.load_vectors().neighbors('\\u96fb\\u5f71')\n"
        "print({'gensim', 'sklearn', 'nltk', 'scipy', 'tensorflow', 'keras'} & {*sys.modules})"
    )
    assert done.stdout == "set()\n"


@pytest.mark.parametrize("module", ["keras", "tensorflow"])
def test_a_missing_extra_says_how_to_get_it(module):
    done = run_python(
        f"import sys, poj; sys.modules[{module!r}] = None; poj.train_vectors([], 'next-word')"
    )
    assert "MissingExtraError" in done.stderr
    assert '".[keras]"' in done.stderr


def test_tensorflow_starts_silently():
    done = run_python("import poj; print(poj.Vectors(['a'], [[1]]).embedding_layer().input_dim)")
    assert (done.stdout, done.stderr) == ("3\n", "")
