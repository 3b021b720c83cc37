"""The page of topics."""

import pytest

from poj.classifier.aspects import aspects
from poj.errors import InputError
from poj.inspect.aspects_page import write_aspects

MARKUP = "<img src=x onerror=alert(1)>"
TEXTS = [
    *(f"第{number}擺來，菜真好食" for number in range(12)),
    f"今仔日佮厝裡的人做伙來遮食暗頓，等足久才有位，服務足䆀，{MARKUP}",
    "Ho̍k-bū tsin hó, " + "tsiok" * 60,
]


@pytest.fixture(scope="module")
def found():
    return aspects(TEXTS, ["service", "food", "<b>wifi"])


@pytest.fixture
def report(found, tmp_path):
    path = tmp_path / "report.html"
    write_aspects(found, path, by=[MARKUP, "南店"] * 7, source=MARKUP)
    return path


def test_users_text_stays_text(report):
    page = report.read_text(encoding="utf-8")
    assert "<img" not in page
    assert "<b>wifi" not in page
    assert "&lt;img" in page


def test_a_quote_stands_in_its_review_with_its_row(report):
    page = report.read_text(encoding="utf-8")
    assert "…" in page
    assert "，<q>服務足䆀</q>，" in page
    assert "row 13" in page


def test_only_the_largest_groups_are_drawn(tmp_path):
    found, path = aspects(["菜真好食"] * 31, ["food"]), tmp_path / "a.html"
    write_aspects(found, path, by=[*(f"shop {n}" for n in range(30)), "shop 29"])
    page = path.read_text(encoding="utf-8")
    assert ("shop 29" in page, "shop 28" in page, "6 smallest groups" in page) == (
        True,
        False,
        True,
    )


def test_no_topics_and_wrong_rows(tmp_path):
    write_aspects(aspects([]), tmp_path / "a.html")
    assert "No topic was found" in (tmp_path / "a.html").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="0 texts and 1 names"):
        write_aspects(aspects([]), tmp_path / "a.html", rows=["a"])


@pytest.mark.slow
@pytest.mark.parametrize("width", [320, 1200])
def test_a_bar_leads_to_its_quotes_at_any_width(page, report, width):
    page.set_viewport_size({"width": width, "height": 500})
    page.goto(report.as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == width
    page.locator("a.line", has_text="service").locator(".bar").click()
    assert "服務足䆀" in page.locator(":target q").all_inner_texts()


@pytest.mark.parametrize("private", ["0912-345-678", "(02)2345-6789", "a.bi@example.com"])
def test_no_address_or_long_number_is_quoted(tmp_path, private):
    texts = [f"服務足䆀{private}", f"服務真好，{private}", *[f"電池真好用 {private}"] * 2]
    write_aspects(aspects(texts, ["service"]), path := tmp_path / "a.html")
    page = path.read_text(encoding="utf-8")
    assert "服務足䆀" in page
    assert private[-7:] not in page
