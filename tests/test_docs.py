"""Every example in the manual and in the docstrings runs as written."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import poj

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("poj/models/*.md")]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run(examples, name, names):
    test = doctest.DocTestParser().get_doctest(examples, names, name, name, 0)
    return doctest.DocTestRunner(optionflags=FLAGS).run(test)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert run(text.replace("```", "\n"), page.name, {}).failed == 0
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = [found.name for found in pkgutil.walk_packages(poj.__path__, "poj.")]
    modules = [importlib.import_module(name) for name in names if name != "poj.__main__"]
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
