import copy
import re
from datetime import date

import numpy as np
import pytest
from playwright.sync_api import expect

import poj
from poj.classifier.evaluation import score_predictions
from poj.classifier.history import Epoch
from poj.inspect import write_report

pytestmark = pytest.mark.slow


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
    assert re.findall(r"<td(?: class=\"(?:for|against)[^>]*)?>(\d+)<", page) == ["1", "2", "0", "1"]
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


def test_the_command_names_method_file_date_skipped_rows_and_each_mistakes_row(run_poj, tmp_path):
    rows = [[one.han, one.stars] for one in poj.load_reviews("train")[:90]]
    rows[0][0] = rows[1][1] = ""
    poj.corpus.write_table(["text", "label"], rows, tmp_path / "stars.csv")
    run_poj("train", "classifier", "stars.csv", "-o", "model")
    page = (tmp_path / "model-report.html").read_text(encoding="utf-8")
    for fact in ("6-fold cross-validation", "stars.csv: 88 texts", str(date.today()), "the median"):
        assert fact in page
    assert "Skipped 1 row with no text and 1 row with no label" in page
    listed = re.findall(r'<p lang="zh-TW">(.*)</p>\s*<p class="note">Row (\d+)', page)
    assert f"<h2>{len(listed)} mistakes" in page
    assert len(listed) > 20
    assert all(rows[int(row) - 1][0] == text for text, row in listed)


@pytest.fixture(params=[20, 45])
def wide_report(request, classifier, page, tmp_path):
    labels = [f"customer_service_and_delivery_{number}_服務態度" for number in range(request.param)]
    random = np.random.default_rng(0)
    truth = random.choice(labels, 600).tolist()
    scores = score_predictions(truth, truth, random.dirichlet([1] * len(labels), 600), labels)
    write_report(classifier, tmp_path / "r.html", scores)
    page.goto((tmp_path / "r.html").as_uri())


def hidden_width(page):
    return page.locator("html, .confusion, .scores").evaluate_all(
        "boxes => Math.max(...boxes.map(box => box.scrollWidth - box.clientWidth))"
    )


def test_no_column_is_lost_on_a_desktop_or_on_paper(page, wide_report):
    assert hidden_width(page) == 0
    page.set_viewport_size({"width": 700, "height": 1000})  # A4, less its margins.
    page.emulate_media(media="print")
    assert hidden_width(page) == 0


def test_on_a_phone_scores_are_whole_and_the_matrix_keeps_its_headers(page, wide_report):
    page.set_viewport_size({"width": 390, "height": 660})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    score = page.locator(".scores td").last
    score.scroll_into_view_if_needed()
    expect(score).to_be_in_viewport(ratio=0.99)
    matrix = page.locator(".confusion").first
    matrix.evaluate("box => { box.scrollIntoView(); box.scrollTo(9999, 9999) }")
    for part in ("[scope=row]", "[scope=col]", "td"):
        expect(matrix.locator(part).last).to_be_in_viewport(ratio=0.9)


def test_addresses_and_long_numbers_are_not_quoted(classifier, tmp_path):
    texts = ["寫批予 a.bi@example.com 0912-345-678", "好" * 590 + "a.bi@example.com" + "看" * 50]
    scores = score_predictions(texts, ["a", "a"], np.array([[0.1, 0.9]] * 2), ["a", "b"])
    notes = ["Found 100,000 texts with conflicting labels, such as '揣 a.bi@example.com' (a, b)."]
    page = report_of(classifier, tmp_path / "r.html", held_out=scores, notes=notes)
    assert not re.search(r"a\.bi|0912", page)
    assert page.count("is left out") == 2
    assert "100,000 texts" in page
    assert "寫批予" in page


def test_says_why_a_label_has_no_score_and_the_curve_ends_elsewhere(classifier, page, tmp_path):
    chances = np.array([[0.9, 0.1, 0, 0], [0.2, 0.8, 0, 0], [0.9, 0.1, 0, 0]])
    labels = ["a", "b", "missed", "rare"]
    scores = score_predictions("xyz", labels[:3], chances, labels, method="6-fold cross-validation")
    history = [
        Epoch(1, 0.7, 0.5, 0.7, 0.5),
        Epoch(2, 0.4, 0.8, 0.6, 0.7),
        Epoch(3, 0.1, 1, 0.9, 0.6),
    ]
    report_of(classifier, tmp_path / "r.html", held_out=scores, history=history)
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator(".scores tr").nth(3)).to_have_text("missed–0.000.001")
    expect(page.locator(".scores tr").last).to_have_text("rare–––0")
    for said in (
        "Not scored: rare.",
        "kept from epoch 2",
        "is 70.0%",
        "66.7%, need not",
        "one fold",
    ):
        expect(page.locator("main")).to_contain_text(said)
