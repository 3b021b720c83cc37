"""The scripts that build the shipped models still fit the package. Their corpora are not needed."""

import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import scripts
from poj._utils.storage import SHIPPED_MODELS

ROOT = Path(__file__).parents[1]
MODULES = [found.name for found in pkgutil.walk_packages(scripts.__path__, "scripts.")]
CARDS = " ".join(card.read_text(encoding="utf-8") for card in SHIPPED_MODELS.glob("*.md"))
# The search for evaluation rows builds no model.
COMMANDS = sorted(set(re.findall(r"python -m (scripts[\w.]+\w)", CARDS)) - {"scripts.overlap"})

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", MODULES)
def test_imports(name):
    assert importlib.import_module(name).__doc__


def test_each_model_has_a_command_in_its_card():
    assert len(COMMANDS) == len(list(SHIPPED_MODELS.glob("*.md")))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_build_without_its_corpora_says_so_and_changes_no_model(command, tmp_path):
    def run(*arguments):
        return subprocess.run(
            [sys.executable, "-m", command, *arguments],
            capture_output=True,
            encoding="utf-8",
            cwd=ROOT,
            env=os.environ
            | {"POJ_CACHE_DIR": str(tmp_path), "HF_HUB_OFFLINE": "1", "COLUMNS": "300"},
            check=False,
        )

    def written():
        return {file: file.stat().st_mtime_ns for file in SHIPPED_MODELS.rglob("*")}

    importlib.import_module(command)  # Skips the test if it needs an absent library.
    before, reviews = written(), tmp_path / "reviews.csv"
    reviews.write_text("text,stars\n很好吃,5\n很難吃,1\n", encoding="utf-8")
    required = {"scripts.reviews": [reviews], "scripts.sentences": ["--cache", tmp_path]}
    assert "usage" in run("--help").stdout.lower()
    assert "poj corpora fetch" in run(*required.get(command, [])).stderr
    assert written() == before
