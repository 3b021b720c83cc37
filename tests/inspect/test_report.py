import copy
import re

import numpy as np

from poj.classifier.evaluation import score_predictions
from poj.classifier.model import Epoch
from poj.inspect import write_report


def report_of(classifier, path, **attributes):
    changed = copy.copy(classifier)
    vars(changed).update(attributes)
    write_report(changed, path)
    return path.read_text(encoding="utf-8")


def test_shows_curves_confusion_and_mistakes_as_text(classifier, tmp_path):
    texts = ["hó", "<script>alert(1)</script>", "bái", "bē-bái"]
    chances = np.array([[0.9, 0.1], [0.2, 0.8], [0.3, 0.7], [0.4, 0.6]])
    scores = score_predictions(texts, ["<i>", "<i>", "b", "<i>"], chances, ["<i>", "b"])
    history = [Epoch(1, 0.7, 0.5, 0.7, 0.5), Epoch(2, 0.4, 0.8, 0.6, 0.7)]
    page = report_of(classifier, tmp_path / "r.html", held_out=scores, history=history)
    assert page.count("data:image/svg+xml") == 2
    assert re.findall(r'--strength: [\d.]+">(\d+)', page) == ["1", "2", "0", "1"]
    assert page.index("&lt;script&gt;") < page.index("bē-bái")
    assert "<script" not in page
    assert "<i>" not in page


def test_says_what_is_lacking(classifier, tmp_path):
    page = report_of(classifier, tmp_path / "r.html", held_out=None, history=[])
    assert "no held-out texts" in page
    assert "no epochs" in page


def test_draws_curves_with_nothing_held_out(classifier, tmp_path):
    page = report_of(classifier, tmp_path / "r.html", history=[Epoch(1, 0.7, 0.5, None, None)])
    assert page.count("<img") == 2
