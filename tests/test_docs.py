"""Every example in the manual and in the docstrings runs as written."""

import doctest
import importlib
import pkgutil
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

import poj

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("poj/models/*.md")]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Runner(doctest.DocTestRunner):
    def report_unexpected_exception(self, out, test, example, exc_info):
        if isinstance(exc_info[1], poj.MissingExtraError):
            raise exc_info[1]  # The test is skipped if the library is indeed absent.
        super().report_unexpected_exception(out, test, example, exc_info)


def run(examples, name, names):
    test = doctest.DocTestParser().get_doctest(examples, names, name, name, 0)
    return Runner(optionflags=FLAGS).run(test)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(page.read_text(encoding="utf-8").replace("```", "\n"), page.name, {}).failed == 0


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]


@pytest.mark.slow
def test_docstring_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = Runner(optionflags=FLAGS)
    for found in pkgutil.walk_packages(poj.__path__, "poj."):
        if ">>>" in Path(find_spec(found.name).origin).read_text(encoding="utf-8"):
            for test in doctest.DocTestFinder().find(importlib.import_module(found.name)):
                runner.run(test)
    assert runner.tries > 0
    assert runner.failures == 0
