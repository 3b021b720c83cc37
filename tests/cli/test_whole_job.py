import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from poj import load_reviews

pytestmark = pytest.mark.slow


def test_demo_trains_and_labels_without_noise_or_telemetry(run_poj, tmp_path):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    result = run_poj(
        "demo", env=inherited | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    )
    assert list(tmp_path.rglob("*onnxruntime*")) == []
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("  tse tiān-iánn tsin hó-khuànn\n") == 6
    for shown in ("hōo lí  ", "hōo|雨 lo̍h", "鹹", "iánn-phìnn 影片"):
        assert shown in result.stdout
    labels = re.findall(r"(?m)^(\w+) +[01]\.\d{3} ", result.stdout)
    assert labels == ["positive", "positive", "negative", "neutral"]
    scores = re.findall(r"it labels (\d+)%.*\n.* alone gets (\d+)%", result.stdout)
    assert len(scores) == 1 + bool(find_spec("tensorflow"))
    assert all(int(accuracy) > 82 > int(baseline) for accuracy, baseline in scores)


def test_demo_says_what_a_missing_library_leaves_out():
    code = (
        "import sys; sys.modules.update(gensim=None, tensorflow=None, onnxruntime=None)\n"
        "from poj.cli import main; main()"
    )
    shown = subprocess.check_output([sys.executable, "-c", code, "demo"], encoding="utf-8")
    left_out = " ".join(line for line in shown.splitlines() if line.startswith("Left out"))
    assert "gensim" in left_out
    assert "[keras]" in left_out
    assert "it labels" in shown


def test_evaluate_tells_labelled_texts_from_synonyms(run_poj, tmp_path):
    (tmp_path / "a.csv").write_text(
        "text,label\n真好看,positive\n歹看,negative\n", encoding="utf-8"
    )
    (tmp_path / "b.csv").write_text("My list\n\nword;synonyms\n歡喜;快樂 暢\n", encoding="utf-8")
    assert json.loads(run_poj("evaluate", "a.csv", "--json").stdout)["accuracy"] == 1
    assert json.loads(run_poj("evaluate", "b.csv", "--json").stdout)["words"] == 1


def test_training_leaves_a_model_and_a_report(run_poj, tmp_path):
    rows = "".join(f"{one.han},{one.label}\n" for one in load_reviews("train")[:60])
    (tmp_path / "a.csv").write_text(f"text,label\n{rows}", encoding="utf-8")
    assert run_poj("train", "classifier", "a.csv", "-o", "model").returncode == 0
    assert "onfusion" in (tmp_path / "model-report.html").read_text(encoding="utf-8")
    label = run_poj("classify", "--model", "model", stdin="真好看").stdout.split()[0]
    assert label == "positive"
